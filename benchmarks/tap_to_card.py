"""From a tap on Draw to the card being painted in five browsers, and the size of a first load.

    python -m benchmarks.tap_to_card [--taps 100] [--beside COMMIT]

The peer is the least that could do it: the same five browsers, tapping and listening to a bare
server that saves nothing and sends one word. `--beside` also runs the server of an earlier commit,
to compare the CPU that a card costs. Linux only.
"""

import argparse
import statistics
import subprocess
import tempfile
import threading
import time
from typing import NamedTuple

import uvicorn
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Route, WebSocketRoute

from tests.support.api import Table, client
from tests.support.browser import SERVER_SETTINGS, Person, chromium
from tests.support.server import Server, free_port, wait_for

SEATS = ("JC", "QH", "KS", "gm", "screen")
BETWEEN_TAPS = 0.37
# Every page notes, on the one system clock, its tap and the frame after a card arrives.
STOPWATCH = """
addEventListener("click", () => { window.tapped = Date.now() }, true);
window.arm = () => { window.painted = new Promise(done => {
    const count = () => document.querySelectorAll("[id^=card-]").length, before = count();
    new MutationObserver((_, observer) => {
        if (count() <= before) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(Date.now())));
    }).observe(document.body, {childList: true, subtree: true});
}) };
"""
BARE_PAGE = """<!doctype html><button class="draw" onclick="fetch('/do', {method: 'POST'})">Draw
</button><script>new WebSocket(`ws://${location.host}/live`).onmessage = () =>
document.body.insertAdjacentHTML("beforeend", "<b id=card-1>card</b>")</script>"""


class Run(NamedTuple):
    milliseconds: list[float]
    cpu_milliseconds: float = 0
    first_load: int = 0


def cpu_of(pid):
    """In nanoseconds. This is the clock that `clock_getcpuclockid` names on Linux."""
    return time.clock_gettime_ns(~pid << 3 | 2) if pid else 0


def one_tap(people, server_pid=None):
    """The milliseconds until the last page has painted, and those of the server's CPU."""
    for each in people:
        each.page.evaluate("arm()")
    box = people[0].page.locator("button.draw").bounding_box()
    time.sleep(BETWEEN_TAPS)
    people[0].page.wait_for_selector(".shield", state="detached")
    before = cpu_of(server_pid)
    people[0].page.mouse.click(box["x"] + 10, box["y"] + 10)
    # Asking the pages anything now would take the processor from them.
    time.sleep(0.2)
    last = max(each.page.evaluate("painted") for each in people)
    return last - people[0].page.evaluate("tapped"), (cpu_of(server_pid) - before) / 1e6


def five_people(browser, server):
    people = [Person(browser, server) for _ in SEATS]
    for each in people:
        each.page.add_init_script(STOPWATCH)
    return people


def plain_table(http):
    table = Table.demo(http)
    table.do("gm", "edit_campaign", origin="")
    return table


def story_table(http):
    """A whole ready-made campaign, with its dossiers, clocks and drawings."""
    made = http.post("/api/tables", json={"name": "Test", "ready": "meridian"})
    table = Table(http, made.raise_for_status().json())
    for face in SEATS[:3]:
        table.tokens[face] = table.post("gm", "/seats", name=face)["token"]
        table.do(face, "take_character", character=face)
    return table


def start_challenge(table, scene):
    """Returns the version that it made."""
    if table.view()["mission"]:
        table.do("gm", "end_mission", won=False)
    table.do("gm", "start_mission")
    if scene:
        dossiers = table.get("gm", "/dossiers")["dossiers"]
        drawn = next(each for each in dossiers if each["kind"] == "scene" and each["picture"])
        table.post("gm", f"/dossiers/{drawn['dossier']}/show")
    return table.call(difficulty=6)["version"]


def ours(browser, taps, scene=False, **env):
    settings = SERVER_SETTINGS | env
    with tempfile.TemporaryDirectory() as folder, Server(folder, env=settings) as server:
        table = (story_table if scene else plain_table)(client(server.url))
        table.link("screen")
        people = five_people(browser, server)
        for each, seat in zip(people, SEATS, strict=True):
            each.sit(table, seat)
        times = []
        while len(times) < taps:
            if not table.view()["challenge"]:
                version = start_challenge(table, scene)
                for each in people:
                    each.catch_up(version)
                    assert each.page.locator(".backdrop").count() == scene
            times.append(one_tap(people, server.process.pid))
        size = first_load(Person(browser, server), table)
        for each in people:
            each.context.close()
        waits, cpu = zip(*times, strict=True)
        return Run(list(waits), statistics.mean(cpu), size)


def earlier(browser, taps, commit):
    archive = subprocess.run(["git", "archive", commit, "src"], check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        return ours(browser, taps, PYTHONPATH=f"{folder}/src")


def first_load(person, table):
    requests = []
    person.page.on("requestfinished", lambda request: requests.append(request))
    person.sit(table, "JC").page.wait_for_timeout(500)
    sizes = [request.sizes() for request in requests]
    person.context.close()
    return sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes)


def bare(browser, taps):
    sockets = []

    async def listen(socket):
        await socket.accept()
        sockets.append(socket)
        await socket.receive()

    async def answer(request):
        for socket in sockets if request.method == "POST" else ():
            await socket.send_text("card")
        return HTMLResponse(BARE_PAGE)

    routes = [
        WebSocketRoute("/live", listen),
        Route("/{any:path}", answer, methods=["GET", "POST"]),
    ]
    port = free_port()
    server = uvicorn.Server(uvicorn.Config(Starlette(routes=routes), port=port, log_level="error"))
    threading.Thread(target=server.run, daemon=True).start()
    wait_for(lambda: server.started)
    people = five_people(browser, None)
    for each in people:
        each.page.goto(f"http://127.0.0.1:{port}/")
    wait_for(lambda: len(sockets) == len(people))
    return Run([one_tap(people)[0] for _ in range(taps)])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--taps", type=int, default=100)
    parser.add_argument("--beside", metavar="COMMIT")
    flags = parser.parse_args()
    with chromium() as browser:
        runs = {"thdaw": ours(browser, flags.taps)}
        runs["thdaw, with a scene shown"] = ours(browser, flags.taps, scene=True)
        if flags.beside:
            runs[f"thdaw at {flags.beside}"] = earlier(browser, flags.taps, flags.beside)
        floor = runs["bare server"] = bare(browser, flags.taps)
    print("| Server | Median ms | p95 ms | Median / bare | Server CPU ms | First load KB |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, run in runs.items():
        median = statistics.median(run.milliseconds)
        print(
            f"| {name} | {median:.0f} | {statistics.quantiles(run.milliseconds, n=20)[-1]:.0f} "
            f"| {median / statistics.median(floor.milliseconds):.1f} "
            f"| {run.cpu_milliseconds:.1f} | {run.first_load / 1000:.0f} |"
        )


if __name__ == "__main__":
    main()
