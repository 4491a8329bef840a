"""TOML after a word processor or a phone's keyboard has been at it."""

import re
import tomllib
from typing import Any

from thdaw.rules import Malformed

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
    | ["“”„«](?P<double>[^\n]*?)["“”»]{_AFTER}
    | ['‘’](?P<single>[^\n]*?)['‘’]{_AFTER}
    | ["“”„«'‘’][^\n]*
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


def parse(text: str) -> dict[str, Any]:
    """Valid TOML is read as it is. Only otherwise are curly quotes or a chat's fence put right."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        pass
    try:
        return tomllib.loads(_TOKEN.sub(_mend, text))
    except (ValueError, RecursionError) as error:
        raise _explained(text, str(error)) from None


def _mend(token: re.Match[str]) -> str:
    if token["closed"]:
        return f'"""{token["long"]}"""'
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
    if not found and not complaint.endswith("end of document)"):
        return Malformed("prep.setup.foreign")
    line = int(found[1]) if found else text.count("\n") + 1
    cause = next((key for start, key in _CAUSES.items() if complaint.startswith(start)), None)
    cause = cause or "syntax" if found or cause == "twice" else "cut"
    return Malformed(f"prep.line.{cause}", line=line, text=excerpt(text.split("\n")[line - 1]))


def excerpt(text: str) -> str:
    """Enough of a text to recognise it by, on one line."""
    text = " ".join(text.split())
    return text if len(text) <= _EXCERPT else text[:_EXCERPT] + "…"
