"""The files for a server and a release. With no Docker engine and no running systemd, they are
checked by their own tools, and their commands are run by hand in a temporary folder."""

import json
import re
import shlex
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.api import Table, bearer, client
from tests.support.bundles import is_listening
from tests.support.server import clean_environment, free_port, wait_for

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
UNIT = (ROOT / "deploy/thdaw.service").read_text()


def run(command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def instruction(name):
    return re.search(rf"^{name} (.*)", DOCKERFILE, re.MULTILINE)[1]


def in_the_manual(page, containing):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    return next(block for block in blocks if containing in block).splitlines()


@pytest.fixture
def source(tmp_path):
    """Only what the Dockerfile copies."""
    copied = re.findall(r"^COPY (?!--)(.*) \S+$", DOCKERFILE, re.MULTILINE)
    (tmp_path / "source").mkdir()
    for name in " ".join(copied).split():
        assert f"!{name}\n" in (ROOT / ".dockerignore").read_text()
        (shutil.copytree if name == "src" else shutil.copy)(ROOT / name, tmp_path / "source" / name)
    return tmp_path / "source"


def on_debian(line, source):
    """With Debian's own Python, which refuses to install anything outside an environment."""
    line = line.replace("sudo ", "").replace("/opt/thdaw", str(source.parent / "opt"))
    return run(line, shell=True, cwd=source, env=clean_environment(PATH="/usr/bin:/bin"))


@contextmanager
def serving(command, env, **options):
    port = free_port()
    env = clean_environment(**env | {"THDAW_PORT": port})
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, **options) as process:
        try:
            wait_for(lambda: is_listening(port) or process.poll() is not None, 60)
            with client(f"http://127.0.0.1:{port}") as http:
                yield http, env
        finally:
            process.terminate()
    assert process.returncode == 0


def test_the_release_workflow_and_the_launcher_pass_their_linters():
    assert run(["actionlint", ROOT / ".github/workflows/release.yml"]) == ""
    assert run(["shellcheck", ROOT / "bundling/files/thdaw.sh"]) == ""


def test_the_images_commands_serve_with_the_compose_files_settings(source, postgres, tmp_path):
    compose = ["docker-compose", "--file", ROOT / "compose.yaml", "--env-file", tmp_path / ".env"]
    (tmp_path / ".env").write_text("POSTGRES_PASSWORD=p@ss/word\n")
    assert (
        "THDAW_CREATE_KEY"
        in subprocess.run([*compose, "config"], capture_output=True, text=True).stderr
    )
    (tmp_path / ".env").write_text("POSTGRES_PASSWORD=p@ss/word\nTHDAW_CREATE_KEY=sesame\n")
    service = json.loads(run([*compose, "config", "--format", "json"]))["services"]["thdaw"]

    on_debian(instruction("RUN"), source)
    env = dict(pair.split("=") for pair in instruction("ENV").split()) | service["environment"]
    env |= {
        "PATH": f"{tmp_path}/opt/bin:/usr/bin",
        "THDAW_DATA": tmp_path / "data",
        "THDAW_DATABASE": postgres.new_database(),
    }
    command = json.loads(instruction("ENTRYPOINT")) + json.loads(instruction("CMD"))
    health = json.loads(instruction("HEALTHCHECK").partition(" CMD ")[2])
    with serving(command, env) as (http, env):
        assert http.post("/api/tables", json={"name": "No key"}).status_code == 403
        Table.demo(http, headers=bearer("sesame")).play(5)
        run(health, env=env)
    assert subprocess.run(health, env=env, capture_output=True).returncode == 1


def test_the_manuals_lines_install_what_the_unit_starts(source, tmp_path):
    for line in in_the_manual("docs/hosting.md", "venv /opt/thdaw"):
        if "/opt/thdaw" in line:
            on_debian(line, source)
    unit = tmp_path / "thdaw.service"
    unit.write_text(UNIT.replace("/opt/thdaw", f"{tmp_path}/opt"))
    assert "thdaw" not in run(["systemd-analyze", "verify", unit])
    # In tenths: anything up to 2.0 of 10.
    run(["systemd-analyze", "security", "--offline=true", "--threshold=20", unit])
    command = shlex.split(re.search("^ExecStart=(.*)", unit.read_text(), re.MULTILINE)[1])
    with serving(command, {"THDAW_DATA": tmp_path / "data"}) as (http, _):
        Table.demo(http).play(5)


def test_the_readmes_lines_install_it_and_its_advice_adds_postgresql(source, postgres, tmp_path):
    *installing, serve = in_the_manual("README.md", "-m venv")
    for line in installing:
        on_debian(line, source)
    env = {"THDAW_DATABASE": postgres.new_database(), "THDAW_DATA": tmp_path / "data"}
    command = [*shlex.split(serve, comments=True), "--no-browser"]
    refused = subprocess.run(
        command,
        cwd=source,
        env=clean_environment(THDAW_PORT=0, **env),
        capture_output=True,
        text=True,
        timeout=60,
    )
    on_debian(refused.stderr.partition("one more package: ")[2], source)
    with serving(command, env, cwd=source) as (http, _):
        Table.demo(http).play(5)
