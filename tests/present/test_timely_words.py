"""What the table says fits the moment: it is said once, to whoever needs it, and then goes."""

from dataclasses import replace

import pytest

from tests.support.play import jack, king, queen, stacked
from tests.support.screens import ENGLISH, notices, screen, write
from thdaw import rules
from thdaw.present.pages.dossier_editor import new_dossier_panel_of
from thdaw.present.panels.corrections import harm_panel_of, undo_panel_of
from thdaw.present.panels.missions import start_panel_of
from thdaw.present.table.offers import HELP, PREPARE, offer_of
from thdaw.rules import CLUBS, HEARTS
from thdaw.rules.values.phrases import phrase
from thdaw.story.dossiers import AddDossier
from thdaw.story.reading import reading_of
from thdaw.story.writing import Writing


def with_shortcut():
    return stacked("", jack("JC"), queen("QS", knows="shortcut")).new_mission()


def real_challenge():
    return stacked("", jack("JC"), real=True).challenge("JC", CLUBS, 3)


def test_whoever_would_spend_her_own_shortcut_on_a_help_is_warned_twice():
    table = with_shortcut().challenge("JC", HEARTS, 3)
    warning = ("Q♠ is on top of the deck, waiting for QS. This Help would use it up.",)
    assert offer_of(table.view("QS"), ENGLISH, HELP).groups[0].warnings == warning
    assert screen(table.help("QS", HEARTS), "QS").prompt.answers[0].warnings == warning


def test_a_shortcut_is_told_once_and_asks_for_no_tale():
    table = with_shortcut()
    assert [each.text for each in notices(table, "JC")] == [
        "QS knows a Shortcut: Q♠ is on top of the deck."
    ]
    assert not screen(table, "QS").talk.invitation
    table.challenge("JC", CLUBS, 3)
    assert [each.text for each in notices(table, "JC")] == ["On top of the deck: Q♠"]


def test_after_a_wrong_tap_the_only_question_is_what_came_up():
    table = real_challenge().do("JC", rules.Draw()).answer("card", "2H")
    prompt = screen(table.gm(rules.Undo(wrong_tap=True)), "JC").prompt
    assert (prompt.question, prompt.chores) == ("Which card was it?", ())
    table.answer("card", "3H")
    assert screen(table, "JC").prompt.question == "Turn the top card. Which is it?"
    table.fold().answer("die", number=4).gm(rules.Undo(wrong_tap=True))
    assert screen(table, "JC").prompt.question == "What did the die show?"


def test_the_last_challenges_chores_end_with_the_mission():
    table = real_challenge().do("JC", rules.Draw()).answer("card", "KC")
    assert table.view().chores
    assert not table.gm(rules.EndMission(won=True)).view().chores


def test_cards_that_return_to_the_deck_from_several_places_are_one_chore():
    table = real_challenge().do("JC", rules.Draw()).answer("card", "KC")
    table.gm(rules.MoveCard("2H", "lost")).gm(rules.MoveCard("3S", "JC")).new_mission()
    assert screen(table, "JC").prompt.chores == ("Put K♣ 2♥ 3♠ into the deck.", "Shuffle the deck.")


def test_an_offer_that_is_accepted_while_its_panel_is_open_can_still_be_withdrawn_there():
    table = stacked("2H", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)
    offered = offer_of(table.do("QH", rules.OfferHelp(CLUBS)).view("QH"), ENGLISH, HELP)
    assert offered.text.startswith("JC has not answered yet.")
    accepted = offer_of(table.answer("accept_help").view("QH"), ENGLISH, HELP)
    assert accepted.text.startswith("JC has accepted.")
    assert [it.label for it in accepted.groups[0].buttons] == ["Withdraw the Help"]
    assert not offer_of(table.do("QH", rules.Draw()).view("QH"), ENGLISH, HELP).groups


def test_the_second_to_offer_help_reads_who_was_first():
    table = stacked("", jack("JC"), queen("QH"), king("KS")).challenge("JC", CLUBS, 3)
    table.do("QH", rules.OfferHelp(HEARTS))
    offered = offer_of(table.view("KS"), ENGLISH, HELP)
    accepted = offer_of(table.answer("accept_help").view("KS"), ENGLISH, HELP)
    for offer in (offered, accepted):
        assert (offer.groups, offer.closed) == ((), "QH offered Help first.")


def test_whoever_is_writing_a_plan_reads_that_a_help_comes_first():
    table = stacked("", jack("JC"), queen("QH"), king("KS")).challenge("JC", CLUBS, 3)
    offered = offer_of(table.do("QH", rules.OfferHelp(HEARTS)).view("KS"), ENGLISH, PREPARE)
    accepted = offer_of(table.answer("accept_help").view("KS"), ENGLISH, PREPARE)
    for offer in (offered, accepted):
        assert offer.closed == "QH’s Help comes first. You can Prepare straight after it."


@pytest.mark.parametrize(
    ("end", "notice"),
    [
        (lambda table: table.answer("decline_help"), "JC turns down QH’s Help."),
        (lambda table: table.answer("accept_help").do("QH", rules.Decline()), "QH backs out."),
        (
            lambda table: table.answer("accept_help").gm(rules.Cancel()),
            "The GM cancels QH’s Help.",
        ),
    ],
)
def test_a_help_that_came_to_nothing_is_not_shown_beside_the_same_helpers_next(end, notice):
    table = stacked("QC JC", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)

    def is_shown(table):
        return notice in [each.text for each in notices(table, "QH")]

    assert is_shown(end(table.do("QH", rules.OfferHelp(HEARTS))))
    assert not is_shown(table.help("QH", CLUBS))
    assert not is_shown(table.draw()), "the Help has worked"
    assert not is_shown(table.draw()), "the Challenge is over"


def test_a_refused_help_goes_with_its_challenge():
    table = stacked("", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)
    table.do("QH", rules.OfferHelp(HEARTS)).answer("decline_help").gm(rules.Cancel())
    assert [each.text for each in notices(table, "QH")] == ["The GM cancels JC’s Challenge."]


def test_nobody_is_called_idle_during_their_own_challenge_or_after_the_epilogue():
    def idle():
        (flags,) = [each.flags for each in screen(table).seats.members if each.face == "QH"]
        return any("no part" in each.text for each in flags)

    table = stacked("AC 2C 3C 4C 5C 6C 7C 8C 9C", jack("JC"), queen("QH"))
    for _ in range(9):
        table.challenge("JC", CLUBS, 1).draw()
    assert idle()
    table.challenge("QH", CLUBS, 3)
    assert not idle()
    table.gm(rules.Cancel())
    assert idle()
    table.gm(rules.EndMission(True)).gm(rules.EndCampaign("Dawn."))
    assert not idle()


def test_after_a_round_of_reactions_harm_is_urged_for_all_who_failed():
    table = stacked("2H 3H 4H 5H 6H 7H 8H 9H 2C", jack("JC"), queen("QH"), king("KS"))
    table.challenge("JC", CLUBS, 1, reaction=True, also=("QH", "KS")).draw(4).draw(4).draw()
    ticked = [it.value for it in harm_panel_of(table.view(), ENGLISH).victims if it.chosen]
    assert ticked == ["JC", "QH"]
    assert [it.name for it in screen(table).tools.tools if it.urged] == ["harm"]


def test_a_fallen_target_has_no_defences_on_the_table():
    table = stacked("2C 3C 4C 5C 6C", jack("JC"))
    table.gm(rules.EditDefence(0, name="Dogs", known=True)).new_mission(target=0)
    assert screen(table).aim.defences == (("Dogs", True),)
    table.gm(rules.EditTarget(0, fate="captured"))
    assert screen(table).aim.defences == ()


def test_one_shuffle_is_enough_and_a_new_scene_puts_the_chores_off_until_the_call():
    table, shuffle = stacked("", jack("JC"), real=True), phrase("chore.shuffle")
    give = phrase("chore.to.hand", cards=("AS",), who="JC")
    table.state = replace(table.state, chores=(shuffle, give, shuffle))
    chores = screen(table, "JC").prompt.chores
    assert [each.split()[0] for each in chores] == ["Give", "Shuffle"]
    write(table, rules.GM, AddDossier("scene", "The quay", show=True))
    assert screen(table, "JC").prompt is None
    assert screen(table, rules.SCREEN, page="screen").prompt is None
    assert screen(table.challenge("JC", CLUBS, 3), "JC").prompt.chores == chores


@pytest.mark.parametrize("deck", ["2C", "2C 6C"])
def test_undo_does_not_offer_to_keep_the_order_of_real_cards_that_were_shuffled(deck):
    table = stacked(deck, jack("JC"), discard="3C 4C 5C", only=True, real=True)
    panel = undo_panel_of(table.gm(rules.TemptFate()).answer("card", "2C").view(), ENGLISH)
    keeps = ["Undo, and keep the order"] if "6C" in deck else []
    assert [it.label for it in panel.buttons] == [*keeps, "Undo, and reshuffle"]


def test_whoever_faces_fate_is_told_what_that_asks_of_them():
    table = stacked("", jack("JC"), king("KS")).gm(rules.FaceFate("JC"))
    table.state = replace(table.state, highlights=())
    assert screen(table, "JC").turn.text == "You may not survive. Settle it with the GM."
    assert screen(table, "KS").turn.text == "Say what you do, aloud or here."


def test_harm_is_urged_from_a_failure_until_the_next_scene():
    def urged():
        return [it.name for it in screen(table).tools.tools if it.urged]

    table = stacked("2H 3H 4H 5H", jack("JC"))
    write(table, rules.GM, AddDossier("scene", "The quay", show=True))
    write(table.challenge("JC", CLUBS, 1).draw(4), rules.GM, AddDossier("person", "Vi", show=True))
    assert urged() == ["harm"]
    write(table, rules.GM, AddDossier("scene", "The roof", show=True))
    assert urged() == []


def test_undo_says_for_whom_the_gm_answered_anothers_harm():
    table = stacked("", jack("JC"), queen("QC", knows="in-your-place"))
    table.gm(rules.DealHarm(("JC",), CLUBS))
    table.do(rules.Seat(rules.GM, "QC"), table.view("QC").options[-1].command)
    harm, answer = undo_panel_of(table.view(), ENGLISH).lines
    assert "JC" in harm and "GM" not in harm
    assert answer == "The GM acts for QC."


def test_harm_is_urged_and_ticked_only_for_those_who_have_had_none():
    def due():
        ticked = [it.value for it in harm_panel_of(table.view(), ENGLISH).victims if it.chosen]
        return ticked, any(it.urged for it in screen(table).tools.tools)

    table = stacked("2H 3H 4H 5H 6H 7H 8H 9H", jack("JC"), queen("QH"))
    table.challenge("JC", CLUBS, 1, reaction=True, also=("QH",)).draw(4).draw(4)
    table.gm(rules.DealHarm(("JC",)))
    assert due() == (["QH"], True)
    table.gm(rules.DealHarm(("QH",)))
    assert due() == ([], False)
    table.gm(rules.Undo())
    assert due() == (["QH"], True)


def test_decline_keeps_its_name_while_an_offer_of_help_waits():
    table = stacked("", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)
    before = screen(table, "JC").turn.side
    assert screen(table.do("QH", rules.OfferHelp(HEARTS)), "JC").turn.side == before._replace(
        href=""
    )


def test_a_great_success_against_a_defence_is_named_where_a_small_phone_keeps_it():
    table = stacked("", jack("JC")).gm(rules.EditDefence(0, name="A dog", known=True))
    table.challenge("JC", CLUBS, 3, defence="JD A dog")
    table.gm(rules.SetOutcome(rules.Outcome.CRITICAL_SUCCESS))
    assert screen(table).felt.verdict.story == "Critical success against “A dog”"


def test_laying_out_the_pack_is_brief_and_is_over_once_a_known_card_is_drawn():
    table = with_shortcut().gm(rules.SwitchDeck(real=True)).challenge("JC", CLUBS, 3)
    chores = screen(table, "JC").prompt.chores
    assert "Set all the diamonds aside for the campaign board." in chores
    assert chores[-1] == "Find Q♠ and put it on top of the deck."
    assert screen(table, "JC").prompt.question == "Turn the top card, and tap Draw."
    assert screen(table.do("JC", rules.Draw()), "JC").prompt.chores == ()


def test_a_missions_next_dossier_is_a_scene_if_its_last_was():
    def offered():
        reading = reading_of(vars(table).get("writing", Writing()), rules.GM, True)
        panel = new_dossier_panel_of(table.view(), ENGLISH, reading, "JD")
        return next(each.value for each in panel.kinds if each.chosen)

    table = stacked("", jack("JC"))
    assert offered() == "person"
    write(table, rules.GM, AddDossier("scene", "The quay", mission="JD"))
    assert offered() == "scene"
    write(table, rules.GM, AddDossier("place", "The town", mission="JD"))
    assert offered() == "person"


def test_a_prepared_action_leaves_harm_due_to_whoever_failed_before_it():
    table = stacked("", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)
    table.do("QH", rules.Prepare("failure", "I catch him.")).gm(rules.SetOutcome("failure"))
    table.gm(rules.CallChallenge("QH", HEARTS, 2)).gm(rules.SetOutcome("success"))
    assert [it.challenge.kind for it in table.recent] == ["action", "prepared"]
    panel = harm_panel_of(table.view(), ENGLISH)
    assert ([it.value for it in panel.victims if it.chosen], panel.suit) == (["JC"], CLUBS)
    assert [it.name for it in screen(table).tools.tools if it.urged] == ["harm"]


def test_harm_dealt_in_the_middle_of_a_round_is_not_urged_at_its_end():
    table = stacked("", jack("JC"), queen("QH"))
    table.challenge("JC", CLUBS, 3, reaction=True, also=("QH",)).gm(rules.SetOutcome("failure"))
    table.gm(rules.DealHarm(("JC",), CLUBS)).gm(rules.SetOutcome("success"))
    assert not any(it.urged for it in screen(table).tools.tools)


@pytest.mark.parametrize(("outcome", "ticked"), [("success", []), ("folded", ["JC"])])
def test_harm_ticks_nobody_who_has_just_succeeded(outcome, ticked):
    table = stacked("", jack("JC")).challenge("JC", CLUBS, 3).gm(rules.SetOutcome(outcome))
    assert [it.value for it in harm_panel_of(table.view(), ENGLISH).victims if it.chosen] == ticked


def test_tempt_fate_says_to_turn_a_real_card_that_it_knows_before_it_asks_for_the_next():
    table = with_shortcut().gm(rules.SwitchDeck(real=True))
    table.do("JC", rules.TemptFate("Is it?", "Yes", "No"))
    table.gm(table.view().options[0].command)
    prompt = screen(table, "JC").prompt
    assert (prompt.chores, prompt.question) == (("Lay Q♠ face up.",), ENGLISH("prompt.which_card"))


def test_the_mission_that_was_lost_last_is_offered_first():
    table = stacked("", jack("JC"))
    for target, card in enumerate(("JD", "QD")):
        write(table, rules.GM, AddDossier("scene", "The quay", mission=card))
        table.gm(rules.EndMission(won=False)).gm(rules.StartMission(target=target))
    table.gm(rules.EndMission(won=False))
    panel = start_panel_of(table.view(), ENGLISH, reading_of(table.writing, rules.GM, True))
    assert [it.label for it in panel.aims[0].choices] == ["Another try · Q♦", "Another try · J♦"]
