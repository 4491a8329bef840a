"""What has just happened that no card on the table shows, and what only this seat knows.

What has happened is shown until the table moves on, and never comes back: see `_Ends`.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from thdaw.rules import Challenge, Line, View
from thdaw.rules.seat.view import ChallengeView
from thdaw.rules.values.cards import pretty
from thdaw.rules.values.copying import replace
from thdaw.rules.values.endings import FAILURES
from thdaw.story.items import Entry
from thdaw.story.moments import is_a_deed
from thdaw.story.telling import ENDED, GOING_BACK, codes, subject_in
from thdaw.words import Words
from thdaw.words.sentences import cut_short

from ..people import gm_is_online, is_gm
from ..results import last_move, result_lingers
from ..wording import listed, name, plans_for, said
from .earlier_results import before_the_last, before_this_one
from .felt import loss_on_show
from .notice import FATES, NEW_STAGE, TONES, Notice, moves_on

_BAD = ("bad", "grave")
_MOST = 3
#: The letters of a name that leave a phone room for the verb: in a notice, and in a one-line aside.
_NAME, _NAME_ASIDE = 24, 12
#: Lines that overrule each other, so that only the latest about someone is still true.
_MATTERS = {
    **dict.fromkeys(("story.help_worked", "story.help_withdrawn"), "help"),
    **dict.fromkeys(("story.set_compromised", "story.cleared_compromised"), "compromised"),
    **dict.fromkeys(("story.damaged", "story.box_ticked", "story.box_cleared"), "box"),
    **dict.fromkeys(codes("weak_point_claimed weak_point_unclaimed"), "claim"),
    **dict.fromkeys(codes("character_lost survived"), "life"),
    "story.fate_set": "fate",
}
_SUBJECTS = ("who", "suit", "point", "target")
#: Lines that can say that a Help came to nothing, and which of their parameters is the helper.
_NO_OFFER = {"story.help_declined": "other", "story.offer_withdrawn": "who"}
_NO_HELP = _NO_OFFER | {"story.declined": "who", "story.cancelled": "who"}
#: What the GM changes under the players' eyes. An Undo's first line is the one that names it.
_CORRECTIONS = (
    *codes("outcome_set outcome_amended challenge_edited step_cancelled"),
    *codes("tap.stands tap.withdrawn"),
    *codes("undone.what undone.what_rolled undone.wrong_card undone.wrong_die"),
)


class _Ends(NamedTuple):
    """The last version whose notices are over. A call ends them all, and so does going back.

    Between Challenges the next scene or the evening's end ends them too, and the next words all
    but harm's.
    """

    harm: int
    others: int

    def spare(self, line: Line) -> bool:
        return line.version > (self.harm if line.code in TONES else self.others)


class Notices(NamedTuple):
    #: The weightiest first, since a screen shows only as many as the cards leave room for.
    notices: tuple[Notice, ...]
    #: The first is shown even if it has to cover something.
    urgent: bool = False


def notices_of(
    view: View,
    words: Words,
    online: frozenset[str],
    entries: Sequence[Entry] = (),
    ending: Notice | None = None,
) -> Notices | None:
    if view.paused:
        return None
    view, found = _with_short_names(view, _NAME), [ending] if ending else []
    if not is_gm(view) and not gm_is_online(view, online):
        found.append(Notice(words("page.felt.gm_offline"), "secret"))
    if facing := facing_fate(view, words):
        own = view.characters.get(view.you.character or "")
        rule = "" if view.you.role == "screen" else "rules/facing-fate"
        found.append(Notice(facing, "grave", bool(own and own.status == "facing_fate"), panel=rule))
    corrections = [] if is_gm(view) else _corrections(view, words, entries)
    found += corrections
    turns = [_who_draws_next(view, words)] if view.prompt == "turn" and result_lingers(view) else []
    found += turns
    latest = _latest(view, words, entries) if view.highlights else []
    # The next mission begins with a shuffle.
    matters = view.mission or view.omen or not view.missions
    if (view.known_top or view.peeked) and matters and not _tells_the_top(view, words, latest):
        found += _top_card(view, words)
    found += latest
    if view.challenge:
        found += before_this_one(view, words, view.challenge)
        found += [Notice(it, "aside") for it in _about_the_challenge(view, words, view.challenge)]
    elif len(view.recent) > 1 and not loss_on_show(view):
        found += before_the_last(view, words, entries)
    if not found:
        return None
    found.sort(key=lambda each: (not each.yours, each.tone not in _BAD, each.tone == "plain"))
    first = found[0]
    return Notices(tuple(found), first.yours or first.tone in _BAD or first in corrections + turns)


def facing_fate(view: View, words: Words) -> str:
    """In one sentence, since a phone may have room for only one notice."""
    faces = [face for face, who in view.characters.items() if who.status == "facing_fate"]
    if len(faces) > 1:
        return words("page.felt.face_fate", names=listed(view, words, faces))
    return words("story.faces_fate", who=view.characters[faces[0]].name) if faces else ""


def _with_short_names(view: View, most: int) -> View:
    for who in view.characters.values():
        if len(who.name) > most:
            short = replace(who, name=cut_short(who.name, most))
            view = replace(view, characters=view.characters | {who.face: short})
    return view


def _latest(view: View, words: Words, entries: Sequence[Entry]) -> list[Notice]:
    lines = filter(_ends(view, entries, view.highlights[0].version).spare, _still_true(view))
    in_large = loss_on_show(view)
    told = [line for line in lines if line is not in_large]
    latest = [_behind_later_news(view, line, told[0], _notice(view, words, line)) for line in told]
    return sorted(latest, key=lambda each: (each.tone != "grave", not each.yours))[:_MOST]


def _behind_later_news(view: View, line: Line, newest: Line, notice: Notice) -> Notice:
    """There may be room for one. Harm stays ahead of all but a later turn in someone's fate."""
    if notice.tone == "bad":
        since = takewhile(lambda it: it.version > line.version, reversed(view.story))
        return Notice(notice.text) if any(it.code in FATES for it in since) else notice
    is_news = notice.tone == "grave" or line.code in FATES or line.version == newest.version
    return notice if is_news else notice._replace(yours=False)


def _corrections(view: View, words: Words, entries: Sequence[Entry]) -> list[Notice]:
    """Told until the next move, so that no card or plan changes or vanishes with no word of why."""
    lines = [line for line in last_move(view) if line.code in _CORRECTIONS or _lapses(view, line)]
    if not lines or not _ends(view, entries, view.version).spare(lines[0]):
        return []
    return [_correction(view, words, line) for line in lines]


def _lapses(view: View, line: Line) -> bool:
    return line.code == "story.preparation_lapsed" and line.params["who"] == view.you.character


def _correction(view: View, words: Words, line: Line) -> Notice:
    notice = _notice(view, words, line)._replace(tone="result")
    end = next((it for it in last_move(view) if it.code.startswith(ENDED)), None)
    # The line names nobody, and another's Challenge has taken the table.
    if line.code == "story.outcome_set" and end and view.challenge:
        who = name(view, words, str(end.params["who"]))
        if end.params["who"] != view.challenge.facts.who:
            return notice._replace(text=words.joined(": ", (who, notice.text)))
    return notice


def _ends(view: View, entries: Sequence[Entry], oldest: int) -> _Ends:
    """For the lines of version `oldest` and later, so that neither story is read further back."""
    harm = others = -1
    for line in reversed(view.story):
        if line.version <= oldest:
            break
        if line.code.startswith(GOING_BACK):
            harm = line.version - 1
            break
    for entry in () if view.challenge else reversed(entries):
        if entry.version < oldest:
            break
        if moves_on(entry):
            others = max(others, entry.version)
            harm = max(harm, entry.version) if entry.kind in NEW_STAGE else harm
    return _Ends(harm, max(harm, others))


def _still_true(view: View) -> Iterator[Line]:
    """The latest first, without those that a later line on the same matter has overruled."""
    settled = set()
    # What came before this game session is in its recap.
    for line in (it for it in reversed(view.highlights) if it.version >= view.opened):
        if line.code in _NO_HELP and _helped_after_all(view, line.params[_NO_HELP[line.code]]):
            continue
        if line.code == "story.link.device" and line.version < view.version:
            continue
        if line.code in _NO_OFFER and not view.challenge:
            continue
        if line.code == "story.help_worked" and not _still_helps(view, line):
            continue
        matter = _MATTERS.get(line.code)
        about = matter and (matter, *(subject_in(line, it) for it in _SUBJECTS))
        if not (about and about in settled):
            yield line
        settled.add(about)


def _on_the_table(view: View) -> list[Challenge]:
    running = [each.facts for each in (view.suspended, view.challenge) if each]
    return running or [each.challenge for each in view.recent[-1:]]


def _helped_after_all(view: View, face: object) -> bool:
    helps = (it for on in _on_the_table(view) for it in on.helps)
    return any(it.who == face and it.status != "declined" for it in helps)


def _still_helps(view: View, worked: Line) -> bool:
    """Its Challenge is on the table, and has not failed."""
    return any(
        on.who == worked.params["other"] and it.who == worked.params["who"]
        for on in _on_the_table(view)
        if on.outcome not in FAILURES
        for it in on.helps
    )


def harm_to_you(view: View, words: Words, entries: Sequence[Entry]) -> str:
    """For a seat that is on another page when it happens."""
    for line in _still_true(view):
        if line.code in TONES and line.params.get("who") == view.you.character:
            return said(view, words, line) if _ends(view, entries, line.version).spare(line) else ""
    return ""


def _who_draws_next(view: View, words: Words) -> Notice:
    assert view.challenge
    return Notice(
        words("page.felt.draws_next", name=name(view, words, view.challenge.facts.who)), "result"
    )


def _about_the_challenge(view: View, words: Words, running: ChallengeView) -> list[str]:
    facts, texts = running.facts, []
    most = _NAME if view.you.role == "screen" else _NAME_ASIDE
    if result_lingers(view):
        return []
    if view.suspended:
        helped = name(_with_short_names(view, most), words, view.suspended.facts.who)
        texts.append(words("page.felt.helping", name=helped))
    if facts.preparations and not facts.outcome:
        texts += plans_for(_with_short_names(view, most), words, facts)
    if view.omen and view.omen.die:
        texts.append(words("story.loose_die", die=view.omen.die))
    if view.omen and view.omen.cards:
        texts.append(words("story.loose_card", card=" ".join(map(pretty, view.omen.cards))))
    if view.queued:
        texts.append(words("page.felt.queued", name=listed(view, words, view.queued)))
    return texts


def _notice(view: View, words: Words, line: Line) -> Notice:
    you, params = view.you.character, line.params
    yours = you is not None and you in (params.get("who"), params.get("other"))
    yours = yours or (is_gm(view) and not view.challenge and is_a_deed(line.code))
    # A shortened name that ends the sentence needs no full stop.
    text = said(view, words, line)
    text = text[:-1] if text.endswith("….") else text
    return Notice(text, TONES.get(line.code, "plain"), yours)


def _tells_the_top(view: View, words: Words, shown: list[Notice]) -> bool:
    """Shortcut's own notice names the top card already."""
    return not view.peeked and any(
        line.code == "ability.shortcut.told"
        and view.known_top == (line.params["card"],)
        and _notice(view, words, line) in shown
        for line in view.highlights
    )


def _top_card(view: View, words: Words) -> list[Notice]:
    if view.known_top:
        secret = view.you.character in view.peeked
        label = words("page.felt.secret_top" if secret else "page.felt.top_card")
        cards = " ".join(map(pretty, view.known_top[:3]))
        return [Notice(f"{label} {cards}", "secret", secret)]
    return [
        Notice(
            words("page.felt.peeked", name=name(view, words, face)),
            "secret",
            href=f"play?as={face}" if is_gm(view) else "",
        )
        for face in view.peeked
    ]
