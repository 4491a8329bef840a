from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import wakepy
from starlette.requests import HTTPConnection

from thdaw.hosting.awake import QUIET_SECONDS, StayAwake
from thdaw.web.activity import Activity
from thdaw.web.app import create_app
from thdaw.web.config import Config


def test_sleep_is_held_off_from_the_first_sign_of_play_until_a_long_quiet(monkeypatch):
    holds = []

    @contextmanager
    def running(on_fail):
        holds.append(on_fail)
        yield SimpleNamespace(active=True)
        holds.pop()

    monkeypatch.setattr(wakepy.keep, "running", running)
    signs = iter([False, True, True, False, False, True])
    awake, held = StayAwake(lambda: next(signs)), []
    for now in (0, 10, 20, 19 + QUIET_SECONDS, 20 + QUIET_SECONDS, 2 * QUIET_SECONDS):
        awake.look(now)
        held.append(len(holds))
    assert held == [0, 1, 1, 1, 0, 1]


@pytest.mark.parametrize(
    ("variable", "event"),
    [("WAKEPY_FAKE_SUCCESS", "staying_awake"), ("WAKEPY_FORCE_FAILURE", "cannot_stay_awake")],
)
def test_a_computer_that_cannot_be_kept_awake_plays_on(variable, event, monkeypatch, caplog):
    monkeypatch.setenv(variable, "1")
    caplog.set_level("INFO", "thdaw")
    signs = iter([True, False])
    awake = StayAwake(lambda: next(signs))
    awake.look(0)
    awake.look(QUIET_SECONDS)
    assert caplog.messages == [event]


def test_a_move_or_a_guest_is_play_and_the_hosts_own_tab_is_not(tmp_path):
    context = create_app(Config(data=tmp_path)).state.context
    playing = Activity(context)

    def connected(address):
        scope = {"type": "websocket", "client": (address, 1), "headers": [(b"host", b"localhost")]}
        return context.admission.connection(HTTPConnection(scope))

    with context.tables.store, connected("127.0.0.1"):
        assert not playing()
        with connected("192.168.1.20"):
            assert playing() and playing()
        context.tables.open.committer.stored += 1
        assert playing() and not playing()
