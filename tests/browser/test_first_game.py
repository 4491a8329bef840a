"""The main job: a GM and two phones, from the first page to real Challenges."""

from playwright.sync_api import expect

from tests.support.browser import SERVER_SETTINGS
from tests.support.server import Server

WOLF, MARKUP = "Niccolò D'Amico 🐺", "<b>x</b>"


def test_a_gm_and_two_players_play_through_a_restart(person, tmp_path):
    with Server(tmp_path, env=SERVER_SETTINGS) as server:
        gm, ann, bo = person(server=server), person("it", server), person(server=server)
        gm.open().tap("page.home.new").fill("page.new.name", MARKUP).tap("page.new.open")
        invitation = gm.link()
        ann.join(invitation, "Sam").make_character("JC", WOLF, "teamwork", "hearts")
        bo.open(invitation).fill("page.enter.name", "Sam").control("page.enter.sit").click()
        bo.tap("page.enter.namesake").connected().make_character(
            "KH", MARKUP, "consolation-prize", "clubs"
        )
        gm.sees(WOLF, "#seats").sees(MARKUP, "#seats").sees(MARKUP, "#bar")
        gm.tap("page.mission.start").tap("page.mission.go")
        table = gm.api()

        table.stack("2C", "5H", "9C")
        gm.call(WOLF, "clubs", 3)
        bo.sees(WOLF, ".heading").sees("base 3 · modifier −1")
        ann.draw(2)
        bo.sees("Hits 1/2").sees("Misses 1/4")
        assert bo.cards_on_table() == ["2C", "5H"]
        ann.draw().sees("Successo", ".verdict")
        gm.sees("Success", ".verdict")

        table.stack("3C", "4C", "7S", "8H")
        gm.call(MARKUP, "hearts", 3)
        table.stack("6C")
        bo.draw(4).sees("Failure", ".verdict").tap("Steal 7♠")
        ann.sees("3 Perdute", "#piles")

        table.stack("10H", "QC")
        gm.call(WOLF, "spades", 2)
        ann.draw(2).tap("option.fold", "#turn").sees("page.fold.safe", ".risks")
        ann.tap("page.fold.confirm")
        bo.sees("Folded", ".verdict")
        expect(bo.page.locator("#card-10H .die")).to_be_visible()
        expect(bo.page.locator("#card-QC .die")).to_have_count(0)

        table.stack("2S")
        gm.call(MARKUP, "spades", 2)
        bo.draw()
        server.stop()
        expect(bo.page.locator("#offline")).to_be_visible()
        server.start()
        expect(bo.page.locator("#offline")).to_be_hidden()
        assert bo.cards_on_table() == ["2S"]
        bo.tap("page.choices.cheat")
        gm.sees(f"{MARKUP} Cheats with 7♠", "#log").sees("Success", ".verdict")
        assert table.view()["discard"][-2:] == ["2S", "7S"]
        gm.open().sees(MARKUP).sees("page.home.as_gm")


def test_a_newcomer_alone_finishes_a_challenge_by_tapping_the_big_button(person):
    newcomer = person().open().tap("page.home.learn").connected().sees("page.tip.start")
    for _ in range(8):
        newcomer.tap(newcomer.page.locator("#dock .primary").first)
        if newcomer.page.locator(".verdict").count():
            break
    expect(newcomer.page.locator(".verdict")).to_be_in_viewport()
    newcomer.page.set_viewport_size({"width": 320, "height": 568})
    expect(newcomer.page.locator(".sequel")).to_be_in_viewport(ratio=1)
    newcomer.sees("Vivian", ".scene")


def test_a_campaign_and_a_character_can_be_made_without_typing(person):
    gm = person().open("/new")
    gm.page.locator("[data-suggest=campaign]").click()
    gm.tap("starting.steps.next").tap("page.suggest_all")
    expect(gm.page.locator("[name='defence-KD-2']")).not_to_have_value("")
    gm.tap("starting.steps.next").tap("page.new.weak_points").tap("page.suggest_all")
    expect(gm.page.locator("[name='10D']")).not_to_have_value("")
    gm.tap("page.new.open")
    campaign = gm.api().view()["campaign"]
    assert all(target["name"] and len(target["defences"]) == 3 for target in campaign["targets"])
    assert len({point["name"] for point in campaign["weak_points"]}) == 10
    assert any(len(d["blocks"]) < 3 for each in campaign["targets"] for d in each["defences"])

    gm.tap("page.nav.create").tap(gm.page.locator("[value=KS]"))
    expect(gm.page.get_by_text("needs cards in hand").filter(visible=True)).to_have_count(1)
    gm.tap("ability.right-touch.name").tap("Clubs").tap("page.suggest_all")
    expect(gm.page.locator("[name=tool]")).not_to_have_value("")
    gm.tap("page.create.done").visit("sheet?face=KS").sees("Stakes needs cards in hand")


def test_each_viewer_chooses_a_language_and_whether_to_see_odds(person, table):
    bruno = person().sit(table, "JC")
    table.call()
    expect(bruno.page.locator("#meter")).to_contain_text("%")
    bruno.tap(bruno.page.get_by_label("Menu")).page.locator("[name=odds][value=off]").check()
    with bruno.page.expect_navigation():
        bruno.page.locator("[name=lang][value=it]").click()
    bruno.sees("Pesca", "#dock")
    expect(bruno.page.locator(".odds:visible")).to_have_count(0)
