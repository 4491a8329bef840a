"""A bundle's launcher. A double-click opens the table; with any argument it is the command line."""

import sys
from contextlib import suppress
from typing import NoReturn

from thdaw import cli
from thdaw.words import Words

from .app import BAD_INPUT, reporting
from .shared import words_of


def main() -> NoReturn:
    if sys.argv[1:]:
        cli.main()
    status = reporting(None, _open_table)
    # A window that a double-click opened would close before its complaint was read.
    if status == BAD_INPUT and sys.stdin and sys.stdin.isatty():
        with suppress(EOFError, KeyboardInterrupt):
            input(words_of(None)("hosting.launcher.press_enter"))
    sys.exit(status)


def _open_table(words: Words) -> None:
    # Imported here, so that the command line starts without the database library.
    from .double_click import open_table

    open_table(words)


if __name__ == "__main__":
    main()
