"""Writing a set-up file that invites editing."""

from typing import Any

from thdaw.rules import SETTINGS, MakeCharacter, Malformed, Target, View
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story.drawings import drawing_in
from thdaw.words import DEFAULT_LANGUAGE, Words, words_for

from ..setup import Setup, aim_of
from . import toml_shape
from .languages import with_versions
from .limits import MOST_BYTES
from .own_abilities import AbilityWriter
from .reading import FORMAT, VERSION
from .saving import setup_of
from .toml_lines import COMMENT, Remarked, toml_of
from .writing_story import Section, StoryWriter, clock_section, given
from .zipping import zipped


def write_setup(source: View | Setup, language: str = DEFAULT_LANGUAGE) -> bytes:
    """A set-up, or the one that the GM's view gives, in UTF-8 with comments in `language`.

    One that has pictures is a zip.
    """
    setup = setup_of(source) if isinstance(source, View) else source
    text = toml_of(_file(with_versions(setup), words_for(language)))
    _require_loadable(text)
    files = {name: data for name, data in setup.pictures.items() if drawing_in(data) != name}
    return zipped(text.encode(), files) if files else text.encode()


def _require_loadable(text: str) -> None:
    refusal = Malformed("prep.setup.too_much", most=MOST_BYTES // 1000)
    if len(text.encode()) > MOST_BYTES:
        raise refusal
    try:
        toml_shape.check(text)
    except toml_shape.Refused:
        raise refusal from None


def _file(setup: Setup, words: Words) -> Section:
    campaign, story = setup.campaign, StoryWriter(setup)
    own = AbilityWriter(campaign.abilities)
    portraits = {each.id: each.picture for each in setup.portraits}
    targets = zip(TARGET_CARDS, campaign.targets, strict=True)
    return {
        COMMENT: words("prep.comment.head"),
        "format": FORMAT,
        "version": VERSION,
        **{
            key: getattr(campaign, key)
            for key in ("name", "genre", "setting", "notes", "gm_notes", "ending", "limits")
        },
        "target": [_target(words, card, target, story) for card, target in targets],
        "weak_points": _weak_points(words, setup, story),
        "house_rules": {
            name: Remarked(getattr(setup.settings, name), " | ".join(values))
            for name, values in SETTINGS.items()
        },
        **given(
            rulings=given(**vars(campaign.rulings)),
            ability=own.sections(),
            character=[_character(it, portraits.get(it.face, ""), own) for it in setup.characters],
            first_mission=_first_mission(setup),
            dossier=story.dossiers(),
            clock=[clock_section(each) for each in setup.clocks],
        ),
        "end": {},
    }


def _target(words: Words, card: str, target: Target, story: StoryWriter) -> Section:
    return {
        COMMENT: words("prep.comment.target", card=card),
        "name": target.name,
        "defences": [story.defence(card, each) for each in target.defences] or (),
        **story.diamond(card),
    }


def _weak_points(words: Words, setup: Setup, story: StoryWriter) -> Section:
    section: dict[str, Any] = {COMMENT: words("prep.comment.weak_points")}
    for point in setup.campaign.weak_points:
        more = story.diamond(point.card)
        section[point.card] = {"name": point.name, **more} if more else point.name
    discovered = tuple(point.card for point in setup.campaign.weak_points if point.discovered)
    return section | {"discovered": discovered}


def _character(character: MakeCharacter, picture: str, own: AbilityWriter) -> Section:
    fields = character.as_json() | {"weak_suit": character.weak_suit.value}
    fields["ability"] = own.id_of(character.ability)
    kept = {key: value for key, value in fields.items() if key not in ("type", "seat")}
    return kept | given(picture=picture)


def _first_mission(setup: Setup) -> Section | None:
    mission = setup.first_mission
    if mission is None:
        return None
    aim = aim_of(mission) or ""
    named = any((each.id, each.mission_name) == (aim, mission.name) for each in setup.dossiers)
    return {"aim": aim} if named else {"name": mission.name, "aim": aim}
