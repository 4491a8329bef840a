"""The longest that one table's move waits, while another table does something large.

python -m benchmarks.server_stalls [--postgres] [--pictures 300]
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from statistics import median

from PIL import Image

from tests.support.api import Table, client
from tests.support.postgres import Postgres
from tests.support.server import Server, wait_for
from thdaw.hosting.backups import Backups
from thdaw.hosting.secret import host_secret
from thdaw.store import Store, exports, locate
from thdaw.store.archives import content_of
from thdaw.store.writing_rows import Row, item_of
from thdaw.story.archive import Archive, PictureFiles
from thdaw.story.items import Picture
from thdaw.story.pictures import scaled
from thdaw.tables import creating

from . import writing

PATIENCE = 300


def large_export(pictures: int) -> bytes:
    """The large campaign of `writing`, with this many photographs."""
    noise = Image.frombytes("RGB", (200, 150), os.urandom(90_000)).resize((800, 600))
    noise.save(file := BytesIO(), "PNG")
    art, campaign = scaled(file.getvalue()), writing.campaign(1, 2000)
    size, gm = len(art.small) + len(art.whole), campaign.state.room.gm
    files = {f"art{n}": PictureFiles(art.small, art.whole) for n in range(pictures)}
    written = (item_of(Row(**row)) for row in campaign.content["thdaw_writing"])
    items = [Picture(id, gm, 0, art.width, art.height, size) for id in files]
    items += [each for each in written if not isinstance(each, Picture)]
    campaign = replace(campaign, content=content_of(Archive(tuple(items), files).tied_up()))
    with tempfile.TemporaryDirectory() as folder, Store(locate(Path(folder))) as store:
        return exports.exact(store, creating.save(store, campaign).id)


def beside(table: Table, name: str, work: Callable[[], object]) -> object:
    """Rolls a die fifty times a second for as long as the work takes."""
    waits, began = [], time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not waits or not working.done():
            start = time.perf_counter()
            table.do("gm", "roll_die")
            waits.append(1000 * (time.perf_counter() - start))
            time.sleep(0.02)
    took = time.perf_counter() - began
    print(f"| {name} | {took:.1f} | {median(waits):.0f} | {max(waits):.0f} |", flush=True)
    return working.result()


def measure(server: Server, backups: Backups, file: bytes) -> None:
    cookie = {"cookie": f"thdaw_host={host_secret(server.data)}"}
    with client(server.url) as http, client(server.url, headers=cookie) as host:
        table, host.timeout = Table.demo(http), PATIENCE
        pieces = (file[start : start + 2**16] for start in range(0, len(file), 2**16))

        def fetch(path: str, **headers: str) -> None:
            with host.stream("GET", path, headers=headers) as answer:
                for _ in answer.raise_for_status().iter_raw():
                    pass

        print("| Beside | Takes s | Median ms | Longest ms |\n|---|--:|--:|--:|")
        beside(table, "Nothing", lambda: time.sleep(3))
        made = beside(table, "An import", lambda: host.post("/api/tables/import", content=pieces))
        large = Table(host, made.raise_for_status().json())
        gm = {"authorization": f"Bearer {large.tokens['gm']}"}
        beside(table, "A download", lambda: fetch(f"/api/tables/{large.id}/export", **gm))
        beside(table, "A backup", lambda: fetch("/host/backup"))
        beside(table, "A deletion", lambda: large.request("gm", "DELETE").raise_for_status())
        form = {"backup": wait_for(backups.files)[-1].name}
        back = beside(table, "A restore", lambda: host.post(f"/host/restore/{large.id}", data=form))
        assert back.status_code == 303, back.text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--pictures", type=int, default=300)
    flags = parser.parse_args()
    file = large_export(flags.pictures)
    print(f"The campaign's file has {len(file) / 1e6:.0f} MB.")
    with ExitStack() as held:
        folder = Path(held.enter_context(tempfile.TemporaryDirectory()))
        database = held.enter_context(Postgres()).new_database() if flags.postgres else ""
        settings = {"THDAW_DATABASE": database, "THDAW_DATA": folder / "data"}
        server = held.enter_context(Server(folder, env=settings))
        measure(server, Backups(locate(server.data, database), server.data), file)


if __name__ == "__main__":
    main()
