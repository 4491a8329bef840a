"""Moves a second at 100 busy tables of five, beside boardgame.io.

python benchmarks/server_moves.py [--pages]
"""

import argparse
from dataclasses import astuple
from functools import partial
from itertools import product
from statistics import median

import server_load as load


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=10, help="of each turn")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--alone", action="store_true", help="leave out boardgame.io")
    parser.add_argument("--pages", action="store_true", help="also measure rendered pages")
    flags = parser.parse_args()
    load.install_node_packages()
    servers = {
        "thdaw, changed fields": (load.thdaw, "changes"),
        "thdaw, whole views": (load.thdaw, "views"),
    }
    if flags.pages:
        servers["thdaw, rendered pages"] = load.thdaw, "pages"
    if not flags.alone:
        servers["boardgame.io, file store"] = partial(load.peer, on_file=True), "peer"
        servers["boardgame.io, in memory"] = partial(load.peer, on_file=False), "peer"
    rounds = {name: [] for name in servers}
    # The servers take turns, since the machine's speed drifts.
    for _, (name, (start, client)) in product(range(flags.rounds), servers.items()):
        with start() as server:
            tables = load.make_tables(server, flags.tables)
            rounds[name].append(load.measure(server, tables, flags.seconds, client))
    load.show({name: _median(results) for name, results in rounds.items()})
    for (our_name, ours), (name, theirs) in product(rounds.items(), repeat=2):
        if our_name.startswith("thdaw") and name.startswith("boardgame.io"):
            pairs = zip(ours, theirs, strict=True)
            cpu = [our.cpu_ms_per_move / their.cpu_ms_per_move for our, their in pairs]
            print(f"{our_name} / {name}: CPU {median(cpu):.2f} ({min(cpu):.2f} to {max(cpu):.2f})")


def _median(results: list[load.Result]) -> load.Result:
    return load.Result(*map(median, zip(*map(astuple, results), strict=True)))


if __name__ == "__main__":
    main()
