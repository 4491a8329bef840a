"""Seeded play on a real server, with the story told beside the cards."""

import random

from tests.support.ready_made import scenes, show
from thdaw.rules import ABILITIES

SUITS = ("clubs", "hearts", "spades")
OUTCOMES = ("success", "failure", "triumph", "critical_success", "critical_failure")
WORDS = "Se fallisci, le guardie del molo danno l’allarme e la nave salpa senza di voi"


class Evening:
    """Anyone may do anything that is offered, and the GM all that a GM often does."""

    def __init__(self, table, seed):
        self.dice, self.table, self.crew = random.Random(seed), table, list(table.view()["sheets"])

    def go_on(self):
        """Does one thing, and gives its name."""
        while True:
            view = self.table.view()
            weights = _IN_PLAY if view["waiting"] else _BETWEEN
            if view["paused"]:
                weights = {Evening.pause: 1}
            [deed] = self.dice.choices(list(weights), list(weights.values()))
            if done := deed(self, view):
                return done if isinstance(done, str) else deed.__name__

    def _try(self, who, type, **fields):
        return self.table.send(who, {"type": type, **fields}).is_success

    def _anyone(self, view):
        return self.dice.choice([it["character"] for it in view["players"] if it["character"]])

    def answer(self, view):
        who = self.dice.choice(view["waiting"])
        options = [it["command"] for it in self.table.view(who)["options"]]
        draws = [it for it in options if it["type"] == "draw"]
        command = self.dice.choice(draws if draws and self.dice.random() < 0.85 else options)
        return self.table.send(who, command).is_success and command["type"]

    def butt_in(self, view):
        who = self._anyone(view)
        options = [it["command"] for it in self.table.view(who)["options"]]
        if not options:
            return False
        command = self.dice.choice(options)
        return self.table.send(who, command).is_success and command["type"]

    def call(self, view):
        aim = view["mission"] and view["mission"]["target"]
        reactions = {"reaction": True}, {"reaction": True, "also": self.crew}
        more = self.dice.choice([{}, {}, {"target": aim}, {"against_target": True}, *reactions])
        base = self.dice.randint(4 if "target" in more else 2, 5)
        terms = {"suit": self.dice.choice(SUITS), "difficulty": base, "stake": WORDS}
        return self._try("gm", "call_challenge", character=self._anyone(view), **terms, **more)

    def overrule(self, view):
        outcome = self.dice.choice(OUTCOMES)
        return view["challenge"] and self._try("gm", "set_outcome", outcome=outcome) and outcome

    def tempt_fate(self, view):
        return self._try(self._anyone(view), "tempt_fate", question=WORDS, good=WORDS, bad=WORDS)

    def oracle(self, view):
        return self._try("gm", "ask_oracle", question=WORDS, likelihood="even")

    def turn_or_roll(self, view):
        return self._try("gm", self.dice.choice(["turn_card", "roll_die"]))

    def harm(self, view):
        suit = self.dice.choice(SUITS)
        victims = {self._anyone(view) for _ in range(self.dice.choice((1, 1, 9)))}
        return self._try("gm", "deal_harm", characters=sorted(victims), suit=suit)

    def loss(self, view):
        who = self._anyone(view)
        return who == self.crew[-1] and self._try("gm", "face_fate", character=who)

    def hold_a_card(self, view):
        card = f"{self.dice.randint(2, 10)}{self.dice.choice('CHS')}"
        return self._try("gm", "move_card", card=card, to=self._anyone(view))

    def learn(self, view):
        ability = self.dice.choice(list(ABILITIES))
        return self._try("gm", "set_ability", character=self._anyone(view), ability=ability)

    def advance_due(self, view):
        return self._try("gm", "set_picks", character=self._anyone(view), picks=1)

    def compromise(self, view):
        return self._try("gm", "edit_campaign", compromised=self.dice.random() < 0.5)

    def learn_a_defence(self, view):
        aim = view["mission"] and view["mission"]["target"]
        index = self.dice.randrange(3)
        return aim is not None and self._try(
            "gm", "edit_defence", target=aim, index=index, known=True
        )

    def rule(self, view):
        return self._try(
            "gm", "edit_rulings", harm=WORDS, facing_fate=WORDS, critical_failure=WORDS
        )

    def put_up_a_clock(self, view):
        return bool(self.table.write("gm", "add_clock", name="Il direttore si sveglia"))

    def next_mission(self, view):
        if view["mission"]:
            return self.dice.random() < 0.3 and self._try("gm", "end_mission", won=True)
        return self._try("gm", "start_mission", target=self.dice.randrange(3))

    def show_a_scene(self, view):
        if prepared := scenes(self.table):
            show(self.table, self.dice.choice(prepared))
        return bool(prepared)

    def next_evening(self, view):
        if self.dice.random() < 0.5:
            return self._try("gm", "start_session")
        self.table.write("gm", "end_evening", text=WORDS)
        return True

    def pause(self, view):
        return self._try(self._anyone(view), "resume" if view["paused"] else "pause")

    def talk(self, view):
        return bool(self.table.say(self.dice.choice(["gm", *self.crew[:2]]), WORDS))

    def raise_a_hand(self, view):
        if not view["mission"]:
            return False
        wish = {"wish": "act", "suit": self.dice.choice(SUITS), "text": WORDS}
        self.table.write(self._anyone(view), "raise_hand", **wish)
        return True


#: How often each is done.
_IN_PLAY = {
    Evening.answer: 12,
    Evening.butt_in: 2,
    Evening.overrule: 1,
    Evening.talk: 1,
    Evening.raise_a_hand: 0.5,
    Evening.next_evening: 0.3,
}
_BETWEEN = {
    Evening.call: 6,
    Evening.tempt_fate: 2,
    Evening.oracle: 1.5,
    Evening.turn_or_roll: 1,
    Evening.harm: 1,
    Evening.loss: 1,
    Evening.hold_a_card: 1.5,
    Evening.learn: 1,
    Evening.next_evening: 0.5,
    Evening.pause: 0.2,
    Evening.advance_due: 0.5,
    Evening.compromise: 0.5,
    Evening.learn_a_defence: 3,
    Evening.rule: 0.3,
    Evening.put_up_a_clock: 0.7,
    Evening.next_mission: 2,
    Evening.show_a_scene: 3,
    Evening.talk: 4,
    Evening.raise_a_hand: 2,
}
