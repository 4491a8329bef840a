"""One and two server processes on PostgreSQL, beside one on SQLite, with pages, talk and pictures.

python -m benchmarks.server_processes [--tables 100] [--pace 0]
"""

import argparse
import resource
from contextlib import ExitStack

import psutil

from tests.support.postgres import Postgres
from thdaw.story.drawings import png_of

from . import server_load as load

#: For each: whether it has PostgreSQL, its processes, and whether a table's seats are spread.
HOSTS = {
    "SQLite": (False, 1, False),
    "PostgreSQL, one process": (True, 1, False),
    "PostgreSQL, two, routed by table": (True, 2, False),
    "PostgreSQL, two, seats spread": (True, 2, True),
}
SCENES = 2


def add_scenes(server: load.Running, tables: list[dict]) -> None:
    art = png_of("meridian-casino.svg", 1200)
    with load.client(server) as http:
        for table in tables:
            path, gm = f"/api/tables/{table['id']}", f"Bearer {table['tokens'][0]}"
            http.headers["authorization"], table["scenes"] = gm, []
            for number in range(SCENES):
                picture = http.post(f"{path}/pictures", content=art).raise_for_status().json()
                scene = {
                    "kind": "scene",
                    "name": f"Scene {number}",
                    "text": "Fog. " * 60,
                    **picture,
                }
                made = http.post(f"{path}/dossiers", json=scene).raise_for_status().json()
                table["scenes"].append(picture | made)


def run(flags: argparse.Namespace, on_postgres: bool, count: int, spread: bool) -> load.Result:
    with ExitStack() as held:
        database, beside = "", []
        if on_postgres:
            postgres = held.enter_context(Postgres())
            database = postgres.new_database()
            pid = (postgres.folder / "data" / "postmaster.pid").read_text().split()[0]
            beside.append(psutil.Process(int(pid)))
        servers = [held.enter_context(load.thdaw(database=database)) for _ in range(count)]
        tables = load.make_tables(servers[0], flags.tables)
        add_scenes(servers[0], tables)
        for number, table in enumerate(tables):
            table["ports"] = [servers[(number + seat * spread) % count].port for seat in range(5)]
        beside += [each.process for each in servers[1:]]
        return load.measure(servers[0], tables, flags.seconds, "story", flags.pace, beside)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--pace", type=float, default=0, help="seconds between a table's moves")
    flags = parser.parse_args()
    load.install_node_packages()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    load.show({name: run(flags, *host) for name, host in HOSTS.items()})


if __name__ == "__main__":
    main()
