import doctest
import re
from dataclasses import fields
from pathlib import Path

import thdaw
from thdaw.tables import Limits
from thdaw.words import LANGUAGES, words_for

DOCS = Path(__file__).parents[2] / "docs"
SOURCE = Path(thdaw.__file__).parent


def source():
    return "\n".join(file.read_text(encoding="utf-8") for file in SOURCE.glob("**/*.py"))


def test_the_examples_in_the_manual_run(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    globs = {"URL": server.url}
    result = doctest.testfile(str(DOCS / "http.md"), False, globs=globs, encoding="utf-8")
    assert result.attempted > 20
    assert result.failed == 0


def test_the_manual_has_every_setting_and_each_limits_default():
    manual = (DOCS / "hosting.md").read_text(encoding="utf-8")
    for limit in fields(Limits):
        assert f"| `THDAW_LIMIT_{limit.name.upper()}` | {limit.default} |" in manual
    named = set(re.findall(r'"(THDAW_[A-Z_]*[A-Z])"', source()))
    reading = (SOURCE / "web/config_reading.py").read_text(encoding="utf-8")
    flags = re.findall(r'given\.\w+\("--([a-z-]+)"', reading)
    named |= {f"THDAW_{flag.replace('-', '_').upper()}" for flag in flags}
    assert len(named) > 10
    assert [name for name in named if f"| `{name}` |" not in manual] == []


def test_the_servers_catalogue_has_just_what_the_code_says():
    used = set(re.findall(r'"(server\.[a-z_.]*[a-z])"', source()))
    for words in map(words_for, LANGUAGES):
        assert {re.sub(r"\.(one|other)$", "", key) for key in words.area("server")} == used
