"""What the GM's note offers, in which order, and what it stresses."""

import pytest
from starlette.datastructures import FormData

from tests.present.test_prepared_mission import HITS, MISSES, face, prepared, show
from tests.support.play import queen, stacked
from tests.support.screens import ENGLISH, screen, write
from thdaw import prep, rules
from thdaw.present.panels.missions import end_panel_of
from thdaw.rules import CLUBS, GM, Line
from thdaw.story import clocks, dossiers, talk
from thdaw.story.house_moves import parts_of
from thdaw.story.items import OUTCOMES, Translated
from thdaw.story.phrasebook import Phrasebook
from thdaw.story.reading import reading_of
from thdaw.web.pages.forms import command_of
from thdaw.words import say
from thdaw.words.catalogue import page_words_for


def end_panel(table):
    return end_panel_of(table.view(), ENGLISH, reading_of(table.writing, GM, True))


def test_a_mission_is_stressed_as_won_or_lost_only_where_the_cards_say_so():
    table = show(prepared(f"{HITS} {MISSES}"))
    assert end_panel(face(table, 7, stake="A shin")).won is False
    assert end_panel(table.gm(rules.EditTarget(0, fate="captured"))).won is True
    assert end_panel(face(table, 4, stake="The way out")).won is None
    table.gm(rules.EndMission(won=False)).gm(rules.StartMission(weak_point="AD"))
    assert end_panel(table).won is None


def test_ending_a_mission_repeats_its_scenes_rule():
    table, rule = show(prepared(HITS)), "**Won:** a Fold wins the mission."
    write(table, GM, dossiers.EditDossier("yard", secret=f"He is bluffing.\n{rule}"))
    assert end_panel(table).rule == rule
    write(table, GM, dossiers.ShowDossier("roof"))
    assert end_panel(table).rule == rule


@pytest.mark.parametrize("outcome", ["success", "folded"])
@pytest.mark.parametrize("rule", ["", ", but earns nobody an advance"])
def test_a_fold_earns_no_advance_where_its_scene_says_so(outcome, rule):
    table = show(prepared(HITS))
    write(table, GM, dossiers.EditDossier("yard", secret=f"A Fold wins the mission{rule}."))
    obstacle = table.writing.dossiers["yard"].obstacles[0].id
    table.gm(rules.CallChallenge("JC", CLUBS, 3, obstacle=obstacle))
    table.gm(rules.SetOutcome(rules.Outcome(outcome)))
    assert end_panel(table).advances is not (outcome == "folded" and rule != "")


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("id", prep.READY_MADE)
def test_ready_made_scenes_have_their_rule_and_name_their_handouts(id, language):
    every = prep.ready_made(id, language, whole=True).dossiers
    word = page_words_for(language)("writing.mission_word")
    assert [it.id for it in every if it.extraction and word not in it.secret.casefold()] == []
    phrase = page_words_for(language)("writing.no_advance_phrase")
    about_advances = [it for it in every if it.extraction and phrase.split()[-1] in it.secret]
    assert [it.id for it in about_advances if phrase not in it.secret] == []
    texts = [it.secret for it in every if it.kind == "scene"]
    texts += [each.text_for(on) for it in every for each in it.obstacles for on in OUTCOMES]
    aims, named = {it.mission for it in every if it.obstacles}, " ".join(texts).casefold()
    handouts = [it.name for it in every if it.kind == "handout" and it.mission in aims]
    assert [name for name in handouts if name.casefold() not in named] == []


def test_a_handout_is_offered_only_where_it_is_named():
    table = show(prepared(HITS))
    write(table, GM, dossiers.AddDossier("handout", "The ledger", mission="JD"))
    write(table, GM, dossiers.EditDossier("yard", secret="Nobody is about."))
    assert screen(table).cues.brief.links == ()
    obstacle = table.writing.dossiers["yard"].obstacles[0].id
    write(table, GM, dossiers.EditObstacle("yard", obstacle, fold="You find the ledger."))
    assert [each.label for each in screen(table).cues.brief.links] == ["The ledger"]


def test_once_a_scene_has_had_a_challenge_only_its_rest_can_be_skipped():
    table = show(prepared(HITS))
    assert not screen(table).cues.brief.begun
    assert screen(face(table)).cues.brief.begun


def test_a_defences_name_is_never_part_of_a_sentence():
    felt = screen(face(show(prepared(HITS)), defence="JD Four bouncers")).felt
    assert felt.heading.against == "Defence: Four bouncers"
    assert felt.verdict.text == "Success against “Four bouncers”"


def test_an_approach_that_quotes_is_not_quoted_again():
    line = Line(1, "story.deed", {"name": "Midnight", "text": "Convert: “Who reads?”"})
    assert say(ENGLISH, line) == "Midnight · Convert: “Who reads?”"


def test_a_card_that_only_a_bonus_saved_says_so():
    table = stacked("4S 9S", queen("QH", knows="not-today"), dice="5 5")
    table.challenge("QH", CLUBS, 3).draw(2).fold()
    assert [each for each in table.log() if each.startswith("The die")] == [
        "The die shows 5: 4♠ is safe, thanks to a bonus of +2.",
        "The die shows 5: 9♠ is safe.",
    ]


def test_a_fall_is_told_as_its_success_and_then_its_ending_in_place_of_the_cards():
    table = show(prepared(HITS)).gm(rules.EditDefence(0, 0, standing=False))
    obstacle = table.writing.dossiers["yard"].obstacles[0]
    face(table, 4, obstacle=obstacle.id, target=0)
    texts = [obstacle.success, "He asks for a receipt."]
    while texts:
        cues = screen(table).cues
        assert [each.text for each in cues.prepared] == texts
        assert (cues.prepared[0].urged, cues.onward.urged) == (True, False)
        write(table, GM, talk.Say(texts.pop(0)))
    write(table, "QH", talk.Say("At last."))
    seen = screen(table, "QH")
    assert (seen.felt.still.setting, seen.felt.cards) == ("He asks for a receipt.", ())
    assert "receipt" not in str(seen.said) and screen(table).cues.onward.urged


ALOUD, ASIDE = "A porter swings.", "GM: Whoever acted last: a Reaction in spades, difficulty 2."


def filled(aside=ASIDE):
    """A failure has filled a clock of the GM's own."""
    table = show(prepared(f"{MISSES} 2S 3S {HITS}"))
    clock = write(table, GM, clocks.AddClock("Porters", 2, False, f"{ALOUD}\n{aside}", 2))
    write(face(table, 4), GM, clocks.FollowLostCards())
    return table, clock


def moves(table):
    return [(each.text, each.aside) for each in screen(table).cues.prepared if each.clock]


def test_a_clocks_move_comes_after_the_outcome_that_filled_it():
    table, clock = filled()
    assert [each.clock for each in screen(table).cues.prepared] == ["", clock]


def test_a_moves_order_is_not_narrated_and_stays_until_its_reaction_has_been_played():
    table, clock = filled()
    write(table, GM, talk.Say(screen(table).cues.prepared[0].text))
    assert moves(table) == [(ALOUD, ASIDE)]
    write(table, GM, clocks.MakeMove(clock))
    assert table.writing.entries[-1][1].text == ALOUD
    assert "Whoever acted" not in str(screen(table, "QH"))
    assert moves(table) == [("", ASIDE)]
    fields = screen(table).call.ways[0].ways[0].fields
    form = [("type", "call_challenge"), ("with-who", "character=JC"), ("with-way", fields)]
    call = command_of(FormData(form))
    assert call == rules.CallChallenge("JC", rules.SPADES, 2, reaction=True, facing="Porters")
    assert screen(table.gm(call).gm(rules.Undo(reshuffle=False))).call.ways[0].name == "Porters"
    table.gm(call).draw(2)
    assert (moves(table), screen(table).call.ways) == ([("", ASIDE)], ())
    assert moves(face(table, stake="A shin")) == []


def test_a_moves_order_can_be_put_away():
    table, clock = filled()
    write(table, GM, clocks.MakeMove(clock))
    write(table, GM, clocks.EditClock(clock, done=True))
    assert (moves(table), screen(table).call.ways) == ([], ())


@pytest.mark.parametrize(
    ("move", "aloud", "aside"),
    [
        ("A bell. GM: Rusk rang it.\nFeet.", "A bell.\nFeet.", "GM: Rusk rang it."),
        ("“Run!” (GM: a trap)", "“Run!”", "(GM: a trap)"),
        ("A bell - **GM:** a trap", "A bell", "**GM:** a trap"),
        ("A bell.\n- gm: a trap", "A bell.", "gm: a trap"),
        ("The card says GM: General Motors.", "The card says GM: General Motors.", ""),
    ],
)
def test_the_gms_words_are_not_read_out_from_the_middle_of_a_line(move, aloud, aside):
    assert parts_of(move)[:2] == (aloud, aside)


def test_the_narrated_part_of_a_move_is_read_in_each_language():
    move = Translated("clock a move", f"{ALOUD}\n{ASIDE}", "Un facchino.\nGM: Reazione di ♠ 2.")
    assert Phrasebook([move]).anywhere(ALOUD) == "Un facchino."


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_no_ready_made_move_reads_out_a_rule_and_both_languages_order_the_same(id):
    both = (prep.ready_made(id, language, whole=True).clocks for language in ("en", "it"))
    for english, italian in zip(*both, strict=True):
        one, other = parts_of(english.move), parts_of(italian.move)
        assert (one.reaction, bool(one.aside)) == (other.reaction, bool(other.aside))
        assert not any(it in one.aloud + other.aloud for it in ("React", "Reazion", "Danno"))


def test_a_scene_in_which_the_target_can_be_finished_leads_to_their_dossier():
    table = show(prepared(HITS))
    assert screen(table).cues.brief.links == ()
    obstacle = table.writing.dossiers["yard"].obstacles[0].id
    write(table, GM, dossiers.EditObstacle("yard", obstacle, finishing=True))
    links = screen(table).cues.brief.links
    assert [(each.label, each.href) for each in links] == [("Rusk", "panel/dossier?id=JD")]


@pytest.mark.parametrize(
    "aside", ["GM: Everyone: a Reaction in ♠, 2.", "GM: Per tutti: Reazione di ♠ a 2."]
)
def test_a_reaction_for_everyone_is_offered_until_all_have_had_it(aside):
    table, clock = filled(aside)
    assert screen(table, "QH").said.entries[0].text == "Clock full: Porters"
    write(table, GM, clocks.MakeMove(clock))
    for who in table.characters:
        assert screen(table).call.ways[0].name == "Porters"
        table.challenge(who, rules.SPADES, 2, reaction=True).gm(rules.SetOutcome("success"))
    assert screen(table).call.ways == ()
