"""What a template is given: a reader and, at a table, one seat's view. Never the state."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from urllib.parse import urlencode

from markupsafe import Markup, escape

from thdaw import odds, prep
from thdaw.rules import GM, Card, Line, Phrase, View
from thdaw.rules.values.cards import SYMBOLS, TARGET_CARDS
from thdaw.words import name_of, names_in, say

from .assets import asset_path
from .controls import Controls, controls_of
from .lesson import scenes_left, tip_for
from .reader import Reader

CARD_IN_TEXT = re.compile(r"\b(10|[2-9AJQK])([♣♥♠♦])")
_SUIT_OF_SYMBOL = {symbol: suit for suit, symbol in SYMBOLS.items()}


class Site:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.root = reader.root
        self.preferences = reader.preferences
        self.sprite = self.asset("art.svg")

    def asset(self, name: str) -> str:
        return self.root + asset_path(name)


class Page(Site):
    def __init__(self, reader: Reader, table_id: str, view: View, online: frozenset[str]) -> None:
        super().__init__(reader)
        self.table_id = table_id
        self.view = view
        self.online = online
        self.gm = view.you.role == "gm"
        self.names = names_in(view)

    def url(self, path: str = "", acting_as: str | None = None, **query: object) -> str:
        """An address at this table. It keeps the GM in the seat that they are acting for."""
        you = self.view.you
        if acting_as is None and you.acting:
            acting_as = you.character
        given = {k: v for k, v in {**query, "as": acting_as}.items() if v not in (None, "")}
        base = f"{self.root}/t/{self.table_id}" + (f"/{path}" if path else "")
        return f"{base}?{urlencode(given)}" if given else base

    def name(self, who: str) -> str:
        return name_of(self.reader.words, who, self.names)

    def listed(self, whom: Iterable[str]) -> str:
        return self.reader.words.listed([self.name(who) for who in whom])

    def target(self, index: int) -> str:
        return self.view.campaign.target_name(index)

    def say(self, phrase: Phrase | Line) -> Markup:
        return _with_cards(say(self.reader.words, phrase, self.names))

    def caption(self, card: Card) -> str:
        """A diamond's Weak Point, a Target's name, or a face's character."""
        if card in TARGET_CARDS:
            return self.view.campaign.targets[TARGET_CARDS.index(card)].name
        if card.endswith("D"):
            return self.view.campaign.weak_point(card).name
        return self.names.get(card, "")

    def is_played(self, face: Card) -> bool:
        return any(player.character == face for player in self.view.players)

    def is_online(self, face: Card) -> bool:
        return self.view.sheets[face].character.seat in self.online

    @cached_property
    def advice(self) -> odds.Advice | None:
        return odds.advise(self.view)

    @cached_property
    def controls(self) -> list[Controls]:
        return controls_of(self.view)

    @cached_property
    def living(self) -> list[Card]:
        return [f for f, sheet in self.view.sheets.items() if sheet.character.status != "lost"]

    @cached_property
    def present(self) -> list[Card]:
        return [face for face, sheet in self.view.sheets.items() if sheet.character.present]

    @cached_property
    def _scenes_left(self) -> tuple[prep.Scene, ...] | None:
        return scenes_left(self.view, self.reader.words.language)

    @property
    def scene(self) -> prep.Scene | None:
        return next((s for s in self._scenes_left or () if s.character in self.present), None)

    @property
    def scenes_are_over(self) -> bool:
        return self._scenes_left == ()

    @property
    def is_awaited(self) -> bool:
        view = self.view
        return view.you.character in view.waiting or (self.gm and GM in view.waiting)

    @property
    def tip(self) -> str | None:
        return tip_for(self.view)


@lru_cache(maxsize=4096)
def _with_cards(text: str) -> Markup:
    def marked(card: re.Match[str]) -> str:
        return f'<b class="c {_SUIT_OF_SYMBOL[card[2]]}">{card[0]}\ufe0e</b>'

    return Markup(CARD_IN_TEXT.sub(marked, str(escape(text))))
