"""The line that announces a whisper answers it in private, and only that once."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP


@pytest.fixture
def whispered_to(person, table):
    def make(who, **options):
        reader = person(**options).resume(table, who)
        table.write("JC", "say", text="I am the traitor.", to=[who])
        reader.sees("I am the traitor.", "#door")
        table.call("KS")
        expect(line_of(reader)).to_have_attribute("placeholder", "A whisper: Bruno Vale")
        return reader

    return make


def line_of(reader):
    return reader.page.locator("#talk textarea")


@pytest.mark.parametrize("who", ["gm", "QH"])
def test_the_answer_is_private_and_the_next_line_is_aloud(whispered_to, table, who):
    reader = whispered_to(who)
    reader.tap(line_of(reader)).page.keyboard.insert_text("Keep it secret.")
    expect(reader.page.locator("#talk .primary")).to_have_text("Whisper", use_inner_text=True)
    reader.page.reload()
    with reader.connected().command():
        line_of(reader).press("Enter")
    reader.say("The door opens.")
    assert table.journal("KS") == ["The door opens."]
    assert "Keep it secret." in table.journal("JC")


def test_typing_in_a_line_that_kept_the_focus_answers_too(whispered_to, table):
    gm = whispered_to("gm", size=DESKTOP)
    gm.tap(line_of(gm)).page.keyboard.press("Enter")
    gm.page.keyboard.type("Hush.")
    with gm.command():
        gm.page.keyboard.press("Enter")
    assert (table.journal("KS"), "Hush." in table.journal("JC")) == ([], True)


def test_closing_the_whisper_gives_the_line_back(whispered_to, table):
    gm = whispered_to("gm")
    gm.tap(line_of(gm)).sees("Whisper", "#talk .primary")
    gm.tap(gm.page.get_by_label("Close the whisper")).say("Thunder.")
    assert table.journal("KS") == ["Thunder."]


def test_whoever_chooses_to_speak_aloud_is_not_made_to_whisper_next(whispered_to, table):
    whispered_to("gm").say("Thunder.", "Narration, to everyone").say("Rain.")
    assert sorted(table.journal("KS")) == ["Rain.", "Thunder."]


def test_words_begun_aloud_stay_aloud_when_a_whisper_comes(person, table):
    gm = person().resume(table, "gm")
    gm.tap(line_of(gm)).page.keyboard.type("Thunder")
    gm.page.keyboard.press("Escape")
    table.write("JC", "say", text="Psst.", to=["gm"])
    gm.sees("Psst.", "#door")
    table.call("KS")
    expect(gm.page.locator(".whispered")).to_be_hidden()
    expect(line_of(gm)).not_to_have_css("border-top-style", "dotted")
    gm.say("")
    assert table.journal("KS") == ["Thunder"]
