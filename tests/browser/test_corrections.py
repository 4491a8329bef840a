"""The GM's corrections, tapped on a phone."""

import pytest
from playwright.sync_api import expect


def test_a_player_asks_to_name_a_wrong_card_again(person, table):
    table.do("gm", "switch_deck", real=True)
    table.call()
    gm, bruno = person().resume(table, "gm"), person().resume(table, "JC")
    bruno.name_card("9H").tap("correction.tap.wrong_card")
    gm.sees("says that the wrong card was tapped")
    gm.tap("correction.tap.again_card")
    bruno.sees("prompt.same_card").name_card("8H")
    assert bruno.cards_on_table() == ["8H"]
    gm.tap("page.tool.undo").tap("correction.tap.again_card")
    assert gm.cards_on_table() == []


def test_harm_shows_whom_its_cause_would_spare_and_needs_someone_ticked(person, table):
    table.do("gm", "set_ability", character="JC", ability="likeable")
    table.do("gm", "call_challenge", character="JC", suit="hearts", difficulty=3)
    table.do("gm", "set_outcome", outcome="failure")
    gm = person().resume(table, "gm").tap("page.tool.harm")
    warning = gm.front.locator(".warning").first
    expect(warning).to_be_visible()
    expect(gm.choose("page.harm.cause", "none").front.locator(".warning").first).to_be_hidden()
    gm.front.locator("label:has([name=characters]:checked)").click()
    gm.control("page.harm.deal").click()
    gm.sees("refusal.harm_needs_character", "body")


def test_a_new_game_session_is_asked_about_and_begins_once(person, table):
    gm = person().resume(table, "gm", "campaign")
    asked = []
    gm.page.on("dialog", lambda dialog: asked.append(dialog.message))
    gm.tap("page.campaign.new_session")
    assert (asked, table.view("gm")["session"]) == (["Start game session 2?"], 2)
    assert table.send("gm", {"type": "start_session", "number": 2}).status_code == 409


@pytest.mark.parametrize(
    "ending", [{"type": "end_mission", "won": False}, {"type": "call_off_mission"}]
)
def test_a_mission_that_undo_brings_back_has_its_scene_whatever_was_shown_since(
    person, table, ending
):
    scene = table.dossier("The vault", secret="Mind the dog", show=True)
    table.write("gm", "add_obstacle", dossier=scene, name="The door")
    table.do("gm", **ending)
    table.dossier("The letter", "handout", show=True)
    gm = person().resume(table, "gm").sees("The letter", "#stage")
    table.do("gm", "undo", reshuffle=False)
    gm.sees("The vault", "#stage").sees("Mind the dog", "#cues")


def on_a_small_phone(person, table):
    gm = person().resume(table, "gm")
    gm.page.set_viewport_size({"width": 320, "height": 568})
    return gm


def test_in_a_challenge_overrule_and_cards_show_what_their_buttons_apply(person, table):
    table.stack("2H")
    table.call("QH")
    table.do("QH", "draw")
    gm = on_a_small_phone(person, table).tap("page.tool.adjust")
    wanted = {"dialog .outcomes button": 7, "dialog .danger": 1, "dialog [name=difficulty]": 1}
    assert gm.out_of_sight(wanted) == []
    gm.close_panel().tap("page.tool.cards")
    assert gm.out_of_sight({".award label:has([name=card])": 2, ".award button": 1}) == []


def test_the_gm_is_told_who_could_take_the_harm(person, table):
    table.do("gm", "set_ability", character="QH", ability="in-your-place")
    table.do("gm", "deal_harm", characters=["KS"], suit="clubs")
    gm = on_a_small_phone(person, table)
    expect(gm.page.locator("#prompt .for", has_text="Vivian")).to_be_visible()


def test_a_stake_that_was_typed_and_not_applied_is_in_sight_when_overrule_opens_again(
    person, table
):
    table.call("QH")
    gm = person().resume(table, "gm").tap("page.tool.adjust").tap("page.call.more", "dialog")
    gm.fill("term.field.stake", "The dog wakes").close_panel().tap("page.tool.adjust")
    stake = gm.page.locator("dialog [name=stake]")
    expect(stake).to_have_value("The dog wakes")
    expect(stake).to_be_visible()


def test_an_undo_that_came_too_late_shows_the_move_that_is_now_the_last(person, table):
    table.stack("2H", "3H")
    table.call()
    table.do("JC", "draw")
    gm = person().resume(table, "gm").tap("page.tool.undo").sees("2♥", "dialog")
    gm.catch_up(table.do("JC", "draw")["version"])
    gm.front.locator("button.primary").click()
    gm.sees("refusal.stale", "#toast").sees("3♥", "dialog")
    gm.tap(gm.front.locator("button.primary"))
    assert gm.cards_on_table() == ["2H"]


def test_an_overruling_that_came_too_late_renews_its_panel_with_all_that_was_typed(person, table):
    table.stack("2H", "3H")
    table.call()
    gm = person().resume(table, "gm").tap("page.tool.adjust").tap("page.call.more", "dialog")
    gm.fill("term.field.stake", "The dog wakes").front.locator("[name=adjustment]").fill("2")
    gm.catch_up(table.do("JC", "draw")["version"])
    succeed = gm.front.locator("[name=outcome][value=success]")
    succeed.click()
    gm.sees("refusal.stale", "#toast")
    expect(gm.front.locator("[name=step]").first).to_have_value(str(table.view()["step"]))
    expect(gm.front.locator("[name=stake]")).to_have_value("The dog wakes")
    expect(gm.front.locator("[name=adjustment]")).to_have_value("2")
    gm.tap(succeed)
    assert table.view()["challenge"] is None


def test_a_challenge_called_by_mistake_goes_in_two_taps_however_far_it_got(person, table):
    table.stack("2H", "3H")
    table.call()
    for _ in range(2):
        table.do("JC", "draw")
    gm = on_a_small_phone(person, table).tap("page.tool.adjust")
    expect(gm.control("page.adjust.cancel")).to_be_in_viewport()
    gm.tap("page.adjust.cancel")
    assert table.view()["challenge"] is None


def test_terms_typed_for_a_challenge_are_not_applied_to_its_help(person, table):
    table.call()
    gm = person().resume(table, "gm").tap("page.tool.adjust")
    gm.front.locator("[name=adjustment]").fill("2")
    table.do("QH", "offer_help", suit="hearts")
    gm.catch_up(table.do("JC", "answer", choice="accept_help")["version"])
    help = table.view()["challenge"]
    gm.control("page.adjust.apply").click()
    gm.sees("refusal.stale", "#toast")
    assert help["facts"]["kind"] == "help" and table.view()["challenge"] == help


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("size", [(320, 568), (360, 640)])
def test_the_gm_sees_who_doubts_which_card_beside_a_scene(person, table, size, language):
    table.do("gm", "switch_deck", real=True)
    table.do("gm", "edit_character", character="JC", name="Bruno Maximilian Vale of the Docks")
    scene = table.dossier("The vault", secret="Mind the dog. " * 40, show=True)
    table.write("gm", "add_obstacle", dossier=scene, name="The door")
    table.call()
    table.do("JC", "draw", card="QC")
    gm = person(language=language).resume(table, "gm")
    gm.page.set_viewport_size({"width": size[0], "height": size[1]})
    gm.catch_up(table.do("JC", "doubt_tap")["version"])
    assert gm.out_of_sight({"#prompt .question": 1, "#prompt .hint": 1, "#prompt button": 2}) == []
