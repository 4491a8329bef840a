"""A new browser, a new address, two seats in one browser, and a table that has gone."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Table, client


def invitation(table):
    return f"/t/{table.id}/enter#{table.link('invitation')}"


def test_a_player_in_a_new_browser_gets_their_seat_with_one_tap_of_the_gms(person, table):
    table.do("gm", "move_card", card="7H", to="QH")
    gm = person().sit(table, "gm").tap("page.link.invite")
    phone = person("it").open(invitation(table) + ".)Ciao").tap("Vivian")
    word = phone.page.locator(".word").inner_text()
    phone.page.reload()
    gm.sees(word, "#door").tap("page.yes", "#door")
    expect(phone.connected().page.locator("#hand").get_by_label("7 di Cuori")).to_be_visible()
    expect(gm.page.locator("#door")).to_be_empty()
    assert len(table.view("QH")["players"]) == 4


@pytest.mark.parametrize("size", [(320, 568), (844, 340), (1280, 720)])
def test_knocks_leave_the_code_in_sight_for_whoever_has_yet_to_scan_it(person, table, size):
    gm = person(size=dict(zip(("width", "height"), size, strict=True)))
    gm.resume(table, "gm", "manage").tap("page.link.invite")
    places = []
    for count, name in enumerate(("Bruno", "Vivian", "Silas"), 1):
        person().open(invitation(table)).tap(name)
        expect(gm.page.locator(".knock")).to_have_count(count)
        places.append(gm.page.locator(".knock .primary").first.bounding_box())
    assert places == [places[0]] * 3
    assert gm.out_of_sight({".qr": 1, "dialog .close": 1}) == []
    code, door = (gm.page.locator(it).bounding_box() for it in (".qr", "#door"))
    assert door["x"] + door["width"] <= code["x"] or door["y"] >= code["y"] + code["height"]
    expect(gm.tap("page.yes").page.locator(".knock")).to_have_count(2)


@pytest.mark.parametrize("page", ["", "story"])
def test_a_knock_does_not_take_a_whispers_place_under_the_finger(person, table, page):
    gm = person(takes_breath=True).resume(table, "gm", page)
    phone = person().open(invitation(table))
    table.write("JC", "say", text="Psst. " * 100, to=["gm"])
    cross = gm.sees("Psst.", "#door").page.get_by_label("Close the whisper")
    before = cross.bounding_box()
    phone.tap("Vivian")
    yes = gm.sees("Vivian", "#door").page.locator(".knock .primary")
    assert cross.bounding_box() == before
    expect(yes).to_have_css("pointer-events", "auto")
    waits = "cross => (cross.click(), document.querySelector('.knock .primary').getAnimations())"
    assert len(cross.evaluate(waits)) == 1


def test_no_whisper_shows_beside_the_code_that_the_gm_holds_out(person, table):
    gm = person().resume(table, "gm").tap("page.link.invite")
    table.write("JC", "say", text="Psst.", to=["gm"])
    expect(gm.sees("Psst.", "#door").page.locator(".whispered")).to_be_hidden()
    expect(gm.close_panel().page.locator(".whispered")).to_be_visible()


def test_someone_who_tapped_the_wrong_name_takes_it_back(person, table):
    gm = person().sit(table, "gm").visit("story")
    phone = person().open(invitation(table)).tap("Vivian")
    gm.sees("Vivian", "#door")
    phone.tap("page.enter.withdraw").sees("page.enter.one_of_the_crew")
    expect(gm.page.locator("#door")).to_be_empty()


def test_a_short_code_shows_nothing_until_the_gm_agrees(person, table):
    table.do("gm", "edit_campaign", name="Nightjar")
    gm = person().sit(table, "gm").tap("page.link.invite")
    code = gm.page.locator("#short-code .word").inner_text()
    phone = person().open().fill("page.home.code", code).fill("page.enter.name", "silas okoye")
    phone.tap("page.home.ask").sees("page.enter.waiting")
    assert "Nightjar" not in phone.page.content()
    gm.tap("page.yes", "#door")
    expect(phone.connected().page.locator(".whose")).to_have_attribute("title", "Silas Okoye")


def test_a_join_whose_answer_is_lost_makes_one_seat_even_after_a_reload(person, table):
    phone = person().open(invitation(table)).fill("page.enter.name", "Ada")

    def lose_the_answer(route):
        headers = {"content-type": "application/x-www-form-urlencoded", "x-thdaw": "1"}
        table.http.post(f"/t/{table.id}/enter", content=route.request.post_data, headers=headers)
        table.http.cookies.clear()
        route.abort()

    phone.page.route("**/enter", lose_the_answer)
    with phone.page.expect_event("requestfailed"):
        phone.control("page.enter.sit").click()
    phone.page.goto("about:blank")
    phone.page.unroute("**/enter")
    phone.join(invitation(table), "Ada")
    assert [each["name"] for each in table.view()["players"]].count("Ada") == 1


def test_two_seats_in_one_browser_each_keep_their_tab(person, table):
    both = person().sit(table, "gm").visit("story")
    gm_tab, both.page = both.page, both.context.new_page()
    player_tab = both.sit(table, "JC").page
    player_tab.get_by_role("link", name="Story").click()
    for tab, text in ((gm_tab, "Thunder."), (player_tab, "I run.")):
        tab.get_by_label("Add to the story", exact=True).fill(text)
        tab.get_by_role("button", name="Send").click()
        expect(tab.locator("#log")).to_contain_text(text)
        tab.reload()
    told = [(each["character"], each["text"]) for each in table.get("gm", "/journal")["entries"]]
    assert told == [(None, "Thunder."), ("JC", "I run.")]
    assert [tab.locator("nav a").count() for tab in (gm_tab, player_tab)] == [6, 5]
    both.open().sees("You are the GM").sees("You play Bruno Vale")


def test_revoking_a_seat_replaces_the_invitation_too(person, table):
    old = invitation(table)
    gm = person().sit(table, "gm").visit("manage").tap("Bruno Vale").tap("page.manage.remove")
    assert table.tokens["invitation"] not in gm.page.locator("[name=link]").input_value()
    person().open(old).sees("server.bad_token")


def test_a_page_outlives_a_tunnels_own_error_and_offers_what_was_typed(person, table):
    bruno = person()
    bruno.page.clock.install()
    bruno.page.route_web_socket("**/live*", lambda socket: socket.close())
    bruno.sit(table, "JC").visit("story").connected().fill("page.story.note", "My last words")
    bruno.page.route("**/t/**", lambda route: route.fulfill(status=404, body="No tunnel here"))
    # A poll that was already waiting is still answered, and the next one is not.
    with bruno.page.expect_response(lambda it: it.status == 404 and "/poll?" in it.url):
        table.do("gm", "roll_die")
    bruno.sees("page.offline", "#offline:visible").page.clock.run_for(13_000)
    bruno.page.get_by_role("link", name="Crew").click()
    bruno.tap("page.outage.copy")
    expect(bruno.page.locator("[data-stage=long]")).to_be_visible()
    expect(bruno.page.locator("dialog textarea")).to_have_value("My last words")

    bruno.close_panel().page.unroute("**/t/**")
    table.do("QH", "add_note", text="Back again")
    bruno.sees("Back again", "#log")
    expect(bruno.page.locator("#talk textarea")).to_have_value("My last words")


def test_a_socket_that_hangs_does_not_hold_up_the_page(person, table):
    bruno = person()
    # With no long timer running out, polling can only have begun beside the socket.
    bruno.page.add_init_script(
        "const real = setTimeout; window.setTimeout = (f, ms) => ms > 2000 ? 0 : real(f, ms);"
    )
    bruno.page.route_web_socket("**/live*", lambda socket: None)
    bruno.sit(table, "JC")
    table.stack("2H")
    table.call()
    assert bruno.draw().cards_on_table() == ["2H"]


def test_a_request_that_moves_up_cannot_be_answered_unseen(person, table):
    gm = person(takes_breath=True).sit(table, "gm")
    first, _ = (person().open(invitation(table)).tap(name) for name in ("Vivian", "Silas"))
    gm.sees("Silas", "#door").page.evaluate("""() => {
        document.documentElement.style.setProperty("--breath", "600s");
        document.querySelectorAll(".knock button").forEach(b => b.getAnimations()[0]?.finish());
    }""")
    first.tap("page.enter.withdraw")
    expect(gm.page.locator(".knock")).to_have_count(1)
    expect(gm.page.locator(".knock .primary")).to_have_css("pointer-events", "none")


def test_typing_ones_name_again_makes_no_second_seat(person, table):
    table.do("QH", "rename", name="Giulia")
    phone = person().open(invitation(table)).fill("page.enter.name", "giulia")
    phone.control("page.enter.sit").click()
    phone.tap("page.enter.is_me").sees("Giulia’s seat")
    assert len(table.view()["players"]) == 4


def test_a_browser_has_one_request_and_its_yes_is_remembered(person, table):
    gm = person().sit(table, "gm")
    phone = person().open(invitation(table)).tap("Vivian").sees("page.enter.waiting")
    phone.open("/rules").open(invitation(table)).tap("Silas").sees("Silas Okoye’s seat")
    phone.open("/rules")
    expect(gm.sees("Silas", "#door").page.locator(".knock")).to_have_count(1)
    gm.page.locator(".knock .primary").click()
    expect(gm.page.locator("#door")).to_be_empty()
    phone.open(invitation(table)).connected()
    expect(phone.page.locator(".whose")).to_have_attribute("title", "Silas Okoye")


def test_an_old_invitation_still_leads_a_seated_player_to_their_seat(person, table):
    person().sit(table, "QH").open(f"/t/{table.id}/enter#{'x' * 43}").sees("page.enter.own_seat")


def test_a_television_comes_in_with_the_short_code_and_the_gms_yes(person, table):
    table.do("gm", "edit_campaign", name="Nightjar")
    gm = person().sit(table, "gm").tap("page.link.invite").tap("page.nav.screen")
    code = gm.page.locator("#short-code .word").inner_text()
    television = person("it").open("/tv").fill("page.home.code", code)
    television.tap("page.home.ask").sees("page.enter.waiting")
    assert "Nightjar" not in television.page.content()
    gm.sees("page.door.screen", "#door").tap("page.yes", "#door")
    assert television.connected().page.url.endswith("/screen")
    assert len(table.view()["players"]) == 4
    television.open(invitation(table)).sees("page.enter.one_of_the_crew")
    assert television.open("/tv").tap("Nightjar").connected().page.url.endswith("/screen")


def test_a_television_tells_the_campaign_that_is_being_played_from_its_namesake(
    person, table, site
):
    television = person()
    with client(site.url) as http:
        copy = Table.demo(http)
        for each in (table, copy):
            each.link("screen")
            television.sit(each, "screen")
        person().resume(copy, "gm")
    buttons = television.open("/tv").page.locator("main a.button")
    expect(buttons).to_contain_text(["being played now", "nobody is there"])
    assert television.tap(television.page.locator("main .primary")).table_id == copy.id


def test_a_television_whose_link_is_replaced_comes_back_by_the_code(person, table):
    table.link("screen")
    television = person().sit(table, "screen")
    table.request("gm", "DELETE", "/links/screen")
    television.sees("page.enter.screen_turned_away").ready()
    gm = person().sit(table, "gm").tap("page.link.invite").tap("page.nav.screen")
    television.fill("page.home.code", gm.page.locator("#short-code .word").inner_text())
    television.tap("page.home.ask").sees("page.enter.waiting")
    gm.sees("page.door.screen", "#door").tap("page.yes", "#door")
    assert television.connected().page.url.endswith("/screen")


def test_a_newcomer_types_at_once_unless_they_may_be_someone_coming_back(person, table):
    for who in ("JC", "QH"):
        person().resume(table, who)
    phone = person().open(invitation(table)).sees("page.enter.one_of_the_crew")
    expect(phone.page.locator("[name=name]")).not_to_be_focused()
    person().resume(table, "KS")
    phone.page.reload()
    expect(phone.page.locator("[name=name]")).to_be_focused()
