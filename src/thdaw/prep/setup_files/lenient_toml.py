"""TOML after a word processor or a phone's keyboard has been at it."""

import re
import tomllib
from contextlib import suppress
from itertools import pairwise
from typing import Any

from thdaw.rules import Malformed

from . import toml_shape

_DOUBLE = '["“”„]'
_GAP = r"[^\S\n]*+"
#: What can follow a text: the line's end, a bracket, a comment, or a comma and another item.
_AFTER = rf"""(?={_GAP}(?:$|[\]}}\#=]|,{_GAP}(?:$|[\]{{\#"“”„«'‘’]|[\w-]++{_GAP}=)))"""
_TOKEN = re.compile(
    rf"""
      \#[^\n]*
    | '''.*?(?:'{{3,5}}|\Z)
    | {_DOUBLE}{{3}}(?P<long>(?:\\.|.)*?)(?:(?P<closed>{_DOUBLE}{{3}})(?!{_DOUBLE})|\Z)
    | "(?:[^"\\\n]|\\.)*+"{_AFTER}
    | '[^'\n]*+'{_AFTER}
    | ["“”„«](?P<double>[^\n]*?)(?:["”»]|“(?!\#)){_AFTER}
    | ['‘’](?P<single>[^\n]*?)['‘’]{_AFTER}
    | ["“”„«'‘’][^\n]*
    | ^[ \t]*+(?P<key>\w[\w ♦♢\ufe0f-]{{0,40}}?)(?={_GAP}=)
    | (?P<space>^```\w*$|[\u00a0\u2007\u202f\u200b\ufeff])
    | \b(?P<truth>True|TRUE|False|FALSE)\b
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
#: How `tomllib` begins its complaint, and our key for it.
_CAUSES = {
    "Cannot overwrite": "twice",
    "Cannot declare": "twice",
    "Duplicate": "twice",
    "Invalid value": "unquoted",
    "Unescaped": "backslash",
    "Invalid hex": "backslash",
    "Illegal character '\\n'": "unclosed",
}
_EXCERPT = 60
#: A comment whose first quote closes something. An apostrophe inside a word is no quote.
_CLOSING_FIRST = {
    '"': re.compile(r'[^"“”„«»]*+(?<![\s(\[])["“”»]'),
    # Not `*+`: before Python 3.11.5, that keeps what a failed last try has passed over.
    "'": re.compile(r"(?>(?:[^'‘’]++|(?<=\w)['’](?=\w))*)(?<![\s(\[])['‘’]"),
}


def parse(text: str) -> dict[str, Any]:
    """Valid TOML is read as it is. Only otherwise are curly quotes or a chat's fence put right."""
    with suppress(toml_shape.Refused, tomllib.TOMLDecodeError):
        return _read(text, text)
    try:
        return _read(_TOKEN.sub(_mend, text), text)
    except toml_shape.Refused as refused:
        raise _at_line(text, refused.line, refused.cause) from None
    except tomllib.TOMLDecodeError as error:
        raise _explained(text, str(error)) from None


def _read(text: str, typed: str) -> dict[str, Any]:
    toml_shape.check(text)
    # As it was typed, so that a name such as 1.10 keeps its last digit.
    table = tomllib.loads(text, parse_float=str)
    for before, token in pairwise(toml_shape.tokens(text)):
        if before["text"] and token["comment"] and _is_the_rest_of(before, token, text is typed):
            raise _at_line(typed, toml_shape.line_of(token), "hash")
    return table


def _is_the_rest_of(text: re.Match[str], comment: re.Match[str], was_valid: bool) -> bool:
    """In `"The door marked "#9" is shut"`, TOML sees a short text and then a comment."""
    if was_valid and comment.start() > text.end() and comment[0].startswith("# "):
        return False
    # Mending has made double quotes of any curly single ones.
    quotes = text[0][0] if was_valid else "\"'"
    return any(_CLOSING_FIRST[quote].match(comment[0]) for quote in quotes)


def _mend(token: re.Match[str]) -> str:
    if token["closed"]:
        return f'"""{token["long"]}"""'
    if token["key"]:
        return f'"{token["key"]}"'
    if token["space"]:
        return " "
    if token["truth"]:
        return token["truth"].lower()
    inner = token["single"] if token["double"] is None else token["double"]
    if inner is None:
        return token[0]
    return '"' + re.sub(r'\\.|"', lambda found: found[0].rjust(2, "\\"), inner) + '"'


def _explained(text: str, complaint: str) -> Malformed:
    found = re.search(r"at line (\d+), column \d+\)$", complaint)
    line = int(found[1]) if found else text.count("\n") + 1
    cause = next((key for start, key in _CAUSES.items() if complaint.startswith(start)), None)
    cause = cause or "syntax" if found or cause == "twice" else "cut"
    return _at_line(text, line, cause)


def _at_line(text: str, line: int, cause: str) -> Malformed:
    return Malformed(f"prep.line.{cause}", line=line, text=excerpt(text.split("\n")[line - 1]))


def excerpt(text: str) -> str:
    """Enough of a text to recognise it by, on one line."""
    text = " ".join(text.split())
    return text if len(text) <= _EXCERPT else text[:_EXCERPT] + "…"
