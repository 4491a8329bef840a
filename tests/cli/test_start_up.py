"""A command imports only what it uses. Each of these needs a process that has imported nothing."""

import subprocess
import sys

import pytest

HEAVY = ("thdaw.rules.engine", "fastapi", "sqlalchemy", "reportlab")


def after(code):
    report = f"import sys; print(*[name for name in {HEAVY} if name in sys.modules], sep=',')"
    done = subprocess.run(
        [sys.executable, "-c", f"{code}\n{report}"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    *output, loaded = done.stdout.splitlines()
    return "\n".join(output), loaded


@pytest.mark.parametrize("words", ["--version", "odds --suit hearts --difficulty 3"])
def test_plain_odds_need_no_engine(words):
    assert after(f"from thdaw.cli.app import run; run({words.split()})")[1] == ""


def test_an_ability_brings_in_the_whole_engine_and_nothing_more():
    words = "odds --suit hearts --difficulty 3 --drawn 5C --ability not-today --json"
    output, loaded = after(f"from thdaw.cli.app import run; run({words.split()})")
    assert '"3/10"' in output and loaded == "thdaw.rules.engine"


def test_the_engines_names_are_all_there_on_first_use():
    output, _ = after("from thdaw.rules import *; print(len(ABILITIES), Draw.type in COMMANDS)")
    assert output == "33 True"
