"""What a bundle's launcher does with no arguments. `scripts/test-platforms` runs real bundles."""

import re
import signal
import socket
import subprocess
import sys
from functools import partial

from tests.support.api import client
from tests.support.server import clean_environment, wait_for
from tests.support.tunnels import write_program
from thdaw.hosting.secret import FILE_NAME, host_secret

LAUNCHER = [sys.executable, "-m", "thdaw.cli.launcher"]


def test_it_passes_over_a_busy_port_and_a_second_start_opens_the_first(tmp_path):
    opened = tmp_path / "opened"
    opened.touch()
    write_program(tmp_path / "browser", f'echo "$1" >>{opened}')
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        env = clean_environment(THDAW_PORT=port, THDAW_DATA=tmp_path, BROWSER=tmp_path / "browser")
        # As from a terminal, even if the tests run under `nohup`.
        hangs_up = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
        both = [
            subprocess.Popen(LAUNCHER, env=env, stdout=subprocess.PIPE, preexec_fn=hangs_up)
            for _ in range(2)
        ]
        try:
            first, second = wait_for(lambda: re.findall("(.+)\n(.+)\n", opened.read_text()), 60)[0]
            assert first == second and first.endswith(f"/host/enter#{host_secret(tmp_path)}")
            first = first.partition("/host")[0]
            assert first != f"http://127.0.0.1:{port}"
            with client(first) as http:
                assert http.get("/healthz").status_code == 200
            (left,) = wait_for(lambda: [each for each in both if each.poll() == 0])
            assert left.stdout.read().decode() == f"The table is already open at {first}\n"
            (stayed,) = (each for each in both if each is not left)
            stayed.send_signal(signal.SIGHUP)
            assert stayed.wait(30) == 0
        finally:
            for each in both:
                each.terminate()
                each.communicate()
    assert (tmp_path / FILE_NAME).read_text().strip() == host_secret(tmp_path)


def test_a_bad_setting_gets_one_line(tmp_path):
    env = clean_environment(THDAW_PORT="eighty", THDAW_DATA=tmp_path)
    ran = subprocess.run(LAUNCHER, env=env, stdin=subprocess.DEVNULL, capture_output=True)
    assert (ran.returncode, ran.stderr.count(b"\n")) == (2, 1)
    assert b"THDAW_PORT" in ran.stderr


def test_the_hosts_secret_is_private_lasts_and_is_never_empty(tmp_path):
    secret, file = host_secret(tmp_path), tmp_path / FILE_NAME
    assert host_secret(tmp_path) == secret
    assert file.stat().st_mode & 0o777 == 0o600
    file.write_text("")
    assert len(host_secret(tmp_path)) == 43 and host_secret(tmp_path) != secret
