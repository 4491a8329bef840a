"""Moves a second at 100 busy tables of five, beside boardgame.io.

python benchmarks/server_moves.py
"""

import argparse

import server_load as load


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--alone", action="store_true", help="leave out boardgame.io")
    flags = parser.parse_args()
    load.install_node_packages()
    servers = {"thdaw": load.thdaw()}
    if not flags.alone:
        servers["boardgame.io, file store"] = load.peer(on_file=True)
        servers["boardgame.io, in memory"] = load.peer(on_file=False)
    rows = {}
    for name, starting in servers.items():
        with starting as server:
            rows[name] = load.measure(server, load.make_tables(server, flags.tables), flags.seconds)
    load.show(rows)
    ours = rows["thdaw"]
    for name, row in rows.items():
        if name.startswith("boardgame.io"):
            speed = ours.moves_per_second / row.moves_per_second
            memory = ours.peak_megabytes / row.peak_megabytes
            print(f"Beside {name}: {speed:.2f} times the rate, {memory:.2f} times the memory.")


if __name__ == "__main__":
    main()
