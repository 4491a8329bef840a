"""The examples in the manual and in `--help` do what they say."""

import doctest
import re
from pathlib import Path

import pytest

from thdaw import prep
from thdaw.cli.app import COMMANDS
from thdaw.store import Store, locate
from thdaw.tables import creating
from thdaw.words import words_for

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def typed(thdaw, tmp_path):
    """Run a line of the manual, where `ID` stands for a stored demo table's."""
    with Store(locate(tmp_path / "data", None)) as store:
        table = creating.save(store, creating.fresh("", prep.demo("en"), True))

    def ran(line):
        status, out, err = thdaw(re.sub(r"\bID\b", table.id, line.removeprefix("thdaw")))
        assert status == (2 if err else 0), line
        return (out + err).replace(table.id, "ID")

    return ran


@pytest.mark.parametrize("page", ["command-line.md", "odds.md"])
def test_each_transcript_in_the_manual(typed, page):
    blocks = re.findall(r"```console\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.MULTILINE)
    assert examples
    for line, promised in examples:
        shown = typed(line)
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(promised, shown, flags), f"{line}\n{shown}"


def test_the_python_in_the_manual():
    text = (DOCS / "odds.md").read_text("utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "odds.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


def test_the_manual_names_every_command_and_option(thdaw):
    manual = (DOCS / "command-line.md").read_text("utf-8")
    for name in COMMANDS:
        assert f"thdaw {name}" in manual
        options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", thdaw(f"{name} --help").out, re.MULTILINE)
        assert [option for option in options if option not in manual] == []


@pytest.mark.parametrize("language", ["en", "it"])
def test_each_example_in_the_help(typed, language):
    # `serve` does not return; the hosting tests start it.
    for name in [name for name in COMMANDS if name != "serve"]:
        for line in words_for(language)(f"cli.command.{name}.example").splitlines():
            assert not typed(line).startswith("thdaw:"), line
