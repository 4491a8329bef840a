"""What clients get."""

from dataclasses import dataclass
from typing import Any

import msgspec
from starlette.responses import Response

encode = msgspec.json.Encoder().encode


@dataclass(frozen=True)
class Error:
    """`code` is stable. `message` is in the language of `?lang=` or Accept-Language."""

    code: str
    message: str


@dataclass(frozen=True)
class Accepted:
    """`repeated` says that an earlier request with this id had already done it."""

    version: int
    repeated: bool


@dataclass(frozen=True)
class Link:
    token: str
    link: str


@dataclass(frozen=True)
class SeatLink:
    seat: str
    token: str
    link: str


@dataclass(frozen=True)
class RequestMade:
    """The token opens the seat once the GM has approved. `word` is what the GM is shown."""

    request: str
    token: str
    word: str


@dataclass(frozen=True)
class PendingRequest:
    """`seat` is null, and `name` given, where it was made by the short code."""

    request: str
    word: str
    seat: str | None
    name: str
    expires: int


@dataclass(frozen=True)
class PendingRequests:
    requests: list[PendingRequest]


@dataclass(frozen=True)
class RequestAnswered:
    approved: bool


def reply(content: Any, status: int = 200) -> Response:
    return Response(encode(content), status, media_type="application/json")
