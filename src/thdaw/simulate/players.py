"""The bots at the table. They send the engine the same commands as people do.

Under every policy they:

- Help in turn, each in their best suit, and with Dependable while it lasts.
- Cheat, or play a card from In Reserve, when those cards finish the Challenge.
- Use Right Touch, Self-Reliant, Teamwork, every protection and every Steal when they can.
- Use All In and Foolish Enough to Work one card from failing, and Foresight if they might Fold.
- Use By a Hair on the first failure or, in a campaign, on one that decides a mission.
- Sacrifice a face to save four or more number cards, and otherwise save the face.
- Use Imposing in place of a clubs Challenge, and Commanding Aura in place of a hearts one.
- Use a campaign's own abilities whatever their text says: a miss when one more would fail, and the
  rest when they can. In a campaign, one whose uses do not come back is kept for a Challenge that
  decides a mission. One with no effect is never used.
"""

from collections import Counter

from thdaw.odds.helping import offer_of
from thdaw.rules import (
    GM,
    SUITS,
    Ability,
    Actor,
    Answer,
    Challenge,
    Cheat,
    Command,
    Draw,
    Fold,
    Game,
    OfferHelp,
    State,
    ability_named,
    perform,
)
from thdaw.rules.abilities.own import OwnStep
from thdaw.rules.engine.ability import find_ability, traits
from thdaw.rules.engine.agenda import STEPS
from thdaw.rules.engine.difficulty import contest_of, would_lower
from thdaw.rules.moves.assisting import HELP
from thdaw.rules.values.cards import CHARACTER_FACES, DIAMONDS, SUIT_OF, VALUE, Card, is_diamond
from thdaw.rules.values.endings import SUCCESSES, Contest, is_hit, tally
from thdaw.rules.values.own_rules import Effect

from .answers import choose
from .policies import Policy, on_the_brink

_ACTORS = {GM: Actor(GM, True, None)} | {face: Actor("", False, face) for face in CHARACTER_FACES}
_DRAW, _FOLD, _PASS = Draw(), Fold(), Answer("pass")
_ACCEPT_HELP = Answer("accept_help")
_OFFERS = {suit: OfferHelp(suit) for suit in SUITS}

#: Used whenever they are offered before the first card, and on the brink of failing.
_EASING = ("right-touch", "self-reliant")
_LAST_RESORTS = ("all-in", "foolish-enough", "foresight")


class Players:
    def __init__(self, game: Game, policy: Policy, help: bool, uses: Counter[str]) -> None:
        self.game = game
        self.policy = policy
        self.help = help
        #: How often they have chosen to use each ability.
        self.uses = uses
        #: The mission hangs on this Challenge, so nobody Folds it.
        self.decisive = False
        #: Keep what can be used once a campaign for a decisive Challenge.
        self.thrifty = False
        self._read_sheets(game.state)

    def send(self, who: str, command: Command) -> None:
        perform(self.game, _ACTORS[who], command)

    def play_on(self) -> None:
        """Play until the table waits for nothing."""
        game = self.game
        while game.agenda:
            task = game.agenda[-1]
            if task.name == "turn":
                self._take_turn(game.state)
            elif task.name == "help_offer":
                self.send(task.who, _ACCEPT_HELP)
            else:
                self._answer(game.state)

    def use(self, who: Card, id: str, pick: int = 0) -> bool:
        """Use an ability, if the engine offers it now."""
        state = self.game.state
        owner = state.characters[who]
        offers = id in owner.abilities and ability_named(id, state.campaign).offers(state, owner)
        if not offers or not owner.present:
            return False
        self.send(who, offers[pick % len(offers)].command)
        self.uses[id] += 1
        return True

    def _answer(self, state: State) -> None:
        task = state.agenda[-1]
        step = STEPS[task.name]
        ability = find_ability(
            task.text if isinstance(step, OwnStep) else task.name, state.campaign
        )
        if ability and self._saves(state, ability):
            self.send(task.who, _PASS)
            return
        option = choose(state, step.choices(state, task))
        assert isinstance(option.command, Answer)
        if find_ability(option.command.choice, state.campaign):
            self.uses[option.command.choice] += 1
        elif ability and option.command != _PASS and option.who == task.who:
            self.uses[ability.id] += 1
        self.send(option.who, option.command)

    def _saves(self, state: State, ability: Ability) -> bool:
        """For a decisive Challenge. Those are never Folded, so a Fold's ability waits for none."""
        own = ability.own
        if ability.per != "campaign" or (
            own and (own.effect == "fold_bonus" or own.after == "fold")
        ):
            return False
        return self.thrifty and not (self.decisive and state.running.kind != "help")

    def _use_own(self, state: State, who: Card, effect: Effect) -> bool:
        return any(
            self.use(who, each.id)
            for face, each in self._own
            if face == who
            and each.own
            and each.own.effect == effect
            and not self._saves(state, each)
        )

    def _take_turn(self, state: State) -> None:
        challenge = state.running
        if state.characters is not self._sheets:
            self._read_sheets(state)
        if state.table and self._only_draws and not state.hands.get(challenge.who):
            self.send(challenge.who, _DRAW)
            return
        who, contest = challenge.who, contest_of(state, challenge)
        if state.hands.get(who) and (card := _winning_cheat(state, who, contest)):
            self.send(who, Cheat(card))
        elif state.reserved and self._play_a_reserve(state, who, contest):
            pass
        elif state.table:
            self._draw_or_fold(state, challenge, contest)
        elif not self._get_ready(state, challenge, contest):
            self.send(who, _DRAW)

    def _read_sheets(self, state: State) -> None:
        """Once for each change to them, and not at every card."""
        self._sheets = state.characters
        crew = [each for each in state.characters.values() if each.present]
        passive = {each.face: traits(each, state.campaign) for each in crew}
        self._sociable = {each.face: each for each in crew if not passive[each.face].bars_help}
        self._own = [
            (face, each)
            for face in (passive if state.campaign.abilities else ())
            for each in passive[face].abilities
            if each.own and each.used_unasked
        ]
        self._last_resorts = [
            (each.face, id) for each in crew for id in each.abilities if id in _LAST_RESORTS
        ]
        interrupts = any(each.interrupts for each in passive.values())
        self._only_draws = not (
            self.policy.ever_folds or self._last_resorts or interrupts or self._own
        )

    def _get_ready(self, state: State, challenge: Challenge, contest: Contest) -> bool:
        who = challenge.who
        for id in state.characters[who].abilities:
            if id in _EASING and self.use(who, id):
                return True
        if self._own and self._use_own(state, who, "lower_difficulty"):
            return True
        may_help = challenge.assistable and not challenge.alone_by and not challenge.fixed
        return self.help and may_help and self._help(state, contest)

    def _help(self, state: State, main: Contest) -> bool:
        challenge, policy = state.running, self.policy
        if challenge.helps and state.settings.help_attempts == "per_challenge":
            return False
        if main.difficulty < policy.helps_from or challenge.who not in self._sociable:
            return False
        busy = [challenge.who, *[each.who for each in challenge.helps]]
        helpers = [each for face, each in self._sociable.items() if face not in busy]
        if not helpers:
            return False
        if challenge.target is not None and not would_lower(state, challenge, HELP):
            return False
        for helper in helpers:
            dependable = "dependable" in helper.abilities and policy.wants_help(state, main, None)
            if dependable and self.use(helper.face, "dependable"):
                return True
        # They take it in turn, each in their best suit.
        helper = helpers[state.played % len(helpers)]
        suit = min(SUITS, key=helper.modifiers.__getitem__)
        attempt = offer_of(helper, suit, state.campaign, state.settings, main.diamonds).contest
        if not policy.wants_help(state, main, attempt):
            return False
        self.send(helper.face, _OFFERS[suit])
        return True

    def _play_a_reserve(self, state: State, who: Card, contest: Contest) -> bool:
        for face, hand in state.hands.items():
            held = [card for card in hand if card in state.reserved] if face != who else []
            for pick, card in enumerate(held):
                wins = tally((*state.table, card), contest).outcome in SUCCESSES
                if wins and self.use(face, "in-reserve", pick):
                    return True
        return False

    def _draw_or_fold(self, state: State, challenge: Challenge, contest: Contest) -> None:
        who, main = challenge.who, challenge.kind != "help"
        may_fold = self.policy.ever_folds and challenge.kind != "reaction"
        may_fold = may_fold and not (self.decisive and main)
        if may_fold or self._last_resorts or self._own:
            count = tally(state.table, contest)
            last_miss = self._own and count.misses == contest.miss_limit - 1
            if last_miss and self._use_own(state, who, "extra_miss"):
                return
            for face, id in self._last_resorts if on_the_brink(contest, count) else ():
                worth_it = may_fold if id == "foresight" else face == who and main
                if worth_it and self.use(face, id):
                    return
            if may_fold and self.policy.folds(state, contest, count):
                self.send(who, _FOLD)
                return
        self.send(who, _DRAW)


def _winning_cheat(state: State, who: Card, contest: Contest) -> Card | None:
    """The first of the cards in hand that would finish the Challenge, if there are enough."""
    hits = [card for card in state.hands[who] if SUIT_OF[card] in (contest.suit, DIAMONDS)]
    if not hits:
        return None
    hits = [card for card in hits if is_hit(card, contest) and card not in state.reserved]
    # Faces and diamonds are kept back while plainer cards will do.
    hits.sort(key=lambda card: (card not in VALUE, is_diamond(card)))
    return hits[0] if hits and tally((*state.table, *hits), contest).outcome in SUCCESSES else None
