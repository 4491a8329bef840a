"""A file to save, named after somebody's text."""

import re
import unicodedata
from urllib.parse import quote

from starlette.responses import Response

_LONGEST_NAME = 60
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def _stem(text: str) -> str:
    """Letters and digits only, so that no name is a path, an option or a hidden file."""
    stem = "-".join(re.findall(r"[^\W_]+", text))[:_LONGEST_NAME].rstrip("-")
    return f"thdaw-{stem}".rstrip("-") if not stem or _WINDOWS_DEVICES.fullmatch(stem) else stem


def attachment(content: bytes, media_type: str, name: str, extension: str) -> Response:
    plain = _stem(unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode())
    full = quote(_stem(unicodedata.normalize("NFC", name)))
    header = f"attachment; filename=\"{plain}.{extension}\"; filename*=UTF-8''{full}.{extension}"
    return Response(content, media_type=media_type, headers={"content-disposition": header})
