"""Colours, fonts and text styles: ink, oxblood and brass, on paper left white."""

from functools import cache
from importlib.resources import files

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily
from reportlab.pdfbase.ttfonts import TTFont

INK = HexColor("#1b1a22")
OXBLOOD = HexColor("#7d1622")
BRASS = HexColor("#a8843a")
PALE_BRASS = HexColor("#d9c9a3")
CREAM = HexColor("#faf5e9")
GREY = HexColor("#5d5860")
PAPER = HexColor("#ffffff")

REGULAR, SEMIBOLD, BOLD = (f"SourceSansPro-{cut}" for cut in ("Regular", "Semibold", "Bold"))
#: These have no Cyrillic or Greek.
ITALIC_OF = {REGULAR: "SourceSansPro-It", SEMIBOLD: f"{SEMIBOLD}It", BOLD: f"{BOLD}It"}

BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=10, leading=13, textColor=INK)
SMALL = ParagraphStyle("small", BODY, fontSize=8.4, leading=10.2)
HINT = ParagraphStyle("hint", SMALL, textColor=GREY)
RULE_TEXT = ParagraphStyle("rule", BODY, fontSize=9.8, leading=12, spaceAfter=5)
LABEL = ParagraphStyle("label", BODY, fontName=SEMIBOLD, fontSize=7, leading=9, textColor=OXBLOOD)
ENTRY = ParagraphStyle("entry", BODY, fontSize=10.5, leading=13)
TARGET = ParagraphStyle("target", ENTRY, fontName=SEMIBOLD)
NAME = ParagraphStyle("name", BODY, fontName=SEMIBOLD, fontSize=15, leading=18)


@cache
def load_fonts() -> dict[str, frozenset[str]]:
    """Make the fonts known to ReportLab, and return the characters that each can be given."""
    folder = files("font_source_sans_pro") / "files"
    characters: dict[str, frozenset[str]] = {}
    for names in (list(ITALIC_OF), list(ITALIC_OF.values())):
        fonts = [TTFont(name, str(folder / f"{name}.ttf")) for name in names]
        for font in fonts:
            registerFont(font)
        shared = set.intersection(*(set(font.face.charToGlyph) for font in fonts))
        # ReportLab's PDFs can map only the basic plane back to text.
        usable = frozenset(chr(code) for code in shared if 0x20 <= code <= 0xFFFF)
        characters |= dict.fromkeys(names, usable)
    registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)
    return characters
