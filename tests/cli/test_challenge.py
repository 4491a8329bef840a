import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

VECTORS = Path(__file__).parent.parent / "vectors" / "challenges.jsonl"


def on_a_terminal(arguments, typed):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "thdaw", "challenge", "--lang", "en", *arguments.split()]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=subprocess.PIPE) as process:
        os.write(ours, typed)
        errors = process.communicate(timeout=60)[1]
    os.close(theirs)
    shown = b""
    try:
        while more := os.read(ours, 4096):
            shown += more
    except OSError:
        pass  # Linux reports the end of a terminal's output as an error.
    os.close(ours)
    assert errors == b""
    return process.returncode, shown.decode(errors="replace")


def test_the_vectors(thdaw):
    cases = [json.loads(line) for line in VECTORS.read_text().splitlines()]
    assert len(cases) == 140
    for case in cases:
        result = thdaw("challenge --json", case["given"]).json
        assert {key: result[key] for key in case["expect"]} == case["expect"], case["given"]


def test_just_in_case_keeps_the_better_card(thdaw):
    line = "challenge --suit hearts --difficulty 2 --ability just-in-case --json --stack"
    result = thdaw(f"{line} '3C 4H 5H'").json
    assert (result["drawn"], result["set_aside"]) == (["4H", "5H"], ["3C"])
    assert result["discarded"] == ["3C", "4H", "5H"]


@pytest.mark.parametrize("suit", ["clubs", "hearts", "spades"])
def test_with_no_character_there_is_no_triumph(thdaw, suit):
    line = f"challenge --suit {suit} --difficulty 30 --json --stack J{suit[0]}"
    assert thdaw(line).json["outcome"] == "critical_success"


def test_under_a_short_stack_lies_the_rest_and_missing_dice_are_rolled(thdaw):
    line = "challenge --suit clubs --difficulty 9 --stack '2H 3H' --fold-after 2 --dice 10 --json"
    rolls = thdaw(line).json["rolls"]
    assert rolls[0] == {"card": "2H", "die": 10, "kept": False} and len(rolls) == 2
    line = "challenge --suit clubs --difficulty 9 --stack 2H --json --seed"
    drawn = [tuple(thdaw(f"{line} {seed}").json["drawn"]) for seed in (1, 1, 2, 3)]
    assert len(set(drawn)) == 3 and {cards[0] for cards in drawn} == {"2H"}


def test_on_a_terminal_the_player_chooses():
    status, shown = on_a_terminal("--suit clubs --difficulty 5 --seed 3", b"\n\xff7\n2\n")
    assert status == 0
    assert shown.count("draws") == 1 and "Type a number from 1 to 2" in shown and "Folds" in shown


def test_the_end_of_input_ends_it_quietly():
    assert on_a_terminal("--suit clubs --difficulty 5", b"\x04")[0] == 130
