"""`thdaw gm-link`: a new link for a table's GM."""

import asyncio

from thdaw.store import Store
from thdaw.tables import Tables, link

from .hosting import BaseUrl, Data, Database, TableId, base_of_links, open_store
from .shared import Json, Lang, words_of
from .terminal import say, say_json


def run(
    table: TableId,
    data: Data = None,
    database: Database = None,
    base_url: BaseUrl = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    words = words_of(lang)
    base = base_of_links(base_url, data, database)
    with open_store(data, database) as store:
        token = asyncio.run(_issue(store, table))
    address = link(base, table, token)
    if as_json:
        say_json({"id": table, "token": token, "link": address})
    else:
        say(words("server.gm_link.issued"), address)


async def _issue(store: Store, table_id: str) -> str:
    async with Tables(store) as tables:
        return await tables.new_gm_token(table_id)
