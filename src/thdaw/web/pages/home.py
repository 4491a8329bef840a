"""The pages outside any table: the first one, starting a campaign, suggestions and the rules."""

import asyncio
from dataclasses import asdict
from random import Random

from fastapi import Request, Response
from starlette.datastructures import FormData, UploadFile
from starlette.responses import JSONResponse

from thdaw import prep
from thdaw.errors import Invalid, Missing
from thdaw.prep.campaigns import lesson
from thdaw.prep.dealing.campaigns import dealt_table
from thdaw.present.pages.campaigns import Kept
from thdaw.present.pages.rulebook import rule_panel_of, rulebook_page_of
from thdaw.present.pages.site import (
    DEFENCE_ROWS,
    AgainPanel,
    again_panel_of,
    home_page_of,
    new_campaign_page_of,
    own_campaign_of,
)
from thdaw.rules import Campaign, Defence, Refusal, Rename, SwitchDeck, Target, View, WeakPoint
from thdaw.rules.engine.fields import validate
from thdaw.rules.values.cards import SUITS, TARGET_CARDS, WEAK_POINT_CARDS
from thdaw.tables import NewTable

from ..context import context_of
from ..tunnelled import tunnel_of
from ..waiting import waiting
from .cookies import held_seats
from .entering import sit_down
from .forms import text_of
from .host import is_host, kept, latest_campaigns
from .reader import reader_of
from .replies import fragment, go, is_scripted, page_router, site_page

router = page_router()


@router.get("/")
async def first_page(request: Request) -> Response:
    context, words = context_of(request), reader_of(request).words
    seats = await held_seats(request)
    ids = [held.session.table_id for held in seats]
    listings = (
        await asyncio.to_thread(context.tables.store.listings, ids, openly=True) if ids else []
    )
    among = [kept(listing) for listing in listings]
    mine = [
        own_campaign_of(words, kept(listing), await held.session.look(), held.query, among)
        for listing in listings
        for held in seats
        if held.session.table_id == listing.id and held.session.role in ("gm", "player")
    ]
    needs_key = context.admission.needs_key
    may_create = needs_key or not tunnel_of(request)
    page = home_page_of(words, mine, needs_key, may_create, await is_host(request))
    return site_page(request, page, "The House Doesn’t Always Win")


@router.get("/new")
async def guided_start(request: Request) -> Response:
    words = reader_of(request).words
    page = new_campaign_page_of(words, context_of(request).admission.needs_key)
    return site_page(request, page, words("page.home.new"))


@router.post("/new")
async def start_campaign(request: Request) -> Response:
    context, form = context_of(request), await request.form()
    context.admission.allow_new_table(request, text_of(form, "key"))
    if text_of(form, "demo"):
        setup = lesson(reader_of(request).words.language)
    elif ready := text_of(form, "ready"):
        if question := await _already_playing(request, form):
            return JSONResponse({"panel": reader_of(request).components.render(question)})
        setup = prep.ready_made(
            ready[:40], reader_of(request).words.language, whole=True
        ).on_standby()
    elif text_of(form, "deal"):
        setup = await asyncio.to_thread(_dealt, form, reader_of(request).words.language)
    else:
        setup = prep.Setup(_campaign_of(form))
    naming = Rename(text_of(form, "gm_name"))
    validate(naming)
    name = setup.campaign.name
    if text_of(form, "demo"):
        name = reader_of(request).words("page.home.lesson", name=name)
    table = await context.tables.create(name, setup)
    gm = await context.tables.enter(table.id, table.seats[0].token)
    if naming.name:
        await gm.run(naming)
    if text_of(form, "real") == "1" and not text_of(form, "demo"):
        await gm.run(SwitchDeck(real=True))
    return await _sit_down(request, table)


async def _already_playing(request: Request, form: FormData) -> AgainPanel | None:
    ready = text_of(form, "ready")
    if ready not in prep.READY_MADE or text_of(form, "again") or not is_scripted(request):
        return None
    seats = {it.session.table_id: it for it in await held_seats(request) if it.session.role == "gm"}
    campaigns: list[tuple[Kept, View | Refusal]] = []
    if await is_host(request):
        campaigns = await latest_campaigns(request)
    elif seats:
        store = context_of(request).tables.store
        listings = await asyncio.to_thread(store.listings, list(seats), openly=True)
        campaigns = [(kept(it), await seats[it.id].session.look()) for it in listings]
    held = {table_id: it.query for table_id, it in seats.items()}
    fields = [(name, text_of(form, name)) for name in ("ready", "key", "gm_name", "real")]
    return again_panel_of(reader_of(request).words, ready, campaigns, held, fields)


def _dealt(form: FormData, language: str) -> prep.Setup:
    """A name and a setting that were typed before the tap are kept."""
    genre, name, setting = (text_of(form, each) for each in ("genre", "name", "setting"))
    return dealt_table(language, genre[:40], Random(), name, setting)


def _campaign_of(form: FormData) -> Campaign:
    def defences(card: str) -> tuple[Defence, ...]:
        names = (f"defence-{card}-{row}" for row in range(DEFENCE_ROWS))
        return tuple(
            Defence(text, tuple(suit for suit in SUITS if suit in form.getlist(f"{name}-blocks")))
            for name in names
            if (text := text_of(form, name))
        )

    return Campaign(
        name=text_of(form, "name"),
        setting=text_of(form, "setting"),
        genre=text_of(form, "genre"),
        targets=tuple(Target(text_of(form, card), None, defences(card)) for card in TARGET_CARDS),
        weak_points=tuple(WeakPoint(card, text_of(form, card)) for card in WEAK_POINT_CARDS),
    )


@router.post("/import")
async def load_file(request: Request) -> Response:
    """A saved campaign, which is JSON, or a set-up file."""
    context, form = context_of(request), await request.form()
    context.admission.allow_new_table(request, text_of(form, "key"))
    upload = form.get("file")
    if not isinstance(upload, UploadFile):
        raise Invalid("page.error.no_file")
    data = await upload.read()
    async with waiting(request):
        table = await context.tables.import_file(data, reader_of(request).words.language)
    # The new links for a saved campaign's players are on that page.
    return await _sit_down(request, table, "/manage" if len(table.seats) > 1 else "")


async def _sit_down(request: Request, table: NewTable, page: str = "") -> Response:
    token = table.seats[0].token
    return await sit_down(
        request, await context_of(request).tables.enter(table.id, token), token, page
    )


@router.get("/suggestions/{field}")
async def get_suggestions(request: Request, field: str, genre: str = "") -> Response:
    language = reader_of(request).words.language
    known = genre if genre in prep.genres(language) else ""
    return JSONResponse([asdict(each) for each in prep.suggestions(language, known, field[:40])])


@router.get("/rules")
async def all_rules(request: Request) -> Response:
    words = reader_of(request).words
    return site_page(request, rulebook_page_of(words), words("rulebook.title"))


@router.get("/rules/{anchor}")
async def one_rule(request: Request, anchor: str) -> Response:
    panel = rule_panel_of(reader_of(request).words, anchor)
    if panel is None:
        raise Missing("server.not_found")
    if not is_scripted(request):
        return go(request, f"{reader_of(request).root}/rules#{anchor}")
    return fragment(request, panel)
