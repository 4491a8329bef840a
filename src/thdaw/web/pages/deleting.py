"""Deleting from a page, which asks again if no copy of the campaign could be kept."""

from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from starlette.responses import JSONResponse

from thdaw.present.pages.trouble import NoCopyPanel
from thdaw.tables.open_tables import LastCopy, NoLastCopy

from ..context import context_of
from ..errors import describe
from .forms import text_of
from .reader import reader_of
from .replies import is_scripted


async def question_instead(
    request: Request, delete: Callable[[LastCopy | None], Awaitable[None]]
) -> Response | None:
    """`None` once it is deleted."""
    without_copy = text_of(await request.form(), "without_copy") == "1"
    try:
        await delete(None if without_copy else context_of(request).auto_backup.last_copy)
    except NoLastCopy as refusal:
        if not is_scripted(request):
            raise
        reader, url = reader_of(request), request.url
        action = f"{reader.root}{url.path.removeprefix(reader.root)}?{url.query}"
        panel = NoCopyPanel(describe(reader.words, refusal)["message"], action)
        return JSONResponse({"panel": reader.components.render(panel)})
    return None
