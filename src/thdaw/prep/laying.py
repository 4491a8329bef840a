"""A set-up's dossiers, clocks, pictures and translations, as the writing of a new table."""

from collections.abc import Callable
from dataclasses import replace

from thdaw import slow
from thdaw.errors import Invalid, TooLarge
from thdaw.story import pictures
from thdaw.story.archive import Archive, PictureFiles
from thdaw.story.drawings import drawing_in, size_of
from thdaw.story.items import Item, Outset, Picture, Ready

from .setup import Setup, aim_of, ids_at_a_table, known_defences
from .setup_files.lenient_toml import excerpt
from .setup_files.limits import picture_too_large


def laid_out(setup: Setup, gm_seat: str, now: int, new_id: Callable[[], str]) -> Archive:
    """Slow work if it brings pictures, which are scaled like any that people bring."""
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
    portraits = [replace(each, picture=made[each.picture].id) for each in setup.portraits]
    outset = {_outset(setup, {each.id: each.picture for each in portraits})} - {Outset()}
    items: tuple[Item, ...] = (
        *made.values(),
        *dossiers,
        *setup.clocks,
        *portraits,
        *outset,
        *setup.translations,
    )
    return Archive(items, files)


def _outset(setup: Setup, portraits: dict[str, str]) -> Outset:
    mission, ids = setup.first_mission, ids_at_a_table(setup.campaign.abilities)
    return Outset(
        shown=tuple(each.id for each in setup.dossiers if each.shown),
        known=known_defences(setup.campaign),
        discovered=tuple(each.card for each in setup.campaign.weak_points if each.discovered),
        standby=tuple(each.face for each in setup.characters if each.standby),
        first_mission=bool(mission),
        aim=aim_of(mission) if mission else None,
        mission_name=mission.name if mission else "",
        ready=tuple(
            Ready(
                each.face,
                each.name,
                ids.get(each.ability, each.ability),
                each.weak_suit,
                each.pronouns,
                each.concept,
                each.weapon,
                each.weapon_concealed,
                each.tool,
                each.tool_concealed,
                portraits.get(each.face, ""),
            )
            for each in setup.characters
            if each.standby
        ),
    )


def _scaled(name: str, data: bytes) -> pictures.Scaled:
    if drawing := drawing_in(data):
        return pictures.Scaled(data, data, *size_of(drawing))
    try:
        scaled = pictures.scaled(data)
    except Invalid:
        raise Invalid("prep.picture.unreadable", text=excerpt(name)) from None
    except TooLarge:
        raise picture_too_large(name) from None
    # Encoded again, a picture would get worse with each group that passed it on.
    ours = len(data) < 1.2 * len(scaled.whole) and pictures.size_if_ours(data)
    return scaled._replace(whole=data) if ours else scaled
