"""The GM's dossiers and their obstacles, and putting one on every screen."""

from dataclasses import asdict, dataclass, fields

from thdaw.errors import Denied, Missing, Problem
from thdaw.rules import SUITS, Suit
from thdaw.rules.engine.fields import Base, Count, Name, Notes, Sentence
from thdaw.rules.values.campaign import Campaign
from thdaw.rules.values.cards import TARGET_CARDS, pretty
from thdaw.rules.values.copying import replace

from .acts import Act, Desk, beat_of, omen_of, require_text
from .handouts import still_tied
from .items import (
    FATES,
    LEADS,
    OUTCOMES,
    Approach,
    Diamond,
    Dossier,
    Gone,
    Id,
    Kind,
    Obstacle,
    Showing,
    Stage,
    branch_of,
)

MOST_DOSSIERS, MOST_OBSTACLES = 5000, 12
_SHOWINGS_KEPT = 8


def name_of(dossier: Dossier, campaign: Campaign) -> str:
    if dossier.kind != "diamond":
        return dossier.name
    if dossier.id in TARGET_CARDS:
        return campaign.target_name(TARGET_CARDS.index(dossier.id))
    return campaign.weak_point(dossier.id).name or pretty(dossier.id)


def require_picture(desk: Desk, id: str | None) -> None:
    """Only its uploader or the GM can attach one."""
    if id:
        picture = desk.writing.pictures.get(id)
        if picture is None:
            raise Missing("writing.no_picture")
        if picture.seat != desk.actor.seat and not desk.actor.gm:
            raise Denied("writing.not_your_picture")


def _put(desk: Desk, dossier: Dossier) -> None:
    desk.changes.append(replace(dossier, edits=dossier.edits + 1))


@dataclass(frozen=True)
class AddDossier(Act, name="add_dossier"):
    """It starts hidden, unless `show`."""

    kind: Kind
    name: Name
    text: Notes = ""
    secret: Notes = ""
    picture: Id | None = None
    mission: Diamond | None = None
    show: bool = False

    def run(self, desk: Desk) -> None:
        others = desk.writing.dossiers.values()
        require_text("name", self.name)
        require_picture(desk, self.picture)
        if len(others) >= MOST_DOSSIERS:
            raise Problem("writing.too_many_dossiers", most=MOST_DOSSIERS)
        made = max((each.made for each in others), default=0) + 1
        # Whoever plays alone is shown no hidden ones, and would lose sight of their own.
        blank = Dossier(desk.new_id(), self.kind, shown=desk.state.campaign.solo, made=made)
        dossier = desk.edited(blank, self, "name", "text", "secret", "picture", "mission")
        (_show if self.show else _put)(desk, dossier)


@dataclass(frozen=True)
class AboutDossier(Act):
    dossier: Id


@dataclass(frozen=True)
class EditDossier(AboutDossier, name="edit_dossier"):
    """Change the fields given."""

    kind: Kind | None = None
    name: Name | None = None
    text: Notes | None = None
    secret: Notes | None = None
    picture: Id | None = None
    mission: Diamond | None = None
    no_picture: bool = False
    no_mission: bool = False
    extraction: bool | None = None
    #: A Target's or a Weak Point's.
    mission_name: Name | None = None
    captured: Notes | None = None
    converted: Notes | None = None
    eliminated: Notes | None = None

    def run(self, desk: Desk) -> None:
        old = desk.dossier(self.dossier)
        require_text("name", self.name)
        require_picture(desk, self.picture)
        fixed = old.kind == "diamond"
        own = ("mission_name", *FATES) if fixed else ("kind", "name", "mission", "extraction")
        new = desk.edited(old, self, "text", "secret", "picture", *own)
        new = replace(new, extraction=new.extraction and new.kind == "scene")
        new = still_tied(old, new, desk.writing.dossiers.values(), desk.translator)
        if self.no_picture:
            new = replace(new, picture="")
        _put(desk, replace(new, mission=None) if self.no_mission and not fixed else new)


@dataclass(frozen=True)
class ShowDossier(AboutDossier, name="show_dossier"):
    """Reveal it, and put it on every screen."""

    def run(self, desk: Desk) -> None:
        _show(desk, desk.dossier(self.dossier))


def _show(desk: Desk, dossier: Dossier) -> None:
    state, old = desk.state, desk.writing.stage
    _put(desk, replace(dossier, shown=True))
    missions = len(state.missions)
    backdrop, scene = (old.backdrop, old.scene) if old and old.is_up(state) else ("", "")
    if dossier.kind in ("scene", "place"):
        backdrop = dossier.id
    if dossier.kind == "scene":
        scene = dossier.id
    # Shown in a Challenge, it must not hide how that ends.
    beat = -1 if state.challenge else beat_of(state)
    aim = state.mission.aim if state.mission else None
    stage = Stage(dossier.id, backdrop, beat, omen_of(state), missions)
    left, after = _interrupted(desk, old, scene) if old and old.is_up(state) else ("", "")
    stage = replace(stage, session=state.session, scene=scene, aim=aim, between=not state.mission)
    before = _showings(old)[-_SHOWINGS_KEPT:] if old and old.is_up(state) else ()
    stage = replace(stage, left=left, left_after=after, before=before, again=dossier.shown)
    if old and not old.is_up(state):
        desk.changes.append(replace(old, id="earlier"))
    latest = [entry for _, entry in desk.writing.entries if not entry.to][-1:]
    if [(entry.dossier, entry.version) for entry in latest] != [(dossier.id, state.version)]:
        name = name_of(dossier, state.campaign)
        line = desk.new_entry(name, kind="shown", dossier=dossier.id)
        desk.changes += [replace(stage, line=line.id), line]
    elif old and old.dossier == dossier.id:
        # Twice running is one showing.
        desk.changes.append(replace(stage, before=old.before, again=old.again, line=old.line))
    else:
        desk.changes.append(stage)


def _showings(stage: Stage) -> tuple[Showing, ...]:
    return (*stage.before, Showing(*(getattr(stage, each.name) for each in fields(Showing))))


def _interrupted(desk: Desk, old: Stage, scene: str) -> tuple[str, str]:
    """Where the mission stood when `scene` was shown out of its turn, for `Stage.left`."""
    state, dossiers = desk.state, desk.writing.dossiers
    last, left, after = dossiers.get(old.scene), old.left, old.left_after
    if last is None or last.id == scene:
        return left, after
    if old.aim and last.mission == old.aim and (not left or _leads(last) or last.extraction):
        faced = state.fared and any(each.id == state.faced[-1] for each in last.obstacles)
        left, after = last.id, branch_of(state.fared) if state.fared and faced else ""
    if left not in dossiers:
        return "", ""
    order = [it.id for it in dossiers.values() if it.kind == "scene" and it.mission == old.aim]
    following = order[order.index(left) + 1 :][:1] if left in order else []
    return ("", "") if scene in (left, *(_leads(dossiers[left]) or following)) else (left, after)


def _leads(scene: Dossier) -> list[str]:
    return [lead for it in scene.obstacles for on in OUTCOMES if (lead := it.lead_after(on))]


@dataclass(frozen=True)
class HideDossier(AboutDossier, name="hide_dossier"):
    """Take back all its showings. It came too soon, so the GM is offered it again."""

    def run(self, desk: Desk) -> None:
        old = desk.dossier(self.dossier)
        _put(desk, replace(old, shown=False, declined=old.declined and not old.shown))
        _take_down(desk, self.dossier)


@dataclass(frozen=True)
class TakeBackShowing(AboutDossier, name="take_back_showing"):
    """Go back to what was on the screens before it. It is hidden if it was hidden then."""

    def run(self, desk: Desk) -> None:
        stage = desk.writing.stage
        if stage is None or stage.dossier != self.dossier:
            raise Problem("writing.not_on_show")
        lines = [entry for _, entry in desk.writing.entries if entry.dossier == self.dossier]
        if not stage.again and len(lines) <= 1:
            HideDossier(self.dossier).run(desk)
            return
        _put(desk, desk.dossier(self.dossier))
        desk.changes += [_back_to(stage, stage.before)]
        desk.changes += [Gone.of(each) for each in lines if each.id == stage.line]


@dataclass(frozen=True)
class DeclineDossier(AboutDossier, name="decline_dossier"):
    """Stop offering to show it."""

    def run(self, desk: Desk) -> None:
        _put(desk, replace(desk.dossier(self.dossier), declined=True))


@dataclass(frozen=True)
class RemoveDossier(AboutDossier, name="remove_dossier"):
    def run(self, desk: Desk) -> None:
        desk.changes.append(Gone.of(desk.dossier(self.dossier)))
        _take_down(desk, self.dossier)


def _take_down(desk: Desk, id: str) -> None:
    desk.changes += [Gone.of(entry) for _, entry in desk.writing.entries if entry.dossier == id]
    shown = {each.id for each in desk.writing.dossiers.values() if each.shown} - {id}
    for stage in desk.writing.stages.values():
        kept = _only_of(shown, _showings(stage))
        if kept != _showings(stage):
            desk.changes.append(_back_to(stage, kept))


def _back_to(stage: Stage, kept: tuple[Showing, ...]) -> Stage | Gone:
    return replace(stage, **asdict(kept[-1]), before=kept[:-1]) if kept else Gone.of(stage)


def _only_of(shown: set[str], showings: tuple[Showing, ...]) -> tuple[Showing, ...]:
    """As they would have gone had nothing else been shown."""
    kept: list[Showing] = []
    for each in showings:
        last = kept[-1] if kept else replace(each, backdrop="", scene="")
        if each.scene and each.scene not in shown:
            each = replace(each, scene=last.scene, left=last.left, left_after=last.left_after)
        if each.backdrop not in shown:
            each = replace(each, backdrop=last.backdrop or each.scene)
        if each.dossier in shown:
            kept.append(each)
        elif each.backdrop and not kept:
            kept.append(replace(each, dossier=each.backdrop, again=True, line=""))
    return tuple(kept)


@dataclass(frozen=True)
class ClearStage(Act, name="clear_stage"):
    """Take it off the screens. The players can still look back at it."""

    def run(self, desk: Desk) -> None:
        desk.changes.append(Gone("stage", "stage"))


@dataclass(frozen=True)
class AddObstacle(AboutDossier, name="add_obstacle"):
    """It starts with a blank approach in each suit."""

    name: Name

    def run(self, desk: Desk) -> None:
        old = desk.dossier(self.dossier)
        require_text("name", self.name)
        if len(old.obstacles) >= MOST_OBSTACLES:
            raise Problem("writing.too_many_obstacles", most=MOST_OBSTACLES)
        obstacle = Obstacle(desk.new_id(), self.name, tuple(Approach(suit=each) for each in SUITS))
        _put(desk, replace(old, obstacles=(*old.obstacles, obstacle)))


@dataclass(frozen=True)
class AboutObstacle(AboutDossier):
    obstacle: Id

    def found(self, desk: Desk) -> Obstacle:
        for each in desk.dossier(self.dossier).obstacles:
            if each.id == self.obstacle:
                return each
        raise Missing("writing.no_obstacle")

    def becomes(self, desk: Desk, new: Obstacle | None) -> None:
        old = desk.dossier(self.dossier)
        obstacles = (new if each.id == self.obstacle else each for each in old.obstacles)
        _put(desk, replace(old, obstacles=tuple(filter(None, obstacles))))


@dataclass(frozen=True)
class EditObstacle(AboutObstacle, name="edit_obstacle"):
    name: Name | None = None
    success: Notes | None = None
    fold: Notes | None = None
    failure: Notes | None = None
    defence: Sentence | None = None
    #: A scene's id, or nothing.
    after_success: Sentence | None = None
    after_fold: Sentence | None = None
    after_failure: Sentence | None = None
    finishing: bool | None = None

    def run(self, desk: Desk) -> None:
        require_text("name", self.name)
        for scene in filter(None, (getattr(self, each) for each in LEADS)):
            if desk.dossier(scene).kind != "scene":
                raise Missing("writing.no_dossier")
        names = ("name", *OUTCOMES, "defence", "finishing", *LEADS)
        self.becomes(desk, desk.edited(self.found(desk), self, *names))


@dataclass(frozen=True)
class EditApproach(AboutObstacle, name="edit_approach"):
    index: Count
    text: Name | None = None
    suit: Suit | None = None
    difficulty: Base | None = None
    stake: Sentence | None = None

    def run(self, desk: Desk) -> None:
        old = self.found(desk)
        if self.index >= len(old.approaches):
            raise Missing("writing.no_obstacle")
        approaches = list(old.approaches)
        names = ("text", "suit", "difficulty", "stake")
        approaches[self.index] = desk.edited(approaches[self.index], self, *names)
        self.becomes(desk, replace(old, approaches=tuple(approaches)))


@dataclass(frozen=True)
class RemoveObstacle(AboutObstacle, name="remove_obstacle"):
    def run(self, desk: Desk) -> None:
        self.found(desk)
        self.becomes(desk, None)


@dataclass(frozen=True)
class ResumeStage(Act):
    """Only the server sends it. Undo has brought back a mission, and so its scene."""

    def run(self, desk: Desk) -> None:
        earlier = desk.writing.stages.get("earlier")
        if earlier and earlier.is_up(desk.state):
            desk.changes += [replace(earlier, id="stage"), Gone.of(earlier)]


@dataclass(frozen=True)
class FollowDefence(Act):
    """Only the server sends it. Obstacles know their defence by a name, which has changed."""

    was: Sentence
    now: Sentence

    def run(self, desk: Desk) -> None:
        for old in desk.writing.dossiers.values():
            obstacles = tuple(
                replace(each, defence=self.now) if each.defence == self.was else each
                for each in old.obstacles
            )
            if obstacles != old.obstacles:
                _put(desk, replace(old, obstacles=obstacles))
        for outset in desk.writing.outsets.values():
            if self.was in outset.known:
                known = tuple(self.now if each == self.was else each for each in outset.known)
                desk.changes.append(replace(outset, known=known))
