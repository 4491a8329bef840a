"""Each live page as a tuple of fragments. A fragment's name is the id of its place on the page."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import urlencode

from thdaw.odds import Advice
from thdaw.rules import Card, View
from thdaw.story import Reading
from thdaw.story.evening import has_ended
from thdaw.story.items import Entry
from thdaw.words import Words

from .bar import Bar, bar_of
from .controls import Choice, options_of
from .device import languages_of
from .door import Door, Outside, door_of
from .pages.campaign import campaign_page_of
from .pages.create import create_page_of
from .pages.crew import crew_page_of
from .pages.deck import deck_page_of
from .pages.dossier_editor import dossier_editor_of
from .pages.manage import manage_page_of
from .pages.pins import pins_page_of
from .pages.sheet import sheet_page_of
from .people import is_gm
from .remembering import Memory
from .results import result_lingers
from .story.cues import Cues
from .story.cut_short import ending_as_notice
from .story.downfall import with_downfall
from .story.finale import Finale, since_the_end
from .story.invitation import invitation_to
from .story.lines import notes_in, with_talk
from .story.opening import Closing, Opening, opening_of
from .story.pages import EarlierLink, StoryTools, latest_page_of, story_tools_of
from .story.portraits import Portraits, portraits_of
from .story.shelf import Shelf, shelf_of
from .story.stage import Aim, Backdrop, OnShow, aim_of, is_shown_since_the_last_move, stage_of
from .story.talk import Said, TalkLine, said_of, talk_line_of, voices_of, wish_of
from .table.calling import Call
from .table.chances import Meter, chances_of, knows_more
from .table.crew import Crew, crew_of, facing
from .table.felt import Felt, felt_of, lingering_felt_of
from .table.gms_dock import gms_dock_of
from .table.layout import layout_of
from .table.log import Log, log_of
from .table.news import News, news_of
from .table.notices import Notices, notices_of
from .table.offers import ASSISTING, NOT_ABILITIES, lead_of, topic_of
from .table.piles import Piles, piles_of
from .table.prompt import Prompt, prompt_of
from .table.tools import Tools, tools_of
from .table.turn import Hand, Tray, Turn, hand_of, tray_of, turn_of, wait_in

Model = tuple[object, ...]
Stage = Opening | Closing | Finale | OnShow | Backdrop


class PlayScreen(NamedTuple):
    bar: Bar
    door: Door | None
    piles: Piles | None
    felt: Felt | None
    meter: Meter | None
    notices: Notices | None
    prompt: Prompt | None
    hand: Hand | None
    tray: Tray | None
    turn: Turn | None
    call: Call | None
    tools: Tools | None
    seats: Crew
    log: Log
    talk: TalkLine
    aim: Aim | None
    stage: Stage | None
    said: Said | None
    cues: Cues | None
    shelf: Shelf | None
    portraits: Portraits | None
    #: No fragment, but the classes of the element that several of them lie in.
    layout: str


class Marquee(NamedTuple):
    name: str
    #: The picture of the invitation, while the GM shows it.
    join_code: str
    languages: tuple[Choice, ...]


class SharedScreen(NamedTuple):
    marquee: Marquee
    piles: Piles | None
    felt: Felt | None
    meter: Meter | None
    notices: Notices | None
    prompt: Prompt | None
    seats: Crew
    log: Log
    aim: Aim | None
    stage: Stage | None
    said: Said | None
    portraits: Portraits | None
    layout: str


class StoryScreen(NamedTuple):
    bar: Bar
    door: Door | None
    talk: TalkLine
    story: StoryTools
    log: Log
    earlier: EarlierLink | None
    portraits: Portraits | None


class PaperScreen(NamedTuple):
    bar: Bar
    door: Door | None
    paper: Model
    portraits: Portraits | None = None


Screen = PlayScreen | SharedScreen | StoryScreen | PaperScreen


class Sources(NamedTuple):
    """What a page other than the table is made from."""

    view: View
    words: Words
    reading: Reading
    #: The seats that are online.
    online: frozenset[str]
    #: The face or the dossier that the address names.
    face: str


_PAPERS: dict[str, Callable[[Sources], Model]] = {
    "crew": lambda it: crew_page_of(it.view, it.words),
    "create": lambda it: create_page_of(it.view, it.words),
    "sheet": lambda it: sheet_page_of(it.view, it.words, it.reading, it.face),
    "campaign": lambda it: campaign_page_of(it.view, it.words, it.reading),
    "dossier": lambda it: dossier_editor_of(it.view, it.words, it.reading, it.face),
    "dossiers": lambda it: pins_page_of(it.view, it.words, it.reading, it.face),
    "deck": lambda it: deck_page_of(it.view, it.words),
    "manage": lambda it: manage_page_of(it.view, it.words, it.online),
}
_BETWEEN_PLAY = (Opening, Closing, Finale)
_NOTHING_WRITTEN = Reading()
_NOTHING_OUTSIDE = Outside()
#: The table's log has no link to earlier lines.
_LEAST_LOG = 12
LIVE_PAGES = ("play", "screen", "story", *_PAPERS)


class Public:
    """What is the same for every seat, built once for one move in one language.

    It is made from a spectator's view, so no seat's secret can get into it.
    """

    def __init__(
        self, view: View, words: Words, online: frozenset[str], memory: Memory | None = None
    ) -> None:
        self.view, self.words, self.online = view, words, online
        self.memory = memory or Memory()
        self._logs: dict[int | None, Log] = {}
        self._notes: dict[int, list[Entry]] = {}
        self._news: dict[int | None, News] = {}

    @cached_property
    def piles(self) -> Piles:
        return piles_of(self.view)

    @cached_property
    def felt(self) -> Felt:
        return felt_of(self.view, self.words)

    @cached_property
    def lingering_felt(self) -> Felt:
        return lingering_felt_of(self.view, self.words)

    @cached_property
    def crew(self) -> Crew:
        return self.memory.built(crew_of, self.view, self.words, self.online, facing(self.view))

    @cached_property
    def chances(self) -> tuple[Advice | None, Meter | None]:
        return chances_of(self.view, self.words)

    def log(self, since: int | None) -> Log:
        if since not in self._logs:
            self._logs[since] = log_of(self.view, self.words, since)
        return self._logs[since]

    def notes(self, since: int) -> list[Entry]:
        if since not in self._notes:
            lines = takewhile(lambda line: line.version > since, reversed(self.view.story))
            self._notes[since] = notes_in(self.view, lines)[::-1]
        return self._notes[since]

    def news(self, since: int | None) -> News:
        if since not in self._news:
            self._news[since] = news_of(self.view, self.words, since)
        return self._news[since]


def screen_of(
    page: str,
    view: View,
    public: Public,
    face: str = "",
    since: int | None = None,
    outside: Outside = _NOTHING_OUTSIDE,
    memory: Memory | None = None,
    reading: Reading = _NOTHING_WRITTEN,
    unheard: Sequence[Entry] = (),
) -> Screen:
    """With `since`, the log holds only what a page at that version lacks, and the `unheard`."""
    memory = memory or Memory()
    words, online, built = public.words, public.online, memory.built
    if page == "screen":
        return _shared_screen(public, reading, _log(view, public, reading, since, unheard), outside)
    bar = built(bar_of, view, words, page, () if page == "play" else reading.entries)
    door = door_of(view, words, reading, outside, online)
    if page == "story":
        voices = voices_of(view, words, reading)
        talk = talk_line_of(view, words, voices, "", invitation_to(view, reading), roomy=True)
        log, earlier = latest_page_of(view, words, reading)
        return StoryScreen(
            bar, door, talk, story_tools_of(view), log, earlier, portraits_of(reading)
        )
    if page != "play":
        paper = _PAPERS[page](Sources(view, words, reading, online, face))
        return PaperScreen(bar, door, paper, portraits_of(reading))

    options, lead, gm = options_of(view), lead_of(view), is_gm(view)
    advice, meter = chances_of(view, words) if knows_more(view, public.view) else public.chances
    hand = tray = turn = None
    if lead:
        own = [option for option in options if option.who == lead]
        topics, own_topics = set(map(topic_of, options)), set(map(topic_of, own))
        in_play = view.challenge or view.prompt or not view.campaign.ended
        if (abilities := own_topics - NOT_ABILITIES) or in_play:
            assisting = topics & ASSISTING if gm and view.challenge else None
            tray = built(tray_of, view, words, lead, abilities, assisting, wait_in(own))
        if in_play:
            hand = hand_of(view, words, lead, own, advice)
            turn = turn_of(view, words, lead, own, topics, advice, online)
    event = invitation_to(view, reading)
    stage, on_show, felt = _middle(view, public, reading, linked=True)
    if event and turn and turn.text:
        turn = turn._replace(text=words(f"writing.invite.{event.question}"), invites=True)
    props = reading.without_the_journal()
    voices, closed = built(voices_of, view, words, props), isinstance(stage, Closing)
    prompt = prompt_of(view, words, options, advice, online, has_ended(view, reading.ending))
    prompt, call, cues = _under_a_new_scene(prompt, view, reading, on_show), None, None
    if gm:
        call, cues, prompt = gms_dock_of(view, words, reading, memory, prompt, closed)
    # Nothing older than the epilogue shares the table with it.
    over = isinstance(stage, Finale)
    piles = None if isinstance(stage, _BETWEEN_PLAY) else public.piles
    notices = None if over else _notices(view, words, online, reading)
    said = said_of(view, words, since_the_end(view, reading) if over else reading, on_show)
    aim = None
    if not (over or closed):
        aim = built(aim_of, view, words, props, not on_show, _under_the_aim(felt))
    return PlayScreen(
        bar,
        door,
        piles,
        felt,
        None if over or result_lingers(view) else meter,
        notices,
        prompt,
        hand,
        tray,
        turn,
        call,
        tools_of(view, words, reading) if gm else None,
        built(crew_of, view, words, online, facing(view)) if gm else public.crew,
        _log(view, public, reading, since, unheard),
        built(talk_line_of, view, words, voices, wish_of(view), event, False),
        aim,
        stage,
        said,
        cues,
        built(shelf_of, view, words, reading) if gm and reading.dossiers else None,
        portraits_of(reading) if reading.mark else None,
        layout_of(piles, stage, felt, said, cues),
    )


def _notices(view: View, words: Words, online: frozenset[str], reading: Reading) -> Notices | None:
    return notices_of(view, words, online, reading.entries, ending_as_notice(view, words, reading))


def _under_a_new_scene(
    prompt: Prompt | None, view: View, reading: Reading, on_show: str
) -> Prompt | None:
    """The chores are back with the next call, before any card is turned."""
    if not (prompt and prompt.chores and on_show and is_shown_since_the_last_move(view, reading)):
        return prompt
    return rest if any(rest := prompt._replace(chores=())) else None


def _middle(
    view: View, public: Public, reading: Reading, *, linked: bool
) -> tuple[Stage | None, str, Felt | None]:
    """The stage, the id of the dossier that it shows, and the felt unless the stage covers it."""
    if opening := opening_of(view, reading):
        return opening, "", None
    stage = stage_of(view, reading, linked=linked)
    if isinstance(stage, OnShow):
        return stage, stage.id, None
    if result_lingers(view):
        return stage, "", public.lingering_felt
    return stage, "", with_downfall(public.felt, view, reading)


def _under_the_aim(felt: Felt | None) -> str:
    return "" if felt is None or felt.still or felt.die else "over-cards"


def _log(
    view: View, public: Public, reading: Reading, since: int | None, unheard: Sequence[Entry]
) -> Log:
    log = None if since is None or view.notes_amended > since else public.log(since)
    if log is None or log.whole:
        return latest_page_of(view, public.words, reading, _LEAST_LOG).log
    notes = public.notes(since or 0)
    return with_talk(log, view, public.words, [*notes, *unheard]) if notes or unheard else log


def _unlinked_crew(view: View, words: Words, online: frozenset[str], playing: list[Card]) -> Crew:
    return crew_of(view, words, online, playing, linked=False)


def _shared_screen(public: Public, reading: Reading, log: Log, outside: Outside) -> SharedScreen:
    view, words, online = public.view, public.words, public.online
    stage, on_show, felt = _middle(view, public, reading, linked=False)
    # The picture's address changes whenever what it shows does.
    edition = {"page": "screen", "v": view.invitations, "at": outside.shared_at}
    code = f"join-code?{urlencode(edition)}" if view.join_code_shown else ""
    over = isinstance(stage, Finale)
    piles = None if isinstance(stage, _BETWEEN_PLAY) else public.piles._replace(linked=False)
    props = reading.without_the_journal()
    notices = None if over else _notices(view, words, online, reading)
    said = said_of(view, words, since_the_end(view, reading) if over else reading, on_show)
    return SharedScreen(
        Marquee(view.name, code, languages_of(words)),
        piles,
        felt,
        None if over or result_lingers(view) else public.chances[1],
        notices,
        _under_a_new_scene(prompt_of(view, words, (), None, online), view, reading, on_show),
        public.memory.built(_unlinked_crew, view, words, online, facing(view)),
        log,
        None
        if over
        else public.memory.built(aim_of, view, words, props, not on_show, _under_the_aim(felt)),
        stage,
        said,
        portraits_of(reading),
        layout_of(piles, stage, felt, said),
    )
