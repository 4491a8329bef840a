"""Deleting from a page, which asks again if no copy of the campaign could be kept."""

from collections.abc import Awaitable

from fastapi import Request, Response
from starlette.responses import JSONResponse

from thdaw.errors import Problem
from thdaw.present.pages.trouble import NoCopyPanel
from thdaw.tables.open_tables import LastCopy, NoLastCopy

from ..context import context_of
from ..errors import describe
from .forms import text_of
from .reader import reader_of
from .replies import is_scripted


async def last_copy_for(request: Request) -> LastCopy | None:
    """`None` where backups are off, or the answer was to delete it with no copy."""
    without_copy = text_of(await request.form(), "without_copy") == "1"
    return None if without_copy else context_of(request).auto_backup.last_copy


async def question_instead(
    request: Request, deleting: Awaitable[None], download: str, label: str
) -> Response | None:
    """`None` once it is deleted. The question offers `download`, under the catalogue's `label`."""
    try:
        await deleting
    except NoLastCopy as refusal:
        if isinstance(refusal.__cause__, Problem):
            context_of(request).auto_backup.failure = refusal.__cause__
        if not is_scripted(request):
            raise
        reader, url = reader_of(request), request.url
        action = f"{reader.root}{url.path.removeprefix(reader.root)}?{url.query}"
        message = describe(reader.words, refusal)["message"]
        panel = NoCopyPanel(message, action, download, reader.words(label))
        return JSONResponse({"panel": reader.components.render(panel)})
    return None
