"""thdaw and its dependencies, from the wheels of another platform, at the pinned versions."""

from pathlib import Path

from thdaw.words import LANGUAGES

from .platforms import MACOS, PYTHON, Platform
from .tools import remove, run

_UNUSED = (
    # These name the folder that they were built in.
    *("bin", "*.dist-info/direct_url.json", "*.dist-info/uv_cache.json", ".lock"),
    # Sources of what is there compiled.
    *("**/*.pyx", "**/*.pxd", "**/*.pxi", "**/*.c", "**/*.cpp", "**/*.h", "**/*.pyi"),
    "**/__pycache__",
    # Fonts that no sheet is set in.
    *("font_source_sans_pro/files/*.otf", "reportlab/fonts/DarkGarden*"),
)
# Their Linux wheels keep megabytes for a debugger.
_UNSTRIPPED = ("uvloop", "sqlalchemy", "httptools", "msgspec")


def install(platform: Platform, root: Path, site: Path, scratch: Path) -> None:
    run("uv", "build", "--wheel", "--out-dir", scratch, root)
    (wheel,) = scratch.glob("thdaw-*.whl")
    # pip would judge the dependencies' markers by this computer, and ask Windows for uvloop.
    run(
        *("uv", "pip", "install", "--target", site, "--link-mode", "copy"),
        *("--python-platform", platform.triple, "--python-version", PYTHON),
        *("--only-binary", ":all:", "--constraints", (root / "constraints.txt").as_uri()),
        wheel,
        MACOSX_DEPLOYMENT_TARGET=MACOS,
    )
    remove(site, _UNUSED)
    if platform.is_linux:
        run(
            "strip",
            "--strip-debug",
            *(f for each in _UNSTRIPPED for f in (site / each).rglob("*.so")),
        )
    # A thousand locales, of which the catalogues use two.
    for file in (site / "babel/locale-data").glob("*.dat"):
        if file.stem not in ("root", *LANGUAGES):
            file.unlink()
