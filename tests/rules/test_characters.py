"""Making a character, the sheets, and advancing."""

import pytest

from tests.support import play
from tests.support.play import jack, queen, refused
from thdaw.rules import (
    ABILITIES,
    CLUBS,
    HEARTS,
    SPADES,
    SUITS,
    Advance,
    AssignCharacter,
    DealHarm,
    EditCharacter,
    EndMission,
    Join,
    MakeCharacter,
    SetPicks,
)


def newcomer(face="JC", ability="teamwork", weak_suit=HEARTS, **sheet):
    table = play.stacked().do("ann", Join("Ann"))
    return table.do("ann", MakeCharacter(face, "Ada", ability, weak_suit, **sheet))


def test_a_new_character_has_every_field_and_an_empty_hand():
    gear = {"weapon": "Pin", "weapon_concealed": True, "tool": "Rope", "tool_concealed": False}
    table = newcomer(pronouns="she", concept="Thief", **gear)
    sheet = table.view("ann").sheets["JC"]
    assert (gear | {"pronouns": "she", "concept": "Thief"}).items() <= vars(sheet.character).items()
    assert sheet.character.modifiers == {CLUBS: -1, HEARTS: 1, SPADES: 0}
    assert (sheet.hand, sheet.character.damaged) == ((), ())


def test_a_late_joiner_can_act_at_once():
    assert newcomer().challenge("JC", CLUBS, 3).offered("ann") == ["Draw", "Decline"]


@pytest.mark.parametrize(
    ("face", "own"),
    [
        *[("JC", "imposing"), ("JH", "likeable"), ("JS", "change-of-plan")],
        *[("QC", "in-your-place"), ("QH", "commanding-aura"), ("QS", "shortcut")],
        *[("KC", "all-in"), ("KH", "insider"), ("KS", "stakes")],
    ],
)
def test_a_face_brings_its_suit_s_ability(face, own):
    chosen = {"J": "teamwork", "Q": "shield", "K": "false-bottom"}[face[0]]
    table = newcomer(face, chosen, SPADES if face[1] == "C" else CLUBS)
    assert table.characters[face].abilities == (own, chosen)


@pytest.mark.parametrize("ability", ["shield", "likeable", "more-muscle"])
def test_the_second_ability_is_from_the_rank_s_list(ability):
    with refused("not_of_rank"):
        newcomer(ability=ability)


def test_the_weak_suit_is_not_one_s_own():
    with refused("weak_in_own_suit"):
        newcomer(weak_suit=CLUBS)


def test_each_rank_has_ten_abilities_and_their_printed_uses():
    assert sorted(str(each.rank) for each in ABILITIES.values()) == [
        *"J" * 10,
        *"K" * 10,
        *["None"] * 3,
        *"Q" * 10,
    ]
    assert {id: each.uses for id, each in ABILITIES.items() if each.uses} == {
        **dict.fromkeys(["imposing", "call-in-a-debt", "by-a-hair", "foolish-enough"], 1),
        **dict.fromkeys(["shield", "always-ready"], 1),
        "commanding-aura": 2,
        **dict.fromkeys(["teamwork", "dependable", "self-reliant", "in-reserve", "foresight"], 3),
    }


@pytest.mark.parametrize(
    ("advance", "suit"), [("more-muscle", CLUBS), ("more-brains", HEARTS), ("more-balance", SPADES)]
)
def test_an_advance_lowers_its_modifier_for_good_and_again_down_to_minus_two(
    stacked, advance, suit
):
    table = stacked("", jack("JC")).gm(SetPicks("JC", 3))
    table.do("JC", Advance(advance)).do("JC", Advance(advance)).new_mission()
    assert table.characters["JC"].modifiers == dict.fromkeys(SUITS, 0) | {suit: -2}
    with refused("cannot_take"):
        table.do("JC", Advance(advance))


def test_a_pick_may_be_a_new_ability_of_one_s_rank():
    table = newcomer().gm(EndMission(won=True))
    for ability in ("shield", "teamwork"):
        with refused("cannot_take"):
            table.do("ann", Advance(ability))
    assert "by-a-hair" in table.do("ann", Advance("by-a-hair")).characters["JC"].abilities
    with refused("no_picks"):
        table.do("ann", Advance("more-muscle"))


def test_uses_belong_to_the_character_whoever_plays_them():
    table = (
        newcomer().use("imposing", by="ann").do("bo", Join("Bo")).gm(AssignCharacter("JC", "bo"))
    )
    with refused("no_uses_left"):
        table.use("imposing", by="bo")


def test_an_absent_character_is_never_asked_or_called_on(stacked):
    table = stacked("", jack("JC"), queen("QC", knows="in-your-place"))
    table.gm(EditCharacter("QC", absent=True)).gm(DealHarm(("JC",), CLUBS))
    assert table.characters["JC"].damaged == (CLUBS,)
    with refused("character_absent"):
        table.challenge("QC", CLUBS, 1)


@pytest.mark.parametrize(
    ("face", "ability", "warned"),
    [
        ("KC", "false-bottom", True),
        ("KS", "right-touch", True),
        ("KC", "well-laid-plans", False),
        ("KH", "right-touch", False),
    ],
)
def test_a_king_who_cannot_fill_the_hand_that_he_needs_is_warned(face, ability, warned):
    sheet = newcomer(face, ability, SPADES if face == "KC" else CLUBS).view("ann").sheets[face]
    assert [warning.code for warning in sheet.warnings] == ["warning.no_hand"] * warned


def test_a_sheet_is_edited_by_its_player_or_the_gm():
    table = play.stacked("", jack("JC"), queen("QH")).do("JC", EditCharacter("JC", tool="Rope"))
    assert table.characters["JC"].tool == "Rope"
    with refused("not_your_character"):
        table.do("QH", EditCharacter("JC", name="Fool"))
