"""The Chronicle as pages: a column of text, and beside it a margin for the cards."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from math import ceil, inf
from textwrap import wrap

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import CondPageBreak, Flowable, PageBreak

from thdaw import slow
from thdaw.story.markup import Span, as_blocks
from thdaw.words import Words

from . import book_look as look
from .book import Book, Chapter, Figure, Heading, Margin, Passage, Person, Prose, Told, Written
from .book_look import EDGE, MARGIN
from .book_parts import (
    Bookmark,
    Contents,
    Gap,
    Illustration,
    InMargin,
    LastWords,
    Portrait,
    Rule,
    Stack,
    draw_portrait,
)
from .document import make_pdf
from .floating import Barrier
from .parts import ALL, Drawn, Masthead, grid
from .pictures import Fitted, fitted
from .text import Text, formatted

#: What hangs in the margin in one piece must fit a page: in points, and in the widest letters.
_TALLEST_NOTE, _LONGEST_NOTE = 480, 700
#: What a heading needs below it to stay on its page.
_SOME_LINES = 50
#: The height of a title of one line, with its rule.
_OPENING = 90
_LAST_LINES = 3
#: What a chapter needs to begin on a page: its title, a heading or two, and some lines.
_CHAPTER = 290
_IN_A_ROW = 3
#: As a share of the page.
_SHORT_HANDOUT = 0.35
_ENDING = ("summary", "cliffhanger")
#: The greatest height of a picture, by whether it is detailed.
_FIGURE = {False: 230, True: 380}


def pdf_of(book: Book, words: Words, written: Written, paper: str) -> bytes:
    def content(width: float, height: float) -> list[Flowable]:
        return list(_Pages(words, written, width, height).whole(book))

    return make_pdf(words, paper, book.title, content, begun=0.5)


class _Pages:
    def __init__(self, words: Words, written: Written, width: float, height: float) -> None:
        self._words, self._written, self._width, self._height = words, written, width, height
        self._column = width - EDGE - MARGIN
        self._done, self._total = 0, 0
        #: How much further the latest note hangs down the margin.
        self._taken = 0.0

    def whole(self, book: Book) -> Iterator[Flowable]:
        self._total = sum(len(chapter.passages) for chapter in book.chapters)
        titles = [": ".join(filter(None, (it.label, it.title))) for it in book.chapters]
        cover = self._picture(book.cover, self._width - 2 * EDGE, self._height * 0.4)
        yield from self._title_page(book, cover)
        if cover and (book.crew or titles):
            yield PageBreak()
        if book.crew:
            yield from self._gallery(self._words("print.chronicle.crew"), book.crew)
        if len(titles) > 1:
            yield from self._contents(titles)
        for number, chapter in enumerate(book.chapters):
            # The story begins on a page of its own, unless that would leave one mostly empty.
            yield CondPageBreak(_CHAPTER if number else self._height * 0.55)
            yield Bookmark(titles[number], number)
            yield from self._opening(chapter, 0)
            yield from self._passages(chapter.passages)
        if book.targets:
            yield from self._gallery(self._words("print.campaign.targets"), book.targets)
        yield LastWords(book.last_words)

    def _title_page(self, book: Book, cover: Fitted | None) -> Iterator[Flowable]:
        """With no picture, the crew share it."""
        yield Gap(self._height * (0.17 if cover else 0.05))
        yield Masthead(self._words("print.chronicle.title"))
        yield Text(book.title, look.TITLE)
        if cover:
            paint = partial(cover.draw, x=(self._width - cover.width) / 2, y=22)
            yield Drawn(self._width, cover.height + 24, paint)
        yield from _formatted(book.setting, look.EPIGRAPH)

    def _contents(self, titles: Sequence[str]) -> Iterator[Flowable]:
        """On one page if a page can hold it. If not, its last lines stay together."""
        lines = [Contents(title, number) for number, title in enumerate(titles)]
        heights = [self._height_of(each) for each in lines]
        room = min(_OPENING + sum(heights), self._height - 1)
        yield from self._opening(Chapter(self._words("print.chronicle.contents")), room)
        yield from lines[:-_LAST_LINES]
        yield CondPageBreak(sum(heights[-_LAST_LINES:]))
        yield from lines[-_LAST_LINES:]

    def _opening(self, chapter: Chapter, room: float) -> Iterator[Flowable]:
        yield CondPageBreak(room)
        yield from (Gap(14), Rule(chapter.session)) if chapter.session else (Gap(26),)
        if chapter.title and chapter.label:
            yield Text(chapter.label.upper(), look.CHAPTER_LABEL)
        yield Text(chapter.title or chapter.label, look.CHAPTER)
        if chapter.aim:
            yield Text([Span(chapter.aim, italic=True)], look.AIM, ours=True)
        yield Rule()

    def _gallery(self, title: str, people: Sequence[Person]) -> Iterator[Flowable]:
        """Side by side, in rows as even as they can be."""
        width, count = (self._width - 2 * EDGE) / _IN_A_ROW, ceil(len(people) / _IN_A_ROW)
        each = ceil(len(people) / count)
        for at in range(0, len(people), each):
            cells = [self._framed(person, width) for person in people[at : at + each]]
            row = grid([cells], [width] * len(cells), ("BOTTOMPADDING", *ALL, 14))
            row.hAlign = "CENTER"
            height = min(row.wrap(self._width, inf)[1], self._height / 2)
            if not at:
                yield from self._opening(Chapter(title), _OPENING + height)
            yield from (CondPageBreak(height), row)

    def _framed(self, person: Person, width: float) -> list[Flowable]:
        picture = fitted(self._written.portrait(person), *look.LARGE_PORTRAIT, crop=True)
        x = (width - look.LARGE_PORTRAIT[0]) / 2
        paint = partial(draw_portrait, picture, person.card, (x, 5, *look.LARGE_PORTRAIT))
        return [
            Drawn(width, look.LARGE_PORTRAIT[1] + 9, paint),
            Text(person.name, look.CAPTION_NAME),
            Text([Span(person.remark, italic=True)], look.CAPTION_REMARK, ours=True),
            *_formatted(person.text, look.CAPTION),
        ]

    def _passages(self, passages: Sequence[Passage]) -> Iterator[Flowable]:
        """A note takes no room in the column, so the next waits until the margin is free."""
        passages = _beside_results(passages)
        described, leading, closing = False, _leading_to_results(passages), _closing(passages)
        for at, passage in enumerate(passages):
            self._done += 1
            slow.report(self._done, 2 * self._total)
            if described:
                described = False
                continue
            if not isinstance(passage, Told | Prose | Margin):
                yield from self._clear()
            if at in leading or at in closing or not _is_in_a_scene(passage):
                yield Barrier()
            if isinstance(passage, Prose) and passage.kind == "summary":
                yield CondPageBreak(self._room_for_ending(passages[at : at + 2]))
            if at in leading:
                yield from self._clear() if isinstance(passage, Margin) else ()
                yield CondPageBreak(self._room_for_result(passages[at : leading[at] + 1]))
            is_handout = isinstance(passage, Prose) and passage.kind == "handout"
            if is_handout and not (at and isinstance(passages[at - 1], Heading)):
                yield CondPageBreak(self._room_for_handout(passage))
            if isinstance(passage, Heading):
                yield CondPageBreak(_room_for(passages[at : at + 4]))
            if isinstance(passage, Figure):
                setting = _text_of(passage, passages[at + 1 : at + 2])
                described = setting is not None
                yield from self._figure(passage, setting)
            else:
                yield from self._set(passage)
        yield from (*self._clear(), Barrier())

    def _room_for_ending(self, passages: Sequence[Passage]) -> float:
        """A summary stays with its cliffhanger, unless they are long."""
        own = [it for it in passages if isinstance(it, Prose) and it.kind in _ENDING]
        return self._room_for_text(own, 1 / 4)

    def _room_for_result(self, passages: Sequence[Passage]) -> float:
        """They end with a turning point, and any note beside it may be longer than it is."""
        *before, _ = passages
        room = self._room_for_text(passages, 1 / 3)
        if isinstance(note := before[-1], Margin):
            reach = next(_notes(note)).reach
            room = max(room, self._room_for_text(before, 1 / 3) + reach)
        return room

    def _room_for_handout(self, handout: Passage) -> float:
        """A short one is not cut in two."""
        room = self._room_for_text([handout], 1)
        return room if room < self._height * _SHORT_HANDOUT else 0

    def _room_for_text(self, passages: Sequence[Passage], most: float) -> float:
        """`most` is a share of the page."""
        parts = [part for it in passages for part in self._flowables(it)]
        texts = [each for each in parts if isinstance(each, Text | Gap)]
        return min(sum(map(self._height_of, texts)), self._height * most)

    def _height_of(self, part: Flowable) -> float:
        return float(part.wrap(self._width, self._height)[1] + part.getSpaceAfter())

    def _clear(self) -> Iterator[Flowable]:
        if self._taken:
            yield Gap(self._taken)
        self._taken = 0

    def _set(self, passage: Passage) -> Iterator[Flowable]:
        for each in self._flowables(passage):
            if isinstance(each, InMargin):
                yield from (*self._clear(), CondPageBreak(each.reach))
                self._taken = each.reach
            elif isinstance(each, Text | Gap):
                self._taken = max(self._taken - self._height_of(each), 0)
            yield each

    def _figure(self, figure: Figure, setting: Prose | None) -> list[Flowable]:
        id, _, detailed = figure
        text = list(self._set(setting)) if setting else []
        uncut = self._room_for_handout(setting) if setting and detailed else 0
        width = self._width - 2 * EDGE if detailed else self._column
        picture = self._picture(id, width, _FIGURE[detailed], fine=detailed)
        middle = EDGE + width / 2
        if picture is None:
            return text
        return [Illustration(picture, middle, text, is_caption=detailed, uncut=uncut)]

    def _flowables(self, passage: Passage) -> Iterator[Flowable]:
        match passage:
            case Margin():
                yield from _notes(passage)
            case Heading("session", text):
                yield Rule(text)
            case Heading(_, text):
                yield Text(text, look.SCENE)
            case Person():
                yield from self._person(passage)
            case Told("stake" | "return", text):
                yield Text([Span(text, italic=True)], look.STAKE, ours=True)
            case Told(kind, text):
                yield Text(text, look.PROSE if kind == "play" else look.TURNING_POINT, ours=True)
            case Prose("summary" | "handout", text, title):
                yield from (CondPageBreak(_SOME_LINES), Gap(8))
                yield Text(title, look.BOX_TITLE)
                yield from _formatted(text, look.BOXED)
                yield Gap(8)
            case Prose("cliffhanger", text):
                yield from _formatted(text, look.CLIFFHANGER, italic=True)
            case Prose("speech", text, who):
                yield from _formatted(text, look.SPEECH, lead=f"{who}:")
            case Prose(kind, _, who):
                story, aside = passage.parts(self._words)
                if aside:
                    yield from _notes(aside)
                lead = f"{who} —" if who else ""
                yield from formatted(story, look.PROSE, lead=lead, italic=kind == "setting")

    def _person(self, person: Person) -> Iterator[Flowable]:
        """Their text goes beside their portrait."""
        picture = fitted(self._written.portrait(person), *look.PORTRAIT, crop=True)
        portrait = Portrait(picture, person.card) if picture or person.card else None
        style = look.BESIDE if portrait else look.INTRODUCED
        name = look.PERSON_BESIDE if portrait else look.PERSON
        texts = [Text(person.name, name), *_formatted(person.text, style)]
        yield from (Gap(5), CondPageBreak(look.PORTRAIT[1] + 10 if portrait else _SOME_LINES))
        yield from [portrait, *texts] if portrait else texts
        height = sum(map(self._height_of, texts))
        yield Gap(max(look.PORTRAIT[1] - height if portrait else 0, 0) + 8)

    def _picture(self, id: str, width: float, height: float, fine: bool = False) -> Fitted | None:
        return fitted(self._written.picture(id), width, height, fine=fine)


def _is_in_a_scene(passage: Passage) -> bool:
    """It may go before the scene's picture."""
    if isinstance(passage, Prose):
        return passage.kind in ("narration", "speech", "moment")
    return isinstance(passage, Told | Margin) and not _is_result(passage)


def _closing(passages: Sequence[Passage]) -> set[int]:
    """Where each scene's last Challenge, or last words, begin. Its picture comes before them."""
    places = set()
    for is_inside, run in groupby(enumerate(passages), lambda it: _is_in_a_scene(it[1])):
        if is_inside:
            own = dict(run)
            played = [at for at, it in own.items() if isinstance(it, Margin) and it.title]
            places.add(max(played or own))
    return places


def _text_of(figure: Figure, passages: Sequence[Passage]) -> Prose | None:
    """A scene's text, or the box that names a map or a letter."""
    kind = "handout" if figure.detailed else "setting"
    return next((it for it in passages if isinstance(it, Prose) and it.kind == kind), None)


def _beside_results(passages: Sequence[Passage]) -> list[Passage]:
    """A note that follows from a turning point, such as who advances, hangs beside it."""
    placed: list[Passage] = []
    for each in passages:
        is_note = isinstance(each, Margin) and not (each.title or each.cards)
        follows = is_note and bool(placed) and _is_result(placed[-1])
        placed.insert(len(placed) - follows, each)
    return placed


def _is_result(passage: Passage) -> bool:
    return isinstance(passage, Told) and passage.kind == "turning_point"


def _is_a_try(passage: Passage) -> bool:
    return isinstance(passage, Told) and passage.kind == "stake"


def _leading_to_results(passages: Sequence[Passage]) -> dict[int, int]:
    """Each turning point's place, by that of the text that keeps it from beginning a page."""
    leading = {}
    for at, each in enumerate(passages):
        if at and _is_result(each):
            start = at - 1
            while start and isinstance(passages[start], Margin):
                start -= 1
            if isinstance(passages[start], Told | Prose):
                start -= start > 0 and _is_a_try(passages[start - 1])
                start -= start > 0 and isinstance(passages[start - 1], Margin)
                while start and isinstance(passages[start - 1], Heading):
                    start -= 1
                leading[start] = at
    return leading


def _room_for(passages: Sequence[Passage]) -> float:
    """What keeps the headings that these begin with on the page of what follows them."""
    room = 0.0
    for at, each in enumerate(passages):
        if not isinstance(each, Heading):
            is_bare = isinstance(each, Figure) and not _text_of(each, passages[at + 1 : at + 2])
            return room + (_FIGURE[False] if is_bare else _SOME_LINES + 15)
        room += _SOME_LINES
    return room


def _notes(margin: Margin) -> Iterator[InMargin]:
    parts: list[Flowable] = [Text(margin.title, look.MARGIN_TITLE, ours=True)]
    parts += [Stack(margin.cards)] if margin.cards else []
    parts += [Text(margin.outcome, look.OUTCOME)]
    hung = InMargin(parts)
    for note in margin.notes:
        for piece in wrap(note, _LONGEST_NOTE):
            text = Text(piece, look.MARGIN_NOTE, ours=True)
            if not hung.add(text, within=_TALLEST_NOTE):
                yield hung
                hung = InMargin([text])
    yield hung


def _formatted(
    text: str, style: ParagraphStyle, *, lead: str = "", italic: bool = False
) -> Iterator[Text]:
    return formatted(as_blocks(text), style, lead=lead, italic=italic)
