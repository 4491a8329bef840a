"""Reading a set-up file."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from thdaw.rules import (
    SETTINGS,
    SUITS,
    Campaign,
    Defence,
    MakeCharacter,
    Malformed,
    Settings,
    StartMission,
    Target,
    WeakPoint,
)
from thdaw.rules.engine.fields import PARAGRAPH_LENGTH, SENTENCE_LENGTH
from thdaw.rules.moves.board import MOST_DEFENCES
from thdaw.rules.values.cards import (
    CHARACTER_FACES,
    SUIT_OF,
    TARGET_CARDS,
    WEAK_POINT_CARDS,
)
from thdaw.rules.values.own_rules import RULING_TOPICS, Rulings
from thdaw.story.items import DIAMONDS, Dossier
from thdaw.words import DEFAULT_LANGUAGE, LANGUAGES

from ..setup import Setup, mission_at
from . import lenient_toml, names
from .decoding import decode_text
from .entries import Entry, plain
from .languages import translations_of
from .limits import MOST_BYTES, too_big
from .own_abilities import AbilityReader
from .reading_story import DIAMOND_FIELDS, TARGET_FIELDS, StoryReader, clocks_of
from .zipping import is_zip, unzipped

FORMAT, VERSION = "thdaw-setup", 2

_NOTES = ("setting", "notes", "gm_notes", "limits", "ending")
_TOP = (
    *("format", "version", "name", "genre", *_NOTES),
    *("target", "weak_points", "house_rules", "character", "first_mission"),
    *("rulings", "ability", "dossier", "clock", "end"),
)
_CHARACTER = (
    *("face", "name", "ability", "weak_suit", "pronouns", "concept"),
    *("weapon", "weapon_concealed", "tool", "tool_concealed", "standby", "picture"),
)
_FORMAT_LINE = re.compile(r"^\W*format\W+thdaw\W?setup", re.IGNORECASE | re.MULTILINE)
_FIRST_FIELD = re.compile(r"\W{0,9}(format|version|name)\W{0,9}=|\[end\]", re.IGNORECASE)
_weak_point_card = partial(names.card, among=WEAK_POINT_CARDS)


def read_setup(
    data: bytes, language: str = DEFAULT_LANGUAGE, pictures: Mapping[str, bytes] | None = None
) -> Setup:
    """Raises `Malformed`, with the line or the field, for a file that cannot be trusted.

    It is TOML, or a zip of that and its pictures. `pictures` are any that came apart, by name.
    """
    if is_zip(data):
        data, pictures = unzipped(data)
    if len(data) > MOST_BYTES:
        raise too_big()
    table, files = _checked_table(decode_text(data)), pictures or {}
    language = language if language in LANGUAGES else DEFAULT_LANGUAGE
    setup = _setup(table, language, files)
    others = {each: _setup(table, each, files) for each in LANGUAGES if each != language}
    return replace(setup, translations=translations_of(setup, language, others))


def _setup(table: Mapping[str, Any], language: str, pictures: Mapping[str, bytes]) -> Setup:
    top = Entry(table, _TOP, language=language)
    # Every prefix of a TOML file is likely to be valid TOML, so only a last line can show a cut.
    if not top.has("end"):
        raise Malformed("prep.setup.no_end")
    top.entry("end", ())
    setting, notes, gm_notes, limits, ending = map(top.notes, _NOTES)
    story, own = StoryReader(pictures), AbilityReader(top)
    listed = top.entries("target", ("name", "defences", *TARGET_FIELDS), len(TARGET_CARDS))
    targets = [_target(each, card, story) for card, each in zip(TARGET_CARDS, listed, strict=False)]
    campaign = Campaign(
        name=top.needed("name"),
        setting=setting,
        genre=names.genre(top.text("genre")) or top.text("genre"),
        notes=notes,
        gm_notes=gm_notes,
        limits=limits,
        ending=ending,
        targets=(*targets, *[Target()] * (3 - len(targets))),
        weak_points=_weak_points(top, story),
        rulings=_rulings(top.entry("rulings", RULING_TOPICS)),
        abilities=own.abilities,
    )
    settings = _settings(top.entry("house_rules", SETTINGS))
    dossiers = story.dossiers(top)
    return Setup(
        campaign,
        settings,
        _characters(top, story, own),
        _first_mission(top, dossiers),
        dossiers=dossiers,
        clocks=clocks_of(top),
        pictures=story.used,
        portraits=tuple(story.portraits),
    )


def _checked_table(text: str) -> dict[str, Any]:
    """What kind of file it is comes first: a newer one's fields would only confuse."""
    if not text.strip():
        raise Malformed("prep.setup.empty")
    starts = _starts(text)
    if text.lstrip().startswith("{") or not any(map(_FORMAT_LINE.match, starts)):
        fields = {(found[1] or "").lower() for found in map(_FIRST_FIELD.match, starts) if found}
        forgotten = fields and "format" not in fields
        raise Malformed("prep.setup.no_format" if forgotten else "prep.setup.foreign")
    table = lenient_toml.parse(text)
    header = Entry({k: v for k, v in table.items() if plain(k) in _TOP[:2]}, _TOP[:2])
    if not header.has("format"):
        raise Malformed("prep.setup.no_format")
    if plain(header.text("format")) != plain(FORMAT):
        raise Malformed("prep.setup.foreign")
    version = _version(header.needed("version"))
    if version and version > VERSION:
        raise Malformed("prep.setup.newer", found=version, known=VERSION)
    header.one("version", lambda _: version, map(str, range(1, VERSION + 1)))
    return table


def _version(text: str) -> int | None:
    found = re.fullmatch(r"([1-9][0-9]*)(?:[.,]0+)*", text)
    return int(found[1]) if found else None


def _starts(text: str) -> list[str]:
    return [line.strip()[:80] for line in text.split("\n")]


def _target(entry: Entry, card: str, story: StoryReader) -> Target:
    defences = entry.entries("defences", ("id", "name", "blocks", "known"), MOST_DEFENCES)
    story.add_diamond(card, entry)
    for each in defences:
        story.add_defence(card, each)
    return Target(entry.text("name"), defences=tuple(map(_defence, defences)))


def _defence(entry: Entry) -> Defence:
    blocked = entry.several("blocks", names.suit, SUITS) if entry.has("blocks") else SUITS
    blocks = tuple(suit for suit in SUITS if suit in blocked)
    return Defence(entry.needed("name"), blocks, known=entry.flag("known"))


def _weak_points(top: Entry, story: StoryReader) -> tuple[WeakPoint, ...]:
    entry = top.entry("weak_points", (*WEAK_POINT_CARDS, "discovered"), _weak_point_card)
    discovered = entry.several("discovered", _weak_point_card, WEAK_POINT_CARDS)
    points = []
    for card in WEAK_POINT_CARDS:
        if entry.has_section(card):
            section = entry.entry(card, ("name", *DIAMOND_FIELDS))
            story.add_diamond(card, section)
            name = section.text("name")
        else:
            name = entry.text(card)
        points.append(WeakPoint(card, name, card in discovered))
    return tuple(points)


def _settings(entry: Entry) -> Settings:
    chosen: dict[str, Any] = {
        name: entry.one(name, partial(names.setting_value, setting=name), values)
        for name, values in SETTINGS.items()
        if entry.has(name)
    }
    return Settings(**chosen)


def _rulings(entry: Entry) -> Rulings:
    return Rulings(*(entry.text(topic, PARAGRAPH_LENGTH, lines=True) for topic in RULING_TOPICS))


def _characters(top: Entry, story: StoryReader, own: AbilityReader) -> tuple[MakeCharacter, ...]:
    made: dict[str, MakeCharacter] = {}
    for entry in top.entries("character", _CHARACTER, len(CHARACTER_FACES)):
        face = entry.one("face", partial(names.card, among=CHARACTER_FACES), CHARACTER_FACES)
        if face in made:
            raise entry.wrong("face", "face_taken", text=face)
        weak_suit = entry.one("weak_suit", names.suit, SUITS)
        if weak_suit == SUIT_OF[face]:
            raise entry.wrong("weak_suit", "own_suit", text=face)
        story.add_portrait(face, entry)
        made[face] = MakeCharacter(
            face,
            entry.needed("name"),
            own.chosen(entry, face),
            weak_suit,
            pronouns=entry.text("pronouns"),
            concept=entry.text("concept", SENTENCE_LENGTH),
            weapon=entry.text("weapon"),
            weapon_concealed=entry.flag("weapon_concealed"),
            tool=entry.text("tool"),
            tool_concealed=entry.flag("tool_concealed"),
            standby=entry.flag("standby"),
        )
    return tuple(made.values())


def _first_mission(top: Entry, dossiers: tuple[Dossier, ...]) -> StartMission | None:
    if not top.has("first_mission"):
        return None
    entry = top.entry("first_mission", ("name", "aim"))
    aim = entry.text("aim") and entry.one("aim", partial(names.card, among=DIAMONDS), DIAMONDS)
    name = entry.text("name") or next((it.mission_name for it in dossiers if it.id == aim), "")
    return mission_at(aim, name)
