"""Stands in for `cloudflared tunnel --url URL` and for Cloudflare's edge, on loopback only.

It prints what the real one prints, and whatever is added to the file `say` in its folder. Each run
has a new address, and describes itself in `run-N.json`.
"""

import json
import os
import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

VISITOR = "203.0.113.7"


def log(text, level="INF"):
    print(f"2026-01-01T20:00:00Z {level} {text}", file=sys.stderr, flush=True)


def pour(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


def forward(visitor, port):
    """One request or socket, with the headers that Cloudflare documents."""
    with suppress(OSError), visitor, socket.create_connection(("127.0.0.1", port)) as origin:
        received = b""
        while b"\r\n\r\n" not in received and (data := visitor.recv(65536)):
            received += data
        head, _, body = received.partition(b"\r\n\r\n")
        lines = head.decode("latin-1").split("\r\n")
        upgrade = any(line.lower().startswith("upgrade:") for line in lines)
        ours = ("cf-connecting-ip:", "connection:", "x-forwarded-proto:")
        lines = [line for line in lines if not line.lower().startswith(ours)] + [
            f"Cf-Connecting-Ip: {VISITOR}",
            f"X-Forwarded-For: {VISITOR}",
            "X-Forwarded-Proto: https",
            f"Connection: {'Upgrade' if upgrade else 'close'}",
        ]
        origin.sendall("\r\n".join(lines).encode("latin-1") + b"\r\n\r\n" + body)
        threading.Thread(target=pour, args=[visitor, origin], daemon=True).start()
        pour(origin, visitor)


def accept(edge, port):
    while True:
        threading.Thread(target=forward, args=[edge.accept()[0], port], daemon=True).start()


def main(folder, *arguments):
    folder = Path(folder)
    assert arguments[:2] == ("tunnel", "--url"), arguments
    port = int(arguments[2].removeprefix("http://127.0.0.1:"))
    number = len(list(folder.glob("run-*.json"))) + 1
    edge = socket.create_server(("127.0.0.1", 0))
    threading.Thread(target=accept, args=[edge, port], daemon=True).start()
    run = {
        "pid": os.getpid(),
        "arguments": arguments,
        "variables": list(os.environ),
        "port": port,
        "edge": edge.getsockname()[1],
        "host": f"four-odd-words-{number}.trycloudflare.com",
    }
    (folder / "say").write_text("")
    (folder / "draft").write_text(json.dumps(run))
    (folder / "draft").replace(folder / f"run-{number}.json")
    log("Read the terms of use (https://www.cloudflare.com/website-terms/)")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if not (folder / "silent").exists():
        log(f"|  https://{run['host']}    |")
        log("Registered tunnel connection connIndex=0 protocol=quic")
    with (folder / "say").open() as more:
        for _ in range(30_000):
            if line := more.readline():
                print(line, end="", file=sys.stderr, flush=True)
            time.sleep(0.02)


if __name__ == "__main__":
    main(*sys.argv[1:])
