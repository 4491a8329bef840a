"""Making a table, saving it and deleting it."""

from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from thdaw import prep
from thdaw.rules import Malformed
from thdaw.tables import NewTable
from thdaw.tables.open_tables import NoLastCopy

from ..context import context_of
from ..downloads import attachment
from ..errors import words_of
from ..waiting import waiting
from .openapi import described
from .replies import reply
from .requests import CreateTable, bearer, body_as, enter

router = APIRouter(prefix="/api/tables", tags=["tables"])


@router.post("", **described(NewTable, body=CreateTable, status=201, open_to_all=True))
async def create_table(request: Request) -> Response:
    """Where the host asks for a key, send that as the bearer token."""
    context = context_of(request)
    context.admission.allow_new_table(request, bearer(request))
    wanted = await body_as(request, CreateTable)
    language = words_of(request).language
    if wanted.demo and wanted.ready is not None:
        raise Malformed("prep.setup.demo_or_ready")
    if wanted.demo:
        table = await context.tables.create_demo(wanted.name, language)
    elif wanted.ready is not None:
        table = await context.tables.create(
            wanted.name, prep.ready_made(wanted.ready, language, whole=True)
        )
    else:
        table = await context.tables.create(wanted.name)
    return reply(table.as_json(), 201)


@router.post("/import", **described(NewTable, body="Export", status=201, open_to_all=True))
async def import_table(request: Request) -> Response:
    """A new table from an exported file, which is the body. It takes the same key."""
    context = context_of(request)
    context.admission.allow_new_table(request, bearer(request))
    # `request.body()` would join the pieces in one go, while every table waits.
    file = BytesIO()
    async for piece in request.stream():
        file.write(piece)
    async with waiting(request):
        table = await context.tables.import_file(file.getvalue(), words_of(request).language)
    return reply(table.as_json(), 201)


@router.get("/{table_id}/export", **described("Export"))
async def export_table(request: Request, table_id: str) -> Response:
    """The GM's download: the present state and the story, without the deck's order."""
    session = await enter(request, table_id, damaged=True)
    async with waiting(request):
        export = await session.keeping.download()
        return attachment(export, "application/json", session.name, "json")


@router.delete("/{table_id}", **described(None, status=204))
async def delete_table(
    request: Request,
    table_id: str,
    need_copy: Annotated[bool, Query(description="Only if a last copy can be kept.")] = False,
) -> Response:
    """The GM deletes the campaign for everyone. The host's backups keep it for a while.

    If they cannot, the server's log says so, and with `need_copy` it is refused: `no_last_copy`.
    """
    session, last_copy = await enter(request, table_id), context_of(request).auto_backup.last_copy
    try:
        await session.keeping.delete(last_copy)
    except NoLastCopy:
        if need_copy:
            raise
        await session.keeping.delete(None)
    return Response(status_code=204)
