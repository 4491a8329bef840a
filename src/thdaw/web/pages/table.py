"""A table's pages, and the panels that open over them."""

from fastapi import Request, Response

from thdaw.errors import Denied, Missing
from thdaw.present.bar import bar_of
from thdaw.present.pages.rulebook import rule_panel_of, rulebook_page_of
from thdaw.present.panels.by_name import GM_PANELS, PANELS, Asked
from thdaw.present.panels.menu import menu_panel_of
from thdaw.present.people import is_gm
from thdaw.present.screens import LIVE_PAGES, Model, PaperScreen, screen_of
from thdaw.rules import View

from ..context import context_of
from .cookies import SCREEN_LANGUAGE, acting, held_seat, remember, session_of
from .forms import expanded
from .frames import table_document
from .host import is_host
from .reader import reader_of
from .replies import fragment, go, html, is_scripted, page_router
from .updates import outside_of, public_of

router = page_router()


def still_page(
    request: Request, table_id: str, view: View, name: str, paper: Model, *, stopped: bool = False
) -> Response:
    """A page that is not kept live."""
    reader = reader_of(request)
    bar = bar_of(view, reader.words, name)
    if stopped:
        bar = bar._replace(summons=reader.words("damage.banner"))
    screen = PaperScreen(bar, None, paper)
    return html(request, table_document(reader, table_id, view, name, screen))


@router.get("/t/{table_id}/panel/{name}")
async def panel(request: Request, table_id: str, name: str) -> Response:
    session, reader = await session_of(request, table_id), reader_of(request)
    view = await session.look()
    build = PANELS.get(name) or GM_PANELS.get(name)
    if build is None and name != "menu":
        raise Missing("server.not_found")
    if name in GM_PANELS and not is_gm(view):
        raise Denied("server.gm_only")
    if not is_scripted(request):
        return go(request, reader.address(session))
    if build is None:
        menu = menu_panel_of(view, reader.words, reader.preferences, await is_host(request))
        return fragment(request, menu)
    query = dict(expanded(request.query_params.multi_items()))
    return fragment(request, build(Asked(view, reader.words, query, session.scribe.reading())))


@router.get("/t/{table_id}/rules")
async def table_rules(request: Request, table_id: str) -> Response:
    view = await (await session_of(request, table_id)).look()
    paper = rulebook_page_of(reader_of(request).words, view.campaign)
    return still_page(request, table_id, view, "rules", paper)


@router.get("/t/{table_id}/rules/{anchor}")
async def table_rule(request: Request, table_id: str, anchor: str) -> Response:
    session, reader = await session_of(request, table_id), reader_of(request)
    rule = rule_panel_of(reader.words, anchor, (await session.look()).campaign)
    if rule is None:
        raise Missing("server.not_found")
    if not is_scripted(request):
        return go(request, f"{reader.address(session, 'rules')}#{anchor}")
    return fragment(request, rule)


@router.get("/t/{table_id}")
async def play_page(request: Request, table_id: str) -> Response:
    return await live_page(request, table_id, "play")


@router.get("/t/{table_id}/{name}")
async def live_page(request: Request, table_id: str, name: str) -> Response:
    if name not in LIVE_PAGES:
        raise Missing("server.not_found")
    held, reader = await held_seat(request, table_id), reader_of(request)
    session = acting(request, held.session)
    view, face = await session.look(), request.query_params.get("face", "")[:40]
    data = {"page": name, "face": face, "stamp": session.stamp, "play-step": str(view.step)}
    if name == "play" and view.played:
        data["recap"] = "recap"
    outside = outside_of(context_of(request), session)
    public, reading = public_of(session, reader.words), session.scribe.reading()
    screen = screen_of(name, view, public, face, outside=outside, reading=reading)
    overlay = name == "screen" and "overlay" in request.query_params
    response = html(
        request, table_document(reader, table_id, view, name, screen, overlay=overlay, **data)
    )
    remember(request, response, held.cookie, held.token)
    if name == "screen":
        remember(request, response, SCREEN_LANGUAGE, reader.words.language)
    return response
