"""Bots follow the scenes of dealt and ready-made missions to their end."""

from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

from tests.support import screens
from tests.support.campaigns import faults_of
from tests.support.dealing import as_setup, deal, random_table, scenes, table_of
from tests.support.scene_bots import SceneBots
from thdaw import prep
from thdaw.rules.values.cards import TARGET_CARDS, WEAK_POINT_CARDS
from thdaw.words import LANGUAGES

GENRES = list(prep.genres("en"))
#: Far more than a Target takes with the worst of luck.
MOST_TRIES = 30


def test_bots_finish_a_hundred_dealt_missions_and_win_some(monkeypatch):
    # A deal is seeded by the next id, which would depend on the tests that ran before.
    monkeypatch.setattr(screens, "_NUMBERS", count(1))
    won, branches = Counter(), Counter()
    for seed in range(50):
        language = LANGUAGES[seed // len(GENRES) % len(LANGUAGES)]
        table = random_table(language, GENRES[seed % len(GENRES)], seed)
        aims = {"weak point": WEAK_POINT_CARDS[seed % 10], "target": TARGET_CARDS[seed % 3]}
        for card in aims.values():
            deal(table, card, language)
        assert list(faults_of(as_setup(table))) == []
        bots = SceneBots(table)
        won.update({kind: bots.play(card) for kind, card in aims.items()})
        assert (table.mission, len(table.missions)) == (None, 2)
        branches += bots.branches
    assert min(branches["success"], branches["failure"]) > 50
    assert 15 <= won["target"] <= 40
    assert 25 <= won["weak point"] <= 48


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("id", prep.READY_MADE)
def test_bots_finish_a_ready_made_campaign(id, seed):
    setup = prep.ready_made(id, LANGUAGES[seed % len(LANGUAGES)], whole=True)
    crew = tuple(replace(each, standby=False) for each in setup.characters)
    table = table_of(replace(setup, characters=crew), seed)
    bots = SceneBots(table)
    written = [card for card in WEAK_POINT_CARDS if scenes(table, card)]
    assert len(written) >= 3
    for card in written:
        bots.play(card)
    for card in TARGET_CARDS[seed:] + TARGET_CARDS[:seed]:
        for _ in range(MOST_TRIES):
            if not table.campaign.targets[TARGET_CARDS.index(card)].fate:
                bots.play(card)
    assert all(each.fate for each in table.campaign.targets)
    assert table.view().epilogue_due
