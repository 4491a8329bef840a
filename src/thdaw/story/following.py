"""What a move changes in the writing. It is stored with the move, in one transaction."""

from collections.abc import Callable, Iterator, Sequence

from thdaw.rules import Seat, State
from thdaw.rules.engine.command import actor_of
from thdaw.rules.values.cards import TARGET_CARDS

from .acts import Act, Desk, perform
from .belongings import DropPortrait
from .clocks import FollowLostCards, RestartClocks, ResumeClocks, untold
from .dossiers import FollowDefence, ResumeStage
from .items import Gone, Item
from .writing import Writing


def acts_after(before: State, after: State, writing: Callable[[], Writing | None]) -> list[Act]:
    """Those that a move calls for. `writing` gives `None` while that may be changing."""
    acts: list[Act] = []
    if after.campaign is not before.campaign:
        acts += _renamed_defences(before, after)
    if after.former is not before.former:
        acts += [DropPortrait(gone.face) for gone in after.former[len(before.former) :]]
    if after.mission and not before.mission and len(after.past) < len(before.past):
        acts.append(ResumeStage())
    if after.mission is not before.mission:
        acts += _other_tries(before, after)
    if after.ever_lost != before.ever_lost and ((now := writing()) is None or untold(now, after)):
        acts.append(FollowLostCards())
    return acts


def _other_tries(before: State, after: State) -> Iterator[Act]:
    for aim in {it.mission.aim for it in (before, after) if it.mission and it.mission.aim}:
        was, now = (
            sum(each.aim == aim for each in (*it.missions, it.mission) if each)
            for it in (before, after)
        )
        if 0 < was < now:
            yield RestartClocks(aim, was)
        elif 0 < now < was:
            yield ResumeClocks(aim, now)


def _renamed_defences(before: State, after: State) -> Iterator[FollowDefence]:
    targets = zip(TARGET_CARDS, before.campaign.targets, after.campaign.targets, strict=True)
    for card, old, new in targets:
        names = [each.name for each in new.defences]
        if len(old.defences) == len(names):
            for was, now in zip(old.defences, names, strict=True):
                if was.name not in names:
                    yield FollowDefence(f"{card} {was.name}", f"{card} {now}")


def changes_by(
    acts: Sequence[Act], state: State, now: int, new_id: Callable[[], str], writing: Writing
) -> list[Item | Gone]:
    """They are the GM's acts, whoever made the move. Each goes on from the one before."""
    gm = actor_of(state, Seat(state.room.gm))
    changes: dict[tuple[type, str], Item | Gone] = {}
    for act in acts:
        perform(act, desk := Desk(state, writing, gm, now, new_id))
        changes |= {(type(each), each.id): each for each in desk.changes}
        writing = writing.after((0, each) for each in desk.changes)
    return list(changes.values())
