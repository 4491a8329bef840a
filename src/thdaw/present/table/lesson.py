"""Teaching by playing: a ready-made campaign's opening scenes, and the first game's tips."""

from thdaw import prep
from thdaw.rules import View
from thdaw.words import Words

#: After this many Challenges a newcomer has met all that the tips tell.
_CHALLENGES_WITH_TIPS = 6


def scenes_left(view: View, language: str) -> tuple[prep.Scene, ...] | None:
    """`None` unless this is a ready-made campaign's first mission."""
    scenes = prep.scenes(view.campaign.origin, language)
    if view.missions or not view.mission or not scenes:
        return None
    stakes = [scene.stake for scene in scenes]
    latest = next((stakes.index(text) for text in reversed(view.stakes) if text in stakes), None)
    return scenes[view.played if latest is None else latest + 1 :]


def tip_for(view: View, words: Words) -> str:
    name = _tip_name(view)
    if name is None:
        return ""
    suit = words(f"term.suit.{view.challenge.facts.suit}") if view.challenge else ""
    return words(f"page.tip.{name}", suit=suit)


def _tip_name(view: View) -> str | None:
    learning = view.campaign.origin == prep.DEMO and not view.missions
    playing = view.you.role == "gm" or view.you.character
    if not (learning and playing) or view.played >= _CHALLENGES_WITH_TIPS or view.paused:
        return None
    if not view.prompt:
        if view.recent and view.recent[-1].lost:
            return "lost"
        return "start" if view.you.role == "gm" and not view.played else None
    challenge = view.challenge
    if view.prompt != "turn" or not challenge:
        return None
    if challenge.cards:
        return "fold" if challenge.misses > 1 else "count" if view.played < 2 else None
    if not view.played:
        return "first_card"
    return "help" if challenge.facts.kind == "action" and not challenge.facts.helps else None
