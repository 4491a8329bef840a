"""A table that is laid out from a set-up, and dealt missions at it."""

from dataclasses import replace
from random import Random

from tests.support.play import Table
from tests.support.screens import write
from thdaw import prep, rules
from thdaw.prep.dealing.acts import DealMission, RedealPart, pieces_of, scenes_in
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story.writing import Writing


def table_of(setup, seed=0):
    chance = rules.RandomChance(seed)
    state = rules.replay(rules.open_table("Test", rules.GM, chance))
    table = Table(prep.set_up(state, rules.GM, setup, chance)[0], chance)
    table.writing = Writing().after(
        (0, each) for each in (*setup.dossiers, *setup.clocks, *setup.translations)
    )
    return table


def random_table(language="en", genre="jazz", seed=0):
    """With the demo's crew, and no mission."""
    setup = prep.random_setup(language, genre, Random(seed))
    return table_of(replace(setup, characters=prep.demo(language).characters), seed)


def aimed(card):
    return {"target": TARGET_CARDS.index(card)} if card in TARGET_CARDS else {"weak_point": card}


def deal(table, card, language="en", **more):
    write(table, rules.GM, DealMission(language, **aimed(card), **more))
    return scenes(table, card)


def pieces(table, card):
    return pieces_of(table.writing.dossiers.values(), table.writing.clocks.values(), card)


def scenes(table, card):
    return scenes_in(pieces(table, card))


def part(table, card, name):
    """Its scene, or its clock."""
    return next(it for it in pieces(table, card) if it.dealt and it.dealt.part == name)


def redeal(table, piece, language="en", **more):
    write(table, rules.GM, RedealPart(language, piece.id, piece.dealt.entry, **more))


def as_setup(table):
    dossiers = sorted(table.writing.dossiers.values(), key=lambda each: each.made)
    return prep.Setup(table.campaign, dossiers=tuple(dossiers))
