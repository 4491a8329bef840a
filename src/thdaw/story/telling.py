"""The play's lines and the journal as one story, without what was undone or corrected."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from thdaw.rules import Line
from thdaw.rules.engine.events import NOTES
from thdaw.rules.moves.undo import undone_versions
from thdaw.rules.values.cards import pretty
from thdaw.words import Words

from .items import Entry


def codes(names: str) -> tuple[str, ...]:
    """The beginnings of these lines' codes."""
    return tuple(f"story.{name}" for name in names.split())


SESSION = "story.session_started"
MISSION = codes("mission_started mission_named")
MISSION_END = codes("mission_won mission_lost")
CALLED, ENDED = "story.called.", "story.ended."
FATES = codes("target_fell fate_set")
#: These go back to an earlier moment of play.
GOING_BACK = codes("undone. outcome_amended")
#: What happened around the table or to its machinery, and not in the story.
_HOUSEKEEPING = codes(
    "undone. link. rolled. tap. acted_for asked_to_wait went_on joined removed handed_over "
    "paused resumed looked downloaded character_taken character_freed sheet_edited limits_changed "
    "setting_changed real_deck virtual_deck uses_set picks_set asset_corrected step_cancelled "
    "mission_called_off character_removed sheet_kept"
)
_CALLED_OFF, _REMOVED = codes("mission_called_off character_removed")


class Dated(NamedTuple):
    line: Line
    #: In Unix time.
    at: int


def stands_among(lines: Iterable[Line]) -> Callable[[Line], bool]:
    """Whether one of these lines tells the story, and was not taken back.

    A mission that was called off never began, and a character who was deleted never joined.
    """
    every = list(lines)
    undone = undone_versions(every)
    standing = [line for line in every if line.version not in undone]
    called_off = {it.params["start"]: it for it in standing if it.code == _CALLED_OFF}
    removed = {it.params["card"]: it.version for it in standing if it.code == _REMOVED}

    def stands(line: Line) -> bool:
        if line.version in undone or line.code.startswith(_HOUSEKEEPING):
            return False
        if ruling := called_off.get(line.version):
            return line.code == SESSION and not ruling.params["session"]
        return line.code in NOTES or line.version > removed.get(line.params.get("who", ""), -1)

    return stands


def subject_in(line: Line, name: str) -> object:
    """A Weak Point is its card, whatever it was called at the time."""
    value = line.params.get(name)
    return value[0] if isinstance(value, tuple | list) else value


def interleaved(lines: Iterable[Dated], entries: Iterable[Entry]) -> Iterator[Dated | Entry]:
    """Each entry comes after the move that it was written at. Whispers are left out."""
    waiting = deque(sorted((it for it in entries if not it.to), key=lambda it: it.version))
    for each in lines:
        while waiting and waiting[0].version < each.line.version:
            yield waiting.popleft()
        yield each
    yield from waiting


def mission_title(words: Words, line: Line) -> str:
    key = "mission_named" if line.params["text"] else "mission"
    return words(f"print.chronicle.{key}", **line.params)


def without_card(sentence: str, line: Line) -> str:
    """In a story, a Weak Point goes by its name alone."""
    point = line.params.get("point")
    if isinstance(point, tuple | list):
        return sentence.replace(f" ({pretty(str(point[0]))})", "")
    return sentence
