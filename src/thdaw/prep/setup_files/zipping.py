"""A set-up file zipped with its pictures. Nothing is ever unpacked to a disk."""

import re
import unicodedata
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from thdaw.rules import Malformed
from thdaw.story import pictures

from .lenient_toml import excerpt
from .limits import MOST_BYTES, MOST_FILES, MOST_UNPACKED_BYTES, picture_too_large, too_big

_LOCKED, _UTF8 = 0x1, 0x800
#: What begins each line of a zip's list of files.
_LISTED = b"PK\x01\x02"
_OUTSIDE = re.compile(r"^/|^[a-z]:|(^|/)\.\.(/|$)", re.IGNORECASE)
#: What a Mac, Git and editors leave in a folder.
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.[^/]|~\$)")
#: Notepad and TextEdit add `.txt`.
_SETUP_ENDINGS = (".toml", ".toml.txt", ".txt")
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def picture_key(name: str) -> str:
    """A file's name as Windows and a Mac compare it."""
    return unicodedata.normalize("NFC", name).casefold()


def zipped(toml: bytes, files: Mapping[str, bytes]) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in {"setup.toml": toml, **files}.items():
            info = ZipInfo(name)
            info.external_attr = 0o100644 << 16
            archive.writestr(info, data, ZIP_STORED if name in files else ZIP_DEFLATED)
    return content.getvalue()


def unzipped(data: bytes) -> tuple[bytes, Mapping[str, bytes]]:
    """The set-up file, and the other files by their bare names, whatever folder they are in."""
    if data.count(_LISTED) > MOST_FILES:
        raise Malformed("prep.zip.too_many", most=MOST_FILES)
    try:
        archive = ZipFile(BytesIO(data))
    except _DAMAGE:
        raise Malformed("prep.zip.damaged") from None
    files = {}
    for info in archive.infolist():
        path = _spellings(info)[0]
        if _OUTSIDE.search(path):
            raise Malformed("prep.zip.outside", text=excerpt(path))
        if path and not path.endswith("/") and not _LITTER.search(path):
            files[path] = info
    path = _setup_among(list(files))
    info = files.pop(path)
    if info.file_size > MOST_BYTES:
        raise too_big()
    return _unpacked(archive, info), _Pictures(archive, files, path.rpartition("/")[0])


def _setup_among(paths: list[str]) -> str:
    for ending in _SETUP_ENDINGS:
        found = sorted(each for each in paths if each.lower().endswith(ending))
        if len(found) > 1:
            raise Malformed("prep.zip.two_setups", one=excerpt(found[0]), two=excerpt(found[1]))
        if found:
            return found[0]
    raise Malformed("prep.zip.no_setup")


def _spellings(info: ZipInfo) -> list[str]:
    """What its path may be. A Mac writes UTF-8 without saying so, and Windows its own code page."""
    path = info.filename.replace("\\", "/")
    if info.flag_bits & _UTF8:
        return [path]
    with suppress(UnicodeError):
        return [path.encode("cp437").decode()]
    with suppress(UnicodeError):
        return [path.encode("cp437").decode("cp850"), path]
    return [path]


def _unpacked(archive: ZipFile, info: ZipInfo) -> bytes:
    """No more than the size that it declares."""
    name = excerpt(_spellings(info)[0])
    if info.flag_bits & _LOCKED:
        raise Malformed("prep.zip.locked")
    # The other methods cannot be stopped at that size.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Malformed("prep.zip.method", text=name)
    try:
        with archive.open(info) as file:
            return file.read(info.file_size + 1)
    except _DAMAGE:
        raise Malformed("prep.zip.damaged_file", text=name) from None


class _Pictures(Mapping[str, bytes]):
    """Each is unpacked when it is first asked for."""

    def __init__(self, archive: ZipFile, files: Mapping[str, ZipInfo], folder: str) -> None:
        self._archive, self._room = archive, MOST_UNPACKED_BYTES
        self._read: dict[str, bytes] = {}
        beside: dict[str, list[ZipInfo]] = {}
        elsewhere: dict[str, list[ZipInfo]] = {}
        for path, info in files.items():
            named = beside if path.rpartition("/")[0] == folder else elsewhere
            for name in {picture_key(each.rpartition("/")[2]) for each in _spellings(info)}:
                named.setdefault(name, []).append(info)
        self._named = elsewhere | beside

    def __getitem__(self, name: str) -> bytes:
        if name not in self._read:
            info, *others = self._named[name]
            if any(each.CRC != info.CRC for each in others):
                raise Malformed("prep.zip.two_pictures", text=excerpt(name))
            if info.file_size > pictures.MOST_BYTES:
                raise picture_too_large(name)
            self._room -= info.file_size
            if self._room < 0:
                raise Malformed("prep.zip.too_large", megabytes=MOST_UNPACKED_BYTES // 2**20)
            self._read[name] = _unpacked(self._archive, info)
        return self._read[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._named)

    def __len__(self) -> int:
        return len(self._named)
