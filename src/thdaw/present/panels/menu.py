"""The menu, and what it leads to."""

from collections.abc import Mapping
from typing import NamedTuple

from thdaw.rules import View
from thdaw.words import Words

from ..controls import Choice
from ..device import Device, device_of
from ..people import is_gm


class MenuPanel(NamedTuple):
    device: Device
    #: `None` for the shared screen.
    player: str | None
    has_shortcuts: bool
    may_end: bool
    is_host: bool


class KeysPanel(NamedTuple):
    shortcuts: tuple[tuple[str, str], ...] = (
        *(("1 – 9", "who"), ("Q W E", "suit"), ("1 – 8", "base"), ("D", "draw"), ("F F", "fold")),
        *(("N", "scene"), ("U", "undo"), ("H", "harm"), ("A", "adjust"), ("C", "cards")),
        *(("T", "tempt"), ("M", "mission"), ("I", "invite")),
    )


class PrintPanel(NamedTuple):
    papers: tuple[Choice, ...] = (Choice("a4", "A4"), Choice("letter", "Letter"))


def menu_panel_of(
    view: View, words: Words, preferences: Mapping[str, str], is_host: bool = False
) -> MenuPanel:
    player = next((each.name for each in view.players if each.seat == view.you.seat), None)
    gm = is_gm(view)
    return MenuPanel(device_of(words, preferences), player, gm, gm and bool(view.session), is_host)
