import os
import pty
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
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


@contextmanager
def on_a_terminal(runs):
    """The process, and a way to read what it shows next: nothing, once all its workers are gone."""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "thdaw", "simulate", "--runs", str(runs), "--workers", "2"]

    def more():
        assert select.select([ours], [], [], 120)[0]
        with suppress(OSError):  # Linux reports the end of a terminal's output as an error.
            return os.read(ours, 4096)
        return b""

    with subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        start_new_session=True,
        # A shell has whatever it runs in the background ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(theirs)
        try:
            yield process, more
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    os.close(ours)


def test_the_progress_of_a_run_reaches_the_whole():
    with on_a_terminal(80) as (process, more):
        shown = b"".join(iter(more, b""))
    assert process.returncode == 0
    assert b"  0%" in shown and b"100%" in shown


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_long_run_shows_progress_and_leaves_no_worker_behind(stop):
    with on_a_terminal(100_000_000) as (process, more):
        shown = b""
        # The bar is drawn twice at most before the workers have done anything.
        while shown.count(b"%") < 4:
            latest = more()
            assert latest, shown
            shown += latest
        # Ctrl-C goes to the whole group; a kill only to the parent.
        os.killpg(process.pid, stop) if stop == signal.SIGINT else process.kill()
        shown += b"".join(iter(more, b""))
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    assert b"Traceback" not in shown
