"""A screen as a whole document."""

from typing import NamedTuple

from markupsafe import Markup

from thdaw.present.device import Device, device_of
from thdaw.present.people import is_gm
from thdaw.present.screens import Model
from thdaw.rules import View

from .reader import Reader


class Document(NamedTuple):
    title: str
    content: Markup
    preferences: tuple[tuple[str, str], ...]
    #: Every address in a table's components is relative to that table.
    table_id: str = ""
    classes: str = ""
    #: What the page's script needs to know.
    data: tuple[tuple[str, str], ...] = ()


class SiteScreen(NamedTuple):
    page: Model
    device: Device


def site_document(reader: Reader, page: Model, title: str = "") -> str:
    render = reader.components.render
    content = render(SiteScreen(page, device_of(reader.words, reader.preferences, ["theme"])))
    title = f"{title} · thdaw" if title else "thdaw"
    return render(Document(title, content, tuple(reader.preferences.items())))


def table_document(
    reader: Reader,
    table_id: str,
    view: View,
    page: str,
    screen: Model,
    /,
    *,
    overlay: bool = False,
    **data: str,
) -> str:
    classes = ["screen-page" if page == "screen" else f"table {page}-page"]
    classes += ["gm"] * is_gm(view) + ["overlay"] * overlay
    # Whatever the page asks of the table says whose seat it is asking from.
    seat = f"seat={view.you.seat}" + (f"&as={view.you.character}" if view.you.acting else "")
    data |= {"seat": "page=screen" if page == "screen" else seat, "genre": view.campaign.genre}
    document = Document(
        f"{reader.words(f'page.nav.{page}')} · {reader.words.apart(view.name)}",
        reader.components.render(screen),
        tuple(reader.preferences.items()),
        table_id,
        " ".join(classes),
        tuple(data.items()),
    )
    return reader.components.render(document)
