"""`thdaw restore`: one campaign from a backup, as a new table."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from thdaw.errors import Missing, excerpt
from thdaw.hosting.backups import Backups, Version
from thdaw.store import locate
from thdaw.store.backup import campaign_from, campaigns_in
from thdaw.store.folder import data_folder
from thdaw.tables import creating
from thdaw.words import Words

from . import hosting
from .hosting import BaseUrl, Data, Database
from .shared import Json, Lang, words_of
from .terminal import say, say_json, say_table

_SHORTEST_ID = 4


def run(
    table: Annotated[str | None, typer.Argument(metavar="[ID]", help="server.restore.id")] = None,
    source: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="server.restore.source")
    ] = None,
    data: Data = None,
    database: Database = None,
    base_url: BaseUrl = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    words, base = words_of(lang), hosting.base_of_links(base_url, data, database)
    folder, url = hosting.place(data, database)
    backups = Backups(locate(folder, url), data_folder(folder))
    if source and not source.exists() and (backups.folder / source).exists():
        source = backups.folder / source
    if source:
        versions = [Version(source, campaign) for campaign in campaigns_in(source)]
    elif problem := backups.unreadable():
        raise problem
    else:
        versions = [version for campaign in backups.versions() for version in campaign]
    if table is None:
        _list(words, versions, source or backups.folder, as_json)
        return
    # The pages give the first letters of an id.
    begun = {each.campaign.id for each in versions if each.campaign.id.startswith(table)}
    table = begun.pop() if len(begun) == 1 and len(table) >= _SHORTEST_ID else table
    file = next((each.file for each in versions if each.campaign.id == table), None)
    if file is None:
        path = excerpt(source or backups.folder, 200)
        raise Missing("server.restore.not_in", table=excerpt(table), path=path)
    campaign, whole = campaign_from(file, table)
    with hosting.open_store(data, database, create=True) as store:
        restored = creating.save(store, campaign)
    if as_json:
        say_json(restored.as_json() | {"from": str(file)} | hosting.damage_in_json(whole))
        return
    say(words("server.restore.done", file=file.name), *hosting.damage_in_words(words, whole))
    say(words("server.import.done", name=restored.name, id=restored.id))
    say(*hosting.new_links(words, base, restored))


def _list(words: Words, versions: list[Version], place: Path, as_json: bool) -> None:
    if as_json:
        say_json(
            [
                {
                    "id": campaign.id,
                    "name": campaign.name,
                    "version": campaign.commands,
                    "played_at": datetime.fromtimestamp(campaign.played_at, UTC).isoformat(),
                    "file": str(file),
                }
                for file, campaign in versions
            ]
        )
    elif versions:
        header = [words(f"server.tables.{key}") for key in ("id", "name", "played")]
        header.append(words("server.tables.backup"))
        rows = [
            (it.id, it.name, f"{datetime.fromtimestamp(it.played_at):%Y-%m-%d %H:%M}", file.name)
            for file, it in versions
        ]
        say_table(header, rows, text=4)
        say("", words("server.restore.how", place=place), words("host.backups.keep_deleted"))
    else:
        say(words("server.restore.none", place=place))
