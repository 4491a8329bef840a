"""One character's sheet."""

from typing import NamedTuple

from thdaw.prep.ideas import in_language
from thdaw.rules import ABILITIES, Ability, Card, View
from thdaw.rules.engine.ability import abilities_of, played_as
from thdaw.rules.seat.view import Sheet
from thdaw.rules.values.character import BEST_MODIFIER, WORST_MODIFIER, held_since
from thdaw.story import Reading
from thdaw.words import Words, card_name, signed
from thdaw.words.abilities import ability_name

from ..controls import Choice, Link, options_of
from ..people import is_gm
from ..table.offers import offer_address, topic_of
from ..table.turn import HandCard
from ..wording import AbilityNote, ability_note, all_said, player_name


class SheetSuit(NamedTuple):
    suit: str
    modifier: str
    damaged: bool
    #: For the GM, what the modifier can be set to.
    choices: tuple[Choice, ...]


class SheetAbility(NamedTuple):
    note: AbilityNote
    left: int | None
    #: The choice that taking it has left to make.
    choose: Link | None


class Gear(NamedTuple):
    kind: str
    name: str
    concealed: bool


class LastWord(NamedTuple):
    """What only the GM can change on a sheet."""

    face: Card
    name: str
    lost: bool
    grantable: tuple[Choice, ...]
    picks: int
    players: tuple[Choice, ...]
    may_remove: bool
    #: They would go back to standby.
    ready_made: bool
    #: The table is waiting for someone, so nobody can be removed just now.
    busy: bool


class SheetPage(NamedTuple):
    face: Card
    name: str
    subtitle: str
    portrait: str
    may_write: bool
    may_advance: bool
    suits: tuple[SheetSuit, ...]
    hand: tuple[HandCard, ...]
    hand_size: int
    warnings: tuple[str, ...]
    abilities: tuple[SheetAbility, ...]
    advances: str
    pronouns: str
    concept: str
    gear: tuple[Gear, ...]
    absent: bool
    last_word: LastWord | None
    #: For `EditCharacter`.
    since: int


class EmptyPage(NamedTuple):
    title: str
    text: str = ""


def sheet_page_of(view: View, words: Words, reading: Reading, face: str) -> SheetPage | EmptyPage:
    sheet = view.sheets.get(face)
    if sheet is None:
        return EmptyPage(words("page.sheet.missing"))
    who, gm = sheet.character, is_gm(view)
    mine = gm or view.you.character == face
    status = "" if who.status == "active" else f" · {words(f'page.crew.{who.status}')}"

    def read(field: str, text: str) -> str:
        """Whoever may edit it sees it as it is stored."""
        return text if mine else in_language(words.language, field, text)

    return SheetPage(
        face,
        who.name,
        card_name(words, face) + status,
        reading.portraits.get(face, ""),
        mine,
        mine and bool(who.picks) and who.status != "lost",
        tuple(
            SheetSuit(suit, signed(amount), suit in who.damaged, _modifiers(amount) if gm else ())
            for suit, amount in who.modifiers.items()
        ),
        tuple(HandCard(card, reserved=card in sheet.reserved) for card in sheet.hand or ()),
        sheet.hand_size,
        all_said(view, words, sheet.warnings),
        tuple(_ability(view, words, sheet, each) for each in abilities_of(who, view.campaign)),
        " · ".join(words(f"ability.{id}.name") for id in who.advances),
        who.pronouns,
        read("concept", who.concept),
        (
            Gear("weapon", read("weapon", who.weapon), who.weapon_concealed),
            Gear("tool", read("tool", who.tool), who.tool_concealed),
        ),
        who.absent,
        _last_word(view, words, sheet) if gm and not who.standby else None,
        held_since(view.former, face),
    )


def _modifiers(chosen: int) -> tuple[Choice, ...]:
    amounts = range(BEST_MODIFIER, WORST_MODIFIER + 1)
    return tuple(Choice(str(amount), signed(amount), amount == chosen) for amount in amounts)


def _ability(view: View, words: Words, sheet: Sheet, ability: Ability) -> SheetAbility:
    id, face, choose = ability.id, sheet.character.face, None
    offered = any(each.who == face and topic_of(each) == id for each in options_of(view))
    if id in sheet.character.owed and offered:
        choose = Link(words("page.sheet.choose"), offer_address(id, face), primary=True)
    return SheetAbility(ability_note(words, ability), sheet.uses_left.get(id), choose)


def _last_word(view: View, words: Words, sheet: Sheet) -> LastWord:
    who = sheet.character
    players = [
        Choice(player.seat, player_name(words, player), player.character == who.face)
        for player in view.players
        if player.character in (None, who.face)
    ]
    return LastWord(
        who.face,
        who.name,
        who.status == "lost",
        tuple(
            Choice(ability.id, ability_name(words, ability))
            for ability in (*map(played_as, view.campaign.abilities), *ABILITIES.values())
            if ability.can_be_taken(who)
        ),
        who.picks,
        (Choice("", words("page.crew.no_player")), *players),
        who.face not in view.veterans,
        who.ready_made,
        bool(view.prompt),
    )
