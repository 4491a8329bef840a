"""A chapter before it is worded, while what comes later can still change it."""

from itertools import groupby
from typing import NamedTuple

from thdaw.story.markup import as_plain
from thdaw.story.quoting import quotable
from thdaw.words import Names, Words
from thdaw.words.prose import BETWEEN_SENTENCES

from .asides import before_a_correction
from .book import Heading, Margin, Passage, Prose, Told
from .challenges import Challenge

#: The fewest letters that recall a paragraph. Its sentence is then finished.
_RECALLED = 30


class Call(NamedTuple):
    challenge: Challenge


class Return(NamedTuple):
    """To a scene that has been told of before."""

    name: str
    #: That was in an earlier chapter, so it has a heading in this one too.
    headed: bool = False


class Breach(NamedTuple):
    """A defence has fallen. If the GM has told how, that is a note on its Challenge."""

    said: str
    by: Challenge | None


class ReadOut(NamedTuple):
    """What the GM had prepared for the way that a Challenge had gone at the time."""

    prose: Prose
    of: Challenge
    branch: str


class Joining(NamedTuple):
    names: list[str]


Drafted = Passage | Challenge | Call | Return | Breach | ReadOut | Joining
Draft = list[Drafted]


def passages_of(draft: Draft, words: Words, names: Names) -> list[Passage]:
    passages: list[Passage] = []
    # From its end, so as to know whether anything comes of a return or a game session.
    for each in reversed(draft):
        passages += reversed(_worded(each, passages[-1] if passages else None, words, names))
    return _flowing(passages[::-1])


def once(passage: Passage, read_out: set[str], words: Words) -> Passage:
    """Prepared words that come round again, as in a second try, are recalled by how they begin."""
    if not (isinstance(passage, Prose) and passage.kind == "narration" and not passage.typed):
        return passage
    if passage.text not in read_out:
        read_out.add(passage.text)
        return passage
    text = " ".join(as_plain(passage.text).split())
    ends = BETWEEN_SENTENCES.search(text, _RECALLED)
    if not ends:
        return passage
    return Told("play", words("print.told.as_before", text=quotable(words, text[: ends.start()])))


def _worded(each: Drafted, following: Passage | None, words: Words, names: Names) -> list[Passage]:
    match each, following:
        case Call(challenge), _:
            return challenge.opening(words, names) if challenge.is_told else []
        case Challenge() as challenge, _:
            return challenge.ending(words, names)
        case Breach(said, by), _:
            if by and by.is_narrated:
                by.margin.notes.append(said)
                return []
            return [Told("play", said)]
        case ReadOut(prose, of, branch), _:
            holds = of.branch == branch
            return [prose if holds else Margin(notes=[before_a_correction(words, prose)])]
        case Joining(crew), _:
            who = words.listed(crew)
            return [Told("play", words("print.told.joins", who=who, count=len(crew)))]
        case Return(), None | Heading("scene") | Told("return"):
            return []
        case Heading("session"), None | Heading("session"):
            return []
        case Return(name, headed=True), _:
            return [Heading("scene", name)]
        case Return(name), _:
            return [Told("return", words("print.told.back", name=quotable(words, name)))]
    assert isinstance(each, Passage)
    return [each]


def _flowing(passages: list[Passage]) -> list[Passage]:
    """Our sentences run on as one paragraph, beside its margin."""
    ordered: list[Passage] = []
    for each in passages:
        last = ordered[-1] if ordered else None
        is_stake = isinstance(last, Told) and last.kind == "stake"
        ordered.insert(len(ordered) - (is_stake and isinstance(each, Margin)), each)
    flowing: list[Passage] = []
    for kind, run in groupby(ordered, lambda it: isinstance(it, Told) and it.kind):
        same = list(run)
        texts = [each.text for each in same if isinstance(each, Told)]
        flowing += [Told(kind, " ".join(texts))] if kind and kind != "stake" else same
    return flowing
