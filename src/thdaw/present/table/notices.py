"""What has just happened that no card on the table shows, and what only this seat knows."""

from typing import NamedTuple

from thdaw.rules import Line, View
from thdaw.rules.values.cards import pretty
from thdaw.words import Words

from ..people import gm_is_online, is_gm
from ..wording import name, said

_TONES = {"story.character_lost": "grave", "story.damaged": "bad", "story.box_ticked": "bad"}
_MOST = 3


class Notice(NamedTuple):
    text: str
    #: `plain`, `secret`, `bad` or `grave`.
    tone: str = "plain"
    #: It is about this seat's character.
    yours: bool = False
    href: str = ""


class Notices(NamedTuple):
    #: The weightiest first, since a small screen shows only two.
    notices: tuple[Notice, ...]


def notices_of(view: View, words: Words, online: frozenset[str]) -> Notices | None:
    if view.paused:
        return None
    found = []
    if not is_gm(view) and not gm_is_online(view, online):
        found.append(Notice(words("page.felt.gm_offline"), "secret"))
    for face, sheet in view.sheets.items():
        if sheet.character.status == "facing_fate":
            text = words("story.faces_fate", who=sheet.character.name)
            found.append(Notice(text, "grave", face == view.you.character))
    if view.known_top or view.peeked:
        found += _top_card(view, words)
    if view.highlights:
        latest = [_notice(view, words, line) for line in reversed(view.highlights)]
        found += sorted(latest, key=lambda each: (each.tone != "grave", not each.yours))[:_MOST]
    found.sort(key=lambda each: not each.yours)
    return Notices(tuple(found)) if found else None


def _notice(view: View, words: Words, line: Line) -> Notice:
    you, params = view.you.character, line.params
    yours = you is not None and you in (params.get("who"), params.get("other"))
    return Notice(said(view, words, line), _TONES.get(line.code, "plain"), yours)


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
