"""What a full clock's move leaves for the GM to do, and its Reaction as the call offers it."""

from urllib.parse import urlencode

from thdaw.rules import View
from thdaw.rules.moves.undo import undone_versions
from thdaw.story import Reading
from thdaw.story.house_moves import is_for_everyone, parts_of
from thdaw.story.items import Clock
from thdaw.words import Words

from ..people import in_play
from .ways import Way, Ways


def due_clocks(view: View, reading: Reading) -> list[Clock]:
    """Those whose move is still to be told, or to be acted on."""
    return [
        each
        for each in reading.clocks
        if each.runs(view) and each.is_full(view)
        if not each.done or _lingers(view, reading, each)
    ]


def _lingers(view: View, reading: Reading, clock: Clock) -> bool:
    """It stays while its Reaction is on the table, since it says what a failure costs."""
    if clock.ordered_at is None:
        return False
    if not parts_of(clock.move).reaction:
        return True
    if _reactors(view, reading, clock):
        return any(each.challenge.kind == "reaction" for each in view.recent)
    # Further back than the view's story reaches, nothing says whether it was called.
    return not view.story or view.story[0].version <= clock.ordered_at


def _reactors(view: View, reading: Reading, clock: Clock) -> set[object]:
    reaction, undone = parts_of(clock.move).reaction, undone_versions(view.story)
    since = next((it.version for it in reading.entries if it.id == clock.line), clock.ordered_at)
    return {
        it.params["who"]
        for it in view.story
        if reaction and it.code == "story.called.reaction" and it.params["suit"] == reaction[0]
        if it.version > (since or 0) and it.version not in undone
    }


def _is_still_due(view: View, clock: Clock, reactors: set[object]) -> bool:
    """One that is for everyone can be called for one character at a time."""
    return not (reactors.issuperset(in_play(view)) if is_for_everyone(clock.move) else reactors)


def with_orders(
    view: View, words: Words, reading: Reading, ways: tuple[Ways, ...]
) -> tuple[Ways, ...]:
    """Each Reaction that is due comes before the scene's approaches."""
    orders = []
    for clock in () if view.prompt else due_clocks(view, reading):
        reaction = parts_of(clock.move).reaction
        if reaction and _is_still_due(view, clock, _reactors(view, reading, clock)):
            suit, base = reaction
            facing = "" if clock.secret else clock.name
            terms = urlencode({"suit": suit, "difficulty": base, "reaction": 1, "facing": facing})
            way = Way(f"chance-{clock.id}", words("page.kind.reaction"), suit, base, terms)
            orders.append(Ways(clock.name, False, (way,), None))
    names = [each.name for each in (*orders, *ways)][1:]
    named = zip(orders, [*names, ""], strict=False)
    return (*[it._replace(following=name) for it, name in named], *ways)
