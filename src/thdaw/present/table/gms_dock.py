"""The GM's call and cues, and how they share the dock with the prompt."""

from typing import NamedTuple

from thdaw.rules import Card, RecordFate, View
from thdaw.story import Reading
from thdaw.words import Words

from ..controls import Button, button_for, panel
from ..remembering import Memory
from ..story.cues import Cues, cues_after_the_evening, cues_of
from ..story.prepared import Prepared
from ..story.progress import Progress, cards_have_the_table, progress_of
from ..wording import name
from .calling import Call, call_of
from .prompt import Prompt

_NO_PROGRESS = Progress()


class GmsDock(NamedTuple):
    call: Call | None
    cues: Cues | None
    prompt: Prompt | None


def gms_dock_of(
    view: View, words: Words, reading: Reading, memory: Memory, prompt: Prompt | None, closed: bool
) -> GmsDock:
    """`closed` says that the evening's end has the table."""
    if closed:
        call = call_of(view, words, reading, _NO_PROGRESS)
        cues = cues_after_the_evening(view, words, reading)
    else:
        progress = _NO_PROGRESS
        if (reading.dossiers or reading.withheld) and not cards_have_the_table(view):
            progress = memory.built(progress_of, view, reading)
        call = call_of(view, words, reading, progress)
        cues = cues_of(view, words, reading, progress)
    if fates := _fates(view, words):
        cues = (cues or Cues())._replace(fates=fates)
    if call and prompt and (cues or closed):
        return _beside(call, cues or Cues(), prompt)
    return GmsDock(call, cues, prompt)


def _fates(view: View, words: Words) -> tuple[tuple[Button, ...], ...]:
    """Play goes on meanwhile, so in the prompt they would seem to answer its question."""
    ways: dict[Card, tuple[Button, ...]] = {}
    for option in view.options:
        if isinstance(option.command, RecordFate):
            face, button = option.command.character, button_for(view, words, option)
            if option.command.lost:
                # It lies just above Draw, and every screen would show the loss at once.
                asked = words("page.harm.lost_for_good", name=name(view, words, face))
                button = button._replace(confirm=asked)
            ways[face] = (*ways.get(face, ()), button)
    return tuple(ways.values())


def _is_a_move(cue: Prepared) -> bool:
    return bool(cue.clock and cue.text)


def _beside(call: Call, cues: Cues, prompt: Prompt) -> GmsDock:
    """The dock has no room for a third part, so the cues take in what they can of the prompt."""
    cues = cues._replace(chores=prompt.chores, rulings=prompt.rulings)
    rest = prompt._replace(chores=(), rulings=())
    if cues.chores:
        # They leave room for one cue, and nobody would scroll to look for a full clock.
        cues = cues._replace(prepared=tuple(sorted(cues.prepared, key=_is_a_move, reverse=True)))
    steps, rest = rest.next_steps, rest._replace(next_steps=None)
    ends = steps and not steps.buttons and [each.href for each in steps.links] == [panel("end")]
    # Ending the mission would take the House's move away untold, or pass over the way out.
    if not (ends and (cues.way_out_waits or any(map(_is_a_move, cues.prepared)))):
        cues = cues._replace(next_steps=steps)
    return GmsDock(call, cues, rest if any(rest) else None)
