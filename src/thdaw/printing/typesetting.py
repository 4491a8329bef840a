"""From styled text to lines of pieces, each in a font that has its characters."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth

from thdaw.rules.values.cards import SYMBOLS
from thdaw.story.markup import Span

from . import bidi, borrowed_fonts
from .borrowed_fonts import EM, Borrowed, Glyph
from .look import BOLD, ITALIC_OF, REGULAR, load_fonts

#: What is printed for a character that no font has. The page's footer then explains it.
STAND_IN = "[?]"
#: In place of a font's name: the piece is a suit, which is drawn.
SUIT = "suit"
SUIT_OF_SYMBOL = {symbol: suit for suit, symbol in SYMBOLS.items()}
_SUIT_WIDTH = 0.8
_JOINERS = "\u200c\u200d"
#: They only change what a borrowed font makes of their neighbours.
_UNSEEN = re.compile(f"[{_JOINERS}\ufe00-\ufe0f]")
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING, _CLOSING = "「『（【《〈", "、。，．！？：；」』）】》〉ー々ゃゅょっャュョッ"
#: What a line may end after. Chinese and Japanese have no spaces.
_WORD = re.compile(f"[{_OPENING}]*[{_WIDE}][{_CLOSING}]*| +|[^ {_WIDE}]+")


class Piece(NamedTuple):
    text: str
    #: One of ours by its name, `SUIT`, or the computer's.
    font: str | Borrowed
    #: For type of size 1.
    width: float
    #: Its style, with no text.
    span: Span
    level: int = 0
    glyphs: tuple[Glyph, ...] = ()
    #: It is to be italic in a font that is not.
    slanted: bool = False


Line = list[Piece]


def lines_of(spans: Sequence[Span], font: str, room: float, right_to_left: bool) -> list[Line]:
    """Each runs from left to right, and is at most `room` wide in type of size 1."""
    lines: list[Line] = []
    for paragraph in _paragraphs(spans):
        line: Line = []
        used = 0.0
        for word in _words(paragraph, font, right_to_left):
            width = sum([piece.width for piece in word])
            for part in [word] if width <= room else _letters(word, font):
                width = width if part is word else part[0].width
                if line and used + width > room and part[0].text[0] != " ":
                    lines.append(_finished(line))
                    line, used = [], 0.0
                line += part
                used += width
        lines.append(_finished(line))
    while lines and not lines[-1]:
        lines.pop()
    return lines


def _paragraphs(spans: Sequence[Span]) -> list[list[tuple[str, Span]]]:
    paragraphs: list[list[tuple[str, Span]]] = [[]]
    for span in spans:
        style = span._replace(text="")
        for number, text in enumerate(f"{span.text}.".splitlines()):
            paragraphs += [[]] if number else []
            paragraphs[-1].append((_cleaned(text), style))
        paragraphs[-1][-1] = paragraphs[-1][-1][0][:-1], style
    return paragraphs


def _cleaned(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    return text if text.isprintable() else "".join(map(_cleaned_character, text))


def _cleaned_character(character: str) -> str:
    if character.isspace():
        return character if character == "\u00a0" else " "
    unprinted = unicodedata.category(character) in ("Cf", "Cc") and character not in _JOINERS
    return "" if unprinted else character


def _words(paragraph: list[tuple[str, Span]], font: str, right_to_left: bool) -> Iterator[Line]:
    """Spaces are words too. A word may change its style half way."""
    whole = "".join([text for text, _ in paragraph])
    mixed = right_to_left or bidi.has_right_to_left(whole)
    if not mixed and len(paragraph) == 1:
        style = paragraph[0][1]
        yield from (list(_pieces(word, style, font, 0)) for word in _WORD.findall(whole))
        return
    levels = bidi.levels(whole, right_to_left) if mixed else [0] * len(whole)
    marks = list(zip([style for text, style in paragraph for _ in text], levels, strict=True))
    for found in _WORD.finditer(whole):
        word: Line = []
        start = found.start()
        for (style, level), run in groupby(marks[start : found.end()]):
            end = start + len(list(run))
            word += _pieces(whole[start:end], style, font, level)
            start = end
        yield word


def _letters(word: Line, font: str) -> Iterator[Line]:
    """Of a word that is wider than a line. A mark stays with its letter."""
    for piece in word:
        letters: list[str] = []
        for each in re.findall(f"{re.escape(STAND_IN)}|.", piece.text):
            if letters and (_is_mark(each[0]) or letters[-1][-1] in _JOINERS):
                letters[-1] += each
            else:
                letters.append(each)
        for letter in letters:
            yield from ([each] for each in _pieces(letter, piece.span, font, piece.level))


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M" or character in _JOINERS


@lru_cache(maxsize=50_000)
def _pieces(text: str, span: Span, font: str, level: int) -> tuple[Piece, ...]:
    upright = BOLD if span.bold else font
    pieces = []
    for chosen, run in groupby(_with_fonts(text), lambda each: each[1]):
        part = "".join([character for character, _ in run])
        if isinstance(chosen, Borrowed):
            cut = chosen if upright == REGULAR else borrowed_fonts.emboldened(chosen)
            glyphs = cut.glyphs(part, bool(level % 2))
            width = sum(glyph.advance for glyph in glyphs) / EM
            pieces.append(Piece(part, cut, width, span, level, glyphs, span.italic))
        elif chosen == SUIT:
            pieces += [Piece(symbol, SUIT, _SUIT_WIDTH, span, level) for symbol in part]
        else:
            italic = span.italic and load_fonts()[ITALIC_OF[upright]].issuperset(part)
            name, slanted = ITALIC_OF[upright] if italic else upright, span.italic and not italic
            pieces.append(Piece(part, name, stringWidth(part, name, 1), span, level, (), slanted))
    return tuple(pieces)


def _with_fonts(text: str) -> Iterator[tuple[str, str | Borrowed]]:
    """Each character as it is printed, with `SUIT`, a borrowed font, or nothing for ours."""
    ours = load_fonts()[REGULAR]
    last: Borrowed | None = None
    for at, character in enumerate(text):
        if _UNSEEN.match(character):
            yield from [(character, last)] if last else []
        elif last and _is_mark(character) and borrowed_fonts.has(last, character):
            yield character, last
        elif character in SUIT_OF_SYMBOL or character in ours:
            last = None
            yield character, SUIT if character in SUIT_OF_SYMBOL else ""
        else:
            # Wide, bold or circled letters have plain twins.
            twin = unicodedata.normalize("NFKC", character)
            plain = twin if ours.issuperset(twin) else ""
            wide = unicodedata.east_asian_width(character) in "FW"
            if (plain and not wide) or unicodedata.category(character) in ("Co", "Cs"):
                last = None
            elif not (last and borrowed_fonts.has(last, character)):
                emoji = (
                    text[at + 1 : at + 2] == "\ufe0f" or "\U0001f1e6" <= character < "\U0001fb00"
                )
                last = borrowed_fonts.font_with(character, emoji)
            yield (character, last) if last else (plain or STAND_IN, "")


def _finished(line: Line) -> Line:
    while line and not line[-1].text.strip(" "):
        line.pop()
    if any(piece.level for piece in line):
        line = [
            it._replace(text=bidi.mirrored(it.text)) if it.level % 2 and not it.glyphs else it
            for it in bidi.reordered(line, [piece.level for piece in line])
        ]
    joined: Line = []
    for (font, _, _), run in groupby(line, lambda piece: (piece.font, piece.span, piece.slanted)):
        pieces = list(run)
        if font == SUIT or len(pieces) == 1:
            joined += pieces
        else:
            text, width = "".join([it.text for it in pieces]), sum([it.width for it in pieces])
            glyphs = tuple([glyph for piece in pieces for glyph in piece.glyphs])
            joined.append(pieces[0]._replace(text=text, width=width, glyphs=glyphs))
    return joined
