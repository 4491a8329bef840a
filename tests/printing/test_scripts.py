"""Scripts that our font lacks. These need the fonts that `scripts/test` installs."""

import sys
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

from thdaw import printing, rules
from thdaw.printing import bidi, borrowed_fonts
from thdaw.printing.look import REGULAR, load_fonts
from thdaw.printing.typesetting import lines_of
from thdaw.story.markup import Span
from thdaw.words import words_for

EN = words_for("en")


def set_in_lines(text, room=100):
    load_fonts()
    return lines_of([Span(text)], REGULAR, room, bidi.starts_right_to_left(text))


def from_the_left(line):
    return "".join("".join(it.text for it in each.glyphs) or each.text for each in line)


def test_every_pdf_borrows_what_our_font_lacks(campaign):
    campaign.do(rules.EditCharacter("QH", name="Ada 狼の夜 🐺"))
    for pdf in (
        printing.character_sheets(EN, campaign.view, only="QH"),
        printing.campaign_sheet(EN, campaign.view),
        printing.chronicle_pdf(EN, campaign.view, campaign.lines),
    ):
        pages = PdfReader(BytesIO(pdf)).pages
        text = "".join(page.extract_text() for page in pages)
        assert "狼の夜" in text and "🐺" in text and "[?]" not in text
        assert any(page.images for page in pages)


def test_more_glyphs_than_one_font_holds_can_all_be_read_back(campaign):
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 350)))
    pdf = printing.chronicle_pdf(EN, campaign.view, campaign.do(rules.AddNote(text)).lines)
    assert text in "".join(PdfReader(BytesIO(pdf)).pages[1].extract_text().split())


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("He says אבג דה, and goes.", "He says הד גבא, and goes."),
        ("אבג 12.5% דה!", "!הד 12.5% גבא"),
        ("אבג (Hotel Meridian) דה", "הד (Hotel Meridian) גבא"),
        ("אבג Hotel (old) דה", "הד Hotel (old) גבא"),
        ("دار 1928 زر", "رز 1928 راد"),
        ("a \u202eb c", "a b c"),
    ],
)
def test_text_that_runs_both_ways_is_in_its_order(typed, seen):
    assert [from_the_left(line) for line in set_in_lines(typed)] == [seen]


def test_right_to_left_text_is_broken_before_it_is_turned():
    assert [from_the_left(line) for line in set_in_lines("אבג דהו זחט", 4)] == ["והד גבא", "טחז"]


def test_arabic_letters_join_unless_told_not_to():
    def shapes(text):
        (line,) = set_in_lines(text)
        return [glyph.id for piece in line for glyph in piece.glyphs if glyph.advance]

    (alone,) = shapes("ب")
    assert len({alone, *shapes("ببب")}) == 4
    assert shapes("ب\u200cب") == [alone, alone]


def test_chinese_wraps_with_no_spaces_and_no_line_begins_with_a_comma():
    assert [from_the_left(line) for line in set_in_lines("一二三，四五", 3.5)] == [
        "一二",
        "三，四",
        "五",
    ]


def test_a_damaged_font_is_passed_over(tmp_path):
    (tmp_path / "cut.ttf").write_bytes(b"\0\1\0\0 and no more")
    assert not borrowed_fonts._opened(tmp_path / "cut.ttf").has("狼")
    assert borrowed_fonts._opened(tmp_path / "gone.ttf") is None


@pytest.mark.parametrize(
    ("platform", "folder"),
    [("win32", "D:/Win/Fonts"), ("darwin", "/System/Library/Fonts"), ("linux", "/usr/share/fonts")],
)
def test_each_system_s_fonts_are_looked_for(platform, folder, monkeypatch):
    monkeypatch.setenv("WINDIR", "D:/Win")
    monkeypatch.setattr(sys, "platform", platform)
    assert Path(folder) in borrowed_fonts.folders()
