"""The group's rulings, each at the moment that it is for."""

from collections.abc import Iterator
from typing import NamedTuple

from thdaw.rules import Outcome, Rulings, View
from thdaw.words import Words
from thdaw.words.rulebook import RULED

_NONE = Rulings()
_ABOUT_HARM = ("protect", "box", "call-in-a-debt")
#: More would leave a phone no room for the cards.
_MOST = 2


class Ruling(NamedTuple):
    title: str
    text: str
    #: The section of the rules that has it.
    anchor: str


def ruling_of(view: View, words: Words, topic: str) -> Ruling | None:
    text = getattr(view.campaign.rulings, topic).strip()
    return Ruling(words(f"own.topic.{topic}"), text, RULED[topic][0]) if text else None


def rulings_now(view: View, words: Words) -> tuple[Ruling, ...]:
    if view.campaign.rulings == _NONE:
        return ()
    return tuple(filter(None, (ruling_of(view, words, topic) for topic in _moments(view))))[:_MOST]


def _moments(view: View) -> Iterator[str]:
    """The most pressing first."""
    if view.campaign.ended:
        yield "ending"
        return
    crew = [sheet.character for sheet in view.sheets.values()]
    told = {line.code for line in view.highlights}
    if any(who.status == "facing_fate" for who in crew):
        yield "facing_fate"
    bereft = view.you.role == "player" and not view.you.character
    if "story.character_lost" in told or (bereft and any(it.seat == view.you.seat for it in crew)):
        yield "new_character"
    if not view.mission and not view.challenge:
        if view.epilogue_due:
            yield "ending"
        if view.missions and view.missions[-1].status == "lost":
            yield "failed_mission"
    if view.prompt in _ABOUT_HARM or told & {"story.damaged", "story.box_ticked"}:
        yield "harm"
    running = view.challenge
    endings = [running.facts] if running else []
    # In a Help or a round of Reactions, the next Challenge takes the table from the last at once.
    if view.recent and not (running and running.cards):
        endings.append(view.recent[-1].challenge)
    if any(each.outcome is Outcome.CRITICAL_FAILURE for each in endings):
        yield "critical_failure"
