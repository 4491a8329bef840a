from contextvars import copy_context
from html import escape
from io import BytesIO

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

from tests.support.random_play import random_campaign
from thdaw import printing, rules, slow
from thdaw.rules import CLUBS, HEARTS, CallChallenge
from thdaw.words import LANGUAGES, names_in, words_for

EN = words_for("en")


def markdown(campaign):
    return printing.chronicle_markdown(EN, campaign.gm_view, campaign.lines).decode()


def pdf_text(campaign):
    pdf = printing.chronicle_pdf(EN, campaign.gm_view, campaign.lines)
    return " ".join(" ".join(p.extract_text() for p in PdfReader(BytesIO(pdf)).pages).split())


def last_time(campaign, **options):
    return printing.last_time(campaign.lines, EN, names_in(campaign.view), **options)


def test_the_story_goes_by_game_session_and_mission(campaign):
    campaign.play(CallChallenge("JC", CLUBS, 3, "The door"), "2C 4H 5C")
    campaign.do(rules.StartSession(), rules.EndMission(True), rules.StartMission())
    blocks = markdown(campaign).split("\n\n")
    assert [block for block in blocks if block.startswith("##")] == [
        "## The crew",
        "## Game session 1",
        "### Mission 1: The Second Set of Books",
        "## Game session 2",
        "### Mission 1: The Second Set of Books (continued)",
        "### Mission 2",
        "## Targets",
    ]
    assert (
        "Bruno Vale faces a Challenge in clubs, difficulty 2. At stake: The door. "
        "Cards: 2♣ 4♥ 5♣. Bruno Vale succeeds."
    ) in blocks


def test_what_was_undone_and_the_table_s_housekeeping_are_left_out(campaign):
    campaign.do(CallChallenge("JC", CLUBS, 3, "A slip"), rules.AddNote("It rains."), rules.Undo())
    campaign.do(rules.Pause(), rules.Resume())
    for story in (markdown(campaign), pdf_text(campaign)):
        assert "It rains." in story
        assert not any(word in story for word in ("A slip", "takes back", "paused"))


def test_even_the_gm_s_view_gives_no_secret(campaign):
    for story in (markdown(campaign), pdf_text(campaign)):
        assert "Captain Rusk" in story
        assert not any(word in story for word in ("cut newspaper", "laundry chute", "steel vest"))


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script> &amp; <b>x</b>",
        "[a](http://x.test) ![b](c) <http://x.test> *bold* _it_ `code` ~~no~~ a\\",
        "# Title",
        "- item",
        "1. first",
        "    indented",
        "a | b\n--- | ---",
        "Heading\n===",
        "```\nfence",
        "> quote",
    ],
)
def test_a_user_s_text_stays_text(typed, campaign):
    campaign.do(rules.AddNote(typed), rules.EditCampaign(setting=typed))
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown(campaign))
    shown = "<br />\n".join(escape(line.strip(), quote=False) for line in typed.split("\n"))
    assert html.count(f"<p>{shown}</p>") == 2
    assert pdf_text(campaign).count(" ".join(typed.split())) == 2


def test_last_time_is_silent_before_any_play(campaign):
    assert last_time(campaign) == ()


def test_last_time_sums_up_the_latest_session_with_play_in_it(campaign):
    campaign.play(CallChallenge("QH", HEARTS, 3), "2S 3S 4S 5S").do(rules.AddNote("We ran."))
    first = (
        "Challenges won: 0 of 1.",
        "The last note, by the GM: “We ran.”",
        "Left unfinished: Mission 1: The Second Set of Books.",
    )
    assert last_time(campaign.do(rules.StartSession())) == first
    campaign.play(CallChallenge("JC", CLUBS, 4, target=0), "QC").do(rules.EndMission(False))
    assert last_time(campaign) == (
        "Challenges won: 1 of 1.",
        "Captain Rusk falls: captured.",
        "Mission 1 is lost.",
    )
    assert last_time(campaign, before=2) == first


@pytest.mark.parametrize("seed", range(3))
def test_any_campaign_can_be_printed(seed):
    turns = list(random_campaign(seed, 200))
    lines = [e.line for turn in turns for e in turn.events if isinstance(e, rules.Told)]
    view, words = rules.view(turns[-1].after, rules.Seat("gm")), words_for(LANGUAGES[seed % 2])
    assert printing.last_time(lines, words, names_in(view))
    assert b"\n## " in printing.chronicle_markdown(words, view, lines)
    for pdf in (
        printing.chronicle_pdf(words, view, lines),
        printing.campaign_sheet(words, view),
        printing.character_sheets(words, view),
    ):
        assert PdfReader(BytesIO(pdf)).pages


def test_last_time_follows_a_correction_and_a_mission_begun_earlier(campaign):
    campaign.do(rules.StartSession()).play(CallChallenge("QH", HEARTS, 3), "2S 3S 4S 5S")
    assert last_time(campaign.do(rules.SetOutcome(rules.Outcome.SUCCESS))) == (
        "Challenges won: 1 of 1.",
        "Left unfinished: Mission 1: The Second Set of Books.",
    )


def test_a_long_chronicle_reports_its_progress_page_by_page(campaign):
    campaign.play(CallChallenge("JC", CLUBS, 3, "The door"), "2C 4H 5C")
    heard, context = [], copy_context()
    context.run(slow.progress.listener.set, heard.append)
    context.run(printing.chronicle_pdf, EN, campaign.gm_view, campaign.lines * 60)
    assert heard == sorted(heard) and len(set(heard)) > 2 and heard[-1] == 1
