"""Live pages as lists of regions, and the messages that bring a browser up to date."""

import json
from functools import partial
from typing import Any

from markupsafe import Markup

from thdaw.rules import Line, View
from thdaw.rules.values.cards import LETTERS, SYMBOLS
from thdaw.tables import SeatSession
from thdaw.words import Words, card_name, say

from .page import CARD_IN_TEXT, Page
from .reader import Reader
from .rendering import render
from .reuse import reused

#: Each region is `templates/regions/<name>.html`, with one root element whose id is its name.
PAGES: dict[str, tuple[str, ...]] = {
    "play": ("bar", "piles", "felt", "choices", "tools", "seats", "log", "dock"),
    "crew": ("bar", "crew"),
    "sheet": ("bar", "sheet"),
    "campaign": ("bar", "campaign"),
    "story": ("bar", "story"),
    "deck": ("bar", "deck"),
    "manage": ("bar", "manage"),
    "screen": ("marquee", "piles", "felt", "seats", "log"),
}

#: The sound for a line whose code starts like this. The last one that applies is played.
_CUES = {
    "story.called": "call",
    "story.drew": "card",
    "story.cheated": "card",
    "story.loose_card": "card",
    "story.omen": "card",
    "story.rolled": "die",
    "story.loose_die": "die",
    "story.ended.folded": "card",
    "story.ended.success": "win",
    "story.ended.critical_success": "win",
    "story.ended.triumph": "triumph",
    "story.ended.failure": "lose",
    "story.ended.critical_failure": "lose",
    "story.ended.compromised": "compromised",
}
#: Enough for the longest Fold. After a long absence the rest is in the story.
_MOST_NEWS = 24
_LETTER_OF_SYMBOL = {SYMBOLS[suit]: letter for suit, letter in LETTERS.items()}


def render_regions(page: Page, name: str, face: str, memo: dict[Any, Any]) -> dict[str, Markup]:
    def afresh(region: str) -> Markup:
        values = {"p": page, "v": page.view, "page": name, "face": face}
        return Markup(render(page.reader, f"regions/{region}.html", **values))

    return {each: reused(memo, page, name, each, partial(afresh, each)) for each in PAGES[name]}


class Updates:
    """Called with each new view, it gives the message for one browser: only what has changed."""

    def __init__(
        self, reader: Reader, session: SeatSession, name: str, face: str, since: str
    ) -> None:
        self._reader, self._session, self._name, self._face = reader, session, name, face
        version = since.partition(".")[0]
        self._version = int(version) if version.isdecimal() and len(version) < 13 else None
        self._sent: dict[str, Markup] = {}

    def __call__(self, view: View) -> str:
        session = self._session
        page = Page(self._reader, session.table_id, view, session.online)
        regions = render_regions(page, self._name, self._face, session.memo)
        since = view.version if self._version is None else self._version
        lines = [line for line in view.story if line.version > since]
        cues = [
            cue for line in lines for start, cue in _CUES.items() if line.code.startswith(start)
        ]
        news = [_aloud(self._reader.words, page, line) for line in lines[-_MOST_NEWS:]]
        if lines and view.question and view.you.character in view.waiting:
            news.append(self._reader.words("page.dock.your_move"))
        message = {
            "type": "page",
            "stamp": session.stamp,
            "regions": {id: html for id, html in regions.items() if self._sent.get(id) != html},
            "news": news,
            "cue": cues[-1] if cues else None,
        }
        self._sent, self._version = regions, view.version
        return json.dumps(message, ensure_ascii=False)


def _aloud(words: Words, page: Page, line: Line) -> str:
    """A line for a screen reader, which would otherwise spell out the suit symbols."""
    text = say(words, line, page.names)
    return CARD_IN_TEXT.sub(lambda m: card_name(words, m[1] + _LETTER_OF_SYMBOL[m[2]]), text)
