"""Writing a set-up file's dossiers and clocks, with ids that people can read."""

import re
from typing import Any

from thdaw.rules import Card, Defence
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story.items import FATES, OUTCOMES, Clock, Dossier, Obstacle

from ..setup import Setup
from .marks import mark_of
from .names import unique_id
from .reading_story import ID

Section = dict[str, Any]
#: An id that a table made up.
_RANDOM = re.compile("[a-z0-9]{20}")


def given(**fields: object) -> Section:
    return {key: value for key, value in fields.items() if value}


class StoryWriter:
    """A lead to a scene or a defence that has since gone is left out."""

    def __init__(self, setup: Setup) -> None:
        self._diamonds = {it.id: it for it in setup.dossiers if it.kind == "diamond"}
        self._dossiers = [it for it in setup.dossiers if it.kind != "diamond"]
        obstacles = [each for it in setup.dossiers for each in it.obstacles]
        led_to = {lead for each in obstacles for lead in each.leads.values()}
        taken = {
            it.id for it in self._dossiers if ID.fullmatch(it.id) and not _RANDOM.fullmatch(it.id)
        }
        self._ids = {id: id for id in taken}
        for each in self._dossiers:
            if each.id in led_to and each.id not in self._ids:
                self._ids[each.id] = unique_id(each.name, "scene", taken)
        self._scenes = {it.id: self._ids.get(it.id) for it in self._dossiers if it.kind == "scene"}
        aimed_at, taken = {each.defence for each in obstacles}, set()
        self._defences = {
            aim: unique_id(each.name, "defence", taken)
            for card, target in zip(TARGET_CARDS, setup.campaign.targets, strict=True)
            for each in target.defences
            if (aim := f"{card} {each.name}") in aimed_at
        }

    def defence(self, card: Card, defence: Defence) -> Section:
        return {
            **given(id=self._defences.get(f"{card} {defence.name}"), name=defence.name),
            "blocks": tuple(suit.value for suit in defence.blocks),
            **given(known=defence.known),
        }

    def diamond(self, card: Card) -> Section:
        dossier = self._diamonds.get(card)
        if dossier is None:
            return {}
        endings = {fate: getattr(dossier, fate) for fate in FATES if card in TARGET_CARDS}
        return given(mission=dossier.mission_name, **self._written(dossier), **endings)

    def dossiers(self) -> list[Section]:
        return [
            given(
                id=self._ids.get(each.id),
                kind=each.kind,
                mission=each.mission,
                extraction=each.extraction and each.kind == "scene",
                second_try=each.second_try and each.kind == "scene",
                name=each.name,
                former_name=[{"name": it.name} for it in each.former_names],
                **self._written(each),
                dealt=mark_of(each),
            )
            for each in self._dossiers
        ]

    def _written(self, dossier: Dossier) -> Section:
        return given(
            text=dossier.text,
            secret=dossier.secret,
            picture=dossier.picture,
            shown=dossier.shown,
            obstacle=[self._obstacle(each) for each in dossier.obstacles],
        )

    def _obstacle(self, obstacle: Obstacle) -> Section:
        leads = {key: self._scenes.get(id) for key, id in obstacle.leads.items()}
        if len(set(leads.values())) == 1:
            leads = {"next": leads["after_success"]}
        return given(
            name=obstacle.name,
            defence=self._defences.get(obstacle.defence),
            finishing=obstacle.finishing,
            **{outcome: getattr(obstacle, outcome) for outcome in OUTCOMES},
            **leads,
            approach=[
                {"text": it.text}
                | given(suit=it.suit.value, difficulty=it.difficulty, stake=it.stake)
                for it in obstacle.approaches
                if it.text or it.stake
            ],
        )


def clock_section(clock: Clock) -> Section:
    return given(
        name=clock.name,
        mission=clock.mission,
        size=clock.size,
        lost_cards=clock.cards_a_tick,
        secret=clock.secret,
        move=clock.move,
        dealt=mark_of(clock),
    )
