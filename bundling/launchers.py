"""The one file that people double-click, and the read-mes beside it."""

import io
import shutil
import zipfile
from importlib.resources import files
from pathlib import Path

from .platforms import Platform

_FILES = Path(__file__).with_name("files")
# distlib's stub starts the Python that this line names, on the zip that follows the line.
_WINDOWS_PYTHON = b"#!<launcher_dir>\\python\\python.exe -I\n"
# A forecast's workers import this file again, and must not open a second table.
_WINDOWS_MAIN = """from thdaw.cli.launcher import main

if __name__ == "__main__":
    main()
"""


def write(platform: Platform, top: Path) -> None:
    if platform.is_windows:
        script = io.BytesIO()
        with zipfile.ZipFile(script, "w") as archive:
            archive.writestr("__main__.py", _WINDOWS_MAIN)
        stub = files("distlib").joinpath("t64.exe").read_bytes()
        (top / "thdaw.exe").write_bytes(stub + _WINDOWS_PYTHON + script.getvalue())
    else:
        Path(shutil.copy(_FILES / "thdaw.sh", top / "thdaw")).chmod(0o755)
    for read_me in _FILES.glob("*.txt"):
        # With a byte-order mark, so that Notepad and TextEdit need not guess at the accents.
        ending = "\r\n" if platform.is_windows else "\n"
        (top / read_me.name).write_text(read_me.read_text("utf-8"), "utf-8-sig", newline=ending)
