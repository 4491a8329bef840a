import os
import pty
import select
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest


def test_it_writes_json_csv_and_svg(thdaw):
    line = "simulate --runs 20 --challenges 3 --versus JC+by-a-hair --csv f.csv --svg f.svg --json"
    result = thdaw(line).json
    assert (result["runs"], len(result["versus"]["steps"])) == (20, 3)
    assert Path("f.csv").read_text().startswith("scenario,step,measure,value,low,high\n")
    assert ElementTree.parse("f.svg").getroot().tag.endswith("svg")
    assert thdaw(f"{line} --seed {result['seed']} --workers 1").json == result


def test_the_flags_shape_the_play(thdaw):
    line = "simulate --runs 10 --challenges 1 --crew QS --suit picche --difficulty 20 --json"
    assert thdaw(line).json["scenario"]["measures"]["outcome.triumph"]["value"] == 1
    line = "simulate --runs 2 --challenges 2 --campaign --missions 2 --compromised --lang it"
    assert "Campagne: 2" in thdaw(line).out


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_long_run_shows_progress_and_leaves_no_worker_behind(stop):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "thdaw", "simulate", "--runs", "2000", "--workers", "2"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        start_new_session=True,
    ) as process:
        shown = b""
        while b" 4%" not in shown:
            assert select.select([ours], [], [], 60)[0]
            shown += os.read(ours, 4096)
        # Ctrl-C goes to the whole group; a kill only to the parent.
        os.killpg(process.pid, stop) if stop == signal.SIGINT else process.kill()
        # The workers share the pipe, so it ends only when they all have.
        assert process.communicate(timeout=30)[0] == b""
    while select.select([ours], [], [], 0)[0]:
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    assert b"Traceback" not in shown
