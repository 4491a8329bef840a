"""The Chronicle as pages: a column of text, and beside it a margin for the cards."""

from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import CondPageBreak, Flowable, PageBreak

from thdaw import slow
from thdaw.story.markup import Span, as_blocks
from thdaw.words import Words

from . import book_look as look
from .book import Book, Chapter, Figure, Heading, Margin, Passage, Person, Prose, Told, Written
from .book_look import EDGE, MARGIN
from .book_parts import Bookmark, Contents, Gap, InMargin, Portrait, Rule, Stack
from .document import make_pdf
from .parts import Drawn, Masthead
from .pictures import Fitted, fitted
from .text import Text, formatted

#: A longer run of mechanics goes on in a note of its own, so that each fits on a page.
_NOTES_AT_ONCE = 8
#: What a heading needs below it to stay on its page.
_SOME_LINES = 50
#: The height of a title of one line, with its rule.
_OPENING = 90
_LAST_LINES = 3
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

    def whole(self, book: Book) -> Iterator[Flowable]:
        self._total = sum(len(chapter.passages) for chapter in book.chapters)
        titles = [": ".join(filter(None, (it.label, it.title))) for it in book.chapters]
        yield from self._title_page(book)
        if book.crew or titles:
            yield PageBreak()
        if book.crew:
            yield from self._people(self._words("print.chronicle.crew"), book.crew)
        if len(titles) > 1:
            yield from self._contents(titles)
        for number, chapter in enumerate(book.chapters):
            room = max(self._height * 0.45, 150 + _room_for(chapter.passages[:3]))
            yield CondPageBreak(room if number else self._height - 1)
            yield Bookmark(titles[number], number)
            yield from self._opening(chapter, 0)
            yield from self._passages(chapter.passages)
        if book.targets:
            yield from self._people(self._words("print.campaign.targets"), book.targets)

    def _title_page(self, book: Book) -> Iterator[Flowable]:
        cover = self._picture(book.cover, self._width - 2 * EDGE, self._height * 0.4)
        yield Gap(self._height * (0.1 if cover else 0.25))
        yield Masthead(self._words("print.chronicle.title"))
        yield Text(book.title, look.TITLE)
        if cover:
            yield self._placed(cover, (self._width - cover.width) / 2, 22)
        yield from _formatted(book.setting, look.EPIGRAPH)

    def _contents(self, titles: Sequence[str]) -> Iterator[Flowable]:
        """On one page if a page can hold it. If not, its last lines stay together."""
        lines = [Contents(title, number) for number, title in enumerate(titles)]
        heights = [it.wrap(self._width, self._height)[1] + it.getSpaceAfter() for it in lines]
        room = min(_OPENING + sum(heights), self._height - 1)
        yield from self._opening(Chapter(self._words("print.chronicle.contents")), room)
        yield from lines[:-_LAST_LINES]
        yield CondPageBreak(sum(heights[-_LAST_LINES:]))
        yield from lines[-_LAST_LINES:]

    def _opening(self, chapter: Chapter, room: float) -> Iterator[Flowable]:
        yield CondPageBreak(room)
        yield Gap(26)
        if chapter.title and chapter.label:
            yield Text(chapter.label.upper(), look.CHAPTER_LABEL)
        yield Text(chapter.title or chapter.label, look.CHAPTER)
        if chapter.aim:
            yield Text([Span(chapter.aim, italic=True)], look.AIM, ours=True)
        yield Rule()

    def _people(self, title: str, people: Sequence[Person]) -> Iterator[Flowable]:
        yield from self._opening(Chapter(title), 90 + 92 * min(len(people), 3))
        for person in people:
            yield from self._person(person)

    def _passages(self, passages: Sequence[Passage]) -> Iterator[Flowable]:
        """A note takes no room in the column, so the next waits until the margin is free."""
        taken = 0.0
        for at, passage in enumerate(passages):
            self._done += 1
            slow.report(self._done, 2 * self._total)
            if isinstance(passage, Margin):
                for note in _notes(passage):
                    yield from (Gap(taken), CondPageBreak(note.reach), note)
                    taken = note.reach
                continue
            if taken and not isinstance(passage, Told | Prose):
                yield Gap(taken)
                taken = 0
            if isinstance(passage, Heading):
                yield CondPageBreak(_room_for(passages[at : at + 3]))
            for each in self._flowables(passage):
                yield each
                if isinstance(each, Text | Gap):
                    height = each.wrap(self._width, self._height)[1] + each.getSpaceAfter()
                    taken = max(taken - height, 0)
        yield Gap(taken)

    def _flowables(self, passage: Passage) -> Iterator[Flowable]:
        match passage:
            case Heading("session", text):
                yield Rule(text)
            case Heading(_, text):
                yield Text(text, look.SCENE)
            case Figure(id, _, detailed):
                width = self._width - 2 * EDGE if detailed else self._column
                if picture := self._picture(id, width, _FIGURE[detailed], fine=detailed):
                    yield self._placed(picture, EDGE + (width - picture.width) / 2, 10)
            case Person():
                yield from self._person(passage)
            case Told("stake", text):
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
            case Prose("setting", text):
                yield from _formatted(text, look.PROSE, italic=True)
            case Prose("speech", text, who):
                yield from _formatted(text, look.SPEECH, lead=f"{who}:")
            case Prose(_, text, who):
                yield from _formatted(text, look.PROSE, lead=f"{who} —" if who else "")

    def _person(self, person: Person) -> Iterator[Flowable]:
        """Their text goes beside their portrait."""
        data = self._written.picture(person.picture, small=True)
        picture = fitted(data, *look.PORTRAIT, crop=True)
        portrait = Portrait(picture, person.card) if picture or person.card else None
        style = look.BESIDE if portrait else look.INTRODUCED
        name = look.PERSON_BESIDE if portrait else look.PERSON
        texts = [Text(person.name, name), *_formatted(person.text, style)]
        if person.remark:
            texts.append(Text([Span(person.remark, italic=True)], style, ours=True))
        yield from (Gap(5), CondPageBreak(look.PORTRAIT[1] + 10 if portrait else _SOME_LINES))
        yield from [portrait, *texts] if portrait else texts
        height = sum(it.wrap(self._width, self._height)[1] + it.getSpaceAfter() for it in texts)
        yield Gap(max(look.PORTRAIT[1] - height if portrait else 0, 0) + 8)

    def _picture(self, id: str, width: float, height: float, fine: bool = False) -> Fitted | None:
        return fitted(self._written.picture(id), width, height, fine=fine)

    def _placed(self, picture: Fitted, x: float, below: float) -> Flowable:
        paint = partial(picture.draw, x=x, y=below)
        return Drawn(self._width, picture.height + below + 2, paint)


def _room_for(passages: Sequence[Passage]) -> float:
    """What keeps the headings that these begin with on the page of what follows them."""
    room = 0.0
    for each in passages:
        if not isinstance(each, Heading):
            return room + (_FIGURE[each.detailed] + 12 if isinstance(each, Figure) else 90)
        room += _SOME_LINES
    return room


def _notes(margin: Margin) -> Iterator[InMargin]:
    for start in range(0, max(len(margin.notes), 1), _NOTES_AT_ONCE):
        parts: list[Flowable] = []
        if not start:
            parts += [Text(margin.title, look.MARGIN_TITLE, ours=True)]
            parts += [Stack(margin.cards)] if margin.cards else []
            parts += [Text(margin.outcome, look.OUTCOME)]
        notes = margin.notes[start : start + _NOTES_AT_ONCE]
        yield InMargin([*parts, *(Text(each, look.MARGIN_NOTE, ours=True) for each in notes)])


def _formatted(
    text: str, style: ParagraphStyle, *, lead: str = "", italic: bool = False
) -> Iterator[Text]:
    return formatted(as_blocks(text), style, lead=lead, italic=italic)
