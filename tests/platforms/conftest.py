"""Each bundle is made once, by the script that a release runs, and unpacked as a person would."""

import subprocess
from functools import cache
from pathlib import Path

import pytest

from tests.support.bundles import Linux, Wine

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def zip_for(tmp_path_factory):
    @cache
    def made(platform):
        folder = tmp_path_factory.mktemp(platform)
        subprocess.run([ROOT / "scripts/bundle", platform, folder], check=True, timeout=900)
        (file,) = folder.iterdir()
        return file

    return made


@pytest.fixture(scope="session")
def linux(zip_for, tmp_path_factory):
    return Linux(zip_for("linux-64"), tmp_path_factory.mktemp("linux"))


@pytest.fixture(scope="session")
def windows(zip_for, tmp_path_factory):
    with Wine(zip_for("win-64"), tmp_path_factory.mktemp("wine")) as wine:
        yield wine
