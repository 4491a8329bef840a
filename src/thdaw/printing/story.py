"""From the log's lines to a story worth reading: its passages, and a summary of last time."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from thdaw.rules import Card, Line
from thdaw.rules.moves.undo import undone_versions
from thdaw.rules.values.cards import pretty
from thdaw.rules.values.endings import SUCCESSES
from thdaw.words import Words, name_of, say

Names = Mapping[Card, str]


def _story(names: str) -> tuple[str, ...]:
    """The beginnings of these codes."""
    return tuple(f"story.{name}" for name in names.split())


#: What happened around the table or to its machinery, and not in the story.
_HOUSEKEEPING = _story(
    "undone. link. rolled. tap. acted_for asked_to_wait went_on joined removed handed_over "
    "paused resumed looked downloaded character_taken character_freed sheet_edited limits_changed "
    "setting_changed real_deck virtual_deck uses_set picks_set asset_corrected step_cancelled"
)
_SESSION, _DRAWN = "story.session_started", "story.drew."
_MISSION = _story("mission_started mission_named")
_MISSION_END = _story("mission_won mission_lost")
_NOTES = _story("note player_note epilogue")
_OPENS = _story("called.")
_CLOSES = _story("ended. declined cancelled")
_FOLLOWS = (
    *_story("cards_lost help_worked harm_dealt damaged spared omen. swapped_in"),
    "ability.",
)
_TURNING_POINTS = (
    *_story("target_fell character_lost ended.compromised campaign_ended weak_point_claimed"),
    *_MISSION_END,
)
#: What a summary tells, the most important first.
_MEMORABLE = (*_TURNING_POINTS, *_story("fate_set faces_fate defence_down ended.triumph"))
#: A correction, the line that it makes untrue, and what the two must both be about.
_CORRECTS: dict[str, tuple[str, Callable[[Line], object]]] = {
    "story.cleared_compromised": ("story.ended.compromised", lambda line: None),
    "story.fate_set": ("story.target_fell", lambda line: line.params.get("target")),
    "story.weak_point_unclaimed": (
        "story.weak_point_claimed",
        lambda line: line.params.get("point"),
    ),
    "story.survived": ("story.character_lost", lambda line: line.params.get("who")),
}
_MOST_MEMORIES = 4
_NOTE_EXCERPT = 200


@dataclass(frozen=True)
class Passage:
    """A heading, a paragraph of play, or a note with its `author`."""

    kind: Literal["session", "mission", "play", "turning_point", "note"]
    text: str
    author: str = ""


def standing(lines: Iterable[Line]) -> list[Line]:
    """The lines that tell the story, without those that Undo took back."""
    every = list(lines)
    undone = undone_versions(every)
    return [
        replace(line, proxy=None)
        for line in every
        if line.version not in undone and not line.code.startswith(_HOUSEKEEPING)
    ]


def passages(lines: Iterable[Line], words: Words, names: Names) -> list[Passage]:
    told: list[Passage] = []
    mission, mission_is_due = "", False
    for group in _paragraphs(standing(lines)):
        first = group[0]
        if first.code == _SESSION:
            told.append(Passage("session", words("print.chronicle.session", **first.params)))
            mission_is_due = bool(mission)
            continue
        if first.code in _MISSION:
            mission, mission_is_due = _mission_title(words, first), False
            told.append(Passage("mission", mission))
            continue
        if mission_is_due:
            told.append(Passage("mission", words("print.chronicle.continued", mission=mission)))
            mission_is_due = False
        told.append(_passage(group, words, names))
        if first.code in _MISSION_END:
            mission = ""
    return told


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """A Challenge with its Help and aftermath is one paragraph; otherwise each command is."""
    alone = (_SESSION, *_MISSION, *_NOTES, *_TURNING_POINTS)
    groups: list[list[Line]] = []
    running = 0
    for line in lines:
        code, last = line.code, groups[-1][-1] if groups else None
        opens = code.startswith(_OPENS) and code != "story.called.help"
        follows = running or code.startswith(_FOLLOWS) or (last and last.version == line.version)
        if last and follows and not (opens or code in alone or last.code in alone):
            groups[-1].append(line)
        else:
            groups.append([line])
        if opens or code in _MISSION_END:
            running = int(opens)
        else:
            running = max(running + code.startswith(_OPENS) - code.startswith(_CLOSES), 0)
    return groups


def _mission_title(words: Words, line: Line) -> str:
    key = "mission_named" if line.params["text"] else "mission"
    return words(f"print.chronicle.{key}", **line.params)


def _passage(group: list[Line], words: Words, names: Names) -> Passage:
    first = group[0]
    if first.code in _NOTES:
        return Passage("note", str(first.params["text"]), _author(first, words, names))
    sentences: list[str] = []
    for drawn, run in groupby(group, lambda line: line.code.startswith(_DRAWN)):
        if drawn:
            cards = " ".join(pretty(str(line.params["card"])) for line in run)
            sentences.append(words("print.chronicle.cards", cards=cards))
        else:
            sentences += [_with_full_stop(say(words, line, names)) for line in run]
    return Passage(
        "turning_point" if first.code in _TURNING_POINTS else "play", " ".join(sentences)
    )


def _author(note: Line, words: Words, names: Names) -> str:
    if "who" in note.params:
        return name_of(words, str(note.params["who"]), names)
    if "player" in note.params:
        return str(note.params["player"]) or words("term.someone")
    return ""


def _with_full_stop(sentence: str) -> str:
    """A sentence that ends in a user's words may lack one, and would run into the next."""
    return sentence if sentence.rstrip().endswith(tuple(".!?…”»)")) else f"{sentence.rstrip()}."


def last_time(
    lines: Iterable[Line], words: Words, names: Names, *, before: int | None = None
) -> tuple[str, ...]:
    """A few sentences on the latest game session in which anything happened, if there is one.

    With `before`, only sessions of a lower number count.
    """
    sessions: list[list[Line]] = [[]]
    for line in standing(lines):
        if line.code == _SESSION:
            if before is not None and int(str(line.params["number"])) >= before:
                break
            sessions.append(_unfinished_mission(sessions[-1]))
        sessions[-1].append(line)
    summaries = (_summary(session, words, names) for session in reversed(sessions))
    return next(filter(None, summaries), ())


def _summary(lines: list[Line], words: Words, names: Names) -> tuple[str, ...]:
    # The latest of each kind comes first, so that a long evening keeps its ending.
    latest_first = _memorable(lines)[::-1]
    ranked = sorted(latest_first, key=lambda line: _MEMORABLE.index(line.code))
    memories = sorted(ranked[:_MOST_MEMORIES], key=lines.index)
    sentences = [say(words, line, names) for line in memories]
    if wins := _wins(lines):
        sentences.insert(0, words("print.last_time.tally", count=len(wins), won=sum(wins)))
    for note in [line for line in lines if line.code in _NOTES and _author(line, words, names)][
        -1:
    ]:
        text = " ".join(str(note.params["text"]).split())
        text = text if len(text) <= _NOTE_EXCERPT else text[:_NOTE_EXCERPT].rstrip() + "…"
        sentences.append(words("print.last_time.note", who=_author(note, words, names), text=text))
    for mission in _unfinished_mission(lines) if sentences else ():
        sentences.append(words("print.last_time.open", mission=_mission_title(words, mission)))
    return tuple(sentences)


def _memorable(lines: list[Line]) -> list[Line]:
    """Without those that the GM has since corrected."""
    kept: list[Line] = []
    ending = None
    for line in lines:
        ending = line if line.code.startswith("story.ended.") else ending
        if line.code == "story.outcome_amended" and line.params["outcome"] != "triumph":
            kept = [it for it in kept if it is not ending or it.code != "story.ended.triumph"]
        elif line.code in _CORRECTS:
            code, about = _CORRECTS[line.code]
            kept = [it for it in kept if (it.code, about(it)) != (code, about(line))]
        if line.code in _MEMORABLE and line.params.get("fate_key") != "term.fate.none":
            kept.append(line)
    return kept


def _wins(lines: list[Line]) -> list[bool]:
    """Whether each Challenge was won, after any rescue or correction."""
    wins: list[bool] = []
    for line in lines:
        if line.code.startswith("story.ended."):
            wins.append(line.code.rpartition(".")[2] in SUCCESSES)
        elif wins and line.code == "story.outcome_amended":
            wins[-1] = line.params["outcome"] in SUCCESSES
        elif wins and line.code == "ability.by-a-hair.told":
            wins[-1] = True
    return wins


def _unfinished_mission(lines: list[Line]) -> list[Line]:
    """The line that began it, if a mission is still under way after these."""
    latest = [line for line in lines if line.code in (*_MISSION, *_MISSION_END)][-1:]
    return [line for line in latest if line.code in _MISSION]
