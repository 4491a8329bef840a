"""What is in each zip. No Mac can be run here, so its bundles are read as its loader would."""

import hashlib
import posixpath
import re
import struct
import zipfile
from pathlib import Path

import pytest
from macholib import mach_o
from macholib.MachO import MachO

from bundling.platforms import MACOS, PLATFORMS

ROOT = Path(__file__).parents[2]
CPU = {"osx-arm64": 0x0100000C, "osx-64": 0x01000007}
MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
CODE_DIRECTORY = 0xFADE0C02


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_zip_is_small_whole_and_has_nothing_of_this_computer(zip_for, platform):
    assert zip_for(platform).stat().st_size < 50_000_000
    with zipfile.ZipFile(zip_for(platform)) as archive:
        names = archive.namelist()
        launcher = "thdaw.exe" if platform == "win-64" else "thdaw"
        assert {tuple(name.split("/")[:2]) for name in names} == {
            ("thdaw", each)
            for each in (launcher, "README.txt", "LEGGIMI.txt", "licences", "python")
        }
        if platform != "win-64":
            for program in ("thdaw/thdaw", "thdaw/python/bin/python3"):
                assert archive.getinfo(program).external_attr >> 16 & 0o111 == 0o111
        # Windows and macOS would unpack two such names onto one file.
        assert len({name.lower() for name in names}) == len(names)
        # Windows stops at 260 letters, and its Downloads folder takes some of them.
        assert max(map(len, names)) < 160

        ours = {name.split("site-packages/")[-1] for name in names if "packages/thdaw/" in name}
        source = (file for file in (ROOT / "src").rglob("*.*") if "__pycache__" not in file.parts)
        assert ours >= {file.relative_to(ROOT / "src").as_posix() for file in source}

        def plain(name):
            return re.sub("[-_.]", "", name.lower())

        licensed = {plain(name.split("/")[2]) for name in names if "/licences/" in name[:15]}
        wheels = re.findall(r"site-packages/([^/-]+)-[^/]+\.dist-info/", "\n".join(names))
        assert licensed >= {"python", "openssl", "thdaw", *map(plain, wheels)}
        here = re.compile(f"thdaw-bundle|{re.escape(str(ROOT / 'src'))}".encode())
        assert [name for name in names if here.search(archive.read(name))] == []


@pytest.mark.parametrize("platform", CPU)
def test_a_mac_would_load_every_binary(zip_for, platform, tmp_path):
    with zipfile.ZipFile(zip_for(platform)) as archive:
        names = set(archive.namelist())
        binaries = [name for name in names if archive.open(name).read(4) in MACH_O]
        archive.extractall(tmp_path, binaries)
    native = {name for name in names if name.endswith((".so", ".dylib", "bin/python3"))}
    assert len(native) > 60 and native == set(binaries)
    for name in binaries:
        file = tmp_path / name
        (image,) = (h for h in MachO(file).headers if h.header.cputype == CPU[platform])
        assert oldest_system(image) <= tuple(map(int, MACOS.split("."))), name
        assert missing_libraries(image, name, names) == [], name
        content = file.read_bytes()[image.offset : image.offset + image.size]
        signatures = commands(image, mach_o.LC_CODE_SIGNATURE)
        # Only Apple's own processors insist on one.
        assert signatures or platform == "osx-64", name
        for signature, _ in signatures:
            assert is_as_signed(content, signature.dataoff), name
            assert not is_as_signed(b"x" + content[1:], signature.dataoff)


def commands(image, kind):
    return [(command, data) for load, command, data in image.commands if load.cmd == kind]


def oldest_system(image):
    versions = [command.minos for command, _ in commands(image, mach_o.LC_BUILD_VERSION)]
    versions += [command.version for command, _ in commands(image, mach_o.LC_VERSION_MIN_MACOSX)]
    return max(versions) >> 16, max(versions) >> 8 & 0xFF


def missing_libraries(image, name, names):
    paths = [data.rstrip(b"\0").decode() for _, data in commands(image, mach_o.LC_RPATH)]

    def is_there(library):
        places = [library.replace("@rpath", path) for path in paths] or [library]
        found = (place.replace("@loader_path", posixpath.dirname(name)) for place in places)
        return any(posixpath.normpath(place) in names for place in found)

    needed = [library for *_, library in image.walkRelocatables()]
    return [
        each
        for each in needed
        if not each.startswith(("/usr/lib/", "/System/")) and not is_there(each)
    ]


def is_as_signed(content, start):
    """Whether each page has the hash that the signature's code directories give it."""
    (count,) = struct.unpack_from(">I", content, start + 8)
    blobs = [start + struct.unpack_from(">I", content, start + 16 + 8 * n)[0] for n in range(count)]
    directories = [at for at in blobs if struct.unpack_from(">I", content, at)[0] == CODE_DIRECTORY]
    for at in directories:
        hashes, _, _, pages, end, size, kind, _, shift = struct.unpack_from(
            ">5I4B", content, at + 16
        )
        digest = hashlib.sha1 if kind == 1 else hashlib.sha256
        signed = (content[n << shift : min(n + 1 << shift, end)] for n in range(pages))
        found = b"".join(digest(page).digest()[:size] for page in signed)
        if end != start or found != content[at + hashes : at + hashes + pages * size]:
            return False
    return bool(directories)
