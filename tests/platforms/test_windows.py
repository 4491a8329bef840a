"""What goes wrong on Windows alone."""

import shutil
import subprocess
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.support.api import Table, client, view_where
from tests.support.server import Server
from thdaw.hosting.addresses import lan_addresses
from thdaw.hosting.routes import default_routes

ROOT = Path(__file__).parents[2]

# Wine accepts a connection that was reset, so the error that Windows gives is put in by hand.
RESET_DURING_ACCEPT = """
import asyncio, socket, sys
from thdaw.web.windows_loop import new_loop

accept, resets = asyncio.IocpProactor.accept, [64, 10054]

def accept_or_reset(proactor, listener):
    if not resets:
        return accept(proactor, listener)
    failed = asyncio.get_running_loop().create_future()
    failed.set_exception(OSError(0, "reset", None, resets.pop()))
    return failed

def greet(reader, writer):
    writer.write(b"alive")
    writer.close()

async def main():
    listener = socket.create_server(("127.0.0.1", 0))
    address = listener.getsockname()
    async with await asyncio.start_server(greet, sock=listener):
        for _ in range(10):
            await asyncio.sleep(0)
        if listener.fileno() == -1:
            return print("closed")
        reader, writer = await asyncio.open_connection(*address)
        print((await reader.read(5)).decode())
        writer.close()

asyncio.IocpProactor.accept = accept_or_reset
asyncio.run(main(), loop_factory=new_loop if sys.argv[1] == "ours" else None)
"""
SHARING = """
import asyncio, contextlib, pathlib, sys
from thdaw.hosting.tunnels import ShareSettings, Sharing, sharing
from thdaw.hosting.tunnels.cloudflared import Cloudflared

class StandIn(Cloudflared):
    def arguments(self, port):
        script = "import time; print('https://a.trycloudflare.com', flush=True); time.sleep(300)"
        return ["-I", "-c", "held = open('held', 'w');" + script]

async def main():
    folder = pathlib.Path("sharing").absolute()
    sharing.choose = lambda settings, folder: StandIn(sys.executable, folder)
    shared = Sharing(ShareSettings(), folder, lambda: contextlib.nullcontext(1))
    changes = asyncio.Queue()
    shared.watch(changes.put_nowait)
    await shared.start()
    await changes.get()
    print((await changes.get()).address)
    await shared.stop()
    # Windows lets nobody delete a file that a running program has open.
    (folder / "held").unlink()

from thdaw.web.windows_loop import new_loop
asyncio.run(main(), loop_factory=new_loop)
"""


def python_says(windows, script, *arguments):
    (windows.home / "script.py").write_text(script)
    return windows.says("script.py", *arguments, program=windows.python).strip()


@pytest.mark.parametrize(("loop", "listener"), [("asyncio's", "closed"), ("ours", "alive")])
def test_a_reset_during_accept_leaves_the_listener_open(windows, loop, listener):
    assert python_says(windows, RESET_DURING_ACCEPT, loop) == listener


def test_a_tunnels_program_is_heard_and_ended(windows):
    assert python_says(windows, SHARING) == "https://a.trycloudflare.com"


def test_the_routes_are_read_and_sleep_is_held_off(windows):
    script = """
from thdaw.hosting import addresses, awake, routes
import logging, sys
logging.basicConfig(stream=sys.stdout, format="%(message)s")
awake.log.setLevel("INFO")
awake._hold_off_sleep().close()
print(len(routes.default_routes()) > 0, addresses.lan_addresses()[:1])
"""
    assert python_says(windows, script).splitlines() == [
        "staying_awake",
        f"{len(default_routes()) > 0} {lan_addresses()[:1]}",
    ]


def test_suits_survive_a_pipe(windows):
    play = ["challenge", "--suit", "♣", "--difficulty", "1", "--character", "QS", "--stack", "4♣"]
    assert "Q♠ draws 4♣" in windows.says(*play)


def test_a_closed_pipe_is_no_error_to_report(windows):
    # One of Windows's own pipes: Wine passes a Unix pipe through with Unix's errors.
    script = """
import os, subprocess
reading, writing = os.pipe()
os.close(reading)
launcher = os.path.join(os.path.dirname(os.__file__), "../../thdaw.exe")
ran = subprocess.run([launcher, "abilities"], stdout=writing, stderr=subprocess.PIPE)
print(ran.returncode, ran.stderr)
"""
    assert python_says(windows, script) == "141 b''"


@pytest.mark.parametrize(("size", "width"), [(1, 612), (9, 595)])
def test_the_paper_is_the_one_in_the_regional_settings(windows, size, width):
    setting = [r"HKCU\Control Panel\International", "/v", "iPaperSize", "/d", size, "/f"]
    windows.says("add", *setting, program=["wine", "reg"])
    windows.says("print", "reference", "-o", "paper.pdf")
    assert round(PdfReader(windows.home / "paper.pdf").pages[0].mediabox.width) == width


def test_it_hears_of_a_move_that_another_process_put_in_postgresql(windows, postgres, tmp_path):
    site = windows.top / "python/Lib/site-packages"
    install = "pip install --python-platform x86_64-pc-windows-msvc --python-version 3.13"
    pinned = ["--constraints", "constraints.txt", "--target", site]
    subprocess.run(["uv", *install.split(), *pinned, "psycopg[binary]"], cwd=ROOT, check=True)
    url = postgres.new_database()
    try:
        with (
            Server(tmp_path, "--database", url) as other,
            windows.serving("serve", "--no-browser", "--database", url) as server,
            client(other.url) as there,
            client(server.url) as here,
        ):
            table = Table.demo(there)
            # Who is online is told by notices alone, and is nowhere in the database.
            with table.through(here).socket("JC") as live, table.socket("QH"):
                view_where(live, lambda view: table.seats["QH"] in view["online"])
                table.call()
                view_where(live, lambda view: view["challenge"] is not None)
    finally:
        for added in site.glob("psycopg*"):
            shutil.rmtree(added)
