"""The journal, dossiers and pictures, on both databases and through two processes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import Table, client, refusal
from tests.support.pictures import opened, picture
from tests.support.server import Server


@pytest.fixture
def table(http):
    made = Table.demo(http)
    made.link("screen")
    return made


def test_talk_reaches_everyone_and_is_no_move(table):
    version = table.view()["version"]
    table.say("gm", "Rain on the skylight.")
    table.call()
    table.say("QH", "I hold my breath.")
    table.do("gm", "undo")
    assert table.journal("screen") == ["Rain on the skylight.", "I hold my breath."]
    assert table.view()["version"] == version + 2


def test_a_line_sent_again_counts_once_and_ids_are_each_seats_own(table):
    first, again = (table.post("QH", "/journal", id="1", text="Go") for _ in range(2))
    table.post("JC", "/journal", id="1", text="Go")
    other = table.request("QH", "POST", "/journal", json={"id": "1", "text": "Stop"})
    assert (first, table.journal("gm")) == (again, ["Go", "Go"])
    assert refusal(other) == (409, "id_reused")


def test_a_whisper_belongs_to_its_seats_and_not_to_their_characters(table):
    table.say("JC", "The key is fake", to=["QH"])
    table.do("gm", "assign_character", character="QH")
    table.do("gm", "assign_character", character="KS")
    table.do("gm", "assign_character", character="QH", seat=table.seats["KS"])
    heard = [who for who in ("gm", "JC", "QH", "KS", "screen") if table.journal(who, q="fake")]
    assert heard == ["JC", "QH"]
    assert table.journal("gm", **{"as": "JC"}) == []


@pytest.mark.parametrize(
    ("body", "refused"),
    [
        ({"to": []}, (422, "writing.whisper_to")),
        ({"to": ["KH"]}, (409, "writing.nobody_there")),
        ({"text": " "}, (422, "text_needed")),
        ({"text": "x" * 10_001}, (422, "text_too_long")),
        ({"speaker": "KS"}, (403, "gm_only")),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(table, body, refused):
    answer = table.request("QH", "POST", "/journal", json={"id": "1", "text": "Hi"} | body)
    assert refusal(answer) == refused
    assert table.journal("QH") == []


def test_an_entry_is_mended_by_its_writer_or_a_gm_who_can_read_it(table):
    public, private = table.say("QH", "Helo"), table.say("QH", "Psst", to=["JC"])

    def mend(who, entry):
        return table.request(who, "PATCH", f"/journal/{entry}", json={"text": who}).status_code

    assert [mend(who, public) for who in ("JC", "screen", "QH", "gm")] == [403, 403, 200, 200]
    assert [mend(who, private) for who in ("gm", "JC", "QH")] == [403, 403, 200]
    assert table.request("gm", "DELETE", f"/journal/{public}").status_code == 204
    assert (table.journal("JC"), mend("QH", public)) == (["QH"], 404)


def test_a_note_of_the_story_is_mended_and_struck_like_an_entry(table):
    table.do("QH", "add_note", text="Ashamed of this")
    table.play(3)
    (note,) = table.get("JC", "/journal")["entries"]
    path = f"/journal/{note['entry']}"

    def told():
        return str([table.view(), table.get("JC", "/story"), table.get("gm", "/export")])

    assert table.request("JC", "DELETE", path).status_code == 403
    assert table.request("QH", "PATCH", path, json={"text": "Prouder"}).status_code == 200
    assert ("Ashamed" in told(), told().count("Prouder") >= 3) == (False, True)
    assert table.request("gm", "DELETE", path).status_code == 204
    table.do("gm", "undo", reshuffle=False)
    assert ("Prouder" in told(), table.journal("gm")) == (False, [])


def test_a_search_ignores_case_accents_and_order_and_takes_no_wildcards(table):
    for text in ("Un CAFFÈ al molo", "100% sure", "مرحبا بالعالم", "秘密の扉"):
        table.say("gm", text)
    assert table.journal("JC", q="molo caffe") == ["Un CAFFÈ al molo"]
    assert table.journal("JC", q="%") == ["100% sure"]
    assert table.journal("JC", q="بالعالم") == ["مرحبا بالعالم"]
    assert table.journal("JC", q="の扉") == table.journal("JC", limit=1) == ["秘密の扉"]


def test_a_dossier_is_hidden_until_shown_and_its_secret_for_good(table):
    art = table.upload("gm", picture())
    made = table.dossier("The vault", text="Cold.", secret="Empty!", picture=art, mission="kd")

    def seen(who):
        status = table.request(who, "GET", f"/pictures/{art}").status_code
        return table.get(who, "/dossiers")["dossiers"], status

    assert seen("QH") == seen("screen") == ([], 404)
    assert table.request("QH", "POST", f"/dossiers/{made}/show", json={}).status_code == 403
    table.post("gm", f"/dossiers/{made}/show")
    (shown,), status = seen("screen")
    assert (shown["text"], shown["mission"], status) == ("Cold.", "KD", 200)
    assert "Empty!" not in str(seen("QH"))
    assert seen("gm")[0][0]["secret"] == "Empty!"
    table.write("gm", "hide_dossier", dossier=made)
    assert (seen("QH"), table.journal("QH")) == (([], 404), [])


def test_a_picture_is_its_uploaders_until_it_is_on_something(table):
    art = table.upload("QH", picture("JPEG", (3000, 1000)))
    headers = {"x-thdaw": "1", "cookie": f"thdaw_seat_{table.id}={table.tokens['JC']}"}
    fields = {"type": "set_portrait", "character": "JC", "picture": art}
    stolen = table.http.post(f"/t/{table.id}/do", data=fields, headers=headers)
    assert refusal(stolen) == (403, "writing.not_your_picture")
    assert table.request("JC", "GET", f"/pictures/{art}").status_code == 404
    table.write("QH", "set_portrait", character="QH", picture=art)
    assert opened(table.request("JC", "GET", f"/pictures/{art}").content).size == (2048, 683)
    assert table.request("screen", "POST", "/pictures", content=picture()).status_code == 403


def test_two_processes_keep_one_journal(database, tmp_path):
    flags = ("--database", database)
    with (
        Server(tmp_path / "a", *flags) as one,
        Server(tmp_path / "b", *flags) as two,
        client(one.url) as first,
        client(two.url) as second,
    ):
        here = Table.demo(first)
        there = here.through(second)
        art = there.upload("gm", picture())
        scene = here.dossier("Dock", picture=art, show=True)
        with ThreadPoolExecutor(4) as pool:
            said = list(pool.map(lambda n: (here, there)[n % 2].say("QH", f"line {n}"), range(70)))
        there.request("QH", "DELETE", f"/journal/{said[0]}")
        here.write("gm", "edit_dossier", dossier=scene, text="Fog")
        lines = here.journal("JC", q="line")
        assert (sorted(lines), lines) == (
            sorted(f"line {n}" for n in range(1, 70)),
            there.journal("gm", q="line"),
        )
        assert there.get("JC", "/dossiers")["dossiers"][0]["text"] == "Fog"
        assert here.request("JC", "GET", f"/pictures/{art}").status_code == 200


def test_showing_a_weak_points_dossier_discovers_it(table):
    table.post("gm", "/dossiers/4D/show")
    assert table.view("QH")["campaign"]["weak_points"][3]["name"] == "The laundry chute"


def test_a_deleted_characters_portrait_does_not_pass_to_the_next_on_that_face(demo):
    def page():
        cookie = f"thdaw_seat_{demo.id}={demo.tokens['gm']}"
        return demo.http.get(f"/t/{demo.id}/crew", headers={"cookie": cookie}).text

    portrait = demo.upload("gm", picture())
    demo.write("gm", "set_portrait", character="QH", picture=portrait)
    assert portrait in page()
    demo.do("gm", "remove_character", character="QH")
    assert portrait not in page()


def test_nor_does_a_ready_characters_pass_to_the_one_who_replaces_them(demo):
    made = {"face": "QC", "ability": "shield", "weak_suit": "hearts"}
    demo.do("gm", "make_character", name="Marta", standby=True, **made)
    portrait = demo.upload("gm", picture())
    demo.write("gm", "set_portrait", character="QC", picture=portrait)
    demo.do("gm", "remove_character", character="QH")
    demo.do("QH", "make_character", name="Nina", **made)
    cookie = f"thdaw_seat_{demo.id}={demo.tokens['gm']}"
    assert portrait not in demo.http.get(f"/t/{demo.id}/crew", headers={"cookie": cookie}).text
