"""Notices of the Challenges that a later one has taken the table from."""

from collections.abc import Sequence

from thdaw.rules import Card, Challenge, Outcome, View
from thdaw.rules.seat.view import ChallengeView
from thdaw.rules.values.cards import pretty
from thdaw.rules.values.endings import FAILURES
from thdaw.story.items import Entry
from thdaw.story.telling import ENDED
from thdaw.words import Words

from ..people import is_gm
from ..results import result_lingers
from ..wording import listed, name
from .notice import FATES, TONES, Notice, moves_on

_GREAT = (Outcome.CRITICAL_SUCCESS, Outcome.TRIUMPH)


def before_this_one(view: View, words: Words, running: ChallengeView) -> list[Notice]:
    """The one that this Challenge took the table from at once, and your own before it."""
    ended = [each.challenge for each in reversed(view.recent)]
    news, older = ([], ended) if running.cards else (ended[:1], ended[1:])
    own = [it for it in older if it.who == view.you.character and it.kind != "help"]
    told = own if result_lingers(view) else [*news, *own]
    return [_result(view, words, each) for each in told]


def before_the_last(view: View, words: Words, entries: Sequence[Entry]) -> list[Notice]:
    """After a round of Reactions, or a prepared action, the table has only the last one's cards."""
    last = next((it for it in reversed(view.story) if it.code.startswith(ENDED)), None)
    if not (last and view.mission) or any(
        it.version >= last.version and moves_on(it) for it in entries
    ):
        return []
    earlier = [it.challenge for it in view.recent[:-1] if it.challenge.kind != "help"]
    yours = [_result(view, words, it) for it in earlier if it.who == view.you.character]
    if any(it.version > last.version and it.code in (*TONES, *FATES) for it in view.highlights):
        yours = [each._replace(yours=False) for each in yours]
    others = [it for it in earlier if it.who != view.you.character]
    return [*yours, *(_for_the_gm if is_gm(view) else _by_outcome)(view, words, others)]


def _for_the_gm(view: View, words: Words, earlier: list[Challenge]) -> list[Notice]:
    """They say what a failure costs or a great success brings, so a phone finds room for those."""
    failed = [it for it in earlier if it.outcome in FAILURES]
    great = [it for it in earlier if it.outcome in _GREAT]
    rest = [it for it in earlier if it.outcome not in (*FAILURES, *_GREAT)]
    # One line names all who may be harmed.
    if failed and (latest := view.recent[-1].challenge).outcome in FAILURES:
        failed.append(latest)
    first = _by_outcome(view, words, [*failed, *great])
    first = [it._replace(tone="bad") if failed else it._replace(yours=True) for it in first]
    return [*first, *_by_outcome(view, words, rest)]


def _by_outcome(view: View, words: Words, ended: list[Challenge]) -> list[Notice]:
    """One notice for them all, or none."""
    faces: dict[object, list[Card]] = {}
    for each in ended:
        faces.setdefault(each.outcome, []).append(each.who)
    texts = [
        f"{listed(view, words, alike)}: {words(f'term.outcome.{outcome}')}"
        for outcome, alike in faces.items()
    ]
    return [Notice(words.joined(" · ", texts), "result")] if texts else []


def _result(view: View, words: Words, facts: Challenge) -> Notice:
    outcome, cards = words(f"term.outcome.{facts.outcome}"), " ".join(map(pretty, facts.played))
    tone = "bad" if facts.outcome in FAILURES else "result"
    kind = f" ({words('page.kind.help')})" if facts.kind == "help" else ""
    text = f"{words.apart(name(view, words, facts.who))}{kind}: {outcome} {cards}"
    return Notice(text, tone, facts.who == view.you.character)
