"""The framed page, and the making of a PDF from what goes on it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from io import BytesIO
from threading import Lock
from typing import Any

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate

from thdaw import slow
from thdaw.words import Words

from . import shapes, text
from .floating import let_pass
from .look import GREY, REGULAR, load_fonts
from .typesetting import STAND_IN


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


_SIZES = {Paper.A4: A4, Paper.LETTER: LETTER}
#: Home printers cannot reach the outermost 6 mm or so.
_BORDER = 20
_MARGIN = 38
_FOOT = 46
# ReportLab keeps one reading position in each font file, and a program may print from many threads.
_ONE_AT_A_TIME = Lock()
_LETTER_COUNTRIES = frozenset({"US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PR"})


def paper_for(locale: str) -> Paper:
    """The usual paper where a locale such as `en_US.UTF-8` or `en-US,en;q=0.9` is at home."""
    found = re.match(r"[a-z]{2,3}[-_]([a-z]{2})\b", locale, re.IGNORECASE)
    return Paper.LETTER if found and found[1].upper() in _LETTER_COUNTRIES else Paper.A4


def make_pdf(
    words: Words,
    paper: str,
    title: str,
    content: Callable[[float, float], list[Flowable]],
    *,
    begun: float = 0,
) -> bytes:
    """Lay out what `content` gives for the width and height inside the frame.

    `begun` is the share of the progress that `content` reports itself.
    """
    width, height = size = _SIZES[Paper(paper)]
    inner = (width - 2 * _MARGIN, height - _MARGIN - _FOOT)
    page = _Page(words, width, height)
    output = BytesIO()
    with _ONE_AT_A_TIME, _in_binary():
        load_fonts()
        frame = Frame(_MARGIN, _FOOT, *inner, 0, 0, 0, 0)
        document = _Document(
            output,
            pagesize=size,
            pageTemplates=[PageTemplate(frames=[frame], onPage=page.begin, onPageEnd=page.end)],
            title=title,
            author="",
            subject="",
            creator="thdaw",
            lang=words.language,
            initialFontName=REGULAR,
        )
        flowables = content(*inner)
        before = round(len(flowables) * begun / (1 - begun))
        total = before + len(flowables)
        # ReportLab takes each out of the list as it lays it out.
        document.setPageCallBack(lambda _: slow.report(max(total - len(flowables), before), total))
        document.build(flowables)
    return output.getvalue()


@contextmanager
def _in_binary() -> Iterator[None]:
    """ReportLab would spell every picture out in letters, slowly and a quarter larger."""
    usual, rl_config.useA85 = rl_config.useA85, 0
    try:
        yield
    finally:
        rl_config.useA85 = usual


class _Document(BaseDocTemplate):
    def filterFlowables(self, flowables: list[Flowable]) -> None:
        let_pass(flowables, self.page)


class _Page:
    def __init__(self, words: Words, width: float, height: float) -> None:
        self._words, self._width, self._height = words, width, height
        self._lacks_glyph = False

    def begin(self, canvas: Any, _document: object) -> None:
        self._lacks_glyph = False
        canvas.setNamedCB(text.NOTE_LACKING, self._note_lacking)
        inside = (self._width - 2 * _BORDER, self._height - 2 * _BORDER)
        shapes.frame(canvas, _BORDER, _BORDER, *inside, step=5)

    def end(self, canvas: Any, _document: object) -> None:
        canvas.setFont(REGULAR, 6.5)
        canvas.setFillColor(GREY)
        canvas.drawCentredString(self._width / 2, 30, self._words("print.credit"))
        if self._lacks_glyph:
            note = self._words("print.lacking", mark=STAND_IN)
            canvas.drawCentredString(self._width / 2, 38, note)
        if canvas.getPageNumber() > 1:
            canvas.drawRightString(self._width - _MARGIN, 30, str(canvas.getPageNumber()))

    def _note_lacking(self) -> None:
        self._lacks_glyph = True
