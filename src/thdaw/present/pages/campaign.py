"""The campaign's page: the board, and under it the notes and the missions."""

from typing import NamedTuple

from thdaw.rules import Mission, View
from thdaw.story import Reading
from thdaw.story.items import DIAMONDS
from thdaw.words import Words

from ..game_session import NewSession, new_session_of
from ..people import is_gm
from ..story.spoilers import with_spoilers
from ..wording import caption, name
from .board import Board, board_of


class AssetRow(NamedTuple):
    label: str
    text: str
    done: bool


class CampaignPage(NamedTuple):
    gm: bool
    name: str
    board: Board
    assets: tuple[AssetRow, ...]
    setting: str
    compromised: bool
    limits: str
    notes: str
    gm_notes: str
    ending: str
    #: `None` for a link that only watches.
    own_notes: str | None
    #: The seat's notes on dossiers that it can no longer open, each with that one's id.
    stray_notes: tuple[tuple[str, str], ...]
    session: str
    #: Each mission's title and how it stands.
    missions: tuple[tuple[str, str], ...]
    epilogue: str | None
    new_session: NewSession | None
    may_end: bool
    solo: bool


def campaign_page_of(view: View, words: Words, reading: Reading) -> CampaignPage:
    campaign, gm = view.campaign, is_gm(view)
    missions = (*view.missions, view.mission) if view.mission else view.missions
    prepared = with_spoilers(view, reading)[0].campaign
    return CampaignPage(
        gm,
        campaign.name,
        board_of(view, words, reading),
        tuple(
            AssetRow(
                words.joined(
                    " · ", (name(view, words, it.owner), words(f"ability.{it.ability}.name"))
                ),
                it.text,
                it.done,
            )
            for it in campaign.assets
        ),
        campaign.setting,
        campaign.compromised,
        campaign.limits,
        campaign.notes,
        prepared.gm_notes,
        prepared.ending,
        reading.notes.get("", "") if view.you.seat else None,
        tuple(
            (id, text)
            for id, text in reading.notes.items()
            if id and text and id not in reading.dossiers and not (gm and id in DIAMONDS)
        ),
        words(
            "page.campaign.session" if view.session else "page.campaign.not_begun",
            number=view.session,
        ),
        tuple((_title(view, words, it), words(f"page.mission.{it.status}")) for it in missions),
        campaign.epilogue if campaign.ended else None,
        new_session_of(view, words),
        gm and view.mission is None,
        campaign.solo,
    )


def _title(view: View, words: Words, mission: Mission) -> str:
    aim = caption(view, mission.weak_point) if mission.weak_point else ""
    if mission.target is not None:
        aim = view.campaign.target_name(mission.target)
    return mission.name or aim or words("page.mission.number", number=mission.number)
