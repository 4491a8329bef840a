"""Suits, tick boxes and ornaments, drawn as paths so that they need no font."""

from collections.abc import Sequence
from math import cos, radians, sin

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from thdaw.rules.values.cards import CLUBS, DIAMONDS, HEARTS, SPADES, SUIT_OF, Card, rank_of

from .look import BOLD, BRASS, CREAM, INK, OXBLOOD, PALE_BRASS, PAPER

Point = tuple[float, float]
#: A start, then lines (two numbers) and Bézier curves (six), in a square of side 100.
_Outline = Sequence[Sequence[float]]

_STEM: _Outline = ((47, 45), (47, 20, 42, 8, 32, 0), (68, 0), (58, 8, 53, 20, 53, 45))
_OUTLINES: dict[str, Sequence[_Outline]] = {
    HEARTS: [
        (
            (50, 0),
            (38, 24, 3, 44, 3, 71),
            (3, 101, 43, 104, 50, 74),
            (57, 104, 97, 101, 97, 71),
            (97, 44, 62, 24, 50, 0),
        )
    ],
    SPADES: [
        (
            (50, 100),
            (38, 78, 5, 62, 5, 39),
            (5, 13, 41, 11, 50, 36),
            (59, 11, 95, 13, 95, 39),
            (95, 62, 62, 78, 50, 100),
        ),
        _STEM,
    ],
    DIAMONDS: [
        (
            (50, 102),
            (40, 84, 26, 65, 10, 50),
            (26, 35, 40, 16, 50, -2),
            (60, 16, 74, 35, 90, 50),
            (74, 65, 60, 84, 50, 102),
        )
    ],
    CLUBS: [_STEM, ((50, 72), (30, 40), (70, 40))],
}
_CLUB_LEAVES = ((50, 76), (24, 39), (76, 39))


def colour_of(suit: str) -> Color:
    return OXBLOOD if suit in (HEARTS, DIAMONDS) else INK


def suit(canvas: Canvas, name: str, x: float, y: float, size: float) -> None:
    """Fill the square whose lower left corner is at `x, y`."""
    canvas.saveState()
    canvas.transform(size / 100, 0, 0, size / 100, x, y)
    canvas.setFillColor(colour_of(name))
    for start, *steps in _OUTLINES[name]:
        path = canvas.beginPath()
        path.moveTo(*start)
        for step in steps:
            (path.lineTo if len(step) == 2 else path.curveTo)(*step)
        path.close()
        canvas.drawPath(path, stroke=0, fill=1)
    for leaf in _CLUB_LEAVES if name == CLUBS else ():
        canvas.circle(*leaf, 23, stroke=0, fill=1)
    canvas.restoreState()


def small_card(canvas: Canvas, card: Card, x: float, y: float) -> None:
    canvas.saveState()
    _pen(canvas, BRASS, 0.5)
    canvas.setFillColor(PAPER)
    canvas.roundRect(x, y, 16, 22, 2, fill=1)
    canvas.setFillColor(colour_of(SUIT_OF[card]))
    canvas.setFont(BOLD, 9)
    canvas.drawCentredString(x + 8, y + 12.5, rank_of(card))
    suit(canvas, SUIT_OF[card], x + 4, y + 2.5, 8)
    canvas.restoreState()


def large_card(canvas: Canvas, card: Card, x: float, y: float, width: float, height: float) -> None:
    canvas.saveState()
    _pen(canvas, BRASS, 0.7)
    canvas.setFillColor(CREAM)
    canvas.roundRect(x, y, width, height, 5, fill=1)
    canvas.setFillColor(colour_of(SUIT_OF[card]))
    canvas.setFont(BOLD, height * 0.36)
    canvas.drawCentredString(x + width / 2, y + height * 0.56, rank_of(card))
    suit(canvas, SUIT_OF[card], x + width / 2 - height * 0.15, y + height * 0.16, height * 0.3)
    canvas.restoreState()


def box(canvas: Canvas, x: float, y: float, size: float, *, ticked: bool) -> None:
    canvas.saveState()
    _pen(canvas, INK, 0.6)
    canvas.setFillColor(PAPER)
    canvas.rect(x, y, size, size, fill=1)
    if ticked:
        _pen(canvas, OXBLOOD, size / 5)
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        tick = ((0.2, 0.5), (0.43, 0.22), (0.95, 0.98))
        _line(canvas, [(x + size * dx, y + size * dy) for dx, dy in tick])
    canvas.restoreState()


def pip(canvas: Canvas, x: float, y: float, radius: float, *, filled: bool) -> None:
    canvas.saveState()
    _pen(canvas, OXBLOOD if filled else INK, 0.6)
    canvas.setFillColor(OXBLOOD if filled else PAPER)
    canvas.circle(x, y, radius, fill=1)
    canvas.restoreState()


def frame(canvas: Canvas, x: float, y: float, width: float, height: float, step: float) -> None:
    """A double brass border with stepped corners."""
    canvas.saveState()
    for inset, weight in ((0.0, 1.2), (step * 0.6, 0.4)):
        left, right, low, high = x + inset, x + width - inset, y + inset, y + height - inset
        corners = (
            (left, low, 1, 1),
            (right, low, -1, 1),
            (right, high, -1, -1),
            (left, high, 1, -1),
        )
        points: list[Point] = []
        for corner_x, corner_y, inward_x, inward_y in corners:
            stair = [
                (corner_x + inward_x * step * across, corner_y + inward_y * step * up)
                for across, up in ((0, 2), (1, 2), (1, 1), (2, 1), (2, 0))
            ]
            points += stair if inward_x == inward_y else stair[::-1]
        _pen(canvas, BRASS, weight)
        _line(canvas, points, closed=True)
    canvas.restoreState()


def rays(canvas: Canvas, x: float, y: float, near: float, far: float, angles: range) -> None:
    """A sunburst of long and short rays, at these degrees."""
    canvas.saveState()
    _pen(canvas, PALE_BRASS, 0.7)
    for count, angle in enumerate(map(radians, angles)):
        reach = (near + far) / 2 + (far - near) * (0.15 if count % 2 else 0.5)
        _line(canvas, [(x + r * cos(angle), y + r * sin(angle)) for r in (near, reach)])
    canvas.restoreState()


def quotation(canvas: Canvas, x: float, width: float, height: float, colour: Color) -> None:
    """A tint behind a text, with a brass bar down its left."""
    canvas.saveState()
    canvas.setFillColor(colour)
    canvas.rect(x - 9, -5, width + 18, height + 9, stroke=0, fill=1)
    canvas.setFillColor(BRASS)
    canvas.rect(x - 9, -5, 1.5, height + 9, stroke=0, fill=1)
    canvas.restoreState()


def rule(canvas: Canvas, start: float, end: float, y: float, colour: Color) -> None:
    canvas.saveState()
    _pen(canvas, colour, 0.5)
    canvas.line(start, y, end, y)
    canvas.restoreState()


def double_rule(canvas: Canvas, start: float, end: float, y: float) -> None:
    canvas.saveState()
    for offset, weight in ((1, 0.9), (-1, 0.35)):
        _pen(canvas, BRASS, weight)
        canvas.line(start, y + offset, end, y + offset)
    canvas.restoreState()


def _pen(canvas: Canvas, colour: Color, weight: float) -> None:
    canvas.setStrokeColor(colour)
    canvas.setLineWidth(weight)


def _line(canvas: Canvas, points: Sequence[Point], *, closed: bool = False) -> None:
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    if closed:
        path.close()
    canvas.drawPath(path)
