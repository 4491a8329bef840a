"""Scenes, talk, hands and clocks on each seat's screen."""

from urllib.parse import parse_qsl

import pytest

from tests.support.play import jack, queen, stacked
from tests.support.screens import ENGLISH, notices, screen, write
from thdaw import rules
from thdaw.present.panels.corrections import overrule_panel_of
from thdaw.present.story.lines import added_to
from thdaw.present.story.opening import Closing
from thdaw.present.story.pages import Stretch, history_page_of
from thdaw.present.story.stage import Backdrop, OnShow
from thdaw.rules import CLUBS, GM, HEARTS, SPADES, Outcome
from thdaw.story import clocks, dossiers, evening, talk
from thdaw.story.belongings import AddPicture
from thdaw.story.items import Entry
from thdaw.story.writing import LATEST_ENTRIES

FAILS = "2H 3H 4H 5H"


def crew(top=FAILS, **more):
    return stacked(top, jack("JC"), queen("QH"), **more)


def fail(table, **more):
    table.challenge("JC", CLUBS, 3, **more).draw(4)
    while table.waiting:
        table.answer("pass")
    return table


def show(table, name, kind="scene"):
    picture = write(table, GM, AddPicture(1, 1, 1))
    return write(table, GM, dossiers.AddDossier(kind, name, picture=picture, show=True)), picture


def test_a_scene_takes_the_last_results_place_and_then_stays_behind_the_cards():
    table = fail(crew())
    _, picture = show(table, "The yard")
    for seat, page in (("QH", "play"), (rules.SCREEN, "screen")):
        shown = screen(table, seat, page)
        assert (shown.felt, shown.stage.name) == (None, "The yard")
    show(table, "Mrs Alder", "person")
    after = screen(table.challenge("QH", HEARTS, 1), "QH")
    assert (after.stage, after.aim.scene) == (Backdrop(picture), "The yard")


def test_what_is_shown_in_a_challenge_hides_neither_its_cards_nor_its_end():
    table = crew().challenge("JC", CLUBS, 3)
    show(table, "A receipt", "handout")
    assert screen(table, "QH").said.entries[0].text == "A receipt"
    assert screen(table.draw(4), "QH").felt.verdict.title == "Failure"


@pytest.mark.parametrize("command", [rules.Pause(), rules.EndMission(won=True), rules.RollDie()])
def test_a_pause_a_missions_end_and_a_die_take_the_table_from_a_scene(command):
    table = crew()
    show(table, "The yard")
    assert not isinstance(screen(table.gm(command), "QH").stage, OnShow)


def test_the_gm_calls_an_approach_and_is_then_shown_what_they_prepared():
    table = crew()
    scene, _ = show(table, "The yard")
    write(table, GM, dossiers.AddObstacle(scene, "The door"))
    door = table.writing.dossiers[scene].obstacles[0].id
    write(table, GM, dossiers.EditApproach(scene, door, 0, "Force it", stake="Noise"))
    write(table, GM, dossiers.EditObstacle(scene, door, failure="A light comes on."))
    ((way,),) = (each.ways for each in screen(table).call.ways)
    fields = dict(parse_qsl(way.fields))
    terms = {"suit": "clubs", "difficulty": "3", "or-stake": "Noise", "deed": "Force it"}
    assert fields == terms | {"obstacle": door, "facing": "The door"}

    fail(table, obstacle=door)
    assert screen(table).call.ways[0].faced
    assert screen(table).cues.prepared[0].text == "A light comes on."
    assert "A light" not in str(screen(table, "JC"))
    write(table, GM, talk.Say("A light comes on."))
    assert screen(table).cues is None


def test_winning_tears_a_defence_down_and_overruling_puts_it_back():
    table = crew("2C 3C 4C").gm(rules.EditDefence(0, name="Dogs")).new_mission(target=0)
    assert screen(table, "QH").aim.defences == ()
    table.challenge("JC", CLUBS, 3, defence="JD Dogs")
    assert screen(table, "QH").aim.defences == (("Dogs", True),)
    while table.waiting:
        table.draw() if table.next_step == "turn" else table.answer("pass")
    assert screen(table, "QH").felt.verdict.title == "A defence falls"
    assert (screen(table, "QH").aim.defences, table.log()[-1]) == (
        (("Dogs", False),),
        "A defence of J♦ falls: “Dogs”.",
    )
    table.gm(rules.SetOutcome(Outcome.FAILURE))
    assert screen(table, "QH").aim.defences == (("Dogs", True),)


def test_a_clock_fills_as_cards_are_lost_follows_a_correction_and_outlasts_the_mission():
    table = crew()
    clock = write(table, GM, clocks.AddClock("Alarm", 3, move="Doors lock.", cards_a_tick=2))
    write(table, GM, clocks.AddClock("Traitor", secret=True))

    def filled():
        return [(each.name, each.filled) for each in screen(table, "QH").aim.clocks]

    fail(table)
    assert filled() == [("Alarm", 2)]
    table.gm(rules.SetOutcome(Outcome.SUCCESS))
    assert filled() == [("Alarm", 0)]
    table.gm(rules.Undo(reshuffle=False)).new_mission()
    assert (filled(), screen(table).cues) == ([("Alarm", 2)], None)
    for _ in range(2):
        write(table, GM, clocks.EditClock(clock, filled=3))
    assert (filled(), screen(table).cues.prepared[0].text) == ([("Alarm", 3)], "Doors lock.")
    assert "Doors" not in str(screen(table, "QH"))
    for _ in range(2):
        write(table, GM, clocks.MakeMove(clock))
    assert [each.text for each in screen(table, "QH").said.entries] == [
        "Doors lock.",
        "Clock full: Alarm",
    ]


def fillings(table, seat):
    return [
        it.text for it in screen(table, seat).log.entries if getattr(it, "look", "") == "filled"
    ]


def test_a_clock_that_fills_leaves_a_line_unless_that_is_taken_back_before_its_move():
    table = crew()
    clock = write(table, GM, clocks.AddClock("Alarm", 2))
    for filled, lines in (1, 0), (2, 1), (2, 1), (1, 0), (2, 1):
        write(table, GM, clocks.EditClock(clock, filled=filled))
        assert fillings(table, "QH") == ["The clock “Alarm” is full."] * lines
    write(table, GM, clocks.MakeMove(clock))
    for filled in 0, 2:
        write(table, GM, clocks.EditClock(clock, filled=filled))
    assert len(fillings(table, "QH")) == 2


def test_a_full_clock_is_no_news_once_the_mission_is_over():
    table = crew()
    write(table, GM, clocks.EditClock(write(table, GM, clocks.AddClock("Alarm", 2)), filled=2))
    assert screen(table, "QH").said
    assert not screen(table.gm(rules.EndMission(won=True)), "QH").said


def test_a_secret_clocks_line_is_the_gms_until_the_clock_is_open():
    table = crew()
    clock = write(table, GM, clocks.AddClock("Traitor", 2, secret=True))
    before = screen(table, "QH"), screen(table, rules.SCREEN, "screen")
    write(table, GM, clocks.EditClock(clock, filled=2))
    assert (screen(table, "QH"), screen(table, rules.SCREEN, "screen")) == before
    assert fillings(table, GM) == ["For you alone: the secret clock “Traitor” is full."]
    write(table, GM, clocks.EditClock(clock, secret=False))
    assert fillings(table, GM) == fillings(table, "QH") == ["The clock “Traitor” is full."]


@pytest.mark.parametrize(
    "goes_on",
    [
        lambda table: table.challenge("JC", CLUBS, 3),
        lambda table: table.gm(rules.EndMission(won=False)),
        lambda table: show(table, "The yard"),
    ],
)
def test_the_evenings_end_is_on_every_screen_until_play_goes_on(goes_on):
    table = fail(crew())
    show(table, "The quay")
    write(table, GM, evening.EndEvening("We got in.", "Who rang?"))
    phone, television = screen(table, "QH"), screen(table, rules.SCREEN, "screen")
    assert (phone.stage, phone.felt) == (Closing(1, "We got in.", "Who rang?", "recap"), None)
    assert television.stage == phone.stage._replace(href="")
    goes_on(table)
    assert not isinstance(screen(table, "QH").stage, Closing)


def test_an_evening_that_ends_in_a_challenge_says_so_beneath_the_cards():
    table = crew().challenge("JC", CLUBS, 3).draw()
    write(table, GM, evening.EndEvening(cliffhanger="Who rang?"))
    seen = screen(table, "QH")
    assert (len(seen.felt.cards), seen.said.entries[0].text) == (1, "Who rang?")
    ended = screen(table.gm(rules.SetOutcome(Outcome.SUCCESS)))
    assert ended.felt.verdict and ended.prompt.next_steps.buttons[0].label == "Start game session 2"
    assert screen(table, "QH").said.entries[0].text == "Who rang?"


def test_a_goodnight_leaves_the_evenings_end_in_sight_of_the_cards():
    table = crew().challenge("JC", CLUBS, 3).draw()
    write(table, GM, evening.EndEvening("We got in.", "Who rang?"))
    assert screen(table, "QH").said.entries[0].text == "Who rang?"
    write(table, "QH", talk.Say("Good night."))
    told = [each.text for each in screen(table, "QH").notices.notices]
    assert "The end of game session 1 · Who rang?" in told


def test_the_gm_is_told_that_an_open_question_holds_up_the_next_evening():
    table = fail(crew())
    table.gm(rules.SetAbility("QH", "in-your-place")).gm(rules.DealHarm(("JC",), CLUBS))
    write(table, GM, evening.EndEvening())
    assert "once this is answered" in screen(table).prompt.later


@pytest.mark.parametrize(
    ("ending", "opens_with"),
    [
        (evening.EndEvening("We got in.", "Who rang?"), "Who rang?"),
        (evening.EndEvening("We got in."), "We got in."),
        (evening.EndEvening(), "You stopped in the middle of this Challenge."),
    ],
)
def test_the_next_evening_opens_beneath_the_cards_that_were_left(ending, opens_with):
    table = crew().challenge("JC", CLUBS, 3).draw()
    write(table, GM, ending)
    write(table, "QH", talk.Say("Good night."))
    table.gm(rules.StartSession())
    for seen in screen(table), screen(table, "QH"), screen(table, rules.SCREEN, "screen"):
        (line,) = seen.said.entries
        assert (line.speaker, line.text, seen.said.recap) == ("Last time", opens_with, True)
        assert len(seen.felt.cards) == 1
    write(table, "QH", talk.Say("Hello again."))
    seen = screen(table, "QH")
    assert seen.said.entries[0].text == "Hello again."
    assert (f"Last time · {opens_with}", "recap") in [
        (it.text, it.panel) for it in seen.notices.notices
    ]
    table.gm(rules.SetOutcome(Outcome.SUCCESS)).challenge("QH", CLUBS, 3)
    assert screen(table).said is None


def test_an_evening_that_is_ended_again_ends_after_all_that_came_between():
    table = fail(crew())
    write(table, GM, evening.EndEvening("We got in.", "Who rang?"))
    show(table.challenge("JC", CLUBS, 3).gm(rules.SetOutcome(Outcome.SUCCESS)), "The quay")
    write(table, GM, talk.Say("Fog."))
    write(table, GM, evening.EndEvening(cliffhanger="Who knocked?"))
    seen = screen(table, "QH")
    assert (seen.stage, seen.said) == (Closing(1, "We got in.", "Who knocked?", "recap"), None)
    assert [it.kind for _, it in table.writing.entries] == ["shown", "talk", "ending"]


def test_a_raised_hand_waits_for_its_turn_and_no_longer():
    table = crew()
    write(table, "QH", talk.RaiseHand("act", SPADES, "I climb"))
    (hand,) = screen(fail(table)).cues.hands
    assert (hand.text, hand.buttons[1].label) == ("I climb", "♠3")
    table.challenge("QH", SPADES, 3).gm(rules.SetOutcome(Outcome.SUCCESS))
    assert screen(table).cues is None


def test_a_hand_for_help_lasts_until_the_first_card():
    table = crew().challenge("JC", CLUBS, 3)
    assert screen(table, "QH").talk.wishes.wish == "help"
    write(table, "QH", talk.RaiseHand("help", HEARTS))
    assert screen(table, "JC").said.entries[0].text == "Wait, I want to Help"
    assert screen(table).cues.hands[0].buttons[0].acting_as == "QH"
    assert screen(table.draw()).cues is None


def test_only_its_player_is_asked_what_happened_and_only_once():
    table = fail(crew())
    assert [bool(screen(table, seat).talk.invitation) for seat in ("JC", "QH", GM)] == [1, 0, 0]
    assert not table.waiting
    write(table, "JC", talk.Say("The hinge screams.", moment=True))
    assert not screen(table, "JC").talk.invitation


def test_the_question_ends_with_the_scene_and_later_harm_asks_anew():
    table = crew().challenge("JC", CLUBS, 3).draw()
    show(table, "The gate")
    table.draw(3)
    show(table, "Mrs Alder", "person")
    assert screen(table, "JC").turn.invites
    show(table, "The yard")
    assert not screen(table, "JC").turn.invites
    for _ in range(LATEST_ENTRIES):
        write(table, GM, talk.Say("Rain."))
    assert not screen(table, "JC").talk.invitation
    assert screen(table.gm(rules.DealHarm(("JC",), CLUBS)), "JC").talk.invitation


def test_a_game_session_opens_with_none_of_the_last_ones_questions_or_notices():
    table = fail(crew()).gm(rules.DealHarm(("JC",), CLUBS))
    assert screen(table, "JC").talk.invitation and notices(table, "JC")
    table.gm(rules.StartSession())
    assert not screen(table, "JC").talk.invitation and not notices(table, "JC")


def test_a_triumph_asks_what_changes_in_the_world():
    table = crew().challenge("JC", CLUBS, 3).gm(rules.SetOutcome(Outcome.TRIUMPH))
    assert screen(table, "JC").talk.invitation == "Triumph! What changes in the world?"


def test_right_to_left_names_keep_their_places_in_a_sentence():
    table = (
        crew().gm(rules.EditCharacter("JC", name="שרה")).gm(rules.EditCharacter("QH", name="ليلى"))
    )
    table.challenge("JC", CLUBS, 3).do("QH", rules.OfferHelp(HEARTS))
    (line,) = screen(table).log.entries[0].lines
    assert line.text == "\u2068ليلى\u2069 offers to Help \u2068שרה\u2069."


def entries(*numbers, version=0):
    return tuple(Entry(str(n), 0, version, 0, GM, str(n)) for n in numbers)


def test_a_page_is_sent_new_entries_alone_unless_an_old_one_changed():
    full = range(LATEST_ENTRIES)
    assert added_to(entries(1), entries(1, 2, 3)) == entries(2, 3)
    assert added_to(entries(*full), entries(*full[1:], 99)) == entries(99)
    assert added_to(entries(1, 2), entries(2, 3)) is None
    assert added_to(entries(1, 2, 3), entries(1, 3)) is None
    assert added_to(entries(1), ()) is None


def test_earlier_pages_leave_out_nothing_where_talk_outruns_play():
    table = crew()
    called = table.version + 1
    latest = entries(7, 8, version=fail(table).version - 1)
    page = history_page_of(table.view(), ENGLISH, Stretch(table.story, False, latest, True))
    assert page.earlier.href == f"history?before={called}&entry=7"
    assert [len(each.cards) for each in page.log.entries if hasattr(each, "cards")] == [4]


def test_a_cancelled_challenge_gives_the_table_back_to_the_scene_after_a_help_too():
    table = crew()
    show(table, "The yard")
    table.challenge("JC", CLUBS, 3).help("QH", HEARTS).gm(rules.SetOutcome(Outcome.SUCCESS))
    assert screen(table, "QH").talk.invitation
    helper = screen(table.gm(rules.Cancel()), "QH")
    assert (type(helper.stage), helper.talk.invitation) == (OnShow, "")
    assert overrule_panel_of(table.view(), ENGLISH).heading == "Change how QH’s Help ended"


def test_an_overruling_takes_the_old_outcomes_words_off_the_table_and_is_always_shown():
    table = fail(crew())
    write(table, GM, talk.Say("The door holds.", prepared="outcome"))
    assert screen(table, "QH").said
    onlooker = screen(table.gm(rules.SetOutcome(Outcome.SUCCESS)), "QH")
    assert (onlooker.said, onlooker.notices.urgent) == (None, True)
    write(table, GM, talk.Say("The door gives.", prepared="outcome"))
    assert len(screen(table, "QH").said.entries) == 1
    assert screen(table.gm(rules.Undo(reshuffle=False)), "QH").said is None


def test_an_overruling_takes_a_players_sentence_on_the_old_outcome_off_the_table():
    table = fail(crew())
    write(table, "JC", talk.Say("I trip.", moment=True, answers=screen(table, "JC").talk.answers))
    assert screen(table, "QH").said
    assert screen(table.gm(rules.SetOutcome(Outcome.SUCCESS)), "QH").said is None


def test_a_prepared_challenge_that_is_set_by_an_approach_has_a_stake_and_no_plan():
    table = crew().challenge("JC", CLUBS, 3).do("QH", rules.Prepare("success", "I grab it"))
    table.gm(rules.SetOutcome(Outcome.SUCCESS))
    table.gm(rules.CallChallenge("QH", CLUBS, 2, "A thumbprint.", deed="Blot it"))
    assert screen(table).felt.heading.stake == "At stake: A thumbprint."
    assert table.story[-1].code == "story.stake"
