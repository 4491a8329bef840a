"""What a seat does next when the table asks it nothing: join the crew, advance, start a mission."""

from typing import NamedTuple

from thdaw.rules import EditCharacter, StartSession, View
from thdaw.words import Words

from ..controls import Button, Link, panel, written
from ..people import advanced_by_the_gm, choice_owed, in_play, is_gm, living, on_standby, player_of
from ..wording import name
from .lesson import lesson_is_over, scenes_left
from .offers import offer_address

#: From a table's own address.
_NEW = "../../new"
#: Any more share one button.
_MOST_ADVANCES = 3


class NextSteps(NamedTuple):
    text: str = ""
    buttons: tuple[Button, ...] = ()
    links: tuple[Link, ...] = ()
    #: One above the other, so that the first can come and go and leave the last in its place.
    stacked: bool = False


def next_steps_of(view: View, words: Words, evening_ended: bool = False) -> NextSteps | None:
    if view.you.role == "screen":
        return None
    if view.campaign.ended and not view.prompt:
        chronicle = Link(words("page.story.pdf"), "files/chronicle.pdf", primary=True)
        again = Link(words("page.mission.start"), panel("start"))
        if not evening_ended:
            again = Link(words("evening.end"), panel("evening"))
        return NextSteps(links=(chronicle, again) if is_gm(view) else (chronicle,))
    if is_gm(view) and evening_ended and view.prompt in ("", "turn"):
        return _between_evenings(view, words)
    if is_gm(view):
        links = () if view.prompt else tuple(_for_the_gm(view, words))
        return NextSteps(links=links) if links else None
    if view.you.character is None:
        return _for_a_newcomer(view, words)
    who = view.sheets[view.you.character].character
    if who.absent:
        back = written(EditCharacter(who.face, absent=False))
        return NextSteps(buttons=(Button(words("page.dock.back"), back, primary=True),))
    if who.picks and not view.prompt:
        advance = Link(words("page.sheet.advance"), panel("advance", face=who.face), primary=True)
        return NextSteps(links=(advance,))
    if not view.prompt and (id := choice_owed(view, who)):
        text = words("page.dock.owed", name=words(f"ability.{id}.name"), count=who.owed.count(id))
        return NextSteps(
            text, links=(Link(words("page.sheet.choose"), offer_address(id, who.face)),)
        )
    return None


def may_take_one(view: View) -> bool:
    return bool(on_standby(view)) or any(not player_of(view, face) for face in living(view))


def _for_a_newcomer(view: View, words: Words) -> NextSteps:
    """The characters are in a panel, since others take them at any moment."""
    lost = [each.character for each in view.sheets.values() if each.character.seat == view.you.seat]
    take = Link(words("starting.ready.take"), panel("ready"), primary=True)
    create = Link(words("page.dock.create"), "create" if view.free_faces else "")
    links = (take, create) if may_take_one(view) else (create._replace(primary=True),)
    return NextSteps(
        words("page.dock.successor", name=lost[-1].name) if lost else "",
        links=links if any(each.href for each in links) else (),
        stacked=True,
    )


def _between_evenings(view: View, words: Words) -> NextSteps:
    """Where starting would spoil something, its panel says so first."""
    label = words("evening.start", number=view.session + 1)
    # An evening may end with a Challenge's cards still to be drawn.
    others = () if view.prompt else _for_the_gm(view, words, evening_ended=True)
    links = [it._replace(primary=False) for it in others]
    if view.deck_warnings:
        return NextSteps(links=(Link(label, "recap", primary=True), *links))
    start = Button(label, written(StartSession(view.session + 1)), primary=True)
    return NextSteps(buttons=(start,), links=tuple(links))


def _advances(view: View, words: Words) -> list[Link]:
    due = advanced_by_the_gm(view)
    if len(due) > _MOST_ADVANCES:
        return [Link(words("page.dock.advances", count=len(due)), panel("advance", face=due[0]))]
    return [
        Link(words("page.dock.advance", name=name(view, words, face)), panel("advance", face=face))
        for face in due
    ]


def _for_the_gm(view: View, words: Words, evening_ended: bool = False) -> list[Link]:
    crew, mission = in_play(view), view.mission
    end = Link(words("page.mission.end"), panel("end"), primary=True)
    if crew and mission:
        over = mission.extraction_challenges or scenes_left(view, words.language) == ()
        return [end] if over else []
    epilogue = Link(words("page.mission.epilogue"), panel("epilogue"), primary=True)
    if not crew and not view.free_faces:
        return [end if mission else epilogue]
    if not crew:
        invite = Link(words("page.link.invite"), "links/invitation", primary=True)
        if on_standby(view):
            return [invite, Link(words("starting.ready.choose"), panel("ready"))]
        return [invite, Link(words("page.nav.create"), "create")]
    links = _advances(view, words)
    start = Link(words("page.mission.start"), panel("start"), primary=not view.epilogue_due)
    if lesson_is_over(view) and len(view.players) == 1:
        new = Link(words("page.home.new"), _NEW, primary=True)
        return [*links[:1], start._replace(primary=False), new]
    if view.missions and not (evening_ended or view.opened):
        links.append(Link(words("evening.end"), panel("evening")))
    return [*links, epilogue, start] if view.epilogue_due else [*links, start]
