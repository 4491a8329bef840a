"""The journal's entries as lines of the log, among the play's own."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from thdaw.rules import Line, View
from thdaw.rules.values.cards import SYMBOLS
from thdaw.story import old_notes
from thdaw.story.items import Entry
from thdaw.story.talk import may_mend
from thdaw.story.writing import LATEST_ENTRIES
from thdaw.words import Words
from thdaw.words.prose import upper_first

from ..controls import panel
from ..people import is_gm
from ..table.log import Log
from ..wording import name_when, player_name


class TalkEntry(NamedTuple):
    id: str
    #: `narration`, `speech`, `whisper`, `moment`, `raised`, `shown`, `filled` or `ending`.
    look: str
    text: str
    speaker: str = ""
    #: Whom it was whispered to, or the like.
    aside: str = ""
    #: The dossier that it names.
    href: str = ""
    #: Where this seat mends or strikes it.
    mend: str = ""
    #: Its id, if it is this seat's hand and is still up.
    lowers: str = ""


def talk_entry(view: View, words: Words, entry: Entry, *, brief: bool = False) -> TalkEntry:
    """`brief` is for the line under the cards, where a label would leave no room for the words."""
    mend = panel("entry", id=entry.id) if may_mend(entry, view.you.seat, is_gm(view)) else ""
    speaker = name_when(view, words, entry.face, entry.version) if entry.face else entry.speaker
    text = entry.text
    if entry.kind == "shown":
        return TalkEntry(entry.id, "shown", text, href=panel("dossier", id=entry.dossier))
    if entry.kind == "ending":
        text = "\n\n".join(filter(None, (text, entry.cliffhanger)))
        title = words("writing.log.ending", number=entry.session)
        return TalkEntry(entry.id, "ending", text, title, mend=mend)
    if entry.kind == "clock":
        # Under the cards the line may be cut, so its point comes first.
        open_key = "writing.cue.clock" if brief else "writing.log.clock"
        told = words("writing.log.secret_clock" if entry.to else open_key, name=text)
        return TalkEntry(entry.id, "filled", told, mend=mend)
    if entry.kind == "hand":
        if not entry.wish:
            text, lowered = text or words("writing.hand.wordless"), words("writing.hand.lowered")
            return TalkEntry(entry.id, "speech", text, speaker, lowered, mend=mend)
        wish = words(f"writing.hand.{entry.wish}")
        label = words("page.help.open") * (entry.wish == "help") if brief else wish
        aside = f"{label if text else ''} {SYMBOLS[entry.suit] if entry.suit else ''}".strip()
        return TalkEntry(entry.id, "raised", text or wish, speaker, aside, mend=mend)
    if entry.to:
        if brief and entry.to == (view.you.seat,):
            aside = words("writing.log.whisper_to_you")
        else:
            readers = words.listed([_seat(view, words, it) for it in entry.to])
            aside = words("writing.log.whisper", name=readers)
        speaker = speaker or upper_first(words("term.gm"))
        return TalkEntry(entry.id, "whisper", text, speaker, aside, mend=mend)
    look = "narration" if not speaker else "moment" if entry.kind == "moment" else "speech"
    return TalkEntry(entry.id, look, text, speaker, mend=mend)


def _seat(view: View, words: Words, seat: str) -> str:
    player = next((each for each in view.players if each.seat == seat), None)
    if player is None:
        return words("term.someone")
    if seat == view.you.seat:
        return words("writing.log.you")
    return words("term.gm") if player.gm else player_name(words, player)


def notes_in(view: View, lines: Iterable[Line]) -> list[Entry]:
    return [entry for line in lines if (entry := old_notes.as_entry(line, view))]


def with_talk(log: Log, view: View, words: Words, entries: Sequence[Entry]) -> Log:
    """An entry follows the move that it was written after. `entries` are oldest first."""
    if not entries:
        return log
    talk = [(each.version, talk_entry(view, words, each)) for each in entries]
    played = reversed([*zip(log.versions, log.entries, strict=True)])
    versions, merged = zip(*sorted([*played, *talk], key=lambda each: each[0])[::-1], strict=True)
    return Log(merged, log.whole, versions)


def added_to(heard: Sequence[Entry], entries: Sequence[Entry]) -> Sequence[Entry] | None:
    """What a page that has `heard` lacks, or `None` if more has changed than new entries."""
    if entries is heard:
        return ()
    if not heard:
        return entries
    kept = next((n for n in range(len(entries), 0, -1) if entries[n - 1] == heard[-1]), 0)
    # Only a new entry pushes an old one out, and only from the far end.
    dropped = len(heard) - kept
    intact = kept and 0 <= dropped <= len(entries) - kept and entries[:kept] == heard[dropped:]
    return entries[kept:] if intact and (not dropped or len(entries) == LATEST_ENTRIES) else None


def aloud(view: View, words: Words, entry: Entry) -> str:
    said = talk_entry(view, words, entry)
    who = " ".join(filter(None, (said.speaker, said.aside)))
    return f"{who}: {said.text}" if who else said.text
