"""A set-up's dossiers, clocks and pictures, as the writing of a new table."""

from collections.abc import Callable
from dataclasses import replace

from thdaw import slow
from thdaw.errors import Invalid, TooLarge
from thdaw.story import pictures
from thdaw.story.archive import Archive, PictureFiles
from thdaw.story.items import Picture

from .art import as_pixels
from .lenient_toml import excerpt
from .setup import Setup


def laid_out(setup: Setup, gm_seat: str, now: int, new_id: Callable[[], str]) -> Archive:
    """Slow work if it has pictures, which are scaled like any that people bring."""
    made: dict[str, Picture] = {}
    files = {}
    for name, data in slow.counted(list(setup.pictures.items())):
        it = _scaled(name, data)
        size = len(it.small) + len(it.whole)
        made[name] = Picture(new_id(), gm_seat, now, it.width, it.height, size)
        files[made[name].id] = PictureFiles(it.small, it.whole)
    dossiers = (
        replace(each, picture=made[each.picture].id) if each.picture else each
        for each in setup.dossiers
    )
    return Archive((*made.values(), *dossiers, *setup.clocks), files)


def _scaled(name: str, data: bytes) -> pictures.Scaled:
    try:
        return pictures.scaled(as_pixels(data))
    except Invalid:
        raise Invalid("prep.picture.unreadable", text=excerpt(name)) from None
    except TooLarge:
        raise TooLarge(
            "prep.picture.too_large",
            text=excerpt(name),
            megabytes=pictures.MOST_BYTES // 2**20,
            millions=pictures.MOST_PIXELS // 10**6,
        ) from None
