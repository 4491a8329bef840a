"""A mission told as a story, by a GM, three phones and the television."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import DESKTOP
from tests.support.pictures import picture

PAINTED = "[...document.querySelectorAll('#stage img')].some(each => each.naturalWidth)"


def prepared_scene(table):
    table.do("gm", "end_mission", won=False)
    table.do("gm", "start_mission", target=0)
    while table.view()["waiting"]:
        table.send(*table.next_move())
    table.do("gm", "edit_defence", target=0, name="The dogs")
    art = table.upload("gm", picture("JPEG", (1600, 900)))
    scene = table.dossier(
        "The yard", text="**Rain.**", secret="Porter asleep", picture=art, mission="JD"
    )
    table.write("gm", "add_obstacle", dossier=scene, name="The kennel")
    written = table.request("gm", "GET", "/export").text
    about = {
        "dossier": scene,
        "obstacle": re.search(r'"id":"(\w+)","name":"The kennel"', written)[1],
    }
    table.write("gm", "edit_approach", index=0, text="Bar the gate", stake="Barking", **about)
    table.write(
        "gm", "edit_obstacle", success="They whine, and settle.", defence="JD The dogs", **about
    )


def faults(someone):
    found = Axe().run(someone.page).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found]


def test_a_mission_as_a_story(person, table):
    prepared_scene(table)
    table.link("screen")
    gm, bruno, vivian = (person().resume(table, who) for who in ("gm", "JC", "QH"))
    silas, television = person("it").resume(table, "KS"), person(size=DESKTOP).sit(table, "screen")
    others = (bruno, vivian, silas, television)

    def in_two_taps(act):
        gm.taps = 0
        act()
        assert gm.taps <= 2

    def open_shelf():
        return gm.tap(gm.page.locator("#talk > a"))

    in_two_taps(lambda: gm.say("Midnight, and *no moon*."))
    for each in others:
        each.sees("Midnight, and no moon.", "#said")
    in_two_taps(lambda: open_shelf().tap(gm.front.locator("li:has-text('The yard') button")))
    for each in others:
        each.sees("Rain.", "#stage").until(PAINTED)
        assert "Porter" not in each.page.content()

    open_shelf().tap("writing.clock.new").fill("term.field.name", "Dawn").tap(
        "writing.clock.put_up"
    )
    in_two_taps(lambda: gm.tap("Dawn", "#aim"))
    television.sees("Dawn 1/4", "#aim")
    found = [faults(each) for each in (gm, bruno, television)]

    table.stack("2C", "3C")
    in_two_taps(lambda: gm.tap("Bruno", ".who").sees("%", "#ways").tap("Bar the gate"))
    television.sees("Barking", "#felt").until(PAINTED)
    vivian.say("I have the meat", "Whisper: Bruno Vale")
    bruno.sees("I have the meat", "#said").draw(2)
    silas.sees("page.felt.defence_falls", "#felt")
    expect(television.page.locator("#aim del")).to_have_text("The dogs")
    found.append(faults(gm.sees("They whine", "#cues")))
    gm.tap("writing.cue.read_out")
    television.sees("They whine, and settle.", "#said")
    assert [each for each in (gm, silas, television) if "the meat" in each.page.content()] == []

    open_shelf().tap("writing.dossier.new").tap("writing.kind.person")
    gm.fill("term.field.name", "Mrs Alder").tap("writing.dossier.show")
    gm.say("You are not staff.", "As Mrs Alder")
    silas.sees("Mrs Alder", "#stage").sees("You are not staff.", "#said")
    silas.tap(silas.page.locator("#talk textarea")).page.keyboard.type("Le sorrido")
    found.append(faults(silas))
    silas.tap("Cuori", ".wishes")
    table.stack("2S", "3S", "4S", "5S")
    gm.sees("Le sorrido", "#cues").tap("♥4")
    silas.sees("Silas Okoye", "#felt").draw(4)
    while table.view()["waiting"]:
        waiting = table.view()["waiting"][0]
        table.send(waiting, table.view(waiting)["options"][-1]["command"])
    silas.sees("writing.invite.failure", "#turn").say("Non ricambia.")
    expect(silas.page.locator(".invited")).to_have_count(0)

    vivian.tap(vivian.page.locator("#talk > a")).tap(vivian.front.get_by_text("The yard"))
    vivian.fill("writing.dossier.notes", "Porter?")
    found.append(faults(vivian))
    vivian.page.locator("[data-zoom]").click()
    vivian.page.locator("#zoom img").click()
    assert vivian.page.locator("#zoom img").bounding_box()["width"] == 360 * 2.5
    bruno.visit("story").page.fill("[name=q]", "STAFF")
    bruno.sees("You are not staff.", ".found")
    found.append(faults(bruno))
    assert not any(found), found
    chronicle = table.request("gm", "GET", "/journal").text
    assert all(text in chronicle for text in ("no moon", "Non ricambia", "The yard"))


def test_a_struck_line_leaves_every_page_that_is_open(person, table):
    table.do("QH", "add_note", text="An old note")
    gm, vivian = (person().resume(table, who) for who in ("gm", "QH"))
    polling = person()
    polling.page.route_web_socket("**/live*", lambda socket: socket.close())
    polling.sit(table, "JC").visit("story")
    vivian.say("Helo")
    vivian.tap(vivian.page.locator("#log .mend").first).fill("writing.entry.text", "Hello")
    vivian.tap("writing.entry.save")
    polling.sees("Hello", "#log")
    for text in ("Hello", "An old note"):
        gm.tap(gm.page.locator("#log li", has_text=text).locator(".mend")).tap(
            "writing.entry.strike"
        )
        for each in (gm, vivian, polling):
            expect(each.page.locator("main")).not_to_contain_text(text)


def test_a_whisper_that_is_half_written_is_still_a_whisper_after_a_reload(person, table):
    vivian = person().resume(table, "QH")
    vivian.tap(vivian.page.locator("#talk textarea")).page.keyboard.type("I lied")
    vivian.page.locator("[name=with-voice]").select_option(f"to={table.seats['gm']}")
    vivian.page.reload()
    vivian.connected().page.locator("#talk textarea").press("Enter")
    vivian.sees("I lied", "#log")
    assert (table.journal("gm"), table.journal("JC")) == (["I lied"], [])
