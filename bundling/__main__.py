"""`scripts/bundle PLATFORM FOLDER`: one zip, whose one top folder holds the launcher."""

import argparse
import shutil
import sys
import tempfile
import zipfile
from importlib.metadata import distribution, distributions
from pathlib import Path

from . import interpreter, launchers, licences, wheels
from .platforms import PLATFORMS, Platform
from .tools import CannotBundle

ROOT = Path(__file__).parent.parent
MOST_BYTES = 50_000_000


def bundle(platform: Platform, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="thdaw-bundle-") as name:
        scratch = Path(name)
        top = scratch / "thdaw"
        version = _assemble(platform, top, scratch)
        draft = scratch / f"thdaw-{version}-{platform.label}.zip"
        _zip(top, draft)
        if (size := draft.stat().st_size) >= MOST_BYTES:
            raise CannotBundle(f"the bundle has grown to {size / 1e6:.1f} MB, which is too large")
        return Path(shutil.move(draft, folder / draft.name))


def _assemble(platform: Platform, top: Path, scratch: Path) -> str:
    """Returns thdaw's version."""
    home = top / "python"
    site = home / platform.standard_library / "site-packages"
    packages = interpreter.fetch(platform, scratch / "conda")
    interpreter.copy_python(platform, packages["python"], home)
    wheels.install(platform, ROOT, site, scratch / "wheel")
    libraries = interpreter.copy_libraries(platform, packages, home)
    launchers.write(platform, top)

    installed = {each.name: each for each in distributions(path=[str(site)])}
    if platform.is_windows:
        installed["distlib"] = distribution("distlib")
    parts = [licences.of_package(each) for each in (packages["python"], *libraries)]
    licences.write([*parts, *map(licences.of_wheel, installed.values())], top / "licences")
    return installed["thdaw"].version


def _zip(top: Path, file: Path) -> None:
    # conda-forge dates some files before 1980, which a zip cannot say.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(top.rglob("*")):
            if path.is_file():
                archive.write(path, path.relative_to(top.parent))


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bundle", description="Make a bundle.")
    parser.add_argument("platform", choices=PLATFORMS)
    parser.add_argument("folder", type=Path, help="where to write the zip")
    arguments = parser.parse_args()
    try:
        print(bundle(PLATFORMS[arguments.platform], arguments.folder))
    except (CannotBundle, OSError) as error:
        print(f"scripts/bundle: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
