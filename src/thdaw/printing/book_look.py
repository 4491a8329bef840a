"""The Chronicle's measures and text styles."""

from typing import Any

from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle

from .look import BODY, BOLD, CREAM, GREY, OXBLOOD, SEMIBOLD

#: What is left of the column, and right of it. The notes lie in the margin, after a gutter.
EDGE, MARGIN, GUTTER = 26, 140, 20
NOTE_WIDTH = MARGIN - GUTTER - 6
PORTRAIT, LARGE_PORTRAIT = (62, 80), (92, 116)


def _style(parent: ParagraphStyle, **changes: Any) -> ParagraphStyle:
    return ParagraphStyle("book", parent, **changes)


PROSE = _style(BODY, fontSize=11, leading=15.5, spaceAfter=7, leftIndent=EDGE, rightIndent=MARGIN)
SPEECH = _style(PROSE, leftIndent=EDGE + 14, spaceAfter=5)
STAKE = _style(PROSE, textColor=GREY, spaceAfter=3)
TURNING_POINT = _style(PROSE, fontName=SEMIBOLD, textColor=OXBLOOD)
CLIFFHANGER = _style(PROSE, fontSize=12.5, leading=17, textColor=OXBLOOD, alignment=TA_CENTER)
SCENE = _style(PROSE, fontName=BOLD, fontSize=14, leading=18, spaceBefore=14)
BOXED = _style(
    PROSE, fontSize=10.5, leftIndent=EDGE + 9, rightIndent=MARGIN + 9, backColor=CREAM, spaceAfter=8
)
BOX_TITLE = _style(BOXED, fontName=SEMIBOLD, textColor=OXBLOOD, spaceAfter=5)
INTRODUCED = _style(PROSE, fontSize=10.5, leading=14, spaceAfter=3, leftIndent=EDGE + 14)
BESIDE = _style(INTRODUCED, leftIndent=EDGE + PORTRAIT[0] + 12)
PERSON = _style(INTRODUCED, fontName=SEMIBOLD, fontSize=12.5, leading=16, textColor=OXBLOOD)
PERSON_BESIDE = _style(PERSON, leftIndent=BESIDE.leftIndent)
CONTENTS = _style(PROSE, rightIndent=EDGE + 40, spaceAfter=4)

_CENTRED = _style(PROSE, rightIndent=EDGE, alignment=TA_CENTER)
TITLE = _style(_CENTRED, fontName=BOLD, fontSize=34, leading=40, spaceBefore=14, spaceAfter=26)
EPIGRAPH = _style(_CENTRED, fontSize=12, leading=18, leftIndent=64, rightIndent=64, textColor=GREY)
CHAPTER_LABEL = _style(_CENTRED, fontName=SEMIBOLD, fontSize=9.5, textColor=OXBLOOD, spaceAfter=0)
CHAPTER = _style(_CENTRED, fontName=BOLD, fontSize=22, leading=27, spaceAfter=3)
AIM = _style(_CENTRED, textColor=GREY, spaceAfter=0)
CAPTION = _style(BODY, fontSize=10, leading=13, alignment=TA_CENTER, leftIndent=7, rightIndent=7)
CAPTION_NAME = _style(CAPTION, fontName=SEMIBOLD, fontSize=12.5, leading=17, textColor=OXBLOOD)
CAPTION_REMARK = _style(CAPTION, textColor=GREY)

MARGIN_NOTE = _style(BODY, fontSize=7.2, leading=8.8, textColor=GREY)
MARGIN_TITLE = _style(MARGIN_NOTE, fontName=SEMIBOLD, fontSize=7.6, leading=10)
OUTCOME = _style(MARGIN_TITLE, textColor=OXBLOOD)
