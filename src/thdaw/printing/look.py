"""Colours, fonts and text styles: ink, oxblood and brass, on paper left white."""

from functools import cache
from importlib.resources import files

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER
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

# No italics: that cut of the font has no Cyrillic or Greek.
REGULAR, SEMIBOLD, BOLD = (f"SourceSansPro-{cut}" for cut in ("Regular", "Semibold", "Bold"))

BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=10, leading=13, textColor=INK)
SMALL = ParagraphStyle("small", BODY, fontSize=8.4, leading=10.2)
HINT = ParagraphStyle("hint", SMALL, textColor=GREY)
RULE_TEXT = ParagraphStyle("rule", BODY, fontSize=9.8, leading=12, spaceAfter=5)
LABEL = ParagraphStyle("label", BODY, fontName=SEMIBOLD, fontSize=7, leading=9, textColor=OXBLOOD)
ENTRY = ParagraphStyle("entry", BODY, fontSize=10.5, leading=13)
TARGET = ParagraphStyle("target", ENTRY, fontName=SEMIBOLD)
NAME = ParagraphStyle("name", BODY, fontName=SEMIBOLD, fontSize=15, leading=18)
TITLE = ParagraphStyle("title", BODY, fontName=BOLD, fontSize=22, leading=26, alignment=TA_CENTER)

STORY = ParagraphStyle(
    "story",
    BODY,
    fontSize=10.5,
    leading=14.5,
    spaceBefore=5,
    leftIndent=24,
    rightIndent=24,
)
EPIGRAPH = ParagraphStyle("epigraph", STORY, textColor=GREY, alignment=TA_CENTER, spaceBefore=8)
SUBHEADING = ParagraphStyle(
    "subheading", STORY, fontName=BOLD, fontSize=14, leading=18, spaceBefore=9, keepWithNext=1
)
TURNING_POINT = ParagraphStyle("turning point", STORY, fontName=SEMIBOLD, textColor=OXBLOOD)
NOTE = ParagraphStyle(
    "note",
    STORY,
    leftIndent=48,
    rightIndent=48,
    spaceBefore=13,
    spaceAfter=13,
    backColor=CREAM,
)


@cache
def load_fonts() -> frozenset[str]:
    """Make the fonts known to ReportLab, and return the characters that they all have."""
    folder = files("font_source_sans_pro") / "files"
    fonts = [TTFont(name, str(folder / f"{name}.ttf")) for name in (REGULAR, SEMIBOLD, BOLD)]
    for font in fonts:
        registerFont(font)
    registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)
    shared = set.intersection(*(set(font.face.charToGlyph) for font in fonts))
    # ReportLab's PDFs can map only the basic plane back to text.
    return frozenset(chr(code) for code in shared if 0x20 <= code <= 0xFFFF)
