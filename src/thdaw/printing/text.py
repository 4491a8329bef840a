"""Text that wraps, and in which every character is only text.

ReportLab's `Paragraph` reads markup, cannot draw a suit inside a line, and breaks its lines again
for each page, which takes minutes for the longest note that a player may write.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Any

from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable

from thdaw.story.markup import Block, Span, as_blocks, bullet_of, styled

from . import bidi, glyph_fonts, shapes
from .borrowed_fonts import Borrowed
from .look import BODY, OXBLOOD
from .typesetting import STAND_IN, SUIT, SUIT_OF_SYMBOL, Line, Piece, lines_of

#: The name of the canvas's callback that is told of a character that no font has.
NOTE_LACKING = "lacking"
_SLANT = 0.19
_INDENT = 16


class Text(Flowable):
    """A paragraph: `text`, after `lead` in bold. It runs the way that its first letter does.

    `mark` hangs before its first line. A sentence that is `ours` runs left to right, whatever
    name it begins with.
    """

    def __init__(
        self,
        text: str | Sequence[Span],
        style: ParagraphStyle = BODY,
        *,
        lead: str = "",
        mark: str = "",
        indent: float = 0,
        ours: bool = False,
    ) -> None:
        super().__init__()
        self.style, self._mark, self._indent = style, mark, indent
        spans = [Span(text.strip())] if isinstance(text, str) else list(text)
        self._leftwards = not ours and bidi.starts_right_to_left("".join(it.text for it in spans))
        self._spans = [Span(f"{lead.strip()} ", bold=True), *spans] if lead else spans
        self._lines: list[Line] = []
        self._room = 0.0

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        style = self.style
        room = width - style.leftIndent - style.rightIndent - self._indent
        if self._spans and room != self._room:
            self._room = room
            ems = room / style.fontSize
            self._lines = lines_of(self._spans, style.fontName, ems, self._leftwards)
        self.width, self.height = width, len(self._lines) * style.leading
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Flowable]:
        self.wrap(width, height)
        # No line is left alone at the foot or the head of a page.
        fitting = min(int(height // self.style.leading), len(self._lines) - 2)
        if fitting < 2:
            return []
        return [self._part(self._lines[:fitting], self._mark), self._part(self._lines[fitting:])]

    def _part(self, lines: list[Line], mark: str = "") -> "Text":
        part = copy(self)
        part._spans, part._lines, part._mark = [], lines, mark
        # ReportLab gives up on one that it has already put off to a new page.
        vars(part).pop("_postponed", None)
        return part

    def draw(self) -> None:
        canvas: Any = self.canv
        style, size = self.style, self.style.fontSize
        if style.backColor:
            width = self._room + self._indent
            shapes.quotation(canvas, style.leftIndent, width, self.height, style.backColor)
        left = style.leftIndent + (0 if self._leftwards else self._indent)
        share = 0.5 if style.alignment == TA_CENTER else float(self._leftwards)
        canvas.setFillColor(style.textColor)
        if self._mark:
            canvas.setFont(style.fontName, size)
            if self._leftwards:
                canvas.drawString(left + self._room + 4, self.height - size, self._mark)
            else:
                canvas.drawRightString(left - 4, self.height - size, self._mark)
        for number, line in enumerate(self._lines):
            x = left + share * (self._room - size * sum([piece.width for piece in line]))
            for piece in line:
                self._draw(piece, x, self.height - size - number * style.leading)
                x += piece.width * size

    def _draw(self, piece: Piece, x: float, y: float) -> None:
        canvas: Any = self.canv
        size, end = self.style.fontSize, x + piece.width * self.style.fontSize
        if piece.font == SUIT:
            suit = SUIT_OF_SYMBOL[piece.text]
            shapes.suit(canvas, suit, x + size * 0.04, y - size * 0.03, size * 0.72)
            return
        if piece.slanted:
            canvas.saveState()
            canvas.transform(1, 0, _SLANT, 1, -_SLANT * y, 0)
        if isinstance(piece.font, Borrowed):
            glyph_fonts.draw(canvas, piece.font, piece.glyphs, x, y, size)
        else:
            canvas.setFont(piece.font, size)
            canvas.drawString(x, y, piece.text)
        if piece.slanted:
            canvas.restoreState()
        if piece.span.struck:
            shapes.rule(canvas, x, end, y + size * 0.27, self.style.textColor)
        if piece.span.link:
            shapes.rule(canvas, x, end, y - size * 0.14, OXBLOOD)
            canvas.linkURL(piece.span.link, (x, y - size * 0.2, end, y + size * 0.8), relative=1)
        if STAND_IN in piece.text:
            canvas.getNamedCB(NOTE_LACKING)()


def formatted(
    blocks: Iterable[Block], style: ParagraphStyle, *, lead: str = "", italic: bool = False
) -> Iterator[Text]:
    """People's writing. `lead` goes before its first paragraph."""
    for block in blocks:
        if lead and block.within:
            yield Text("", style, lead=lead)
        yield Text(
            styled(block, italic=italic),
            style,
            lead="" if block.within else lead,
            mark=bullet_of(block),
            indent=_INDENT * len(block.within),
        )
        lead = ""
    if lead:
        yield Text("", style, lead=lead)


def compact(text: str, style: ParagraphStyle, *, lead: str = "") -> list[Text]:
    """A rule that the group wrote, for a sheet. Its lines run on, and no room parts its blocks."""
    blocks = [
        block._replace(
            spans=tuple(it._replace(text=it.text.replace("\n", " ")) for it in block.spans)
        )
        for block in as_blocks(text)
    ]
    return list(formatted(blocks, ParagraphStyle("compact", style, spaceAfter=0), lead=lead))
