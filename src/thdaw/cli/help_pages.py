"""`--help`, from the catalogues: Typer's own is in English only."""

from collections.abc import Iterable, Sequence
from typing import Any

from typer.core import TyperCommand

from thdaw.words import Words

from .terminal import say, wrapped
from .usage import choices_of, name_of


def show_overview(words: Words, commands: Iterable[str]) -> None:
    say(words("cli.help.usage", line=words("cli.help.overview_line")), "")
    say(*wrapped(words("cli.help.about")))
    summaries = [(name, words(f"cli.command.{name}.summary")) for name in commands]
    _section(words("cli.help.commands"), summaries)
    _section(
        words("cli.help.options"),
        [
            ("--lang", words("cli.option.lang")),
            ("--version", words("cli.option.version")),
            ("-h, --help", words("cli.option.help")),
        ],
    )
    _examples(words, words("cli.help.example"))


def show_command(words: Words, name: str, command: TyperCommand) -> None:
    needed = [
        _spelled(each) if each.required else f"[{_spelled(each)}]"
        for each in command.params
        if each.required or each.param_type_name == "argument"
    ]
    line = " ".join(["thdaw", name, *needed, words("cli.help.options_mark")])
    say(words("cli.help.usage", line=line), "", *wrapped(words(f"cli.command.{name}.summary")))
    if words.has(f"cli.command.{name}.details"):
        say("", *wrapped(words(f"cli.command.{name}.details")))
    shown = [each for each in command.params if not getattr(each, "hidden", False)]
    rows = [(_spelled(each, every_name=True), _described(words, each)) for each in shown]
    _section(words("cli.help.options"), [*rows, ("-h, --help", words("cli.option.help"))])
    _examples(words, words(f"cli.command.{name}.example"))


def _spelled(parameter: Any, *, every_name: bool = False) -> str:
    choices = "|".join(choices_of(parameter))
    if parameter.param_type_name == "argument":
        return choices or name_of(parameter)
    names = sorted(parameter.opts, key=len)
    spelled = ", ".join(names) if every_name else str(names[0])
    if parameter.is_flag:
        return spelled
    return f"{spelled} {parameter.metavar or choices or parameter.name.upper()}"


def _described(words: Words, parameter: Any) -> str:
    text = words(parameter.help or f"cli.option.{parameter.name}")
    if parameter.default is not False and parameter.default not in (None, "", (), []):
        text += " " + words("cli.help.default", value=parameter.default)
    if parameter.envvar:
        text += " " + words("cli.help.variable", name=parameter.envvar)
    return text


def _section(title: str, rows: Sequence[tuple[str, str]]) -> None:
    margin = min(max(len(name) for name, _ in rows), 24) + 4
    say("", title)
    for name, text in rows:
        lines = wrapped(text, margin)
        if len(name) + 4 > margin:
            say(f"  {name}", *lines)
        else:
            say(f"  {name}".ljust(margin) + lines[0].lstrip(), *lines[1:])


def _examples(words: Words, text: str) -> None:
    lines = text.strip().splitlines()
    say("", words("cli.help.examples"), *[f"  {line}" for line in lines])
