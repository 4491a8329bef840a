"""A hook that was written for a Weak Point's name gives way when the Weak Point becomes another."""

from collections.abc import Iterable

from thdaw.rules import Card
from thdaw.story.items import DIAMONDS
from thdaw.words import LANGUAGES

from ..ideas import COMMON
from . import tables
from .ties import stems


def hook_after(hook: str, name: str, card: Card) -> str:
    """The key of the hook for this `name`. One that shares a word with it is only reworded."""
    if written := tables.written_for("hook", name):
        return written
    abouts = [it["about"] for it in _in_each_language(hook) if "about" in it]
    if not abouts or stems(" ".join(abouts)) & stems(name):
        return hook
    general = list(tables.entries(LANGUAGES[0], COMMON, "any_hook"))
    return general[DIAMONDS.index(card) % len(general)]


def _in_each_language(key: str) -> Iterable[tables.Entry]:
    return filter(None, (tables.entry(language, key) for language in LANGUAGES))
