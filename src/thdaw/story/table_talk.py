"""What a GM says to the players in the middle of narrating: a question to them, or a rule.

Prepared words are known to be story. Nothing records what a typed line is, so there it is known by
patterns in each language's `print.toml`. The Chronicle moves it to the margin and never drops it,
so a wrong guess costs a sentence only its place.
"""

import re
from functools import cache
from itertools import pairwise

from thdaw.words import LANGUAGES, words_for
from thdaw.words.prose import BETWEEN_SENTENCES

from .markup import Block, Span, as_blocks

#: More is no aside, and a margin could not hold it.
_LONGEST = 400
_QUOTED = re.compile(
    r"“[^“”]*”|«[^«»]*»|\"[^\"]*\"|(?<!\w)['‘][^‘]{0,600}?['’](?!\w)|^[—–].*", re.M
)


@cache
def _signs(name: str) -> re.Pattern[str]:
    """Of every language, since a GM need not write in the reader's."""
    return re.compile("|".join(words_for(each)(f"print.table_talk.{name}") for each in LANGUAGES))


def apart(text: str) -> tuple[list[Block], str]:
    """The story, and what was said to the table. Between them they have every word."""
    blocks = as_blocks(text)
    if "?" not in text and not _signs("rule").search(text):
        return blocks, ""
    story, asides = [], []
    for block in blocks:
        whole = "".join(span.text for span in block.spans)
        # A list, a quotation, a title or a link is something that is being shown.
        is_shown = block.within or block.title or any(span.link for span in block.spans)
        cuts = [] if is_shown else _table_talk_in(whole)
        asides += [whole[start:end].strip() for start, end in cuts]
        if spans := _without(block.spans, cuts) if cuts else block.spans:
            story.append(block._replace(spans=spans))
    aside = " ".join(asides)
    return (story, aside) if len(aside) <= _LONGEST else (blocks, "")


def _table_talk_in(paragraph: str) -> list[tuple[int, int]]:
    """Where each such sentence begins and ends. Nothing that someone in the story says is one."""
    unquoted = _QUOTED.sub(_blanked, paragraph)
    starts = [0, *(gap.end() for gap in BETWEEN_SENTENCES.finditer(unquoted)), len(paragraph)]
    return [
        (start, end)
        for start, end in pairwise(starts)
        if "\0" not in (sentence := unquoted[start:end].strip()) and _is_table_talk(sentence)
    ]


def _blanked(quoted: re.Match[str]) -> str:
    """A quotation that ends a sentence still does."""
    ends = quoted[0][-2:].strip(" ”»\"'’").endswith(tuple(".!?…"))
    return "\0" * (len(quoted[0]) - ends) + "." * ends


def _is_table_talk(sentence: str) -> bool:
    if len(sentence) > _LONGEST:
        return False
    asks = sentence.rstrip(" !)").endswith("?") and _signs("question").search(sentence.lower())
    return bool(asks or _signs("rule").search(sentence))


def _without(spans: tuple[Span, ...], cuts: list[tuple[int, int]]) -> tuple[Span, ...]:
    gone = {at for start, end in cuts for at in range(start, end)}
    kept, start = [], 0
    for span in spans:
        if text := "".join(it for at, it in enumerate(span.text, start) if at not in gone):
            kept.append(span._replace(text=text))
        start += len(span.text)
    while kept and not kept[-1].text.strip():
        kept.pop()
    return (*kept[:-1], kept[-1]._replace(text=kept[-1].text.rstrip())) if kept else ()
