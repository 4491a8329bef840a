"""Two people's edits of one text, as one text in which neither is lost.

They are merged by lines, then by words. It is written on `difflib` because merge3 is under the GPL,
which the bundles would then be too.
"""

import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

_WORDS = re.compile(r"\w+|\W").findall
# Comparing costs the square of this. Beyond it, all between the first and last change is one edit.
_MOST_COMPARED = 600
#: Between two versions of a text that must stay on one line.
_OR = " / "

Parts = list[str]


class Merged(NamedTuple):
    text: str
    #: Both changed the same words, so both versions are in the text.
    clashed: bool = False


class _Edit(NamedTuple):
    start: int
    end: int
    new: Parts
    mine: bool


def merge(began: str, theirs: str, mine: str, *, lines: bool = True) -> Merged:
    """`mine` was made from `began`, which has meanwhile become `theirs`."""
    if theirs in (began, mine):
        return Merged(mine)
    if mine == began:
        return Merged(theirs)
    if not lines:
        joined = _by_words(began, theirs, mine)
        return Merged(joined or _OR.join(filter(None, (theirs, mine))), not joined)
    merged, clashed = [], False
    for old, one, other in _stretches(_lines(began), _lines(theirs), _lines(mine)):
        if (agreed := _agreed(old, one, other)) is not None:
            merged += agreed
        elif old and (joined := _by_words(*map("\n".join, (old, one, other)))):
            merged.append(joined)
        else:
            merged += [line for line in one if line in other or line not in old]
            merged += [line for line in other if line not in one and line not in old]
            clashed = clashed or bool(old)
    return Merged("\n".join(merged), clashed)


def merge_fields(
    began: Mapping[str, str], current: object, written: Mapping[str, str], lines: set[str]
) -> tuple[dict[str, str], bool]:
    """Each written text merged with `current`'s attribute of its name, and whether any clashed."""
    merged = {
        name: merge(began[name], getattr(current, name), text, lines=name in lines)
        for name, text in written.items()
        if name in began
    }
    texts = {name: each.text for name, each in merged.items()}
    return texts, any(each.clashed for each in merged.values())


def _lines(text: str) -> Parts:
    return text.split("\n") if text else []


def _by_words(began: str, theirs: str, mine: str) -> str:
    """Empty if both changed the same words, or one added to what the other changed."""
    stretches = _stretches(_WORDS(began), _WORDS(theirs), _WORDS(mine), touching=True)
    agreed = [_agreed(*each) for each in stretches]
    return "" if None in agreed else "".join(word for each in agreed for word in each or ())


def _agreed(old: Parts, one: Parts, other: Parts) -> Parts | None:
    return other if one in (old, other) else one if other == old else None


def _stretches(
    old: Parts, theirs: Parts, mine: Parts, *, touching: bool = False
) -> Iterator[tuple[Parts, Parts, Parts]]:
    """The three texts side by side, cut wherever no edit lies across the cut.

    With `touching`, two edits that meet are not cut apart either.
    """
    edits = sorted([*_edits(old, theirs, mine=False), *_edits(old, mine, mine=True)])
    done = 0
    while edits:
        group = [edits.pop(0)]
        start, end = group[0].start, group[0].end
        while edits and (edits[0].start < end + touching or edits[0].end == start):
            group.append(edits.pop(0))
            end = max(end, group[-1].end)
        yield (old[done:start],) * 3
        one, other = (_applied(old, start, end, group, mine=side) for side in (False, True))
        yield old[start:end], one, other
        done = end
    yield (old[done:],) * 3


def _edits(old: Parts, new: Parts, *, mine: bool) -> list[_Edit]:
    shorter = min(len(old), len(new))
    head = next((n for n in range(shorter) if old[n] != new[n]), shorter)
    tail = next((n for n in range(shorter - head) if old[~n] != new[~n]), shorter - head)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(old), len(new)) > _MOST_COMPARED:
        return [_Edit(head, head + len(old), new, mine)]
    return [
        _Edit(head + start, head + end, new[first:last], mine)
        for kind, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]


def _applied(old: Parts, start: int, end: int, edits: list[_Edit], *, mine: bool) -> Parts:
    parts = []
    for edit in edits:
        if edit.mine == mine:
            parts += old[start : edit.start] + edit.new
            start = edit.end
    return parts + old[start:end]
