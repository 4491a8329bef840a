"""The group's rulings come up at their moment, and take the place of ours."""

import pytest

from tests.support.play import jack, queen, refused, stacked
from thdaw import rules
from thdaw.present.pages.create import create_page_of
from thdaw.present.pages.rulebook import rulebook_page_of
from thdaw.present.panels.by_name import GM_PANELS, Asked
from thdaw.present.screens import Public, screen_of
from thdaw.rules import CLUBS, SCREEN, EditRulings
from thdaw.rules.values.own_rules import RULING_TOPICS
from thdaw.story.sheet_texts import merged
from thdaw.words import words_for
from thdaw.words.rulebook import Mark, our_ruling

ENGLISH = words_for("en")
ALL = EditRulings(**{topic: topic for topic in RULING_TOPICS})


def shown(table, seat="JC", page="play"):
    public = Public(table.view(SCREEN), ENGLISH, frozenset())
    prompt = screen_of(page, table.view(seat), public).prompt
    return [each.text for each in prompt.rulings] if prompt else []


def test_each_ruling_is_on_the_table_at_its_moment_and_no_longer():
    table = stacked("2D 2C", jack("JC"), queen("QH"), compromised=True).gm(ALL)
    assert shown(table.challenge("JC", CLUBS, 2)) == []
    assert shown(table.draw()) == shown(table, SCREEN, "screen") == ["critical_failure"]
    assert shown(table.gm(rules.DealHarm())) == ["harm", "critical_failure"]
    assert shown(table.challenge("QH", CLUBS, 1).draw()) == []
    assert shown(table.gm(rules.FaceFate("JC"))) == ["facing_fate"]
    assert shown(table.gm(rules.RecordFate("JC", lost=True)), "QH") == ["new_character"]
    table.challenge("QH", CLUBS, 1).gm(rules.Cancel())
    assert (shown(table, "JC"), shown(table, "QH")) == (["new_character"], [])
    assert create_page_of(table.view("JC"), ENGLISH).ruling.text == "new_character"
    assert shown(table.gm(rules.EndMission(won=False)), "QH") == ["failed_mission"]
    assert shown(table.gm(rules.StartMission()), "QH") == []
    table.gm(rules.EndMission(won=True)).gm(rules.EndCampaign("So it ends."))
    assert shown(table, "QH") == ["ending"]


def test_the_gm_has_them_where_they_decide():
    view = stacked("", jack("JC")).gm(ALL).view()
    harm, end, epilogue = (
        GM_PANELS[it](Asked(view, ENGLISH, {})) for it in ("harm", "end", "epilogue")
    )
    rulings = (harm.harm_ruling, harm.fate_ruling, end.ruling, epilogue.ruling)
    assert [it.text for it in rulings] == ["harm", "facing_fate", "failed_mission", "ending"]


@pytest.mark.parametrize("topic", RULING_TOPICS)
def test_a_ruling_replaces_ours_in_the_rules_until_it_is_wiped(topic):
    def paragraphs():
        page = rulebook_page_of(ENGLISH, table.view("JC").campaign)
        return [each for section in page.sections for each in section.paragraphs]

    table = stacked("", jack("JC"))
    ours = paragraphs()
    table.gm(EditRulings(**{topic: "Roll a die."}))
    (new,) = (each for each in paragraphs() if each not in ours)
    gone = [each for each in ours if each not in paragraphs()]
    assert (new.text, new.mark) == ("Roll a die.", Mark.GROUP)
    assert " ".join(each.text for each in gone) == our_ruling(ENGLISH, topic)
    assert Mark.PRINTED not in {each.mark for each in gone}
    table.gm(EditRulings(**{topic: " "}))
    assert paragraphs() == ours


def test_a_ruling_is_the_gms_writing():
    table = stacked("", jack("JC")).challenge("JC", CLUBS, 2)
    table.gm(EditRulings(harm="One")).gm(EditRulings(harm="One\nTwo"))
    assert table.log().count("The GM changes the group’s rulings.") == 1
    assert table.gm(rules.Undo()).state.challenge is None
    both, _ = merged(table.state, EditRulings(harm="Zero\nOne"), {"harm": "One"})
    assert both.harm == "Zero\nOne\nTwo"
    with refused("gm_only"):
        table.do("JC", EditRulings(harm="Never"))
    with refused("text_too_long"):
        table.gm(EditRulings(harm="x" * 1001))


def test_a_steal_of_the_groups_own_is_among_those_that_feed_all_in():
    table = stacked("", jack("JC")).gm(rules.AddAbility("Magpie", effect="steal"))
    steps = create_page_of(table.view(), ENGLISH).comes_with
    assert "Magpie" in next(each for each in steps if each.face == "KC").warnings[0]
