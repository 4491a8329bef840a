"""The Chronicle as one Markdown file. Its pictures are at its end, out of the text's way."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from urllib.parse import quote

from thdaw import slow
from thdaw.rules.values.cards import pretty
from thdaw.story.markup import Block, Span, as_blocks
from thdaw.story.pictures import media_type
from thdaw.words import Words

from .book import Book, Figure, Heading, Margin, Passage, Person, Prose, Told, Written
from .pictures import fitted

# Anything that could open a link, an image, a tag, an entity, emphasis, code, maths or a table.
_INLINE_MARKS = re.compile(r"[\\`*_\[\]<>#|~&$@{}]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_BLOCK_MARKS = re.compile(r"^(\d*)([-+=.)])")
_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")


def markdown_of(book: Book, words: Words, written: Written) -> str:
    pictures = _Pictures(written)
    blocks = [f"# {_escaped(book.title)}", _formatted(book.setting)]

    def section(title: str, aim: str, passages: Sequence[Passage]) -> None:
        blocks.extend([f"## {_escaped(title)}", _marked(Span(aim, italic=True))])
        margins: list[str] = []
        for at, each in enumerate(passages):
            if isinstance(each, Margin):
                margins.append(_margin(each))
            else:
                blocks.extend(_blocks(each, pictures, words))
            following = passages[at + 1] if at + 1 < len(passages) else None
            is_stake = isinstance(each, Told) and each.kind == "stake"
            # The cards follow the words that they go with.
            if not ((is_stake or isinstance(each, Margin)) and _takes_cards(following)):
                blocks.extend(margins)
                margins = []

    if book.crew:
        section(words("print.chronicle.crew"), "", book.crew)
    for chapter in slow.counted(book.chapters):
        title = ": ".join(filter(None, (chapter.label, chapter.title)))
        if chapter.session:
            blocks += _blocks(Heading("session", chapter.session), pictures, words)
        section(title, chapter.aim, chapter.passages)
    if book.targets:
        section(words("print.campaign.targets"), "", book.targets)
    blocks += ["---", _marked(Span(book.last_words, italic=True))]
    return "\n\n".join(filter(None, [*blocks, *pictures.definitions])) + "\n"


def _takes_cards(passage: Passage | None) -> bool:
    """An evening's ending is not about them, and its two parts stay together."""
    return isinstance(passage, Told | Prose) and passage.kind not in ("summary", "cliffhanger")


class _Pictures:
    def __init__(self, written: Written) -> None:
        self._written = written
        self._labels: dict[str, str] = {}
        self.definitions: list[str] = []

    def figure(self, figure: Figure) -> str:
        return self._image(figure.picture, figure.name, lambda: self._file(figure))

    def portrait(self, person: Person) -> str:
        key = person.picture or person.card
        return self._image(key, person.name, lambda: self._written.portrait(person))

    def _image(self, id: str, name: str, file: Callable[[], bytes | None]) -> str:
        if id not in self._labels and (data := file()):
            label = self._labels[id] = f"[picture-{len(self._labels) + 1}]"
            self.definitions.append(
                f"{label}: data:{media_type(data)};base64,{b64encode(data).decode()}"
            )
        return f"![{_escaped(name)}]{self._labels[id]}" if id in self._labels else ""

    def _file(self, figure: Figure) -> bytes | None:
        """The small one, unless it has to be read."""
        id, _, detailed = figure
        large = fitted(self._written.picture(id), 450, 450) if detailed else None
        return large.jpeg if large else self._written.picture(id, small=True)


def _blocks(passage: Passage, pictures: _Pictures, words: Words) -> Iterator[str]:
    match passage:
        case Heading("session", text):
            yield from ("---", _marked(Span(text, bold=True)))
        case Heading(_, text):
            yield f"### {_escaped(text)}"
        case Figure():
            yield pictures.figure(passage)
        case Person(name, text, _, card, remark):
            yield pictures.portrait(passage)
            title = _marked(Span(name, bold=True)) + (f" ({pretty(card)})" if card else "")
            yield _quoted(title, _formatted(text), _marked(Span(remark, italic=True)))
        case Told(kind, text):
            yield _marked(
                Span(text, bold=kind == "turning_point", italic=kind in ("stake", "return"))
            )
        case Prose("summary" | "handout" | "cliffhanger", text, title):
            yield _quoted(_marked(Span(title, bold=True)), _formatted(text))
        case Prose(kind, _, who):
            story, aside = passage.parts(words)
            lead = _marked(Span(f"{who}:" if kind == "speech" else who, bold=True)) if who else ""
            yield _rewritten(story, f"{lead} —" if who and kind == "moment" else lead)
            if aside:
                yield _margin(aside)


def _margin(margin: Margin) -> str:
    cards = " ".join(map(pretty, margin.cards))
    parts = (margin.title, cards, margin.outcome, " ".join(margin.notes))
    return f"<sub>{_escaped(' · '.join(filter(None, parts)))}</sub>"


def _quoted(*blocks: str) -> str:
    text = "\n\n".join(filter(None, blocks))
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _formatted(text: str) -> str:
    return _rewritten(as_blocks(text))


def _rewritten(blocks: Sequence[Block], lead: str = "") -> str:
    """From what our parser made of it, so no other reader finds more in it."""
    paragraphs: list[str] = []
    for block in blocks:
        spans = [it._replace(bold=True) for it in block.spans] if block.title else block.spans
        first = "".join(f"{mark} " for mark in block.within)
        later = re.sub("[^>]", " ", first)
        lines = [
            _BLOCK_MARKS.sub(r"\1\\\2", it.strip())
            for it in "".join(map(_inline, spans)).replace("![", "\\![").split("\n")
        ]
        if lead and not paragraphs and not block.within:
            lines[0], lead = f"{lead} {lines[0]}", ""
        paragraphs.append(first + f"  \n{later}".join(lines))
    return "\n\n".join(filter(None, [lead, *paragraphs]))


def _marked(span: Span) -> str:
    one_line = span._replace(text=" ".join(span.text.split()))
    return _BLOCK_MARKS.sub(r"\1\\\2", _inline(one_line))


def _inline(span: Span) -> str:
    text = _INLINE_MARKS.sub(r"\\\g<0>", _LINE_END.sub("\n", _REORDERING.sub("", span.text)))
    core = text.strip()
    if not core:
        return text
    marks = "~~" * span.struck + "**" * span.bold + "*" * span.italic
    marked = marks + core + marks[::-1]
    if span.link:
        marked = f"[{marked}]({quote(span.link, safe='%/:?#@=&+,;!~*$')})"
    return text.replace(core, marked, 1)


def _escaped(text: str) -> str:
    return _marked(Span(text))
