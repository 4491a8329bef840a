"""Finding the command that was asked for, running it, and reporting what went wrong."""

import os
import sys
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from importlib import import_module

import typer
from typer.core import TyperCommand

from thdaw.rules.values.refusal import Refusal
from thdaw.words import Words

from . import INTERRUPTED, help_pages, terminal, usage
from .shared import BadInput, words_of

#: Each command's module. Only the one that runs is imported.
COMMANDS = {
    "serve": "serve",
    "challenge": "challenge",
    "odds": "odds",
    "abilities": "abilities",
    "simulate": "simulate",
    "print": "print_",
    "tables": "tables",
    "gm-link": "gm_link",
    "host-link": "host_link",
    "backup": "backup",
    "restore": "restore",
    "export": "export",
    "import": "import_",
}
BAD_INPUT = 2
BROKEN_PIPE = 141


def run(arguments: Sequence[str]) -> int:
    """Run `thdaw` with these arguments, and return its exit status."""
    language, rest = _take_language(arguments)
    return reporting(language, lambda words: _dispatch(words, language, rest))


def reporting(language: str | None, work: Callable[[Words], None]) -> int:
    """Do the work, say in one line what went wrong, and return the exit status."""
    terminal.survive_any_encoding()
    words = words_of(None)
    try:
        words = words_of(language)
        work(words)
    except typer.Exit as leaving:
        return leaving.exit_code
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except (BadInput, Refusal, OSError, MemoryError, typer.TyperException) as error:
        if terminal.is_closed_pipe(error):
            # Python flushes once more on its way out, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return BROKEN_PIPE
        terminal.complain(usage.explain(words, error))
        return BAD_INPUT
    return 0


def load(name: str) -> TyperCommand:
    if name not in COMMANDS:
        for meant in get_close_matches(name, COMMANDS, n=1):
            raise BadInput("cli.error.mistyped_command", text=name, meant=meant)
        raise BadInput("cli.error.unknown_command", text=name, commands=", ".join(COMMANDS))
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, add_help_option=False, context_settings={"allow_extra_args": True})(
        import_module(f".{COMMANDS[name]}", __package__).run
    )
    command = typer.main.get_command(app)
    assert isinstance(command, TyperCommand)
    return command


def _dispatch(words: Words, language: str | None, arguments: list[str]) -> None:
    name, *rest = arguments or ["--help"]
    if name == "help" and rest:
        name, rest = rest[0], ["--help"]
    if name in ("--help", "-h", "help"):
        help_pages.show_overview(words, COMMANDS)
    elif name == "--version":
        from importlib.metadata import version

        terminal.say(f"thdaw {version('thdaw')}")
    elif "--help" in rest or "-h" in rest:
        help_pages.show_command(words, name, load(name))
    else:
        command = load(name)
        if language and any("--lang" in parameter.opts for parameter in command.params):
            rest = ["--lang", language, *rest]
        with usage.parse(command, rest) as context:
            command.invoke(context)


def _take_language(arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    """Read `--lang` wherever it stands: the parser's own complaints must be in that language."""
    language = None
    rest = []
    remaining = iter(arguments)
    for argument in remaining:
        if argument == "--":
            rest += [argument, *remaining]
        elif argument == "--lang":
            language = next(remaining, "")
        elif argument.startswith("--lang="):
            language = argument.removeprefix("--lang=")
        else:
            rest.append(argument)
    return language, rest
