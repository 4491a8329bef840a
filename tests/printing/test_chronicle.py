import re
from contextvars import copy_context
from html import escape
from io import BytesIO

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

from tests.support.pictures import picture
from tests.support.random_play import random_campaign
from thdaw import printing, rules, slow
from thdaw.printing.book import Written
from thdaw.rules import CLUBS, HEARTS, CallChallenge
from thdaw.rules.values.cards import pretty
from thdaw.story import Reading
from thdaw.story.items import FATES, KINDS, Dossier, Entry
from thdaw.words import LANGUAGES, names_in, words_for

EN = words_for("en")


def markdown(campaign):
    return printing.chronicle_markdown(EN, campaign.gm_view, campaign.lines).decode()


def pdf_text(campaign):
    pdf = printing.chronicle_pdf(EN, campaign.gm_view, campaign.lines)
    return " ".join(" ".join(p.extract_text() for p in PdfReader(BytesIO(pdf)).pages).split())


def last_time(campaign, **options):
    return printing.last_time(campaign.lines, EN, names_in(campaign.view), **options)


def prose(campaign):
    return [each for each in markdown(campaign).split("\n\n") if not each.startswith("<sub>")]


def margins(campaign):
    return re.findall("<sub>(.*)</sub>", markdown(campaign))


def test_each_mission_is_a_chapter_and_the_cards_are_in_the_margin(campaign):
    campaign.play(CallChallenge("JC", CLUBS, 3, "The door"), "2C 4H 5C")
    campaign.do(rules.StartSession(), rules.EndMission(True), rules.StartMission())
    assert [block for block in prose(campaign) if block.startswith(("##", "**Game"))] == [
        "## The crew",
        "**Game session 1**",
        "## Mission 1: The Second Set of Books",
        "**Game session 2**",
        "## Mission 2",
        "## Targets",
    ]
    assert "*At stake: The door.*" in prose(campaign)
    assert "Bruno Vale meets it head on, and pulls it off." in prose(campaign)
    assert margins(campaign) == ["Bruno Vale · ♣ 2 · 2♣ 4♥ 5♣ · Success"]
    pdf = PdfReader(BytesIO(printing.chronicle_pdf(EN, campaign.view, campaign.lines)))
    assert [each.title for each in pdf.outline] == [
        "Mission 1: The Second Set of Books",
        "Mission 2",
    ]


def test_a_challenge_is_told_as_the_gm_last_ruled_it(campaign):
    campaign.play(CallChallenge("JC", CLUBS, 4, target=0), "QC")
    assert "**Captain Rusk is captured.**" in prose(campaign)
    campaign.do(rules.SetOutcome(rules.Outcome.FAILURE))
    assert "but it comes to nothing" in markdown(campaign)
    assert not any(word in markdown(campaign) for word in ("captured", "Extraction", "success"))
    campaign.do(CallChallenge("QH", HEARTS, 3, "A slip"), rules.Cancel())
    assert "A slip" not in markdown(campaign)


def test_a_help_has_its_own_sentence_and_cards(campaign):
    campaign.stack("2H 3C").do(CallChallenge("JC", CLUBS, 3))
    campaign.do(rules.OfferHelp(HEARTS), acting="QH").do(rules.Answer("accept_help"), acting="JC")
    campaign.do(rules.Draw(), acting="QH").do(rules.Draw(), acting="JC")
    assert "Vivian Marsh steps in to help Bruno Vale, and it works." in prose(campaign)
    assert [each.split(" · ")[2] for each in margins(campaign)] == ["2♥", "3♣"]


def test_an_epilogue_that_is_written_again_is_told_once(campaign):
    campaign.do(rules.EndMission(False), rules.EndCampaign("Dusk."), rules.EndCampaign("Dawn."))
    assert "## Epilogue\n\nDawn.\n\n## Targets" in markdown(campaign)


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


def as_another_reader_shows(text):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script> &amp; <b>x</b>",
        "[a](javascript:x) ![b](c) `code` $x$ [picture-1] a\\",
        "[picture-1]: file:x",
        "12.",
        "    indented",
        "a | b\n--- | ---",
        "Heading\n===",
        "```\nfence",
    ],
)
def test_a_user_s_text_stays_text(typed, campaign):
    campaign.do(rules.AddNote(typed), rules.EditCampaign(setting=typed))
    shown = "<br />\n".join(escape(line.strip(), quote=False) for line in typed.split("\n"))
    assert as_another_reader_shows(markdown(campaign)).count(f"<p>{shown}</p>") == 2
    assert pdf_text(campaign).count(" ".join(typed.split())) == 2


def test_simple_formatting_is_kept_and_brings_no_heading_or_picture(campaign):
    typed = "# Plan\n*Go* **now**, ~~not~~ ![here](http://x.test/a)\n\n3. one\n   - two\n\n> said"
    faces = markdown(campaign).count("![")
    html = as_another_reader_shows(markdown(campaign.do(rules.AddNote(typed)))).replace("\n", "")
    assert "<p><strong>Plan</strong></p><p><em>Go</em> <strong>now</strong>, <s>not</s>" in html
    assert '!<a href="http://x.test/a">here</a>' in html and html.count("<img") == faces
    assert '<ol start="3"><li><p>one</p><ul><li>two</li>' in html
    assert "<blockquote><p>said</p>" in html
    assert "Plan Go now, not !here" in pdf_text(campaign)
    pages = PdfReader(BytesIO(printing.chronicle_pdf(EN, campaign.view, campaign.lines))).pages
    assert [each.get_object()["/A"]["/URI"] for each in pages[1]["/Annots"]] == ["http://x.test/a"]


def test_the_longest_texts_go_over_their_pages_and_lose_nothing(campaign):
    long = " ".join(f"w{number}" for number in range(1700))
    dossiers = {kind: Dossier(kind, kind, "N" * 120, long, shown=True) for kind in KINDS}
    entries = [Entry(kind, 0, 99, 0, "gm", "", "shown", dossier=kind) for kind in KINDS]
    entries.append(Entry("e", 0, 99, 0, "gm", long, "ending", cliffhanger="\n".join("x" * 900)))
    written = Written(Reading(tuple(entries), dossiers))
    campaign.do(*[rules.RollDie()] * 90)
    pdf = printing.chronicle_pdf(EN, campaign.view, campaign.lines, written=written)
    text = " ".join(page.extract_text() for page in PdfReader(BytesIO(pdf)).pages)
    assert re.findall(r"\bw\d+", text) == long.split() * 5
    assert text.count("The GM rolls") == 90


def test_last_time_is_silent_before_any_play(campaign):
    assert last_time(campaign) == ()


def test_last_time_sums_up_the_latest_session_with_play_in_it(campaign):
    campaign.play(CallChallenge("QH", HEARTS, 3), "2S 3S 4S 5S").do(rules.AddNote("We ran."))
    first = (
        "Challenges won: 0 of 1.",
        "Where we left off. “We ran.”",
        "“The Second Set of Books”: the mission is left unfinished.",
    )
    assert last_time(campaign.do(rules.StartSession())) == first
    campaign.play(CallChallenge("JC", CLUBS, 4, target=0), "QC").do(rules.EndMission(False))
    assert last_time(campaign) == (
        "Bruno Vale captures Captain Rusk.",
        "“The Second Set of Books”: the mission is lost.",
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
        "“The Second Set of Books”: the mission is left unfinished.",
    )


def test_a_long_chronicle_reports_its_progress_page_by_page(campaign):
    campaign.play(CallChallenge("JC", CLUBS, 3, "The door"), "2C 4H 5C")
    heard, context = [], copy_context()
    context.run(slow.progress.listener.set, heard.append)
    context.run(printing.chronicle_pdf, EN, campaign.gm_view, campaign.lines * 60)
    assert heard == sorted(heard) and len(set(heard)) > 2 and heard[-1] == 1


def helped(campaign, cards, winning="JC"):
    """Bruno wins at once, after Vivian has drawn these to Help."""
    campaign.stack(f"{cards} {winning}").do(CallChallenge("JC", CLUBS, 4))
    campaign.do(rules.OfferHelp(HEARTS), acting="QH").do(rules.Answer("accept_help"), acting="JC")
    return campaign.do(*[rules.Draw()] * len(cards.split()), acting="QH").do(
        rules.Draw(), acting="JC"
    )


def test_the_margin_has_the_difficulty_that_was_played(campaign):
    assert margins(helped(campaign, "QH"))[1].startswith("Bruno Vale · ♣ 2 ·")


def test_a_failed_help_keeps_its_lost_cards_and_is_not_in_the_tally(campaign):
    help, main = margins(helped(campaign, "2S 3S 4S 5S", "QC"))
    assert "4 cards are Lost" in help and "Lost" not in main
    assert last_time(campaign)[0] == "Challenges won: 1 of 1."


def with_entry(campaign, text, *kind, **more):
    entry = Entry("e", 0, campaign.state.version, 0, "gm", text, *kind, **more)
    written = Written(Reading((entry,)))
    return printing.chronicle_markdown(EN, campaign.view, campaign.lines, written=written).decode()


def test_the_fall_and_the_extraction_come_after_the_target_s_ending(campaign):
    campaign.play(CallChallenge("JC", CLUBS, 4, target=0), "QC")
    story = with_entry(campaign, "He weeps.")
    assert "He weeps.\n\n**Captain Rusk is captured.**\n\nNow the crew must get out" in story


def test_those_who_are_hurt_together_share_a_sentence(campaign):
    for who in ("JC", "QH", "JC"):
        params = {"who": who, "suit": CLUBS}
        campaign.lines.append(rules.Line(campaign.state.version, "story.damaged", params))
    assert [each for each in prose(campaign) if "unhurt" in each] == [
        "Bruno Vale and Vivian Marsh do not come away unhurt."
    ]


def test_nothing_comes_between_a_summary_and_its_cliffhanger(campaign):
    story = with_entry(campaign.do(rules.RollDie()), "We won.", "ending", cliffhanger="A knock.")
    assert "<sub>" in story and "> We won.\n\n> A knock." in story


def test_the_contents_leave_no_line_alone_on_a_page(campaign):
    for _ in range(18):
        campaign.do(rules.EndMission(False), rules.StartMission())
        pdf = printing.chronicle_pdf(EN, campaign.view, campaign.lines)
        pages = PdfReader(BytesIO(pdf)).pages
        assert sum("/Annots" in page for page in pages) == 1


def test_a_stake_that_did_not_come_due_is_not_printed(campaign):
    call = CallChallenge("JC", CLUBS, 2, "It bites.", facing="The dog", deed="Run")
    campaign.play(call, "2C").play(call, "2H 3H 4H 5H")
    assert [each for each in prose(campaign) if "dog" in each] == [
        "*The dog. Bruno Vale: “Run”.*",
        "*The dog. Bruno Vale: “Run”. At stake: It bites.*",
    ]
    assert markdown(campaign).count("It bites.") == 1


def lowest_text_on(page):
    """As a share of the page's height, above its foot."""
    places = []
    page.extract_text(visitor_text=lambda it, m, t, *_: it.strip() and places.append(m[5] + t[5]))
    return min(each for each in places if each > 45) / float(page.mediabox.height)


@pytest.mark.parametrize("lines", [1, 2, 5, 9])
def test_a_page_is_left_no_emptier_than_a_chapter_s_opening_needs(lines, campaign):
    dossiers, entries = {}, []
    for id in "abcde":
        campaign.do(rules.EndMission(False), rules.StartMission())
        dossiers[id] = Dossier(id, "scene", id, "Fog. " * 40, picture=id, shown=True)
        at = (0, campaign.state.version, 0, "gm")
        entries += [Entry(id, *at, id, "shown", dossier=id), *[Entry(id, *at, "Hm.")] * lines]
    file = picture("JPEG", (900, 600))
    written = Written(Reading(tuple(entries))._replace(dossiers=dossiers), lambda *_, small: file)
    pdf = printing.chronicle_pdf(EN, campaign.view, campaign.lines, written=written)
    assert max(map(lowest_text_on, PdfReader(BytesIO(pdf)).pages[2:-1])) < 0.41


def test_a_mission_s_result_never_begins_a_page(campaign):
    entries = []
    for lines in range(20, 64):
        campaign.do(rules.EndMission(False), rules.StartMission())
        entries += [Entry("e", 0, campaign.state.version, 0, "gm", "Hm.")] * lines
    written = Written(Reading(tuple(entries)))
    pdf = printing.chronicle_pdf(EN, campaign.view, campaign.lines, written=written)
    texts = [page.extract_text() for page in PdfReader(BytesIO(pdf)).pages]
    ends = [text.partition("The mission is lost.") for text in texts]
    with_text_above = ["Hm." in above for above, result, _ in ends if result]
    assert len(with_text_above) > 30 and all(with_text_above[1:])


def test_with_no_picture_for_a_cover_the_crew_share_the_title_page(campaign):
    first = PdfReader(BytesIO(printing.chronicle_pdf(EN, campaign.view, campaign.lines))).pages[0]
    assert "Bruno Vale" in first.extract_text() and len(first.images) == 3


@pytest.mark.parametrize("ruled_late", [False, True])
@pytest.mark.parametrize("fate", FATES)
def test_a_fall_comes_between_the_outcome_and_the_prepared_ending(campaign, fate, ruled_late):
    campaign.play(CallChallenge("JC", CLUBS, 4, target=0), "QC")
    ruling = rules.EditTarget(0, fate=fate)
    version = (campaign if ruled_late else campaign.do(ruling)).state.version
    if ruled_late:
        campaign.do(ruling)
    read_out = tuple(
        Entry(tells, 0, version, 0, "gm", text, prepared=tells, mended=campaign.state.version)
        for tells, text in (("outcome", "He sits."), ("ending", "Years pass."))
    )
    written = Written(Reading(read_out))
    story = printing.chronicle_markdown(EN, campaign.view, campaign.lines, written=written).decode()
    fall = EN(f"print.told.{fate}", target="Captain Rusk")
    assert f"He sits.\n\n**{fall}**\n\nYears pass.\n\nNow the crew must get out" in story


@pytest.mark.parametrize("order", [1, -1])
def test_a_game_session_that_opens_with_a_mission_stands_before_its_title(campaign, order):
    campaign.do(rules.EndMission(True))
    for start in [rules.StartSession(), rules.StartMission()][::order]:
        campaign.do(start)
        while campaign.state.waiting:
            campaign.do(rules.Cancel())
    campaign.play(CallChallenge("JC", CLUBS, 3), "JC")
    for text in markdown(campaign), pdf_text(campaign):
        assert text.lower().index("game session 2") < text.rindex("Mission 2")


def overruled(campaign, *outcomes):
    return campaign.do(*(rules.SetOutcome(rules.Outcome(each)) for each in outcomes))


@pytest.mark.parametrize(
    ("outcomes", "end"),
    [
        ("success failure success", "Success"),
        ("success failure", "Failure · 4 cards are Lost."),
        ("folded failure", "Failure · 4 cards are Lost."),
        ("folded success", "Success"),
        ("compromised success", "Success"),
    ],
)
def test_the_bookkeeping_of_corrections_is_not_printed(campaign, outcomes, end):
    campaign.play(CallChallenge("JC", CLUBS, 3), "2H 3H 9H 10H")
    overruled(campaign, *outcomes.split())
    assert margins(campaign) == [f"Bruno Vale · ♣ 2 · 2♥ 3♥ 9♥ 10♥ · {end}"]
    for story in (markdown(campaign), pdf_text(campaign)):
        assert "after all" not in story and "Compromised" not in story


def test_only_the_cards_that_are_still_lost_are_printed(campaign):
    overruled(campaign.play(CallChallenge("JC", CLUBS, 3), "2H 3H 9H 10H"), "folded")
    lost = campaign.state.lost
    assert 0 < len(lost) < 4
    assert margins(campaign)[0].endswith(f"Lost: {' '.join(map(pretty, lost))}.")


def test_harm_that_was_lifted_with_its_outcome_is_not_printed(campaign):
    campaign.play(CallChallenge("JC", CLUBS, 3), "2H 3H 9H 10H")
    campaign.do(rules.DealHarm(("JC",), CLUBS), rules.SetOutcome(rules.Outcome.SUCCESS, True))
    assert markdown(campaign) == markdown_of_a_success_with("2H 3H 9H 10H", type(campaign)())


def markdown_of_a_success_with(cards, campaign):
    return markdown(overruled(campaign.play(CallChallenge("JC", CLUBS, 3), cards), "success"))


@pytest.mark.parametrize(("cards", "lost"), [("2H", 0), ("2S 3S 4S 5S", 1)])
def test_a_help_goes_with_its_cancelled_challenge_but_for_its_lost_cards(campaign, cards, lost):
    campaign.stack(cards).do(CallChallenge("JC", CLUBS, 3))
    campaign.do(rules.OfferHelp(HEARTS), acting="QH").do(rules.Answer("accept_help"), acting="JC")
    campaign.do(*[rules.Draw()] * len(cards.split()), acting="QH").do(rules.Cancel())
    assert "to help" not in markdown(campaign)
    assert [each.endswith("4 cards are Lost.") for each in margins(campaign)] == [True] * lost


def test_a_challenge_that_is_cancelled_while_a_rescue_is_offered_is_not_printed(campaign):
    before = markdown(campaign.do(rules.SetAbility("JC", "by-a-hair")))
    campaign.play(CallChallenge("JC", CLUBS, 3), "2H 3H 9H 10H").do(rules.Cancel())
    assert markdown(campaign) == before
