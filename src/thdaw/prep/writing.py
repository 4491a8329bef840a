"""Writing a set-up file that invites editing."""

import tomlkit
from tomlkit.items import String, Table

from thdaw.rules import SETTINGS, Campaign, MakeCharacter, StartMission, Target, View
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.words import DEFAULT_LANGUAGE, Words, words_for

from .reading import FORMAT, VERSION
from .setup import Setup, setup_of


def write_setup(source: View | Setup, language: str = DEFAULT_LANGUAGE) -> bytes:
    """A set-up, or the one that the GM's view gives, in UTF-8 with comments in `language`."""
    setup = setup_of(source) if isinstance(source, View) else source
    words, campaign = words_for(language), setup.campaign
    file = tomlkit.document()
    file.add(tomlkit.comment(words("prep.comment.head")))
    file.update(format=FORMAT, version=VERSION)
    file.add(tomlkit.nl())
    file.update(name=campaign.name, genre=campaign.genre)
    for key in ("setting", "notes", "gm_notes", "limits"):
        file[key] = _long_text(getattr(campaign, key))
    targets = tomlkit.aot()
    for card, target in zip(TARGET_CARDS, campaign.targets, strict=True):
        targets.append(_target(words, card, target))
    file["target"] = targets
    file["weak_points"] = _weak_points(words, campaign)
    file["house_rules"] = _house_rules(setup)
    if setup.characters:
        file["character"] = [_character(each) for each in setup.characters]
    if setup.first_mission:
        file["first_mission"] = _first_mission(setup.first_mission)
    file["end"] = tomlkit.table()
    return tomlkit.dumps(file).encode()


def _long_text(text: str) -> String:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return tomlkit.string(f"{text}\n", multiline=True) if text else tomlkit.string("")


def _target(words: Words, card: str, target: Target) -> Table:
    defences = tomlkit.array().multiline(bool(target.defences))
    for defence in target.defences:
        line = tomlkit.inline_table()
        line.update(name=defence.name, blocks=[suit.value for suit in defence.blocks])
        if defence.known:
            line["known"] = True
        defences.append(line)
    table = tomlkit.table()
    table.add(tomlkit.comment(words("prep.comment.target", card=card)))
    table.update(name=target.name, defences=defences)
    return table


def _weak_points(words: Words, campaign: Campaign) -> Table:
    table = tomlkit.table()
    table.add(tomlkit.comment(words("prep.comment.weak_points")))
    table.update({point.card: point.name for point in campaign.weak_points})
    table["discovered"] = [point.card for point in campaign.weak_points if point.discovered]
    return table


def _house_rules(setup: Setup) -> Table:
    table = tomlkit.table()
    for name, values in SETTINGS.items():
        table[name] = tomlkit.string(getattr(setup.settings, name)).comment(" | ".join(values))
    return table


def _character(character: MakeCharacter) -> dict[str, object]:
    fields = character.as_json() | {"weak_suit": character.weak_suit.value}
    return {key: value for key, value in fields.items() if key not in ("type", "seat")}


def _first_mission(mission: StartMission) -> dict[str, str]:
    aim = mission.weak_point if mission.target is None else TARGET_CARDS[mission.target]
    return {"name": mission.name, "aim": aim or ""}
