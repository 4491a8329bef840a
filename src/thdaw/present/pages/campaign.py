"""The campaign's page: the board, the Targets and Weak Points, the notes and the missions."""

from typing import NamedTuple

from thdaw.rules import Card, Defence, Mission, View, WeakPoint
from thdaw.rules.values.cards import CHARACTER_FACES, TARGET_CARDS, in_order, pretty
from thdaw.words import Words, card_name

from ..controls import Choice, Link, panel
from ..game_session import NewSession, new_session_of
from ..people import in_play, is_gm
from ..wording import caption, name

_FATES = ("none", "captured", "converted", "eliminated")


class BoardCard(NamedTuple):
    #: Empty while it lies face down.
    card: Card
    label: str = ""
    href: str = ""
    stamp: str = ""
    #: `fallen`, `free`, or none.
    look: str = ""


class Board(NamedTuple):
    targets: tuple[BoardCard, ...]
    weak_points: tuple[BoardCard, ...]
    faces: tuple[BoardCard, ...]


class TargetTile(NamedTuple):
    number: int
    card: Card
    name: str
    fate: str
    defences: tuple[Defence, ...]
    compare: Link | None
    #: Only the GM has these, and may edit.
    fates: tuple[Choice, ...]


class WeakPointRow(NamedTuple):
    card: Card
    name: str
    discovered: bool
    swapped_with: Card
    claim: Link | None
    may_edit: bool
    may_unclaim: bool
    swaps: tuple[Choice, ...]


class AssetRow(NamedTuple):
    label: str
    text: str
    done: bool


class CampaignPage(NamedTuple):
    gm: bool
    name: str
    board: Board
    targets: tuple[TargetTile, ...]
    weak_points: tuple[WeakPointRow, ...]
    assets: tuple[AssetRow, ...]
    setting: str
    compromised: bool
    limits: str
    notes: str
    gm_notes: str
    session: str
    #: Each mission's title and how it stands.
    missions: tuple[tuple[str, str], ...]
    epilogue: str | None
    new_session: NewSession | None
    may_end: bool


def campaign_page_of(view: View, words: Words) -> CampaignPage:
    campaign, gm = view.campaign, is_gm(view)
    missions = (*view.missions, view.mission) if view.mission else view.missions
    return CampaignPage(
        gm,
        campaign.name,
        _board(view, words),
        tuple(_target(view, words, index) for index in range(len(campaign.targets))),
        tuple(_weak_point(view, words, it) for it in campaign.weak_points if gm or it.discovered),
        tuple(
            AssetRow(
                f"{name(view, words, it.owner)} · {words(f'ability.{it.ability}.name')}",
                it.text,
                it.done,
            )
            for it in campaign.assets
        ),
        campaign.setting,
        campaign.compromised,
        campaign.limits,
        campaign.notes,
        campaign.gm_notes,
        words(
            "page.campaign.session" if view.session else "page.campaign.not_begun",
            number=view.session,
        ),
        tuple((_title(view, words, it), words(f"page.mission.{it.status}")) for it in missions),
        campaign.epilogue if campaign.ended else None,
        new_session_of(view, words),
        gm and view.mission is None,
    )


def fates_of(view: View, words: Words, target: int) -> tuple[Choice, ...]:
    now = view.campaign.targets[target].fate or "none"
    return tuple(Choice(fate, words(f"term.fate.{fate}"), fate == now) for fate in _FATES)


def _board(view: View, words: Words) -> Board:
    targets = [
        BoardCard(
            card,
            target.name,
            f"campaign#target-{index}",
            words(f"term.fate.{target.fate}") if target.fate else "",
            "fallen" if target.fate else "",
        )
        for index, (card, target) in enumerate(
            zip(TARGET_CARDS, view.campaign.targets, strict=True)
        )
    ]
    points = [
        BoardCard(
            point.card if point.discovered else "",
            (point.discovered and point.name) or pretty(point.card),
            stamp="" if point.status == "open" else words(f"page.campaign.{point.status}"),
        )
        for point in view.campaign.weak_points
    ]
    faces = [_face(view, words, face) for face in CHARACTER_FACES]
    return Board(tuple(targets), tuple(points), tuple(faces))


def _face(view: View, words: Words, face: Card) -> BoardCard:
    if face not in view.sheets:
        return BoardCard(face, look="free")
    who = view.sheets[face].character
    card = BoardCard(face, who.name, f"sheet?face={face}")
    return (
        card._replace(stamp=words("page.crew.lost"), look="fallen")
        if who.status == "lost"
        else card
    )


def _target(view: View, words: Words, index: int) -> TargetTile:
    target = view.campaign.targets[index]
    comparable = view.settings.odds != "off" and in_play(view) and not target.fate
    compare = Link(words("page.campaign.approaches"), panel("approaches", target=index))
    return TargetTile(
        index,
        TARGET_CARDS[index],
        target.name,
        words(f"term.fate.{target.fate or 'none'}"),
        target.defences,
        compare if comparable else None,
        fates_of(view, words, index) if is_gm(view) else (),
    )


def _weak_point(view: View, words: Words, point: WeakPoint) -> WeakPointRow:
    gm, claim = is_gm(view), None
    if point.status != "in_play" and (gm or view.settings.odds != "off"):
        label = words("page.campaign.claim" if gm else "page.campaign.claim_effect")
        claim = Link(label, panel("claim", card=point.card))
    return WeakPointRow(
        point.card,
        point.name,
        point.discovered,
        point.swapped_with or "",
        claim,
        gm,
        point.status != "open",
        _swaps(view, words, point) if gm and point.status == "in_play" else (),
    )


def _swaps(view: View, words: Words, point: WeakPoint) -> tuple[Choice, ...]:
    """The card that it was swapped with, and those that could leave the game in its place."""
    now = point.swapped_with
    if not now and view.settings.weak_points == "add":
        return ()
    cards = in_order({*view.swappable, now} if now else view.swappable)
    choices = tuple(Choice(card, card_name(words, card), card == now) for card in cards)
    return choices if now else (Choice("", "—"), *choices)


def _title(view: View, words: Words, mission: Mission) -> str:
    aim = caption(view, mission.weak_point) if mission.weak_point else ""
    if mission.target is not None:
        aim = view.campaign.target_name(mission.target)
    return mission.name or aim or words("page.mission.number", number=mission.number)
