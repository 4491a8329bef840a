"""The licence of everything in a bundle, in one folder with an index."""

import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import Distribution
from pathlib import Path

from .interpreter import Package
from .tools import CannotBundle

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# SQLite is in the public domain, and offers a blessing in place of a licence.
_NEEDS_NO_TEXT = ("blessing", "Unlicense")
_INTRODUCTION = """\
Each folder here has the licence of one part of this download.
Ogni cartella contiene la licenza di una delle parti di questo programma.

The sources of the Python packages are published under the same names and versions.
I sorgenti dei pacchetti Python sono pubblicati con gli stessi nomi e le stesse versioni.
"""


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    version: str
    licence: str
    texts: list[Path]


def of_package(package: Package) -> Part:
    texts = [file for file in (package.folder / "info/licenses").rglob("*") if file.is_file()]
    return Part(package.name, package.version, package.licence, texts)


def of_wheel(wheel: Distribution) -> Part:
    listed = [Path(str(file.locate())) for file in wheel.files or ()]
    texts = [
        file
        for file in listed
        if (_LICENCE_FILE.search(file.name) or file.parent.name == "licenses")
        and file.is_file()
        and file.suffix not in (".py", ".pyc")
    ]
    fields = ("License-Expression", "License")
    named = [text for field in fields for text in wheel.metadata.get_all(field, [])]
    # Some give the whole text there, and name it only in a classifier.
    named += [
        each.rpartition(" :: ")[2]
        for each in wheel.metadata.get_all("Classifier", [])
        if each.startswith("License ::")
    ]
    licence = next((each for each in named if "\n" not in each), "")
    return Part(wheel.name, wheel.version, licence, texts)


def write(parts: Iterable[Part], folder: Path) -> None:
    index = [_INTRODUCTION]
    for part in sorted(parts, key=lambda part: part.name.lower()):
        if not part.texts and part.licence not in _NEEDS_NO_TEXT:
            raise CannotBundle(f"{part.name} comes without the text of its licence")
        index.append(f"{part.name} {part.version}  {part.licence}".strip())
        for number, text in enumerate(part.texts):
            copy = folder / part.name / text.name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(
                text, copy.with_stem(f"{copy.stem}-{number}") if copy.exists() else copy
            )
    (folder / "INDEX.txt").write_text("\n".join(index) + "\n", "utf-8")
