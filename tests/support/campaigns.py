"""Finding what is unfinished in a prepared campaign. Each fault is a sentence for its writer."""

import re
from pathlib import Path

from thdaw.prep.setup_files.entries import plain
from thdaw.story.dossiers import name_of
from thdaw.story.items import DIAMONDS, FATES, OUTCOMES
from thdaw.words import LANGUAGES

_MANUAL = (Path(__file__).parents[2] / "docs" / "setup-files.md").read_text(encoding="utf-8")
#: The manual's complete set-up file.
EXAMPLE = re.search(r"```toml\n(.*?)```", _MANUAL, re.DOTALL)[1]

#: The fields that are no prose.
_CODES = {
    *("format", "genre", "id", "kind", "picture", "blocks", "discovered", "house_rules", "aim"),
    *("face", "ability", "weak_suit", "suit", "defence", "next", "rank", "effect", "per"),
    "after",
    *(f"after_{outcome}" for outcome in OUTCOMES),
}
_LONGEST_PROPER_NAME = 3


def faults_of(setup):
    campaign = setup.campaign
    by_id = {each.id: each for each in setup.dossiers}
    for each in (*campaign.targets, *campaign.weak_points):
        if not each.name:
            yield f"no name: {each}"
    for card in DIAMONDS:
        scenes = {id: it for id, it in by_id.items() if it.kind == "scene" and it.mission == card}
        if not scenes:
            continue
        aim = by_id.get(card)
        if not (aim and aim.mission_name):
            yield f"{card}: its mission has no name"
        if aim and card[0] in "JQK" and not all(getattr(aim, fate) for fate in FATES):
            yield f"{card}: {name_of(aim, campaign)} lacks an ending"
        reached = set()
        yield from _followed(scenes, next(iter(scenes)), (), reached)
        yield from (f"{id}: nothing leads to it" for id in scenes if id not in reached)


def _followed(scenes, id, path, reached):
    """An outcome that leads nowhere goes on to the scene's next obstacle, so the last must lead."""
    if id in path:
        yield f"{id}: play can go round for ever, by {' > '.join((*path, id))}"
    if id in reached:
        return
    reached.add(id)
    scene = scenes[id]
    if not scene.text:
        yield f"{id}: it has no text"
    if not scene.obstacles:
        yield f"{id}: it has no obstacle"
    for obstacle in scene.obstacles:
        where = f"{id} › {obstacle.name}"
        if not any(each.text for each in obstacle.approaches):
            yield f"{where}: it has no approach"
        for outcome in OUTCOMES:
            lead = getattr(obstacle, f"after_{outcome}")
            if not getattr(obstacle, outcome):
                yield f"{where}: {outcome} has no text"
            if lead in scenes:
                yield from _followed(scenes, lead, (*path, id), reached)
            elif lead:
                yield f"{where}: {outcome} leads out of the mission"
            elif obstacle is scene.obstacles[-1] and not scene.extraction:
                yield f"{where}: {outcome} is a dead end"


def untranslated(value, place=()):
    """In a file's TOML. Only a short `name`, such as a person's, may be alike in all languages."""
    where, key = " › ".join(map(str, place)), place[-1] if place else ""
    if key in _CODES and not (key == "defence" and isinstance(value, list)):
        return
    if isinstance(value, list):
        for number, each in enumerate(value, 1):
            label = each.get("id", number) if isinstance(each, dict) else number
            yield from untranslated(each, (*place[:-1], f"{key} {label}"))
    elif isinstance(value, dict) and not value.keys() & set(LANGUAGES):
        for name, each in value.items():
            yield from untranslated(each, (*place, name))
    elif isinstance(value, dict | str) and value and value not in DIAMONDS:
        texts = [value.get(it, "") if isinstance(value, dict) else value for it in LANGUAGES]
        proper = key == "name" and len(texts[0].split()) <= _LONGEST_PROPER_NAME
        if not all(texts) or (len(set(map(plain, texts))) < len(texts) and not proper):
            yield f"{where}: not in every language"
