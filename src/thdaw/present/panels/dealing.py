"""A dealt mission as the GM looks it over, and a complication for the last Challenge."""

from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from thdaw.prep import genres
from thdaw.prep.dealing.acts import is_shown, just_ended, part_with, pieces_of, scenes_in, unmet
from thdaw.prep.dealing.complications import complication, heading_of
from thdaw.prep.dealing.missions import PARTS, Piece, defences_at, is_rewritten
from thdaw.rules import Card, Outcome, Suit, View
from thdaw.rules.values.cards import TARGET_CARDS, pretty
from thdaw.story import Reading
from thdaw.story.acts import beat_of
from thdaw.story.dossiers import name_of
from thdaw.story.evening import has_ended
from thdaw.story.items import DIAMONDS, Clock, Dossier
from thdaw.story.writing import blank_dossier
from thdaw.words import Words

from ..controls import Choice, panel
from ..people import is_gm
from ..story.progress import Progress
from ..story.spoilers import with_spoilers
from ..table.lesson import scenes_left


class DealButton(NamedTuple):
    """On a Target's or a Weak Point's page. With an `href`, it has a mission already."""

    aim: str
    href: str


class DealtPart(NamedTuple):
    id: str
    label: str
    name: str
    text: str
    #: Where to read it whole. A clock is also changed there.
    href: str
    edit: str
    #: What to redeal. It is empty once the players have seen it.
    entry: str
    confirm: str


class DealtPanel(NamedTuple):
    card: Card
    about: str
    name: str
    #: As a command's field names it.
    aim: str
    status: str
    may_start: bool
    #: `None` before the first game session, which starts by itself.
    starts_session: bool | None
    #: Behind a fold, so that someone who plays alone can start without reading them.
    parts: tuple[DealtPart, ...]
    unmet: str
    #: The first scene, which another deal replaces.
    opening: str
    confirm: str
    #: For a campaign that has none of ours.
    genres: tuple[Choice, ...]
    #: It was played and lost, so another is the better choice.
    spent: bool


class ComplicationPanel(NamedTuple):
    after: str
    text: str


class ComplicationOffer(NamedTuple):
    after: str


class NothingDealt(NamedTuple):
    text: str


def _pieces(reading: Reading, card: Card) -> list[Piece]:
    return pieces_of(reading.dossiers.values(), reading.clocks, card)


def _aim(card: Card) -> str:
    return f"target={TARGET_CARDS.index(card)}" if card in TARGET_CARDS else f"weak_point={card}"


def _is_open(view: View, card: Card) -> bool:
    if card in TARGET_CARDS:
        return not view.campaign.targets[TARGET_CARDS.index(card)].fate
    return view.campaign.weak_point(card).status == "open"


def deal_button_of(view: View, reading: Reading, id: str) -> DealButton | None:
    if not (is_gm(view) and id in DIAMONDS and _is_open(view, id)):
        return None
    return DealButton(_aim(id), panel("dealt", aim=id) if scenes_in(_pieces(reading, id)) else "")


def dealt_panel_of(
    view: View, words: Words, reading: Reading, query: Mapping[str, str]
) -> DealtPanel | NothingDealt:
    card, (view, reading) = query.get("aim", ""), with_spoilers(view, reading)
    pieces = _pieces(reading, card) if is_gm(view) and card in DIAMONDS else []
    scenes = scenes_in(pieces)
    if not scenes:
        return NothingDealt(words("dealing.none"))
    own = reading.dossiers.get(card) or blank_dossier(card)
    about = name_of(own, view.campaign)
    heads: list[Piece] = [*scenes, *(each for each in pieces if isinstance(each, Clock))]
    dealt = [(each.dealt, each) for each in heads if each.dealt and each.dealt.part in PARTS]
    dealt.sort(key=lambda each: PARTS.index(each[0].part))
    lacking = unmet(defences_at(view.campaign, card), scenes)
    has_site = any(mark.part == "site" for mark, _ in dealt)
    names = words.joined(", ", (each.partition(" ")[2] for each in lacking if has_site))
    kept = any(is_rewritten(each) or is_shown(each) for each in pieces)
    known, dealt_in = genres(words.language), {mark.genre for mark, _ in dealt}
    lost = next((it.status == "lost" for it in reversed(view.missions) if it.aim == card), False)
    spent = lost and bool(dealt) and is_shown(scenes[0])
    status = "prepared" if not dealt else "later" if view.mission else "lost" if spent else "ready"
    if view.mission and view.mission.aim == card:
        status, spent = "under_way", False
    return DealtPanel(
        card,
        "" if about == pretty(card) else about,
        own.mission_name,
        _aim(card),
        words(f"dealing.{status}"),
        not view.mission and _is_open(view, card),
        has_ended(view, reading.ending) if view.session else None,
        tuple(_part(words, each, pieces) for _, each in dealt),
        names and words("dealing.unmet", text=names),
        scenes[0].id,
        words("dealing.confirm_another") if kept else "",
        ()
        if view.campaign.genre in known
        else tuple(Choice(id, name, id in dealt_in) for id, name in known.items()),
        spent,
    )


def _part(words: Words, head: Piece, pieces: list[Piece]) -> DealtPart:
    assert head.dealt
    whole, part = part_with(head, pieces), head.dealt.part
    label = "showdown" if part == "finale" and head.mission in TARGET_CARDS else part
    place = next((it for it in whole if isinstance(it, Dossier) and it.kind == "place"), head)
    rewritten = any(map(is_rewritten, whole))
    return DealtPart(
        head.id,
        words(f"dealing.part.{label}"),
        place.name,
        head.move if isinstance(head, Clock) else head.text,
        panel("clock" if isinstance(head, Clock) else "dossier", id=head.id),
        "" if isinstance(head, Clock) else f"dossier?face={head.id}",
        "" if any(map(is_shown, whole)) else head.dealt.entry,
        words("dealing.confirm_redeal", name=place.name) if rewritten else "",
    )


def complication_panel_of(
    view: View, words: Words, reading: Reading, query: Mapping[str, str]
) -> ComplicationPanel | NothingDealt:
    last = just_ended(view)
    text = complication(words.language, query.get("id", "")[:40], view.campaign)
    if not (is_gm(view) and text and last and last.outcome):
        return NothingDealt(words("dealing.no_challenge"))
    return ComplicationPanel(_after(words, last.suit, last.outcome), text)


def complication_offer_of(view: View, words: Words, reading: Reading) -> ComplicationOffer | None:
    """Until the next call, or the next scene. The lesson has words of its own there."""
    last = just_ended(view)
    if view.prompt or not (view.mission and last and last.outcome):
        return None
    if _has_moved_on(view, reading) or scenes_left(view, words.language):
        return None
    return ComplicationOffer(_after(words, last.suit, last.outcome))


def _has_moved_on(view: View, reading: Reading) -> bool:
    """A scene has been shown since the last Challenge. A handout or a face leaves it the last."""
    stage, beat = reading.stage, beat_of(view)
    if not (stage and stage.beat == beat):
        return False
    since = takewhile(lambda each: each.beat >= beat, reversed(reading.entries))
    return stage.scene in (stage.dossier, *(it.dossier for it in since if it.kind == "shown"))


def aim_to_deal(view: View, words: Words, progress: Progress) -> str:
    """That of a mission with no scenes, until its first Challenge shows that none are wanted."""
    aim = view.mission and view.mission.aim
    if not aim or view.prompt or view.recent or progress.scenes or progress.scene:
        return ""
    return _aim(aim) if _is_open(view, aim) and scenes_left(view, words.language) is None else ""


def _after(words: Words, suit: Suit, outcome: Outcome) -> str:
    heading = "triumph" if outcome is Outcome.TRIUMPH else heading_of(outcome)
    result = words(f"dealing.complication.{heading}")
    return words("dealing.complication.after", outcome=result, suit=words(f"term.suit.{suit}"))
