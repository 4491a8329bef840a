"""The words that the GM prepared for this moment: a clock's move, an outcome or an ending."""

from typing import NamedTuple

from thdaw.rules import View
from thdaw.rules.values.endings import FAILURES, SUCCESSES
from thdaw.story import Reading
from thdaw.story.acts import last_worded
from thdaw.story.house_moves import parts_of
from thdaw.story.items import FATES, OUTCOMES, Clock, Entry, Telling
from thdaw.story.telling import ENDED, GOING_BACK, codes
from thdaw.story.telling import FATES as FATE_LINES
from thdaw.words import Words

from ..people import reacted
from ..wording import listed
from .orders import due_clocks
from .progress import Progress, lingers_after_the_fall, passed_freely, target_left

_AN_OUTCOME, _AN_OBSTACLE = (ENDED, *GOING_BACK), codes("deed")


class Prepared(NamedTuple):
    """Words for the GM, which one tap reads out to everyone."""

    title: str
    text: str
    #: The clock that it is the move of.
    clock: str = ""
    #: The entry that told of another outcome, before the GM changed it. This takes its place.
    instead_of: str = ""
    #: The offer of a complication shares its row.
    complicates: bool = False
    #: What is for the GM to do, and is not read out.
    aside: str = ""
    #: It is a Target's ending.
    ending: bool = False
    #: Reading it out is the next thing to do.
    urged: bool = False
    #: Recorded with the words, for the Chronicle.
    tells: Telling = "story"
    #: It stands in for a Challenge against a defence that has fallen.
    down: bool = False


def prepared_of(
    view: View, words: Words, reading: Reading, progress: Progress
) -> tuple[Prepared, ...]:
    """In the order of the story: an outcome, the ending that it brings, and the House's moves."""
    moves = [_move(words, each) for each in due_clocks(view, reading)]
    if view.challenge:
        return tuple(moves)
    first = _outcome(view, words, reading, progress) + _ending(view, words, reading, progress)
    return (*(first or _already_down(view, words, reading, progress)), *moves)


def _move(words: Words, clock: Clock) -> Prepared:
    title, (aloud, aside, _) = words("writing.cue.clock", name=clock.name), parts_of(clock.move)
    return Prepared(title, "" if clock.done else aloud, clock.id, aside=aside)


def _outcome(view: View, words: Words, reading: Reading, progress: Progress) -> list[Prepared]:
    """Until it has been read out, or the scene changes. With no lead, until the next call."""
    faced, branch = progress.faced, progress.branch
    if not faced:
        return []
    if faced.finishing and branch != "success" and target_left(view) is None:
        return []
    fresh = any(each.challenge.obstacle for each in view.recent)
    if not (fresh or (progress.lead and not _is_overtaken(view, progress))):
        return []
    since = view.played - len(view.recent) + 1 if fresh else 0
    if _has_own_words(view, reading, _AN_OUTCOME if fresh else _AN_OBSTACLE):
        return []
    others = [faced.text_for(each) for each in OUTCOMES] if fresh else []
    # After another Challenge, it has to say which one it is about.
    is_on_table = fresh and view.recent[-1].challenge.obstacle
    title = words.joined(" · ", ("" if is_on_table else faced.name, words(f"writing.cue.{branch}")))
    untold = _untold(reading, title, faced.text_for(branch), others, since)
    asides = [words("writing.cue.owed", name=progress.owed.name)] if progress.owed else []
    # A round of Reactions goes by its last.
    key, outcomes = ("but_passed", SUCCESSES) if branch == "failure" else ("but_failed", FAILURES)
    if unlike := reacted(view, outcomes):
        who = listed(view, words, unlike)
        asides.insert(0, words(f"writing.cue.{key}", who=who, count=len(unlike)))
    untold = [each._replace(aside="\n".join(asides)) for each in untold]
    return [each._replace(tells="outcome") for each in untold] if fresh else untold


def _is_overtaken(view: View, progress: Progress) -> bool:
    """What happened on the way to a Target is old news once they have fallen."""
    on_the_way = progress.faced and not progress.faced.finishing
    return bool(on_the_way) and lingers_after_the_fall(view, progress)


def _already_down(view: View, words: Words, reading: Reading, progress: Progress) -> list[Prepared]:
    in_extraction = view.mission and view.mission.status == "extraction"
    for each in () if view.prompt or in_extraction else passed_freely(view, progress):
        if untold := _untold(reading, words("writing.cue.down", name=each.name), each.success, []):
            return [untold[0]._replace(down=True)]
    return []


def _ending(view: View, words: Words, reading: Reading, progress: Progress) -> list[Prepared]:
    """From a Target's fall until the way out and, unless it was read out, at the mission's end."""
    mission = view.mission or (view.missions[-1] if view.missions else None)
    if view.prompt or not mission or mission.target is None:
        return []
    scene = progress.scene
    if view.mission and (scene.extraction if scene else mission.extraction_challenges):
        return []
    fate, own = view.campaign.targets[mission.target].fate, reading.dossiers.get(mission.aim or "")
    if not (fate and own) or view.campaign.ended:
        return []
    name = view.campaign.target_name(mission.target)
    if _has_own_ending(view, reading, name, fate):
        return []
    title = words("writing.cue.ending", name=name)
    untold = _untold(reading, title, getattr(own, fate), [getattr(own, each) for each in FATES])
    return [each._replace(ending=True, tells="ending") for each in untold]


def _mended(reading: Reading, tells: Telling) -> Entry | None:
    """The last such words that were read out, if they can no longer be known by their text."""
    told = next((it for it in reversed(reading.entries) if it.prepared == tells), None)
    return told if told and told.edits else None


def _has_own_words(view: View, reading: Reading, turns: tuple[str, ...]) -> bool:
    """For the outcome, since the last of these `turns`."""
    if not ((told := _mended(reading, "outcome")) and view.story):
        return False
    turn = next((it for it in reversed(view.story) if it.code.startswith(turns)), view.story[0])
    return last_worded(view, told) >= turn.version


def _has_own_ending(view: View, reading: Reading, target: str, fate: str) -> bool:
    """For this fate, even if it was taken back and given again."""
    if not ((told := _mended(reading, "ending")) and view.story):
        return False
    fates = [it for it in view.story if it.code in FATE_LINES]
    then = [it for it in fates if it.version <= last_worded(view, told)]
    if not then:
        return not fates and told.version >= view.story[0].version
    return (then[-1].params["target"], then[-1].params["fate_key"]) == (target, f"term.fate.{fate}")


def _untold(
    reading: Reading, title: str, text: str, others: list[str], since: int = 0
) -> list[Prepared]:
    narrated = (each for each in reading.entries if each.beat >= since and not each.face)
    told = {each.text: each.id for each in narrated if each.text}
    wrong = next((told[each] for each in others if each in told), "")
    return [Prepared(title, text, instead_of=wrong)] if text and text not in told else []
