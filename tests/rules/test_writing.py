"""Undo takes back play, and never what people wrote. The log holds only what changed."""

from dataclasses import replace

import pytest

from tests.support.play import jack, king, queen, refused, stacked
from thdaw import rules
from thdaw.rules import (
    CLUBS,
    GM,
    HEARTS,
    SPADES,
    AddNote,
    AssignCharacter,
    EditAsset,
    EditCampaign,
    EditCharacter,
    EditDefence,
    EditTarget,
    EditWeakPoint,
    EndCampaign,
    EndMission,
    Join,
    MakeCharacter,
    RecordFate,
    Seat,
    TakeCharacter,
    Undo,
)
from thdaw.rules.engine import events
from thdaw.rules.engine.writing import FieldWritten
from thdaw.store import codec

BACK = Undo(reshuffle=False)
NEWCOMER = MakeCharacter("QS", "Zara", "shield", CLUBS)


def drawn():
    table = stacked("2H", jack("JC"), queen("QH"), king("KS", knows="false-bottom"))
    table.use("false-bottom", text="A saw").gm(EditDefence(0, name="Dogs"))
    return table.challenge("JC", CLUBS, 3).draw()


@pytest.mark.parametrize(
    ("seat", "edit"),
    [
        ("QH", EditCampaign(notes="Cash: 10", limits="No spiders")),
        (GM, EditCampaign(name="New", setting="A port", gm_notes="He lies", compromised=False)),
        ("QH", EditCharacter("QH", name="Viv", concept="A spy", tool="Wire", tool_concealed=True)),
        (GM, EditTarget(1, "The Judge")),
        (GM, EditDefence(0, name="A moat", blocks=(HEARTS,))),
        (GM, EditDefence(0, 0, name="Wolves", blocks=(SPADES,))),
        (GM, EditWeakPoint("2D", "A tunnel")),
        (GM, EditAsset(0, text="A long saw")),
        (GM, AssignCharacter("QH")),
        (GM, NEWCOMER),
    ],
)
def test_undo_passes_over_writing_to_the_draw(seat, edit):
    table = drawn()
    before, version = (table.campaign, table.characters), table.version
    table.do(seat, edit)
    written = table.campaign, table.characters
    assert written != before and table.version == version + 1
    assert table.gm(BACK).table == ()
    assert table.gm(BACK).state.challenge is None
    assert (table.campaign, table.characters) == written


def test_no_amount_of_writing_uses_up_the_history():
    table = drawn()
    for number in range(50):
        table.do("QH", EditCampaign(notes=str(number))).do("QH", AddNote("It rains."))
    assert (table.gm(BACK).table, table.campaign.notes) == ((), "49")


def test_a_late_player_keeps_their_character():
    table = drawn().do("zara", Join("Zara")).do("zara", NEWCOMER).gm(BACK).gm(BACK)
    assert table.view("zara").you.character == "QS"
    assert table.view().sheets["QS"].idle_for == 0
    table.gm(AssignCharacter("QH")).do("al", Join("Al")).do("al", TakeCharacter("QH")).gm(BACK)
    assert table.view("al").you.character == "QH"


def test_a_loss_that_is_undone_leaves_its_player_with_their_new_character():
    table = stacked("", jack("JC")).gm(RecordFate("JC", lost=True)).do("JC", NEWCOMER).gm(BACK)
    assert (table.characters["JC"].status, table.characters["JC"].seat) == ("active", None)
    assert table.view("JC").you.character == "QS"


def test_an_edit_that_also_changes_play_is_taken_back_only_in_that():
    table = drawn().gm(EditCampaign(notes="Seen!", compromised=True)).gm(BACK)
    assert (table.campaign.notes, table.campaign.compromised) == ("Seen!", False)
    table.gm(EditCharacter("QH", name="Viv", absent=True)).gm(BACK)
    assert (table.characters["QH"].name, table.characters["QH"].absent) == ("Viv", False)
    assert ("story.renamed", table.version) in [(line.code, line.version) for line in table.story]


def test_the_epilogue_outlives_an_ending_that_is_undone():
    table = stacked("").gm(EndMission(False)).gm(EndCampaign("Dawn")).gm(EndCampaign("Dusk"))
    table.gm(BACK)
    assert (table.campaign.ended, table.campaign.epilogue) == (False, "Dusk")


def test_a_defence_keeps_its_new_name_when_an_earlier_one_comes_back():
    table = drawn().gm(EditDefence(0, name="A moat")).gm(EditDefence(0, 1, standing=False))
    table.gm(EditDefence(0, 0, remove=True)).gm(EditDefence(0, 0, name="A ditch"))
    defences = table.gm(BACK).gm(BACK).campaign.targets[0].defences
    assert [(each.name, each.standing) for each in defences] == [("Dogs", True), ("A ditch", True)]


def edited_as_in_the_first_release():
    table = stacked("", jack("JC"))
    edit = events.CampaignChanged(replace(table.campaign, notes="Old"))
    joined = events.CharacterChanged(queen("QH")[0])
    accepted = events.CommandAccepted("edit_campaign", undoable=True, moves_play=False)
    table.state = rules.replay([accepted, edit, joined], table.state)
    return table


def test_an_edit_that_an_old_log_undid_stays_undone():
    state = edited_as_in_the_first_release().state
    state = events.Undone(state.deck, {}).apply(state)
    assert (state.campaign.notes, list(state.characters)) == ("", ["JC"])


def test_an_edit_from_an_old_log_can_no_longer_be_undone():
    table = edited_as_in_the_first_release().gm(BACK)
    assert (table.campaign.notes, list(table.characters)) == ("Old", ["JC", "QH"])
    with refused("nothing_to_undo"):
        table.gm(BACK)


LONG = "".join(f"{number:04} " for number in range(1990))


def full():
    table = drawn().gm(EditCampaign(setting=LONG, notes=LONG, gm_notes=LONG, limits=LONG))
    for _ in range(8):
        table.use("false-bottom", text=LONG[:500])
    return table.gm(EditCharacter("QH", concept=LONG[:500]))


@pytest.mark.parametrize(
    "edit",
    [
        EditCampaign(),
        EditCampaign(notes=LONG, gm_notes=LONG),
        EditCampaign(notes=LONG.replace("1000", "one thousand")),
        EditCampaign(compromised=True),
        EditTarget(1, "The Judge", "captured"),
        EditDefence(0, 0, standing=False),
        EditWeakPoint("2D", "A tunnel", discovered=True),
        EditAsset(4, remove=True),
        EditCharacter("QH", pronouns="she"),
        rules.ClaimWeakPoint("3D"),
    ],
)
def test_an_edit_stores_only_what_it_changed(edit):
    table = full()
    after, caused = rules.play(table.state, Seat(GM), edit, table.chance)
    stored = codec.dump_events(caused)
    assert len(stored) < 600
    assert rules.replay(codec.load_events(stored), table.state) == after


@pytest.mark.parametrize("new", [LONG + "x", "x" + LONG, LONG[5:], LONG[:-5], LONG[:300] * 2, ""])
def test_a_long_text_comes_out_as_it_was_written(new):
    assert full().gm(EditCampaign(notes=new)).gm(BACK).campaign.notes == new


def test_a_snapshot_holds_a_text_once_however_far_undo_can_go():
    table = stacked("", jack("JC"))
    for _ in range(20):
        table.gm(rules.RollDie())
    assert codec.dump_state(table.gm(EditCampaign(notes=LONG)).state).count(LONG) == 1


@pytest.mark.parametrize(
    "event",
    [
        FieldWritten("campaign", "compromised", True),
        FieldWritten("campaign", "notes", True),
        FieldWritten("campaign", "notes", "x", kept_start=5),
        FieldWritten("JC", "status", "lost"),
    ],
)
def test_a_file_cannot_write_what_is_not_writing(event):
    with pytest.raises(ValueError, match=event.field):
        event.apply(drawn().state)
