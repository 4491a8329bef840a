"""An evening that ends in mid-Challenge. The cards keep the table, so its words go beneath them."""

from thdaw.rules import View
from thdaw.story import Reading
from thdaw.story.acts import beat_of
from thdaw.story.items import Entry
from thdaw.story.markup import as_plain
from thdaw.story.telling import SESSION
from thdaw.words import Words

from ..table.notice import Notice
from .lines import TalkEntry


def _ending_in_this_challenge(view: View, reading: Reading) -> Entry | None:
    ending = reading.ending
    if not (ending and view.challenge) or view.paused:
        return None
    return ending if ending.session >= view.session - 1 and beat_of(view) <= ending.beat else None


def _has_the_last_word(view: View, reading: Reading, ending: Entry) -> bool:
    """What was said between two evenings does not open the second."""
    if not reading.entries or reading.entries[-1].id == ending.id:
        return True
    if ending.session == view.session:
        return False
    began = next((line.version for line in reversed(view.story) if line.code == SESSION), 0)
    return reading.entries[-1].version < began


def _line(view: View, words: Words, ending: Entry) -> TalkEntry:
    text = ending.cliffhanger or ending.text
    if ending.session == view.session:
        return TalkEntry("", "ending", text, words("writing.log.ending", number=ending.session))
    return TalkEntry(
        "", "ending", text or words("evening.cut_short"), words("page.story.last_time")
    )


def ending_as_talk(view: View, words: Words, reading: Reading) -> TalkEntry | None:
    ending = _ending_in_this_challenge(view, reading)
    if not (ending and _has_the_last_word(view, reading, ending)):
        return None
    line = _line(view, words, ending)
    # The long title would leave a phone one word of the cliffhanger.
    is_tonights = ending.cliffhanger and ending.session == view.session
    return line._replace(speaker=words("evening.to_come")) if is_tonights else line


def ending_as_notice(view: View, words: Words, reading: Reading) -> Notice | None:
    """Once a greeting has taken its place in the talk."""
    ending = _ending_in_this_challenge(view, reading)
    if not ending or _has_the_last_word(view, reading, ending):
        return None
    line = _line(view, words, ending)
    text = words.joined(" · ", (line.speaker, as_plain(line.text)))
    return Notice(text, "aside", panel="" if view.you.role == "screen" else "recap")
