import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from pypdf import PdfReader

from thdaw import printing, rules
from thdaw.printing.reference import ENDINGS
from thdaw.rules import ABILITIES, HEARTS, SETTINGS
from thdaw.rules.values.endings import Contest, tally
from thdaw.words import LANGUAGES, words_for

EN = words_for("en")
SIZES = {"a4": (595, 842), "letter": (612, 792)}


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def text(pdf):
    return " ".join(pages(pdf))


def numbered(tag, length, gap=" "):
    """A text of about this length in which every word is different."""
    return gap.join(f"{tag}{n:04}" for n in range(length // (len(tag) + 4 + len(gap))))


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_sheet_is_one_page_blank_or_filled(language, paper, campaign):
    words = words_for(language)
    campaign.do(*[rules.ChangeSetting(name, values[-1]) for name, values in SETTINGS.items()])
    sheets = {printing.character_sheets: 3, printing.campaign_sheet: 1, printing.reference: 1}
    for make, count in sheets.items():
        for view in (None, campaign.view):
            made = PdfReader(BytesIO(make(words, view, paper=paper))).pages
            assert [tuple(map(round, page.mediabox[2:])) for page in made] == [SIZES[paper]] * count


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_blank_sheet_has_its_rank_s_abilities_and_the_advances(language):
    words = words_for(language)
    for rank, page in zip("JQK", pages(printing.character_sheets(words)), strict=True):
        for ability in ABILITIES.values():
            name = words(f"ability.{ability.id}.name")
            assert (name in page) == (ability.rank in (rank, None)), name


def test_a_filled_sheet_has_the_character_and_an_ability_of_another_rank(campaign):
    campaign.do(rules.SetAbility("QH", "false-bottom"), rules.MoveCard("10S", "QH"))
    (page,) = pages(printing.character_sheets(EN, campaign.view, only="QH"))
    for expected in ("Vivian Marsh", "she/her", "A hatpin", "False Bottom", "In hand: 10"):
        assert expected in page


def test_a_secret_hand_is_not_printed(campaign):
    campaign.do(rules.ChangeSetting("hands", "secret"), rules.MoveCard("10S", "QH"))
    page = text(printing.character_sheets(EN, campaign.gm_view, only="QH"))
    assert "Hidden cards in hand: 1" in page
    assert "10" not in page


def test_a_lost_character_is_printed_only_on_request(campaign):
    campaign.do(rules.RecordFate("JC", lost=True))
    assert "Bruno" not in text(printing.character_sheets(EN, campaign.view))
    assert "is lost" in text(printing.character_sheets(EN, campaign.view, only="JC"))
    with pytest.raises(rules.Refusal, match="no_such_character"):
        printing.character_sheets(EN, campaign.view, only="JS")


def test_only_the_gm_s_copy_has_the_secrets(campaign):
    public, secret = (
        text(printing.campaign_sheet(EN, v)) for v in (campaign.view, campaign.gm_view)
    )
    assert "The second set of books" in public
    for hidden in ("cut newspaper", "laundry chute", "steel vest", "GM’S COPY"):
        assert hidden in secret
        assert hidden not in public


def test_accents_cyrillic_and_markup_print_as_typed(campaign):
    name = "Łucja Niccolò Жанна <b>&amp;</b> <img src='x'/>"
    campaign.do(rules.EditCharacter("QH", name=name, concept="Jose\u0301 𝐁old"))
    page = text(printing.character_sheets(EN, campaign.view, only="QH"))
    assert name in page
    assert "José Bold" in page
    assert "[?]" not in page


def test_a_glyph_that_no_font_has_is_marked_and_explained(campaign):
    campaign.do(rules.EditCharacter("QH", name="Ada \ue123\ufe0f \U000e0fff"))
    page = text(printing.character_sheets(EN, campaign.view, only="QH"))
    assert "Ada [?] [?]" in page
    assert "cannot print" in page
    assert "\x00" not in page


@pytest.mark.parametrize("gap", [" ", "_"])
def test_the_longest_texts_wrap_inside_the_frame_and_lose_nothing(gap, campaign):
    typed = []

    def long(length, gap=gap):
        typed.append(numbered(f"W{len(typed):02}x", length, gap))
        return typed[-1]

    campaign.do(
        rules.EditCampaign(long(120), long(10_000), notes=long(2000, "\n"), limits=long(900, "\n")),
        rules.EditCampaign(gm_notes=long(3000)),
        rules.EditCharacter("QH", long(120), long(120), long(500), long(120), tool=long(120)),
        rules.EditTarget(0, long(120)),
        *[rules.EditDefence(0, name=long(120)) for _ in range(10)],
        *[rules.EditWeakPoint(f"{n}D", long(120)) for n in range(2, 11)],
        *[rules.SetAbility("QH", a.id) for a in ABILITIES.values() if a.rank in ("J", "K")],
    )
    pdfs = [
        make(EN, campaign.gm_view) for make in (printing.campaign_sheet, printing.character_sheets)
    ]
    printed = []
    for page in (page for pdf in pdfs for page in PdfReader(BytesIO(pdf)).pages):

        def visit(text, matrix, place, *_):
            if "W" in text or "x" in text:
                printed.append((matrix[4] + place[4], matrix[5] + place[5], text))

        page.extract_text(visitor_text=visit)
    assert all(30 < x < 565 and 25 < y < 810 for x, y, _ in printed)
    assert max(len(line) for *_, text in printed for line in text.split("\n")) < 170
    # Words may be split across lines, columns and pages, so count their letters.
    letters = "".join(map(text, pdfs))
    tags = [tag for each in typed for tag in re.findall(r"W\d\dx", each)]
    assert letters.count("W") >= len(tags)
    if gap == " ":
        assert not set(" ".join(typed).split()) - set(letters.split())


def test_the_reference_lists_the_settings_that_were_changed(campaign):
    assert "AT THIS TABLE" not in text(printing.reference(EN, campaign.view))
    campaign.do(rules.ChangeSetting("healing", "by_hand"))
    assert "Harm heals: When the GM says so." in text(printing.reference(EN, campaign.view))


@pytest.mark.parametrize(("outcome", "pile", "example"), ENDINGS)
def test_the_reference_s_examples_end_as_it_says(outcome, pile, example):
    diamonds = "fatal" if outcome == "critical_failure" else "wild"
    contest, cards = Contest(HEARTS, 3, "QH", diamonds=diamonds), rules.parse_cards(example)
    assert tally(cards[:-1], contest).outcome is None
    assert tally(cards, contest).outcome == outcome


def test_several_threads_can_print_at_once():
    with ThreadPoolExecutor(4) as pool:
        printed = list(pool.map(lambda _: text(printing.reference(EN)), range(4)))
    assert printed == [text(printing.reference(EN))] * 4


@pytest.mark.parametrize(
    ("locale", "paper"),
    [("en_US.UTF-8", "letter"), ("fr-CA,fr;q=0.9", "letter"), ("it_IT", "a4"), ("C", "a4")],
)
def test_the_paper_follows_the_locale(locale, paper):
    assert printing.paper_for(locale) == paper


def test_the_reference_has_the_groups_rulings_in_place_of_ours(campaign):
    campaign.do(rules.EditRulings(facing_fate="Roll <b>under</b>\nyour age."))
    (page,) = pages(printing.reference(EN, campaign.view))
    assert "Facing Fate: Roll <b>under</b> your age." in page
    assert EN("own.rulings.printed").casefold() in page.casefold()
    assert EN("print.topic.facing_fate.text") not in page


def test_long_rulings_go_overleaf_whole(campaign):
    texts = {topic: numbered(topic[:3], 1000) for topic in vars(rules.Rulings())}
    _, overleaf = pages(printing.reference(EN, campaign.do(rules.EditRulings(**texts)).view))
    assert all(each in overleaf for each in texts.values())


def test_own_abilities_are_printed_as_the_groups_for_those_who_can_learn_them(campaign):
    campaign.do(rules.AddAbility("<b>Grit", "Bite\ndown.", "Q", 2, effect="cancel_harm"))
    effect = EN("ability.own.cancel_harm.text")
    jack, queen = (text(printing.character_sheets(EN, campaign.view, only=it)) for it in "JQ")
    assert "<b>Grit (group’s own)" in queen and f"Bite down. {effect}" in queen
    assert "Grit" not in jack + text(printing.character_sheets(EN))
    (page,) = pages(printing.reference(EN, campaign.view))
    assert f"<b>Grit (Queens only, 2 times a mission): Bite down. {effect}" in page
    assert EN("own.ability.printed").casefold() in page.casefold()


def test_the_longest_own_abilities_are_printed_whole(campaign):
    written = [(numbered(f"n{n}", 120), numbered(f"t{n}", 1000)) for n in range(8)]
    campaign.do(*[rules.AddAbility(name, words, uses=9) for name, words in written])
    for pdf in (
        printing.character_sheets(EN, campaign.view, only="K"),
        printing.reference(EN, campaign.view),
    ):
        assert set(" ".join(sum(written, ())).split()) <= set(text(pdf).split())


def test_the_groups_own_rules_take_simple_formatting(campaign):
    typed = "Roll **under** it:\n- *once*\n- twice"
    campaign.do(rules.EditRulings(harm=typed), rules.AddAbility("Grit", typed))
    for pdf, times in (
        (printing.reference(EN, campaign.view), 2),
        (printing.character_sheets(EN, campaign.view, only="QH"), 1),
    ):
        assert text(pdf).count("Roll under it: • once • twice") == times


def test_a_ready_character_whom_nobody_took_is_printed_only_on_request(campaign):
    campaign.do(rules.SendBack("QH"))
    assert "Vivian Marsh" not in text(printing.character_sheets(EN, campaign.view))
    assert "Vivian Marsh" in text(printing.character_sheets(EN, campaign.view, only="QH"))


def test_before_anyone_has_come_the_ready_characters_are_printed(campaign):
    for face in campaign.view.sheets:
        campaign.do(rules.SendBack(face))
    assert "Vivian Marsh" in text(printing.character_sheets(EN, campaign.view))
