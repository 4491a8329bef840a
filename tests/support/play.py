"""A small language for tests that read like play.

table = stacked("2H 5S 9H KS", jack("JC", knows="by-a-hair"))
table.challenge("JC", CLUBS, difficulty=3).draw(4).use("by-a-hair")
assert table.outcome is Outcome.SUCCESS
"""

from dataclasses import replace

import pytest

from thdaw import rules
from thdaw.rules import GM, SUITS, Answer, Character, Seat, StackedChance, UseAbility
from thdaw.rules import parse_cards as cards
from thdaw.words import names_in, say, words_for


def character(face, knows="", hand="", **modifiers):
    """Someone with just the abilities named, and modifiers of 0 unless given."""
    modifiers = {suit: modifiers.get(suit, 0) for suit in SUITS}
    return Character(face, face, modifiers, tuple(knows.split()), seat=face), cards(hand)


jack = queen = king = character


def stacked(top="", *crew, dice="", discard="", only=False, real=False, **settings):
    """A mission under way with `top` on the deck, and with `only`, nothing beneath it.

    Later shuffles leave the same cards on top. `compromised` goes with the settings.
    """
    chance = StackedChance(cards(top), [int(die) for die in dice.split()], seed=1)
    state = rules.replay(rules.open_table("Test", GM, chance))
    hands = {who.face: hand for who, hand in crew}
    placed = cards(top) + cards(discard) + sum(hands.values(), ())
    rest = tuple(card for card in state.deck if card not in placed)
    state = replace(
        state,
        deck=cards(top) + (() if only else rest),
        lost=rest if only else (),
        discard=cards(discard),
        board=tuple(card for card in state.board if card not in placed),
        hands=hands,
        characters={who.face: who for who, _ in crew},
        campaign=replace(state.campaign, compromised=settings.pop("compromised", False)),
        settings=rules.Settings(**settings),
        real_deck=real,
        session=1,
        mission=rules.Mission(1),
        room=replace(state.room, players={GM: "", **{face: face for face in hands}}),
    )
    return Table(state, chance)


class Table:
    """Each seat's id is its character's face. Any other attribute is the state's."""

    def __init__(self, state, chance):
        self.state, self.chance = state, chance

    def __getattr__(self, name):
        return getattr(self.state, name)

    def do(self, seat, command):
        seat = seat if isinstance(seat, Seat) else Seat(seat)
        self.state, _ = rules.play(self.state, seat, command, self.chance)
        return self

    def gm(self, command):
        return self.do(GM, command)

    def challenge(self, face, suit, difficulty, **more):
        return self.gm(rules.CallChallenge(face, suit, difficulty, **more))

    def draw(self, times=1):
        for _ in range(times):
            self.do(self.state.running.who, rules.Draw())
        return self

    def cheat(self, played):
        for card in cards(played):
            self.do(self.state.running.who, rules.Cheat(card))
        return self

    def fold(self):
        return self.do(self.state.running.who, rules.Fold())

    def help(self, face, suit):
        """Offer Help, and have it accepted."""
        return self.do(face, rules.OfferHelp(suit)).answer("accept_help")

    def answer(self, choice, named="", by=None, **more):
        return self.do(by or self.state.waiting[0], Answer(choice, cards(named), **more))

    def use(self, ability, named="", choice="use", by=None, **more):
        """Use an ability, whether the table is asking about it or not."""
        if self.state.next_step == ability:
            return self.answer(choice, named, by)
        by = by or next(f for f, c in self.state.characters.items() if ability in c.abilities)
        if self.state.next_step == "protect":
            return self.answer(ability, named, by)
        return self.do(by, UseAbility(ability, choice, cards(named), **more))

    def invent(self, *known_by, name="Knack", **mechanics):
        """The GM writes an ability of the campaign's own, `own-1` if it is the first."""
        self.gm(rules.AddAbility(name, **mechanics))
        for face in known_by:
            self.gm(rules.SetAbility(face, self.state.campaign.abilities[-1].id))
        return self

    def new_mission(self, **more):
        return self.gm(rules.EndMission(won=False)).gm(rules.StartMission(**more))

    def view(self, seat=GM):
        return rules.view(self.state, seat if isinstance(seat, Seat) else Seat(seat))

    def offered(self, seat):
        """The English labels of a seat's options."""
        view = self.view(seat)
        return [say(words_for("en"), option.label, names_in(view)) for option in view.options]

    def warnings(self, seat):
        return {warning.code for option in self.view(seat).options for warning in option.warnings}

    def log(self, language="en"):
        return [say(words_for(language), line, names_in(self.view())) for line in self.state.story]

    def hand(self, face):
        return self.state.pile(face)

    def uses_left(self, face, ability):
        return self.view().sheets[face].uses_left[ability]

    @property
    def difficulty(self):
        return self.view().challenge.difficulty.value

    @property
    def outcome(self):
        """Of the running Challenge if it has one, or else of the last."""
        running = self.state.challenge
        if running and (running.outcome or not self.state.recent):
            return running.outcome
        return self.state.recent[-1].challenge.outcome


def refused(code):
    """`with refused("gm_only"): ...`"""
    return pytest.raises(rules.Refusal, check=lambda refusal: refusal.code == code)
