"""The pieces of the Chronicle's pages that are not text."""

from collections.abc import Sequence
from math import ceil, inf
from typing import Any

from reportlab.platypus import Flowable

from thdaw.rules import Card

from . import shapes
from .book_look import CONTENTS, EDGE, GUTTER, MARGIN, NOTE_WIDTH, PORTRAIT
from .look import OXBLOOD, PALE_BRASS, REGULAR, SEMIBOLD
from .pictures import Fitted
from .text import Text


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
        self._parts = [(each, each.wrap(NOTE_WIDTH, inf)[1]) for each in parts]
        #: How far down the margin it goes, with the room below it.
        self.reach = sum(height for _, height in self._parts) + 11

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


class Portrait(_Hanging):
    """With no picture, it is their card."""

    def __init__(self, picture: Fitted | None, card: Card) -> None:
        super().__init__()
        self._picture, self._card = picture, card

    def draw(self) -> None:
        width, height = PORTRAIT
        if self._picture is None:
            shapes.large_card(self.canv, self._card, EDGE, -height, width, height)
            return
        self._picture.draw(self.canv, EDGE, -height)
        if self._card:
            shapes.small_card(self.canv, self._card, EDGE - 5, -18)


class Rule(Flowable):
    """Across the page, with a diamond or a short title of ours in its middle."""

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self._title = title.upper()

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        self.width, self.height = width, 32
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
