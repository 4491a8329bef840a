"""Starting a game session, which is offered in more than one place."""

from typing import NamedTuple

from thdaw.rules import View
from thdaw.words import Words

from .people import is_gm
from .wording import all_said


class NewSession(NamedTuple):
    #: The command names it, so that a second tap does not start another.
    number: int
    confirm: str
    warnings: tuple[str, ...]


def new_session_of(view: View, words: Words) -> NewSession | None:
    if not is_gm(view) or view.prompt not in ("", "turn"):
        return None
    number = view.session + 1
    confirm = words("correction.session.confirm", number=number)
    return NewSession(number, confirm, all_said(view, words, view.deck_warnings))
