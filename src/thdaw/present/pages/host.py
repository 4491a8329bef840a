"""The page of the person at the computer."""

from collections.abc import Iterable
from typing import NamedTuple

from thdaw.hosting.tunnels import Carrier, State, Status
from thdaw.rules import Refusal, View
from thdaw.words import Words, say_refusal

from ..wording import name, player_name
from .backups import BackupsTile
from .campaigns import Kept, dates_of
from .site import ReadyCampaign, ready_campaigns


class ShareControl(NamedTuple):
    on: bool
    #: Who carries the traffic, or would.
    notice: str
    progress: str
    address: str
    failure: str


class HostedCampaign(NamedTuple):
    table_id: str
    name: str
    dates: tuple[str, str]
    progress: str
    players: str
    #: Why it cannot be opened.
    trouble: str = ""
    #: Where this computer has it more than once: how far this one has been played.
    reach: str = ""
    behind: bool = False
    #: For all but the first, that the players' links do not lead to it.
    links: str = ""


class HostPage(NamedTuple):
    campaigns: tuple[HostedCampaign, ...]
    #: How many to skip for the next page of them, if there is one.
    older: int | None
    addresses: tuple[str, ...]
    sharing: ShareControl
    backups: BackupsTile
    ready: tuple[ReadyCampaign, ...]


class ClosedPanel(NamedTuple):
    """The server is stopping."""


def share_control_of(words: Words, status: Status, carrier: Carrier | None) -> ShareControl:
    on = status.state not in (State.OFF, State.FAILED)
    return ShareControl(
        on,
        carrier.notice(words) if carrier else "",
        words(f"host.sharing.{'moved' if status.moved else status.state}") if on else "",
        status.address or "",
        status.failure.text(words) if status.failure else "",
    )


def host_page_of(
    words: Words,
    campaigns: Iterable[tuple[Kept, View | Refusal]],
    older: int | None,
    addresses: Iterable[str],
    sharing: ShareControl,
    backups: BackupsTile,
) -> HostPage:
    every = list(campaigns)
    opened = [(kept, view) for kept, view in every if isinstance(view, View)]
    among = [kept for kept, _ in every]
    listed = tuple(
        _among_copies(words, _campaign(words, kept, view, among), opened) for kept, view in every
    )
    return HostPage(listed, older, tuple(addresses), sharing, backups, ready_campaigns(words))


def _among_copies(
    words: Words, campaign: HostedCampaign, opened: list[tuple[Kept, View]]
) -> HostedCampaign:
    """A restored or imported campaign has the seats of the one that it was made from."""
    view = next((view for kept, view in opened if kept.table_id == campaign.table_id), None)
    seats = {each.seat for each in view.players} if view else set()
    copies = [(kept, it) for kept, it in opened if any(each.seat in seats for each in it.players)]
    if view is None or len(copies) < 2:
        return campaign
    versions = [each.version for _, each in copies]
    behind = max(versions) - view.version
    reach = "behind" if behind else "level" if versions.count(view.version) > 1 else "furthest"
    first = min(copies, key=lambda each: each[0].created_at)[0]
    return campaign._replace(
        reach=words(f"host.copies.{reach}", count=behind),
        links="" if first.table_id == campaign.table_id else words("host.copies.own_links"),
        behind=bool(behind),
    )


def _campaign(words: Words, kept: Kept, view: View | Refusal, among: list[Kept]) -> HostedCampaign:
    if isinstance(view, Refusal):
        trouble = say_refusal(words, view)
        if view.code == "server.log_unreadable":
            trouble = words("damage.for_host", version=view.params["version"])
        return HostedCampaign(
            kept.table_id, kept.name, dates_of(words, kept, among), "", "", trouble
        )
    mission = view.mission or (view.missions[-1] if view.missions else None)
    progress = words("page.campaign.not_begun")
    if view.campaign.ended:
        progress = words("host.ended")
    elif mission:
        title = words("page.mission.number", number=mission.number)
        progress = f"{title}: {words(f'page.mission.{mission.status}')}"
    players = []
    for player in view.players:
        who = player_name(words, player)
        plays = name(view, words, "gm" if player.gm else player.character or who)
        if player.name or not player.gm:
            who, plays = words.apart(who), words.apart(plays)
            players.append(who if plays == who else f"{who} ({plays})")
    return HostedCampaign(
        kept.table_id,
        kept.name,
        dates_of(words, kept, among),
        progress,
        ", ".join(players) or words("host.no_players"),
    )
