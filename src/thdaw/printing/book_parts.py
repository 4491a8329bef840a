"""The pieces of the Chronicle's pages that are not text."""

from collections.abc import Sequence
from functools import partial
from math import ceil, inf
from typing import Any

from reportlab.platypus import Flowable

from thdaw.rules import Card

from . import shapes
from .book_look import CONTENTS, EDGE, GUTTER, MARGIN, NOTE_WIDTH, PORTRAIT
from .floating import Floating
from .look import OXBLOOD, PALE_BRASS, REGULAR, SEMIBOLD
from .parts import Drawn
from .pictures import Fitted
from .text import Text

_RULE = 32


class _Hanging(Flowable):
    """It takes no room, and hangs beside what follows it."""

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        self.width, self.height = width, 0
        return self.width, self.height


class Gap(Flowable):
    """Room that gives way at the foot of a page."""

    def __init__(self, room: float) -> None:
        super().__init__()
        self._room = room

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        return width, max(min(self._room, height), 0)

    def draw(self) -> None:
        pass


class InMargin(_Hanging):
    def __init__(self, parts: Sequence[Flowable]) -> None:
        super().__init__()
        self._parts: list[tuple[Flowable, float]] = []
        #: How far down the margin it goes, with the room below it.
        self.reach = 11.0
        for each in parts:
            self.add(each)

    def add(self, part: Flowable, within: float = inf) -> bool:
        """Leaves it out, and returns False, if the note would then reach further than `within`."""
        height = part.wrap(NOTE_WIDTH, inf)[1]
        if self.reach + height > within:
            return False
        self._parts.append((part, height))
        self.reach += height
        return True

    def draw(self) -> None:
        x, y = self.width - MARGIN + GUTTER, -3.0
        for part, height in self._parts:
            y -= height
            part.drawOn(self.canv, x, y)
        self.canv.setStrokeColor(PALE_BRASS)
        self.canv.setLineWidth(0.6)
        self.canv.line(x - 6, -3, x - 6, y)


class Stack(Flowable):
    """Small cards, in rows."""

    _SCALE, _ACROSS, _DOWN = 0.72, 18, 24.5
    _IN_A_ROW = int(NOTE_WIDTH / _SCALE / _ACROSS)

    def __init__(self, cards: Sequence[Card]) -> None:
        super().__init__()
        self._cards, self._rows = cards, ceil(len(cards) / self._IN_A_ROW)
        self.width, self.height = NOTE_WIDTH, self._rows * self._DOWN * self._SCALE + 1

    def draw(self) -> None:
        canvas: Any = self.canv
        canvas.scale(self._SCALE, self._SCALE)
        for at, card in enumerate(self._cards):
            # Each card is drawn once, however often it comes up.
            if not canvas.hasForm(card):
                canvas.beginForm(card, -1, -1, 17, 23)
                shapes.small_card(canvas, card, 0, 0)
                canvas.endForm()
            row, column = divmod(at, self._IN_A_ROW)
            canvas.saveState()
            canvas.translate(column * self._ACROSS, (self._rows - 1 - row) * self._DOWN + 1)
            canvas.doForm(card)
            canvas.restoreState()


def draw_portrait(
    picture: Fitted | None, card: Card, place: tuple[float, float, float, float], canvas: Any
) -> None:
    """With no picture, it is their card."""
    x, y, width, height = place
    if picture is None:
        shapes.large_card(canvas, card, x, y, width, height)
        return
    picture.draw(canvas, x, y)
    if card:
        shapes.small_card(canvas, card, x - 5, y + height - 18)


class Portrait(_Hanging):
    def __init__(self, picture: Fitted | None, card: Card) -> None:
        super().__init__()
        self._picture, self._card = picture, card

    def draw(self) -> None:
        draw_portrait(self._picture, self._card, (EDGE, -PORTRAIT[1], *PORTRAIT), self.canv)


class Illustration(Floating):
    """A picture above its text. Near the foot of a page it shrinks, or lets the text go first."""

    _BELOW, _SMALLEST, _FIRST_LINES = 12, 0.62, 72

    def __init__(
        self,
        picture: Fitted,
        middle: float,
        text: Sequence[Flowable],
        *,
        is_caption: bool = False,
        uncut: float = 0,
        floats: bool = False,
    ) -> None:
        """`uncut` is the height of a text that stays in one piece."""
        super().__init__(floats)
        self._picture, self._middle, self._text = picture, middle, text
        #: Such a text never goes first.
        self._is_caption = is_caption
        self._kept = max(self._FIRST_LINES, uncut) if text else 0

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        """It never fits, so ReportLab asks `split` what to do with the room that is left."""
        return width, inf

    def split(self, width: float, height: float) -> list[Flowable]:
        room = height - self._BELOW - self._kept - 1
        scale = min(room / self._picture.height, 1)
        if scale >= self._SMALLEST:
            return [self._drawn(width, scale), *self._text]
        # What a split gives first has to fit, and a gap always does.
        alone = Illustration(self._picture, self._middle, (), floats=True)
        return [Gap(0), *self._text, alone] if self._text and not self._is_caption else []

    def _drawn(self, width: float, scale: float) -> Flowable:
        jpeg, wide, high = self._picture
        picture = Fitted(jpeg, wide * scale, high * scale)
        paint = partial(picture.draw, x=self._middle - picture.width / 2, y=self._BELOW - 2)
        return Drawn(width, picture.height + self._BELOW, paint)


class Rule(Flowable):
    """Across the page, with a diamond or a short title of ours in its middle."""

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self._title = title.upper()

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        self.width, self.height = width, _RULE
        return self.width, self.height

    def draw(self) -> None:
        canvas, middle, y, size, spacing = self.canv, self.width / 2, 18, 8.5, 1.4
        half = (canvas.stringWidth(self._title, SEMIBOLD, size) + spacing * len(self._title)) / 2
        if self._title:
            canvas.setFont(SEMIBOLD, size)
            canvas.setFillColor(OXBLOOD)
            canvas.drawString(middle - half, y - 3, self._title, charSpace=spacing)
        else:
            shapes.suit(canvas, "diamonds", middle - 4, y - 4, 8)
        for side in (-1, 1):
            start = middle + side * (half + 10)
            if self._title:
                shapes.rule(canvas, start, middle + side * (middle - EDGE), y, PALE_BRASS)
            else:
                shapes.double_rule(canvas, start, middle + side * 90, y)


class LastWords(Rule):
    """It never starts a page of its own."""

    _ZEROSIZE = True

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width, self.height = width, max(min(height, 2 * _RULE), 0)
        return self.width, self.height

    def draw(self) -> None:
        if self.height >= _RULE:
            super().draw()


class Contents(Text):
    """A chapter's line. Its page's number is a form, which the chapter's `Bookmark` fills in."""

    def __init__(self, title: str, chapter: int) -> None:
        super().__init__(title, CONTENTS, ours=True)
        self._key = f"chapter{chapter}"

    def draw(self) -> None:
        super().draw()
        canvas: Any = self.canv
        canvas.linkRect("", self._key, (EDGE, 0, self.width - EDGE, self.height), relative=1)
        shapes.rule(canvas, EDGE, self.width - EDGE, -1, PALE_BRASS)
        canvas.translate(self.width - EDGE, self.height - CONTENTS.fontSize)
        canvas.doForm(self._key)


class Bookmark(_Hanging):
    def __init__(self, title: str, chapter: int) -> None:
        super().__init__()
        self._title, self._key = title, f"chapter{chapter}"

    def draw(self) -> None:
        canvas: Any = self.canv
        canvas.bookmarkHorizontal(self._key, 0, 0)
        canvas.addOutlineEntry(self._title, self._key)
        canvas.beginForm(self._key, -40, -5, 1, 15)
        canvas.setFont(REGULAR, CONTENTS.fontSize)
        canvas.drawRightString(0, 0, str(canvas.getPageNumber()))
        canvas.endForm()
