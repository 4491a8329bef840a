"""The GM's forecast. One request carries progress and result, so any process can serve it."""

import asyncio
import json
import logging
import re
from collections.abc import AsyncIterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import Request, Response
from starlette.datastructures import FormData
from starlette.responses import StreamingResponse

from thdaw import simulate
from thdaw.errors import Denied, Problem
from thdaw.present.pages.forecast import forecast_page_of, forecast_result_of
from thdaw.present.people import is_gm
from thdaw.rules import Malformed, Refusal, View
from thdaw.simulate.jobs import check_size, reported
from thdaw.slow import Waiter
from thdaw.words import say_refusal

from ..context import Context, context_of
from .cookies import session_of
from .forms import text_of
from .reader import Reader, reader_of
from .replies import page_router
from .table import still_page

log = logging.getLogger(__name__)
_PROGRESS_SECONDS = 0.25

router = page_router()


async def _gm_view(request: Request, table_id: str) -> View:
    view = await (await session_of(request, table_id)).look()
    if not is_gm(view):
        raise Denied("server.gm_only")
    return view


@router.get("/t/{table_id}/forecast")
async def forecast_page(request: Request, table_id: str) -> Response:
    view = await _gm_view(request, table_id)
    paper = forecast_page_of(view, reader_of(request).words)
    return still_page(request, table_id, view, "forecast", paper)


@router.post("/t/{table_id}/forecast")
async def run_forecast(request: Request, table_id: str) -> Response:
    view = await _gm_view(request, table_id)
    plan = _plan_of(await request.form(), view)
    check_size(plan)
    context = context_of(request)
    with ExitStack() as held:
        held.enter_context(context.admission.simulation())
        waiter = Waiter()
        held.callback(waiter.gone.set)
        with waiter.waiting():
            job = asyncio.create_task(_forecast(context, plan))
        lines = _progress(reader_of(request), plan, job, waiter, held.pop_all())
    # Started here, so that its clean-up runs even if the client has already gone.
    await anext(lines)
    headers = {"x-accel-buffering": "no"}
    return StreamingResponse(lines, media_type="application/x-ndjson", headers=headers)


def _plan_of(form: FormData, view: View) -> simulate.Plan:
    def number(name: str, text: str | None = None) -> int:
        text = text_of(form, name) if text is None else text
        if not re.fullmatch("[0-9]{1,12}", text):
            raise Malformed("page.error.whole_number", name_key=f"page.forecast.{name}")
        return int(text)

    bases = re.findall(r"[^\s,;]+", text_of(form, "difficulties"))[:50]
    scenario = simulate.scenario_from(
        view,
        policy=text_of(form, "policy")[:40],
        challenges=number("challenges"),
        difficulties=tuple(number("difficulties", base) for base in bases),
        campaign=text_of(form, "campaign") == "1",
    )
    invented: dict[str, Any] = {name: number(name) for name in ("harm", "fatal") if name in form}
    scenario = replace(scenario, free_successes=text_of(form, "free") != "0", **invented)
    change = text_of(form, "versus")[:80]
    versus = simulate.changed(scenario, [change]) if change else None
    return simulate.Plan(scenario, versus, number("runs"), number("seed"))


async def _forecast(context: Context, plan: simulate.Plan) -> simulate.Forecast | Refusal:
    """The answer has begun by now, so a refusal is one more line of it."""
    try:
        # One lane for them all, since each can take minutes.
        return await context.tables.slow.run(partial(reported, plan), lane="forecasts")
    except Refusal as refusal:
        return refusal
    except Exception:
        log.exception("forecast_failed")
        return Problem("forecast.status.failed")


async def _progress(
    reader: Reader,
    plan: simulate.Plan,
    job: asyncio.Task[simulate.Forecast | Refusal],
    waiter: Waiter,
    held: ExitStack,
) -> AsyncIterator[str]:
    words = reader.words
    with held:
        yield ""
        while not (await asyncio.wait([job], timeout=_PROGRESS_SECONDS))[0]:
            status = words(f"forecast.status.{waiter.status}")
            yield json.dumps({"done": waiter.done or 0, "status": status}) + "\n"
    result = job.result()
    if isinstance(result, Refusal):
        status, html = say_refusal(words, result), ""
    else:
        status = words("forecast.status.done")
        html = reader.components.render(forecast_result_of(words, plan, result))
    yield json.dumps({"done": 1, "status": status, "html": html})
