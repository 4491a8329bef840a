"""A stored picture as an answer."""

from starlette.requests import Request
from starlette.responses import Response

from thdaw.story.drawings import drawing_in, svg_of
from thdaw.story.pictures import media_type
from thdaw.tables.scribe import Scribe


async def picture_response(request: Request, scribe: Scribe, id: str, small: bool) -> Response:
    """A browser may keep it, and asks each time whether it may still be seen."""
    headers = {"cache-control": "private, no-cache", "etag": '"small"' if small else '"whole"'}
    if request.headers.get("if-none-match") == headers["etag"] and scribe.may_see_picture(id):
        return Response(status_code=304, headers=headers)
    data = await scribe.picture(id, small=small)
    if drawing := drawing_in(data):
        return Response(svg_of(drawing), headers=headers, media_type="image/svg+xml")
    return Response(data, headers=headers, media_type=media_type(data))
