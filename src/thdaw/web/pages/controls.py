"""A seat's options, sorted by where they go on the page."""

from dataclasses import dataclass, field

from thdaw.rules import (
    GM,
    Answer,
    CallChallenge,
    Card,
    Cheat,
    Draw,
    Fold,
    GoOn,
    Option,
    Prepare,
    RecordFate,
    Resume,
    UseAbility,
    View,
)


@dataclass
class Controls:
    """What one character, or the GM, can do."""

    who: str
    #: The face to send as `as`: set when the GM would act for someone else, and otherwise `None`.
    acting_as: Card | None
    draw: Option | None = None
    fold: Option | None = None
    #: Answers to what the table waits for: buttons, a card out of many, or a die's number.
    answers: list[Option] = field(default_factory=list)
    cards: list[Option] = field(default_factory=list)
    dice: list[Option] = field(default_factory=list)
    hand: list[Option] = field(default_factory=list)
    #: What may be done unasked: at a tap, with a line of text, or with cards picked from hand.
    extras: list[Option] = field(default_factory=list)
    written: list[Option] = field(default_factory=list)
    picked: list[Option] = field(default_factory=list)

    @property
    def is_asked(self) -> bool:
        return bool(self.draw or self.answers or self.cards or self.dice)

    @property
    def has_more(self) -> bool:
        return bool(self.hand or self.extras or self.written or self.picked)

    def add(self, option: Option) -> None:
        match option.command:
            case Draw():
                self.draw = option
            case Fold():
                self.fold = option
            case Cheat():
                self.hand.append(option)
            case Answer(choice="card"):
                self.cards.append(option)
            case Answer(choice="die"):
                self.dice.append(option)
            case Answer() | GoOn() | RecordFate() | Resume():
                self.answers.append(option)
            case CallChallenge():
                pass  # The GM's own form sets a prepared Challenge.
            case Prepare():
                self.written.append(option)
            case UseAbility(cards=cards) if len(cards) > 1:
                self.picked.append(option)
            case _:
                (self.written if option.needs_text else self.extras).append(option)


def controls_of(view: View) -> list[Controls]:
    """The seat's own come first; for the GM, everyone else's follow."""
    found: dict[str, Controls] = {}
    for option in (*view.options, *view.forms, *view.others):
        who = option.who
        other = who not in (GM, view.you.character)
        if not (other and isinstance(option.command, GoOn)):
            found.setdefault(who, Controls(who, who if other else None)).add(option)
    return list(found.values())
