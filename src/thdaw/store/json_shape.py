"""Refusing JSON by its shape alone, before a parser builds any of it."""

import re
from collections.abc import Iterator
from itertools import accumulate

from thdaw.errors import Invalid

DEEPEST = 32
# What a parser builds costs about 40 bytes a mark. Exports spend five characters or more on one.
_CHARACTERS_A_MARK = 4
_FREE_MARKS = 20_000
_MARKS_A_CONTAINER = 2
_MARKS_A_NEW_TEXT = 3
_CHUNK = 2**18
_NOT_BRACKETS = re.compile(r"[^\[\]{}]+")
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}


def check(text: str) -> None:
    """Passes what a parser can hold in a small multiple of the text's own size."""
    # Most commands are too short to be deep or crowded.
    if len(text) < _FREE_MARKS and text.count("{") + text.count("[") <= DEEPEST:
        return
    depth, spare = 0, _FREE_MARKS + len(text) // _CHARACTERS_A_MARK
    for outside, texts in _split(text):
        brackets = _NOT_BRACKETS.sub("", outside)
        depths = list(accumulate(map(_STEPS.__getitem__, brackets), initial=depth))
        if max(depths) > DEEPEST:
            raise Invalid("server.json_deep", most=DEEPEST)
        depth = depths[-1]
        spare -= (
            outside.count(",")
            + outside.count(":")
            + _MARKS_A_CONTAINER * (brackets.count("[") + brackets.count("{"))
            + _MARKS_A_NEW_TEXT * len(set(texts))
        )
        if spare < 0:
            raise Invalid("server.json_crowded")


def _split(text: str) -> Iterator[tuple[str, list[str]]]:
    """For each chunk, all that is outside quotes, and the texts inside them."""
    inside, carried = 0, ""
    for start in range(0, len(text), _CHUNK):
        chunk = (carried + text[start : start + _CHUNK]).replace("\\\\", "").replace('\\"', "")
        carried = "\\" if chunk.endswith("\\") else ""
        parts = chunk.split('"')
        yield "".join(parts[inside::2]), parts[1 - inside :: 2]
        inside = (inside + len(parts) - 1) % 2
