"""The GM's page for writing one dossier, and the panel that starts one."""

from typing import NamedTuple

from thdaw.rules import SUITS, Card, View
from thdaw.rules.moves.defences import standing_defences
from thdaw.rules.values.campaign import Campaign
from thdaw.rules.values.cards import SYMBOLS, TARGET_CARDS, pretty
from thdaw.story import Reading
from thdaw.story.dossiers import MOST_OBSTACLES, name_of
from thdaw.story.items import DIAMONDS, FATES, OUTCOMES, Approach, Dossier, Obstacle
from thdaw.story.prepared_texts import reworded
from thdaw.story.writing import blank_dossier
from thdaw.words import Words
from thdaw.words.prose import upper_first

from ..controls import Choice, ChoiceGroup
from ..panels.dealing import DealButton, deal_button_of
from ..people import is_gm
from ..story.spoilers import with_spoilers
from ..story.ways import as_called, least_difficulty
from .diamonds import (
    Defences,
    NewDefence,
    TargetForms,
    WeakPointForms,
    target_forms_of,
    weak_point_forms_of,
)
from .pins import KINDS_IN_ORDER
from .sheet import EmptyPage


class ApproachFields(NamedTuple):
    text: str
    suits: tuple[Choice, ...]
    difficulty: int
    stake: str


class ObstacleEditor(NamedTuple):
    dossier: str
    id: str
    name: str
    #: The suit and the difficulty of each approach that is offered.
    offered: tuple[tuple[str, int], ...]
    approaches: tuple[ApproachFields, ...]
    #: Each one's field, its text, and the scenes that it could lead to.
    outcomes: tuple[tuple[str, str, tuple[Choice, ...]], ...]
    #: Empty if there is none that it could tear down.
    defences: tuple[ChoiceGroup, ...]
    #: `None` outside a Target's mission.
    finishing: bool | None
    least_difficulty: int


class Filing(NamedTuple):
    """What a dossier is and where it belongs. A Target's or a Weak Point's has no such choice."""

    id: str
    name: str
    kinds: tuple[Choice, ...]
    missions: tuple[ChoiceGroup, ...]
    #: `None` for any but a mission's scene.
    extraction: bool | None


class DossierEditor(NamedTuple):
    id: str
    #: A Target's or a Weak Point's, which cannot be removed.
    card: Card
    name: str
    shown: bool
    #: What the players have seen of it.
    status: str
    about: Filing | TargetForms | WeakPointForms
    picture: str
    text: str
    secret: str
    #: A Target's.
    defences: tuple[Defences, NewDefence] | None
    #: `None` for a kind that holds none.
    obstacles: tuple[ObstacleEditor, ...] | None
    may_add_obstacle: bool
    #: A Target's or a Weak Point's.
    mission_name: str
    #: A Target's, by fate.
    endings: tuple[tuple[str, str], ...]
    solo: bool
    translated: bool
    #: The dealt mission that it is a part of.
    dealt_in: Card
    deal: DealButton | None


class NewDossierPanel(NamedTuple):
    mission: Card
    tied_to: str
    kinds: tuple[Choice, ...]
    #: From the board, its editor comes next. At the table it is kept or shown, and play goes on.
    to_editor: bool


def new_dossier_panel_of(
    view: View, words: Words, reading: Reading, pinned_to: str | None
) -> NewDossierPanel:
    """With no place on the board, it belongs to the mission under way."""
    mission = (view.mission and view.mission.aim) if pinned_to is None else pinned_to
    card = mission if mission and mission in DIAMONDS else ""
    tied_to = card and name_of(blank_dossier(card), view.campaign)
    # Whoever has just written one of a mission's scenes is likely to write the next.
    own = (each for each in reading.dossiers.values() if each.mission == card)
    last = max(own, key=lambda each: each.made, default=None)
    is_for_people = card and pinned_to and not (last and last.kind == "scene")
    kinds = _kinds(words, "person" if is_for_people else "scene")
    return NewDossierPanel(card, tied_to, kinds, pinned_to is not None)


def dossier_editor_of(
    view: View, words: Words, reading: Reading, id: str
) -> DossierEditor | EmptyPage:
    if not is_gm(view):
        return EmptyPage(words("board.editor.gm_only"))
    view, reading = with_spoilers(view, reading)
    dossier = reading.dossiers.get(id) or (blank_dossier(id) if id in DIAMONDS else None)
    if dossier is None:
        return EmptyPage(words("writing.no_dossier"))
    hidden = "board.editor.card_hidden" if id in DIAMONDS else "board.editor.hidden"
    staged = dossier.kind in ("scene", "place")
    scenes = [each for each in reading.dossiers.values() if each.kind == "scene" and each.id != id]
    obstacles = tuple(
        _obstacle(view.campaign, words, dossier, it, scenes) for it in dossier.obstacles
    )
    return DossierEditor(
        id,
        id if dossier.kind == "diamond" else "",
        name_of(dossier, view.campaign),
        dossier.shown,
        words("board.editor.shown" if dossier.shown else hidden),
        _about(view, words, dossier),
        dossier.picture,
        dossier.text,
        dossier.secret,
        _defended(view.campaign, TARGET_CARDS.index(id)) if id in TARGET_CARDS else None,
        obstacles if staged or obstacles else None,
        staged and len(obstacles) < MOST_OBSTACLES,
        dossier.mission_name,
        tuple((fate, getattr(dossier, fate)) for fate in FATES if id in TARGET_CARDS),
        view.campaign.solo,
        not reading.translated.isdisjoint(_texts(view.campaign, dossier)),
        (dossier.dealt and dossier.mission) or "",
        deal_button_of(view, reading, id),
    )


def _texts(campaign: Campaign, dossier: Dossier) -> list[str]:
    """All that its page lets the GM rewrite."""
    texts = [name_of(dossier, campaign)]

    def note(_: str, text: str) -> str:
        texts.append(text)
        return text

    reworded(dossier, note)
    if dossier.id in TARGET_CARDS:
        reworded(campaign.targets[TARGET_CARDS.index(dossier.id)], note)
    return texts


def _about(view: View, words: Words, dossier: Dossier) -> Filing | TargetForms | WeakPointForms:
    campaign, id = view.campaign, dossier.id
    if id in TARGET_CARDS:
        return target_forms_of(view, words, TARGET_CARDS.index(id))
    if id in DIAMONDS:
        return weak_point_forms_of(view, words, campaign.weak_point(id))
    missions = _missions(campaign, words, dossier.mission)
    extraction = dossier.extraction if dossier.kind == "scene" and dossier.mission else None
    return Filing(id, dossier.name, _kinds(words, dossier.kind), missions, extraction)


def _defended(campaign: Campaign, target: int) -> tuple[Defences, NewDefence]:
    return Defences(target, campaign.targets[target].defences, True), NewDefence(target)


def _kinds(words: Words, chosen: str) -> tuple[Choice, ...]:
    return tuple(
        Choice(kind, upper_first(words(f"writing.kind.{kind}")), kind == chosen)
        for kind in KINDS_IN_ORDER
    )


def _missions(campaign: Campaign, words: Words, chosen: Card | None) -> tuple[ChoiceGroup, ...]:
    def choice(card: Card, name: str) -> Choice:
        return Choice(f"mission={card}", words.joined(" ", (pretty(card), name)), card == chosen)

    targets = [choice(c, it.name) for c, it in zip(TARGET_CARDS, campaign.targets, strict=True)]
    points = [choice(it.card, it.name) for it in campaign.weak_points]
    return (
        ChoiceGroup("", (Choice("no_mission=1", words("board.editor.no_mission"), not chosen),)),
        ChoiceGroup(words("page.campaign.targets"), tuple(targets)),
        ChoiceGroup(words("page.campaign.weak_points"), tuple(points)),
    )


def _obstacle(
    campaign: Campaign, words: Words, dossier: Dossier, it: Obstacle, scenes: list[Dossier]
) -> ObstacleEditor:
    def leads(chosen: str) -> tuple[Choice, ...]:
        own = [each for each in scenes if each.mission == dossier.mission or each.id == chosen]
        choices = [Choice(each.id, each.name, each.id == chosen) for each in own]
        return (Choice("", words("board.obstacle.stays")), *choices) if own else ()

    it = as_called(dossier, it)
    return ObstacleEditor(
        dossier.id,
        it.id,
        it.name,
        tuple((each.suit, each.difficulty) for each in it.approaches if each.text),
        tuple(_approach(words, each) for each in it.approaches),
        tuple((on, it.text_for(on), leads(it.lead_after(on))) for on in OUTCOMES),
        _defences(campaign, words, it.defence),
        it.finishing if dossier.mission in TARGET_CARDS else None,
        least_difficulty(dossier, it),
    )


def _approach(words: Words, it: Approach) -> ApproachFields:
    suits = tuple(
        Choice(suit, f"{SYMBOLS[suit]} {upper_first(words(f'term.suit.{suit}'))}", suit == it.suit)
        for suit in SUITS
    )
    return ApproachFields(it.text, suits, it.difficulty, it.stake)


def _defences(campaign: Campaign, words: Words, chosen: str) -> tuple[ChoiceGroup, ...]:
    """The one that is chosen stays in the list after it has fallen, or the list would lie."""
    standing = standing_defences(campaign)
    first = [Choice("", words("board.obstacle.no_defence"), not chosen)]
    if chosen and chosen not in standing:
        label = words("board.obstacle.fallen", name=chosen.partition(" ")[2])
        first.append(Choice(chosen, label, True))
    groups = [ChoiceGroup("", tuple(first))]
    for index, card in enumerate(TARGET_CARDS):
        own = [(aim, it.name) for aim, it in standing.items() if aim.startswith(f"{card} ")]
        if own:
            choices = tuple(Choice(aim, name, aim == chosen) for aim, name in own)
            groups.append(ChoiceGroup(campaign.target_name(index), choices))
    return tuple(groups) if standing or chosen else ()
