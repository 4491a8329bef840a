"""Refusing TOML by its shape alone. `tomllib` takes gigabytes for one long dotted key."""

import re
from collections.abc import Iterator

#: A set-up file written all on one line nests seven deep.
DEEPEST = 8
#: A campaign of 50 scenes in two languages has about 10,000.
MOST_ITEMS = 100_000
_LONGEST_WORD = 100

# Texts and comments end where they do for `tomllib`. So does a text that is left open, since
# `tomllib` reads no further.
_TOKEN = re.compile(
    r"""
      (?P<text>
          "{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5}
        | '{3} (?: [^']++ | '(?!'') )*+ '{0,5}
        | " (?: [^"\\\n]++ | \\. )*+ "?
        | ' [^'\n]*+ '?
      )
    | (?P<comment> \#[^\n]*+ )
    | (?P<word> [\w+:-]++ )
    | [^ \t]
    """,
    re.VERBOSE | re.DOTALL,
)
#: TOML would make 31 of a name such as 0x1F, and 1000 of 1_000.
_RESPELT_NUMBER = re.compile(r"0[xob].*|\+\d+|\d+(_\d+)+")


class Refused(Exception):
    """`cause` is a key of `prep.line`."""

    def __init__(self, cause: str, line: int) -> None:
        self.cause, self.line = cause, line


def tokens(text: str) -> Iterator[re.Match[str]]:
    return _TOKEN.finditer(text)


def line_of(token: re.Match[str]) -> int:
    return token.string.count("\n", 0, token.start()) + 1


def check(text: str) -> None:
    depth = dots = items = 0
    last = ""
    for token in tokens(text):
        mark = token.lastgroup or token[0]
        if mark in ("[", "{"):
            depth += 1
        elif mark in ("]", "}"):
            depth = max(depth - 1, 0)
        if mark == ".":
            dots += 1
        elif mark not in ("text", "word") or last != ".":
            dots = 0
        items += mark in ("=", ",", ".", "[", "{")
        if max(depth, dots) > DEEPEST:
            raise Refused("deep", line_of(token))
        if items > MOST_ITEMS:
            raise Refused("crowded", line_of(token))
        if mark == "word" and (
            len(token[0]) > _LONGEST_WORD or (last == "=" and _RESPELT_NUMBER.fullmatch(token[0]))
        ):
            raise Refused("unquoted", line_of(token))
        last = mark
