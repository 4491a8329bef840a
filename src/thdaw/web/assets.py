"""Styles and scripts: joined and compressed once, and cached for good under their hash."""

import gzip
import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, Request, Response

from thdaw.card_art import card_styles
from thdaw.errors import Missing

from .joined_script import joined

STATIC = Path(__file__).parent / "static"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

router = APIRouter()


@cache
def _files() -> dict[str, bytes]:
    modules = {path.name: path.read_text("utf-8") for path in STATIC.glob("js/*.js")}
    files = {"main.js": joined(modules, "main.js").encode()}
    # The sheets are numbered, since the later of two equal rules wins.
    styles = [path.read_text("utf-8") for path in sorted(STATIC.glob("css/*.css"))]
    files["style.css"] = "\n".join([*styles, card_styles()]).encode()
    files["icon.svg"] = (STATIC / "icon.svg").read_bytes()
    return files


@cache
def current_edition() -> str:
    """It changes with each release too, since a page's HTML may change when no script does."""
    return hashlib.sha256(b"".join([version("thdaw").encode(), *_files().values()])).hexdigest()[:8]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name])


def asset_path(name: str) -> str:
    return f"/static/{current_edition()}/{name}"


@router.get("/static/{edition}/{name}")
async def get_asset(request: Request, edition: str, name: str) -> Response:
    if name not in _files():
        raise Missing("server.not_found")
    body, headers = _files()[name], {"vary": "accept-encoding"}
    if edition == current_edition():
        headers["cache-control"] = "public, max-age=31536000, immutable"
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["content-encoding"] = _compressed(name), "gzip"
    return Response(body, headers=headers, media_type=_TYPES[Path(name).suffix])
