"""Preparing a scene in its editor, and finding it on the campaign's board."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_for_everyone import AXE_RUNS, LONG, TOO_WIDE, VIOLATIONS
from tests.support.browser import DESKTOP, SMALL_TEXT
from tests.support.pictures import picture
from thdaw.words import card_name


def test_a_scene_is_made_on_the_board_written_shown_hidden_and_removed(person, table):
    gm = person().resume(table, "gm", "campaign")
    vivian = person().resume(table, "QH", "campaign")
    pins = vivian.page.locator(".pin")

    gm.tap("writing.dossier.new", "#target-1").tap("writing.kind.scene")
    gm.fill("term.field.name", "The vault").tap("board.editor.start").connected()
    gm.sees("The vault", "h1").sees("board.editor.hidden")
    gm.fill("writing.dossier.text", "Cold **steel**").fill("writing.dossier.secret", "It is empty")
    gm.pick_picture(picture()).page.locator(".picture img").wait_for()
    vivian.catch_up(table.do("gm", "edit_campaign", limits="No spiders")["version"])
    expect(pins).to_have_count(0)

    gm.tap("writing.dossier.show")
    expect(vivian.page.locator("#target-1 .pin img")).to_have_attribute("loading", "lazy")
    vivian.tap(pins.locator("a")).sees("Cold steel", "dialog")
    assert "It is empty" not in vivian.page.content()
    vivian.close_panel()
    gm.choose("board.editor.mission", "no_mission=1").fill("term.field.name", "The safe")
    vivian.sees("The safe", "#loose")

    address = gm.page.url.partition(f"{table.id}/")[2]
    bruno = person().resume(table, "JC", address).sees("board.editor.gm_only")
    assert "It is empty" not in bruno.page.content()
    gm.tap("writing.dossier.hide")
    expect(pins).to_have_count(0)
    with gm.page.expect_event("dialog"):
        gm.tap("board.editor.remove")
    assert (gm.page.url.endswith("/campaign"), table.get("gm", "/dossiers")["dossiers"]) == (1, [])
    gm.visit(address).sees("writing.no_dossier")


def test_an_obstacle_is_written_field_by_field(person, table):
    defence = table.view()["campaign"]["targets"][0]["defences"][0]["name"]
    gm = person().resume(table, "gm", f"dossier?face={table.dossier('The vault')}")
    second = ".approach-fields:nth-child(2)"
    gm.fill("board.obstacle.new", "The door").tap("page.add")
    gm.fill("Approach 2", "Pick the lock").choose("term.field.suit", "spades", second)
    gm.fill("term.field.difficulty", "5", second).fill("term.field.stake", "The alarm", second)
    for outcome in ("success", "fold", "failure"):
        gm.fill(f"writing.cue.{outcome}", f"After a {outcome}")
    gm.choose("board.obstacle.defence", f"JD {defence}").page.reload()

    gm.connected().tap("The door")
    fields = gm.page.locator(".obstacle-editor .field :is(input, select, textarea)")
    assert fields.evaluate_all("fields => fields.map(field => field.value)") == [
        *("The door", "", "clubs", "3", "", "Pick the lock", "spades", "5", "The alarm"),
        *("", "spades", "3", "", "After a success", "After a fold", "After a failure"),
        f"JD {defence}",
    ]
    with gm.page.expect_event("dialog"):
        gm.tap("board.obstacle.remove")
    expect(fields).to_have_count(0)


def test_a_name_and_a_setting_run_in_their_own_direction(person, table):
    table.dossier("ليلى (1928)", "person", show=True)
    table.do("gm", "edit_campaign", setting="נמל סורל, 1928.")
    page = person().resume(table, "QH", "campaign").page
    for text in ("ليلى (1928)", "נמל סורל"):
        expect(page.locator("main").get_by_text(text)).to_have_css("direction", "rtl")


def test_a_full_board_and_its_editors_have_no_axe_violation_and_fit_a_small_phone(person, table):
    photo = table.upload("gm", picture())
    scene = table.dossier(LONG, show=True, mission="JD", picture=photo, text=LONG)
    table.write("gm", "add_obstacle", dossier=scene, name=LONG)
    table.write("gm", "edit_dossier", dossier="2D", picture=photo)
    table.write("gm", "edit_dossier", dossier="KD", picture=photo)
    table.do("gm", "edit_target", target=1, fate="captured", name=LONG)
    for n in range(62):
        table.dossier(f"Croupier {n}", "person", show=n < 3, mission="AD")
    gm, player = (person("it", size={"width": 320, "height": 568}) for _ in range(2))
    laptop = person(size=DESKTOP)

    def screens():
        yield player.resume(table, "QH", "campaign")
        yield player.visit("sheet?face=QH").pick_picture(b"text").sees("JPEG", ".upload")
        yield gm.resume(table, "gm", "campaign")
        yield gm.tap("page.campaign.edit_target").tap(
            "board.edit_point", card=card_name(gm.words, "2D")
        )
        yield gm.tap("board.see_all", count=62).tap("2", ".page-numbers").sees("Croupier 9")
        yield gm.tap("writing.dossier.new")
        for id in (scene, "KD", "2D"):
            yield gm.visit(f"dossier?face={id}")
        yield laptop.resume(table, "gm", f"dossier?face={scene}")

    axe, faults = Axe().axe_script, []
    for someone in screens():
        page = someone.page
        page.evaluate(axe)
        for theme, options in AXE_RUNS.items():
            page.emulate_media(color_scheme=theme)
            faults += [(page.url, theme, *each) for each in page.evaluate(VIOLATIONS, options)]
        faults += [(page.url, each) for it in (TOO_WIDE, SMALL_TEXT) for each in page.evaluate(it)]
    assert faults == []


def test_a_weak_points_pencil_names_its_card_in_words(person, table):
    page = person().sit(table, "gm").open(f"/t/{table.id}/campaign").page
    expect(page.locator("#point-AD summary").first).to_contain_text(
        "ace of diamonds", ignore_case=True
    )
