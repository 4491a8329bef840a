import os
import subprocess
import sys

import pytest

from thdaw.cli.app import COMMANDS
from thdaw.cli.terminal import say, say_json, say_table
from thdaw.words import LANGUAGES

THDAW = [sys.executable, "-m", "thdaw"]
CHALLENGE = "challenge --suit clubs --difficulty 2"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_has_help_with_an_example(thdaw, language):
    overview = thdaw(f"--lang {language} --help").out
    for name in COMMANDS:
        status, shown, _ = thdaw(f"{name} --help --lang {language}")
        assert status == 0 and f"\n  {name} " in overview
        assert shown.split("\n\n")[-1].splitlines()[1].startswith(f"  thdaw {name}")
        assert "--json" in shown


def test_the_version(thdaw):
    assert thdaw("--version").out.startswith("thdaw 0.")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("frobnicate", "frobnicate"),
        ("simulat", "simulate"),
        ("--verbose", "--verbose"),
        ("odds", "--suit"),
        ("odds --suit", "--suit"),
        ("odds --suit cups", "cups"),
        ("odds --suit diamonds", "Challenge"),
        ("odds --suit clubs --dificulty 2", "--difficulty"),
        ("odds --suit clubs -x", "-x"),
        ("odds --suit clubs --json=yes", "--json"),
        ("odds --suit clubs --difficulty 0", "0"),
        ("odds --suit clubs --difficulty three", "three"),
        ("odds --suit clubs --difficulty " + "9" * 5000, "999"),
        ("odds --suit clubs --deck 2H 3H", "3H"),
        ("odds --suit clubs --deck '2H 11H'", "11H"),
        ("odds --suit clubs --deck 2H --discard 2h", "2H"),
        ("odds --suit clubs --compromised-diamonds wild", "fatal, miss"),
        ("odds --suit clubs --hidden 40", "39"),
        (f"{CHALLENGE} --stack '2H 2♥'", "2H"),
        (f"{CHALLENGE} --character 9C", "9C"),
        (f"{CHALLENGE} --character ''", "AH"),
        (f"{CHALLENGE} --ability shield", "shield"),
        (f"{CHALLENGE} --dice '3 11'", "11"),
        (f"{CHALLENGE} --dice ²", "²"),
        (f"{CHALLENGE} --fold-after 0", "--fold-after"),
        (f"{CHALLENGE} --seed lucky", "lucky"),
        ("simulate --runs 0", "--runs"),
        ("simulate --difficulty '2 hard'", "hard"),
        ("simulate --difficulty ''", "20"),
        ("simulate --crew ''", "thdaw"),
        ("simulate --crew JC:flying", "flying"),
        ("simulate --setting healing=never", "by_hand"),
        ("simulate --versus QS+shield", "Q♠"),
        ("simulate --versus more", "more"),
        ("simulate --csv nowhere/f.csv", "nowhere"),
        ("simulate --svg .", "."),
        ("print poster -o x.pdf", "poster"),
        ("gm-link", "ID"),
        ("import missing.json", "missing.json"),
        ("tables --data ~nobody-such/x", "~nobody-such/x"),
        ("serve --data ~nobody-such/x", "~nobody-such/x"),
        ("tables --database sqlite:///a\0b", "postgresql://"),
    ],
    ids=lambda text: text[:60],
)
def test_bad_input_is_one_line_that_names_it_in_the_readers_language(thdaw, line, named):
    english, italian = (thdaw(f"--lang {lang} {line}").complaint for lang in ("en", "it"))
    assert named in english and english != italian and len(english) < 700


@pytest.mark.parametrize(
    ("variables", "word"),
    [
        ({"LANG": "it_IT.UTF-8"}, "Manca"),
        ({"LANG": "it_IT.UTF-8", "LC_ALL": "C"}, "missing"),
        ({"LANGUAGE": "de:it"}, "Manca"),
        ({"LANG": "ja_JP.UTF-8"}, "missing"),
    ],
)
def test_the_language_comes_from_the_locale(thdaw, monkeypatch, variables, word):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert word in thdaw("odds").complaint


@pytest.mark.parametrize("line", ["odds --suit clubs --lang xx", "odds --suit clubs --lang"])
def test_an_unknown_language_is_refused(thdaw, line):
    assert "en, it" in thdaw(line).complaint


def test_users_text_stays_text(thdaw, capsys):
    nasty = "\x1b[2J\x9b1m[bold]{x}\r\n\u202e\udcff Niccolò 🐺"
    shown = "\\x1b[2J\\x9b1m[bold]{x}\\r\\n\\u202e\\udcff Niccolò 🐺"
    assert shown in thdaw(f"odds --suit '{nasty}'").complaint
    say(nasty)
    say_table(["name", "n"], [[nasty, 1]])
    say_json(nasty)
    printed = capsys.readouterr().out
    assert printed.count(shown) == 2 and printed.replace("\n", "").isprintable()


def test_a_terminal_without_unicode_gets_letters():
    command = [*THDAW, *CHALLENGE.split(), "--stack", "2C JC", "--lang", "it"]
    ran = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert b"difficolta 2" in ran.stdout and b"2C JC" in ran.stdout


def test_a_closed_pipe_is_no_error_to_report():
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run([*THDAW, "abilities"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_it_runs_with_no_standard_output_at_all():
    command = ["sh", "-c", '"$@" >&-', "sh", *THDAW, "odds", "--suit", "clubs", "--json"]
    ran = subprocess.run(command, capture_output=True)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_a_command_loads_only_what_it_uses():
    code = "import sys, thdaw.cli.app as a; a.run(['odds', '--suit', 'clubs']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "thdaw.cli.odds" in loaded.split()
    assert not {"fastapi", "sqlalchemy", "reportlab", "thdaw.simulate"} & set(loaded.split())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import absent.json", "il file o la cartella non esiste"),
        ("serve --no-browser --data file/data", "c’è un file al posto di una cartella"),
    ],
)
def test_the_systems_own_reason_is_in_the_readers_language(thdaw, tmp_path, line, cause):
    (tmp_path / "file").touch()
    assert cause in thdaw(f"--lang it {line}").complaint
