from tests.support.api import refusal


def join(table, name, invitation="invitation"):
    answer = table.request(invitation, "POST", "/seats", json={"name": name})
    assert answer.status_code == 201, answer.text
    return answer.json()


def test_two_players_with_one_name_have_a_seat_each(demo, server):
    demo.link("invitation")
    first, second = join(demo, "Anna"), join(demo, "Anna")
    assert first["link"] == f"{server.url}/t/{demo.id}/enter#{first['token']}"
    for seat in (first, second):
        demo.tokens["anna"] = seat["token"]
        assert demo.view("anna")["you"]["seat"] == seat["seat"]
    assert first["seat"] != second["seat"]


def test_a_new_link_keeps_the_hand_and_ends_the_old_one(demo):
    demo.do("gm", "move_card", card="7H", to="JC")
    for asker in ("gm", "JC"):
        demo.tokens["old"] = demo.tokens["JC"]
        issued = demo.request(asker, "POST", f"/seats/{demo.seats['JC']}/token").json()
        demo.tokens["JC"] = issued["token"]
        view = demo.view("JC")
        assert (view["you"]["character"], view["sheets"]["JC"]["hand"]) == ("JC", ["7H"])
        assert view["story"][-1]["code"] == "story.link.seat"
        assert demo.request("old", "GET", "/view").status_code == 401
    assert refusal(demo.request("gm", "POST", "/seats/nobody/token")) == (404, "no_seat")


def test_the_gm_is_shown_the_same_links_until_they_are_revoked(demo):
    version = demo.view()["version"]
    invitation, screen = demo.link("invitation"), demo.link("screen")
    assert (demo.link("invitation"), demo.link("screen")) == (invitation, screen)
    assert demo.view()["version"] == version
    demo.request("gm", "DELETE", "/links/invitation")
    assert demo.request("invitation", "POST", "/seats", json={}).status_code == 401
    assert demo.link("invitation") != invitation
    assert demo.link("screen") == screen
    join(demo, "Anna")


def test_the_screen_gets_an_invitation_only_while_the_code_is_shown(demo):
    demo.link("screen")
    demo.do("gm", "show_join_code", shown=True)
    demo.tokens["on screen"] = demo.get("screen", "/links/invitation")["token"]
    join(demo, "Anna", "on screen")
    assert demo.request("screen", "GET", "/links/screen").status_code == 403
    demo.do("gm", "show_join_code", shown=False)
    assert demo.request("screen", "GET", "/links/invitation").status_code == 403
    demo.request("gm", "DELETE", "/links/screen")
    assert demo.request("on screen", "POST", "/seats", json={}).status_code == 401
    assert demo.request("screen", "GET", "/view").status_code == 401


def test_handing_over_moves_the_gms_rights_with_the_seat(demo):
    demo.link("invitation")
    demo.do("gm", "hand_over", seat=demo.seats["QH"])
    assert demo.request("gm", "GET", "/export").status_code == 403
    assert demo.request("QH", "GET", "/export").status_code == 200
    join(demo, "Anna")


def test_a_full_table_says_so(demo):
    demo.link("invitation")
    for number in range(26):
        join(demo, f"Player {number}")
    assert refusal(demo.request("invitation", "POST", "/seats", json={})) == (409, "table_full")


def test_a_deleted_campaign_opens_to_nobody(demo):
    demo.link("screen")
    assert demo.request("gm", "DELETE").status_code == 204
    assert {demo.request(who, "GET", "/view").status_code for who in demo.tokens} == {401}
    assert demo.send("gm", {"type": "roll_die"}).status_code == 401
