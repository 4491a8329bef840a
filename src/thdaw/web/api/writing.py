"""The journal, dossiers and pictures."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response

from thdaw.errors import Invalid
from thdaw.rules.engine.fields import Name, Notes, SeatId
from thdaw.story import belongings, dossiers, items, talk
from thdaw.story.items import Diamond, Id, Kind
from thdaw.story.searching import words_of

from ..pictures import picture_response
from ..waiting import waiting
from .openapi import PICTURE, described
from .replies import reply
from .requests import LONGEST_ID, body_as, enter, face, parse_json

_MOST_ENTRIES = 5000

router = APIRouter(prefix="/api/tables/{table_id}", tags=["writing"])


@dataclass(frozen=True)
class WriteEntry:
    """`id` is unique to this seat. A whisper's `to` names `gm`, characters or seats."""

    id: str
    text: Notes
    to: tuple[SeatId, ...] | None = None
    #: The GM's: a person's dossier, a Target's card or a character's face.
    speaker: Id | None = None


@dataclass(frozen=True)
class NewText:
    text: Notes


@dataclass(frozen=True)
class MakeDossier:
    """`mission` is the diamond of its Target or Weak Point. With an `id`, a retry makes one."""

    kind: Kind
    name: Name
    text: Notes = ""
    secret: Notes = ""
    picture: Id | None = None
    mission: str | None = None
    id: SeatId = ""


@dataclass(frozen=True)
class ChangeDossier:
    """The fields given. A `picture` or a `mission` of null removes it."""

    kind: Kind | None = None
    name: Name | None = None
    text: Notes | None = None
    secret: Notes | None = None
    picture: Id | None = None
    mission: str | None = None


@dataclass(frozen=True)
class EntryWritten:
    entry: str


@dataclass(frozen=True)
class JournalEntry:
    """`at` is in Unix time, and `version` is the play's at that moment. `to` lists seats."""

    entry: str
    text: str
    at: int
    version: int
    kind: Literal["talk", "moment", "hand", "shown", "ending", "clock"]
    seat: str
    character: str | None
    speaker: str
    to: tuple[str, ...]


@dataclass(frozen=True)
class Journal:
    entries: list[JournalEntry]


@dataclass(frozen=True)
class DossierWritten:
    dossier: str


@dataclass(frozen=True)
class Dossier:
    dossier: str
    kind: str
    name: str
    text: str
    mission: Diamond | None
    picture: str | None
    shown: bool


@dataclass(frozen=True)
class GmsDossier(Dossier):
    secret: str


@dataclass(frozen=True)
class Dossiers:
    """Only the GM's have a `secret`."""

    dossiers: list[Dossier]


@dataclass(frozen=True)
class PictureAdded:
    picture: str


@router.post("/journal", **described(EntryWritten, body=WriteEntry, status=201))
async def write_entry(request: Request, table_id: str) -> Response:
    """A line of talk. It leaves the table's `version` alone, and Undo never touches it."""
    session, sent = await enter(request, table_id, fresh=False), await body_as(request, WriteEntry)
    if not 0 < len(sent.id) <= LONGEST_ID:
        raise Invalid("server.command_id", most=LONGEST_ID)
    saved = await session.scribe.do(talk.Say(sent.text, sent.to, sent.speaker), sent.id)
    return reply(EntryWritten(saved.item), 201)


@router.get("/journal", **described(Journal))
async def read_journal(
    request: Request,
    table_id: str,
    q: Annotated[str, Query(description="Words that each entry must have.")] = "",
    limit: Annotated[int, Query(ge=1, description=f"{_MOST_ENTRIES} at most are given.")] = 100,
) -> Response:
    """The last entries that this reader may see, oldest first, with the story's notes."""
    session = await enter(request, table_id)
    entries = await session.scribe.journal_with_notes(min(limit, _MOST_ENTRIES), words_of(q))
    return reply(Journal([_entry(each) for each in entries]))


def _entry(it: items.Entry) -> JournalEntry:
    return JournalEntry(
        it.id, it.text, it.at, it.version, it.kind, it.seat, it.face, it.speaker, it.to
    )


@router.patch("/journal/{entry}", **described(EntryWritten, body=NewText))
async def mend_entry(request: Request, table_id: str, entry: str) -> Response:
    """For its writer, or a GM who can read it."""
    session, sent = await enter(request, table_id), await body_as(request, NewText)
    return reply(EntryWritten((await session.scribe.do(talk.MendEntry(entry, sent.text))).item))


@router.delete("/journal/{entry}", **described(None, status=204))
async def strike_entry(request: Request, table_id: str, entry: str) -> Response:
    """It is then in no page and no download. Earlier backups keep it."""
    await (await enter(request, table_id)).scribe.do(talk.StrikeEntry(entry))
    return Response(status_code=204)


@router.post("/dossiers", **described(DossierWritten, body=MakeDossier, status=201))
async def make_dossier(request: Request, table_id: str) -> Response:
    """For the GM. It starts hidden."""
    session, it = await enter(request, table_id), await body_as(request, MakeDossier)
    act = dossiers.AddDossier(it.kind, it.name, it.text, it.secret, it.picture, face(it.mission))
    return reply(DossierWritten((await session.scribe.do(act, it.id)).item), 201)


@router.get("/dossiers", **described(Dossiers))
async def list_dossiers(request: Request, table_id: str) -> Response:
    """The scenes, people, places and handouts that this reader may see."""
    session = await enter(request, table_id)
    reading, gm = session.scribe.reading(), session.role == "gm"
    listed = [_dossier(each, gm) for each in reading.dossiers.values() if each.kind != "diamond"]
    return reply(Dossiers(listed))


def _dossier(it: items.Dossier, gm: bool) -> Dossier:
    known = Dossier(it.id, it.kind, it.name, it.text, it.mission, it.picture or None, it.shown)
    return GmsDossier(**vars(known), secret=it.secret) if gm else known


@router.patch("/dossiers/{dossier}", **described(DossierWritten, body=ChangeDossier))
async def change_dossier(request: Request, table_id: str, dossier: str) -> Response:
    """A Target's or a Weak Point's is named by its card."""
    session, it = await enter(request, table_id), await body_as(request, ChangeDossier)
    nulls = {name for name, value in parse_json(await request.body()).items() if value is None}
    fields: dict[str, Any] = vars(it) | {"mission": face(it.mission)}
    fields |= {"no_picture": "picture" in nulls, "no_mission": "mission" in nulls}
    act = dossiers.EditDossier(dossier, **fields)
    return reply(DossierWritten((await session.scribe.do(act)).item))


@router.post("/dossiers/{dossier}/show", **described(DossierWritten))
async def show_dossier(request: Request, table_id: str, dossier: str) -> Response:
    """Reveals it, and puts it on every screen."""
    scribe = (await enter(request, table_id)).scribe
    return reply(DossierWritten((await scribe.do(dossiers.ShowDossier(dossier))).item))


@router.delete("/dossiers/{dossier}", **described(None, status=204))
async def remove_dossier(request: Request, table_id: str, dossier: str) -> Response:
    await (await enter(request, table_id)).scribe.do(dossiers.RemoveDossier(dossier))
    return Response(status_code=204)


@router.post("/pictures", **described(PictureAdded, body=PICTURE, status=201))
async def add_picture(request: Request, table_id: str) -> Response:
    """The body is the file's bytes, whatever its Content-Type."""
    session, data = await enter(request, table_id), await request.body()
    async with waiting(request):
        return reply(PictureAdded(await session.scribe.add_picture(data)), 201)


@router.get("/pictures/{picture}", **described(PICTURE))
async def get_picture(
    request: Request, table_id: str, picture: str, small: bool = False
) -> Response:
    """For its uploader, and whoever may see what it is on. It is a JPEG, a WebP or our own SVG."""
    return await picture_response(request, (await enter(request, table_id)).scribe, picture, small)


@router.delete("/pictures/{picture}", **described(None, status=204))
async def remove_picture(request: Request, table_id: str, picture: str) -> Response:
    """For the GM. It is taken off whatever it is on, and its space is free again."""
    await (await enter(request, table_id)).scribe.do(belongings.RemovePicture(picture))
    return Response(status_code=204)
