"""What belongs together shares a page, wherever on it the story has got to."""

from io import BytesIO

from pypdf import PdfReader

from thdaw.printing.book import Book, Chapter, Figure, Heading, Margin, Prose, Told, Written
from thdaw.printing.book_pdf import pdf_of
from thdaw.story.drawings import marks
from thdaw.words import words_for

#: So many lines of story come first: from well inside the first page to just past its foot.
LENGTHS = range(12, 30)
DRAWINGS = Written(file_of=lambda name, small: marks()[name])


def pdfs_after_each_length(*passages, lengths):
    for count in lengths:
        before = [Prose("narration", f"Line {number}.") for number in range(count)]
        book = Book("Title", "", "", [], [Chapter("One", passages=[*before, *passages])], [], "")
        yield PdfReader(BytesIO(pdf_of(book, words_for("en"), DRAWINGS, "a4")))


def pages_after_each_length(*passages, lengths=LENGTHS):
    """For each length, the text of each page."""
    for pdf in pdfs_after_each_length(*passages, lengths=lengths):
        yield [page.extract_text() for page in pdf.pages]


def page_of(text, pages):
    return next(number for number, page in enumerate(pages) if text in page)


def test_who_advances_is_on_the_page_where_the_mission_is_won():
    won, advances = Told("turning_point", "It is won."), Margin(notes=["She advances."] * 5)
    seen = set()
    for pages in pages_after_each_length(won, advances):
        assert page_of("It is won.", pages) == page_of("She advances.", pages)
        seen.add(page_of("It is won.", pages))
    assert len(seen) == 2


def test_a_short_handout_is_not_cut_in_two():
    letter = Prose("handout", "Dear Dad,\n\nIt rains.\n\nIt is blue.\n\nCome.\n\nIda", "A letter")
    seen = set()
    for pages in pages_after_each_length(letter):
        assert page_of("A letter", pages) == page_of("Ida", pages)
        seen.add(page_of("Ida", pages))
    assert len(seen) == 2


def test_nor_is_one_under_its_picture():
    picture = Figure("landfall-shutter.svg", "A letter", detailed=True)
    letter = Prose("handout", "It rains, and it is blue. " * 9 + "Ida", "A letter")
    seen = set()
    for pages in pages_after_each_length(picture, letter, lengths=range(4, 18)):
        assert page_of("A letter", pages) == page_of("Ida", pages)
        seen.add(page_of("Ida", pages))
    assert len(seen) == 2


def test_a_scene_goes_on_while_its_picture_waits_for_the_next_page():
    picture, text = Figure("landfall-shutter.svg", "Dock"), Prose("setting", "It rains.")
    after = [picture, text, Prose("narration", "She waits."), Prose("narration", "She goes.")]
    waited = 0
    for pdf in pdfs_after_each_length(*after, Heading("scene", "Later"), lengths=range(12, 20)):
        pages = [page.extract_text() for page in pdf.pages]
        drawn_on = next(number for number, page in enumerate(pdf.pages) if page.images)
        assert page_of("It rains.", pages) == page_of("She waits.", pages)
        assert drawn_on <= page_of("She goes.", pages)
        waited += drawn_on > page_of("She waits.", pages)
    assert waited
