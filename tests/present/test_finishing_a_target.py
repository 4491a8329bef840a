"""In a ready-made mission the GM finishes a Target from the cues alone, and adds nothing up."""

import re
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest

from tests.support.dealing import scenes, table_of
from tests.support.screens import screen, write
from thdaw import prep, rules
from thdaw.prep.campaigns import CAMPAIGNS
from thdaw.prep.setup import mission_at
from thdaw.rules import GM, Outcome
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story.dossiers import ShowDossier

MISSIONS = [(id, card) for id in prep.READY_MADE for card in TARGET_CARDS]


def at_the_finale(id, card):
    """With every obstacle before the Target passed."""
    setup = prep.ready_made(id, "en", whole=True)
    table = table_of(replace(setup, first_mission=mission_at(card, "")))
    while table.waiting:
        table.answer("pass")
    finale, last = (it for it in scenes(table, card) if it.obstacles[-1].finishing)
    write(table, GM, ShowDossier(finale.id))
    for _ in finale.obstacles[:-1]:
        take_the_first_way(table, Outcome.SUCCESS)
    return table, finale.obstacles[-1], last


def take_the_first_way(table, outcome):
    way = screen(table).call.ways[0].ways[0]
    fields, who = dict(parse_qsl(way.fields)), next(iter(table.state.characters))
    target = int(fields["target"]) if "target" in fields else None
    table.gm(
        rules.CallChallenge(
            who, way.suit, way.difficulty, target=target, obstacle=fields["obstacle"]
        )
    )
    table.gm(rules.SetOutcome(outcome))
    while table.waiting:
        table.answer("pass")
    return screen(table)


@pytest.mark.parametrize("miss", [Outcome.FOLDED, Outcome.FAILURE])
@pytest.mark.parametrize(("id", "card"), MISSIONS)
def test_a_missed_finish_has_its_words_then_one_last_chance_then_the_way_out(id, card, miss):
    table, first, last = at_the_finale(id, card)
    branch = "fold" if miss is Outcome.FOLDED else "failure"
    seen = take_the_first_way(table, miss)
    assert seen.cues.prepared[-1].text == getattr(first, branch)
    assert (seen.cues.onward.scene, seen.call.ways) == (last.id, ())
    write(table, GM, ShowDossier(last.id))
    seen = take_the_first_way(table, miss)
    assert seen.cues.prepared[-1].text == getattr(last.obstacles[0], branch)
    assert table.writing.dossiers[seen.cues.onward.scene].extraction
    assert (seen.cues.onward.urged, seen.call.ways) == (True, ())
    assert not table.campaign.targets[TARGET_CARDS.index(card)].fate


@pytest.mark.parametrize(("id", "card"), MISSIONS)
def test_a_finish_that_succeeds_brings_the_ending_and_the_way_out(id, card):
    table, first, last = at_the_finale(id, card)
    for each in (first, *last.obstacles):
        assert [it.suit for it in each.approaches] == list(rules.SUITS)
    assert not screen(table).cues.brief, "it cannot be passed with no Challenge"
    cues = take_the_first_way(table, Outcome.SUCCESS).cues
    assert cues.prepared[-1].text == table.writing.dossiers[card].captured
    assert table.writing.dossiers[cues.onward.scene].extraction


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_no_text_asks_the_gm_to_change_a_difficulty_or_to_count_tries(id):
    sums = r"\+\d|\d harder|(?:by|adds?|takes?) \d\b|\b(?:two tries|one (?:more )?try|try once)"
    assert re.findall(sums, (CAMPAIGNS / f"{id}.toml").read_text(encoding="utf-8")) == []
