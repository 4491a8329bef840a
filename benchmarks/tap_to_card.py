"""From a tap on Draw to the card being painted in five browsers, and the size of a first load.

    python -m benchmarks.tap_to_card [--taps 100]

The peer is the least that could do it: the same five browsers, tapping and listening to a bare
server that saves nothing and sends one word.
"""

import argparse
import statistics
import tempfile
import threading
import time

import uvicorn
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Route, WebSocketRoute

from tests.support.api import Table, client
from tests.support.browser import BETWEEN_TAPS, SERVER_SETTINGS, Person, chromium
from tests.support.server import Server, free_port, wait_for

SEATS = ("JC", "QH", "KS", "gm", "screen")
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


def one_tap(people):
    for each in people:
        each.page.evaluate("arm()")
    time.sleep(BETWEEN_TAPS)
    box = people[0].page.locator("button.draw").bounding_box()
    people[0].page.mouse.click(box["x"] + 10, box["y"] + 10)
    # Asking the pages anything now would take the processor from them.
    time.sleep(0.2)
    last = max(each.page.evaluate("painted") for each in people)
    return last - people[0].page.evaluate("tapped")


def five_people(browser, server):
    people = [Person(browser, server) for _ in SEATS]
    for each in people:
        each.page.add_init_script(STOPWATCH)
    return people


def ours(browser, taps):
    with tempfile.TemporaryDirectory() as folder, Server(folder, env=SERVER_SETTINGS) as server:
        table = Table.demo(client(server.url))
        table.do("gm", "edit_campaign", origin="")
        table.link("screen")
        people = five_people(browser, server)
        for each, seat in zip(people, SEATS, strict=True):
            each.sit(table, seat)
        times = []
        while len(times) < taps:
            if not table.view()["challenge"]:
                table.do("gm", "end_mission", won=False)
                table.do("gm", "start_mission")
                version = table.call(difficulty=6)["version"]
                for each in people:
                    each.catch_up(version)
            times.append(one_tap(people))
        size = first_load(Person(browser, server), table)
        for each in people:
            each.context.close()
        return times, size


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
    return [one_tap(people) for _ in range(taps)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--taps", type=int, default=100)
    taps = parser.parse_args().taps
    with chromium() as browser:
        times, size = ours(browser, taps)
        floor = bare(browser, taps)
    p95 = {}
    for name, each in (("thdaw", times), ("bare server", floor)):
        p95[name] = statistics.quantiles(each, n=20)[-1]
        print(f"{name:12} median {statistics.median(each):4.0f} ms   p95 {p95[name]:4.0f} ms")
    print(
        f"p95 is {p95['thdaw'] / p95['bare server']:.1f} times the bare server's (target: 100 ms)"
    )
    print(f"first load, by a seat's link: {size / 1000:.0f} KB (target: 150 KB)")


if __name__ == "__main__":
    main()
