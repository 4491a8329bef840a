"""Writing to a terminal that may not be one, and keeping users' text from steering it."""

import codecs
import errno
import io
import json
import os
import re
import shutil
import stat
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

# Control characters, line separators, bidirectional overrides and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_STAND_INS = str.maketrans("♣♥♠♦“”«»’−–—·×█…", 'CHSD""""\'----x#.') | {
    ord("±"): "+/-",
    ord("→"): "->",
}
_LONGEST_COMPLAINT = 600


def plain(text: object) -> str:
    """One line in which every character stands only for itself."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def say(*lines: object) -> None:
    """Print these lines, or an empty one."""
    print("\n".join(map(plain, lines)), flush=True)


def say_json(value: object) -> None:
    unicode = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    text = json.dumps(value, indent=2, ensure_ascii=not unicode)
    print(_UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text), flush=True)


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]], *, text: int = 1) -> None:
    """Print columns. The first `text` of them are set to the left, the figures to the right."""
    from rich.cells import cell_len

    lines = [[plain(cell) for cell in row] for row in (header, *rows) if row]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = [
            cell + gap if column < text else gap + cell
            for column, (cell, gap) in enumerate(zip(line, gaps, strict=True))
        ]
        say("  ".join(cells).rstrip())


def wrapped(text: str, margin: int = 0) -> list[str]:
    width = max(min(shutil.get_terminal_size().columns, 100), 60)
    indent = " " * margin
    return textwrap.wrap(
        text, width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def complain(text: str) -> None:
    line = plain(text)
    if len(line) > _LONGEST_COMPLAINT:
        line = f"{line[: _LONGEST_COMPLAINT // 2]}…{line[-_LONGEST_COMPLAINT // 2 :]}"
    print(f"thdaw: {line}", file=sys.stderr, flush=True)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup or emoji codes in what it is given."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def survive_any_encoding() -> None:
    """Where the terminal lacks a character, print the nearest that it has."""
    codecs.register_error("thdaw", _stand_in)
    for name in ("stdout", "stderr"):
        # A service may be started with either one closed.
        stream = getattr(sys, name) or Path(os.devnull).open("w")  # noqa: SIM115
        setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding_for(stream), errors="thdaw")


def _encoding_for(stream: io.TextIOWrapper) -> str:
    """Windows gives pipes and files an old code page, which has no suits."""
    chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
    return "utf-8" if sys.platform == "win32" and not chosen else stream.encoding


def is_closed_pipe(error: Exception) -> bool:
    """Whether this is from writing to a reader that has left, as `head` does."""
    if isinstance(error, BrokenPipeError):
        return True
    # Windows calls that an invalid argument.
    return (
        sys.platform == "win32"
        and isinstance(error, OSError)
        and (error.errno, error.filename) == (errno.EINVAL, None)
        and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    )


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end].translate(_STAND_INS)
    letters = [c for c in unicodedata.normalize("NFKD", lacking) if not unicodedata.combining(c)]
    return "".join(letters).encode("ascii", "replace").decode(), error.end
