"""A Challenge in the Chronicle: a sentence in the text, and its cards in the margin."""

from dataclasses import dataclass, field

from thdaw.rules import Line
from thdaw.rules.values.cards import SYMBOLS
from thdaw.rules.values.endings import FAILURES
from thdaw.words import Words, name_of
from thdaw.words.sentences import Names

from .book import Margin, Passage, Prose, Told

#: How many wordings the catalogue has of a try and of an outcome, so that neighbours differ.
_TRIES, _OUTCOMES = 3, 2
_OWN_SENTENCE = ("help", "reaction", "prepared")


@dataclass(eq=False)
class Challenge:
    call: Line
    #: Its place among the campaign's.
    number: int
    suit: str
    difficulty: object
    stake: str = ""
    #: What is in the way, unless the scene's heading has just said so.
    obstacle: str = ""
    #: How they go about it, so that our sentence need not guess.
    deed: str = ""
    #: As in `Outcome`, or `declined`. Empty while it is open, and if it was cancelled.
    outcome: str = ""
    margin: Margin = field(default_factory=Margin)
    #: The words of the raised hand that it was called for.
    asked: Prose | None = None
    #: The GM has read out what they had prepared for its outcome.
    is_narrated: bool = False
    #: What happened in their own words, which come straight after it whenever they were written.
    moments: list[Prose] = field(default_factory=list)

    @property
    def who(self) -> str:
        return str(self.call.params["who"])

    def opening(self, words: Words, names: Names) -> list[Passage]:
        who, key = name_of(words, self.who, names), f"print.deed.way_{self.number % _TRIES}"
        deed = self.deed and words(key, who=who, text=self.deed.rstrip(". "))
        # A call that is made from a raised hand has its words already.
        asked = [self.asked] if self.asked and not self._quotes(self.asked.text) else []
        stake = "" if self._is_stake_aside else self.stake
        said = " ".join(filter(None, (self.obstacle, deed, stake)))
        return [*asked, Told("stake", said)] if said else [*asked]

    def _quotes(self, text: str) -> bool:
        return self.deed == " ".join(text.split())

    @property
    def _is_stake_aside(self) -> bool:
        """One that came due is better told by the GM. One that did not is no part of the story,
        unless it is all that we know.
        """
        return bool(self.stake and (self.is_narrated if self.outcome in FAILURES else self.deed))

    def ending(self, words: Words, names: Names) -> list[Passage]:
        who = name_of(words, self.who, names)
        if self.outcome == "declined":
            return [Told("play", words("print.told.declined", who=who))]
        self.margin.title = f"{who} · {SYMBOLS[self.suit]}\u00a0{self.difficulty}"
        self.margin.outcome = words(f"term.outcome.{self.outcome}")
        if self.call.code.endswith(".help"):
            self.margin.outcome = words("print.chronicle.help", outcome=self.margin.outcome)
        self.margin.notes[:0] = [self.stake] * self._is_stake_aside
        sentence = "" if self.moments else self._sentence(words, who)
        told = [Told("play", sentence)] if sentence else []
        if self.outcome == "compromised":
            told.append(Told("turning_point", words("print.told.compromised")))
        return [self.margin, *self.moments, *told]

    def _sentence(self, words: Words, who: str) -> str:
        kind = self.call.code.rpartition(".")[2]
        key = kind if kind in _OWN_SENTENCE else f"{self.suit}_{self.number % _TRIES}"
        if kind == "finishing":
            key = f"finishing_{self.suit}"
        elif self.deed and self.is_narrated:
            return ""
        elif self.deed and kind == "action":
            key = f"deed_{self.number % _TRIES}"
        tried = words(f"print.tried.{key}", who=who, target=self.call.params.get("target", ""))
        if self.is_narrated:
            return f"{tried}."
        outcome = "failure" if self.outcome == "compromised" else self.outcome
        return words(f"print.went.{outcome}_{self.number % _OUTCOMES}", tried=tried)
