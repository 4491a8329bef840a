"""The links that commands print lead to the server that is running."""

import re
import subprocess

from tests.support.server import THDAW, Server, clean_environment
from thdaw.cli.hosting import base_of_links
from thdaw.hosting.running import announced
from thdaw.store import Store, exports, locate
from thdaw.store.backup import back_up
from thdaw.tables import creating

USUAL = "http://127.0.0.1:8052"


def test_each_command_uses_the_running_servers_port_and_not_a_killed_ones(tmp_path):
    server, file, backup = Server(tmp_path), tmp_path / "saved.json", tmp_path / "backup.db"
    with Store(locate(server.data)) as store:
        table = creating.save(store, creating.fresh("Friday", None, with_seats=False)).id
        file.write_bytes(exports.exact(store, table))
        back_up(store, backup)

    def printed(*command):
        whole = [*THDAW, *command, "--data", server.data]
        said = subprocess.check_output(whole, text=True, env=clean_environment())
        return set(re.findall(r"http://[\d.:]+", said))

    with server:
        restore = ["restore", table, "--from", backup]
        for command in (["host-link"], ["gm-link", table], ["import", file], restore):
            assert printed(*command) == {server.url}
        server.kill()
    assert printed("host-link") == {USUAL}
    assert not list(server.data.glob("server-*"))


def test_a_server_of_another_database_is_passed_over_and_a_given_address_wins(
    tmp_path, monkeypatch
):
    monkeypatch.delenv("THDAW_PORT", raising=False)
    with announced(tmp_path, locate(tmp_path / "other"), "http://127.0.0.1:8110"):
        assert base_of_links(None, tmp_path, None) == USUAL
        with announced(tmp_path, locate(tmp_path), "https://cards.example/x"):
            assert base_of_links(None, tmp_path, None) == "https://cards.example/x"
            assert base_of_links("https://given.example", tmp_path, None) == "https://given.example"
    assert list(tmp_path.iterdir()) == []
