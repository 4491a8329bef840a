import io
import json
import os
import pty
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import segno
from websockets.exceptions import ConnectionClosed

from tests.support.api import Table, client, receive, refusal
from tests.support.server import THDAW, Server, clean_environment, free_port, wait_for
from thdaw.rules import Refusal
from thdaw.web import config
from thdaw.web.admission import Admission
from thdaw.web.config import Config, clean_base_url
from thdaw.web.config_reading import read_config
from thdaw.web.downloads import attachment
from thdaw.words import words_for


def test_settings_logs_metrics_and_a_clean_stop(tmp_path):
    env = {"THDAW_LOG_FORMAT": "json", "THDAW_LOG_LEVEL": "info", "THDAW_LIMIT_TABLES": 1}
    with Server(tmp_path, env=env) as server, client(server.url) as http:
        table = Table.demo(http)
        assert refusal(http.post("/api/tables", json={"name": "Two"})) == (429, "too_many_tables")
        table.call()
        version = table.view()["version"]
        with table.socket("JC") as live, ThreadPoolExecutor(1) as pool:
            receive(live)
            polling = pool.submit(table.view, "QH", after=version)
            wait_for(lambda: "thdaw_sockets 2.0" in http.get("/metrics").text)
            figures = http.get("/metrics").text
            assert server.stop(signal.SIGINT) == 0
            assert polling.result()["version"] == version
            with pytest.raises(ConnectionClosed, match="1012"):
                receive(live, "nothing")
    for line in (
        "thdaw_commands_total 1.0",
        "thdaw_tables_open 1.0",
        'thdaw_request_seconds_count{route="/api/tables",status="201"} 1.0',
    ):
        assert line in figures
    log = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    assert (log[0]["event"], log[-1]["event"]) == ("started", "stopped")
    assert {line["level"] for line in log} == {"info"}
    assert ("POST", "/api/tables/{table_id}/commands", 200) in [
        (line.get("method"), line.get("route"), line.get("status")) for line in log
    ]
    # A clean stop leaves everything in the one file.
    assert {file.name for file in server.data.iterdir()} == {"thdaw.sqlite3", "backups"}


def complaint(*flags, **env):
    command = [*THDAW, "serve", "--no-browser", *map(str, flags)]
    done = subprocess.run(
        command, env=clean_environment(**env), capture_output=True, encoding="utf-8", timeout=60
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    return done.stderr


def test_a_busy_port_gets_one_line_and_makes_no_data_folder(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        said = complaint("--lang", "it", THDAW_PORT=port, THDAW_DATA=tmp_path / "data")
    assert f"La porta {port} è occupata" in said
    assert not (tmp_path / "data").exists()


def test_an_unusable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "--data" in complaint("--port", 0, "--data", tmp_path / "file" / "inside")


def test_a_database_that_is_not_there_gets_one_line_without_its_password():
    said = complaint("--port", 0, THDAW_DATABASE=f"postgres://a:hunter2@127.0.0.1:{free_port()}/b")
    assert "Cannot open the database" in said
    assert "hunter2" not in said


@pytest.mark.parametrize(
    ("name", "value", "code"),
    [
        ("THDAW_LIMIT_SOCKETS", "0", "setting_number"),
        ("THDAW_LIMIT_SOCKETS", "many", "setting_number"),
        ("THDAW_LIMIT_SOCKS", "1", "setting_unknown"),
        ("THDAW_LOG_FORMAT", "xml", "setting_choice"),
        ("THDAW_TRUSTED_PROXIES", "proxy.example", "setting_proxy"),
        ("THDAW_SHARE", "perhaps", "setting_choice"),
        ("THDAW_SHARE_SERVICE", "-oProxyCommand=x", "destination"),
        ("THDAW_SHARE_SERVER", "me@example.org:99999", "destination"),
        ("THDAW_SHARE_SERVER", "me@example.org", "server_and_url"),
        ("THDAW_SHARE_URL", "https://example.org/cards", "setting.url"),
        ("THDAW_SHARE_PORT", "0", "setting.port"),
    ],
)
def test_a_bad_setting_is_named(name, value, code):
    with pytest.raises(Refusal, match=code):
        read_config({name: value})


def test_a_flag_wins_over_its_variable_and_a_complaint_names_the_one_that_was_used():
    variables = {"THDAW_CREATE_KEY": "old", "THDAW_LOG_LEVEL": "info", "THDAW_LIMIT_TABLES": "5"}
    read = read_config(variables, {"--create-key": "new", "--log-level": None}, ["tables=7"])
    assert (read.create_key, read.log_level, read.limits.tables) == ("new", "info", 7)
    assert "--log-level cannot be “loud”" in complaint("--log-level", "loud", **variables)
    with pytest.raises(Refusal, match="setting_number"):
        read_config({}, {}, ["tables"])


def test_a_base_url_is_written_as_browsers_write_an_origin():
    assert clean_base_url(" https://Example.ORG:443/Cards// ") == "https://example.org/Cards"
    assert clean_base_url("http://[::1]:81") == "http://[::1]:81"
    for bad in ("example.org", "ftp://a", "http://a/b c", "http://a?b", "http://u@a", "http://a:b"):
        with pytest.raises(Refusal, match="base_url"):
            clean_base_url(bad)


def test_phones_get_an_address_that_they_can_reach(monkeypatch):
    monkeypatch.setattr(config, "lan_addresses", lambda: ["192.168.1.7", "172.17.0.1"])
    lan = Config(host="0.0.0.0", port=80)
    assert Config().phone_url is None
    assert (lan.local_url, lan.phone_url) == ("http://127.0.0.1:80", "http://192.168.1.7:80")
    assert lan.phone_urls[1:] == ["http://172.17.0.1:80"]
    assert replace(lan, base_url="https://example.org/a").phone_url == "https://example.org/a"


def test_a_terminal_is_shown_the_phones_address_as_a_qr_code(tmp_path):
    url = "https://localhost/cards"
    flags = ["serve", "--no-browser", "--port", "0", "--data", tmp_path, "--base-url", url]
    screen, terminal = pty.openpty()
    env, shown = clean_environment(PYTHONUTF8=1), b""
    with subprocess.Popen([*THDAW, *flags], stdout=terminal, env=env) as process:
        os.close(terminal)
        try:
            while b"Ctrl+C" not in shown:
                chunk = os.read(screen, 4096)
                assert chunk
                shown += chunk
        finally:
            process.terminate()
    os.close(screen)
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True, border=2)
    assert (
        f"{words_for('en')('server.serve.phones', url=url)}\n{code.getvalue()}"
        in shown.decode().replace("\r", "")
    )
    assert process.returncode == 0


def test_simulations_take_turns():
    admission = Admission(read_config({"THDAW_LIMIT_SIMULATIONS": "1"}))
    for _ in range(2):
        with admission.simulation(), pytest.raises(Refusal, match="too_many_simulations"):
            admission.simulation().__enter__()


@pytest.mark.parametrize(
    ("name", "plain", "full"),
    [
        ("Niccolò D'Amico 🐺", "Niccolo-D-Amico", "Niccol%C3%B2-D-Amico"),
        ('../../x"\r\nSet-Cookie: a', "x-Set-Cookie-a", "x-Set-Cookie-a"),
        ("Дом", "thdaw", "%D0%94%D0%BE%D0%BC"),
        ("con", "thdaw-con", "thdaw-con"),
    ],
)
def test_a_campaigns_name_makes_a_harmless_file_name(name, plain, full):
    header = attachment(b"", "application/json", name, "json").headers["content-disposition"]
    assert header == f"attachment; filename=\"{plain}.json\"; filename*=UTF-8''{full}.json"
