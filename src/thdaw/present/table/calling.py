"""The GM's call: who, which suit, how hard. Each row is in its place from the start."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from thdaw import odds
from thdaw.rules import SUITS, CallChallenge, Campaign, Card, Suit, Target, View
from thdaw.rules.engine.difficulty import TARGET_FLOOR
from thdaw.rules.moves.defences import standing_defences
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story import Reading
from thdaw.words import Words

from ..controls import Button, Choice, ChoiceGroup, characters, written
from ..panels.dealing import aim_to_deal, complication_offer_of
from ..people import in_play
from ..story.orders import due_clocks, with_orders
from ..story.progress import Progress, progress_of, target_left
from ..story.spoilers import whole, with_spoilers
from ..story.ways import Ways, ways_of
from ..wording import figure, name
from .lesson import scenes_left

_USUAL, _HARDER = range(1, 9), range(9, 21)
_MOST_ADJUSTMENT = 20


class Base(NamedTuple):
    number: int
    chance: str = ""
    #: Too low for the finishing Challenge against a Target.
    under_floor: bool = False


class Bases(NamedTuple):
    bases: tuple[Base, ...]
    #: The chances are words, and need more room.
    worded: bool = False
    #: The chance of each of the scene's approaches, by its id.
    ways: tuple[tuple[str, str], ...] = ()
    #: The defences that a finishing Challenge adds to any of them, and so reveals.
    in_the_way: str = ""


class Scene(NamedTuple):
    story: str
    play: Button


class Returning(NamedTuple):
    """The call's form is away in each Challenge. Its drafts wait for as long as its mission."""

    draft: str


class Call(NamedTuple):
    #: What its drafts are kept under.
    draft: str
    crew: tuple[Choice, ...]
    #: The fields of a Reaction for all of them, if there are several.
    everyone: str
    #: It sets a prepared action, so who acts is settled and it is no Reaction.
    prepared: bool
    #: The mission's Target while they stand, and the fields of each approach that finishes them.
    target: str
    approaches: tuple[tuple[Suit, str], ...]
    other_targets: tuple[Choice, ...]
    bases: Bases
    scene: Scene | None
    #: The approaches to the obstacles of the scene on the screens.
    ways: tuple[Ways, ...]
    defences: tuple[ChoiceGroup, ...]
    #: The Challenge just ended can be given one.
    complication: bool
    #: The aim of a mission that has no scenes, as a command's field names it.
    deal: str = ""
    #: A second obstacle may go under the first. A Target's row or a full clock needs that room.
    two_rows: bool = False


def returning_of(view: View) -> Returning:
    return Returning(f"call-{view.mission.number}" if view.mission else "call")


def call_of(view: View, words: Words, reading: Reading, progress: Progress) -> Call | None:
    if view.paused:
        return None
    prepared = view.prompt == "prepared" and view.question
    if prepared:
        crew = [str(prepared.params["who"])]
    elif view.prompt or not view.mission or view.campaign.ended or not (crew := in_play(view)):
        return None
    standing = [n for n, target in enumerate(view.campaign.targets) if not target.fate]
    aim, ways = target_left(view), ways_of(with_spoilers(view, reading)[0], progress)
    # An obstacle that finishes them has its own approaches. Any other is under "more".
    offered = None if any(each.target is not None for each in ways) else aim
    ways = with_orders(view, words, whole(reading), ways)
    whole_crew = {"character": crew[0], "reaction": 1, "also": crew[1:]}
    return Call(
        returning_of(view).draft,
        characters(view, words, crew, crew if prepared else ()),
        urlencode(whole_crew, doseq=True) if len(crew) > 1 else "",
        bool(prepared),
        "" if offered is None else view.campaign.target_name(offered),
        () if offered is None else tuple([(suit, f"suit={suit}&target={aim}") for suit in SUITS]),
        tuple([Choice(str(n), view.campaign.target_name(n)) for n in standing if n != offered]),
        _UNPRICED,
        None if prepared or (reading.stage and reading.stage.scene) else _scene(view, words, crew),
        ways,
        _defences(view.campaign.targets, aim),
        complication_offer_of(view, words, reading) is not None,
        aim_to_deal(view, words, progress),
        len(ways) > 1 and offered is None and not due_clocks(view, whole(reading)),
    )


@lru_cache(maxsize=256)
def _defences(targets: tuple[Target, ...], aim: int | None) -> tuple[ChoiceGroup, ...]:
    """The mission's Target's come first."""
    campaign, groups = Campaign(targets=targets), []
    for index in sorted(range(len(targets)), key=lambda index: index != aim):
        named = standing_defences(campaign).items()
        own = [Choice(key, it.name) for key, it in named if key.startswith(TARGET_CARDS[index])]
        groups += [ChoiceGroup(campaign.target_name(index), tuple(own))] if own else []
    return tuple(groups)


_UNPRICED = Bases(tuple(Base(number, "", number < TARGET_FLOOR) for number in _USUAL))


def bases_of(view: View, words: Words, chosen: Mapping[str, str], reading: Reading) -> Bases:
    """With the chance of each, and of each approach, for what the GM has chosen so far."""
    target = {"0": 0, "1": 1, "2": 2}.get(chosen.get("target", ""))
    adjustment = _adjustment(chosen.get("adjustment", ""))
    who = "" if chosen.get("also") else chosen.get("character", "")

    def chances(suit: str, numbers: Sequence[int], target: int | None) -> list[odds.Figure | None]:
        grid = odds.difficulty_grid(view, [each + adjustment for each in numbers], target) or {}
        cells = next((it for each, it in grid.get(who, {}).items() if each == suit), None)
        return [cell.prospect.win for cell in cells] if cells else [None] * len(numbers)

    ways = []
    for each in with_orders(view, words, whole(reading), ways_of(view, progress_of(view, reading))):
        for way in each.ways:
            (chance,) = chances(
                way.suit, [way.difficulty], target if each.target is None else each.target
            )
            ways.append((way.id, figure(words, chance)))
    numbers = _HARDER if chosen.get("harder") == "1" else _USUAL
    found = chances(chosen.get("suit", ""), numbers, target)
    return Bases(
        tuple(
            Base(number, figure(words, chance), number < TARGET_FLOOR)
            for number, chance in zip(numbers, found, strict=True)
        ),
        found[0] is not None and found[0].value is None,
        tuple(ways),
        _in_the_way(view, words, target, chosen.get("suit", "")) if numbers is _USUAL else "",
    )


def _in_the_way(view: View, words: Words, target: int | None, suit: str) -> str:
    if target is None or suit not in SUITS:
        return ""
    names = [each.name for each in view.campaign.targets[target].in_the_way(Suit(suit))]
    text = " · ".join(map(words.apart, names))
    return words("page.call.in_the_way", count=len(names), text=text) if names else ""


def _adjustment(text: str) -> int:
    try:
        return max(-_MOST_ADJUSTMENT, min(int(text[:4]), _MOST_ADJUSTMENT))
    except ValueError:
        return 0


def _scene(view: View, words: Words, crew: list[Card]) -> Scene | None:
    for scene in scenes_left(view, words.language) or ():
        if scene.character in crew:
            call = CallChallenge(scene.character, scene.suit, scene.difficulty, scene.stake)
            who, suit = name(view, words, scene.character), words(f"term.suit.{scene.suit}")
            note = f"{words.apart(who)} · {suit} · {words('term.sum.base')} {scene.difficulty}"
            play = Button(words("page.dock.scene"), written(call), note=note, primary=True, key="n")
            return Scene(scene.story, play)
    return None
