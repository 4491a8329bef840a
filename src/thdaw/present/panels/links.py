"""The links that open a table."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from thdaw.rules import View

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
        f"{code[:3]} {code[3:]}".upper(),
        base,
        tuple(Link(each, at(each)) for each in bases if each != base),
        next(player.name for player in view.players if player.gm),
        sharing,
    )
