"""What every command needs: the reader's language, `--json`, and a way to refuse.

An option's `help` is a catalogue key. Without one, `cli.option.<parameter>` is used.
"""

import locale
import os
from typing import Annotated

import typer

from thdaw.words import LANGUAGES, Words, choose_language, words_for

Lang = Annotated[str | None, typer.Option("--lang", metavar="|".join(LANGUAGES))]
Json = Annotated[bool, typer.Option("--json", help="cli.option.json")]


class BadInput(Exception):
    """Ends the command with status 2 and one line: the text under this catalogue key."""

    def __init__(self, key: str, /, **params: object) -> None:
        super().__init__(key)
        self.key = key
        self.params = params


def words_of(language: str | None) -> Words:
    """The language of `--lang`, or else of the locale."""
    if language is None:
        return words_for(_locale_language())
    chosen = choose_language(language)
    if not language.strip().lower().startswith(chosen):
        raise BadInput("cli.error.unknown_language", text=language, known=", ".join(LANGUAGES))
    return words_for(chosen)


def _locale_language() -> str:
    # As in gettext, the first variable that is set decides, even for a language that we lack.
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return choose_language(os.environ[variable])
    try:
        name = locale.getlocale()[0] or ""
    except ValueError:
        name = ""
    # Windows spells the language out, as in `Italian_Italy`.
    return choose_language(name, locale.normalize(name.partition("_")[0].lower()))
