"""The pieces that every sheet is put together from."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Spacer, Table

from thdaw.rules.values.cards import SUIT_OF, Card, rank_of

from . import shapes
from .look import BOLD, CREAM, ENTRY, INK, LABEL, OXBLOOD, PALE_BRASS, REGULAR, SMALL
from .text import Text

Cell = Flowable | Sequence[Flowable] | str
Rule = tuple[Any, ...]

ALL = ((0, 0), (-1, -1))
PANEL: tuple[Rule, ...] = (("BACKGROUND", *ALL, CREAM), ("BOX", *ALL, 0.5, PALE_BRASS))
#: Room for a line of handwriting.
LINE = 17.0


class Drawn(Flowable):
    """Something of a fixed size, drawn by a function."""

    def __init__(self, width: float, height: float, paint: Callable[[Canvas], None]) -> None:
        super().__init__()
        self.width, self.height, self._paint = width, height, paint

    def draw(self) -> None:
        self._paint(self.canv)


class Heading(Flowable):
    """Spaced capitals, and a double rule out to the margin. For our own short titles only."""

    def __init__(self, title: str, space: float = 9) -> None:
        super().__init__()
        self._title = title.upper()
        self.spaceBefore = space
        self.keepWithNext = True

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        self.width, self.height = width, 14
        return self.width, self.height

    def draw(self) -> None:
        size, spacing = 9.5, 1.3
        self.canv.setFont(BOLD, size)
        self.canv.setFillColor(OXBLOOD)
        self.canv.drawString(0, 4.5, self._title, charSpace=spacing)
        end = self.canv.stringWidth(self._title, BOLD, size) + spacing * len(self._title)
        shapes.double_rule(self.canv, min(end + 5, self.width), self.width, 7.6)


class Masthead(Flowable):
    """A title between two fans of rays."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title.upper()

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        self.width, self.height = width, 34
        return self.width, self.height

    def draw(self) -> None:
        size, spacing, middle = 17, 3.6, self.width / 2
        half = (self.canv.stringWidth(self._title, BOLD, size) + spacing * len(self._title)) / 2
        self.canv.setFont(BOLD, size)
        self.canv.setFillColor(INK)
        self.canv.drawString(middle - half + spacing / 2, 15, self._title, charSpace=spacing)
        for side, facing in ((-1, 180), (1, 0)):
            x = middle + side * (half + 13)
            shapes.rays(self.canv, x, 20.5, 9, 30, range(facing - 24, facing + 25, 8))
            shapes.suit(self.canv, "diamonds", x - 4.5, 16, 9)
            shapes.double_rule(self.canv, x + side * 35, middle + side * middle, 20.5)


class WholePage(Flowable):
    """What `content` gives for a width, in the largest type at which it fits on one page."""

    _LARGEST, _STEP = 1.08, 0.97

    def __init__(self, content: Callable[[float], list[Flowable]]) -> None:
        super().__init__()
        self._content = content

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self._scale = self._LARGEST
        while True:
            self._page = grid([[self._content(width / self._scale)]], [width / self._scale])
            self.width, self.height = width, self._page.wrap(width, inf)[1] * self._scale
            if self.height <= height:
                return self.width, self.height
            self._scale *= self._STEP

    def draw(self) -> None:
        self.canv.scale(self._scale, self._scale)
        self._page.drawOn(self.canv, 0, 0)


class RoomToWrite(Flowable):
    """A heading and ruled lines down to the foot of the page. It never starts a new page."""

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self._heading = Heading(title) if title else None

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width, self.height = width, max(height, 0)
        return self.width, self.height

    def draw(self) -> None:
        top = self.height - (21 if self._heading else 0)
        lines = int((top - 2) // LINE)
        if self._heading and lines > 0:
            self._heading.wrap(self.width, self.height)
            self._heading.drawOn(self.canv, 0, top)
        self.canv.setStrokeColor(PALE_BRASS)
        self.canv.setLineWidth(0.5)
        for line in range(1, lines + 1):
            self.canv.line(0, top - line * LINE, self.width, top - line * LINE)


def grid(
    rows: Sequence[Sequence[Cell]], widths: Sequence[float], *rules: Rule, pad: float = 0
) -> Table:
    """A table with no padding but `pad`. A row taller than a page goes on to the next."""
    padding = [(f"{side}PADDING", *ALL, pad) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    style = [*padding, ("VALIGN", *ALL, "TOP"), ("FONT", *ALL, REGULAR, 10, 0), *rules]
    cells = [[cell or [] for cell in row] for row in rows]
    return Table(cells, list(widths), style=style, hAlign="LEFT", splitInRow=1)


def columns(
    rows: Sequence[Sequence[Cell]], widths: Sequence[float], gap: float, *rules: Rule
) -> Table:
    """A grid with a gap between its columns."""
    spaced = [[part for cell in row for part in (cell, "")][:-1] for row in rows]
    return grid(spaced, [part for width in widths for part in (width, gap)][:-1], *rules)


def share(width: float, count: int, gap: float) -> list[float]:
    return [(width - gap * (count - 1)) / count] * count


def panels(rows: Sequence[Sequence[Cell]], width: float, gap: float, pad: float) -> Table:
    """Cream boxes of equal width, and in each row of equal height."""
    count = len(rows[0])
    rules: list[Rule] = []
    for row in range(len(rows)):
        for column in range(count):
            cell = ((2 * column, 2 * row),) * 2
            rules += [(name, *cell, *values) for name, _, _, *values in PANEL]
            rules += [(f"{side}PADDING", *cell, pad) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    between: list[Cell] = [Spacer(0, gap), *[""] * (count - 1)]
    spaced = [line for row in rows for line in (row, between)][:-1]
    return columns(spaced, share(width, count, gap), gap, *rules)


def written(
    value: str, width: float, style: ParagraphStyle = ENTRY, *, lines: int = 1, height: float = 0
) -> Table:
    """A value on a rule, or empty rules to write it on. The first is `height` tall at least."""
    above = max(height - style.leading, 0)
    rows: list[list[Cell]] = [[Text(value, style)]]
    if not value.strip():
        rows = [[Spacer(0, style.leading if line == 0 else LINE - 2)] for line in range(lines)]
    padding = (("BOTTOMPADDING", *ALL, 2), ("TOPPADDING", (0, 0), (0, 0), above))
    return grid(rows, [width], ("LINEBELOW", *ALL, 0.5, PALE_BRASS), *padding)


def field(
    label: str,
    value: str,
    width: float,
    style: ParagraphStyle = ENTRY,
    *,
    lines: int = 1,
    height: float = 0,
) -> list[Flowable]:
    entry = written(value, width, style, lines=lines, height=height)
    return [Text(label.upper(), LABEL), entry, Spacer(0, 5)]


def card_tag(card: Card) -> Drawn:
    """A card's rank and suit, as in the corner of the card itself."""

    def paint(canvas: Canvas) -> None:
        canvas.setFont(BOLD, 11)
        canvas.setFillColor(shapes.colour_of(SUIT_OF[card]))
        canvas.drawRightString(12, 3.5, rank_of(card))
        shapes.suit(canvas, SUIT_OF[card], 13, 2.8, 8.6)

    return Drawn(23, 15, paint)


def tick_box(ticked: bool, size: float = 7.5) -> Drawn:
    return Drawn(size, size + 2, lambda canvas: shapes.box(canvas, 0, 0, size, ticked=ticked))


def tick(label: str, ticked: bool, width: float, style: ParagraphStyle = SMALL) -> Table:
    return grid([[tick_box(ticked), Text(label, style)]], [11, width - 11])
