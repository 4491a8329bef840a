"""Styles, scripts and artwork: compressed once, and cached for good under their content's hash."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response
from jinja2 import Template

from thdaw.errors import Missing

STATIC = Path(__file__).parent.parent / "static"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

router = APIRouter()


@cache
def _files() -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in sorted(STATIC.glob("js/*.js"))}
    files["style.css"] = b"\n".join(path.read_bytes() for path in sorted(STATIC.glob("css/*.css")))
    files["icon.svg"] = (STATIC / "icon.svg").read_bytes()
    art = Template((STATIC / "art.svg.j2").read_text("utf-8"), trim_blocks=True, lstrip_blocks=True)
    files["art.svg"] = art.render().encode()
    return files


@cache
def _edition() -> str:
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:8]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name])


def asset_path(name: str) -> str:
    return f"/static/{_edition()}/{name}"


@router.get("/static/{edition}/{name}")
async def get_asset(request: Request, edition: str, name: str) -> Response:
    if name not in _files():
        raise Missing("server.not_found")
    body, headers = _files()[name], {"vary": "accept-encoding"}
    if edition == _edition():
        headers["cache-control"] = "public, max-age=31536000, immutable"
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["content-encoding"] = _compressed(name), "gzip"
    return Response(body, headers=headers, media_type=_TYPES[Path(name).suffix])
