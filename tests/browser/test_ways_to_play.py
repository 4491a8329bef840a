"""Real cards, the shared screen, playing alone, taking care, and what a table gives to keep."""

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.browser import DESKTOP
from thdaw import prep


def test_a_real_deck_is_tapped_in_and_shown_on_the_shared_screen(person, table):
    gm, bruno = person(size=DESKTOP).resume(table, "gm"), person().resume(table, "JC")
    gm.tap("page.tool.mission").tap("page.mission.we_lost").tap("page.nav.manage")
    television = person(size=DESKTOP).open(gm.link("page.nav.screen")).connected()
    expect(television.page.locator("img.qr")).to_have_count(0)
    gm.tap("page.manage.join_code")
    expect(television.page.locator("img.qr")).to_have_js_property("naturalHeight", 150)
    gm.tap("page.manage.to_real").sees("chore.fresh_pack").tap("page.mission.start")
    gm.tap("page.mission.go").sees("chore.fresh_pack").sees("chore.shuffle")
    gm.call("Bruno", "clubs", 4)

    slip = bruno.name_card("9H").control("correction.tap.wrong_card")
    bruno.tap("Spades", ".picker")
    expect(slip).to_be_hidden()
    gm.tap("page.tool.undo").tap("correction.undo.not_a_slip").tap("page.undo.keep")
    bruno.sees("back on top of the deck").name_card("3H").name_card("8C")
    expect(bruno.page.locator(".picker button:enabled")).to_have_count(37)
    bruno.fold().sees("Roll the die for 3♥").tap("7", ".dice").tap("8", ".dice")
    television.sees("Put 8♣\ufe0e on the discard pile").sees("Put 3♥\ufe0e on the Lost pile")
    assert television.cards_on_table() == ["3H", "8C"]
    expect(television.page.locator("main :is(form, button)")).to_have_count(0)


def test_a_ready_made_campaign_can_begin_with_real_cards(person):
    gm = person().open().tap("page.home.learn").tap("page.nav.manage").tap("page.manage.to_real")
    gm.tap("page.dock.scene").name_card("KC").sees("Critical success", ".verdict")


def test_the_lesson_is_not_named_as_its_campaign_is(person):
    gm = person().open().tap("page.home.learn")
    assert gm.api().view()["campaign"]["name"] == f"Lesson: {prep.demo('en').campaign.name}"


def test_the_pad_of_ranks_closes_at_a_second_tap_on_its_suit(person, table):
    table.do("gm", "switch_deck", real=True)
    table.call()
    bruno = person().resume(table, "JC")
    pad = bruno.page.locator(".ranks-of:visible")
    for suit, shown in (("clubs", 1), ("hearts", 1), ("hearts", 0), ("hearts", 1)):
        bruno.page.locator(f"[name=picking][value={suit}]").click()
        expect(pad).to_have_count(shown)
    bruno.name_card("2H")
    expect(pad).to_have_count(0)


def test_the_gm_alone_can_see_what_foresight_showed(person, table):
    table.do("gm", "set_ability", character="QH", ability="foresight")
    table.call()
    gm = person().resume(table, "gm").act_for("Vivian Marsh").use("foresight")
    gm.sees("Vivian Marsh knows the top card").tap(gm.page.locator("#notices a"))
    gm.sees("page.felt.secret_top").sees("The GM looks at what only Vivian Marsh can see", "#log")


def test_one_person_runs_the_gm_and_the_whole_crew(person):
    solo = person().open()
    solo.tap(solo.page.locator("li [name=ready]").last).connected()
    table = solo.api()
    first, second = (each["character"] for each in list(table.view()["sheets"].values())[:2])
    for face, sheet in table.view()["sheets"].items():
        for known in sheet["character"]["abilities"]:
            table.do("gm", "set_ability", character=face, ability=known, known=False)
    solo.tap("writing.solo.hide").tap("starting.ready.choose")
    for each in first, second:
        with solo.command():
            solo.front.locator("li", has_text=each["name"]).locator("button").click()
    solo.close_panel()
    table.stack("2C", "3H", "4S", "JH", "QS")
    solo.tap("page.tool.tempt").tap(
        solo.page.locator("dialog form:has([name=good]) [data-suggest]")
    )
    expect(solo.page.locator("[name=good]")).not_to_have_value("")
    good = solo.page.input_value("[name=good]")
    solo.tap("page.tempt.turn").sees(good, ".verdict")

    solo.call(first["name"], "spades", 3)
    theirs = solo.tap("page.help.open").front.locator(
        f"section:has(h3:has-text('{second['name']}'))"
    )
    solo.tap(theirs.locator("button", has_text="Help with hearts")).tap("option.accept_help")
    solo.draw().sees("Help −1").draw().sees("Critical success", ".verdict")
    assert table.view()["discard"][-2:] == ["JH", "QS"]


def test_a_player_tempts_fate_once_the_gm_agrees(person, table):
    bruno, gm = person().resume(table, "JC"), person().resume(table, "gm")
    bruno.tap("page.omen.tempt_fate").sees("24%", "dialog")
    bruno.fill("term.field.question", "Is it open?").fill("term.field.bad", "Barred")
    bruno.tap("page.tempt.ask")
    table.stack("2C", "3C", "4S")
    gm.sees("Is it open?").tap("option.agree")
    bruno.sees("Barred", ".verdict")


def test_the_gm_overrules_and_queues_reactions(person, table):
    gm = person(size=DESKTOP).resume(table, "gm")
    gm.tap("Vivian", ".who").tap("Spades", ".call").tap("page.call.more").tap("page.kind.reaction")
    gm.page.locator("[name=also][value=JC]").check()
    gm.fill("term.field.adjustment", "2").fill("term.field.adjustment_label", "Smoke")
    gm.tap(gm.page.locator(".difficulties [value='1']")).sees("Reaction").sees("Smoke +2")
    gm.tap("page.tool.adjust").fill("page.call.base", "5").tap("page.adjust.apply").sees("base 5")
    gm.tap("page.tool.adjust").tap("term.outcome.triumph").sees("Bruno Vale", ".heading")
    gm.tap("page.tool.cards").page.locator("select[name=card]").select_option("QS")
    gm.choose("page.cards.where", "KS").tap("page.cards.do_move").sees("Q♠", "#seats")
    gm.tap("page.tool.cards").tap("page.cards.give").sees("By the GM’s award", "#log")
    gm.tap("page.tool.adjust").tap("page.adjust.cancel").sees("page.call.title")

    gm.visit("sheet?face=QH").choose("term.suit.spades", "2").tap("page.sheet.damaged")
    gm.choose("page.sheet.grant", "shield").tap("page.add").fill(
        "page.sheet.uses", "5", "#ability-shield"
    )
    gm.fill("term.field.weapon", "A harpoon").tap("page.sheet.weapon_concealed")
    sheet = table.view()["sheets"]["QH"]
    assert (sheet["character"]["modifiers"]["spades"], sheet["uses_left"]["shield"]) == (2, 5)
    assert (sheet["character"]["damaged"], sheet["character"]["weapon"]) == (["clubs"], "A harpoon")
    gm.tap("page.nav.manage").choose("setting.odds.name", "words").tap("page.nav.play")
    gm.call("Bruno", "clubs", 3).sees("Chance to win")
    assert "%" not in gm.page.inner_text("main")


def test_anyone_can_pause_and_nobody_is_named(person, table):
    table.do("gm", "edit_campaign", limits="No spiders")
    table.call()
    bruno, vivian = person().resume(table, "JC"), person().resume(table, "QH")
    bruno.sees("online", "#seats li:nth-child(2)")
    vivian.tap("page.pause.ask")
    bruno.sees("page.pause.title", "#felt").sees("No spiders")
    expect(bruno.page.locator("button.draw")).to_have_count(0)
    expect(bruno.page.locator(".story li").first).to_have_text("The game is paused.")
    bruno.tap("option.resume").sees("Draw", "#dock")


def test_the_table_shows_who_has_not_acted_and_recalls_last_time(person, table):
    for _ in range(4):
        table.call()
        table.do("gm", "set_outcome", outcome="triumph")
    gm = person().resume(table, "gm").sees("no part in the last 4 Challenges", "#seats")
    gm.page.evaluate("for (const key of Object.keys(localStorage)) localStorage[key] = 1")
    gm.page.add_init_script("for (const key of Object.keys(localStorage)) localStorage[key] = 1")
    gm.visit().sees("page.story.last_time", "dialog").sees("Bruno Vale", "dialog")
    gm.tap("page.campaign.new_session").sees("Game session 2 begins", "#log")


def test_sheets_print_and_a_set_up_goes_to_another_group(person, table):
    gm = person().resume(table, "gm").tap("page.nav.manage").tap("page.print.title")
    gm.choose("page.print.paper", "letter")
    pages = PdfReader(gm.download("page.print.character")).pages
    assert "Bruno Vale" in pages[0].extract_text() and pages[0].mediabox.width == 612
    blank = PdfReader(gm.tap("page.print.blank").download("page.print.campaign"))
    assert "Rusk" not in blank.pages[0].extract_text()

    other = person().open()
    gm.close_panel().tap("page.manage.setup").sees("3 Targets", "dialog")
    saved = gm.tap("Include this group’s characters").download("prep.save.button")
    assert "[[character]]" not in saved.read_text(encoding="utf-8")
    other.page.set_input_files("[name=file]", saved)
    other.tap("page.home.open").tap("page.nav.campaign").sees("Captain Rusk")
    other.open().page.set_input_files(
        "[name=file]", {"name": "cut.json", "mimeType": "text/plain", "buffer": b'{"format": "th'}
    )
    other.control("page.home.open").click()
    other.sees("cut short", "#toast")


def test_the_gm_sees_odds_before_calling_and_runs_a_forecast(person, table):
    gm = person().resume(table, "gm").tap("Bruno", ".who").tap("Clubs", ".call")
    expect(gm.page.locator(".difficulties [value='5']")).to_contain_text("41%")
    gm.tap("page.nav.campaign").tap("page.campaign.approaches").sees("Eliminate", "dialog")
    gm.close_panel().tap("page.nav.deck").sees("13 cards · 3 faces").tap("page.nav.forecast")
    gm.tap("page.forecast.invented").fill("page.forecast.harm", "20").tap("page.forecast.more")
    gm.fill("page.forecast.runs", "30").choose("forecast.field.versus", "policy=never-fold")
    gm.tap("page.forecast.run").sees("forecast.side.difference", "#forecast-result")
    gm.sees("The cards hold out in").sees("20% of failures bring harm")
    assert "cards_lost" in gm.download("CSV").read_text()


def test_a_rule_is_one_tap_from_its_term(person, table):
    table.call()
    bruno = person().resume(table, "JC")
    bruno.tap(bruno.page.locator(".kind a")).sees("rulebook.mark.printed", "dialog")
    bruno.tap("page.rules.all").sees("rulebook.mark.house").sees("ability.stakes.text")
