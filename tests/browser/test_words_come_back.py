"""A text is offered when its place is gone, and given back when its move is undone."""

import pytest
from playwright.sync_api import expect

from .test_nothing_typed_is_lost import OPEN_PANEL, TEXT_FIELDS, TYPE_IN_ALL, with_every_target_down


def a_struck_line(table):
    entry = table.say("QH", "Helo")
    return (
        "QH",
        "",
        f"panel/entry?id={entry}",
        lambda: table.write("gm", "strike_entry", entry=entry),
    )


def a_removed_dossier(table):
    id = table.dossier("The vault")
    return "gm", f"dossier?face={id}", "", lambda: table.write("gm", "remove_dossier", dossier=id)


def a_removed_clock(table):
    id = table.write("gm", "add_clock", name="Dawn")
    return "gm", "", f"panel/clock?id={id}", lambda: table.write("gm", "remove_clock", clock=id)


def a_deleted_character(table):
    return "QH", "sheet?face=QH", "", lambda: table.do("gm", "remove_character", character="QH")


def a_challenge_that_is_over(table):
    table.call()
    return "QH", "", "panel/offer?topic=prepare", lambda: table.do("gm", "cancel")


def an_evening_that_is_past(table):
    return "gm", "", "panel/evening", lambda: table.do("gm", "start_session")


def a_mission_begun_without_its_name(table):
    table.do("gm", "end_mission", won=False)
    return "gm", "", "panel/start", lambda: table.do("gm", "start_mission")


@pytest.mark.parametrize(
    "case",
    [
        a_struck_line,
        a_removed_dossier,
        a_removed_clock,
        a_deleted_character,
        a_challenge_that_is_over,
        an_evening_that_is_past,
        a_mission_begun_without_its_name,
    ],
)
def test_a_draft_whose_place_is_gone_is_offered_after_a_reload(person, table, case):
    who, page, panel, remove = case(table)
    writer = person().resume(table, who, page)
    if panel:
        writer.page.evaluate(OPEN_PANEL, panel)
    fields = writer.page.locator("dialog[open]" if panel else "main").locator(TEXT_FIELDS)
    fields.first.wait_for(state="attached")
    writer.page.route("**/do?*", lambda route: route.abort())
    typed = fields.evaluate_all(TYPE_IN_ALL, "Typed")
    remove()
    writer.open("/rules").page.unroute("**/do?*")
    writer.open(f"/t/{table.id}/deck").until(ALL_ANSWERED)
    why = "unsaved" if writer.page.evaluate(ANY_REFUSED) else "unused"
    assert sorted(offered(writer, why).split("\n\n")) == sorted(typed)
    expect(writer.page.locator("#offline"), "it would only open this panel again").to_be_hidden()
    expect(writer.tap("page.writing.discard").page.locator("#offline")).to_be_hidden()


ANY_REFUSED = "Object.values(localStorage).some(it => it.includes('refusal'))"
#: Each text that goes by itself has been refused, and each place has been looked at.
ALL_ANSWERED = """Object.values(localStorage)
    .every(it => !it.includes('errand') || it.includes('refusal'))
    && !document.getElementById('offline').hidden"""


def offered(writer, why="unused"):
    writer.sees(f"page.writing.{why}", "#offline p:visible").tap("page.writing.why")
    return writer.page.locator("dialog textarea").input_value()


def test_a_cliffhanger_is_offered_once_the_campaign_has_ended(person, table):
    with_every_target_down(table)
    gm = person().resume(table, "gm")
    gm.page.evaluate(OPEN_PANEL, "panel/evening")
    gm.fill("evening.summary", "We won").fill("evening.cliffhanger", "Or did we?").close_panel()
    table.do("gm", "end_campaign", epilogue="The end")
    assert offered(gm) == "Or did we?"
    banner, felt = gm.close_panel().page.locator("#offline"), gm.page.locator("#scroller")
    expect(banner).to_be_visible()
    assert banner.bounding_box()["y"] < felt.bounding_box()["y"], "it would push the buttons up"


def test_an_unused_stake_waits_through_a_challenge_and_is_offered_after_its_mission(person, table):
    gm = person().resume(table, "gm").tap("Bruno", ".call .who").tap("page.call.more")
    gm.fill("term.field.stake", "The door")
    with gm.page.expect_response("**/panel/returning*") as looked:
        table.call()
    looked.value.finished()
    expect(gm.page.locator("#offline")).to_be_hidden()
    table.do("gm", "cancel")
    expect(gm.page.locator(".call [name=stake]")).to_have_value("The door")
    table.do("gm", "end_mission", won=False)
    gm.sees("page.writing.unused", "#offline p:visible").catch_up(
        table.do("gm", "start_mission")["version"]
    )
    expect(gm.page.locator(".call [name=stake]")).to_have_value("")
    assert offered(gm) == "The door"


def test_a_plan_is_offered_only_while_it_cannot_be_sent(person, table):
    table.call()
    vivian = person().resume(table, "QH").tap("page.prepare.title").fill("page.choices.plan", "Run")
    with vivian.page.expect_response("**/panel/offer*") as looked:
        vivian.close_panel()
    looked.value.finished()
    expect(vivian.page.locator("#offline")).to_be_hidden()
    vivian.tap("page.prepare.title").catch_up(table.do("gm", "cancel")["version"])
    expect(vivian.close_panel().page.locator("#offline")).to_be_visible()
    table.call()
    vivian.tap("page.prepare.title")
    expect(vivian.page.locator("[name=plan]")).to_have_value("Run")
    expect(vivian.page.locator("#offline")).to_be_hidden()


def test_undo_gives_back_a_plan_a_question_and_a_stake(person, table):
    def undo():
        return table.do("gm", "undo", reshuffle=False)["version"]

    vivian = person().resume(table, "QH").tap("page.omen.tempt_fate")
    texts = {"question": "Is it open?", "good": "Wide", "bad": "Barred"}
    for name, text in texts.items():
        vivian.fill(f"term.field.{name}", text)
    vivian.tap(vivian.page.locator("dialog form .primary")).open("/rules")
    undo()
    vivian.open(f"/t/{table.id}").connected().tap("page.omen.tempt_fate")
    for name, text in texts.items():
        expect(vivian.page.locator(f"dialog [name={name}]")).to_have_value(text)

    gm = person().resume(table, "gm").tap("Bruno", ".call .who")
    gm.tap(gm.page.locator(".call .which [value^='suit=clubs']")).tap("page.call.more")
    gm.page.locator(".call [name=adjustment]").fill("1")
    gm.fill("term.field.stake", "The door").tap("page.call.more")
    gm.tap(gm.page.locator(".call [name=difficulty][value='2']"))
    vivian.close_panel().tap("page.prepare.title").fill("page.choices.plan", "Run")
    vivian.tap(vivian.page.locator("dialog .offered button").first)
    with vivian.page.expect_response("**/undone?*") as asked:
        vivian.tap("page.prepare.title")
    assert asked.value.json()["undone"] == []
    expect(vivian.page.locator("[name=plan]")).to_have_value("")
    undo()
    expect(vivian.page.locator("[name=plan]")).to_have_value("Run")
    undo()
    expect(gm.page.locator(".call [name=stake]")).to_have_value("The door")
    expect(gm.page.locator(".call [name=adjustment]")).to_have_value("1")
    expect(gm.page.locator(".call b[data-waiting]")).to_have_text("+1 · The door")
    for picked in "character=JC", "suit=clubs":
        expect(gm.page.locator(f".call [value='{picked}']")).to_be_checked()
    gm.tap(gm.page.locator(".call [name=difficulty][value='3']"))
    with gm.page.expect_response("**/undone?*") as asked:
        table.do("gm", "cancel")
    asked.value.finished()
    expect(gm.page.locator(".call [type=radio]:checked")).to_have_count(0)


def test_undo_gives_back_the_ticks_of_a_challenge_and_they_last_until_they_are_used(person, table):
    def call():
        gm.tap("Bruno", ".call .who").tap(gm.page.locator(".call .which [value^='suit=clubs']"))

    def chosen():
        return gm.page.locator(".call .extras").evaluate(CHOSEN)

    gm = person().sit(table, "gm")
    call()
    gm.tap("page.kind.reaction").page.locator(".call [type=reset]").dispatch_event("click")
    gm.visit().connected()
    assert chosen() == []
    call()
    gm.tap("page.kind.reaction").tap("page.call.more")
    for tick in ("against_target", "allow_assist", "harder"):
        gm.tap(f"page.call.{tick}")
    gm.tap("Silas", ".call [data-when]")
    gm.page.locator("[name=defence]").select_option(index=1)
    before, waiting = chosen(), gm.page.locator(".call b[data-waiting]")
    summary = waiting.inner_text()
    assert len(before) == 6
    gm.tap("page.call.more").tap(gm.page.locator(".call [name=difficulty][value='20']"))
    gm.catch_up(table.do("gm", "undo")["version"])
    for _ in ("undone", "reloaded"):
        expect(waiting).to_have_text(summary)
        assert chosen() == before
        gm.visit().connected()
    call()
    gm.tap(gm.page.locator(".call [name=difficulty][value='20']"))
    while table.view()["waiting"]:
        gm.catch_up(table.do("gm", "cancel")["version"])
    assert chosen() == []


CHOSEN = """within => [...within.querySelectorAll("input:checked:not([name=more]), select")]
    .filter(it => it.value).map(it => `${it.name}=${it.value}`)"""


def test_a_draft_stays_with_its_deleted_character_and_then_its_deleted_campaign(person, table):
    vivian = person().resume(table, "QH", "sheet?face=QH")
    vivian.page.route("**/do?*", lambda route: route.abort())
    vivian.page.locator("main [name=weapon]").fill("A pistol")
    table.do("gm", "remove_character", character="QH")
    made = {"face": "QH", "name": "Nina", "ability": "shield", "weak_suit": "clubs"}
    vivian.catch_up(table.do("QH", "make_character", **made)["version"])
    vivian.open("/rules").page.unroute("**/do?*")
    vivian.open(f"/t/{table.id}").sees("page.writing.unsaved", "#offline")
    banner, piles = (vivian.page.locator(it).bounding_box() for it in ("#offline", "#piles"))
    assert banner["y"] + banner["height"] <= piles["y"]
    vivian.tap("page.writing.why").sees("refusal.character_deleted", "dialog[open]")
    assert "A pistol" not in str(table.view("gm"))
    vivian.open("/rules")
    table.request("gm", "DELETE")
    vivian.open(f"/t/{table.id}")
    expect(vivian.page.locator("#left-behind textarea")).to_have_value("A pistol")


def test_not_now_gives_back_the_question_and_its_answers(person, table):
    vivian = person().resume(table, "QH").tap("page.omen.tempt_fate")
    vivian.fill("term.field.question", "Is it open?").fill("term.field.bad", "Barred")
    vivian.tap(vivian.page.locator("dialog form .primary"))
    expect(vivian.page.locator("#panel")).to_be_hidden()
    vivian.catch_up(table.do("gm", "answer", choice="not_now")["version"])
    vivian.tap("page.omen.tempt_fate")
    expect(vivian.page.locator("dialog [name=question]")).to_have_value("Is it open?")
    expect(vivian.page.locator("dialog [name=bad]")).to_have_value("Barred")
