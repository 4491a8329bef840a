"""The campaign as a book, in Markdown and as a PDF. Both use only what everyone may see."""

from collections.abc import Iterable

from thdaw.rules import Line, View
from thdaw.words import Words

from . import book_markdown, book_pdf
from .book import Written
from .book_contents import book_of
from .document import Paper


def chronicle_markdown(
    words: Words, view: View, lines: Iterable[Line], *, written: Written | None = None
) -> bytes:
    written = written or Written()
    return book_markdown.markdown_of(book_of(words, view, lines, written), words, written).encode()


def chronicle_pdf(
    words: Words,
    view: View,
    lines: Iterable[Line],
    *,
    paper: str = Paper.A4,
    written: Written | None = None,
) -> bytes:
    written = written or Written()
    return book_pdf.pdf_of(book_of(words, view, lines, written), words, written, paper)
