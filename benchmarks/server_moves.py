"""Moves a second at 100 busy tables of five, beside boardgame.io.

python benchmarks/server_moves.py [--pages]
"""

import argparse
from itertools import product

import server_load as load


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--alone", action="store_true", help="leave out boardgame.io")
    parser.add_argument("--pages", action="store_true", help="also measure rendered pages")
    flags = parser.parse_args()
    load.install_node_packages()
    servers = {
        "thdaw, changed fields": (load.thdaw(), "changes"),
        "thdaw, whole views": (load.thdaw(), "views"),
    }
    if flags.pages:
        servers["thdaw, rendered pages"] = load.thdaw(), "pages"
    if not flags.alone:
        servers["boardgame.io, file store"] = load.peer(on_file=True), "peer"
        servers["boardgame.io, in memory"] = load.peer(on_file=False), "peer"
    rows = {}
    for name, (starting, client) in servers.items():
        with starting as server:
            tables = load.make_tables(server, flags.tables)
            rows[name] = load.measure(server, tables, flags.seconds, client)
    load.show(rows)
    for (our_name, ours), (name, row) in product(rows.items(), repeat=2):
        if our_name.startswith("thdaw") and name.startswith("boardgame.io"):
            speed = ours.moves_per_second / row.moves_per_second
            memory = ours.peak_megabytes / row.peak_megabytes
            cpu = ours.cpu_ms_per_move / row.cpu_ms_per_move
            print(f"{our_name} / {name}: CPU {cpu:.2f}, rate {speed:.2f}, memory {memory:.2f}")


if __name__ == "__main__":
    main()
