"""For whoever runs the server."""

import asyncio
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response

from thdaw.errors import Denied

from ..admission import is_local, same_secret
from ..context import context_of
from ..tunnelled import tunnel_of
from .openapi import described
from .replies import reply
from .requests import bearer

router = APIRouter(tags=["hosting"])


@dataclass(frozen=True)
class Health:
    status: str


@router.get("/healthz", **described(Health, open_to_all=True))
async def check_health(request: Request) -> Response:
    """200 when the store is usable."""
    await asyncio.to_thread(context_of(request).tables.store.check)
    return reply(Health("ok"))


@router.head("/healthz", include_in_schema=False)
async def probe_health(request: Request) -> Response:
    return await check_health(request)


@router.get("/metrics", include_in_schema=False)
async def get_metrics(request: Request) -> Response:
    key = context_of(request).config.metrics_key
    if tunnel_of(request) or not (same_secret(bearer(request), key) if key else is_local(request)):
        raise Denied("server.metrics_key")
    return Response(request.app.state.metrics.text(), media_type="text/plain; version=0.0.4")
