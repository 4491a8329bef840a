"""The story as entries. A Challenge is one, from its call to its last die."""

from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from thdaw.rules import Card, Line, Outcome, View
from thdaw.rules.abilities.own import told_in_challenge
from thdaw.rules.engine.events import NOTES, STORY_TAIL
from thdaw.rules.moves.undo import undone_versions
from thdaw.rules.values.endings import FAILURES, SUCCESSES
from thdaw.story.overruled import RULINGS, Corrections, Mark, made_untrue, mark_of
from thdaw.words import Words

from ..wording import said

#: The kinds of line that can only be about the latest Challenge.
_OF_A_CHALLENGE = {
    *(
        "called",
        "defence_aimed",
        "deed",
        "stake",
        "plan",
        "drew",
        "cheated",
        "ended",
        "rolled",
        "cards_lost",
        "declined",
    ),
    *("help_offered", "help_declined", "help_worked", "help_withdrawn", "offer_withdrawn"),
    *("prepared", "preparation_lapsed"),
    *("asked_to_wait", "went_on", "out_of_cards", "cancelled", "challenge_edited"),
    *("outcome_set", "outcome_amended", "cards_saved", "card_given_back", "use_given_back"),
}
#: And those that are about it only while it runs.
_WHILE_IT_RUNS = frozenset(("ability", "acted_for", "reshuffled"))
_ENDINGS = ("ended", "declined", "cancelled")
_CODE = attrgetter("code")
_EPILOGUE = "story.epilogue"
_OF_THE_DECK = {
    "story.undone.seen_kept": "story.undone.deck_seen_kept",
    "story.undone.reshuffled": "story.undone.deck_reshuffled",
}


class LogLine(NamedTuple):
    text: str
    kind: str
    #: Or made untrue by a later ruling.
    undone: bool


class LogCard(NamedTuple):
    card: Card
    #: `hit`, `miss`, or `fatal` for a diamond that ends a Compromised crew's Challenge by itself.
    mark: str


class LogChallenge(NamedTuple):
    #: The version that called it, by which a page finds the entry again.
    version: int
    call: str
    stake: str
    outcome: str
    tone: str
    cards: tuple[LogCard, ...]
    lines: tuple[LogLine, ...]


class Log(NamedTuple):
    #: The newest first.
    entries: tuple[tuple[object, ...], ...]
    #: If not, the entries are only those that are new or have changed.
    whole: bool = True
    #: The version that each began at.
    versions: tuple[int, ...] = ()


def log_of(view: View, words: Words, since: int | None = None) -> Log:
    """All of the story's tail or, where that will do, what a page that is at `since` lacks."""
    story = view.story
    # An epilogue that is written again takes an entry away.
    if since is None or since > view.version or (view.campaign.ended and since < view.version):
        return whole_log(view, words, story)
    start = len(story)
    while start and story[start - 1].version > since:
        start -= 1
    running = view.challenge and view.challenge.facts.kind != "help" and _is_called_in(story)
    if start == len(story) or (start and running and all(map(_is_plain_draw, story[start:]))):
        return Log((), whole=False)
    # Most moves follow no correction, which one quick look at the codes shows.
    is_corrected = any(map(_corrects, set(map(_CODE, story))))
    undone = _struck(story) if is_corrected else set()
    untrue = _untrue(story, undone) if is_corrected else {}
    is_overruled = untrue and max(untrue.values()) > since
    if not start or is_overruled or (undone and _struck(story[start:])):
        return whole_log(view, words, story)
    while start and not _opens(story[start], undone):
        start -= 1
    changed = [group for group in _grouped(story[start:], undone) if group[-1].version > since]
    return _log(view, words, changed, undone, untrue, whole=False)


def whole_log(
    view: View, words: Words, lines: Sequence[Line], later: Corrections | None = None
) -> Log:
    undone = _struck((*lines, *view.story))
    undone.update(later.undone if later else ())
    # `later` knows nothing of single dice.
    untrue = _untrue(_with_what_follows(view, lines), undone)
    untrue.update(later.untrue if later else {})
    if rewritten := _rewritten(view, lines):
        lines = [it for it in lines if it.code != _EPILOGUE or it.version not in rewritten]
    return _log(view, words, _grouped(lines, undone), undone, untrue, whole=True)


def _with_what_follows(view: View, lines: Sequence[Line]) -> Sequence[Line]:
    """The story's tail, if nothing is missing between the two."""
    if not (lines and view.story) or not view.story[0].version <= lines[-1].version < view.version:
        return lines
    return [*lines, *(it for it in view.story if it.version > lines[-1].version)]


@lru_cache(maxsize=512)
def _corrects(code: str) -> bool:
    return code in RULINGS or code.startswith(("story.undone.", "story.mission_called_off"))


def _untrue(lines: Sequence[Line], undone: set[object]) -> dict[Mark, int]:
    if RULINGS.isdisjoint(map(_CODE, lines)):
        return {}
    return made_untrue([line for line in lines if line.version not in undone])


def _rewritten(view: View, lines: Sequence[Line]) -> set[int]:
    """The versions of epilogues that no longer stand. A campaign that ended twice keeps two."""
    if all(line.code != _EPILOGUE for line in lines):
        return set()
    later = (it for it in view.story if it.version > lines[-1].version)
    ends = [it for it in (*lines, *later) if it.code in (_EPILOGUE, "story.campaign_ended")]
    rewritten = {
        line.version for line, after in pairwise(ends) if line.code == after.code == _EPILOGUE
    }
    is_wiped = view.campaign.ended and not view.campaign.epilogue
    return rewritten | {ends[-1].version} if is_wiped else rewritten


def _log(
    view: View,
    words: Words,
    groups: list[list[Line]],
    undone: set[object],
    untrue: Container[Mark],
    *,
    whole: bool,
) -> Log:
    """Notes are left out. They join it with the journal's entries."""
    newest = [group for group in groups[::-1] if group[0].code not in NOTES]
    entries = tuple([_entry(view, words, group, undone, untrue) for group in newest])
    return Log(entries, whole, tuple([group[0].version for group in newest]))


def has_earlier(view: View) -> bool:
    return len(view.story) >= STORY_TAIL


def challenge_spans(view: View, lines: Sequence[Line]) -> list[tuple[int, int]]:
    """The first and last version of each. One that was called before these lines begins at 0."""
    undone = _struck((*lines, *view.story))
    spans: list[tuple[int, int]] = []
    for line in lines:
        if _opens(line, undone):
            spans.append((line.version, line.version))
        elif _kind(line) == "called" or _belongs(line, _kind(line), runs=False):
            spans[-1:] = [(spans[-1][0] if spans else 0, line.version)]
    return spans


def _struck(lines: Sequence[Line]) -> set[object]:
    """What was undone, and a start that was called off along with the game session it began."""
    undone = undone_versions(lines)
    called_off = (it for it in lines if it.code == "story.mission_called_off")
    standing = (it.params for it in called_off if it.version not in undone)
    return undone | {it["start"] for it in standing if it["session"]}


def _kind(line: Line) -> str:
    area, kind, *_ = line.code.split(".")
    return kind if area == "story" else area


def _is_plain_draw(line: Line) -> bool:
    return line.code.startswith("story.drew.") and not line.proxy


def _is_called_in(story: Sequence[Line]) -> bool:
    """If a long Challenge's call has left the story's tail, its lines are entries of their own."""
    return any(line.code.startswith("story.called.") for line in reversed(story))


def _opens(line: Line, undone: set[object]) -> bool:
    """A Help is part of the Challenge that it helps."""
    called = line.code.startswith("story.called.") and line.code != "story.called.help"
    return called and line.version not in undone


def _grouped(lines: Sequence[Line], undone: set[object]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    latest: list[Line] = []
    runs = False
    for line in lines:
        kind = _kind(line)
        if _opens(line, undone):
            groups.append(latest := [line])
            runs = True
        elif latest and _belongs(line, kind, runs):
            latest.append(line)
            if kind in _ENDINGS and line.version not in undone:
                runs = runs and line.params.get("who") != latest[0].params.get("who")
        elif kind == "undone" and groups and _is_same_undo(groups[-1][0], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _is_same_undo(first: Line, line: Line) -> bool:
    """An Undo tells what it took back, and then what became of the deck."""
    return first.version == line.version and first.code.startswith("story.undone.what")


def _belongs(line: Line, kind: str, runs: bool) -> bool:
    if kind == "called":
        return runs
    if kind == "ability" and not runs:
        return told_in_challenge(line.code)
    return kind in _OF_A_CHALLENGE or (runs and kind in _WHILE_IT_RUNS)


def _entry(
    view: View, words: Words, group: list[Line], undone: set[object], untrue: Container[Mark]
) -> LogLine | LogChallenge:
    call, *rest = group
    if not _opens(call, undone):
        deck = [words(_OF_THE_DECK[line.code]) for line in rest if line.code in _OF_THE_DECK]
        text = " ".join([said(view, words, call), *deck])
        return LogLine(text, _kind(call), call.version in undone or mark_of(call) in untrue)
    stake = outcome = ""
    cards, lines, played = [], [], call.params
    for line in rest:
        kind, stands = _kind(line), line.version not in undone
        if kind in ("deed", "stake", "plan") and line.version == call.version:
            stake = ". ".join(filter(None, (stake, said(view, words, line))))
            continue
        if stands and line.params.get("who") == call.params.get("who"):
            outcome = _outcome(line, kind) or outcome
            if kind == "challenge_edited":
                approach = f"term.approach.{line.params['suit']}"
                played = {**played, **line.params, "approach_key": approach}
            elif kind == "ended" and "difficulty" in line.params:
                played = {**played, **line.params}
            if kind in ("drew", "cheated"):
                cards.append(_card_in(line))
                if _is_plain_draw(line):
                    continue
        lines.append(LogLine(said(view, words, line), kind, not stands or mark_of(line) in untrue))
    ending = f"page.story.{outcome}" if outcome in _ENDINGS else f"term.outcome.{outcome}"
    return LogChallenge(
        call.version,
        said(view, words, Line(call.version, call.code, played, call.proxy) if outcome else call),
        stake,
        outcome and words(ending),
        "good" if outcome in SUCCESSES else "bad" if outcome in FAILURES else "even",
        # Until it ends they lie on the table, and the entry need not be sent again for each.
        tuple(cards) if outcome else (),
        tuple(lines),
    )


def _card_in(line: Line) -> LogCard:
    mark = "miss" if line.code.endswith(".miss") else "hit"
    return LogCard(str(line.params["card"]), "fatal" if "fatal" in line.params else mark)


def _outcome(line: Line, kind: str) -> str:
    if kind == "ended":
        return line.code.rpartition(".")[2]
    if kind == "outcome_amended":
        return str(line.params["outcome"])
    if line.code == "ability.by-a-hair.told":
        return Outcome.SUCCESS
    return kind if kind in _ENDINGS else ""
