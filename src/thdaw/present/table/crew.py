"""The list of the crew beside the table."""

from typing import NamedTuple

from thdaw.prep.ideas import in_language
from thdaw.rules import Card, Character, View
from thdaw.rules.seat.view import Sheet
from thdaw.rules.values.cards import Cards
from thdaw.words import Words, signed
from thdaw.words.prose import upper_first

from ..controls import Link, panel
from ..people import choice_owed, gm_is_online, is_gm, living, on_standby, player_of
from ..wording import player_name
from .offers import CHARACTER, offer_address

#: After this many Challenges with no part, a character is pointed out.
_LONG_IDLE = 4


class Flag(NamedTuple):
    text: str
    #: `online`, `hurt`, `quiet`, or none.
    tone: str = ""


class Modifier(NamedTuple):
    suit: str
    amount: str
    damaged: bool


class Member(NamedTuple):
    name: str
    flags: tuple[Flag, ...]
    face: Card = ""
    href: str = ""
    awaited: bool = False
    hand: Cards = ()
    #: The rest is for the GM.
    player: str = ""
    modifiers: tuple[Modifier, ...] = ()
    gear: str = ""
    act_for: str = ""


class Crew(NamedTuple):
    members: tuple[Member, ...]
    #: The GM's way to the characters on standby.
    ready: Link | None = None


def facing(view: View) -> list[Card]:
    """Whose Challenge is on the table, and whose waits for that Help to end."""
    return [each.facts.who for each in (view.challenge, view.suspended) if each]


def crew_of(
    view: View, words: Words, online: frozenset[str], playing: list[Card], linked: bool = True
) -> Crew:
    """`playing` is `facing`, which outlasts each card, and so lets the list be remembered."""
    members = [
        _member(view, words, view.sheets[face], online, face in playing, linked)
        for face in living(view)
    ]
    for player in view.players:
        if not player.character and not player.gm:
            members.append(
                Member(player_name(words, player), (Flag(words("page.crew.no_character")),))
            )
    if linked and not is_gm(view):
        gm = upper_first(words("term.gm"))
        members.append(Member(gm, (_presence(words, gm_is_online(view, online)),)))
    return Crew(tuple(members), ready_link(view, words) if is_gm(view) else None)


def ready_link(view: View, words: Words) -> Link | None:
    count = len(on_standby(view))
    return Link(words("starting.ready.link", count=count), panel("ready")) if count else None


def modifiers_of(who: Character) -> tuple[Modifier, ...]:
    return tuple([Modifier(s, signed(n), s in who.damaged) for s, n in who.modifiers.items()])


def injuries_of(words: Words, who: Character) -> list[Flag]:
    flags = [Flag(words("page.crew.facing_fate"), "hurt")] if who.status == "facing_fate" else []
    for suit in who.damaged:
        flags.append(Flag(words("page.crew.damaged", suit=words(f"term.suit.{suit}")), "hurt"))
    return flags


def _presence(words: Words, online: bool) -> Flag:
    return Flag(words("page.crew.online"), "online") if online else Flag(words("page.crew.offline"))


def _member(
    view: View, words: Words, sheet: Sheet, online: frozenset[str], playing: bool, linked: bool
) -> Member:
    who, flags = sheet.character, []
    player = player_of(view, who.face)
    if who.absent:
        flags.append(Flag(words("page.crew.away")))
    elif player:
        flags.append(_presence(words, player.seat in online))
    flags += injuries_of(words, who)
    if (who.picks or choice_owed(view, who)) and not view.campaign.ended:
        flags.append(Flag(words("page.crew.to_choose")))
    waits = who.present and not (playing or view.campaign.ended)
    if linked and waits and sheet.idle_for >= _LONG_IDLE:
        flags.append(Flag(words("page.crew.idle", count=sheet.idle_for), "quiet"))
    if sheet.hand_size and not sheet.hand:
        flags.append(Flag(words("page.crew.hand_size", count=sheet.hand_size)))
    href = f"sheet?face={who.face}" if linked else ""
    member = Member(
        who.name, tuple(flags), who.face, href, who.face in view.awaited, sheet.hand or ()
    )
    if not is_gm(view):
        return member
    return member._replace(
        player=player_name(words, player) if player else words("page.crew.no_player"),
        modifiers=modifiers_of(who),
        gear=_gear(words, who),
        act_for=offer_address(CHARACTER, who.face),
    )


def _gear(words: Words, who: Character) -> str:
    carried = (
        (in_language(words.language, "weapon", who.weapon), who.weapon_concealed),
        (in_language(words.language, "tool", who.tool), who.tool_concealed),
    )
    return " · ".join(
        [words("page.crew.concealed", text=it) if hidden else it for it, hidden in carried if it]
    )
