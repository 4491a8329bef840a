"""The pages outside any table: the first one, a new campaign, and the entrance."""

from collections.abc import Iterable
from typing import NamedTuple

from thdaw import prep
from thdaw.rules.values.cards import TARGET_CARDS, WEAK_POINT_CARDS, Cards
from thdaw.words import Words

from ..controls import Choice

DEFENCE_ROWS = 3


class OwnCampaign(NamedTuple):
    table_id: str
    name: str
    as_gm: bool


class ReadyCampaign(NamedTuple):
    id: str
    name: str
    setting: str


class HomePage(NamedTuple):
    mine: tuple[OwnCampaign, ...]
    ready: tuple[ReadyCampaign, ...]
    demo: str
    needs_key: bool


class NewCampaignPage(NamedTuple):
    genres: tuple[Choice, ...]
    targets: Cards
    defence_rows: int
    weak_points: Cards
    needs_key: bool


class EntrancePage(NamedTuple):
    """Its script asks the server what to show."""


class RefusedPage(NamedTuple):
    message: str


def home_page_of(words: Words, mine: Iterable[OwnCampaign], needs_key: bool) -> HomePage:
    campaigns = {id: prep.ready_made(id, words.language).campaign for id in prep.READY_MADE}
    ready = tuple(ReadyCampaign(id, each.name, each.setting) for id, each in campaigns.items())
    return HomePage(tuple(mine), ready, prep.DEMO, needs_key)


def new_campaign_page_of(words: Words, needs_key: bool) -> NewCampaignPage:
    genres = [Choice(id, name) for id, name in prep.genres(words.language).items()]
    genres.append(Choice("", words("page.new.any_genre")))
    return NewCampaignPage(tuple(genres), TARGET_CARDS, DEFENCE_ROWS, WEAK_POINT_CARDS, needs_key)
