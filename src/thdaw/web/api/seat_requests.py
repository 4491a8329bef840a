"""Getting back into a seat from a new device."""

from fastapi import APIRouter, Request, Response

from thdaw.errors import Invalid, Problem

from .openapi import described
from .replies import PendingRequest, PendingRequests, RequestAnswered, RequestMade, reply
from .requests import AnswerRequest, AskForSeat, attempt_of, body_as, enter, face

router = APIRouter(prefix="/api/tables/{table_id}/requests", tags=["seats"])


@router.post("", **described(RequestMade, body=AskForSeat, status=201))
async def ask_for_seat(request: Request, table_id: str) -> Response:
    """With the invitation: asks the GM for a seat that somebody has already."""
    session, wanted = await enter(request, table_id), await body_as(request, AskForSeat)
    if (wanted.seat is None) == (wanted.character is None):
        raise Invalid("server.seat_or_character")
    character, attempt = face(wanted.character), attempt_of(wanted.id)
    made, token = await session.doors.ask_for(wanted.seat or "", character, attempt)
    if made is None:
        raise Problem("refusal.request_gone")
    return reply(RequestMade(made.id, token, made.word), 201)


@router.get("", **described(PendingRequests))
async def list_requests(request: Request, table_id: str) -> Response:
    """For the GM: those that wait for an answer."""
    waiting = (await enter(request, table_id)).doors.requests()
    listed = [
        PendingRequest(it.id, it.word, it.seat or None, it.name, it.expires) for it in waiting
    ]
    return reply(PendingRequests(listed))


@router.post("/{request_id}", **described(RequestAnswered, body=AnswerRequest))
async def answer_request(request: Request, table_id: str, request_id: str) -> Response:
    """The GM's yes or no. The seat's other devices go on working."""
    session, answer = await enter(request, table_id), await body_as(request, AnswerRequest)
    await session.doors.answer(request_id, answer.approve, answer.seat)
    return reply(RequestAnswered(answer.approve))
