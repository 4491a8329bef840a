"""What clients send, and reading it."""

from dataclasses import dataclass
from typing import Any, TypeVar

from starlette.requests import HTTPConnection, Request

from thdaw.errors import Invalid, excerpt
from thdaw.rules import COMMANDS, Command, parse_card
from thdaw.rules.engine.fields import Name
from thdaw.store import strict_json
from thdaw.tables import SeatSession

from ..context import context_of
from ..errors import language_asked
from .spelling import respelled

T = TypeVar("T")
LONGEST_ID = 200
SHORTEST_ATTEMPT = 16
_ENVELOPE = ("id", "command", "as")


@dataclass(frozen=True)
class CreateTable:
    """`demo` gives a short campaign under way, with a seat for each of its three characters.

    `ready` names a whole ready-made campaign, whose characters wait for players to take them.
    """

    name: Name
    demo: bool = False
    ready: Name | None = None


@dataclass(frozen=True)
class TakeSeat:
    """`id` is a random secret. Sending the same one again gives the same seat."""

    name: Name = ""
    id: str = ""


@dataclass(frozen=True)
class AskForSeat:
    """Name the seat, or the character that it plays. `id` is as for a new seat."""

    character: str | None = None
    seat: str | None = None
    id: str = ""


@dataclass(frozen=True)
class AnswerRequest:
    """One made by the short code gets a new seat, unless `seat` names another."""

    approve: bool
    seat: str | None = None


@dataclass(frozen=True, slots=True)
class Envelope:
    id: str
    command: Command
    acting_as: str | None


def parse_json(data: str | bytes) -> dict[str, Any]:
    try:
        text = data if isinstance(data, str) else data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Invalid("server.json_text") from None
    value = strict_json.parse(text) if text.strip() else None
    if not isinstance(value, dict):
        raise Invalid("server.not_an_object")
    return value


async def body_as(request: Request, kind: type[T]) -> T:
    return strict_json.convert(parse_json(await request.body()), kind)


def envelope(message: dict[str, Any]) -> Envelope:
    for name in message:
        if name not in _ENVELOPE:
            raise Invalid("server.field_unknown", where=excerpt(name))
    command_id, fields = message.get("id"), message.get("command")
    if not isinstance(command_id, str) or not 0 < len(command_id) <= LONGEST_ID:
        raise Invalid("server.command_id", most=LONGEST_ID)
    if not isinstance(fields, dict) or "type" not in fields:
        raise Invalid("server.command_missing")
    name = fields.pop("type")
    if not isinstance(name, str) or name not in COMMANDS:
        raise Invalid("server.command_unknown", text=excerpt(name, 40))
    kind = COMMANDS[name]
    command = strict_json.convert(respelled(fields, kind), kind, ("command",))
    return Envelope(command_id, command, face(message.get("as")))


def face(value: object) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str):
        raise Invalid("server.field_wrong", where="as", text=strict_json.as_written(value))
    return parse_card(excerpt(value, 20))


def attempt_of(id: str) -> str:
    """It is all that keeps one guest from another's seat, so it must be too long to guess."""
    if id and not SHORTEST_ATTEMPT <= len(id) <= LONGEST_ID:
        raise Invalid("server.attempt_id", least=SHORTEST_ATTEMPT, most=LONGEST_ID)
    return id


def bearer(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


async def enter(
    request: Request, table_id: str, *, fresh: bool = True, damaged: bool = False
) -> SeatSession:
    tables = context_of(request).tables
    session = await tables.enter(table_id, bearer(request), fresh=fresh, damaged=damaged)
    return session.in_language(language_asked(request))
