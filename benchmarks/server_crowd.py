"""Latency with 1,000 tables of five that each move every ten seconds, beside boardgame.io.

python benchmarks/server_crowd.py
"""

import argparse
import re
import resource
import time

import server_load as load

PACE = 10
IDLE_SECONDS = 2


def tables_in_memory(server: load.Running) -> int:
    with load.client(server) as http:
        return int(re.search(r"^thdaw_tables_open (\d+)", http.get("/metrics").text, re.M)[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--client", choices=("views", "changes", "pages"), default="views")
    parser.add_argument("--alone", action="store_true", help="leave out boardgame.io")
    flags = parser.parse_args()
    load.install_node_packages()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    rows = {}
    with load.thdaw(f"THDAW_LIMIT_IDLE_SECONDS={IDLE_SECONDS}") as server:
        tables = load.make_tables(server, flags.tables)
        rows["thdaw"] = load.measure(server, tables, flags.seconds, flags.client, PACE)
        time.sleep(IDLE_SECONDS + 3)
        left = tables_in_memory(server)
    if not flags.alone:
        with load.peer(on_file=False) as server:
            tables = load.make_tables(server, flags.tables)
            rows["boardgame.io, in memory"] = load.measure(
                server, tables, flags.seconds, "peer", PACE
            )
    load.show(rows)
    print(f"Tables in thdaw's memory once their players had left: {left}")


if __name__ == "__main__":
    main()
