"""The bot GM: one mission of Challenges, with harm for failures."""

import random
from functools import lru_cache

from thdaw import rules
from thdaw.rules import GM, SUITS, Challenge, Game, Outcome, RandomChance, Suit
from thdaw.rules.engine.agenda import settle
from thdaw.rules.engine.difficulty import TARGET_FLOOR, difficulty_of
from thdaw.rules.moves.creation import advances_for
from thdaw.rules.values.cards import CHARACTER_FACES, Card, rank_of, without
from thdaw.rules.values.endings import FAILURES, SUCCESSES

from .crew import new_character
from .live import dealt
from .players import Players
from .policies import POLICIES
from .record import OUTCOMES, Moment, Record
from .scenario import Scenario

#: These do without a Challenge, which the bots take to be one in this suit.
_INSTEAD = {rules.CLUBS: "imposing", rules.HEARTS: "commanding-aura"}
_MEASURE_OF: dict[Outcome | None, str] = dict(zip(Outcome, OUTCOMES, strict=True))
_HARM = rules.DealHarm()
_call = lru_cache(maxsize=None)(rules.CallChallenge)


class GameMaster:
    def __init__(self, scenario: Scenario, seed: str) -> None:
        self.scenario = scenario
        chance = RandomChance(seed)
        # The story has luck of its own, so that two scenarios meet the same Challenges.
        self.story = random.Random(chance.random.getrandbits(64))
        self.game = Game(dealt(scenario, chance), chance, quiet=True)
        self.record = Record()
        policy = POLICIES[scenario.policy](scenario.worth)
        self.players = Players(self.game, policy, scenario.help, self.record.uses)
        self.deck_lasted = self.cards_lasted = True

    def tell(self, command: rules.Command) -> None:
        self.players.send(GM, command)
        self.players.play_on()

    def take_over(self) -> None:
        """Finish whatever the table was in the middle of."""
        state = self.game.state
        settle(self.game)
        self.players.play_on()
        self._note_the_deck(state)
        for face, character in state.characters.items():
            if character.owed:
                self.make_choices(face)

    def make_choices(self, face: Card) -> None:
        """Those that taking an ability has left open."""
        while owed := self.game.state.characters[face].owed:
            if not self.players.use(face, owed[0], self.game.chance.roll()):
                return

    def play_challenge(self, target: int | None = None, decisive: bool = False) -> Outcome | None:
        """`None` if the mission is over already, or nobody is left to play it."""
        luck, scenario, state = self.story.random, self.scenario, self.game.state
        crew = [face for face, each in state.characters.items() if each.present]
        cast, harmful = luck(), luck() * 100 < scenario.harm
        suit = scenario.suits[int(luck() * len(scenario.suits))]
        base = scenario.difficulties[int(luck() * len(scenario.difficulties))]
        if not state.mission or not crew:
            return None
        who, measures = crew[int(cast * len(crew))], self.record.measures
        free = scenario.free_successes and not decisive
        if target is not None:
            who, suit = self._best_approach(crew, target)
            base = TARGET_FLOOR
        elif free and suit in _INSTEAD and self.players.use(who, _INSTEAD[suit]):
            measures["wins"] += 1
            return Outcome.SUCCESS

        self.players.decisive = decisive
        self.tell(_call(who, suit, base, target=target))
        after = self.game.state
        # A mission ends in mid-Challenge only for want of cards.
        outcome = after.recent[-1].challenge.outcome if after.mission else Outcome.FAILURE
        failed = outcome in FAILURES
        measures[_MEASURE_OF[outcome]] += 1
        measures["failures" if failed else "wins" if outcome in SUCCESSES else "folds"] += 1
        if failed and harmful and after.mission:
            self._deal_harm()
        self._note_the_deck(state)
        return outcome

    def end_mission(self, won: bool) -> None:
        """Each character then takes any advance that they have earned, at random."""
        game = self.game
        if game.state.mission:
            self.tell(rules.EndMission(won))
        for face in game.state.characters:
            while (character := game.state.characters[face]).picks and character.present:
                advances = tuple(each.id for each in advances_for(character, game.state.campaign))
                if not advances:
                    break
                self.players.send(face, rules.Advance(game.chance.shuffled(advances)[0]))
                self.make_choices(face)

    def note_moment(self, won: bool) -> None:
        state = self.game.state
        left = len(state.deck) + len(state.discard)
        self.record.moments.append(
            Moment(left, self.deck_lasted, self.cards_lasted, state.campaign.compromised, won)
        )

    def _note_the_deck(self, before: rules.State) -> None:
        state = self.game.state
        self.record.measures["cards_lost"] += len(state.lost) - len(before.lost)
        if before.mission and not state.mission:
            self.deck_lasted = self.cards_lasted = False
        elif state.shuffles != before.shuffles:
            self.deck_lasted = False

    def _best_approach(self, crew: list[Card], target: int) -> tuple[Card, Suit]:
        state = self.game.state
        calls = [
            Challenge(who, suit, TARGET_FLOOR, target=target) for who in crew for suit in SUITS
        ]
        best = min(calls, key=lambda call: difficulty_of(state, call).value)
        return best.who, best.suit

    def _deal_harm(self) -> None:
        before = self.game.state.characters
        self.tell(_HARM)
        for face, character in self.game.state.characters.items():
            fated = character.status == "facing_fate"
            if fated or character.damaged != before[face].damaged:
                self.record.measures["harms"] += 1
            if fated:
                self._settle_fate(face)

    def _settle_fate(self, face: Card) -> None:
        lost = self.game.chance.roll() <= self.scenario.fatal
        self.tell(rules.RecordFate(face, lost))
        if not lost:
            return
        self.record.measures["characters_lost"] += 1
        for successor in without(CHARACTER_FACES, self.game.state.used_faces)[:1]:
            modifiers = new_character(successor, ()).modifiers
            weak_suit = max(SUITS, key=modifiers.__getitem__)
            campaign = self.game.state.campaign
            learnable = tuple(each.id for each in rules.learnable(rank_of(successor), campaign))
            ability = self.game.chance.shuffled(learnable)[0]
            self.tell(rules.MakeCharacter(successor, successor, ability, weak_suit))
            self.make_choices(successor)
