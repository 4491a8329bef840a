"""However full the dock is, a phone shows a new line of talk, a full clock and the cards."""

import re

import pytest

from tests.support.browser import DESKTOP

from .test_a_crowded_table import CUT, SIZES
from .test_the_story_in_sight import settle

#: Its first line, since the rest of a long one is a tap away.
LINE = {"#said li:first-child .speaker": 1}
SETTLED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture
def obstacle(table):
    """A real deck, a Target with a known defence, and a scene with a long note."""
    table.do("gm", "end_mission", won=False)
    table.do("gm", "switch_deck", real=True)
    table.do("gm", "start_mission", target=0)
    table.do("gm", "edit_defence", target=0, index=0, name="Dock guards and dogs", known=True)
    scene = table.dossier("The last boat", secret="Word. " * 200, mission="JD", show=True)
    table.write("gm", "add_obstacle", dossier=scene, name="Row out")
    found = re.search(r'"(\w+)","name":"Row out"', table.request("gm", "GET", "/export").text)
    about = {"dossier": scene, "obstacle": found[1]}
    table.write("gm", "edit_approach", index=0, text="Row hard", **about)
    table.write("gm", "edit_obstacle", fold="You lose the oars. " * 6, **about)
    return found[1]


def faults_of(table, someone, wanted, sizes=SIZES):
    for width, height in sizes:
        someone.catch_up(table.view()["version"]).page.set_viewport_size(
            {"width": width, "height": height}
        )
        for _ in range(2):
            someone.page.evaluate(SETTLED)
        yield from (f"{width}x{height}: {each}" for each in someone.out_of_sight(wanted))


def fold_on_one_card(table, obstacle):
    call = {"character": "JC", "suit": "clubs", "difficulty": 4, "obstacle": obstacle}
    table.do("gm", "call_challenge", **call)
    table.do("JC", "draw", card="8H")
    table.do("JC", "fold")


def test_a_new_line_is_in_everyones_sight_at_every_point_of_a_challenge(person, table, obstacle):
    table.write("gm", "add_clock", name="The tide")
    table.do("gm", "move_card", card="AS", to="JC")
    people, faults = {who: person("it").resume(table, who) for who in ("gm", "JC")}, []

    def look(moment, wanted):
        table.say("QH", f"Can I search the sledge, {moment}?")
        for who, someone in people.items():
            found = faults_of(table, someone.sees(moment, "#log"), LINE | {".pile": 3} | wanted)
            faults.extend(f"{moment}, {who}, {each}" for each in found)

    look("in the scene", {})
    table.call()
    look("before a card", {})
    table.do("gm", "cancel")
    fold_on_one_card(table, obstacle)
    look("while rolling", {"#card-8H": 1})
    people["JC"].page.set_viewport_size({"width": 844, "height": 310})
    people["JC"].page.wait_for_selector(".baize > #said")
    table.do("JC", "answer", choice="die", number=10)
    settle(table)
    look("afterwards", {"#card-8H": 1, ".verdict": 1})
    table.do("gm", "deal_harm", characters=["JC"], suit="clubs")
    look("once hurt", {"#card-8H": 1, ".verdict": 1, ".notice.bad": 1})
    table.do("gm", "ask_oracle", question="Is the sergeant awake?", likelihood="even")
    look("after the oracle", {".verdict": 1})
    table.do("KS", "pause")
    look("in a pause", {})
    assert not faults, "\n".join(faults)


def test_harm_and_talk_leave_a_targets_fall_and_its_cards_in_sight(person, table, obstacle):
    table.write("gm", "add_clock", name="The tide")
    table.do("gm", "move_card", card="AS", to="JC")
    table.do("gm", "call_challenge", character="JC", suit="clubs", difficulty=4, target=0)
    table.do("JC", "draw", card="7C")
    table.do("gm", "set_outcome", outcome="success")
    settle(table)
    table.do("gm", "deal_harm", characters=["QH"], suit="hearts")
    table.say("KS", "Can I search the sledge?")
    wanted = LINE | {"#card-7C .card": 1, ".verdict .outcome": 1, ".notice.bad": 1}
    sizes = [*SIZES, *((320, height) for height in range(520, 660, 12))]
    for who in "gm", "JC":
        someone = person("it").resume(table, who)
        assert list(faults_of(table, someone, wanted, sizes)) == []


def test_a_full_clock_and_the_missions_end_leave_the_cards_in_sight(person, table, obstacle):
    table.do("gm", "call_challenge", character="JC", suit="clubs", difficulty=4, target=0)
    table.do("gm", "set_outcome", outcome="success")
    settle(table)
    move = "The water comes in.\n\nEveryone makes a Reaction in ♠ at difficulty 2."
    clock = table.write("gm", "add_clock", name="The tide", size=2, move=move)
    fold_on_one_card(table, obstacle)
    table.do("JC", "answer", choice="die", number=10)
    settle(table)
    table.write("gm", "edit_clock", clock=clock, filled=2)
    gm = person().resume(table, "gm")
    cards = {"#card-8H": 1, ".die": 1, ".who label": 4, ".tools .button": 7}
    told = {f"#cue-{clock} > .head": 1, f"#cue-{clock} > .head + *": 1, ".chores li": 1}
    assert list(faults_of(table, gm, cards | told)) == []
    gm.tap("writing.cue.read_out", f"#cue-{clock}").sees("page.mission.end", "#dock")
    assert list(faults_of(table, gm, cards | {"#dock .primary[href*='panel/end']": 1})) == []


def test_a_defence_is_whole_and_no_row_holds_only_a_face(person, table, obstacle):
    table.do("gm", "edit_defence", target=0, index=1, known=False)
    table.write("gm", "add_clock", name="The tide")
    gm, bruno = (person("it").resume(table, who) for who in ("gm", "JC"))
    for someone in gm, bruno:
        assert list(faults_of(table, someone, {".defence": 1})) == []
    fold_on_one_card(table, obstacle)
    assert list(faults_of(table, bruno, {".defence": 1})) == []
    table.do("JC", "answer", choice="die", number=10)
    settle(table)
    assert list(faults_of(table, gm, {".defence": 1})) == []
    gm.page.set_viewport_size({"width": 320, "height": 568})
    assert gm.page.evaluate(CUT, ".aim, .defence bdi") == []

    table.tokens["JS"] = table.post("gm", "/seats", name="Gian")["token"]
    made = {"name": "Gian", "ability": "by-a-hair", "weak_suit": "hearts"}
    table.do("JS", "make_character", face="JS", **made)
    gian = person(size={"width": 320, "height": 568}).resume(table, "JS")
    assert gian.page.locator("#tray").is_hidden()


def test_a_lists_numbers_have_room(person, table):
    table.dossier("Rules", "handout", text="98. Wait\n99. Run\n100. Hide", show=True)
    bruno = person(size={"width": 320, "height": 568}).resume(table, "JC")
    spare = """list => {
        const pen = document.createElement("canvas").getContext("2d");
        const {fontSize, fontFamily, paddingLeft} = getComputedStyle(list);
        pen.font = `${fontSize} ${fontFamily}`;
        return parseFloat(paddingLeft) - pen.measureText("100. ").width;
    }"""
    assert bruno.page.locator("#stage ol").evaluate(spare) >= 0


def test_undo_takes_back_a_skipped_scene_for_someone_alone(person, table, obstacle):
    table.do("gm", "edit_campaign", solo=True)
    yard = next(it for it in table.get("gm", "/dossiers")["dossiers"] if it["kind"] == "scene")
    quay = table.dossier("The quay", mission="JD")
    about = {"dossier": yard["dossier"], "obstacle": obstacle}
    table.write("gm", "edit_obstacle", after_success=quay, **about)
    gm = person(size={"width": 320, "height": 568}).resume(table, "gm")
    gm.tap("writing.cue.skip").sees("The quay", "#stage").tap("page.tool.undo")
    assert gm.out_of_sight({"#panel form:has([value=take_back_showing]) button": 1}) == []
    gm.tap("writing.dossier.hide").sees("The last boat", "#stage").sees("Row hard", "#ways")
    story = gm.page.evaluate("fetch('files/chronicle.md').then(it => it.text())")
    assert "The quay" not in story and "goes back" not in story


def test_a_laptops_cards_are_whole_and_legible_over_the_gms_notes(person, table, obstacle):
    table.write("gm", "add_clock", name="The tide")
    fold_on_one_card(table, obstacle)
    table.do("JC", "answer", choice="die", number=10)
    table.say("QH", "Can I search the sledge?")
    gm = person(size=DESKTOP).resume(table, "gm")
    assert not gm.out_of_sight(LINE | {".spread li": 1, ".verdict": 1, ".cue.prepared": 1})
    assert gm.page.locator(".spread .card").first.bounding_box()["width"] > 45


def test_a_player_with_nothing_beside_their_card_has_room_for_each_panel(person, table):
    table.tokens["JS"] = table.post("gm", "/seats", name="Gian")["token"]
    made = {"name": "Gian", "ability": "by-a-hair", "weak_suit": "hearts"}
    table.do("JS", "make_character", face="JS", **made)
    gian = person(size={"width": 320, "height": 568}).resume(table, "JS")
    table.stack("2H")
    table.do("gm", "call_challenge", character="JS", suit="clubs", difficulty=4)
    gian.draw().tap("option.fold", "#turn")
    assert gian.out_of_sight({"#panel-title": 1}) == []
    gian.tap("page.fold.confirm").sees("term.outcome.folded")
