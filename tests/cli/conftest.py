import json
import shlex
from typing import NamedTuple

import pytest

from thdaw.cli.app import run


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)

    @property
    def complaint(self):
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1)
        return self.err


@pytest.fixture
def thdaw(capsys, monkeypatch, tmp_path):
    """Run a command line, in an empty folder and an English locale."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "THDAW_DATABASE", "THDAW_BASE_URL"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("THDAW_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)

    def ran(line, given=None):
        """`given` holds more flags by name, as the vectors do."""
        arguments = shlex.split(line)
        for name, value in (given or {}).items():
            flag = f"--{name.replace('_', '-')}"
            if name == "abilities":
                arguments += [word for ability in value for word in ("--ability", ability)]
            elif isinstance(value, bool):
                arguments += [flag] * value
            else:
                arguments += [flag, " ".join(map(str, value if type(value) is list else [value]))]
        return Ran(run(arguments), *capsys.readouterr())

    return ran
