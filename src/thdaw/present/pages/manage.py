"""The GM's page for seats, settings and files."""

from typing import NamedTuple

from thdaw.rules import SETTINGS, SwitchDeck, View
from thdaw.words import Words

from ..controls import Button, Choice, written
from ..people import is_gm
from ..wording import name, player_name
from .own_rules import AbilitiesEditor, RulingsEditor, abilities_editor_of, rulings_editor_of
from .sheet import EmptyPage


class SeatRow(NamedTuple):
    seat: str
    name: str
    character: str
    online: bool


class Setting(NamedTuple):
    name: str
    label: str
    choices: tuple[Choice, ...]


class ManagePage(NamedTuple):
    name: str
    join_code_shown: bool
    seats: tuple[SeatRow, ...]
    real_deck: bool
    switch_deck: Button | None
    #: The setting asks for them, and a real deck overrides it.
    secret_hands: bool
    settings: tuple[Setting, ...]
    rulings: RulingsEditor
    solo: bool
    abilities: AbilitiesEditor


def manage_page_of(view: View, words: Words, online: frozenset[str]) -> ManagePage | EmptyPage:
    if not is_gm(view):
        return EmptyPage(words("page.nav.manage"), words("refusal.gm_only"))
    return ManagePage(
        view.name,
        view.join_code_shown,
        tuple(
            SeatRow(
                player.seat,
                player_name(words, player),
                name(view, words, player.character) if player.character else "",
                player.seat in online,
            )
            for player in view.players
            if not player.gm
        ),
        view.real_deck,
        _switch_deck(view, words),
        view.settings.hands == "secret",
        tuple(setting_of(words, each, getattr(view.settings, each)) for each in SETTINGS),
        rulings_editor_of(view.campaign, words),
        view.campaign.solo,
        abilities_editor_of(view, words),
    )


def _switch_deck(view: View, words: Words) -> Button | None:
    label = words("page.manage.to_virtual" if view.real_deck else "page.manage.to_real")
    return Button(label, written(SwitchDeck(not view.real_deck))) if view.can_switch_deck else None


def setting_of(words: Words, name: str, chosen: str = "") -> Setting:
    choices = [Choice(it, words(f"setting.{name}.{it}"), it == chosen) for it in SETTINGS[name]]
    return Setting(name, words(f"setting.{name}.name"), tuple(choices))
