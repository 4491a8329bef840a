"""The controls that take a mistake back, and those that spare a tap."""

import pytest

from tests.support.play import jack, queen, stacked
from tests.support.screens import ENGLISH, buttons, notices, opened, screen, write
from thdaw import rules
from thdaw.present.pages.manage import manage_page_of
from thdaw.present.pages.sheet import sheet_page_of
from thdaw.present.panels.corrections import overrule_panel_of, undo_panel_of
from thdaw.present.panels.missions import end_panel_of, start_panel_of
from thdaw.present.panels.planning import claim_panel_of
from thdaw.present.story.lines import talk_entry
from thdaw.present.story.panels import dossier_panel_of
from thdaw.present.wording import said
from thdaw.rules import CLUBS, GM, HEARTS, EndMission, Outcome
from thdaw.story import Reading
from thdaw.story.belongings import WriteNotes
from thdaw.story.dossiers import AddDossier, RemoveDossier, ShowDossier
from thdaw.story.reading import reading_of
from thdaw.story.talk import Say
from thdaw.web.api.members import story_lines
from thdaw.web.components import components_for
from thdaw.words import names_in, say


def test_overrule_offers_the_help_and_later_says_what_works_instead():
    table = stacked("2H 3S", queen("QH"), jack("JC")).challenge("QH", CLUBS, difficulty=3)
    panel = overrule_panel_of(table.help("JC", HEARTS).draw().view(), ENGLISH)
    assert (panel.help_heading, panel.help_is_past) == ("Change how JC’s Help ended", "")
    panel = overrule_panel_of(table.draw().view(), ENGLISH)
    assert not panel.help_heading and "change this Challenge’s difficulty" in panel.help_is_past


def test_deleting_is_not_asked_about_while_it_would_be_refused():
    table = stacked("", queen("QH"), jack("JC"))

    def is_disabled():
        sheet = sheet_page_of(table.view(), ENGLISH, Reading(), "QH")
        html = components_for(ENGLISH, "").render(sheet.last_word)
        return "disabled" in html.split("remove_character")[1].split("Delete this")[0]

    assert not is_disabled()
    table.challenge("JC", CLUBS, difficulty=3)
    assert is_disabled()


def test_calling_off_and_deleting_are_offered_until_a_challenge_is_played():
    table = stacked("2C", queen("QH")).new_mission()

    def offered():
        sheet = sheet_page_of(table.view(), ENGLISH, Reading(), "QH")
        return end_panel_of(table.view(), ENGLISH).may_call_off, sheet.last_word.may_remove

    assert offered() == (True, True)
    table.challenge("QH", CLUBS, difficulty=1).draw()
    assert offered() == (False, False)


def test_the_fold_panel_has_a_button_for_an_ability_that_could_save_a_card():
    table = stacked("10S 5S", queen("QH")).invent("QH", effect="fold_bonus", amount=2, uses=1)

    def ways():
        return buttons(opened(table.draw(), "QH", screen(table, "QH").turn.side))

    table.challenge("QH", CLUBS, difficulty=3)
    assert [each.command for each in ways()] == ['{"type":"fold"}']
    plain, aided = ways()
    assert plain.command == '{"type":"fold","ability":""}'
    assert (aided.label, aided.note) == ("Fold, with Knack", "Each card counts 2 more · 1 left")
    assert aided.command == '{"type":"fold","ability":"own-1"}'


def test_notes_on_a_dossier_that_is_gone_are_on_the_campaign_page():
    table = stacked("", queen("QH"))
    id = write(table, GM, AddDossier("place", "The yard"))
    write(table, GM, ShowDossier(id))
    write(table, "QH", WriteNotes("A loose plank", id))
    assert screen(table, "QH", "campaign").paper.stray_notes == ()
    write(table, GM, RemoveDossier(id))
    assert screen(table, "QH", "campaign").paper.stray_notes == ((id, "A loose plank"),)
    reading = reading_of(table.writing, "QH", False)
    assert "under Campaign" in dossier_panel_of(table.view("QH"), ENGLISH, reading, id).notes


def test_the_deck_is_switched_on_manage_and_not_in_every_start_panel():
    table = stacked("", queen("QH")).gm(EndMission(won=False))
    render = components_for(ENGLISH, "").render
    assert "switch_deck" not in render(start_panel_of(table.view(), ENGLISH, Reading()))
    assert "switch_deck" in render(screen(table, GM, "manage").paper)


def test_old_lines_and_speech_keep_the_name_of_whoever_had_the_face():
    table = stacked("", queen("QH")).gm(rules.RemoveCharacter("QH"))
    for name in ("Otto", "Nina", "Ada"):
        table.do("QH", rules.MakeCharacter("QH", name, "shield", CLUBS))
        write(table, "QH", Say(f"I am {name}"))
        if name != "Ada":
            table.gm(rules.RemoveCharacter("QH"))
    view = table.view()
    joined = [line for line in view.story if line.code == "story.character_made"]
    names = tuple(names_in(view).items())
    for texts in (
        [said(view, ENGLISH, line) for line in joined],
        [say(ENGLISH, line, names_in(view)) for line in joined],
        [line.text for line in story_lines(joined, ENGLISH, names)],
        [talk_entry(view, ENGLISH, entry).speaker for _, entry in table.writing.entries],
    ):
        assert [text.split()[0] for text in texts] == ["Otto", "Nina", "Ada"]


def test_only_the_last_ruling_on_a_help_is_shown():
    table = stacked("2H", queen("QH"), jack("JC")).challenge("QH", CLUBS, difficulty=4)
    table.help("JC", HEARTS).draw()
    for outcome in (Outcome.FAILURE, Outcome.SUCCESS, Outcome.FAILURE):
        table.gm(rules.SetOutcome(outcome, help=True))
    shown = [each.text for each in screen(table, "QH").notices.notices]
    assert [text for text in shown if "Help" in text] == [
        "JC’s Help no longer counts for QH.",
        "JC (Help): Failure 2♥",
        "The GM changes the outcome of JC’s Help: Failure.",
    ]


def test_fold_waits_for_a_wrong_card_and_whoever_goes_on_is_told():
    table = stacked("", queen("QH"), real=True).challenge("QH", CLUBS, difficulty=3)
    table.do("QH", rules.Draw("5S"))
    assert screen(table, "QH").turn.side.href
    assert not screen(table.do("QH", rules.DoubtTap()), "QH").turn.side.href
    shown = [each.text for each in screen(table.fold(), "QH").notices.notices]
    assert "Play has gone on, so what was tapped for QH stands." in shown


def test_the_fold_panel_names_not_today():
    table = stacked("2S", queen("QH", knows="not-today")).challenge("QH", CLUBS, difficulty=3)
    panel = opened(table.draw(), "QH", screen(table, "QH").turn.side)
    assert panel.text.endswith("With Not Today, each card counts 2 more.")


def test_a_game_session_that_was_called_off_is_struck_from_the_story():
    table = stacked("", queen("QH")).new_mission(new_session=True).gm(rules.CallOffMission())
    table.gm(rules.StartMission(new_session=True))
    begun = [it for it in screen(table).log.entries if "Game session 2" in it.text]
    assert [each.undone for each in begun] == [False, True]


def test_players_are_told_of_a_correction_until_the_next_move():
    def told(seat="QH"):
        return [each.text for each in notices(table, seat)]

    table = stacked("2H 3H 4C", queen("QH")).challenge("QH", CLUBS, difficulty=3).draw()
    table.gm(rules.EditChallenge(difficulty=2))
    assert told() == ["The GM changes QH’s Challenge: clubs, difficulty 2."]
    assert told(GM) == []
    table.draw()
    assert told() == []
    table.gm(rules.Undo(reshuffle=False))
    assert told()[0].startswith("Taken back: ")
    table.gm(rules.SetOutcome(Outcome.SUCCESS))
    assert told()[0] == "The outcome is the GM’s ruling."
    write(table, GM, Say("The door opens."))
    assert "The outcome is the GM’s ruling." not in told()


def test_a_player_is_told_when_the_gm_lets_their_tap_stand():
    table = stacked("", queen("QH"), real=True).challenge("QH", CLUBS, difficulty=3)
    table.do("QH", rules.Draw("5S")).do("QH", rules.DoubtTap()).gm(rules.DoubtTap(doubted=False))
    assert notices(table, "QH")[0].text == "What was tapped for QH stands."


def test_the_gm_is_warned_that_a_real_deck_shows_secret_hands():
    def warned(table):
        return manage_page_of(table.view(GM), ENGLISH, frozenset()).secret_hands

    assert not warned(stacked("", queen("QH")))
    assert warned(stacked("", queen("QH"), hands="secret"))


def test_a_wrong_card_waits_for_the_gm_and_not_for_the_player():
    table = stacked("", queen("QH"), jack("JC"), real=True).challenge("QH", CLUBS, difficulty=3)
    table.do("QH", rules.Draw("5S")).do("QH", rules.DoubtTap())
    for watched in screen(table, "JC"), screen(table, rules.SCREEN, "screen"):
        assert watched.prompt.wrong_tap.question.endswith("name it again. The GM decides.")
        assert not any(each.awaited for each in watched.seats.members if each.face)
    assert [bool(screen(table, it, "crew").bar.summons) for it in (GM, "QH")] == [True, False]


@pytest.mark.parametrize(
    ("seat", "told"),
    [(GM, "What was tapped for QH stands."), ("QH", "QH no longer asks to name it again.")],
)
def test_the_story_says_who_let_a_doubted_card_stand(seat, told):
    table = stacked("", queen("QH"), real=True).challenge("QH", CLUBS, difficulty=3)
    table.do("QH", rules.Draw("5S")).do("QH", rules.DoubtTap())
    assert table.do(seat, rules.DoubtTap(doubted=False)).log()[-1] == told
    assert told in [each.text for each in notices(table, "QH")]


@pytest.mark.parametrize(
    ("claimed", "terms", "name"),
    [
        (False, {"swap": "2C", "now": True}, "the claim on a Weak Point"),
        (True, {"swap": "2C"}, "the choice of the card that a diamond replaces"),
        (True, {"swap": "2C", "now": True}, "a diamond’s joining the deck"),
        (True, {"now": True}, "a diamond’s joining the deck"),
    ],
)
def test_undo_names_a_claim_only_if_it_takes_one_back(claimed, terms, name):
    table = stacked("", queen("QH"))
    if claimed:
        table.gm(rules.ClaimWeakPoint("AD"))
    table.gm(rules.ClaimWeakPoint("AD", **terms))
    assert undo_panel_of(table.view(), ENGLISH).what == f"This takes back {name}."
    table.gm(rules.Undo(reshuffle=False))
    assert f"Taken back: {name}." in [each.text for each in notices(table, "QH")]


def test_undo_does_not_call_a_player_s_question_tempting_fate():
    table = stacked("", queen("QH")).do("QH", rules.TemptFate("Is it locked?"))
    assert undo_panel_of(table.view(), ENGLISH).what == "This takes back a wish to Tempt Fate."


def test_a_weak_point_that_is_claimed_is_not_offered_for_claiming_again():
    table = stacked("", jack("JC")).gm(rules.ClaimWeakPoint("AD"))
    labels = [claim_panel_of(table.view(), ENGLISH, card).claim for card in ("AD", "2D")]
    assert labels == ["Change the claim", "Claim it"]


def test_a_choice_with_nothing_left_to_choose_is_not_asked_for():
    table = stacked("", jack("JC")).gm(rules.SetAbility("JC", "pay-the-price"))
    table.use("pay-the-price", suit=CLUBS)
    assert "2 choices" in screen(table, "JC").prompt.next_steps.text
    for each in rules.learnable("J", None):
        if each.id not in table.view().characters["JC"].abilities and not each.lowers_modifier:
            table.gm(rules.SetAbility("JC", each.id))
    seen = screen(table, "JC")
    assert table.view().characters["JC"].owed and seen.prompt is None
    assert ENGLISH("page.crew.to_choose") not in str(seen.seats)


def test_the_gm_is_told_which_of_several_who_are_asked_is_offline():
    table = stacked("", jack("JC"), queen("QH"), queen("QS"))
    for face in "QH", "QS":
        table.gm(rules.SetAbility(face, "in-your-place"))
    table.gm(rules.DealHarm(("JC",), CLUBS))
    assert screen(table).prompt.later == ""
    assert screen(table, online=("gm", "JC", "QH")).prompt.later == "Offline: QS."
