"""Starting and ending a mission or the campaign, and what a mission earns."""

from typing import NamedTuple
from urllib.parse import urlencode

from thdaw.prep.dealing.missions import is_rewritten
from thdaw.rules import Card, View
from thdaw.rules.moves.creation import advances_for
from thdaw.rules.values.cards import TARGET_CARDS, pretty
from thdaw.rules.values.endings import FAILURES
from thdaw.rules.values.state import nothing_played
from thdaw.story import Reading
from thdaw.story.evening import has_ended
from thdaw.story.house_moves import parts_of
from thdaw.words import Words

from ..controls import Choice, ChoiceGroup, Link, acting_as, panel
from ..pages.diamonds import fates_of
from ..people import advanced_by_the_gm, is_gm
from ..rulings import Ruling, ruling_of
from ..story.hands import hands_up
from ..story.progress import Progress, progress_of, target_left
from ..story.spoilers import whole, with_spoilers
from ..table.notices import facing_fate
from ..wording import AbilityNote, ability_note, all_said, listed

_UNWRITTEN = Reading()


class StartPanel(NamedTuple):
    aims: tuple[ChoiceGroup, ...]
    may_start_session: bool
    #: The last one has been ended.
    starts_session: bool
    #: Of the mission that it would start. A title that was never used does not pass to the next.
    number: int


class EndPanel(NamedTuple):
    under_way: bool
    warnings: tuple[str, ...] = ()
    target: str = ""
    fates: tuple[Choice, ...] = ()
    claims: bool = False
    ruling: Ruling | None = None
    #: Not with every Target down, nor after a Fold that the mission's notes deny it to.
    advances: bool = True
    may_call_off: bool = False
    #: What the mission's own notes say about winning it.
    rule: str = ""
    #: Whether the cards say that it was won. With None, only the GM can tell.
    won: bool | None = None


class EpiloguePanel(NamedTuple):
    epilogue: str
    ruling: Ruling | None
    #: They may say how it was meant to end.
    gm_notes: str
    solo: bool
    #: After a victory: the ending that was prepared, and its lines for the GM.
    prepared: str = ""
    aside: str = ""
    #: The campaign is over already, so only its words can change.
    ended: bool = False
    #: The prepared ending has a translation, which a change to its words would lose.
    translated: bool = False


class AdvancePanel(NamedTuple):
    name: str = ""
    acting_as: Card = ""
    warnings: tuple[str, ...] = ()
    abilities: tuple[AbilityNote, ...] = ()
    #: The others for whom the GM has to choose, and the panel that follows this choice.
    others: tuple[Link, ...] = ()
    then: str = ""


def start_panel_of(view: View, words: Words, reading: Reading) -> StartPanel:
    """The aims that have scenes come first, under their missions' names. The last lost leads."""
    campaign, reading = view.campaign, whole(reading)
    prepared = {each.mission for each in reading.dossiers.values() if each.kind == "scene"}
    lost = [each.aim for each in view.missions if each.status == "lost"]
    ready: list[Choice] = []
    targets: list[Choice] = []
    points: list[Choice] = []

    def add(group: list[Choice], card: Card, fields: dict[str, object], label: str) -> None:
        title = own.mission_name if (own := reading.dossiers.get(card)) else ""
        if card in lost:
            label = words.joined(" · ", (words("page.mission.again"), label))
        choice = Choice(urlencode(fields | ({"or-name": title} if title else {})), label)
        if card in prepared:
            place = 0 if lost[-1:] == [card] else len(ready)
            ready.insert(place, choice._replace(label=words.joined(" · ", (label, title))))
        else:
            group.append(choice)

    for point in campaign.weak_points:
        if point.status == "open":
            name = point.name if point.discovered or not campaign.solo else "?"
            label = f"{pretty(point.card)} {words.apart(name)}"
            add(points, point.card, {"weak_point": point.card}, label)
    for index, target in enumerate(campaign.targets):
        if not target.fate:
            add(targets, TARGET_CARDS[index], {"target": index}, campaign.target_name(index))
    aims = (
        ChoiceGroup(words("page.mission.prepared"), tuple(ready)),
        ChoiceGroup(words("page.campaign.targets"), tuple(targets)),
        ChoiceGroup(words("page.campaign.weak_points"), tuple(points)),
        ChoiceGroup("", (Choice("", words("page.mission.no_aim")),)),
    )
    return StartPanel(
        tuple(group for group in aims if group.choices),
        bool(view.session),
        has_ended(view, reading.ending),
        len(view.missions) + bool(view.mission) + 1,
    )


def end_panel_of(view: View, words: Words, reading: Reading = _UNWRITTEN) -> EndPanel:
    mission, campaign = view.mission, view.campaign
    if mission is None:
        return EndPanel(under_way=False)
    target = mission.target
    applies = {
        "warning.no_extraction": mission.status == "extraction"
        and not mission.extraction_challenges,
        "page.mission.still_standing": target_left(view) is not None,
        "warning.claim_compromised": target is None and mission.weak_point and campaign.compromised,
    }
    warnings = tuple(words(key) for key in applies if applies[key])
    missed = _missed_prizes(view, reading) if target is None else []
    warnings += tuple(words("dealing.no_prize", name=each) for each in missed)
    warnings += _left_waiting(view, words, reading)
    ruling = ruling_of(view, words, "failed_mission")
    progress = progress_of(view, reading)
    rule = _rule(view, words, progress)
    forfeited = progress.branch == "fold" and words("writing.no_advance_phrase") in rule
    advances = not forfeited and not all(each.fate for each in campaign.targets)
    unplayed = nothing_played(view.trail)
    panel = EndPanel(True, warnings, ruling=ruling, advances=advances, may_call_off=unplayed)
    panel = panel._replace(rule=rule, won=_won(view))
    if target is None:
        return panel._replace(claims=bool(mission.weak_point), won=False if missed else None)
    return panel._replace(target=campaign.target_name(target), fates=fates_of(view, words, target))


def _left_waiting(view: View, words: Words, reading: Reading) -> tuple[str, ...]:
    raised = [each.face for each in hands_up(view, reading) if each.face]
    hands = words("page.mission.hands_up", names=listed(view, words, raised)) if raised else ""
    return tuple(filter(None, (facing_fate(view, words), hands)))


def _missed_prizes(view: View, reading: Reading) -> list[str]:
    return [
        each.name
        for each in whole(reading).dossiers.values()
        if each.dealt and each.dealt.part == "finale"
        if any(it.id in view.failed for it in each.obstacles)
    ]


def _won(view: View) -> bool | None:
    """Only a Target's fate is in the cards, and a failure on the way out may yet spoil it."""
    mission = view.mission
    if not mission or mission.target is None or not view.recent:
        return None
    if target_left(view) is not None:
        return False
    failed = view.fared in FAILURES or any(it.challenge.outcome in FAILURES for it in view.recent)
    return None if failed else True


def _rule(view: View, words: Words, progress: Progress) -> str:
    """The lines about the mission in the scene's secret or, before an Extraction, in the last's."""
    scene, word = progress.scene, words("writing.mission_word")
    if scene is None:
        return ""
    before = [
        each
        for each in progress.scenes
        if each.shown and any(scene.id in it.leads.values() for it in each.obstacles)
    ]
    for each in (scene, *before[::-1]) if scene.extraction else (scene,):
        played = any(it.id in view.faced for it in each.obstacles)
        if played and each.dealt and not is_rewritten(each):
            continue  # Its note told what could happen, and `_missed_prizes` tells what did.
        if lines := [line for line in each.secret.splitlines() if word in line.casefold()]:
            return "\n".join(lines)
    return ""


def epilogue_panel_of(view: View, words: Words, reading: Reading) -> EpiloguePanel:
    campaign, ruling = with_spoilers(view, reading)[0].campaign, ruling_of(view, words, "ending")
    folded = campaign.solo and not view.epilogue_due
    won = all(each.fate for each in campaign.targets)
    aloud, aside, _ = parts_of(campaign.ending if won and not campaign.epilogue else "")
    ending = parts_of(campaign.ending).aloud
    in_play = aloud or (ending and ending in campaign.epilogue)
    translated = bool(in_play) and campaign.ending in whole(reading).translated
    return EpiloguePanel(
        campaign.epilogue,
        ruling,
        campaign.gm_notes,
        folded,
        aloud,
        aside,
        campaign.ended,
        translated,
    )


def advance_panel_of(view: View, words: Words, face: str) -> AdvancePanel:
    sheet = view.sheets.get(face)
    if sheet is None:
        return AdvancePanel()
    due = advanced_by_the_gm(view) if is_gm(view) else []
    others = tuple(
        Link(view.sheets[each].character.name, panel("advance", face=each))
        for each in due
        if each != face and face in due
    )
    return AdvancePanel(
        sheet.character.name,
        acting_as(view, face),
        all_said(view, words, sheet.warnings),
        tuple(ability_note(words, each) for each in advances_for(sheet.character, view.campaign)),
        others,
        others[0].href if others else "",
    )
