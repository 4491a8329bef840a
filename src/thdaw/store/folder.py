"""The data folder, which holds the host's own files even when the campaigns are in PostgreSQL."""

import tempfile
from pathlib import Path

from platformdirs import user_data_path

from thdaw.errors import Invalid, Unavailable, excerpt, system_reason


def data_folder(data: Path | None = None) -> Path:
    """The one that `--data` names, or else the user's own."""
    folder = data or user_data_path("thdaw", appauthor=False)
    try:
        return folder.expanduser().absolute()
    except RuntimeError:
        raise Invalid("server.unknown_home", folder=excerpt(folder, 200)) from None


def prepared(folder: Path) -> Path:
    """The folder, made if need be for its owner alone. Refused if it cannot be written."""
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = system_reason(error)
        raise Unavailable("server.data_folder", folder=str(folder), reason=reason) from None
    return folder
