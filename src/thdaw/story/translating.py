"""A table's prepared texts in one reader's language, and what that reader sends in the table's.

It is given only what a seat may already see, so it cannot show the translation of a secret.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from thdaw.rules import (
    Card,
    Challenge,
    Character,
    Command,
    Line,
    Option,
    Phrase,
    StartMission,
    State,
    View,
)
from thdaw.rules.engine.fields import validate
from thdaw.rules.moves.defences import standing_defences
from thdaw.rules.seat.view import ChallengeView, Sheet, Undoable
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.rules.values.challenge import Difficulty, Result
from thdaw.rules.values.copying import replace
from thdaw.rules.values.refusal import Param, Refusal

from .items import Dossier, Entry, Obstacle, Translation
from .phrasebook import Phrasebook
from .prepared_texts import (
    DEFENCE_NAME,
    EPILOGUE,
    MISSION_NAME,
    NARRATED,
    TEXTS,
    names_a_character,
    place_of,
    reworded,
    reworded_aim,
)
from .reading import Reading
from .searching import folded, matches
from .sheet_texts import sheet_of

T = TypeVar("T")
Said = TypeVar("Said", Line, Phrase)
#: What a Challenge copies from the preparation.
_CALLED = ("stake", "facing", "deed")
#: The parameters that name a Target, a Weak Point and one of the campaign's own abilities.
_NAMED = frozenset({"target", "point", "own"})
_QUOTED = _NAMED | {"text", "name"}
#: The lines whose `text` and `name` are the GM's. In others they may be a player's.
_QUOTING = frozenset(
    f"story.{code}"
    for code in (
        *("stake", "deed"),
        *("defence_revealed", "defence_down", "defence_stands", "defence_aimed"),
    )
)
#: The lines whose `text` has a place of its own.
_PLACED = {"story.mission_named": MISSION_NAME, "story.epilogue": EPILOGUE}
#: Several moves' worth, for a full table.
_REMEMBERED = 256


class Translator:
    """What it is given again, it gives as the same object, so that whoever shows it can skip it."""

    def __init__(self, translation: Translation) -> None:
        self.translation = translation
        self._book = Phrasebook(translation.texts)
        self._made: OrderedDict[tuple[object, ...], tuple[object, Any]] = OrderedDict()

    def view(self, view: View) -> View:
        return self._once(self._view, view)

    def reading(self, reading: Reading, gm_seat: str) -> Reading:
        return self._once(self._reading, reading, gm_seat)

    def value(self, value: T) -> T:
        """Any of `TEXTS`, or a tuple of them."""
        return reworded(value, self._at)

    def _at(self, place: str, text: str) -> str:
        """The players call each other by name, so that is the same on every screen."""
        return text if names_a_character(place) else self._book.at(place, text)

    def lines(self, lines: Iterable[Line]) -> tuple[Line, ...]:
        return tuple([self.line(each) for each in lines])

    def line(self, line: Said) -> Said:
        if place := _PLACED.get(line.code):
            text = self._book.at(place, str(line.params["text"]))
            return replace(line, params={**line.params, "text": text})
        names = _QUOTED if line.code in _QUOTING else _NAMED
        if names.isdisjoint(line.params):
            return line
        say, new = self._book.anywhere, dict[str, Any](line.params)
        for name in names.intersection(new):
            new[name] = tuple(map(say, new[name])) if name == "point" else say(new[name])
        return replace(line, params=new)

    def refusal(self, refusal: Refusal) -> dict[str, Param]:
        """Its parameters, with each prepared name as the reader knows it."""
        return dict(self.line(Phrase(refusal.code, refusal.params)).params)

    def entries(self, entries: Iterable[Entry], gm_seat: str) -> tuple[Entry, ...]:
        return tuple([self._entry(each, gm_seat) for each in entries])

    def originals_with(self, words: Sequence[str]) -> list[str]:
        """The texts whose translations have all these words."""
        texts = self._book.translations.items()
        return [original for original, text in texts if matches(folded(text), words)]

    def original(self, text: str) -> str:
        """What to store for the GM's words, so that a prepared text read out keeps its versions."""
        return self._book.original(text)

    def original_title(self, text: str) -> str:
        return self._book.original_at(MISSION_NAME, text)

    def meant(self, old: object, texts: Mapping[str, str], state: State) -> dict[str, str]:
        """What to store for some fields of `old`. One that is as it was shown is not rewritten."""
        return {name: self._meant(old, name, text, state) for name, text in texts.items()}

    def command(self, command: Command, state: State) -> Command:
        """A command from this reader, with each prepared text as it was laid out."""
        validate(command)
        texts = {name: it for name, it in vars(command).items() if it and type(it) is str}
        if sheet := sheet_of(state, command):
            return replace(command, **self.meant(sheet, texts, state))
        if isinstance(command, StartMission):
            return replace(command, name=self.original_title(command.name))
        own = {name: self._book.original(texts[name]) for name in _CALLED if name in texts}
        if "defence" in texts:
            own["defence"] = self._defence(texts["defence"], state)
        changes: dict[str, Any] = own
        return replace(command, **changes) if changes else command

    def _defence(self, aim: str, state: State) -> str:
        """The defence that the reader knows by this card and name, as the table knows it."""
        targets = zip(TARGET_CARDS, state.campaign.targets, strict=True)
        every = (f"{card} {it.name}" for card, each in targets for it in each.defences)
        aims = (*standing_defences(state.campaign), *every)
        return next((each for each in aims if reworded_aim(each, self._book.at) == aim), aim)

    def _meant(self, old: Any, name: str, text: str, state: State) -> str:
        if isinstance(old, Obstacle) and name == "defence":
            return self._defence(text, state)
        if isinstance(old, Entry) and name == "text" and _is_narration(old):
            place = NARRATED
        elif type(old) in TEXTS and name in TEXTS[type(old)][1]:
            place = place_of(old, name)
        else:
            return text
        stored: str = getattr(old, name)
        if self._book.translates(stored, text) or self._book.at(place, stored) == text:
            return stored
        return self._book.original_at(place, text)

    def _once(self, make: Callable[..., T], source: object, *more: object) -> T:
        # The source is kept too, so that nothing else can come to have its id.
        key = (id(source), make.__name__, *more)
        made = self._made.get(key)
        if made is None:
            made = self._made[key] = source, make(source, *more)
            if len(self._made) > _REMEMBERED:
                self._made.popitem(last=False)
        else:
            self._made.move_to_end(key)
        result: T = made[1]
        return result

    def _view(self, view: View) -> View:
        once, campaign = self._once, self._once(self.value, view.campaign)
        gm = view.you.role == "gm"
        if campaign.abilities:
            view = self._naming_abilities(view)
        return replace(
            view,
            name=campaign.name,
            campaign=campaign,
            sheets=once(self._sheets, view.sheets),
            characters=once(self._characters, view.characters),
            mission=view.mission and once(self.value, view.mission),
            missions=once(self.value, view.missions),
            challenge=view.challenge and once(self._running, view.challenge),
            suspended=view.suspended and once(self._running, view.suspended),
            recent=once(self._results, view.recent),
            story=once(self.lines, view.story),
            highlights=once(self.lines, view.highlights),
            undo=view.undo and once(self._undo, view.undo),
            # Players' plans are among them.
            stakes=once(self._stakes, view.stakes) if gm else view.stakes,
        )

    def _naming_abilities(self, view: View) -> View:
        return replace(
            view,
            options=self._options(view.options),
            forms=self._options(view.forms),
            others=self._options(view.others),
            question=view.question and self.line(view.question),
        )

    def _options(self, options: tuple[Option, ...]) -> tuple[Option, ...]:
        return tuple([replace(each, label=self.line(each.label)) for each in options])

    def _sheets(self, sheets: dict[Card, Sheet]) -> dict[Card, Sheet]:
        return {
            face: replace(sheet, character=self._once(self.value, sheet.character))
            for face, sheet in sheets.items()
        }

    def _characters(self, characters: dict[Card, Character]) -> dict[Card, Character]:
        return {face: self._once(self.value, who) for face, who in characters.items()}

    def _running(self, it: ChallengeView) -> ChallengeView:
        facts = self._once(self._challenge, it.facts)
        return replace(it, facts=facts, difficulty=self._difficulty(it.difficulty))

    def _results(self, results: tuple[Result, ...]) -> tuple[Result, ...]:
        return tuple(replace(each, challenge=self._challenge(each.challenge)) for each in results)

    def _challenge(self, it: Challenge) -> Challenge:
        say = self._book.anywhere
        return replace(
            it,
            defence=reworded_aim(it.defence, self._book.at),
            fixed=it.fixed and self._difficulty(it.fixed),
            mission=self.value(it.mission),
            stake=it.stake if it.stake_is_a_plan else say(it.stake),
            facing=say(it.facing),
            deed=say(it.deed),
        )

    def _difficulty(self, it: Difficulty) -> Difficulty:
        terms = (
            replace(each, text=self._book.at(DEFENCE_NAME, each.text)) if each.text else each
            for each in it.terms
        )
        return replace(it, terms=tuple(terms))

    def _undo(self, undo: Undoable) -> Undoable:
        return replace(undo, lines=self.lines(undo.lines))

    def _stakes(self, stakes: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(self._book.anywhere, stakes))

    def _reading(self, reading: Reading, gm_seat: str) -> Reading:
        return reading._replace(
            entries=self._once(self.entries, reading.entries, gm_seat),
            dossiers=self._once(self._dossiers, reading.dossiers),
            clocks=self._once(self.value, reading.clocks),
        )

    def _dossiers(self, dossiers: Mapping[str, Dossier]) -> dict[str, Dossier]:
        return {id: self.value(each) for id, each in dossiers.items()}

    def _entry(self, entry: Entry, gm_seat: str) -> Entry:
        if _is_narration(entry):
            return replace(entry, text=self._book.anywhere(entry.text))
        if entry.speaker and entry.seat == gm_seat:
            return replace(entry, speaker=self._book.anywhere(entry.speaker))
        return entry


def _is_narration(entry: Entry) -> bool:
    """Only the GM writes with no name."""
    return not (entry.face or entry.speaker or entry.kind == "ending")


def as_sent(
    stored: Mapping[str, str], meant: Mapping[str, str], sent: Mapping[str, str]
) -> dict[str, str]:
    """What a writer's fields are to show: their own words, unless a merge has added any."""
    return {name: sent[name] if meant.get(name) == text else text for name, text in stored.items()}
