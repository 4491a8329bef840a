"""A campaign's own abilities on each seat's screen."""

from tests.support.play import jack, queen, stacked
from tests.support.screens import ENGLISH, answers, buttons, opened, screen
from thdaw import rules
from thdaw.present.pages.own_rules import abilities_editor_of
from thdaw.present.pages.rulebook import rulebook_page_of
from thdaw.present.panels.missions import advance_panel_of
from thdaw.present.table.chances import odds_panel_of
from thdaw.present.table.offers import FOLD, offer_of
from thdaw.rules import CLUBS


def test_it_says_what_it_does_and_what_it_is_worth_before_it_is_spent():
    table = stacked("", jack("JC"))
    table.invent("JC", text="In the dark.", uses=2, effect="lower_difficulty", amount=2)
    (link,) = screen(table.challenge("JC", CLUBS, 4), "JC").tray.links
    offer = opened(table, "JC", link)
    assert (link.label, link.note, offer.uses) == ("Knack", "2 left", "2 uses left this mission")
    assert offer.own and offer.text.startswith("In the dark.\n\nBefore your first card, lower")
    (button,) = buttons(offer)
    assert odds_panel_of(table.view("JC"), ENGLISH).choices.rows[-1][:2] == (
        "Draw, with Knack",
        button.chance,
    )
    assert screen(table.use("own-1"), "JC").turn.draw.chance == button.chance


def test_only_those_that_take_a_tap_have_a_link():
    table = stacked("", jack("JC")).invent("JC", name="Words")
    table.invent("JC", name="Always", effect="extra_miss").invent(
        "JC", name="Asked", effect="steal"
    )
    table.invent("JC", name="Tapped", uses=1, effect="extra_miss").challenge("JC", CLUBS, 2)
    assert [link.label for link in screen(table, "JC").tray.links] == ["Tapped"]


def test_a_fold_tells_of_its_bonus_and_then_prices_both_answers():
    table = stacked("4H", queen("QH")).invent("QH", uses=1, effect="fold_bonus", amount=2)
    table.challenge("QH", CLUBS, 2).draw()
    (ways,) = offer_of(table.view("QH"), ENGLISH, FOLD, "QH").groups
    assert ways.buttons[-1].label == "Fold, with Knack"
    notes = [each.note for each in answers(table.fold(), "QH")]
    assert notes == ["Cards lost: 0.4", "Cards lost: 0.6"]
    (note,) = screen(table, "QH").prompt.answers[0].abilities
    assert (note.name, note.own, note.uses) == ("Knack", True, "1 use left this mission")


def test_a_fold_gives_each_cards_die_with_and_without_the_bonus_that_takes_a_use():
    table = stacked("4H 7S KS", queen("QH")).invent("QH", name="Always", effect="fold_bonus")
    table.invent("QH", uses=1, effect="fold_bonus", amount=2).challenge("QH", CLUBS, 2).draw(3)
    offer = offer_of(table.view("QH"), ENGLISH, FOLD, "QH")
    assert offer.risks == ("4♥ is Lost on 6 or higher", "7♠ is Lost on 9 or higher", "K♠ is safe")
    assert offer.aided == (("With Knack:", ("4♥ 8+", "7♠ is safe")),)
    assert not offer_of(table.gm(rules.SetUses("QH", "own-2", 0)).view(), ENGLISH, FOLD, "QH").aided


def test_harm_names_the_ability_that_could_cancel_it():
    table = stacked("", jack("JC")).invent("JC", text="On and on.\n" * 90, effect="cancel_harm")
    (asked,) = screen(table.gm(rules.DealHarm(("JC",), CLUBS)), "JC").prompt.answers
    assert [(note.name, note.own) for note in asked.abilities] == [("Knack", True)]
    brief, effect = asked.abilities[0].text.split("\n\n")
    assert len(brief) < 100 and effect == ENGLISH("ability.own.cancel_harm.text")
    assert asked.buttons[0].label == "Knack: cancel the harm"


def test_it_is_listed_for_its_rank_and_in_this_tables_rules_alone():
    table = stacked("", jack("JC"), queen("QH")).invent(name="Shield", rank="Q")

    def own_advances(face):
        return [it.id for it in advance_panel_of(table.view(), ENGLISH, face).abilities if it.own]

    assert (own_advances("JC"), own_advances("QH")) == ([], ["own-1"])
    ((note, rank),) = rulebook_page_of(ENGLISH, table.campaign).own
    assert (note.name, note.own, rank) == ("Shield", True, "Queens only")
    assert rulebook_page_of(ENGLISH).own == ()


def test_the_editor_shows_how_it_stands_and_whom_removing_it_would_touch():
    table = stacked("", jack("JC")).invent(
        "JC", uses=2, per="campaign", effect="steal", after="fold"
    )
    (editor,) = abilities_editor_of(table.view(), ENGLISH).abilities
    chosen = [it.label for choices in editor.mechanics for it in choices if it.chosen]
    assert chosen == ["Steal after a Fold", "2 times a campaign", "Any rank"]
    assert "Known by JC" in editor.known_by and "advance" in editor.confirm_removal


def test_one_for_any_rank_is_named_once_when_a_character_is_made():
    page = screen(stacked("", jack("JC")).invent(), page="create").paper
    assert all("own-1" in [it.id for it in rank.abilities] for rank in page.ranks)
    assert [it.name for it in page.abilities if it.own] == ["Knack"]
