"""The links that open a table."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from thdaw.rules import View
from thdaw.words import Words

from ..controls import Link
from ..pages.host import ShareControl


class LinkPanel(NamedTuple):
    #: `invitation`, `screen`, `own` or `seat`.
    kind: str
    url: str
    #: The link as a QR code.
    picture: str
    only_here: bool


class InvitePanel(NamedTuple):
    link: LinkPanel
    #: The panel's own address, which keeps the table's address that was chosen.
    href: str
    code: str
    site: str
    other_addresses: tuple[Link, ...]
    gm_name: str
    #: Only the host has it.
    sharing: ShareControl | None


class ScreenPanel(NamedTuple):
    link: LinkPanel
    overlay: str
    code: str
    #: Where a television types the code.
    site: str
    #: From the room's address to the tunnel's, or back.
    other_side: Link | None
    other_addresses: tuple[Link, ...]


def _spaced(code: str) -> str:
    return f"{code[:3]} {code[3:]}".upper()


def screen_panel_of(
    words: Words, link: LinkPanel, code: str, base: str, bases: Sequence[str], far: str | None
) -> ScreenPanel:
    def at(address: str) -> str:
        return f"links/screen?{urlencode({'at': address})}"

    near, other_side = [each for each in bases if each not in (base, far)], None
    if base == far and near:
        other_side, near = Link(words("page.link.screen_near"), at(near[0])), []
    elif far and far != base and far in bases:
        other_side = Link(words("page.link.screen_far"), at(far))
    overlay = link.url.replace("#", "?overlay=1#")
    others = tuple(Link(each, at(each)) for each in near)
    return ScreenPanel(link, overlay, _spaced(code), f"{base}/tv", other_side, others)


def invite_panel_of(
    view: View,
    link: LinkPanel,
    code: str,
    base: str,
    bases: Sequence[str],
    sharing: ShareControl | None,
) -> InvitePanel:
    def at(address: str) -> str:
        return "links/invitation" + (
            f"?{urlencode({'at': address})}" if address != bases[0] else ""
        )

    return InvitePanel(
        link,
        at(base),
        _spaced(code),
        base,
        tuple(Link(each, at(each)) for each in bases if each != base),
        next(player.name for player in view.players if player.gm),
        sharing,
    )
