"""Dealing a mission: one entry of the tables for each of its parts, written out as dossiers."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, TypeVar
from zlib import crc32

from thdaw.rules import SUITS, Campaign, Card
from thdaw.rules.moves.defences import standing_defences
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story.items import FATES, LEADS, OUTCOMES, Approach, Clock, Dealt, Dossier, Obstacle
from thdaw.words import words_for

from . import tables
from .phrasing import filled, in_a_sentence, literal
from .tables import Entry

Piece = Dossier | Clock
P = TypeVar("P", Dossier, Clock)
#: In the order of play. There is one `defence` for each that stands, and the `setback` is where
#: a failure at the `site` leads.
PARTS = ("contact", "defence", "site", "setback", "twist", "finale", "extraction", "clock")
#: What the other parts quote of the site.
QUOTED = ("keeper", "where", "heart", "title")
#: An average run of bad luck nearly fills the clock.
_CARDS_A_TICK, _CLOCK_FOR_A_WEAK_POINT, _CLOCK_FOR_A_TARGET = 3, 4, 6


def digest_of(piece: Piece) -> str:
    """Of all that a GM can write in it. Showing it, or ticking it, is not writing."""
    if isinstance(piece, Clock):
        words: list[object] = [piece.name, piece.move]
    else:
        words = [piece.name, piece.text, piece.secret, piece.picture]
        for each in piece.obstacles:
            words += [each.name, each.success, each.fold, each.failure]
            words += [f"{it.text} {it.suit} {it.difficulty} {it.stake}" for it in each.approaches]
    return f"{crc32(repr(words).encode()):x}"


def is_rewritten(piece: Piece) -> bool:
    return piece.dealt is None or piece.dealt.digest != digest_of(piece)


def sealed(piece: P, dealt: Dealt) -> P:
    return replace(piece, dealt=replace(dealt, digest=digest_of(piece)))


def defences_at(campaign: Campaign, aim: Card) -> list[str]:
    return [each for each in standing_defences(campaign) if each.startswith(f"{aim} ")]


def leading(scene: Dossier, leads: Mapping[str, Any]) -> Dossier:
    return replace(scene, obstacles=tuple(replace(it, **leads) for it in scene.obstacles))


class Dealer:
    """For one mission. `earlier` is all that this campaign has been dealt, the oldest first."""

    def __init__(
        self,
        campaign: Campaign,
        aim: Card,
        language: str,
        genre: str,
        earlier: Iterable[Dealt],
        rng: Random,
        new_id: Callable[[], str],
        named: Callable[[str], str] = str,
    ) -> None:
        #: A name on the campaign sheet, in the language that is dealt in.
        self._named = named
        self._campaign, self._aim, self._language, self._genre = campaign, aim, language, genre
        self._rng, self._new_id, self._words = rng, new_id, words_for(language)
        self._used = [each.entry for each in earlier]
        self._missions = len({each for each in self._used if ".site." in each})
        self._site: Entry = {}

    def mission(self, own: Dossier) -> tuple[Dossier, list[Dossier], Clock]:
        """The aim's `own` dossier with its blanks filled, the new dossiers, and the clock."""
        site = self.draw("site")
        self.set_at(site)
        hand = [
            self.draw("contact"),
            *(self.draw("defence", each) for each in defences_at(self._campaign, self._aim)),
            site,
            *map(self.draw, ("setback", "twist", "finale", "extraction")),
        ]
        dossiers = _linked([dossier for each in hand for dossier in self.dossiers(each)])
        return self._completed(own), dossiers, self.clock(self.draw("clock"))

    def set_at(self, site: Dealt | None) -> None:
        """The other parts name the site, and its keeper."""
        found = site and tables.entry(self._language, site.entry)
        self._site = found or self._entry(self.draw("site"))

    def draw(self, part: str, defence: str = "") -> Dealt:
        """What is written for this campaign or its genre goes first, and then what is common."""
        keys = self._choices(part, defence)
        fresh = [each for each in keys if each not in self._used]
        if fresh and fresh[0] == _tailored(defence):
            key = fresh[0]
        elif fresh:
            key = self._rng.choice([it for it in fresh if it.startswith(self._genre)] or fresh)
        else:
            last = {key: at for at, key in enumerate(self._used)}
            key = min(keys, key=last.__getitem__)
        self._used.append(key)
        return Dealt(part, key, self._genre, self._language, defence=defence)

    def draw_after(self, old: Dealt) -> Dealt:
        """The next that is unused, so that redealing goes through them all before any returns."""
        keys = self._choices(old.part, old.defence)
        at = keys.index(old.entry) if old.entry in keys else -1
        others = [each for each in keys[at + 1 :] + keys[: max(at, 0)] if each != old.entry]
        key = next((each for each in others if each not in self._used), others[0])
        return replace(old, entry=key, language=self._language)

    def _choices(self, part: str, defence: str) -> list[str]:
        table = {"defence": "flaw", "finale": "showdown" if self._at_target else "prize"}
        keys = list(tables.entries(self._language, self._genre, table.get(part, part)))
        return [*filter(None, [_tailored(defence)]), *keys]

    def dossiers(self, dealt: Dealt) -> list[Dossier]:
        """Its scene comes first, and leads nowhere yet."""
        entry = self._entry(dealt)
        if dealt.part == "site":
            self._site = entry
        return [sealed(each, dealt) for each in self._written(dealt, entry)]

    def clock(self, dealt: Dealt) -> Clock:
        entry = self._entry(dealt)
        clock = Clock(
            self._new_id(),
            entry["name"],
            _CLOCK_FOR_A_TARGET if self._at_target else _CLOCK_FOR_A_WEAK_POINT,
            secret=True,
            move=self._filled(entry["move"]),
            cards_a_tick=_CARDS_A_TICK,
            mission=self._aim,
        )
        return sealed(clock, dealt)

    @property
    def _at_target(self) -> bool:
        return self._aim in TARGET_CARDS

    def _entry(self, dealt: Dealt) -> Entry:
        entry = tables.entry(self._language, dealt.entry)
        assert entry
        return entry

    def _written(self, dealt: Dealt, entry: Entry) -> Iterator[Dossier]:
        part, defence = dealt.part, self._named(dealt.defence.partition(" ")[2])
        before = {
            "contact": self._briefing(),
            "defence": f"**{literal(defence)}**",
            "site": entry.get("look", ""),
            "finale": self._site["heart"],
        }.get(part, "")
        who = f"**{entry['person']}.** {entry['wants']}" if "person" in entry else ""
        note = f"dealing.note.{'showdown' if part == 'finale' and self._at_target else part}"
        said = {key: self._filled(it) for key, it in entry.items() if isinstance(it, str)}
        ways = tuple(
            Approach(entry[suit]["text"], suit, entry[suit]["difficulty"], said["stake"])
            for suit in SUITS
        )
        obstacle = Obstacle(
            self._new_id(),
            defence or entry["name"],
            ways,
            **{outcome: said[outcome] for outcome in OUTCOMES},
            defence=dealt.defence,
            finishing=part == "finale" and self._at_target,
        )
        hint = f"*{self._words(note)}*" if self._words.has(note) else ""
        yield Dossier(
            self._new_id(),
            "scene",
            entry["name"],
            _paragraphs(before, said["text"]),
            _paragraphs(self._filled(who), said.get("secret", ""), hint),
            mission=self._aim,
            obstacles=(obstacle,),
            extraction=part == "extraction",
        )
        if "place" in entry:
            yield Dossier(self._new_id(), "place", said["place"], said["look"], mission=self._aim)
        if "person" in entry:
            about = said["person"], said["who"], said["wants"]
            yield Dossier(self._new_id(), "person", *about, mission=self._aim)

    def _briefing(self) -> str:
        if self._at_target:
            return self._filled(self._in_turn("target_briefing"))
        name = self._named(self._campaign.weak_point(self._aim).name)
        tailored = tables.entry(self._language, tables.written_for("hook", name))
        hook = tailored["text"] if tailored else self._in_turn("any_hook")
        text = self._filled(f"{hook} {self._in_turn('weak_point_briefing')}")
        return f"**{literal(name)}**\n{text}" if name else text

    def _in_turn(self, table: str) -> str:
        lines: list[str] = tables.lines(self._language, table)
        return lines[(self._missions + crc32(self._campaign.name.encode())) % len(lines)]

    def _completed(self, own: Dossier) -> Dossier:
        own = replace(own, mission_name=own.mission_name or self._site["title"])
        if not self._at_target:
            return own
        endings = tables.lines(self._language, "ending")
        at = TARGET_CARDS.index(self._aim) + crc32(self._campaign.name.encode())
        texts = [getattr(own, it) or self._filled(endings[at % len(endings)][it]) for it in FATES]
        return replace(own, captured=texts[0], converted=texts[1], eliminated=texts[2])

    def _filled(self, text: str) -> str:
        names = {**quoted(self._site), "target": self._target()}
        return filled(self._language, text, names)

    def _target(self) -> str:
        """Behind a Weak Point is the first Target who still stands."""
        targets = self._campaign.targets
        if self._at_target:
            name, nameless = targets[TARGET_CARDS.index(self._aim)].name, "dealing.the_target"
        else:
            name = next((it.name for it in targets if it.name and not it.fate), "")
            nameless = "dealing.the_house"
        name = self._named(name)
        return literal(in_a_sentence(self._language, name)) if name else self._words(nameless)


def quoted(site: Entry) -> dict[str, str]:
    return {name: site["person" if name == "keeper" else name] for name in QUOTED}


def _tailored(defence: str) -> str:
    return defence and tables.written_for("defence", defence.partition(" ")[2])


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _linked(dossiers: Sequence[Dossier]) -> list[Dossier]:
    """Every outcome moves on. Only a failure at the site goes by way of the setback."""
    scenes = [each for each in dossiers if each.kind == "scene"]
    linked = {}
    for at, scene in enumerate(scenes[:-1]):
        leads = dict.fromkeys(LEADS, scenes[at + 1].id)
        if scene.dealt and scene.dealt.part == "site":
            leads |= dict.fromkeys(("after_success", "after_fold"), scenes[at + 2].id)
        linked[scene.id] = leading(scene, leads)
    return [linked.get(each.id, each) for each in dossiers]
