"""The host's page. It opens to whoever has shown the secret in the data folder, wherever from.

Coming from 127.0.0.1 proves nothing: a tunnel's visitors do, and so do the computer's other users.
"""

import asyncio
import signal
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from datetime import date
from functools import partial
from pathlib import Path

from fastapi import Request, Response
from starlette.background import BackgroundTask
from starlette.responses import FileResponse, JSONResponse

from thdaw.errors import Denied, Missing, Unavailable
from thdaw.hosting.backups import Backups, damaged_among, origin_of, progress_of
from thdaw.hosting.secret import host_secret, secret_in
from thdaw.present.pages.backups import (
    BackupsTile,
    RestorePage,
    Saved,
    backups_tile_of,
    restorable_of,
)
from thdaw.present.pages.campaigns import Kept
from thdaw.present.pages.entrance import EntrancePage
from thdaw.present.pages.host import ClosedPanel, ShareControl, host_page_of, share_control_of
from thdaw.rules import SCREEN, Refusal, View, view
from thdaw.store import Listing, Store, history
from thdaw.store.backup import back_up, origin
from thdaw.store.damage import DamagedMove
from thdaw.store.database import describe
from thdaw.words import Words, say_refusal

from ..admission import same_secret
from ..context import context_of
from ..tunnelled import tunnel_of
from ..waiting import waiting
from .cookies import held_seats, remember
from .deleting import last_copy_for, question_instead
from .entering import sit_down
from .forms import text_of
from .reader import reader_of
from .replies import fragment, go, page_router, site_page

HOST_COOKIE = "thdaw_host"
_CAMPAIGNS_A_PAGE = 30
# Long enough for the answer to leave.
_BEFORE_QUITTING = 0.3

router = page_router()


async def is_host(request: Request, shown: str | None = None) -> bool:
    shown = shown or request.cookies.get(HOST_COOKIE)
    if not shown or tunnel_of(request):
        return False
    return same_secret(
        shown, await asyncio.to_thread(host_secret, context_of(request).config.folder)
    )


async def _require_host(request: Request, shown: str | None = None) -> None:
    if not await is_host(request, shown):
        raise Denied("server.host_page")


def sharing_now(request: Request) -> ShareControl:
    sharing = context_of(request).sharing
    return share_control_of(reader_of(request).words, sharing.status, sharing.carrier())


def kept(listing: Listing) -> Kept:
    return Kept(listing.id, listing.name, listing.created_at, listing.played_at)


@router.get("/host/enter")
async def entrance(request: Request) -> Response:
    if tunnel_of(request):
        raise Denied("server.host_page")
    return site_page(request, EntrancePage())


@router.post("/host/enter")
async def enter(request: Request) -> Response:
    secret = secret_in(text_of(await request.form(), "token"))
    await _require_host(request, secret)
    response = go(request, f"{reader_of(request).root}/host")
    if secret:
        remember(request, response, HOST_COOKIE, secret)
    return response


@router.get("/host")
async def host_page(request: Request, skip: int = 0) -> Response:
    await _require_host(request)
    context, words = context_of(request), reader_of(request).words
    store, skip = context.tables.store, max(0, min(skip, context.config.limits.tables))
    listings = await asyncio.to_thread(store.listings, skip=skip, most=_CAMPAIGNS_A_PAGE + 1)
    page = host_page_of(
        words,
        await asyncio.to_thread(_with_views, store, listings[:_CAMPAIGNS_A_PAGE]),
        skip + _CAMPAIGNS_A_PAGE if len(listings) > _CAMPAIGNS_A_PAGE else None,
        context.config.phone_urls,
        sharing_now(request),
        await asyncio.to_thread(_backups_tile, request),
    )
    return site_page(request, page, words("host.title"))


async def latest_campaigns(request: Request) -> list[tuple[Kept, View | Refusal]]:
    """Those that the host's page opens with."""
    store = context_of(request).tables.store
    listings = await asyncio.to_thread(store.listings, most=_CAMPAIGNS_A_PAGE)
    return await asyncio.to_thread(_with_views, store, listings)


def _with_views(store: Store, listings: list[Listing]) -> list[tuple[Kept, View | Refusal]]:
    found: list[tuple[Kept, View | Refusal]] = []
    for listing in listings:
        try:
            if loaded := history.load(store, listing.id):
                found.append((kept(listing), view(loaded.state, SCREEN)))
        except Unavailable as refusal:
            found.append((kept(listing), refusal))
    return found


def _backups_tile(request: Request) -> BackupsTile:
    context = context_of(request)
    auto, store = context.auto_backup, context.tables.store
    still_here = {each.id for each in store.listings([it.id for it, _ in auto.damaged])}
    return backups_tile_of(
        reader_of(request).words,
        days=auto.days,
        latest=auto.backups.latest(),
        failure=Unavailable("server.data_gone") if store.gone else auto.failure,
        damaged=[(each.name, move) for each, move in auto.damaged if each.id in still_here],
        place=describe(store.url),
        folder=str(auto.backups.folder),
    )


@router.post("/host/tables/{table_id}/gm")
async def open_as_gm(request: Request, table_id: str) -> Response:
    await _require_host(request)
    for held in await held_seats(request, table_id):
        if held.session.role == "gm":
            return await sit_down(request, held.session, held.token)
    tables = context_of(request).tables
    token = await tables.add_gm_device(table_id)
    return await sit_down(request, await tables.enter(table_id, token, damaged=True), token)


@router.post("/host/tables/{table_id}/delete")
async def delete_damaged(request: Request, table_id: str) -> Response:
    """Only a table that cannot be opened, since its GM cannot then reach Manage."""
    await _require_host(request)
    tables = context_of(request).tables
    try:
        await asyncio.to_thread(history.load, tables.store, table_id)
    except DamagedMove:
        download = f"{reader_of(request).root}/host/backup", "host.backups.download"
        deleting = tables.open.delete(table_id, await last_copy_for(request))
        if question := await question_instead(request, deleting, *download):
            return question
    return go(request, f"{reader_of(request).root}/host")


@router.get("/host/sharing")
async def show_sharing(request: Request) -> Response:
    await _require_host(request)
    return fragment(request, sharing_now(request))


@router.post("/host/sharing")
async def change_sharing(request: Request) -> Response:
    await _require_host(request)
    sharing = context_of(request).sharing
    await (sharing.start() if text_of(await request.form(), "share") == "1" else sharing.stop())
    return JSONResponse({})


@router.get("/host/backup")
async def download_backup(request: Request) -> Response:
    await _require_host(request)
    folder = tempfile.TemporaryDirectory()
    file = Path(folder.name) / f"thdaw-{date.today()}.sqlite3"
    with ExitStack() as on_failure:
        on_failure.enter_context(folder)
        tables = context_of(request).tables
        async with waiting(request):
            await tables.open.chores.run(partial(back_up, tables.store, file))
        on_failure.pop_all()
    return FileResponse(file, filename=file.name, background=BackgroundTask(folder.cleanup))


@router.get("/host/restore")
async def restore_page(request: Request, skip: int = 0) -> Response:
    await _require_host(request)
    context, words, skip = context_of(request), reader_of(request).words, max(skip, 0)
    store, backups = context.tables.store, context.auto_backup.backups
    page = await asyncio.to_thread(_restore_page, words, store, backups, skip)
    return site_page(request, page, words("host.restore.title"))


def _restore_page(words: Words, store: Store, backups: Backups, skip: int) -> RestorePage:
    here = {each.id: each for each in store.listings()}
    found = sorted(backups.versions(), key=lambda versions: versions[0].campaign.id in here)
    shown = found[skip : skip + _CAMPAIGNS_A_PAGE]
    any_deleted = any(versions[0].campaign.id not in here for versions in shown)
    copies = _furthest_copies(store, here.values()) if any_deleted else {}
    progress = progress_of(it for versions in shown for it in versions)
    campaigns = []
    for versions in shown:
        damaged, deleted = damaged_among(versions), versions[0].campaign.id not in here
        saved = [
            Saved(
                it.file.name,
                kept(it.campaign),
                it in damaged,
                progress.get(it),
            )
            for it in versions
        ]
        copy = copies.get(origin_of(versions[0]) or "") if deleted else None
        campaigns.append(restorable_of(words, saved, deleted=deleted, copy=copy))
    older = skip + _CAMPAIGNS_A_PAGE if len(found) > skip + _CAMPAIGNS_A_PAGE else None
    problem = backups.unreadable()
    trouble = say_refusal(words, problem) if problem else ""
    return RestorePage(tuple(campaigns), older, str(backups.folder), trouble)


def _furthest_copies(store: Store, here: Iterable[Listing]) -> dict[str, Saved]:
    """By origin. Each must be opened to learn that, so only the newest are."""
    newest = sorted(here, key=lambda it: it.created_at)[-_CAMPAIGNS_A_PAGE:]
    return {
        found: Saved("", kept(each))
        for each in sorted(newest, key=lambda it: it.commands)
        if (found := origin(store, each.id))
    }


@router.post("/host/restore/{table_id}")
async def restore(request: Request, table_id: str) -> Response:
    await _require_host(request)
    context, name = context_of(request), text_of(await request.form(), "backup")
    files = await asyncio.to_thread(context.auto_backup.backups.files)
    file = next((each for each in files if each.name == name), None)
    if file is None:
        raise Missing("host.restore.gone")
    async with waiting(request):
        table = await context.tables.restore(file, table_id)
    token = table.seats[0].token
    # The new links for the players are on that page.
    session = await context.tables.enter(table.id, token)
    return await sit_down(request, session, token, "/manage#restored")


@router.post("/host/quit")
async def quit_serving(request: Request) -> Response:
    await _require_host(request)
    asyncio.get_running_loop().call_later(_BEFORE_QUITTING, signal.raise_signal, signal.SIGINT)
    return JSONResponse({"panel": reader_of(request).components.render(ClosedPanel())})
