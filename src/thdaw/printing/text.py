"""Text that wraps, and in which every character is only text.

ReportLab's `Paragraph` reads markup, cannot draw a suit inside a line, and breaks its lines again
for each page, which takes minutes for the longest note that a player may write.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable

from thdaw.rules.values.cards import SYMBOLS

from . import shapes
from .look import BODY, BOLD, load_fonts

#: What is printed for a character that the font lacks. The page's footer then explains it.
STAND_IN = "[?]"
#: The name of the canvas's callback that is told of it.
NOTE_LACKING = "lacking"

_SUIT_OF_SYMBOL = {symbol: suit for suit, symbol in SYMBOLS.items()}
_SUIT = re.compile(f"([{''.join(_SUIT_OF_SYMBOL)}])")
_SUIT_WIDTH = 0.8
_VARIATION_MARKS = re.compile("[\ufe00-\ufe0f]")
_WORD = re.compile(r"[^ \n]+ *|\n")

#: Pieces of text, each with its font.
_Line = list[tuple[str, str]]


def printable(text: str) -> str:
    """The text in the font's characters, suit symbols and line breaks."""
    composed = _VARIATION_MARKS.sub("", unicodedata.normalize("NFC", text))
    return "\n".join("".join(map(_character, line)) for line in composed.strip().splitlines())


def _character(character: str) -> str:
    if unicodedata.category(character) == "Cf":
        return ""
    if character in load_fonts() or character in _SUIT_OF_SYMBOL:
        return character
    if character.isspace():
        return " "
    # Wide, bold or circled letters have plain twins.
    twin = unicodedata.normalize("NFKC", character)
    return twin if load_fonts().issuperset(twin) else STAND_IN


class Text(Flowable):
    """A paragraph: `text`, after `lead` in bold."""

    def __init__(self, text: str, style: ParagraphStyle = BODY, *, lead: str = "") -> None:
        super().__init__()
        self.style = style
        self._pieces = [(BOLD, f"{printable(lead)} "), (style.fontName, printable(text))]
        self._lines: list[_Line] = []
        self._room = 0.0

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        room = width - self.style.leftIndent - self.style.rightIndent
        if self._pieces and room != self._room:
            self._room, self._lines = room, self._broken(room)
        self.width, self.height = width, len(self._lines) * self.style.leading
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Flowable]:
        self.wrap(width, height)
        # No line is left alone at the foot or the head of a page.
        fitting = min(int(height // self.style.leading), len(self._lines) - 2)
        if fitting < 2:
            return []
        return [self._part(self._lines[:fitting]), self._part(self._lines[fitting:])]

    def _part(self, lines: list[_Line]) -> "Text":
        part = Text("", self.style)
        part._pieces, part._lines, part._room = [], lines, self._room
        return part

    def _broken(self, room: float) -> list[_Line]:
        lines: list[_Line] = [[]]
        used = 0.0
        for font, text in self._pieces:
            for word in self._words(text, font, room):
                if word == "\n" or (used and used + self._width(word.rstrip(" "), font) > room):
                    lines.append([])
                    used = 0
                if word != "\n":
                    line = lines[-1]
                    before = line.pop()[1] if line and line[-1][0] == font else ""
                    line.append((font, before + word))
                    used += self._width(word, font)
        return lines if any(lines) else []

    def _words(self, text: str, font: str, room: float) -> Iterator[str]:
        """A word that is wider than a line comes letter by letter."""
        for word in _WORD.findall(text):
            fits = self._width(word.rstrip(" "), font) <= room
            yield from [word] if fits else re.findall(f"{re.escape(STAND_IN)}|.", word)

    def _width(self, text: str, font: str) -> float:
        letters, suits = _SUIT.subn("", text)
        size = self.style.fontSize
        return stringWidth(letters, font, size) + suits * size * _SUIT_WIDTH

    def draw(self) -> None:
        canvas: Any = self.canv
        style, size = self.style, self.style.fontSize
        if style.backColor:
            shapes.quotation(canvas, style.leftIndent, self._room, self.height, style.backColor)
        canvas.setFillColor(style.textColor)
        for number, line in enumerate(self._lines):
            x, y = style.leftIndent, self.height - size - number * style.leading
            if style.alignment == TA_CENTER:
                x += (self._room - sum(self._width(t.rstrip(" "), font) for font, t in line)) / 2
            for font, text in line:
                canvas.setFont(font, size)
                for piece in filter(None, _SUIT.split(text)):
                    if suit := _SUIT_OF_SYMBOL.get(piece):
                        shapes.suit(canvas, suit, x + size * 0.04, y - size * 0.03, size * 0.72)
                    else:
                        canvas.drawString(x, y, piece)
                    x += self._width(piece, font)
                if STAND_IN in text:
                    canvas.getNamedCB(NOTE_LACKING)()
