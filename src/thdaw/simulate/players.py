"""The bots at the table. They send the engine the same commands as people do."""

from collections import Counter

from thdaw.odds.helping import offer_of
from thdaw.rules import (
    ABILITIES,
    GM,
    SUITS,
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
    perform,
)
from thdaw.rules.ability import traits
from thdaw.rules.agenda import STEPS
from thdaw.rules.cards import CHARACTER_FACES, VALUE, Card, is_diamond
from thdaw.rules.difficulty import contest_of, would_lower
from thdaw.rules.endings import SUCCESSES, Contest, is_hit, tally
from thdaw.rules.moves.assisting import HELP

from .answers import choose
from .policies import Policy, on_the_brink

_ACTORS = {GM: Actor(GM, True, None)} | {face: Actor("", False, face) for face in CHARACTER_FACES}
_DRAW, _FOLD, _PASS = Draw(), Fold(), Answer("pass")
_OFFERS = {suit: OfferHelp(suit) for suit in SUITS}

#: Used whenever they are offered before the first card, and on the brink of failing.
_EASING = ("right-touch", "self-reliant")
_RESCUES = ("all-in", "foolish-enough")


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

    def send(self, who: str, command: Command) -> None:
        perform(self.game, _ACTORS[who], command)

    def play_on(self) -> None:
        """Play until the table waits for nothing."""
        game = self.game
        while game.agenda:
            if game.agenda[-1].name == "turn":
                self._take_turn(game.state)
            else:
                self._answer(game.state)

    def use(self, who: Card, id: str, pick: int = 0) -> bool:
        """Use an ability, if the engine offers it now."""
        state = self.game.state
        owner = state.characters[who]
        offers = ABILITIES[id].offers(state, owner) if id in owner.abilities else None
        if not offers or not owner.present:
            return False
        self.send(who, offers[pick % len(offers)].command)
        self.uses[id] += 1
        return True

    def _answer(self, state: State) -> None:
        task = state.agenda[-1]
        ability = ABILITIES.get(task.name)
        if ability and ability.per == "campaign" and self.thrifty and not self._is_decisive(state):
            self.send(task.who, _PASS)
            return
        option = choose(state, STEPS[task.name].choices(state, task))
        assert isinstance(option.command, Answer)
        if option.command.choice in ABILITIES:
            self.uses[option.command.choice] += 1
        elif ability and option.command != _PASS and option.who == task.who:
            self.uses[ability.id] += 1
        self.send(option.who, option.command)

    def _is_decisive(self, state: State) -> bool:
        return self.decisive and state.running.kind != "help"

    def _take_turn(self, state: State) -> None:
        challenge = state.running
        who, contest = challenge.who, contest_of(state, challenge)
        if state.hands.get(who) and (card := _winning_cheat(state, who, contest)):
            self.send(who, Cheat(card))
        elif state.reserved and self._play_a_reserve(state, who, contest):
            pass
        elif not state.table:
            if not self._get_ready(state, challenge, contest):
                self.send(who, _DRAW)
        else:
            self._draw_or_fold(state, challenge, contest)

    def _get_ready(self, state: State, challenge: Challenge, contest: Contest) -> bool:
        who = challenge.who
        for id in state.characters[who].abilities:
            if id in _EASING and self.use(who, id):
                return True
        may_help = challenge.assistable and not challenge.alone_by and not challenge.fixed
        return self.help and may_help and contest.difficulty > 1 and self._help(state, contest)

    def _help(self, state: State, main: Contest) -> bool:
        challenge, policy = state.running, self.policy
        if challenge.helps and state.settings.help_attempts == "per_challenge":
            return False
        busy = [challenge.who, *[each.who for each in challenge.helps]]
        free = [
            each
            for each in state.characters.values()
            if each.present and not traits(each.abilities).bars_help
        ]
        helpers = [each for each in free if each.face not in busy]
        if not helpers or state.characters[challenge.who] not in free:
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
        attempt = offer_of(helper, suit, state.settings, main.diamonds).contest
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
        who, count = challenge.who, tally(state.table, contest)
        may_fold = self.policy.ever_folds and challenge.kind != "reaction"
        may_fold = may_fold and not (self.decisive and challenge.kind != "help")
        if on_the_brink(contest, count):
            for face, each in state.characters.items():
                for id in each.abilities:
                    rescue = id in _RESCUES and face == who and challenge.kind != "help"
                    if (rescue or (id == "foresight" and may_fold)) and self.use(face, id):
                        return
        folds = may_fold and self.policy.folds(state, contest, count)
        self.send(who, _FOLD if folds else _DRAW)


def _winning_cheat(state: State, who: Card, contest: Contest) -> Card | None:
    """The first of the cards in hand that would finish the Challenge, if there are enough."""
    hits = [card for card in state.playable(who) if is_hit(card, contest)]
    if not hits:
        return None
    # Faces and diamonds are kept back while plainer cards will do.
    hits.sort(key=lambda card: (card not in VALUE, is_diamond(card)))
    return hits[0] if tally((*state.table, *hits), contest).outcome in SUCCESSES else None
