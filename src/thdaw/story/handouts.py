"""A handout belongs to the scenes that name it, by its name or by one that it has had."""

import re
from collections.abc import Iterable

from thdaw.rules.values.copying import replace

from .items import OUTCOMES, Dossier, FormerName
from .translating import Translator

MOST_FORMER_NAMES = 10
#: A name saves itself while it is being typed, and "The" is in every scene.
_HALF_TYPED = 3


def is_named_in(scene: Dossier, handout: Dossier) -> bool:
    return _has_any(scene, _names_of(handout))


def mentions(text: str, handout: Dossier) -> bool:
    return _says_any(text, _names_of(handout))


def _names_of(handout: Dossier) -> list[str]:
    return [handout.name, *(each.name for each in handout.former_names)]


def _has_any(scene: Dossier, names: list[str]) -> bool:
    texts = (scene.secret, *(each.text_for(on) for each in scene.obstacles for on in OUTCOMES))
    return _says_any("\n".join(texts), names)


def _says_any(text: str, names: list[str]) -> bool:
    """A name must begin a word: a "key" is among the "keys", but not in a "monkey"."""
    text = text.casefold()
    folded = (each for name in names if (each := name.casefold()) in text)
    return any(re.search(rf"(?<![a-z]){re.escape(each)}", text) for each in folded)


def still_tied(
    old: Dossier, new: Dossier, dossiers: Iterable[Dossier], translator: Translator | None
) -> Dossier:
    """`new`, which keeps its first name, and any later one that a scene has."""
    if new.kind != "handout" or new.name == old.name:
        return new
    kept = old.former_names
    if not kept:
        return replace(new, former_names=(FormerName(old.name),))
    names = [old.name, translator.value(old).name] if translator else [old.name]
    if len(old.name) > _HALF_TYPED and any(_has_any(each, names) for each in dossiers):
        first, *later = dict.fromkeys((*kept, FormerName(old.name)))
        kept = (first, *later[1 - MOST_FORMER_NAMES :])
    return replace(new, former_names=kept)
