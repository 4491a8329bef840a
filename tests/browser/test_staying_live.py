"""Phones that sleep, lose packets, or sit behind a proxy."""

from playwright.sync_api import expect


def test_a_command_whose_answer_is_lost_is_sent_again_and_counts_once(person, table, site):
    bruno = person()
    bruno.page.route_web_socket("**/live*", lambda socket: socket.close())
    bruno.sit(table, "JC").visit("story")

    def lose_the_answer(route):
        request = route.request
        headers = {k: v for k, v in request.all_headers().items() if k != "origin"}
        cookie = {"cookie": f"thdaw_seat_{table.id}={table.tokens['JC']}"}
        sent = table.http.post(
            f"/t/{table.id}/do", content=request.post_data, headers=headers | cookie
        )
        assert sent.status_code == 200
        route.abort()

    bruno.page.route("**/do?*", lose_the_answer, times=1)
    bruno.fill("page.story.note", "Only once").control("writing.talk.send").click()
    expect(bruno.page.locator("#log > li", has_text="Only once")).to_have_count(1)
    expect(bruno.page.locator("#talk textarea")).to_have_value("")


def test_a_phone_that_was_offline_says_so_and_catches_up(person, table):
    bruno = person().sit(table, "JC")
    bruno.context.set_offline(True)
    expect(bruno.page.locator("#offline")).to_be_visible()
    table.call()
    bruno.context.set_offline(False)
    bruno.sees("Draw", "#dock")
    expect(bruno.page.locator("#offline")).to_be_hidden()


def test_play_goes_on_by_polling_where_sockets_are_blocked(person, table):
    bruno = person()
    bruno.page.route_web_socket("**/live*", lambda socket: socket.close())
    bruno.sit(table, "JC")
    table.stack("2C", "3C")
    table.call()
    bruno.draw(2).sees("Success", ".verdict")


def test_an_update_keeps_typed_text_focus_and_open_forms(person, table):
    table.call()
    vivian = person().sit(table, "QH").tap("page.prepare.title")
    plan = vivian.page.locator("[name=plan]:visible")
    plan.press_sequentially("I catch")
    table.do("KS", "prepare", when="success")
    vivian.sees("prepares for Bruno Vale to succeed", "#notices")
    vivian.page.keyboard.type(" him")
    expect(plan).to_have_value("I catch him")

    table.do("gm", "edit_campaign", notes="")
    notes = vivian.visit("campaign").connected().page.locator("[name=notes]")
    notes.press_sequentially("Half a")
    table.do("gm", "edit_campaign", limits="No spiders", notes="The GM’s line")
    expect(vivian.page.locator("[name=limits]")).to_have_value("No spiders")
    vivian.page.keyboard.type(" thought")
    vivian.tap("page.nav.play")
    expect(vivian.visit("campaign").page.locator("[name=notes]")).to_have_value(
        "The GM’s line\nHalf a thought"
    )


def test_a_seat_moves_to_another_device_and_its_link_can_be_replaced(person, table):
    table.do("gm", "move_card", card="7H", to="JC")
    phone = person().sit(table, "JC")
    link = phone.tap(phone.page.get_by_label("Menu")).link("page.link.own")
    tablet = person().open(link).connected()
    expect(tablet.page.locator("#hand").get_by_label("7 of hearts")).to_be_visible()

    gm = person().sit(table, "gm").tap("page.nav.manage").tap("Bruno Vale")
    new_link = gm.link("page.manage.new_link")
    phone.sees("server.bad_token")
    phone.open(new_link).connected()
    expect(phone.page.locator("#hand").get_by_label("7 of hearts")).to_be_visible()
    gm.tap("page.manage.remove")
    phone.sees("server.bad_token")


def test_the_gm_hands_over_and_the_new_gm_deletes_the_campaign(person, table):
    gm, silas = person().sit(table, "gm"), person().sit(table, "KS")
    gm.tap("page.nav.manage").tap("Silas").tap("page.manage.hand_over")
    gm.sees("page.dock.create", "#dock")
    silas.sees("page.call.title", "#dock").tap("page.nav.manage").tap("page.manage.delete")
    silas.tap(silas.page.locator("[action$=delete] button")).sees("page.home.pitch")
    expect(silas.page.get_by_text(silas.text("host.restore.after_deleting"))).to_be_visible()
    expect(silas.page.locator("#restorable a"), "he is not the host").to_have_count(0)
    expect(silas.open("/").page.locator("#restorable")).to_be_hidden()
    gm.sees("server.bad_token")


def test_a_page_left_open_across_an_upgrade_reloads_and_keeps_what_was_typed(person, table):
    bruno = person().sit(table, "JC").visit("story").connected()
    bruno.fill("page.story.note", "Half a thought").page.evaluate("window.old = true")
    bruno.context.set_offline(True)
    # From here, this page's script names an edition that the server does not have.
    bruno.page.evaluate("""() => {
        const text = URLSearchParams.prototype.toString;
        URLSearchParams.prototype.toString = function () {
            return text.call(this).replace(/edition=\\w+/, "edition=earlier");
        };
    }""")
    with bruno.page.expect_event("domcontentloaded"):
        bruno.context.set_offline(False)
    assert not bruno.connected().page.evaluate("window.old")
    expect(bruno.page.locator("#talk textarea")).to_have_value("Half a thought")


def test_a_search_that_was_typed_offline_is_made_when_the_table_is_back(person, table):
    table.say("gm", "The kitchen is dark.")
    table.say("gm", "The ledger is green.")
    bruno = person().resume(table, "JC", "story")
    bruno.page.fill("[name=q]", "kitchen")
    bruno.sees("is dark", ".found").context.set_offline(True)
    with bruno.page.expect_event("requestfailed", lambda request: "ledger" in request.url):
        bruno.page.fill("[name=q]", "ledger")
    bruno.context.set_offline(False)
    bruno.sees("is green", ".found")


def test_a_tap_that_has_no_answer_yet_shows_it(person, table):
    table.stack("2C")
    table.call()
    bruno, held = person(), []
    bruno.page.route_web_socket("**/live*", lambda socket: socket.close())
    bruno.sit(table, "JC").page.route("**/do?*", lambda route: held.append(route), times=1)
    draw = bruno.page.locator("#turn .draw")
    draw.click()
    expect(draw).to_have_css("cursor", "progress")
    held[0].continue_()
    expect(bruno.page.locator("#card-2C")).to_be_visible()
    expect(bruno.page.locator("[aria-busy]")).to_have_count(0)


def test_a_tap_that_was_given_up_is_told_once_the_table_is_back(person, table):
    table.call()
    bruno = person().sit(table, "JC")
    bruno.context.set_offline(True)
    expect(bruno.page.locator("#offline")).to_be_visible()
    bruno.control("page.pause.ask").click()
    bruno.page.locator("#turn .draw").click()
    bruno.sees("page.error.unreachable", "#toast").context.set_offline(False)
    bruno.sees("page.error.unanswered", "#toast").sees("page.pause.title", "#felt")
    assert table.view()["challenge"]["cards"] == []
