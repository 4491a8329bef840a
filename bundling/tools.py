"""Running the programs that a bundle is made with, and clearing away what it does not need."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path


class CannotBundle(Exception):
    """Ends the script with this one message."""


def run(program: str, *arguments: str | Path, **variables: str) -> str:
    """Its output. Its complaints are shown only if it fails."""
    if not shutil.which(program):
        raise CannotBundle(f"making a bundle needs {program}, which is not on the PATH")
    done = subprocess.run(
        [program, *arguments], env=os.environ | variables, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise CannotBundle(f"{program} failed:\n{(done.stderr or done.stdout).strip()}")
    return done.stdout


def remove(folder: Path, patterns: Iterable[str]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
