"""From the play's lines and the journal to the Chronicle's chapters."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, NamedTuple

from thdaw.rules import GM, Line, View
from thdaw.rules.engine.events import NOTES
from thdaw.rules.moves.undo import undone_versions
from thdaw.story.items import Entry
from thdaw.story.moments import Event, accounts, answered_version, event_in, played_hands, scenes_in
from thdaw.story.quoting import quotable
from thdaw.story.telling import (
    CALLED,
    ENDED,
    MISSION,
    MISSION_END,
    SESSION,
    Dated,
    codes,
    interleaved,
    without_card,
)
from thdaw.words import Words, name_of, names_in, names_when, say

from .asides import before_a_correction, unplayed
from .book import Chapter, Figure, Heading, Margin, Person, Prose, Told, Written
from .challenges import Challenge
from .drafts import Breach, Call, Draft, Drafted, Joining, ReadOut, Return, once, passages_of
from .read_out import UNSCRIPTED, as_it_went, what_stands

_TURNING_POINTS = codes("character_lost weak_point_claimed set_compromised cleared_compromised")
#: Lines that are the story itself. Any other is mechanics, and goes in the margin.
_PROSE = codes("faces_fate survived detail renamed weak_point_discovered")
#: Said better by what comes with them.
_SILENT = codes(
    "help_offered help_declined preparation_lapsed reshuffled harm_dealt spared advances_earned "
    "outcome_set campaign_ended no_extraction defence_stands weak_point_unclaimed card_moved "
    "weak_point_corrected defence_aimed swap added_in tempted rulings_changed ability_added "
    "ability_changed abilities_reworded ability_removed sent_back offer_withdrawn"
)
#: The same at the start of every mission.
_ROUTINE = ("ability.well-laid-plans.told", "ability.shortcut.told", "ability.insider.told")
#: These are about the Challenge that has just ended, even if it was a Help and another is open.
_AFTERMATH = ("story.cards_lost", "ability.by-a-hair.told")
#: What a Challenge costs, which the GM may get round to only after closing the evening.
_HARM = codes("damaged box_ticked faces_fate survived character_lost face_left")
#: How many wordings the catalogue has of harm.
_HURTS = 3


class _Close(NamedTuple):
    """Where an evening's summary or the next one's heading begins, and the Challenge before it."""

    at: int
    latest: Challenge | None


def chapters_of(words: Words, view: View, lines: Iterable[Line], written: Written) -> list[Chapter]:
    every = list(lines)
    standing = what_stands(every)
    told = accounts(standing, written.reading.entries)
    placed = {entry.id for entries in told.values() for entry in entries}
    others = [entry for entry in written.reading.entries if entry.id not in placed]
    others, untrue = as_it_went(every, standing, others)
    hands = played_hands(standing, others, scenes_in(written.reading))
    editor = _Editor(words, view, written, undone_versions(every), told, hands)
    for each in interleaved([Dated(it, 0) for it in standing], others):
        if not isinstance(each, Entry):
            editor.line(each.line)
        elif each.id in untrue:
            editor.corrected(Prose("narration", each.text))
        else:
            editor.entry(each)
    return editor.finished()


class _Editor:
    """Takes the story in its order. A Challenge is worded last, since it can still be corrected."""

    def __init__(
        self,
        words: Words,
        view: View,
        written: Written,
        undone: Container[object],
        told: Mapping[Event, list[Entry]],
        hands: Mapping[Event, Entry],
    ) -> None:
        self._words, self._names, self._undone = words, names_in(view), undone
        #: The players' sentences, each of which is printed with the event that it answers.
        self._untold = dict(told)
        #: A raised hand is part of the story only if it is played.
        self._hands, self._played = hands, {each.id for each in hands.values()}
        self._dossiers = {id: each for id, each in written.reading.dossiers.items() if each.shown}
        self._chapters: list[tuple[Chapter, Draft]] = []
        self._getaway = Told("play", words("print.told.extraction"))
        self._begin(Chapter(words("print.chronicle.prologue")))
        self._open: list[Challenge] = []
        self._ended: list[Challenge] = []
        #: What the next mechanics belong to.
        self._latest: Challenge | None = None
        #: The move in which the latest Challenge ended.
        self._ended_in = -1
        self._met: set[str] = set()
        self._epilogue_in: object = None
        self._epilogue_at = 0
        #: How many missions have had each name.
        self._titles = Counter[str]()
        #: The latest sentence on who is hurt, and whom it names.
        self._hurt_told: object = None
        self._hurt_faces: list[str] = []
        #: The move of each character's latest harm that their player has told of.
        self._accounted: dict[str, int] = {}
        self._hurts = 0
        #: The latest sentence on a defence that came to light, and whose it was.
        self._revealed: tuple[object, object] = None, None
        self._scene, self._has_begun, self._calls = "", False, 0

    def _begin(self, chapter: Chapter) -> None:
        """A game session that has only just begun belongs to it."""
        before = self._chapters[-1][1] if self._chapters else []
        opens = before and isinstance(before[-1], Heading) and before[-1].kind == "session"
        self._draft: Draft = [before.pop()] if opens else []
        self._chapters.append((chapter, self._draft))
        #: Scenes in one place share theirs, which a chapter has once.
        self._pictures: set[str] = set()
        self._headed: set[str] = set()
        self._between_missions = False
        self._close: _Close | None = None
        #: What the cards have just decided. It would spoil the GM's telling, and so comes after it.
        self._results: list[Drafted] = []
        #: What became of the Target afterwards. Their fall comes before it, whenever it was ruled.
        self._ending: Prose | None = None

    def _closing(self) -> None:
        self._results = []
        if self._close is None and self._ended and not self._open:
            self._close = _Close(len(self._draft), self._latest)

    @contextmanager
    def _before_the_close(self) -> Iterator[None]:
        """Until the story moves on, what follows from a Challenge belongs to its evening."""
        if self._close is None:
            yield
            return
        at, latest = self._close
        later, self._draft[at:] = self._draft[at:], []
        current, self._latest = self._latest, latest
        yield
        self._close, self._latest = _Close(len(self._draft), self._latest), current
        self._draft += later

    def finished(self) -> list[Chapter]:
        read_out: set[str] = set()
        for chapter, draft in self._chapters:
            passages = passages_of(draft, self._words, self._names)
            chapter.passages = [once(each, read_out, self._words) for each in passages]
            match chapter.passages:
                case [Heading("session", session), *rest] if chapter.label:
                    chapter.session, chapter.passages = session, rest
        return [chapter for chapter, _ in self._chapters if chapter.passages or chapter.label]

    def entry(self, entry: Entry) -> None:
        who = self._speaker(entry)
        if entry.kind == "shown":
            self._show(entry.dossier, entry.text)
        elif entry.kind == "ending":
            self._closing()
            label = self._words("print.chronicle.summary", number=entry.session)
            self._draft += [Prose("summary", entry.text, label)] if entry.text else []
            self._draft += [Prose("cliffhanger", entry.cliffhanger)] if entry.cliffhanger else []
        elif entry.kind == "clock":
            note = self._words("writing.log.clock", name=quotable(self._words, entry.text))
            is_the_cards = self._ended_in == entry.version
            self._note_on(self._latest if is_the_cards else None, note)
        elif entry.kind == "moment":
            with self._before_the_close():
                self._unplaced(entry, Prose("moment", entry.text, who))
        elif entry.kind == "hand":
            if entry.text and entry.id not in self._played:
                self._draft.append(Margin(notes=[unplayed(self._words, who, entry.text)]))
        elif entry.text and who:
            self._draft.append(Prose("speech", entry.text, who))
        elif entry.text and entry.prepared == "ending":
            self._narrate_ending(entry.text)
        elif entry.text:
            faced = (it for it in reversed(self._ended) if it.deed or it.kind not in UNSCRIPTED)
            of = next(faced, None) if entry.prepared == "outcome" else None
            self._narrate(entry.text, typed=not entry.prepared, of=of)

    def corrected(self, words: Prose) -> None:
        self._draft.append(Margin(notes=[before_a_correction(self._words, words)]))

    def _unplaced(self, entry: Entry, sentence: Prose) -> None:
        if answered_version(entry) in self._undone:
            self.corrected(sentence)
        else:
            self._draft.append(sentence)

    def _speaker(self, entry: Entry) -> str:
        names = names_when(self._names, entry.version)
        return name_of(self._words, entry.face, names) if entry.face else entry.speaker

    def _narrate(self, text: str, typed: bool = True, of: Challenge | None = None) -> None:
        if self._results:
            waiting = {*map(id, self._results)}
            self._draft[:] = [each for each in self._draft if id(each) not in waiting]
        prose = Prose("narration", text, typed=typed)
        self._draft += [ReadOut(prose, of, of.branch) if of else prose, *self._results]
        if of:
            of.narrated.add(of.branch)
        # Prepared words can be an outcome and then an ending. A second typed line has moved on.
        self._results, self._close = [] if typed else self._results, None

    def _narrate_ending(self, text: str) -> None:
        self._results = [it for it in self._results if isinstance(it, Told) and it.kind == "play"]
        # Talk may have come between the fall and its ending, which still precedes the getaway.
        last = next((it for it in self._draft[::-1] if not isinstance(it, Prose | Margin)), None)
        if last is self._getaway and last not in self._results:
            self._results.append(last)
        self._narrate(text, typed=False)
        ending = self._draft[-1 - len(self._results)]
        assert isinstance(ending, Prose)
        self._ending = ending

    def _fall(self, told: Told) -> None:
        at = next((n for n, each in enumerate(self._draft) if each is self._ending), None)
        if at is None:
            self._result(told)
            return
        self._draft.insert(at, told)
        if self._close and at < self._close.at:
            self._close = self._close._replace(at=self._close.at + 1)

    def _result(self, result: Drafted) -> None:
        self._draft.append(result)
        self._results.append(result)

    def _account_of(self, line: Line) -> list[Prose]:
        """What its player has said of the event in this line."""
        event = event_in(line)
        entries = self._untold.pop(event, ()) if event else ()
        return [Prose("moment", each.text, self._speaker(each)) for each in entries]

    def _show(self, id: str, shown_as: str) -> None:
        """Its text and its picture come the first time."""
        dossier = self._dossiers.get(id)
        if dossier is None:
            return
        name, is_new = dossier.name or shown_as, id not in self._met
        self._met.add(id)
        self._close = None if is_new or id != self._scene else self._close
        self._results = [] if is_new or id != self._scene else self._results
        is_scene = dossier.kind == "scene"
        if is_scene and id != self._scene:
            self._scene = id
            again = Return(name, headed=id not in self._headed)
            self._draft.append(Heading("scene", name) if is_new else again)
            self._headed.add(id)
            self._latest = None
        if not is_new:
            return
        if dossier.kind in ("person", "diamond"):
            card = id if dossier.kind == "diamond" else ""
            self._draft.append(Person(name, dossier.text, dossier.picture, card))
            return
        if dossier.picture and (dossier.kind == "handout" or dossier.picture not in self._pictures):
            self._pictures.add(dossier.picture)
            self._draft.append(Figure(dossier.picture, name, detailed=not is_scene))
        if not is_scene:
            self._draft.append(Prose("handout", dossier.text, name))
        elif dossier.text:
            self._draft.append(Prose("setting", dossier.text))

    def line(self, line: Line) -> None:
        if line.code in _HARM:
            with self._before_the_close():
                self._line(line)
            return
        if line.code.startswith((CALLED, *MISSION_END, *codes("question omen."))):
            self._close, self._results = None, []
        self._line(line)

    def _line(self, line: Line) -> None:
        self._take(line)
        # Whatever its event had no place for comes straight after it.
        self._draft += self._account_of(line)

    def _take(self, line: Line) -> None:
        code, params, words = line.code, line.params, self._words
        self._has_begun |= code.startswith((SESSION, CALLED, *MISSION))
        if code.startswith((*_SILENT, *_ROUTINE)) or self._challenge(line):
            return
        if code == SESSION:
            self._closing()
            self._latest = None
            self._draft.append(Heading("session", words("print.chronicle.session", **params)))
        elif code in MISSION:
            label = words("print.chronicle.mission", **params)
            self._begin(Chapter(self._title(str(params["text"])), label))
            self._open, self._ended, self._latest, self._scene = [], [], None, ""
        elif code in codes("aim_target aim_weak_point"):
            self._chapters[-1][0].aim = self._said(line)
        elif code.startswith(codes("question omen. tempt_refused")):
            self._omen(line)
        elif code in MISSION_END:
            self._open, self._latest, self._between_missions = [], None, True
            self._tell("turning_point", words(f"print.told.{code.removeprefix('story.')}"))
        elif code == "story.target_fell":
            fate = str(params["fate_key"]).rpartition(".")[2]
            fallen = words(f"print.told.{fate}", target=params["target"])
            self._fall(Told("turning_point", fallen))
        elif code == "story.defence_down":
            quoted = replace(line, params={**params, "text": quotable(words, params["text"])})
            by = self._latest if self._ended_in == line.version else None
            self._result(Breach(self._said(quoted), by))
        elif code == "story.defence_revealed" and self._has_begun:
            self._reveal(line)
        elif code == "story.extraction":
            self._result(self._getaway)
        elif code == "story.epilogue":
            self._epilogue(str(params["text"]))
        elif code in NOTES:
            self._note(line)
        elif code == "story.character_made":
            self._join(name_of(words, str(params["who"]), self._names))
        elif code in _TURNING_POINTS or code in codes("move_damaged rewound"):
            self._tell("turning_point", self._said(line))
        elif self._has_begun:
            self._anything_else(line)

    def _reveal(self, line: Line) -> None:
        (last, whose), target = self._revealed, line.params["target"]
        if self._draft and self._draft[-1] is last and whose == target:
            self._tell("play", self._words("print.told.another_defence", text=line.params["text"]))
        else:
            self._tell("play", self._said(line))
        self._revealed = self._draft[-1], target

    def _title(self, name: str) -> str:
        self._titles[name] += 1
        if not name or (number := self._titles[name]) == 1:
            return name
        key = {2: "second_try", 3: "third_try"}.get(number, "later_try")
        return self._words(f"print.chronicle.{key}", title=name, number=number)

    def _join(self, who: str) -> None:
        """Whoever is there for the first Challenge has been in the crew from the start."""
        last = next((it for it in reversed(self._draft) if not isinstance(it, Margin)), None)
        if isinstance(last, Joining):
            last.names.extend({who} - {*last.names})
        elif self._calls:
            self._draft.append(Joining([who]))

    def _challenge(self, line: Line) -> bool:
        """Takes the line if it is a step of one."""
        code, params = line.code, line.params
        current = self._open[-1] if self._open else None
        if code.startswith(CALLED):
            self._calls += 1
            called = Challenge(line, self._calls, str(params["suit"]), params["difficulty"])
            called.helped = self._open[0] if self._open and called.kind == "help" else None
            self._open = [called.helped, called] if called.helped else [called]
            self._draft.append(Call(called))
        elif code == "story.outcome_amended" and self._ended:
            self._latest = self._latest or self._ended[-1]
            self._ended[-1].overrule(str(params["outcome"]))
            self._ended[-1].moments += self._account_of(line)
        elif code == "story.cancelled":
            self._cancel(params["who"])
        elif current is None:
            return False
        elif code.startswith(codes("deed stake plan")) and line.version == current.call.version:
            self._terms(current, line)
        elif code.startswith(codes("drew. cheated.")):
            current.margin.cards.append(str(params["card"]))
            current.margin.notes += [self._said(line)] if "cheated" in code else []
        elif code == "story.challenge_edited":
            current.suit, current.difficulty = str(params["suit"]), params["difficulty"]
        elif code.startswith(ENDED) or code == "story.declined":
            current.outcome = code.rpartition(".")[2]
            current.difficulty = params.get("difficulty", current.difficulty)
            current.moments += self._account_of(line)
            if hand := self._hands.get(Event(current.who, "outcome", line.version)):
                current.asked = Prose("moment", hand.text, self._speaker(hand))
            self._ended_in, before = line.version, self._latest
            if before and before.kind == current.kind == "reaction":
                danger = (before.obstacle, before.stake)
                current.is_shared = danger == (current.obstacle, current.stake)
            self._draft.append(self._open.pop())
            self._latest = None if code == "story.declined" else current
            self._ended += [current] if self._latest else []
        else:
            return False
        return True

    def _cancel(self, who: object) -> None:
        """One that has ended can still be cancelled while an ability is on offer."""
        if self._open and self._open[-1].who == who:
            self._open.pop()
        elif self._ended and self._ended[-1].who == who:
            self._ended.pop().overrule("")
        if self._latest and not self._latest.is_told:
            self._latest = None

    def _terms(self, challenge: Challenge, line: Line) -> None:
        if line.code != "story.deed":
            challenge.stake, challenge.is_plan = self._said(line), line.code == "story.plan"
            return
        name, scene = str(line.params["name"]), self._dossiers.get(self._scene)
        challenge.obstacle = "" if not name or (scene and scene.name == name) else _ended(name)
        challenge.deed = str(line.params["text"])

    def _anything_else(self, line: Line) -> None:
        code, said = line.code, self._said(line)
        # An ability that its player tells of is an event of its own, and no note on a Challenge.
        is_apart = code.startswith("ability.") and event_in(line) in self._untold
        if code == "ability.by-a-hair.told" and self._ended:
            self._ended[-1].outcome = "success"
        if code in _PROSE or (code.startswith("ability.") and line.params.get("text")):
            self._tell("play", said)
        elif self._latest and code in _AFTERMATH:
            drawn = self._latest.margin.cards
            self._latest.cost_cards |= code == "story.cards_lost"
            if code == "story.cards_lost" and line.params.get("count") == len(drawn) > 1:
                said = self._words("print.chronicle.all_lost", count=len(drawn))
            self._latest.margin.notes.append(said)
        else:
            self._note_on(None if is_apart else self._latest, said)
        if code == "story.damaged":
            self._hurt(line)

    def _note_on(self, ended: Challenge | None, said: str) -> None:
        """In the margin of the open Challenge, or else of this one, or else by itself."""
        if about := self._open[-1] if self._open else ended:
            about.margin.notes.append(said)
        elif self._draft and isinstance(last := self._draft[-1], Margin):
            last.notes.append(said)
        else:
            self._draft.append(Margin(notes=[said]))

    def _hurt(self, line: Line) -> None:
        """Those who are hurt together share a sentence, but for any who have their own."""
        draft, face = self._draft, str(line.params["who"])
        if event_in(line) in self._untold:
            self._accounted[face] = line.version
        at = len(draft) - 1
        while at >= 0 and isinstance(draft[at], Margin):
            at -= 1
        if at >= 0 and draft[at] is self._hurt_told:
            del draft[at]
            self._hurts -= 1
        else:
            self._hurt_faces = []
        faces = dict.fromkeys([*self._hurt_faces, face])
        self._hurt_faces = [it for it in faces if self._accounted.get(it) != line.version]
        if names := [name_of(self._words, each, self._names) for each in self._hurt_faces]:
            key, who = f"print.told.hurt_{self._hurts % _HURTS}", self._words.listed(names)
            self._tell("play", self._words(key, who=who, count=len(names)))
            self._hurt_told, self._hurts = draft[-1], self._hurts + 1

    def _omen(self, line: Line) -> None:
        words, cards = self._words, line.params.get("cards")
        self._latest = None
        if line.code == "story.question":
            self._draft.append(Told("stake", _ended(words("print.told.question", **line.params))))
        elif line.code == "story.tempt_refused":
            asked = self._draft[-1] if self._draft else None
            notes = [self._said(line)]
            if isinstance(asked, Told) and asked.kind == "stake":
                self._draft.pop()
                notes.insert(0, asked.text)
            self._draft.append(Margin(notes=notes))
        elif isinstance(cards, tuple | list):
            self._draft.append(Margin(words("print.told.omen"), [str(card) for card in cards]))
            self._tell("play", words(f"print.told.omen_{line.code.rpartition('.')[2]}"))
        else:
            self._tell("play", _ended(str(line.params["text"])))

    def _note(self, line: Line) -> None:
        who, text = str(line.params.get("who", "")), str(line.params["text"])
        if who == GM:
            self._narrate(text)
        else:
            player = str(line.params.get("player") or self._words("term.someone"))
            names = names_when(self._names, line.version)
            speaker = name_of(self._words, who, names) if who else player
            self._draft.append(Prose("speech", text, speaker))

    def _epilogue(self, text: str) -> None:
        """One that is written again takes the place of the first."""
        if self._epilogue_in is not self._draft:
            farewells = self._farewells()
            self._begin(Chapter(self._words("print.chronicle.epilogue")))
            self._draft += farewells
            self._epilogue_in, self._epilogue_at = self._draft, len(self._draft)
        self._draft[self._epilogue_at : self._epilogue_at + 1] = [Prose("epilogue", text)]

    def _farewells(self) -> Draft:
        """Takes from the last mission what the players said between its end and the epilogue."""
        farewells: Draft = []
        while self._between_missions and _is_speech(self._draft[-1]):
            farewells.insert(0, self._draft.pop())
        return farewells

    def _tell(self, kind: Literal["play", "turning_point"], text: str) -> None:
        self._draft.append(Told(kind, text))

    def _said(self, line: Line) -> str:
        return _ended(without_card(say(self._words, line, self._names), line))


def _is_speech(part: Drafted) -> bool:
    return isinstance(part, Prose) and part.kind == "speech"


def _ended(sentence: str) -> str:
    """One that ends in a user's words may lack a full stop, and would run into the next."""
    return sentence if sentence.rstrip().endswith(tuple(".!?…”»)")) else f"{sentence.rstrip()}."
