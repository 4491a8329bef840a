"""Portraits go on the cards by a style sheet, so that no component need know of them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from thdaw.rules.values.cards import CHARACTER_FACES, SUIT_OF, TARGET_CARDS, rank_of
from thdaw.story import Reading

_ID = re.compile(r"[\w-]{1,120}", re.ASCII)


class Portraits(NamedTuple):
    href: str


def portraits_of(reading: Reading) -> Portraits | None:
    pictures = dict(reading.portraits)
    for card in TARGET_CARDS:
        if (dossier := reading.dossiers.get(card)) and dossier.picture:
            pictures[card] = dossier.picture
    return _linked(*pictures.items()) if pictures else None


@lru_cache(maxsize=1024)
def _linked(*pictures: tuple[str, str]) -> Portraits:
    return Portraits(f"portraits.css?{urlencode(pictures)}")


def portrait_styles(pictures: Mapping[str, str]) -> str:
    return "".join(
        f'.card.{SUIT_OF[card]}.r{rank_of(card)}::after {{ content: ""; '
        f'background-image: url("pictures/{id}?small=1"); }}\n'
        for card in (*CHARACTER_FACES, *TARGET_CARDS)
        if _ID.fullmatch(id := pictures.get(card, ""))
    )
