"""What the server benchmarks share: starting each server, and putting it under load."""

import json
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

NODE = Path(__file__).parent / "node"
THDAW = [sys.executable, "-c", "from thdaw.cli import main; main()"]
FOURTH = {"face": "QC", "name": "Vera", "ability": "not-today", "weak_suit": "hearts"}


@dataclass(frozen=True)
class Running:
    kind: str
    process: psutil.Process
    port: int
    folder: Path


@dataclass(frozen=True)
class Result:
    moves_per_second: float
    p50_ms: float
    p99_ms: float
    cpu_ms_per_move: float
    kilobytes_per_move: float
    peak_megabytes: float


def install_node_packages() -> None:
    if not (NODE / "node_modules").exists():
        npm = shutil.which("npm") or sys.exit("These benchmarks need Node and npm.")
        flags = ["--no-package-lock", "--no-audit", "--no-fund"]
        subprocess.run([npm, "install", *flags], cwd=NODE, check=True)


@contextmanager
def _running(kind: str, command: list[str], port: int, folder: str) -> Iterator[Running]:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            if not process.stdout.readline():
                sys.exit(f"{kind} did not start")
            yield Running(kind, psutil.Process(process.pid), port, Path(folder))
        finally:
            process.terminate()
            process.communicate()


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def thdaw(*settings: str, database: str = "") -> Iterator[Running]:
    with tempfile.TemporaryDirectory() as folder:
        port = _free_port()
        store = ["--database", database] if database else ["--data", folder]
        flags = ["--no-browser", "--port", str(port), *store]
        settings = (f"XDG_DATA_HOME={folder}", *settings)
        with _running(
            "thdaw", ["env", *settings, *THDAW, "serve", *flags], port, folder
        ) as running:
            yield running


@contextmanager
def peer(*, on_file: bool) -> Iterator[Running]:
    with tempfile.TemporaryDirectory() as folder:
        port = _free_port()
        store = [f"{folder}/store"] if on_file else []
        command = ["env", "NODE_ENV=production", "node", str(NODE / "peer.js"), str(port), *store]
        with _running("peer", command, port, folder) as running:
            yield running


def client(server: Running) -> httpx.Client:
    return httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False, timeout=60)


def make_tables(server: Running, count: int) -> list[dict]:
    """For thdaw: the demo campaign, with a GM and four players who each have a character."""
    if server.kind == "peer":
        return [{"id": f"match-{number}"} for number in range(count)]
    with client(server) as http:

        def post(path: str, token: str, body: dict) -> dict:
            headers = {"authorization": f"Bearer {token}"} if token else {}
            return (
                http.post(f"/api/tables{path}", json=body, headers=headers)
                .raise_for_status()
                .json()
            )

        tables = []
        for number in range(count):
            made = post("", "", {"name": f"Table {number}", "demo": True})
            tokens = [seat["token"] for seat in made["seats"]]
            tokens.append(post(f"/{made['id']}/seats", tokens[0], {"name": "Vera"})["token"])
            command = {"type": "make_character", **FOURTH}
            post(f"/{made['id']}/commands", tokens[4], {"id": "fourth", "command": command})
            tables.append({"id": made["id"], "tokens": tokens})
        return tables


def _cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    """With their children's, living or not: PostgreSQL has one for each connection."""
    for _ in range(100):
        # One that ends while they are being read would be counted twice, or not at all.
        with suppress(psutil.NoSuchProcess):
            children = [child for each in processes for child in each.children()]
            return sum(sum(each.cpu_times()[:4]) for each in (*processes, *children))
    sys.exit("A server has ended.")


def measure(
    server: Running,
    tables: list[dict],
    seconds: float,
    client: str,
    pace: float = 0,
    beside: Sequence[psutil.Process] = (),
) -> Result:
    """Without a `pace`, each table moves as soon as all five seats have seen its last move.

    The CPU time and memory of the processes `beside` the server count as its own.
    """
    processes = (server.process, *beside)
    file = server.folder / "plan.json"
    timing = {"warm_up_ms": 3000, "run_ms": seconds * 1000, "pace_ms": pace * 1000}
    file.write_text(
        json.dumps({"client": client, "ports": [server.port], "tables": tables} | timing)
    )
    with subprocess.Popen(["node", NODE / "load.js", file], stdout=subprocess.PIPE) as load:
        load.stdout.readline()
        cpu = _cpu_seconds(processes)
        peak, until = 0, time.monotonic() + seconds
        while time.monotonic() < until - 0.1:
            peak = max(peak, sum(each.memory_info().rss for each in processes))
            time.sleep(0.1)
        load.stdout.readline()
        cpu = _cpu_seconds(processes) - cpu
        found = json.loads(load.stdout.readline() or sys.exit("The load generator failed."))
    moves = found["moves"]
    return Result(
        moves / seconds,
        found["p50_ms"],
        found["p99_ms"],
        1000 * cpu / moves,
        found["bytes"] / moves / 1000,
        peak / 2**20,
    )


def show(rows: dict[str, Result]) -> None:
    print("| Server | Moves/s | p50 ms | p99 ms | CPU ms/move | KB/move | Peak MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, row in rows.items():
        print(
            f"| {name} | {row.moves_per_second:.0f} | {row.p50_ms:.1f} | {row.p99_ms:.1f} "
            f"| {row.cpu_ms_per_move:.2f} | {row.kilobytes_per_move:.1f} "
            f"| {row.peak_megabytes:.0f} |"
        )
