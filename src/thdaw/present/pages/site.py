"""The pages outside any table: the first one, a new campaign, and a refusal."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from thdaw import prep
from thdaw.rules import Refusal, View
from thdaw.rules.values.cards import TARGET_CARDS, WEAK_POINT_CARDS, Cards
from thdaw.words import LANGUAGES, Words

from ..controls import Choice
from ..people import is_gm
from ..wording import name
from .campaigns import Kept, dates_of

DEFENCE_ROWS = 3


class OwnCampaign(NamedTuple):
    address: str
    name: str
    role: str
    dates: tuple[str, str]


class ReadyCampaign(NamedTuple):
    id: str
    name: str
    setting: str


class HomePage(NamedTuple):
    mine: tuple[OwnCampaign, ...]
    ready: tuple[ReadyCampaign, ...]
    genres: tuple[Choice, ...]
    needs_key: bool
    may_create: bool
    is_host: bool


class NewCampaignPage(NamedTuple):
    ready: tuple[ReadyCampaign, ...]
    genres: tuple[Choice, ...]
    targets: Cards
    defence_rows: int
    weak_points: Cards
    needs_key: bool


class AgainPanel(NamedTuple):
    """A ready-made campaign was asked for by someone who is in the middle of it."""

    name: str
    played: str
    address: str
    #: The host's page opens it, since this browser has no seat there.
    by_host: bool
    #: What to send again, to start another all the same.
    fields: tuple[tuple[str, str], ...]


class RefusedPage(NamedTuple):
    message: str


class NoSeatPage(NamedTuple):
    """For a browser with no seat at an address. It is the same whether a table is there or not."""


def own_campaign_of(
    words: Words, kept: Kept, view: View, query: str, among: Iterable[Kept]
) -> OwnCampaign:
    player = next((each.name for each in view.players if each.seat == view.you.seat), "")
    role = words("page.home.as_gm" if is_gm(view) else "page.home.as_player")
    if player and not is_gm(view):
        role = words("page.home.as_named", name=player)
    if view.you.character and not is_gm(view):
        role = words("page.home.as_character", name=name(view, words, view.you.character))
    return OwnCampaign(kept.table_id + query, view.name, role, dates_of(words, kept, among))


def again_panel_of(
    words: Words,
    ready: str,
    campaigns: Iterable[tuple[Kept, View | Refusal]],
    held: Mapping[str, str],
    fields: Iterable[tuple[str, str]],
) -> AgainPanel | None:
    """`held` has the query of each GM's seat in this browser, by table.

    A ready-made campaign is known by its name or its setting, since the GM may rewrite either.
    Only the lesson and the demo have an `origin`, and they do not count.
    """
    made = [prep.ready_made(ready, each, whole=True).campaign for each in LANGUAGES]
    under_way = [
        kept
        for kept, view in campaigns
        if isinstance(view, View) and not (view.campaign.origin or view.campaign.ended)
        if any(it.name == kept.name or it.setting == view.campaign.setting for it in made)
    ]
    if not under_way:
        return None
    last = max(under_way, key=lambda each: each.played_at)
    id, played = last.table_id, dates_of(words, last, ())[0]
    address = f"/t/{id}{held[id]}" if id in held else f"/host/tables/{id}/gm"
    return AgainPanel(last.name, played, address, id not in held, tuple(fields))


def home_page_of(
    words: Words, mine: Iterable[OwnCampaign], needs_key: bool, may_create: bool, is_host: bool
) -> HomePage:
    genres = (Choice("", words("starting.deal.any_genre")), *_genres(words))
    return HomePage(tuple(mine), ready_campaigns(words), genres, needs_key, may_create, is_host)


def new_campaign_page_of(words: Words, needs_key: bool) -> NewCampaignPage:
    genres = (*_genres(words), Choice("", words("page.new.any_genre")))
    return NewCampaignPage(
        ready_campaigns(words), genres, TARGET_CARDS, DEFENCE_ROWS, WEAK_POINT_CARDS, needs_key
    )


def ready_campaigns(words: Words) -> tuple[ReadyCampaign, ...]:
    campaigns = {
        id: prep.ready_made(id, words.language, whole=True).campaign for id in prep.READY_MADE
    }
    return tuple(ReadyCampaign(id, each.name, each.setting) for id, each in campaigns.items())


def _genres(words: Words) -> tuple[Choice, ...]:
    return tuple(Choice(id, label) for id, label in prep.genres(words.language).items())
