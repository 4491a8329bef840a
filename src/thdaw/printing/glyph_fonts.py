"""Borrowed glyphs in a PDF, as Type 3 fonts of their outlines.

ReportLab embeds only TrueType outlines, and most computers' Chinese and Japanese fonts have others.
"""

from collections.abc import Sequence
from io import BytesIO
from itertools import groupby
from typing import Any

from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream

from .borrowed_fonts import EM, Borrowed, Glyph

#: The most that one block of a character map may hold.
_IN_A_FONT = 100
_MAP = (
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
    "/CMapName /Borrowed def /CMapType 2 def\n"
    "1 begincodespacerange <00> <FF> endcodespacerange\n"
    "{count} beginbfchar\n{pairs}\nendbfchar\n"
    "endcmap CMapName currentdict /CMap defineresource pop end end"
)


def draw(
    canvas: Any, font: Borrowed, glyphs: Sequence[Glyph], x: float, y: float, size: float
) -> None:
    """In the canvas's fill colour, from the left."""
    delayed = canvas._doc.delayedFonts
    fonts = next((each for each in delayed if isinstance(each, _Fonts)), None)
    if fonts is None:
        delayed.append(fonts := _Fonts())
    numbers = [fonts.numbers.setdefault((font, each), len(fonts.numbers)) for each in glyphs]
    shown = [
        f"/B{which} {size:.2f} Tf <{bytes(each % _IN_A_FONT + 1 for each in run).hex()}> Tj"
        for which, run in groupby(numbers, lambda number: number // _IN_A_FONT)
    ]
    canvas.addLiteral(f"q BT 1 0 0 1 {x:.2f} {y:.2f} Tm {' '.join(shown)} ET Q")
    scale = size / EM
    for glyph in glyphs:
        if picture := font.picture(glyph.id):
            left, bottom, width, height = (each * scale for each in picture[1])
            image = ImageReader(BytesIO(picture[0]))
            canvas.drawImage(image, x + left, y + bottom, width, height, mask="auto")
        x += glyph.advance * scale


class _Fonts:
    """Those of one document. ReportLab asks for them once the pages are done."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[Borrowed, Glyph], int] = {}

    def addObjects(self, document: Any) -> None:
        used = list(self.numbers)
        for start in range(0, len(used), _IN_A_FONT):
            font = document.Reference(_font(document, used[start : start + _IN_A_FONT]))
            document.idToObject["BasicFonts"].dict[f"B{start // _IN_A_FONT}"] = font


def _font(document: Any, used: list[tuple[Borrowed, Glyph]]) -> PDFDictionary:
    def stream(content: str) -> object:
        return document.Reference(PDFStream(content=content))

    drawings = {f"g{code}": stream(_drawing(*each)) for code, each in enumerate(used, 1)}
    texts = [(glyph.text or "\u200b").encode("utf-16-be").hex() for _, glyph in used]
    pairs = "\n".join(f"<{code:02x}> <{text}>" for code, text in enumerate(texts, 1))
    return PDFDictionary(
        {
            "Type": PDFName("Font"),
            "Subtype": PDFName("Type3"),
            "FontBBox": PDFArray([-EM, -EM, 3 * EM, 2 * EM]),
            "FontMatrix": PDFArray([1 / EM, 0, 0, 1 / EM, 0, 0]),
            "FirstChar": 1,
            "LastChar": len(used),
            "Widths": PDFArray([glyph.advance for _, glyph in used]),
            "Encoding": PDFDictionary({"Differences": PDFArray([1, *map(PDFName, drawings)])}),
            "CharProcs": PDFDictionary(drawings),
            "ToUnicode": stream(_MAP.format(count=len(used), pairs=pairs)),
        }
    )


def _drawing(font: Borrowed, glyph: Glyph) -> str:
    steps = [
        (operator, [round(number) + (glyph.x, glyph.y)[at % 2] for at, number in enumerate(points)])
        for operator, points in ([] if font.picture(glyph.id) else font.outline(glyph.id))
    ]
    numbers = [number for _, points in steps for number in points] or [0, 0]
    box = " ".join(str(edge(numbers[axis::2])) for edge in (min, max) for axis in (0, 1))
    path = [" ".join([*map(str, points), operator]) for operator, points in steps]
    return "\n".join([f"{glyph.advance} 0 {box} d1", *path, "f" if path else ""])
