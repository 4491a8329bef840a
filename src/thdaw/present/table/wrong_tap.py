"""With a real deck: the player says that they tapped the wrong card or die, and the GM agrees."""

from typing import NamedTuple

from thdaw.rules import DoubtTap, Undo, View
from thdaw.rules.values.phrases import phrase
from thdaw.rules.values.state import Tap
from thdaw.words import Words

from ..controls import Button, written
from ..people import is_gm
from ..wording import said


class WrongTap(NamedTuple):
    question: str
    #: What the move told, for the GM to judge by.
    lines: tuple[str, ...]
    buttons: tuple[Button, ...]


def ask_again_button(words: Words, tap: Tap) -> Button:
    command = written(Undo(version=tap.version, wrong_tap=True))
    return Button(words(f"correction.tap.again_{tap.kind}"), command, primary=True)


def wrong_tap_of(view: View, words: Words) -> WrongTap | None:
    tap = view.tap
    if tap is None:
        return None
    yours = tap.who == view.you.character and not is_gm(view)
    if not tap.doubted:
        label, ask = words(f"correction.tap.wrong_{tap.kind}"), DoubtTap(version=tap.version)
        return WrongTap("", (), (Button(label, written(ask)),)) if yours else None
    question = said(view, words, phrase(f"story.tap.wrong_{tap.kind}", who=tap.who))
    drop = written(DoubtTap(doubted=False, version=tap.version))
    if view.undo:
        lines = tuple(said(view, words, line) for line in view.undo.lines[:1])
        stands = Button(words("correction.tap.stands"), drop)
        return WrongTap(question, lines, (ask_again_button(words, tap), stands))
    if not yours:
        return WrongTap(f"{question} {words('correction.tap.gm_decides')}", (), ())
    never_mind = Button(words("correction.tap.never_mind"), drop)
    return WrongTap(words("correction.tap.asked"), (), (never_mind,))
