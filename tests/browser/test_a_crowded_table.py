"""A small table with everything on it: clocks, a scene, a whisper, long talk and the GM's notes."""

import re

import pytest
from playwright.sync_api import expect

SIZES = [(360, 640), (320, 568), (844, 340)]
CARDS = ("4C", "2H", "6C", "3H", "7C", "4H", "8C", "5H")
LONG = "The wind gets up, and far below a policeman stops and looks up. " * 8
CUT = """selector => [...document.querySelectorAll(selector)]
    .filter(it => it.clientWidth > 1)
    .filter(it => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 2)
    .map(it => `${it.className || it.textContent} is cut short`)"""
SLICED = """() => [...document.querySelectorAll("#said ol, #notices > *")].flatMap(box => {
    const room = box.getBoundingClientRect();
    const foot = Math.min(room.bottom, box.closest(".baize, #dock").getBoundingClientRect().bottom);
    return [...(box.matches("p") ? [box] : box.querySelectorAll("p"))].flatMap(text => {
        const range = new Range();
        range.selectNodeContents(text);
        return [...range.getClientRects()]
            .filter(it => it.left < room.right - 1 && it.top < foot - 2 && it.bottom > foot + 2)
            .map(() => `${text.textContent.slice(0, 20)} is sliced`);
    });
})"""


@pytest.fixture
def crowded(table):
    table.do("gm", "end_mission", won=False)
    table.do("gm", "start_mission", target=0)
    while table.view()["waiting"]:
        table.send(*table.next_move())
    scene = table.dossier("מגדל הפעמון (The Bell Tower) at night", secret="Word. " * 200, show=True)
    table.write("gm", "add_obstacle", dossier=scene, name="The wall")
    found = re.search(r'"(\w+)","name":"The wall"', table.request("gm", "GET", "/export").text)
    about = {"dossier": scene, "obstacle": found[1]}
    way = {"text": "Climb hand over hand", "stake": "A long fall", "difficulty": 8, "suit": "clubs"}
    table.write("gm", "edit_approach", index=0, **way, **about)
    table.write("gm", "edit_obstacle", failure="The gutter tears away. " * 5, **about)
    table.write("gm", "add_clock", name="The head count", secret=1)
    table.write("gm", "add_clock", name="The watch arrives", size=2, cards_a_tick=2, move="Police.")
    table.stack(*CARDS)
    return table


def test_nothing_is_cut_in_half(person, crowded):
    table, faults = crowded, []
    gm, vivian = person().resume(table, "gm"), person("it").resume(table, "QH")

    def look(moment, wanted):
        for width, height in SIZES:
            for someone in gm, vivian:
                page = someone.catch_up(table.view()["version"]).page
                page.set_viewport_size({"width": width, "height": height})
                page.evaluate("new Promise(requestAnimationFrame)")
                found = someone.out_of_sight({".pile": 3} | wanted) + page.evaluate(SLICED)
                found += page.evaluate(CUT, ".aim, .clock bdi, .lost .tag")
                if someone is gm and moment != "drawing":
                    found += gm.out_of_sight({".who label": 4, ".tools .button": 7})
                faults.extend(f"{moment}, {width}: {each}" for each in found)

    table.write("QH", "raise_hand", wish="act", suit="clubs", text="I go up the drainpipe, slowly")
    gm.sees("drainpipe", "#cues")
    look("hand", {})
    gm.tap("Climb hand over hand", "#cues")
    vivian.sees("Climb hand over hand", ".stake").sees("A long fall", ".stake")
    vivian.sees("I go up the drainpipe", "#said")
    table.write("gm", "say", text=LONG)
    for _ in CARDS[1:]:
        table.do("QH", "draw")
    look("drawing", {".spread .card": 7})
    table.do("QH", "draw")
    while table.view()["waiting"]:
        table.send(*table.next_move())
    look("failed", {".spread li > .card": 8, ".verdict": 1})
    table.do("JC", "use_ability", ability="imposing")
    look("a deed", {".verdict": 1})
    for width, height in SIZES:
        gm.page.set_viewport_size({"width": width, "height": height})
        faults += gm.out_of_sight({".notice.yours": 1})
    assert not faults, "\n".join(faults)
    assert [each.page.locator(".aim .clock").count() for each in (gm, vivian)] == [2, 1]
    assert vivian.out_of_sight({"#dock #said ol": 1, ".stake": 1}) == []
    vivian.tap(vivian.page.locator("#said .rest")).sees(LONG.strip(), "dialog")


def test_a_whisper_covers_nothing_for_long_and_does_not_catch_what_happened(person, table):
    table.stack("2H", "3H", "4H", "5H")
    vivian = person(size={"width": 320, "height": 568}).resume(table, "QH")
    vivian.say("Watch him.", vivian.page.locator("option[value^='to=']").first.text_content())
    line, whisper = vivian.page.locator("#talk textarea"), vivian.page.locator(".whispered")
    table.write("JC", "say", text="Trust nobody.", to=["QH"])
    expect(whisper).to_be_visible()

    table.do("gm", "call_challenge", character="QH", suit="clubs", difficulty=3)
    expect(whisper).to_be_hidden()
    assert line.get_attribute("placeholder") == "Bruno Vale whispers"
    vivian.draw(4)
    while table.view()["waiting"]:
        table.send(*table.next_move())
    vivian.tap(vivian.page.locator(".idle.invited"))
    expect(whisper).to_be_visible()
    assert vivian.out_of_sight({"#talk .primary": 1, ".wishes button": 3, ".whispered": 1}) == []
    vivian.say("The hinge screams.")
    person().resume(table, "KS").sees("The hinge screams.", "#said")


@pytest.mark.parametrize("who", ["gm", "QH"])
def test_a_new_whisper_leaves_the_counts_and_the_cards_in_sight(person, crowded, who):
    crowded.call("QH", difficulty=8)
    for _ in range(3):
        crowded.do("QH", "draw")
    reader = person("it").resume(crowded, who)
    crowded.write("JC", "say", text=LONG, to=[who])
    reader.sees("policeman", "#door")
    wanted = {".whispered": 1, ".pile": 3, ".gauge": 2, ".spread .card": 3, "button.draw": 1}
    for width, height in SIZES:
        reader.page.set_viewport_size({"width": width, "height": height})
        reader.page.evaluate("new Promise(it => requestAnimationFrame(() => setTimeout(it)))")
        assert reader.out_of_sight(wanted) == [], width


def test_a_row_of_obstacles_that_scrolls_leaves_a_phones_page_its_size(person, table):
    scene = table.dossier("The gate", show=True)
    for name in ("Wall", "Moat", "Dogs"):
        table.write("gm", "add_obstacle", dossier=scene, name=name)
        found = re.search(rf'"(\w+)","name":"{name}"', table.request("gm", "GET", "/export").text)
        for index, suit in enumerate(("clubs", "hearts")):
            way = {"text": "Go", "difficulty": 3, "suit": suit, "index": index}
            table.write("gm", "edit_approach", dossier=scene, obstacle=found[1], **way)
    gm = person(size={"width": 360, "height": 640}, is_mobile=True).resume(table, "gm")
    expect(gm.page.locator("#ways button")).to_have_count(6)
    assert gm.page.evaluate("[innerWidth, innerHeight]") == [360, 640]


def test_a_real_decks_chores_and_a_long_name_cover_nothing(person, crowded):
    table, small = crowded, {"width": 320, "height": 568}
    table.do("gm", "end_mission", won=False)
    table.do("gm", "switch_deck", real=True)
    table.do("gm", "start_mission", target=0)
    scene = next(it for it in table.get("gm", "/dossiers")["dossiers"] if it["kind"] == "scene")
    table.post("gm", f"/dossiers/{scene['dossier']}/show")
    table.do("JC", "edit_character", character="JC", name="Bartholomew “Eel” Quillfeather")
    table.call("JC", "clubs", 1)
    table.do("JC", "draw", card="2C")
    while table.view()["waiting"]:
        table.send(*table.next_move())
    gm, silas = person(size=small).resume(table, "gm"), person("it", size=small).resume(table, "KS")
    assert gm.out_of_sight({".chores li:first-child": 1, ".verdict": 1, "#card-2C": 1}) == []
    table.write("JC", "raise_hand", wish="act", suit="spades", text="I climb the crane")
    speaker = silas.sees("I climb the crane", "#said").page.locator("#said .speaker")
    assert speaker.evaluate("it => it.scrollHeight < it.clientHeight * 1.5")


def test_a_targets_defences_are_in_sight_above_the_cards(person, crowded):
    for name in ("A tower too smooth to climb", "A grief that will not listen"):
        crowded.do("gm", "edit_defence", target=0, name=name, known=True)
    defences = crowded.view("QH")["campaign"]["targets"][0]["defences"]
    crowded.call("QH")
    crowded.do("QH", "draw")
    vivian = person(size={"width": 360, "height": 640}).resume(crowded, "QH")
    assert vivian.out_of_sight({".defence": len(defences), "#card-4C": 1}) == []
    assert vivian.page.evaluate(CUT, ".defence bdi") == []


def test_in_a_banner_of_one_line_the_name_gives_way_and_not_the_verb(person, table):
    table.do("gm", "edit_character", character="KS", name="Professor Silas " * 4)
    table.do("gm", "face_fate", character="KS")
    table.do("gm", "record_fate", character="KS", lost=True)
    gm = person(size={"width": 320, "height": 480}).resume(table, "gm")
    verb = ".verdict .outcome bdi + span"
    expect(gm.page.locator(verb)).to_have_text("is lost")
    assert gm.page.evaluate(CUT, ".verdict .outcome bdi") and not gm.out_of_sight({verb: 1})
