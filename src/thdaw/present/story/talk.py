"""The line to write in, and the latest words, which lie on the table."""

from collections.abc import Sequence
from typing import NamedTuple

from thdaw.rules import View
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story import Reading
from thdaw.story.acts import beat_of, last_worded
from thdaw.story.evening import has_ended
from thdaw.story.items import Entry
from thdaw.story.telling import GOING_BACK, MISSION, MISSION_END
from thdaw.words import Words
from thdaw.words.prose import upper_first

from ..controls import Choice, ChoiceGroup
from ..people import is_gm, living
from ..results import has_a_result
from ..wording import name
from .cut_short import ending_as_talk
from .downfall import told_on_the_felt
from .hands import hands_here, is_waiting, lapsed_with_the_scene
from .invitation import Invitation
from .lines import TalkEntry, talk_entry
from .opening import opening_of

OWN_VOICE = "voice=own"
_MOST_VOICES, _MOST_SAID, _MOST_IN_PANEL = 60, 3, 10


class Voices(NamedTuple):
    groups: tuple[ChoiceGroup, ...]


class Wishes(NamedTuple):
    #: What a raised hand would ask for now: `act` or `help`.
    wish: str


class TalkField(NamedTuple):
    """Apart from its line, which is new with each event that it asks about."""

    placeholder: str
    suggest: str


class TalkLine(NamedTuple):
    field: TalkField
    voices: Voices
    wishes: Wishes | None
    #: The question that a line would answer.
    invitation: str
    #: On the story's page it is always open, and the GM's has suggestions.
    roomy: bool = False
    #: The event that the question is about.
    answers: str = ""
    #: It is the GM's, who is never more than a tap from narration.
    narrates: bool = False


class Said(NamedTuple):
    #: The newest first.
    entries: tuple[TalkEntry, ...]
    #: A small picture of what has just been shown, while cards have the table.
    picture: str = ""
    #: There is more than these, or a hand of this player's that they leave out.
    more: bool = False
    #: The way to the rest says so, since its line may be out of sight.
    hand_is_up: bool = False
    #: These words end an evening or open the next, and the rest is its recap.
    recap: bool = False


class SaidPanel(NamedTuple):
    """The latest words in full, where the table has room for only their first lines."""

    entries: tuple[TalkEntry, ...]


def said_panel_of(view: View, words: Words, reading: Reading) -> SaidPanel:
    latest = reading.entries[-_MOST_IN_PANEL:][::-1]
    lines = [talk_entry(view, words, each)._replace(id="") for each in latest]
    here = hands_here(view, reading)
    return SaidPanel(tuple(_with_own_hand(_own_hand(view, reading, here), here, latest, lines)))


def wish_of(view: View) -> str:
    face, running = view.you.character, view.challenge
    if not face or is_gm(view) or not view.mission or not view.sheets[face].character.present:
        return ""
    may_help = running and not running.cards and running.facts.assistable
    return "help" if may_help and running and running.facts.who != face else "act"


def talk_line_of(
    view: View, words: Words, voices: Voices, wish: str, event: Invitation | None, roomy: bool
) -> TalkLine:
    gm = is_gm(view)
    placeholder = words(f"writing.talk.{'what_happened' if event else 'narrate' if gm else 'say'}")
    return TalkLine(
        TalkField(placeholder, "complication" if gm and roomy else ""),
        voices,
        Wishes(wish) if wish else None,
        words(f"writing.invite.{event.question}") if event else "",
        roomy,
        event.answers if event else "",
        gm,
    )


def voices_of(view: View, words: Words, reading: Reading) -> Voices:
    gm, face = is_gm(view), view.you.character
    own = words("writing.voice.narrate")
    if not gm:
        own = (
            words("writing.voice.as", name=name(view, words, face))
            if face
            else words("writing.voice.everyone")
        )
    whispers = [
        Choice(f"to={each.seat}", words("writing.voice.to", name=_called(view, words, each.seat)))
        for each in view.players
        if each.seat != view.you.seat
    ]
    voices = (
        ChoiceGroup("", (Choice(OWN_VOICE, own),)),
        ChoiceGroup(words("writing.voice.whisper"), tuple(whispers)),
        ChoiceGroup(words("writing.voice.speak"), _people(view, words, reading) if gm else ()),
    )
    return Voices(tuple([group for group in voices if group.choices]))


def _called(view: View, words: Words, seat: str) -> str:
    player = next(each for each in view.players if each.seat == seat)
    role = words("term.gm") if player.gm else name(view, words, player.character or "")
    return words.joined(" · ", dict.fromkeys((player.name, role))) or words("term.someone")


def _people(view: View, words: Words, reading: Reading) -> tuple[Choice, ...]:
    """Whoever is on the screens comes first, then this mission's, then the newest."""
    shown, aim = reading.stage and reading.stage.dossier, view.mission and view.mission.aim
    people = [each for each in reading.dossiers.values() if each.kind == "person"][::-1]
    people.sort(key=lambda each: (each.id != shown, each.mission != aim))
    named = [(each.id, each.name) for each in people[:_MOST_VOICES]]
    targets = zip(TARGET_CARDS, view.campaign.targets, strict=True)
    named += [(card, target.name) for card, target in targets if target.name]
    named += [(face, name(view, words, face)) for face in living(view)]
    return tuple(
        Choice(f"speaker={id}", words("writing.voice.as", name=upper_first(it))) for id, it in named
    )


def _led_to_the_call(view: View, entry: Entry) -> bool:
    """The words of the hand that a Challenge was called for stay under its cards."""
    facts = view.challenge.facts if view.challenge else None
    if not (entry.wish == "act" and entry.text and facts and facts.kind == "action"):
        return False
    return (entry.face, entry.suit) == (facts.who, facts.suit)


def _is_not_the_offer(view: View, hand: Entry) -> bool:
    """Under one character's offer of Help, another's words would seem to be that offer's."""
    offers = view.challenge.facts.helps if view.challenge and view.prompt == "help_offer" else ()
    return bool(offers) and hand.face != offers[-1].who


def _is_said_under_the_cards(view: View, reading: Reading, ending: Entry) -> bool:
    """Where a verdict has the table, this alone tells of the evening's end."""
    has_cards = not view.challenge and has_a_result(view) and not opening_of(view, reading)
    return has_cards and has_ended(view, ending)


def _is_corrected(view: View, entry: Entry) -> bool:
    """What was told of one outcome would contradict the verdict of another."""
    if entry.prepared not in ("outcome", "ending") and not entry.answers.startswith("outcome "):
        return False
    worded = last_worded(view, entry)
    return any(line.version > worded and line.code.startswith(GOING_BACK) for line in view.story)


def _own_hand(view: View, reading: Reading, here: list[Entry]) -> Entry | None:
    """A player sees that their hand is up, or has just been put down, until their own cards."""
    face, running = view.you.character, view.challenge
    if not face or view.paused or is_gm(view) or (running and running.facts.who == face):
        return None
    hand = next((it for it in here if it.face == face), None)
    if hand is None:
        return lapsed_with_the_scene(view, reading, face)
    is_news = is_waiting(view, hand) if hand.wish else hand.mended == view.version
    return hand if is_news else None


def _is_up(own: Entry | None, here: list[Entry]) -> bool:
    """Neither put down, nor lapsed with its scene."""
    return bool(own and own.wish and own in here)


def _with_own_hand(
    own: Entry | None, here: list[Entry], told: Sequence[Entry], lines: list[TalkEntry]
) -> list[TalkEntry]:
    """Its line has the button that puts it down."""
    if not (own and _is_up(own, here)):
        return lines
    pairs = zip(told, lines, strict=True)
    return [line._replace(lowers=own.id) if it == own else line for it, line in pairs]


def said_of(view: View, words: Words, reading: Reading, on_show: str) -> Said | None:
    """What was said since the last call. A whisper stays for one Challenge more."""
    if ending := ending_as_talk(view, words, reading):
        return Said((ending,), recap=True)
    if not reading.entries:
        return None
    beat, latest = beat_of(view), list[Entry]()
    starts = (line.version for line in reversed(view.story) if line.code in MISSION)
    started = 0 if view.recent or view.challenge else next(starts, 0)
    if view.paused:
        # What was said before may be why.
        pauses = (line.version for line in reversed(view.story) if line.code == "story.paused")
        started = next(pauses, view.version)
    ends = (line.version for line in reversed(view.story) if line.code in MISSION_END)
    ended = 0 if view.mission else next(ends, 0)
    # The GM has a full clock among their cues.
    gm = is_gm(view)
    on_the_felt = [] if on_show else told_on_the_felt(view, reading)
    hands = hands_here(view, reading)
    for entry in reversed(reading.entries):
        if entry in on_the_felt or (entry.kind == "clock" and (gm or entry.version < ended)):
            continue
        if view.paused and entry.kind == "shown":
            continue
        if (
            entry.beat < beat - 1
            or entry.version < started
            or (entry.kind == "ending" and not _is_said_under_the_cards(view, reading, entry))
            or (on_show and entry.dossier == on_show)
        ):
            break
        if entry.kind == "hand" and (entry not in hands or _is_not_the_offer(view, entry)):
            continue
        whispered = entry.to and entry.seat != view.you.seat
        # The GM has raised hands among their own buttons.
        stays = (entry.beat >= beat or whispered) and not (entry.wish and gm and not view.paused)
        if (stays or _led_to_the_call(view, entry)) and not _is_corrected(view, entry):
            latest.append(entry)
    most = 1 if view.challenge else _MOST_SAID
    more = len(latest) > most
    # A hand may have waited through other Challenges for its own.
    called_for = (it for it in hands if _led_to_the_call(view, it) and is_waiting(view, it))
    latest = latest[:most] or list(called_for)
    # There may be room for one line. Anyone's new words come first, but for another's hand.
    is_rival = bool(latest and latest[0].wish and not _led_to_the_call(view, latest[0]))
    own = _own_hand(view, reading, hands)
    is_up = _is_up(own, hands)
    if own and is_rival:
        latest = [own, *(each for each in latest if each != own)][:most]
    elif own and own not in latest and view.challenge and latest:
        own, more = None, True
    elif own and own not in latest:
        latest = [*latest[: most - 1], own]
    if not latest:
        return None
    dossier = reading.dossiers.get(latest[0].dossier)
    lines = [talk_entry(view, words, each, brief=True)._replace(id="", mend="") for each in latest]
    lines = _with_own_hand(own, hands, latest, lines)
    if own and own not in hands:
        at, label = latest.index(own), words("writing.hand.lapsed")
        lines[at] = lines[at]._replace(look="speech", speaker=label, aside="")
    return Said(tuple(lines), dossier.picture if dossier else "", more, is_up)
