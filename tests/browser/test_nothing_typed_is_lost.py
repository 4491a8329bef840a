"""Every text field keeps its text until the server has it, and says whether it has."""

import pytest
from playwright.sync_api import expect

from tests.support.server import wait_for

TEXT_FIELDS = "form :is(textarea, input:not([type])):not([readonly])"
TYPE_IN_ALL = """(fields, mark) => fields.map((field, n) => {
    field.value = `${mark} ${n} è`;
    field.dispatchEvent(new Event("input", {bubbles: true}));
    return field.value;
})"""
NOTHING_TO_SEND = "!Object.values(localStorage).some(each => each.includes('errand'))"
SAVES_ITSELF = "fields => fields.map(field => Boolean(field.closest('[data-auto]')))"


def in_a_challenge(table):
    table.call()


def between_missions(table):
    table.do("gm", "end_mission", won=False)


def with_every_target_down(table):
    between_missions(table)
    for target in range(3):
        table.do("gm", "edit_target", target=target, fate="captured")


def with_a_favour(table):
    table.do("gm", "set_ability", character="KS", ability="false-bottom")
    table.do("KS", "use_ability", ability="false-bottom", text="A wire")


def at_the_door(table):
    return f"/t/{table.id}/enter#{table.link('invitation')}"


def with_no_character(table):
    table.do("gm", "assign_character", character="QH")


def with_an_obstacle(table):
    scene = table.dossier("The vault")
    table.write("gm", "add_obstacle", dossier=scene, name="The door")
    return scene


#: Who, on which page, in which panel, and what must have happened.
PLACES = [
    (None, "/", "", None),
    (None, "/new", "", None),
    (None, "{}", "", at_the_door),
    ("gm", "", "", None),
    ("gm", "campaign", "", with_a_favour),
    ("gm", "campaign", "panel/new-dossier?mission=JD", None),
    ("gm", "dossier?face={}", "", with_an_obstacle),
    ("gm", "dossier?face=QD", "", None),
    ("gm", "story", "", None),
    ("gm", "manage", "", lambda table: table.do("gm", "add_ability", name="Grit")["version"]),
    ("gm", "forecast", "", None),
    ("QH", "campaign", "", None),
    ("QH", "sheet?face=QH", "", None),
    ("QH", "create", "", with_no_character),
    ("QH", "", "panel/menu", None),
    ("QH", "", "panel/tempt", None),
    ("QH", "", "panel/offer?topic=prepare", in_a_challenge),
    ("KS", "", "panel/offer?topic=false-bottom&who=KS", with_a_favour),
    ("gm", "", "links/invitation", None),
    ("gm", "", "panel/new-dossier", None),
    ("gm", "", "panel/clock", None),
    ("gm", "", "panel/oracle", None),
    ("gm", "", "panel/clock?id={}", lambda table: table.write("gm", "add_clock", name="Dawn")),
    ("QH", "", "panel/dossier?id={}", lambda table: table.dossier("The yard", show=True)),
    ("QH", "", "panel/entry?id={}", lambda table: table.say("QH", "Helo")),
    ("gm", "", "panel/adjust", in_a_challenge),
    ("gm", "", "panel/evening", None),
    ("gm", "", "panel/start", between_missions),
    ("gm", "campaign", "panel/epilogue", with_every_target_down),
]
OPEN_PANEL = """href => {
    const link = Object.assign(document.createElement("a"), {href});
    link.dataset.panel = "";
    document.body.append(link);
    link.click();
    link.remove();
}"""


@pytest.mark.parametrize(("who", "page", "panel", "before"), PLACES)
def test_a_text_outlives_an_update_an_outage_a_reload_and_leaving(
    person, table, who, page, panel, before
):
    made = before and before(table)
    page, panel = page.format(made), panel.format(made)
    writer = person()
    if who:
        writer.hold(table, who)

    def arrive():
        writer.open(f"/t/{table.id}/{page}".rstrip("/") if who else page)
        return open_panel()

    def open_panel():
        if panel:
            writer.page.evaluate(OPEN_PANEL, panel)
        fields = writer.page.locator("dialog[open]" if panel else "body").locator(TEXT_FIELDS)
        fields.first.wait_for(state="attached")
        return fields

    def texts():
        return fields.evaluate_all("fields => fields.map(field => field.value)")

    fields = arrive()
    writer.page.route("**/do?*", lambda route: route.abort())
    typed = fields.evaluate_all(TYPE_IN_ALL, "Typed")
    writer.catch_up(table.do("JC", "add_note", text="Meanwhile")["version"])
    assert texts() == typed
    everywhere = writer.page.locator(TEXT_FIELDS).evaluate_all("all => all.map(it => it.value)")
    assert [text for text in typed if everywhere.count(text) > 1] == [], "two fields share a draft"

    writer.context.set_offline(True)
    typed = fields.evaluate_all(TYPE_IN_ALL, "Offline")
    states = fields.evaluate_all("all => all.map(f => f.closest('.field').innerHTML)")
    assert all("data-state=" in each and 'state="saved"' not in each for each in states)
    writer.context.set_offline(False)
    writer.page.reload()
    writer.ready()
    open_panel()
    assert texts() == typed

    writer.open("/rules")
    arrive()
    assert texts() == typed

    itself = fields.evaluate_all(SAVES_ITSELF)
    automatic = [text for text, saves in zip(typed, itself, strict=True) if saves]
    if automatic:
        writer.open("/rules").page.unroute("**/do?*")
        writer.open(f"/t/{table.id}/deck").until(NOTHING_TO_SEND)
        writer.page.evaluate("localStorage.clear()")
        arrive()
        assert [text for text in automatic if text not in texts()] == []


def notes_of(person, table, who, text):
    table.do("gm", "edit_campaign", notes=text)
    writer = person().resume(table, who, "campaign")
    field = writer.page.locator("textarea[name=notes]")
    return writer, field, writer.page.locator(".field:has([name=notes]) .state")


def test_two_people_edit_the_notes_at_once(person, table):
    bruno, his, _ = notes_of(person, table, "JC", "Cash: 100\nBrass key\nRope")
    vivian, hers, state = notes_of(person, table, "QH", "Cash: 100\nBrass key\nRope")
    vivian.context.set_offline(True)
    hers.fill("Cash: 100\nBrass key\nRope\nLamp")
    hers.blur()
    expect(state).to_have_text(vivian.text("page.writing.waiting"))
    bruno.fill("page.campaign.notes", "Cash: 10\nRope")
    vivian.context.set_offline(False)
    for field in (his, hers):
        expect(field).to_have_value("Cash: 10\nRope\nLamp")
    expect(state).to_have_text("Saved")


def test_a_true_clash_shows_both(person, table):
    vivian, field, state = notes_of(person, table, "QH", "Cash: 100")
    vivian.page.route("**/do?*", lambda route: route.abort())
    field.fill("Cash: 50")
    vivian.catch_up(table.do("JC", "edit_campaign", notes="Cash: 10")["version"])
    expect(field).to_have_value("Cash: 50")
    vivian.page.unroute("**/do?*")
    expect(field).to_have_value("Cash: 10\nCash: 50")
    expect(state).to_have_text(vivian.text("page.writing.clashed"))


def lose_answers(writer, table, who):
    """The table gets each command, and the page never hears of it."""
    heard = []

    def lose(route):
        headers = {"content-type": "application/x-www-form-urlencoded", "x-thdaw": "1"}
        headers["cookie"] = f"thdaw_seat_{table.id}={table.tokens[who]}"
        answer = table.http.post(
            f"/t/{table.id}/do", content=route.request.post_data, headers=headers
        )
        heard.append(answer.status_code)
        route.abort()

    writer.page.route("**/do?*", lose)
    return heard


def test_typing_on_after_a_lost_answer_does_not_clash_with_oneself(person, table):
    vivian, field, state = notes_of(person, table, "QH", "Cash: 100")
    heard = lose_answers(vivian, table, "QH")
    field.fill("Cash: 90")
    field.blur()
    expect(state).to_have_text(vivian.text("page.writing.waiting"))
    field.fill("Cash: 80")
    vivian.page.unroute("**/do?*")
    expect(state).to_have_text("Saved")
    assert (heard[0], table.view()["campaign"]["notes"]) == (200, "Cash: 80")


def test_a_box_ticked_again_after_a_lost_answer_is_saved(person, table):
    def concealed():
        return table.view()["sheets"]["QH"]["character"]["tool_concealed"]

    table.do("gm", "edit_character", character="QH", tool_concealed=False)
    vivian = person().resume(table, "QH", "sheet?face=QH")
    lose_answers(vivian, table, "QH")
    vivian.control("page.sheet.tool_concealed").click()
    vivian.sees("page.error.unreachable", "#toast").page.unroute("**/do?*")
    for wanted in (False, True):
        vivian.tap("page.sheet.tool_concealed")
        assert concealed() is wanted


def test_a_note_sent_offline_arrives_once_and_in_order(person, table):
    vivian = person().resume(table, "QH", "story")
    vivian.context.set_offline(True)
    vivian.page.wait_for_selector("body:not([data-connected])")
    for text in ("Knock", "Enter"):
        vivian.fill("page.story.note", text).control("writing.talk.send").click()
    vivian.sees("Knock · Enter", ".state").context.set_offline(False)
    vivian.sees("Enter", "#log")
    assert table.journal("gm") == ["Knock", "Enter"]


def test_a_paste_past_the_limit_is_whole_and_says_so(person, table):
    vivian, field, state = notes_of(person, table, "QH", "Rope")
    field.fill("x" * 10_023)
    field.blur()
    expect(state).to_contain_text("Too long by 23")
    assert (len(field.input_value()), table.view()["campaign"]["notes"]) == (10_023, "Rope")
    vivian.visit("deck").sees("page.writing.unsaved", "#offline").tap("page.writing.why")
    expect(vivian.page.locator("dialog textarea")).to_have_value("x" * 10_023)
    vivian.close_panel().visit("campaign").tap("page.writing.discard")
    expect(field).to_have_value("Rope")


def test_an_emptied_text_can_be_put_back(person, table):
    vivian, _, state = notes_of(person, table, "QH", "Rope")
    vivian.fill("page.campaign.notes", "").tap("page.writing.put_back")
    expect(state).to_have_text("Saved")
    assert table.view()["campaign"]["notes"] == "Rope"


def test_suggest_offers_and_can_be_refused(person, table):
    vivian = person().resume(table, "QH", "sheet?face=QH")
    field = vivian.page.locator(".field:has([name=weapon])")
    written = field.locator("input").input_value()
    field.locator(".suggest").click()
    vivian.tap("page.no", ".idea:has(q)")
    assert field.locator("input").input_value() == written
    field.locator(".suggest").click()
    idea = field.locator("q").inner_text()
    vivian.tap("page.writing.use")
    wait_for(lambda: table.view()["sheets"]["QH"]["character"]["weapon"] == idea)


def test_removing_a_defence_asks_first(person, table):
    gm = person().resume(table, "gm", "campaign")
    asked = []
    gm.page.on("dialog", lambda dialog: asked.append(dialog.message))
    name = table.view()["campaign"]["targets"][0]["defences"][0]["name"]
    gm.tap(name).tap("page.remove")
    assert asked == [f"Remove “{name}”?"]


def test_a_character_half_made_keeps_its_choices(person, table):
    with_no_character(table)
    vivian = person().resume(table, "QH", "create")
    vivian.tap(vivian.page.locator("[value=KH]")).tap("ability.right-touch.name").tap("Clubs")
    vivian.fill("term.field.name", "Otto").page.reload()
    expect(vivian.page.locator("[name=face][value=KH]")).to_be_checked()
    expect(vivian.page.locator("[name=name]")).to_be_visible()
    vivian.sees("ability.right-touch.name", ".picked b:visible")


def test_a_seat_does_not_see_the_drafts_of_another_in_the_same_browser(person, table):
    both = person().sit(table, "gm").visit("story").fill("page.story.note", "The butler did it")
    both.sit(table, "QH").visit("story")
    expect(both.page.locator("#talk textarea")).to_have_value("")


def test_an_edit_follows_its_defence_when_another_is_removed(table):
    first, second, *_ = (it["name"] for it in table.view()["campaign"]["targets"][2]["defences"])
    edit = {"target": 2, "index": 1, "name": f"{second}, even saints", "was-name": second}
    remove = {"target": 2, "index": 0, "remove": 1, "was-name": first}
    table.write("gm", "edit_defence", **remove)
    with pytest.raises(AssertionError, match="no_such_entry"):
        table.write("gm", "edit_defence", **remove)
    table.write("gm", "edit_defence", **edit)
    names = [it["name"] for it in table.view()["campaign"]["targets"][2]["defences"]]
    assert (len(names), names[0]) == (2, edit["name"])


def test_two_summaries_of_one_evening_are_both_kept(person, table):
    gm = person().resume(table, "gm")
    gm.page.evaluate(OPEN_PANEL, "panel/evening")
    gm.fill("evening.summary", "From the phone")
    table.write("gm", "end_evening", text="From the laptop")
    with gm.command():
        gm.page.locator("dialog form button").last.click()
    assert table.journal("gm") == ["From the laptop\nFrom the phone"]
