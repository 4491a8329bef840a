"""`thdaw print`: sheets, the reference or the Chronicle, as a file."""

import os
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from thdaw import printing, rules
from thdaw.errors import Missing, excerpt
from thdaw.printing.book import Written
from thdaw.store import Store, history
from thdaw.store.chronicle import told_in, translator_of
from thdaw.store.files import replacing

from .hosting import Data, Database, Output, open_store
from .shared import BadInput, Json, Lang, words_of
from .terminal import say, say_json

Kind = Literal["character", "campaign", "reference", "chronicle"]


def run(
    kind: Annotated[
        Kind,
        typer.Argument(metavar="character|campaign|reference|chronicle", help="print.option.kind"),
    ],
    output: Output,
    table: Annotated[
        str | None, typer.Option("--table", metavar="ID", help="print.option.table")
    ] = None,
    only: Annotated[
        str | None, typer.Option("--only", metavar="J|Q|K|CARD", help="print.option.only")
    ] = None,
    gm: Annotated[bool, typer.Option("--gm", help="print.option.gm")] = False,
    paper: Annotated[
        Literal["a4", "letter"] | None,
        typer.Option(
            "--paper", metavar="a4|letter", case_sensitive=False, help="print.option.paper"
        ),
    ] = None,
    data: Data = None,
    database: Database = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    words = words_of(lang)
    if table is None and (gm or kind == "chronicle"):
        raise BadInput("print.error.needs_table", what="--gm" if gm else kind)
    if only is not None and kind != "character":
        raise BadInput("print.error.only_for_characters")
    markdown = output.suffix.lower() in (".md", ".markdown")
    if markdown and kind != "chronicle":
        raise BadInput("print.error.only_pdf", file=output)
    size = paper or _local_paper()
    with ExitStack() as held:
        view = None
        if table is not None:
            store = held.enter_context(open_store(data, database))
            state = _load(store, table, output)
            view = rules.view(state, rules.Seat(state.room.gm) if gm else rules.SCREEN)
            if translator := translator_of(store, table, words.language):
                view = translator.view(view)
        if kind == "character":
            content = printing.character_sheets(words, view, paper=size, only=_chosen(only, view))
        elif kind == "campaign":
            content = printing.campaign_sheet(words, view, paper=size)
        elif kind == "reference" or view is None or table is None:
            content = printing.reference(words, view, paper=size)
        else:
            lines, reading = told_in(words.language, store, table, view)
            written = Written(reading, partial(store.writing.picture, table))
            if markdown:
                content = printing.chronicle_markdown(words, view, lines, written=written)
            else:
                content = printing.chronicle_pdf(words, view, lines, paper=size, written=written)
    with replacing(output) as draft:
        draft.write_bytes(content)
    if as_json:
        say_json({"file": str(output), "kind": kind, "bytes": len(content)})
    else:
        say(words("print.done", file=output))


def _local_paper() -> str:
    locales = (os.environ.get(name) for name in ("LC_ALL", "LC_PAPER", "LANG"))
    locale = next(filter(None, locales), "")
    if sys.platform == "win32" and not locale:
        return _windows_paper()
    return printing.paper_for(locale)


if sys.platform == "win32":
    import ctypes

    _LOCALE_IPAPERSIZE = 0x100A
    _LETTER_OR_LEGAL = ("1", "5")

    def _windows_paper() -> str:
        """Windows sets no such variables, but its regional settings name a paper."""
        size = ctypes.create_unicode_buffer(8)
        ctypes.windll.kernel32.GetLocaleInfoEx(None, _LOCALE_IPAPERSIZE, size, len(size))
        return "letter" if size.value in _LETTER_OR_LEGAL else "a4"


def _chosen(only: str | None, view: rules.View | None) -> str | None:
    if only is None or only.strip().upper() in ("J", "Q", "K"):
        return only and only.strip().upper()
    face = rules.parse_card(only)
    if view is None:
        raise BadInput("print.error.needs_table", what=f"--only {face}")
    return face


def _load(store: Store, table: str, output: Path) -> rules.State:
    store.refuse_own_file(output)
    loaded = history.load(store, table)
    if loaded is None:
        raise Missing("server.no_table", table=excerpt(table))
    return loaded.state
