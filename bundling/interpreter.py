"""A Python that runs from any folder, put together from conda-forge's packages.

The files are copied as they were published. Installing the packages would write this computer's
paths into them, and that breaks the signatures without which a Mac refuses to run them.
"""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from .platforms import MACOS, PYTHON, Platform
from .tools import CannotBundle, remove, run

# The rest are for a prompt or a window, or are part of every system that the bundle runs on.
_LEFT_OUT = frozenset({"readline", "ncurses", "tk", "ucrt", "libgcc", "libgomp", "_openmp_mutex"})
_UNUSED = (
    *("test", "idlelib", "tkinter", "turtle*", "curses", "ensurepip", "venv", "pydoc_data"),
    *("config-*", "site-packages/*", "**/__pycache__"),
)
_UNUSED_EXTENSIONS = ("*_test*", "_xx*", "xx*", "_tkinter*", "_curses*", "readline*", "*.ico")
_BINARIES = ("*.so", "*.so.*", "*.dylib", "*.dll", "*.pyd")


@dataclass(frozen=True, slots=True)
class Package:
    name: str
    version: str
    licence: str
    folder: Path


def fetch(platform: Platform, scratch: Path) -> dict[str, Package]:
    """Python and all that it depends on, unpacked in a cache but not installed."""
    cache = user_cache_path("thdaw-bundle") / platform.name
    plan = run(
        *("micromamba", "create", "--yes", "--json", "--download-only", "--prefix", scratch),
        *("--platform", platform.name, "--override-channels", "--channel", "conda-forge"),
        f"python={PYTHON}",
        CONDA_PKGS_DIRS=str(cache),
        CONDA_OVERRIDE_OSX=MACOS,
        CONDA_OVERRIDE_GLIBC="2.28",
    )
    unpacked = {file.parents[1].name: file.parents[1] for file in cache.rglob("info/index.json")}
    return {
        each["name"]: Package(
            each["name"],
            each["version"],
            each["license"],
            unpacked["{name}-{version}-{build}".format_map(each)],
        )
        for each in json.loads(plan)["actions"]["LINK"]
    }


def copy_python(platform: Platform, python: Package, home: Path) -> None:
    library = home / platform.standard_library
    shutil.copytree(python.folder / platform.standard_library, library)
    remove(library, _UNUSED)
    if platform.is_windows:
        shutil.copytree(python.folder / "DLLs", home / "DLLs")
        # Without `_wmi`, Python names the processor at once, and waits for no Windows service.
        remove(home / "DLLs", (*_UNUSED_EXTENSIONS, "_wmi.pyd"))
        for file in (python.folder / "python.exe", *python.folder.glob("python3*.dll")):
            shutil.copy(file, home)
        return
    remove(library / "lib-dynload", _UNUSED_EXTENSIONS)
    (home / "bin").mkdir()
    program = Path(shutil.copy(python.folder / f"bin/python{PYTHON}", home / "bin/python3"))
    if platform.is_linux:
        # Three quarters of these files is for a debugger.
        run("strip", "--strip-debug", program, *(library / "lib-dynload").iterdir())


def copy_libraries(platform: Platform, packages: dict[str, Package], home: Path) -> list[Package]:
    """Those that a binary in the bundle names, and the packages that they came from.

    Each is copied under the name that it is asked for by, since a zip is no place for links.
    """
    source, target = ("Library/bin", home) if platform.is_windows else ("lib", home / "lib")
    offered = {
        file: package
        for package in packages.values()
        if package.name not in _LEFT_OUT
        for pattern in _BINARIES
        for file in (package.folder / source).glob(pattern)
    }
    unread = [file for pattern in (*_BINARIES, "bin/python3") for file in home.rglob(pattern)]
    used = set()
    while unread:
        content = unread.pop().read_bytes().lower()
        for file in [each for each in offered if each.name.lower().encode() + b"\0" in content]:
            used.add(offered.pop(file))
            unread.append(Path(shutil.copy(file, target)))
    if not used:
        raise CannotBundle("conda-forge's packages no longer keep their libraries where they did")
    return sorted(used, key=lambda package: package.name)
