"""Ending the evening, and recalling the last one."""

from typing import NamedTuple

from thdaw.rules import View
from thdaw.story.evening import has_ended
from thdaw.story.items import Entry
from thdaw.story.markup import as_plain
from thdaw.story.recap import Recap
from thdaw.words import Words

from ..game_session import NewSession, new_session_of


class RecapPanel(NamedTuple):
    title: str
    heading: str
    summary: str
    sentences: tuple[str, ...]
    cliffhanger: str
    #: All of it as plain text, for the group's chat.
    to_copy: str
    new_session: NewSession | None


class EveningPanel(NamedTuple):
    #: None has begun if it is 0.
    session: int
    summary: str = ""
    cliffhanger: str = ""
    #: Once it has ended.
    to_copy: str = ""
    #: The campaign is over, so no game session follows.
    last: bool = False


class RecapSentences(NamedTuple):
    sentences: tuple[str, ...]


def recap_panel_of(view: View, words: Words, recap: Recap) -> RecapPanel:
    session = words("print.chronicle.session", number=recap.session or view.session)
    return RecapPanel(
        words(
            "evening.recap"
            if recap.session == view.session and not recap.so_far
            else "page.story.last_time"
        ),
        (words("evening.so_far") if recap.sentences else "") if recap.so_far else session,
        recap.summary,
        recap.sentences,
        recap.cliffhanger,
        "" if recap.so_far else _as_text(view, words, recap),
        new_session_of(view, words),
    )


def recap_sentences_of(words: Words, recap: Recap) -> RecapSentences:
    has_any = recap.sentences or recap.summary or recap.cliffhanger
    return RecapSentences(recap.sentences if has_any else (words("page.story.empty"),))


def evening_panel_of(view: View, words: Words, ending: Entry | None, recap: Recap) -> EveningPanel:
    """`ending` is the one that the panel would mend."""
    last = view.campaign.ended
    if ending is None:
        return EveningPanel(view.session, last=last)
    to_copy = _as_text(view, words, recap) if has_ended(view, ending) else ""
    return EveningPanel(view.session, ending.text, ending.cliffhanger, to_copy, last)


def _as_text(view: View, words: Words, recap: Recap) -> str:
    cliffhanger = as_plain(recap.cliffhanger)
    last = view.campaign.ended and recap.session == view.session
    parts = (
        f"{words.apart(view.name)} · {words('print.chronicle.session', number=recap.session)}",
        as_plain(recap.summary),
        "\n".join(f"• {sentence}" for sentence in recap.sentences),
        words("evening.next_time", text=cliffhanger) if cliffhanger and not last else "",
        as_plain(view.campaign.epilogue) if last else "",
    )
    return "\n\n".join(filter(None, parts))
