"""What a set-up will hold, before the GM saves it."""

from collections import Counter
from typing import NamedTuple

from thdaw.prep import Setup
from thdaw.story.items import KINDS
from thdaw.words import LANGUAGES, Words
from thdaw.words.prose import upper_first


class SetupPanel(NamedTuple):
    contents: tuple[str, ...]
    #: What the tick box for the characters says, if there are any.
    characters: str


def setup_panel_of(words: Words, setup: Setup, with_crew: Setup) -> SetupPanel:
    """`setup` is without this group's characters."""
    campaign, kinds = setup.campaign, Counter(each.kind for each in setup.dossiers)
    sheet = {
        "targets": sum(bool(each.name) for each in campaign.targets),
        "defences": sum(len(each.defences) for each in campaign.targets),
        "weak_points": sum(bool(each.name) for each in campaign.weak_points),
        "ready": len(setup.characters),
    }
    story: dict[str, int] = {kind: kinds[kind] for kind in KINDS}
    story["obstacles"] = sum(len(each.obstacles) for each in setup.dossiers)
    story["clocks"] = len(setup.clocks)
    story["pictures"] = len({each.picture for each in setup.dossiers} - {""})
    rules = {"house_rules": 1, "rulings": sum(map(bool, vars(campaign.rulings).values()))}
    rules["abilities"] = len(campaign.abilities)
    texts = {
        key: bool(getattr(campaign, key))
        for key in ("setting", "gm_notes", "ending", "notes", "limits")
    }
    contents = [
        words.listed([words(f"prep.holds.{key}", count=int(n)) for key, n in line.items() if n])
        for line in (sheet, story, texts, rules)
        if any(line.values())
    ]
    used = {language for each in setup.translations for language in (each.id, each.made_in)}
    if names := [words.locale.languages[each] for each in LANGUAGES if each in used]:
        contents.append(words("prep.holds.languages", names=words.listed(names)))
    crew = words.listed([it.name for it in with_crew.characters if it not in setup.characters])
    return SetupPanel(
        tuple(map(upper_first, contents)), crew and words("prep.save.characters", names=crew)
    )
