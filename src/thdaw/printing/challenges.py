"""A Challenge in the Chronicle: a sentence in the text, and its cards in the margin."""

from dataclasses import dataclass, field

from thdaw.rules import Line, Outcome
from thdaw.rules.values.cards import SYMBOLS
from thdaw.rules.values.endings import FAILURES, SUCCESSES
from thdaw.story.items import branch_of
from thdaw.story.quoting import quotable
from thdaw.words import Words, name_of
from thdaw.words.prose import upper_first
from thdaw.words.sentences import Names

from .asides import before_a_correction
from .book import Margin, Passage, Prose, Told

#: How many wordings the catalogue has of a try and of an outcome, so that neighbours differ.
_TRIES, _OUTCOMES = 3, 2
_OWN_SENTENCE = ("help", "prepared")


@dataclass(eq=False)
class Challenge:
    call: Line
    #: Its place among the campaign's.
    number: int
    suit: str
    difficulty: object
    stake: str = ""
    #: It is what a player has prepared to do, and no threat.
    is_plan: bool = False
    #: What is in the way, unless the scene's heading has just said so.
    obstacle: str = ""
    #: How they go about it, so that our sentence need not guess.
    deed: str = ""
    #: As in `Outcome`, or `declined`. Empty while it is open, and if it was cancelled.
    outcome: str = ""
    margin: Margin = field(default_factory=Margin)
    #: The words of the raised hand that it was called for.
    asked: Prose | None = None
    #: Of a success, a Fold and a failure, those whose prepared words the GM has read out.
    narrated: set[str] = field(default_factory=set)
    #: What happened in their own words, which come straight after it whenever they were written.
    moments: list[Prose] = field(default_factory=list)
    #: The sentences on a success, a Fold or a failure that no longer holds.
    overruled: dict[str, list[Prose]] = field(default_factory=dict)
    #: A Reaction to the danger that the one before it has named.
    is_shared: bool = False
    #: The one that it is a Help for.
    helped: "Challenge | None" = None
    cost_cards: bool = False

    @property
    def is_told(self) -> bool:
        """A Help is told only with the Challenge that it was for."""
        return bool(self.outcome and (self.helped is None or self.helped.outcome))

    @property
    def branch(self) -> str:
        """Empty if it has no outcome."""
        is_played = self.outcome not in ("", "declined")
        return branch_of(Outcome(self.outcome)) if is_played else ""

    @property
    def is_narrated(self) -> bool:
        return self.branch in self.narrated

    @property
    def kind(self) -> str:
        return self.call.code.rpartition(".")[2]

    @property
    def who(self) -> str:
        return str(self.call.params["who"])

    def overrule(self, outcome: str) -> None:
        """With no outcome, it is cancelled."""
        self.overruled[self.branch], self.outcome = self.moments, outcome
        self.moments = self.overruled.pop(self.branch, [])

    def opening(self, words: Words, names: Names) -> list[Passage]:
        deed = self.deed and self._proposal(words, name_of(words, self.who, names))
        # A call that is made from a raised hand has its words already.
        asked = [self.asked] if self.asked and not self._quotes(self.asked.text) else []
        obstacle, stake = self.obstacle, "" if self._is_stake_aside else self.stake
        if obstacle and self.kind == "reaction":
            obstacle = words("print.told.danger", text=obstacle)
        said = " ".join(filter(None, (deed,) if self.is_shared else (obstacle, deed, stake)))
        return [*asked, Told("stake", said)] if said else [*asked]

    def _proposal(self, words: Words, who: str) -> str:
        deed, label = self.deed, f"{words(f'term.approach.{self.suit}')}: "
        if self.kind == "finishing" and deed.startswith(label):
            # The "Capture:" that its button began with is better told.
            target, deed = self.call.params["target"], deed.removeprefix(label)
            who = words(f"print.tried.finishing_{self.suit}", who=who, target=target)
            deed = upper_first(deed)
        text = quotable(words, deed).rstrip(". ")
        told = words("print.told.deed", who=who, text=text)
        return told.removesuffix(".") if text.endswith(("?", "!", "…")) else told

    def _quotes(self, text: str) -> bool:
        return self.deed == " ".join(text.split())

    @property
    def _is_stake_aside(self) -> bool:
        """One that came due is better told by the GM. One that did not is no part of the story,
        unless it is all that we know.
        """
        if self.outcome in FAILURES:
            return bool(self.stake and self.is_narrated)
        has_words = self.obstacle or self.asked or self.moments or self.is_narrated
        return bool(self.stake and (self.deed or (has_words and not self.is_plan)))

    def ending(self, words: Words, names: Names) -> list[Passage]:
        who = name_of(words, self.who, names)
        asides = [before_a_correction(words, it) for some in self.overruled.values() for it in some]
        if not (self.is_told or self.cost_cards or self.outcome == "compromised"):
            return [*self.moments, Margin(notes=asides)] if asides else [*self.moments]
        if self.outcome == "declined":
            return [Told("play", words("print.told.declined", who=who))]
        self.margin.title = f"{who} · {SYMBOLS[self.suit]}\u00a0{self.difficulty}"
        self.margin.outcome = words(f"term.outcome.{self.outcome}")
        if self.kind in ("help", "reaction"):
            self.margin.outcome = words(f"print.chronicle.{self.kind}", outcome=self.margin.outcome)
        if self._is_stake_aside and self.outcome not in SUCCESSES:
            self.margin.notes.insert(0, self.stake)
        self.margin.notes += asides
        sentence = self._sentence(words, names) if self.is_told and not self.moments else ""
        told = [Told("play", sentence)] if sentence else []
        if self.outcome == "compromised":
            told.append(Told("turning_point", words("print.told.compromised")))
        return [self.margin, *self.moments, *told]

    def _sentence(self, words: Words, names: Names) -> str:
        kind, who = self.kind, name_of(words, self.who, names)
        key = kind if kind in _OWN_SENTENCE else f"{self.suit}_{self.number % _TRIES}"
        if (self.deed or self.asked) and self.is_narrated:
            return ""
        if (self.deed and kind == "finishing") or ((self.deed or self.asked) and kind == "action"):
            key = f"deed_{self.number % _TRIES}"
        elif self.is_shared:
            key = f"reaction_next_{self.number % _OUTCOMES}"
        elif kind in ("finishing", "reaction"):
            key = f"{kind}_{self.suit}"
        other = name_of(words, self.helped.who, names) if self.helped else ""
        target = self.call.params.get("target", "")
        tried = words(f"print.tried.{key}", who=who, target=target, other=other)
        if self.is_narrated:
            return f"{tried}."
        outcome = "failure" if self.outcome == "compromised" else self.outcome
        return words(f"print.went.{outcome}_{self.number % _OUTCOMES}", tried=tried)
