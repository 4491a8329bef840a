"""On the smallest screens, all that a turn needs is on show together, with no scrolling."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL_TEXT

from .test_nothing_typed_is_lost import OPEN_PANEL

#: What a button that stays in sight paints around itself.
RIM = 9
SIZES = {"small phone": (320, 568), "phone on its side": (844, 340), "zoomed laptop": (640, 330)}
HAND = ("7C", "8H", "9S", "10H", "10S")
COUNTS = {".pile": 3, ".gauge": 2}
CALL = {".call .who label": 4, ".call .which label": 3, ".difficulties button": 8}
TOOLS = {".tools .button": 7}
SCROLLED = """() => [...document.querySelectorAll("*")]
    .filter(box => box.scrollTop || box.scrollLeft
        || box.matches("html") && (box.scrollHeight > innerHeight || box.scrollWidth > innerWidth))
    .map(box => box.id || box.className || box.tagName)"""


def sized(size):
    return dict(zip(("width", "height"), SIZES[size], strict=True))


@pytest.mark.parametrize("size", SIZES)
def test_the_cards_the_counts_the_hand_and_the_next_action_are_in_sight(person, table, size):
    viewport, faults = sized(size), []

    def look(someone, moment, wanted):
        someone.catch_up(table.view()["version"])
        found = someone.out_of_sight(wanted)
        found += [f"{box} scrolls" for box in someone.page.evaluate(SCROLLED)]
        found += [f"{field} has small text" for field in someone.page.evaluate(SMALL_TEXT)]
        faults.extend(f"{moment}: {each}" for each in found)

    for ability in ("foresight", "commanding-aura", "self-reliant", "right-touch"):
        table.do("gm", "set_ability", character="JC", ability=ability)
    for card in HAND:
        table.do("gm", "move_card", card=card, to="JC")
    cards = ("2H", "2C", "3H", "3C", "4H", "4C", "5C")
    table.stack(*cards)
    gm, bruno = (person("it", size=viewport).resume(table, who) for who in ("gm", "JC"))
    look(gm, "GM, before the call", CALL | TOOLS)

    stake = "Se fallisci, le guardie del molo danno l’allarme e la nave salpa senza di voi"
    table.do("gm", "call_challenge", character="JC", suit="clubs", difficulty=5, stake=stake)
    for drawn in range(len(cards)):
        turn = COUNTS | {"[id^=card-]": drawn, ".hand > *": 5, "button.draw": 1, "#turn > a": 1}
        look(bruno, f"player, {drawn} cards", turn)
        look(gm, f"GM, {drawn} cards", turn | TOOLS)
        table.do("JC", "draw")

    ended = {".pile": 3, "[id^=card-]": len(cards), ".verdict": 1}
    look(bruno, "player, at the end", ended | {".hand > *": 5})
    look(gm, "GM, at the end", ended | CALL | TOOLS)
    gm.tap("Vivian", ".who").tap("Fiori", ".which").tap("page.call.more")
    more = {".more [name=stake]": 1, ".difficulties button": 8}
    look(gm, "GM, with more to say", ended | more | TOOLS)
    assert not faults, "\n".join(faults)


def test_a_long_note_has_room_and_picking_who_acts_moves_nothing(person, table):
    table.do("gm", "end_mission", won=False)
    table.do("gm", "start_mission", target=0)
    while table.view()["waiting"]:
        table.send(*table.next_move())
    scene = table.dossier("The yard", secret="Word. " * 200, mission="JD", show=True)
    table.write("gm", "add_obstacle", dossier=scene, name="The gate")
    obstacle = re.search(r'"(\w+)","name":"The gate"', table.request("gm", "GET", "/export").text)[
        1
    ]
    table.write("gm", "edit_approach", dossier=scene, obstacle=obstacle, index=0, text="Climb")
    for name in "The alarm goes off", "The night shift comes back":
        table.write("gm", "add_clock", name=name)
    gm = person("it", size={"width": 360, "height": 640}).resume(table, "gm")

    def boxes():
        return [gm.page.locator(it).bounding_box() for it in (".who", "#ways", "#cues")]

    who, ways, note = before = boxes()
    assert who["y"] < ways["y"] < note["y"] and note["height"] > 180
    assert gm.out_of_sight({".foremost > *": 3, ".ways button": 1, ".who legend": 1}) == []
    gm.tap("Vivian", ".who")
    four = gm.page.locator(".difficulties [value='4']").bounding_box()
    gm.tap(gm.page.locator(".finish label").first)
    assert boxes() == before
    assert gm.page.locator(".difficulties [value='4']").bounding_box() == four
    assert gm.page.locator(".difficulties button:visible b").all_inner_texts() == list("45678")


def test_a_target_leaves_the_suits_in_their_place_and_is_not_finished_by_a_reaction(person, table):
    gm = person(size={"width": 320, "height": 568}).resume(table, "gm")
    suits = gm.page.locator(".which").bounding_box()
    table.do("gm", "end_mission", won=False)
    table.do("gm", "start_mission", target=0)
    while table.view()["waiting"]:
        table.send(*table.next_move())
    gm.catch_up(table.view()["version"])
    assert gm.page.locator(".which").bounding_box() == suits
    gm.tap("Vivian", ".who").tap("Capture", ".finish").tap("page.call.everyone", ".who")
    assert gm.page.locator(".finish :is(:checked, input:enabled)").count() == 0
    gm.tap("Vivian", ".who").tap("Capture", ".finish").tap("4", ".difficulties")
    assert table.view()["challenge"]["facts"]["target"] == 0


@pytest.mark.parametrize("size", SIZES)
def test_a_question_with_a_card_for_each_answer_is_in_sight(person, table, size):
    table.tokens["KC"] = table.post("gm", "/seats", name="Gian")["token"]
    made = {"name": "Gianfrancesco Degli Esposti", "ability": "consolation-prize"}
    table.do("KC", "make_character", face="KC", weak_suit="hearts", **made)
    table.do("gm", "move_card", card="10C", to="KC")
    table.stack("2S", "3S", "4S", "5S", "2H", "3H", "4H", "5H")
    table.call("KC", "spades", 8)
    while table.view()["prompt"] != "consolation-prize":
        table.send(*table.next_move())
    player = person("it", size=sized(size))
    assert player.resume(table, "KC").out_of_sight({".question": 1, ".answers > *": 9}) == []


@pytest.mark.parametrize("size", ["small phone", "phone on its side"])
def test_a_panels_main_button_is_in_sight(person, table, size):
    table.do("gm", "set_ability", character="JC", ability="dependable")
    table.call("QH")
    gm, bruno = (person("it", size=sized(size)).resume(table, who) for who in ("gm", "JC"))
    assert (
        bruno.tap("page.help.open").out_of_sight({".offered button": 4, "#panel .close": 1}) == []
    )
    assert gm.tap("page.tool.harm").out_of_sight({"#panel .primary": 1}) == []
    table.do("gm", "cancel")
    gm.close_panel().catch_up(table.view()["version"])
    gm.tap(gm.page.locator(".tools [href*='panel/tempt']"))
    assert gm.out_of_sight({"#panel .primary": 1}) == []


def test_a_corrections_button_is_in_sight_and_covers_no_word_on_a_field(person, table):
    table.stack("2C", "3C", "4C", "5C", "6C")
    table.call(difficulty=7)
    for _ in range(5):
        table.do("JC", "draw")
    gm = person("it", size=sized("small phone")).resume(table, "gm")
    for tool, command in ("cards", "award_card"), ("adjust", "edit_challenge"):
        gm.tap(gm.page.locator(f".tools [href*='panel/{tool}']"))
        assert gm.out_of_sight({f"form:has([value={command}]) button:not([type])": 1}) == []
        gm.close_panel()
    gm.page.evaluate(OPEN_PANEL, "panel/epilogue")
    gm.fill("page.mission.epilogue_hint", "Fine")
    word, button = (gm.front.locator(it).bounding_box() for it in (".state", ".primary"))
    assert word["y"] + word["height"] <= button["y"] - RIM


def test_a_real_decks_ranks_and_questions_leave_the_rest_in_sight(person, table):
    table.do("gm", "set_ability", character="QH", ability="in-reserve")
    table.do("gm", "end_mission", won=False)
    table.do("gm", "switch_deck", real=True)
    # The first card ends the chores of a fresh pack, which leave no room for the chance.
    table.call("KS")
    table.do("KS", "draw", card="9H")
    table.do("gm", "cancel")
    table.call("QH", difficulty=7)
    both = [person("it", size=sized("small phone")).resume(table, who) for who in ("gm", "QH")]
    for someone in both:
        someone.page.locator("[name=picking][value=clubs]").check()
        ranks = {"#meter": 1, ".ranks-of.clubs button": 13, "#turn > a": 1}
        assert someone.out_of_sight(COUNTS | ranks) == []

    cards = ("2C", "3C", "4C", "5C")
    for card in cards:
        table.do("QH", "draw", card=card)
    table.do("QH", "fold")
    for _ in cards:
        table.do("QH", "answer", choice="die", number=9)
    for someone, wrong_number in zip(both, (0, 1), strict=True):
        asked = {".question": 1, ".answers > *": 5, ".secondary button": wrong_number}
        assert someone.catch_up(table.view()["version"]).out_of_sight(asked) == []


def test_the_oracles_die_and_the_missions_card_are_whole_beside_three_clocks(person, table):
    table.do("gm", "end_mission", won=False)
    table.do("gm", "start_mission", target=0)
    while table.view()["waiting"]:
        table.send(*table.next_move())
    for name in "I facchini", "Lo sfratto", "Il direttore si sveglia":
        table.write("gm", "add_clock", name=name)
    table.dossier("The yard", mission="JD", show=True)
    question = "Le guardie del molo sono ancora sveglie a quest’ora, o dormono tutte quante?"
    table.do("gm", "ask_oracle", question=question, likelihood="even")
    gm = person("it", size={"width": 360, "height": 640}).resume(table, "gm")
    assert gm.out_of_sight({".die": 1, ".foremost .c": 1, ".verdict .outcome .term": 1}) == []


def test_a_helpers_sum_is_whole_and_the_difficulty_is_spoken_with_its_suit(person, table):
    table.call("QH")
    table.send("JC", table.option("JC", "offer_help"))
    table.do("QH", "answer", choice="accept_help")
    bruno = person("it", size=sized("small phone")).resume(table, "JC")
    terms = bruno.sees("term.sum.at_least_one", ".sum").page.locator(".sum")
    assert terms.evaluate("it => it.scrollWidth <= it.clientWidth")
    assert terms.evaluate("it => it.scrollHeight <= it.clientHeight + 1")
    bruno.page.set_viewport_size({"width": 640, "height": 240})
    expect(bruno.page.locator(".chip small")).to_be_hidden()
    expect(bruno.page.locator(".chip")).to_have_accessible_name(re.compile("Fiori"))
