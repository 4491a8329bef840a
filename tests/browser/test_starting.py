"""From the first page to a crew, on the smallest phone."""

from playwright.sync_api import expect

from thdaw.rules import learnable
from thdaw.rules.moves.creation import suit_ability
from thdaw.rules.seat.warnings import cannot_fill_hand

DEAL_MANY = """() => {
    let seed = 1;
    Math.random = () => (seed = seed * 16807 % 2147483647) / 2147483647;
    const chosen = name => document.querySelector(`[name=${name}]:checked:enabled`).value;
    return Array.from({length: 120}, () => {
        document.querySelector("[data-suggest-whole]").click();
        return [chosen("face"), chosen("ability")];
    });
}"""
SMALL = {"width": 320, "height": 568}


def test_a_new_campaign_keeps_its_steps_through_back_and_a_reload(person):
    gm = person(size=SMALL).open("/new")
    assert gm.out_of_sight({"[name=deal]": 1, "[name=ready]": 3, "[data-go=next]": 1}) == []
    gm.tap("starting.steps.next").page.locator("[name=JD]").fill("The Doge")
    gm.tap("starting.steps.next").page.reload()
    gm.ready().fill("page.link.gm_name", "Ada").page.go_back()
    expect(gm.page.locator("[name=JD]")).to_be_visible()
    gm.control("page.new.open").click()
    expect(gm.page.locator("[name=name]")).to_be_focused()
    view = gm.fill("page.new.name", "Venice").tap("page.new.open").api().view()
    assert (view["campaign"]["targets"][0]["name"], view["players"][0]["name"]) == (
        "The Doge",
        "Ada",
    )


def test_one_tap_deals_a_campaign_whose_crew_is_a_tap_each(person):
    gm = person("it", size=SMALL).open().tap("starting.deal.button").tap("starting.ready.choose")
    for count in (1, 2):
        gm.control("starting.ready.bring_in").click()
        expect(gm.page.locator(".in-crew")).to_have_count(count)
    sheets = gm.api().view()["sheets"].values()
    assert [each["character"]["standby"] for each in sheets] == [False, False, True, True, True]


def test_the_loser_of_a_face_is_told_at_once_and_keeps_the_rest(person, table):
    late = person("it", size=SMALL).join(f"/t/{table.id}/enter#{table.link('invitation')}", "Ada")
    late.tap("page.dock.create").connected()
    assert late.out_of_sight({".faces label": 9, "[data-go=next]": 1}) == []
    late.tap(late.page.locator("[value=QS]")).tap("ability.shield.name").tap("Fiori")
    late.fill("term.field.name", "Seconda")
    table.do("gm", "make_character", face="QS", name="First", ability="shield", weak_suit="clubs")
    expect(late.page.get_by_text("First ha appena preso")).to_be_in_viewport()
    expect(late.page.locator("[name=name]")).to_be_focused()
    late.control("page.create.done").click()
    expect(late.page.get_by_text("Presa: First")).to_be_in_viewport()
    late.tap(late.page.locator("[value=QC]")).tap("starting.steps.next").tap("Cuori")
    late.tap("page.create.done").sees("Seconda", "#seats")
    assert "shield" in table.view()["sheets"]["QC"]["character"]["abilities"]


def test_someone_alone_makes_one_character_after_another(person, table):
    gm = person(size=SMALL).sit(table, "gm").visit("create").connected()
    for button in ("starting.create.another", "page.create.done"):
        expect(gm.page.locator("[name=name]")).to_have_value("")
        gm.tap("starting.create.deal")
        expect(gm.page.locator("[name=tool]")).not_to_have_value("")
        gm.control(button).click()
    expect(gm.page.locator("#seats [href^=sheet]")).to_have_count(5)


def test_a_dealt_character_has_cards_for_an_ability_that_needs_them(person, table):
    gm = person().sit(table, "gm").visit("create").connected()
    hopeless = {
        (face, each.id)
        for face in table.view()["free_faces"]
        for each in learnable(face[0])
        if cannot_fill_hand((suit_ability(face), each))
    }
    dealt = {tuple(each) for each in gm.page.evaluate(DEAL_MANY)}
    assert hopeless and {face for face, _ in dealt} == set(table.view()["free_faces"])
    assert dealt & hopeless == set()


def test_making_the_last_character_but_one_leads_on_to_the_last(person, table):
    for face in table.view()["free_faces"][2:]:
        ability = {"J": "many-talents", "Q": "shield", "K": "in-my-way"}[face[0]]
        weak = "hearts" if face[1] == "C" else "clubs"
        table.do("gm", "make_character", face=face, name=face, ability=ability, weak_suit=weak)
    gm = person(size=SMALL).sit(table, "gm").visit("create").connected()
    gm.tap("starting.create.deal")
    expect(gm.page.locator("[name=tool]")).not_to_have_value("")
    gm.control("starting.create.another").click()
    gm.sees(gm.words("starting.create.joined"), "#toast")
    assert len(table.view()["free_faces"]) == 1


def test_a_ready_character_that_another_takes_keeps_its_row(person):
    table = person().open().tap("starting.deal.button").connected().api()
    invitation = table.link("invitation")
    table.tokens["quick"] = table.post("invitation", "/seats", name="Maria Addolorata")["token"]
    slow = person("it", size=SMALL).join(f"/t/{table.id}/enter#{invitation}", "Ada")
    buttons = slow.page.locator(".ready button")
    expect(buttons).to_have_count(5)
    places = "all => all.map(it => it.getBoundingClientRect().top)"
    slow.until("!document.querySelector('#panel').getAnimations().length")
    before = buttons.evaluate_all(places)
    table.do("quick", "take_character", character=next(iter(table.view()["sheets"])))
    expect(buttons.first).to_be_disabled()
    expect(buttons.first).to_contain_text("Maria Addolorata")
    assert buttons.evaluate_all(places) == before


def test_the_steps_after_a_solo_win_have_room_for_their_words(person, table):
    for player in table.view()["players"]:
        if not player["gm"]:
            table.do("gm", "remove_player", seat=player["seat"])
    table.do("gm", "end_mission", won=True)
    gm = person().sit(table, "gm")
    steps = gm.page.locator(".next-steps > *")
    expect(steps).to_have_count(5)
    assert min(each.bounding_box()["width"] for each in steps.all()) > 85


def test_no_button_of_a_newcomer_moves_while_others_take_and_make_characters(person, table):
    invitation = table.link("invitation")
    for face in ("JC", "QH"):
        table.do("gm", "assign_character", character=face)
    late = person(size=SMALL).join(f"/t/{table.id}/enter#{invitation}", "Ada")
    late.sees("starting.ready.title", "dialog").close_panel()
    places = "all => all.map(it => [it.innerText, it.getBoundingClientRect().toJSON()])"
    dock, rows = late.page.locator(".next-steps > *"), late.page.locator(".ready > li")
    before = dock.evaluate_all(places)
    late.catch_up(table.do("JC", "take_character", character="JC")["version"])
    assert dock.evaluate_all(places) == before

    late.tap("starting.ready.take").until(
        "!document.querySelector('#panel').getAnimations().length"
    )
    boxes = [each.bounding_box() for each in rows.all()]
    new = {"face": "KH", "name": "Otto", "ability": "right-touch", "weak_suit": "clubs"}
    table.do("gm", "make_character", **new, seat=table.view()["you"]["seat"])
    table.do("QH", "take_character", character="QH")
    expect(rows.locator("button:enabled")).to_have_count(0)
    assert [each.bounding_box() for each in rows.all()] == boxes
    late.close_panel()
    assert dock.evaluate_all(places) == before[1:]
