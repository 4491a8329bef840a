"""Writing out the entries that were dealt, in one language and with the campaign's own names."""

import re
from collections.abc import Callable, Iterator
from typing import Any
from zlib import crc32

from thdaw.rules import SUITS
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story.items import DIAMONDS, FATES, OUTCOMES, Approach, Clock, Dealt, Dossier, Obstacle
from thdaw.words import words_for

from . import tables
from .phrasing import after_a_colon, filled, in_a_sentence, literal, with_a_small_article
from .tables import Entry
from .ties import Ties

#: What the other parts quote of the site.
QUOTED = ("keeper", "where", "heart", "title")
#: What a table's text may name of the campaign.
NAMED = ("target", "rival", "defence", "point", "prize", "person", "who")
#: An average run of bad luck nearly fills the clock.
_CARDS_A_TICK, _CLOCK_FOR_A_WEAK_POINT, _CLOCK_FOR_A_TARGET = 3, 4, 6
_EXCERPT = 300
_NAMELESS = {
    "target": "dealing.the_target",
    "behind": "dealing.the_house",
    "rival": "dealing.the_rival",
}
_SENTENCES = re.compile(r".*[.!?…][”»*]*(?=\s)")


def quoted(site: Entry) -> dict[str, str]:
    return {name: site["person" if name == "keeper" else name] for name in QUOTED}


def someone(language: str, house: str, name: str, part: str) -> str:
    """A Target as a sentence names them. One with no name goes by their `part` in the mission."""
    if name.strip():
        return in_a_sentence(language, name)
    phrase = filled(language, words_for(language)(_NAMELESS[part]), {"house": house})
    return phrase[0].lower() + phrase[1:]


def label(name: str) -> str:
    """Over what a scene's secret quotes of a dossier."""
    return f"**{literal(name.strip())}**\n" if name.strip() else ""


class Wording:
    """`own` gives one of the campaign's texts in this language. `site` also has the hook."""

    def __init__(
        self,
        language: str,
        ties: Ties,
        site: Dealt,
        own: Callable[[str], str],
        new_id: Callable[[], str],
    ) -> None:
        self._language, self._ties, self._own, self._new_id = language, ties, own, new_id
        self._words, self._aim = words_for(language), ties.aim
        self._site, self._hook = self._entry(site.entry), tables.entry(language, site.hook) or {}
        house, part = (
            tables.house(language, ties.campaign),
            "target" if ties.at_target else "behind",
        )
        self._names = quoted(self._site) | {
            "house": house,
            "target": someone(language, house, own(ties.target), part),
            "rival": someone(language, house, own(ties.rival), "rival"),
            "point": after_a_colon(language, own(ties.name)),
            "prize": self._hook.get("prize") or self._words("dealing.prize"),
        }

    def dossiers(self, dealt: Dealt) -> tuple[Dossier, ...]:
        """Its scene comes first, and leads nowhere yet."""
        return tuple(self._written(dealt, self._entry(dealt.entry)))

    def clock(self, dealt: Dealt) -> Clock:
        entry = self._entry(dealt.entry)
        return Clock(
            self._new_id(),
            entry["name"],
            _CLOCK_FOR_A_TARGET if self._ties.at_target else _CLOCK_FOR_A_WEAK_POINT,
            secret=True,
            move=self._filled(entry["move"]),
            cards_a_tick=_CARDS_A_TICK,
            mission=self._aim,
        )

    def for_blanks(self, own: Dossier) -> Dossier:
        """The aim's own dossier, with only the texts that it lacks."""
        texts = {"mission_name": self._site["title"]}
        if self._ties.at_target:
            ending = self._in_turn("ending")
            texts |= {each: self._filled(ending[each]) for each in FATES}
        blanks: dict[str, Any] = {name: it for name, it in texts.items() if not getattr(own, name)}
        return Dossier(own.id, own.kind, **blanks)

    def _entry(self, key: str) -> Entry:
        entry = tables.entry(self._language, key)
        assert entry
        return entry

    def _written(self, dealt: Dealt, entry: Entry) -> Iterator[Dossier]:
        part, at_target = dealt.part, self._ties.at_target
        card, _, name = dealt.defence.partition(" ")
        defence = self._own(name)
        about = {"defence": after_a_colon(self._language, defence)} if defence else {}
        said = {key: self._filled(it, **about) for key, it in entry.items() if isinstance(it, str)}
        text, notes = said["text"], ""
        if part == "contact":
            briefing, notes = self._briefing()
            text = _paragraphs(briefing, self._introduced("meet_contact", said), text)
        elif part == "defence":
            text, notes = self._against(dealt.defence, entry, about)
        elif part == "site":
            look = _sentences(said["look"], self._introduced("meet_keeper", said))
            text = _paragraphs(look, text)
        elif part == "finale":
            text, notes = _paragraphs(self._site["heart"], text), self._defences()
            if not at_target and self._ties.name.strip():
                gain = self._filled(self._beside(entry["success"] + entry["fold"], "gain"))
                said |= {each: f"{said[each]} {gain}" for each in ("success", "fold")}
        ways = tuple(
            Approach(entry[suit]["text"], suit, entry[suit]["difficulty"], said["stake"])
            for suit in SUITS
        )
        obstacle = Obstacle(
            self._new_id(),
            defence or entry["name"],
            ways,
            **{outcome: said[outcome] for outcome in OUTCOMES},
            defence=defence and f"{card} {defence}",
            finishing=part == "finale" and at_target,
        )
        who = f"**{said['person']}.** {said['wants']}" if "person" in entry else ""
        note = f"dealing.note.{'showdown' if part == 'finale' and at_target else part}"
        hint = self._words.has(note) and self._words(note, text=self._names["prize"])
        yield Dossier(
            self._new_id(),
            "scene",
            entry["name"],
            text,
            _paragraphs(who, said.get("secret", ""), notes, f"*{hint}*" if hint else ""),
            mission=self._aim,
            obstacles=(obstacle,),
            extraction=part == "extraction",
        )
        if "place" in entry:
            yield Dossier(self._new_id(), "place", said["place"], said["look"], mission=self._aim)
        if "person" in entry:
            person = said["person"], said["who"], said["wants"]
            yield Dossier(self._new_id(), "person", *person, mission=self._aim)

    def _introduced(self, table: str, said: dict[str, str]) -> str:
        """A keeper is named here, and a contact by the scene that follows."""
        name = with_a_small_article(self._language, said["person"])
        who = said["who"][0].lower() + said["who"][1:]
        return self._filled(self._in_turn(table), person=name, who=who)

    def _briefing(self) -> tuple[str, str]:
        """What is read out, and what only the GM is told: all that the players were not shown."""
        ties, hook = self._ties, self._hook
        if ties.at_target:
            lines = [self._in_turn("target_briefing")]
        else:
            named, text = ties.name.strip(), hook.get("text", "")
            lead = (
                self._beside(text, "weak_point_lead") if named else self._words("dealing.nameless")
            )
            lines = [lead, text, self._in_turn("weak_point_briefing")]
        lines, notes = [self._filled(each) for each in lines], []
        # A hook that was written for the Weak Point says what its dossier does.
        if ties.own.text and "about" not in hook:
            if ties.own.shown and not ties.at_target:
                lines.insert(1, _excerpt(self._own(ties.own.text)))
            else:
                notes.append(self._noted(ties.name, ties.own.text))
        if person := ties.person():
            line = self._about(person, self._in_turn("someone"))
            (lines if person.shown else notes).append(line)
            notes.append(self._noted(person.name, person.text))
        return _sentences(*lines), _paragraphs(*notes)

    def _against(self, defence: str, entry: Entry, about: dict[str, str]) -> tuple[str, str]:
        targets = zip(TARGET_CARDS, self._ties.campaign.targets, strict=True)
        every = [f"{card} {it.name}" for card, each in targets for it in each.defences]
        turn = every.index(defence) if defence in every else 0
        text = entry["text"]
        leads = "plain_defence_lead" if "{target}" in text else "defence_lead"
        lead = "" if "{defence}" in text else self._in_turn(leads, turn)
        lines, notes = [self._filled(each, **about) for each in (lead, text)], []
        tied = self._ties.of_defence(defence)
        if person := next((each for each in tied if each.kind == "person"), None):
            if person.shown:
                lines.append(self._about(person, self._in_turn("involved", turn)))
            cast = self._about(person, self._words("dealing.note.cast", text="{person}"))
            notes.append(f"*{cast}*")
        notes += [self._noted(each.name, each.text or each.secret) for each in tied]
        for text, number in self._ties.lines_about(defence):
            ours = self._own(text).splitlines()
            notes += [_excerpt(each) for each in ours[number : number + 1]]
        return _sentences(*lines), _paragraphs(*notes)

    def _defences(self) -> str:
        """The scene cannot know which will have fallen by then."""
        ties = self._ties
        own = (
            ties.campaign.targets[TARGET_CARDS.index(self._aim)].defences if ties.at_target else ()
        )
        names = [after_a_colon(self._language, self._own(it.name)) for it in own if it.standing]
        return self._words("dealing.still_standing", text="; ".join(names)) if names else ""

    def _about(self, person: Dossier, line: str) -> str:
        return self._filled(line, person=in_a_sentence(self._language, self._own(person.name)))

    def _noted(self, name: str, text: str) -> str:
        return label(self._own(name)) + _excerpt(self._own(text)) if text.strip() else ""

    def _beside(self, text: str, table: str) -> str:
        """A line to read next to `text`, which does not name the Target a second time."""
        lines = tables.lines(self._language, table)
        if "{target}" in text:
            lines = [each for each in lines if "{target}" not in each]
        line: str = self._one_of(lines)
        return line

    def _in_turn(self, table: str, turn: int | None = None) -> Any:
        return self._one_of(tables.lines(self._language, table), turn)

    def _one_of(self, lines: list[Any], turn: int | None = None) -> Any:
        """Each aim has another, from a start that differs between campaigns."""
        turn = DIAMONDS.index(self._aim) if turn is None else turn
        return lines[(turn + crc32(self._ties.campaign.name.encode())) % len(lines)]

    def _filled(self, text: str, **more: str) -> str:
        return filled(self._language, text, self._names | more)


def _excerpt(text: str) -> str:
    """Its first paragraph, or as many of that one's sentences as can be read at a glance."""
    line = text.strip().partition("\n")[0]
    if len(line) <= _EXCERPT:
        return line
    whole = _SENTENCES.match(line[:_EXCERPT])
    return whole[0] if whole else f"{line[:_EXCERPT].rsplit(' ', 1)[0]}…"


def _sentences(*texts: str) -> str:
    ended = (it + "." if it[-1].isalnum() else it for it in texts if it)
    return " ".join(ended)


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
