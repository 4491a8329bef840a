"""The host's secret: whoever can read the data folder can show that they are the host."""

import re
import secrets
from pathlib import Path

from filelock import FileLock

from thdaw.store.files import replacing
from thdaw.store.folder import prepared

FILE_NAME = "host-secret"
_WHOLE = re.compile(r"[\w-]{43}", re.ASCII)


def secret_in(text: str) -> str:
    """The secret that a text starts with, or an empty one."""
    found = _WHOLE.match(text)
    return found[0] if found else ""


def host_link(local_url: str, folder: Path) -> str:
    """Opens the host's page. Browsers never send what follows `#`."""
    return f"{local_url}/host/enter#{host_secret(folder)}"


def host_secret(folder: Path) -> str:
    """Made on first use, and again if its file was deleted or damaged."""
    file = prepared(folder) / FILE_NAME
    with FileLock(file.with_suffix(".lock")):
        kept = file.read_text("ascii", "replace").strip() if file.exists() else ""
        if not _WHOLE.fullmatch(kept):
            kept = secrets.token_urlsafe(32)
            with replacing(file) as draft:
                draft.write_text(f"{kept}\n", "ascii")
    return kept
