"""The host's commands, beside a running server."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import Table, receive
from tests.support.damage import played, spoil
from tests.support.writing import written_demo
from thdaw import prep
from thdaw.cli.app import run
from thdaw.hosting.backups import Backups
from thdaw.store import Store, exports, history, locate, schema


@pytest.fixture
def thdaw(capsys, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")

    def call(*arguments, status=0):
        assert run([str(argument) for argument in arguments]) == status
        out, err = capsys.readouterr()
        assert err.count("\n") == bool(status)
        return err if status else json.loads(out) if "--json" in arguments else out

    return call


def test_tables_are_listed_and_names_cannot_steer_the_terminal(thdaw, server, http):
    table = Table.demo(http, "[red]Niccolò\u202e 🐺")
    listed = {each["id"]: each for each in thdaw("tables", "--data", server.data, "--json")}
    assert listed[table.id]["name"] == "[red]Niccolò\u202e 🐺"
    assert listed[table.id]["version"] == table.view()["version"]
    assert f"{table.id}  [red]Niccolò\\u202e 🐺" in thdaw("tables", "--data", server.data)


def test_a_new_gm_link_ends_the_old_one_at_the_running_server(thdaw, server, demo):
    with demo.socket("gm") as old:
        receive(old)
        issued = thdaw(
            "gm-link", demo.id, "--data", server.data, "--base-url", server.url, "--json"
        )
        with pytest.raises(ConnectionClosed, match="4401"):
            receive(old, "nothing")
    assert demo.request("gm", "GET", "/view").status_code == 401
    assert issued["link"] == f"{server.url}/t/{demo.id}/enter#{issued['token']}"
    demo.tokens["gm"] = issued["token"]
    assert demo.view()["story"][-1]["code"] == "story.link.gm"


def test_an_imported_export_draws_the_same_cards(thdaw, server, demo, http, tmp_path):
    demo.stack("2H")
    demo.call()
    first = demo.option("JC", "draw")
    demo.send("JC", first, "first")
    file = tmp_path / "campaign.json"
    thdaw("export", demo.id, "-o", file, "--data", server.data)
    assert not any(token in file.read_text(encoding="utf-8") for token in demo.tokens.values())
    copy = Table(http, thdaw("import", file, "--data", server.data, "--json"))
    assert copy.playing == ["gm", "JC", "QH", "KS"]
    assert copy.id != demo.id
    assert copy.send("JC", first, "first").json()["repeated"]
    for table in (demo, copy):
        table.play(6)
    assert copy.view() == demo.view()
    copy.tokens["original"] = demo.tokens["gm"]
    assert copy.request("original", "GET", "/view").status_code == 401


def test_a_campaign_moves_to_either_database(thdaw, server, demo, database, tmp_path):
    demo.play(5)
    there, back = tmp_path / "there.json", tmp_path / "back.json"
    thdaw("export", demo.id, "-o", there, "--data", server.data)
    said = thdaw("import", there, "--database", database, "--lang", "it")
    assert said.count("/enter#") == 4
    (table,) = thdaw("tables", "--database", database, "--json")
    thdaw("export", table["id"], "-o", back, "--database", database)
    assert back.read_bytes() == there.read_bytes()


def test_a_set_up_file_is_imported_too(thdaw, server, http, tmp_path):
    setup = prep.demo("it")
    file = tmp_path / "setup.txt"
    file.write_text(prep.write_setup(setup, "it").decode(), encoding="utf-16", newline="\r\n")
    view = Table(http, thdaw("import", file, "--data", server.data, "--json")).view()
    assert (view["name"], list(view["sheets"])) == (setup.campaign.name, ["JC", "QH", "KS"])


def test_a_backup_taken_while_serving_has_the_last_move(thdaw, server, demo, tmp_path):
    demo.play(3)
    assert "Saved" in thdaw("backup", "-o", tmp_path / "thdaw.sqlite3", "--data", server.data)
    with Store(locate(tmp_path)) as restored:
        assert history.load(restored, demo.id).state.version == demo.view()["version"]


def test_a_campaign_is_restored_beside_its_newer_self(thdaw, database, tmp_path, monkeypatch):
    monkeypatch.setenv("THDAW_DATA", str(tmp_path))
    monkeypatch.setenv("THDAW_DATABASE", database)
    assert "no campaigns to restore" in thdaw("restore")
    with Store(locate(database=database)) as store:
        table, backups = played(store, 5), Backups(store.url, tmp_path)
        then = exports.exact(store, table)
        backups.add(store, 10**9, 3)
        (first,) = backups.files()
        thdaw("gm-link", table)
        backups.add(store, 2 * 10**9, 3)
        now, listed = exports.exact(store, table), thdaw("restore")
        assert listed.count(table) == 2 and first.name in listed and "deleted or struck" in listed
        assert [each["file"] for each in thdaw("restore", "--json")][1:] == [str(first)]
        latest = thdaw("restore", table, "--json")
        earlier = thdaw("restore", table, "--from", first.name, "--json")
        found = [exports.exact(store, each) for each in (table, latest["id"], earlier["id"])]
        assert found == [now, now, then]
    elsewhere = ("--data", tmp_path / "new", "--lang", "it")
    assert "/enter#" in thdaw("restore", table, "--from", first, *elsewhere)


def test_a_damaged_picture_is_named_too(thdaw, tmp_path):
    with Store(locate(tmp_path)) as store, store.engine.begin() as connection:
        table = written_demo(store).id
        connection.execute(schema.pictures.update().values(small=b""))
    for command in (("backup",), ("export", table)):
        line = (*command, "-o", tmp_path / command[0], "--data", tmp_path)
        assert "a picture" in thdaw(*line)
        assert "left as it is" in thdaw(*line, status=2)
    restore = ("restore", table, "--from", tmp_path / "backup", "--data", tmp_path, "--json")
    assert thdaw(*restore)["writing_damaged"]


def test_a_damaged_move_is_named_and_spoils_no_earlier_file(thdaw, tmp_path):
    with Store(locate(tmp_path)) as store:
        table = played(store, 5)
        spoil(store, table, 7)
    for command in (("backup",), ("export", table)):
        line = (*command, "-o", tmp_path / command[0], "--data", tmp_path)
        assert "Move 7" in thdaw(*line)
        assert "left as it is" in thdaw(*line, status=2)
    assert "Move 7" in thdaw("restore", table, "--from", tmp_path / "backup", "--data", tmp_path)
    store.file.write_bytes(b"")
    for command in (("backup", "-o", tmp_path / "backup"), ("tables",)):
        assert "emptied" in thdaw(*command, "--data", tmp_path, status=2)


def test_bad_input_gets_one_line_and_leaves_no_file(thdaw, server, demo, tmp_path):
    here, nowhere, out = ("--data", server.data), ("--data", tmp_path / "none"), tmp_path / "out"
    cut = server.folder / f"{demo.id}.json"
    cut.write_bytes(demo.request("gm", "GET", "/export").content[:-200])
    for arguments, cause in [
        (("export", "nosuch", "-o", out, *here), "no table “nosuch”"),
        (("export", "\udcff", "-o", out, *here), "no table"),
        (("gm-link", "nosuch", *here), "no table “nosuch”"),
        (("export", demo.id, "-o", out / "x", *here), "Cannot write"),
        (("export", demo.id, "-o", server.data / "thdaw.sqlite3", *here), "the database itself"),
        (("backup", "-o", tmp_path, *here), "Cannot write"),
        (("backup", "-o", out, *nowhere), "no campaigns"),
        (("restore", "nosuch", *nowhere), "no campaign “nosuch”"),
        (("restore", demo.id, "--from", cut, *nowhere), "not a backup"),
        (("restore", "--from", out, *nowhere), "not a backup"),
        (("import", cut, *nowhere), "cut short"),
        (("import", out, *nowhere), "no such file"),
        (("tables", "--database", "mysql://a/b"), "postgresql://"),
        (("tables", "--database", "sqlite:///x", *here), "not both"),
    ]:
        assert cause in thdaw(*arguments, status=2)
    assert "no campaigns" in thdaw("tables", *nowhere)
    assert list(tmp_path.iterdir()) == []


def test_a_backup_and_an_export_never_replace_each_other(thdaw, server, demo, tmp_path):
    commands = {tmp_path / "all.db": ["backup"], tmp_path / "one.json": ["export", demo.id]}
    for file, command in commands.items():
        thdaw(*command, "-o", file, "--data", server.data)
    for file, command in zip(commands, reversed(commands.values()), strict=True):
        before = file.read_bytes()
        assert "left as it is" in thdaw(*command, "-o", file, "--data", server.data, status=2)
        assert file.read_bytes() == before
    copy = thdaw(
        "restore", demo.id[:4], "--from", tmp_path / "all.db", "--data", server.data, "--json"
    )
    assert copy["name"] == "Test"
