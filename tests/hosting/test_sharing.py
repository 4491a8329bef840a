"""The object behind a Share button, with stand-ins as the only programs on the PATH."""

import asyncio
import os
import signal
from contextlib import asynccontextmanager

import pytest

from tests.support.tunnels import StandInCloudflared, is_running, write_program
from thdaw.hosting.tunnels import Destination, ShareSettings, Sharing, State, cloudflared, sharing
from thdaw.hosting.tunnels.carrier import Opened
from thdaw.hosting.tunnels.choice import choose
from thdaw.words import LANGUAGES, words_for

pytestmark = pytest.mark.anyio
SERVICE = ShareSettings(service=Destination("127.0.0.1"))
SERVER = ShareSettings(server=Destination("127.0.0.1", "me"), server_url="https://table.example")


class Watched:
    def __init__(self, folder, settings):
        self.listening = False
        self.sharing = Sharing(settings, folder, self._listen)
        self._changes = asyncio.Queue()
        self.unwatch = self.sharing.watch(self._changes.put_nowait)

    @asynccontextmanager
    async def _listen(self):
        self.listening = True
        try:
            yield 8399
        finally:
            self.listening = False

    async def next(self, state):
        status = await asyncio.wait_for(self._changes.get(), 30)
        assert status.state is state, status
        for language in LANGUAGES if status.failure else ():
            assert "{" not in status.failure.text(words_for(language))
        return status

    async def start(self):
        await self.sharing.start()
        return await self.next(State.OPENING)


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(sharing, "FIRST_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(cloudflared, "_SETTINGS_FOLDERS", [tmp_path / ".cloudflared"])
    return tmp_path / "bin"


@pytest.fixture
async def watch(tmp_path):
    made = []

    def watched(settings=None):
        made.append(Watched(tmp_path / "data", settings or ShareSettings()))
        return made[-1]

    yield watched
    for each in made:
        await each.sharing.stop()


async def test_a_tunnel_opens_breaks_comes_back_elsewhere_and_stops(programs, watch, monkeypatch):
    monkeypatch.setenv("THDAW_CREATE_KEY", "not for cloudflared")
    program, host = StandInCloudflared(programs), watch()
    assert "Cloudflare" in host.sharing.carrier().notice(words_for("it"))
    await host.start()
    await host.sharing.start()
    opened, first = await host.next(State.OPEN), program.run(1)
    assert (opened.address, opened.moved) == (first.address, False)
    assert first.arguments == ["tunnel", "--url", "http://127.0.0.1:8399"]
    assert "THDAW_CREATE_KEY" not in first.variables

    os.kill(first.pid, signal.SIGKILL)
    broken = await host.next(State.RETRYING)
    assert (broken.address, broken.failure.code) == (None, "hosting.failure.closed")
    opened, second = await host.next(State.OPEN), program.run(2)
    assert (opened.address, opened.moved, opened.failure) == (second.address, True, None)

    await host.sharing.stop()
    assert (await host.next(State.OFF)).address is None
    assert not is_running(second.pid) and not host.listening
    await host.start()
    assert (await host.next(State.OPEN)).address == program.run(3).address


async def test_cloudflared_mends_a_connection_itself_but_not_a_forgotten_tunnel(programs, watch):
    program, host = StandInCloudflared(programs), watch()
    await host.start()
    address = (await host.next(State.OPEN)).address
    program.say("x" * 200_000)
    program.say("INF Retrying connection in up to 1s connIndex=0")
    await host.next(State.RETRYING)
    program.say("INF Registered tunnel connection connIndex=0")
    again = await host.next(State.OPEN)
    assert (again.address, again.moved) == (address, False)
    program.say('ERR Register tunnel error from server side error="Unauthorized: Tunnel not found"')
    assert (await host.next(State.RETRYING)).failure.code == "hosting.failure.expired"
    assert (await host.next(State.OPEN)).moved
    assert not is_running(program.run(1).pid)


async def test_a_program_that_gives_no_address_is_started_afresh(programs, watch, monkeypatch):
    program, host = StandInCloudflared(programs), watch()
    (programs / "silent").touch()
    monkeypatch.setattr(cloudflared.Cloudflared, "patience_seconds", 0.2)

    def mend_before_the_next_try(status):
        if status.state is State.RETRYING:
            monkeypatch.setattr(cloudflared.Cloudflared, "patience_seconds", 30)
            (programs / "silent").unlink()

    host.sharing.watch(mend_before_the_next_try)
    await host.start()
    assert (await host.next(State.RETRYING)).failure.code == "hosting.failure.silent"
    runs = (await host.next(State.OPEN)).address.partition(".")[0].rpartition("-")[2]
    assert is_running(program.run(runs).pid)


@pytest.mark.parametrize(
    ("settings", "said", "state", "code"),
    [
        (SERVICE, "ssh: Could not resolve hostname x: Not known", State.RETRYING, "unreachable"),
        (SERVICE, "Host key verification failed.", State.FAILED, "key_changed"),
        (SERVICE, "nokey@x: Permission denied (publickey).", State.FAILED, "service_denied"),
        (SERVICE, "remote port forwarding failed for listen port 80", State.RETRYING, "refused"),
        (SERVER, "me@x: Permission denied (publickey).", State.FAILED, "server_denied"),
        (SERVER, "Error: remote port forwarding failed", State.RETRYING, "server_refused"),
        (SERVER, "Something new", State.RETRYING, "ended"),
    ],
)
async def test_each_of_sshs_complaints_has_its_advice(programs, watch, settings, said, state, code):
    write_program(programs / "ssh", f"echo '{said}' >&2; exit 255")
    host = watch(settings)
    await host.start()
    status = await host.next(state)
    assert status.failure.code.endswith(code)
    assert host.listening == (state is State.RETRYING)


async def test_with_no_program_it_says_what_to_install_and_works_once_that_is_done(programs, watch):
    host = watch()
    host.sharing.watch(lambda status: 1 / 0)
    assert host.sharing.carrier() is None
    await host.sharing.start()
    assert "Install cloudflared" in (await host.next(State.FAILED)).failure.text(words_for("en"))
    StandInCloudflared(programs)
    await host.start()
    await host.next(State.OPEN)


async def test_a_data_folder_that_cannot_be_written_is_named(programs, watch, tmp_path):
    StandInCloudflared(programs)
    (tmp_path / "data").touch()
    host = watch()
    await host.start()
    assert str(tmp_path / "data") in (await host.next(State.FAILED)).failure.text(words_for("en"))


def test_cloudflared_is_preferred_unless_a_carrier_is_named(programs, tmp_path):
    write_program(programs / "ssh", "exit 1")
    assert choose(ShareSettings(), tmp_path).arguments(1)[-1] == "nokey@localhost.run"
    StandInCloudflared(programs)
    assert choose(ShareSettings(), tmp_path).name == "Cloudflare"
    assert choose(SERVER, tmp_path).arguments(1)[-2:] == ["8052:127.0.0.1:1", "me@127.0.0.1"]


def test_the_users_own_cloudflared_rules_are_kept_out(programs, tmp_path):
    StandInCloudflared(programs)
    (tmp_path / ".cloudflared").mkdir()
    (tmp_path / ".cloudflared" / "config.yml").touch()
    *_, flag, file = choose(ShareSettings(), tmp_path).arguments(1)
    assert (flag, (tmp_path / file).read_text()) == ("--config", "no-autoupdate: true\n")


def test_only_an_announced_address_is_taken(programs, tmp_path):
    write_program(programs / "ssh", "exit 1")
    StandInCloudflared(programs)
    service, cloudflare = choose(SERVICE, tmp_path), choose(ShareSettings(), tmp_path)
    announced = "ab12.lhr.life tunneled with tls termination, https://ab12.lhr.life"
    assert service.read(announced) == Opened("https://ab12.lhr.life")
    assert service.read("To manage custom domains go to https://admin.localhost.run/") is None
    for line in (
        'Post "https://api.trycloudflare.com/tunnel": EOF',
        "Z ERR Request failed dest=https://a.trycloudflare.com/?Unauthorized: Tunnel not found",
        "Z INF https://a.trycloudflare.com.example.org",
    ):
        assert cloudflare.read(line) is None
