"""The screen that the whole room looks at."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP

ABILITY_OF = {"J": "by-a-hair", "Q": "shield", "K": "right-touch"}
# A card's own paper is no ground for it: its edge is lost on a picture of the same shade.
WITHOUT_GROUND = """() => {
    const solid = it => it && (getComputedStyle(it).backgroundColor.startsWith("rgb(")
        || solid(it.parentElement));
    const hasRim = it => parseFloat(getComputedStyle(it).outlineWidth) > 3
        && getComputedStyle(it).outlineStyle === "solid";
    const hasText = it => [...it.childNodes].some(node => node.nodeType == 3 && node.data.trim());
    return [...document.querySelectorAll("main *")]
        .filter(it => it.checkVisibility({visibilityProperty: true}))
        .filter(it => it.matches(".card, .icon, .die, .chip")
            ? !solid(it.parentElement) && !hasRim(it) : hasText(it) && !solid(it))
        .map(it => `${it.parentElement.className} > ${it.getAttribute("class") ?? it.tagName}`);
}"""


def test_it_keeps_its_own_language_beside_a_seat_in_the_same_browser(person, table):
    gm = person(size=DESKTOP).sit(table, "gm")
    screen = gm.context.new_page()
    screen.goto(f"{gm.site}/t/{table.id}/enter#{table.link('screen')}")
    screen.get_by_role("link", name="Italiano").click()
    expect(screen.locator("#piles")).to_contain_text("Perdute")
    gm.visit().sees("Lost", "#piles").call("Bruno", "clubs", 3).sees("Misses 0/4")
    expect(screen.locator("#log")).to_contain_text("Fiori")

    screen.get_by_role("link", name="English").click()
    expect(screen.locator("#piles")).to_contain_text("Lost")
    gm.tap(gm.page.get_by_label("Menu")).page.locator("[name=lang][value=it]").click()
    gm.sees("Perdute", "#piles")
    screen.goto(f"{gm.site}/t/{table.id}/screen")
    expect(screen.locator("#felt")).to_contain_text("Misses 0/4")


def test_it_fits_nine_characters_the_join_code_and_the_story(person, table):
    for face in ("JH", "JS", "QC", "QS", "KC", "KH"):
        weak = "hearts" if face[1] == "C" else "clubs"
        sheet = {"name": f"Annunziata {face}", "ability": ABILITY_OF[face[0]], "weak_suit": weak}
        table.do("gm", "make_character", face=face, **sheet)
    for face, card in (("JC", "7C"), ("QH", "8H"), ("KS", "9S")):
        table.do("gm", "move_card", card=card, to=face)
        table.do("gm", "set_box", character=face, suit="hearts", damaged=True)
    table.link("invitation"), table.link("screen")
    table.do("gm", "show_join_code", shown=True)
    table.stack("2H", "3C")
    table.call()
    table.do("JC", "draw")
    screen = person("it", size=DESKTOP).sit(table, "screen")
    wanted = {".seats > li": 9, ".seats div > b": 9, ".seats .hurt": 3, ".seats .c": 3}
    wanted |= {"img.qr": 1, "#log > li:nth-child(-n + 2)": 2, "#card-2H": 1, ".pile": 3}
    assert screen.out_of_sight(wanted) == []
    cut = "names => names.filter(it => it.scrollWidth > it.clientWidth).map(it => it.innerText)"
    assert screen.page.locator(".seats div > b").evaluate_all(cut) == []


def test_nothing_on_the_overlay_is_drawn_straight_on_the_picture(person, table):
    address = f"/t/{table.id}/enter?overlay=1#{table.link('screen')}"
    overlay, bare = person(size=DESKTOP).open(address).connected(), set()

    def look():
        bare.update(overlay.catch_up(table.view()["version"]).page.evaluate(WITHOUT_GROUND))

    table.dossier("The yard", text="Rain on the cobbles.", show=True)
    table.say("JC", "I go up the drainpipe.")
    overlay.sees("drainpipe", "#said")
    table.stack("2H", "3H", "4H", "5H")
    for move in (
        ("gm", {"type": "call_challenge", "character": "JC", "suit": "clubs", "difficulty": 3}),
        *[("JC", {"type": "draw"})] * 4,
    ):
        look()
        assert table.send(*move).is_success
    while table.view()["waiting"]:
        look()
        table.send(*table.next_move())
    for type, fields in (
        *(("roll_die", {}), ("pause", {}), ("resume", {})),
        *(("end_mission", {"won": True}), ("start_session", {})),
    ):
        look()
        table.do("gm", type, **fields)
    look()
    assert not bare
