"""Choices that explain themselves before they are made. Each opens over the table, by its topic.

A topic is an ability's id, or one of the names below.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from thdaw import odds
from thdaw.rules import (
    Card,
    Decline,
    Fold,
    OfferHelp,
    Option,
    Prepare,
    Suit,
    UseAbility,
    View,
    Wait,
    WithdrawHelp,
    ability_named,
)
from thdaw.rules.engine.ability import Ability, abilities_of, find_ability
from thdaw.rules.values.cards import DIE_SIDES, VALUE, pretty, without
from thdaw.rules.values.own_rules import OwnAbility
from thdaw.story.markup import as_plain
from thdaw.words import Words, signed
from thdaw.words.abilities import ability_name, ability_text
from thdaw.words.sentences import cut_short

from ..controls import Button, Choice, Link, button_for, options_of, panel, written
from ..people import is_gm
from ..wording import AbilityNote, ability_note, all_said, figure, name, said
from .chances import FigureTable, advice_on_cards, own_prospects, prospects_table

FOLD, DECLINE, HELP, PREPARE = "fold", "decline", "help", "prepare"
ASSISTING = frozenset({HELP, PREPARE})
NOT_ABILITIES = frozenset({None, FOLD, DECLINE, *ASSISTING})
#: All that the GM can do for one character, beside the buttons on the table.
CHARACTER = "character"
_LONGEST_LINK = 40
_MOST_IN_REACH = 4
_TOPICS: dict[type, str] = {
    OfferHelp: HELP,
    WithdrawHelp: HELP,
    Prepare: PREPARE,
    Fold: FOLD,
    Decline: DECLINE,
}


class OfferGroup(NamedTuple):
    """One character's ways to do it."""

    heading: str
    buttons: tuple[Button, ...]
    warnings: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    #: It is for good, so one is picked first and then confirmed.
    picked_first: bool = False

    @property
    def is_short(self) -> bool:
        """Enough to be kept in sight whole, without hiding all that explains it."""
        return not self.picked_first and len(self.buttons) + len(self.links) <= _MOST_IN_REACH


class TextField(NamedTuple):
    #: What its draft is kept under.
    about: str
    name: str
    label: str
    suggest: str = ""
    required: bool = False


class AidedRisks(NamedTuple):
    """What each card would risk if an ability were spent on the Fold."""

    heading: str
    risks: tuple[str, ...]


class Offer(NamedTuple):
    title: str
    text: str
    groups: tuple[OfferGroup, ...]
    rule: str = ""
    uses: str = ""
    #: What each card on the table risks.
    risks: tuple[str, ...] = ()
    aided: tuple[AidedRisks, ...] = ()
    #: It stays while the buttons are away, so that nothing typed is lost.
    field: TextField | None = None
    #: The cards to pick from. As many must be ticked as are ticked to begin with.
    hand: tuple[Choice, ...] = ()
    figures: tuple[FigureTable, ...] = ()
    #: It is one of the group's own abilities.
    own: bool = False
    #: Why there is nothing to choose, where more can be said than that.
    closed: str = ""


def topic_of(option: Option) -> str | None:
    """`None` for an option whose button is on the table itself."""
    command = option.command
    if type(command) is UseAbility:
        return HELP if command.ability == "dependable" else command.ability
    return _TOPICS.get(type(command))


def lead_of(view: View) -> Card | None:
    """Whose hand and buttons the table screen has: for the GM, whoever faces the Challenge."""
    return view.challenge.facts.who if view.challenge and is_gm(view) else view.you.character


@lru_cache(maxsize=512)
def offer_address(topic: str, who: Card = "") -> str:
    return panel("offer", topic=topic, who=who) if who else panel("offer", topic=topic)


def ability_links(view: View, words: Words, who: Card, topics: set[str | None]) -> list[Link]:
    """Each ability that is used unasked keeps its link, whether or not it can be used now."""
    sheet, links = view.sheets[who], []
    for ability in abilities_of(sheet.character, view.campaign):
        id = ability.id
        unasked = ability.used_unasked and id != "dependable"
        if unasked and (id in topics or not ability.leaves_choices):
            left = sheet.uses_left.get(id)
            note = (
                ""
                if left is None
                else words("page.uses.left" if left else "page.uses.spent", count=left)
            )
            label = cut_short(ability_note(words, ability).name, _LONGEST_LINK)
            links.append(Link(label, offer_address(id, who), note, dimmed=id not in topics))
    return links


def decline_label(view: View, words: Words, who: Card) -> str:
    facts = view.challenge and view.challenge.facts
    helping = facts and facts.kind == "help" and facts.who == who
    return words("page.decline.help" if helping else "page.decline.challenge")


def offer_of(view: View, words: Words, topic: str, who: Card = "") -> Offer:
    options = [
        option
        for option in options_of(view)
        if topic_of(option) == topic and (not who or option.who == who)
    ]
    if topic == HELP:
        return _help_to_withdraw(view, words, options) or _help(view, words, options)
    if topic == PREPARE:
        field = TextField(PREPARE, "plan", words("page.choices.plan"))
        groups = _groups(view, words, options, {})
        title, text = words("page.prepare.title"), words("page.prepare.explain")
        return Offer(title, text, groups, PREPARE, field=field, closed=_help_under_way(view, words))
    if who not in view.sheets:
        return Offer(words("page.error.title"), words("page.sheet.missing"), ())
    if topic == FOLD:
        return _fold(view, words, options)
    if topic == DECLINE:
        label = decline_label(view, words, who)
        groups = _groups(view, words, options, {}, label)
        return Offer(label, words("page.decline.explain"), groups, "challenge")
    if topic in view.sheets[who].character.abilities:
        return _ability(view, words, topic, who, options)
    return _character(view, words, who)


def _groups(
    view: View, words: Words, options: Iterable[Option], chances: dict[int, str], label: str = ""
) -> tuple[OfferGroup, ...]:
    """`chances` is by an option's place in the list."""
    by_character: dict[str, list[tuple[Option, Button]]] = {}
    for index, option in enumerate(options):
        button = button_for(view, words, option, chances.get(index, ""))
        button = button._replace(label=label or button.label, note=_note(view, words, option))
        by_character.setdefault(option.who, []).append((option, button))
    return tuple(
        OfferGroup(
            words("page.dock.for", name=name(view, words, who)) if is_gm(view) else "",
            tuple(button for _, button in pairs),
            all_said(view, words, [each for option, _ in pairs for each in option.warnings]),
        )
        for who, pairs in by_character.items()
    )


def _note(view: View, words: Words, option: Option) -> str:
    match option.command:
        case OfferHelp(suit=suit):
            return words(f"term.covers.{suit}")
        case UseAbility(ability="dependable" as id):
            return _note_of(view, words, id, option.who).uses
        case UseAbility(suit=Suit() as suit):
            now = signed(view.sheets[option.who].character.modifiers[suit])
            return words("page.choices.modifier_now", amount=now)
        case UseAbility(choice=taken) if ability := find_ability(taken, view.campaign):
            return as_plain(ability_text(words, ability))
    return ""


def _note_of(view: View, words: Words, ability: str, who: Card) -> AbilityNote:
    return ability_note(
        words, ability_named(ability, view.campaign), view.sheets[who].uses_left.get(ability)
    )


def _help_to_withdraw(view: View, words: Words, options: list[Option]) -> Offer | None:
    """An offer may be accepted while its panel is open, and can still be withdrawn there."""
    you, running, helped = view.you.character, view.challenge, view.suspended
    if not you or not running or is_gm(view):
        return None
    if helped and running.facts.who == you and not running.cards:
        text = words("page.help.accepted", name=name(view, words, helped.facts.who))
        return offer_of(view, words, DECLINE, you)._replace(text=text, rule=HELP)
    if any(isinstance(each.command, WithdrawHelp) for each in options):
        text = words("page.help.unanswered", name=name(view, words, running.facts.who))
        return Offer(words("option.withdraw_help"), text, _groups(view, words, options, {}), HELP)
    return None


def _help(view: View, words: Words, options: list[Option]) -> Offer:
    advice = odds.advise(view)
    helps = {n: it for n, each in enumerate(options) if (it := advice and advice.help_for(each))}
    chances = {index: figure(words, each.attempt.win) for index, each in helps.items() if each.suit}
    by_label = {_help_label(view, words, each): each for each in helps.values()}
    gains = FigureTable(
        (words("odds.label.adds"), words("odds.label.win_if_helped")),
        tuple(
            (label, figure(words, each.adds), figure(words, each.win_if_helped))
            for label, each in by_label.items()
        ),
    )
    risks = prospects_table(words, {label: it.attempt for label, it in by_label.items() if it.suit})
    return Offer(
        words("page.kind.help"),
        words("page.help.explain"),
        _groups(view, words, options, chances),
        HELP,
        figures=tuple(table for table in (gains, risks) if table.rows),
        closed=_helped_first(view, words),
    )


def _helped_first(view: View, words: Words) -> str:
    helped = view.suspended or view.challenge
    for offer in reversed(helped.facts.helps) if helped and not helped.cards else ():
        if offer.status != "declined" and offer.who != view.you.character:
            return words("page.choices.helped_first", name=name(view, words, offer.who))
    return ""


def _help_under_way(view: View, words: Words) -> str:
    helped = view.suspended or view.challenge
    for offer in helped.facts.helps if helped and helped.facts.who != view.you.character else ():
        if offer.status in ("offered", "accepted"):
            return words("page.choices.help_under_way", name=name(view, words, offer.who))
    return ""


def _help_label(view: View, words: Words, help: odds.HelpAdvice) -> str:
    how = words(f"term.suit.{help.suit}" if help.suit else "ability.dependable.name")
    return f"{words.apart(name(view, words, help.who))}, {how}" if is_gm(view) else how


def _fold(view: View, words: Words, options: list[Option]) -> Offer:
    running = view.challenge
    played, bonus = (running.played, running.fold_bonus) if running and options else ((), 0)
    at_risk = [card for card in played if VALUE.get(card, DIE_SIDES) + bonus < DIE_SIDES]
    left = view.sheets[running.facts.who].uses_left if running and at_risk else {}
    aids = [it for it in view.campaign.abilities if it.effect == "fold_bonus" and left.get(it.id)]
    groups = tuple(
        group._replace(buttons=_ways_to_fold(words, group.buttons[0], aids, left))
        for group in _groups(view, words, options, {}, words("page.fold.confirm"))
    )
    advice, figures = advice_on_cards(view), []
    if advice and advice.fold and options:
        both = {words("option.fold"): advice.fold, words("option.draw"): advice.draw}
        figures.append(prospects_table(words, both | own_prospects(view, words, advice)))
    title, text = words("option.fold"), words("page.fold.explain")
    for each in abilities_of(view.characters[running.facts.who], view.campaign) if running else ():
        if each.fold_bonus:
            text += " " + words(
                "page.fold.bonus", name=ability_name(words, each), number=each.fold_bonus
            )
    aided = tuple(
        AidedRisks(
            words("page.fold.with", name=it.name),
            _risks(words, at_risk, bonus + it.amount, "page.fold.lost_over_briefly"),
        )
        for it in aids
    )
    risks = _risks(words, played, bonus, "page.fold.lost_over")
    return Offer(title, text, groups, FOLD, risks=risks, aided=aided, figures=tuple(figures))


def _risks(words: Words, cards: Iterable[Card], bonus: int, lost: str) -> tuple[str, ...]:
    risks = []
    for card in cards:
        safe = VALUE.get(card, DIE_SIDES) + bonus
        risk = words("page.fold.safe" if safe >= DIE_SIDES else lost, die=safe + 1)
        risks.append(f"{pretty(card)} {risk}")
    return tuple(risks)


def _ways_to_fold(
    words: Words, fold: Button, aids: list[OwnAbility], left: dict[str, int]
) -> tuple[Button, ...]:
    """Each button says which ability goes with it, so that the table need not ask afterwards."""
    aided = (
        fold._replace(
            label=words("own.ability.with", how=words("option.fold"), name=own.name),
            command=written(Fold(own.id)),
            note=f"{words('own.ability.adds', number=own.amount)} · "
            + words("page.uses.left", count=left[own.id]),
        )
        for own in aids
    )
    return (fold._replace(key="f", command=written(Fold("")) if aids else fold.command), *aided)


def _ability(view: View, words: Words, id: str, who: Card, options: list[Option]) -> Offer:
    note, sheet, advice = _note_of(view, words, id, who), view.sheets[who], advice_on_cards(view)
    chances = {
        index: figure(words, prospect.win)
        for index, option in enumerate(options)
        if (prospect := advice and advice.prospect_for(option))
    }
    field, label, hand = None, "", []
    ability = ability_named(id, view.campaign)
    if writes := ability.writes:
        field = TextField(f"{id} {who}", "text", words(f"ability.{id}.use"), writes, required=True)
        label = words("page.choices.write")
    for option in options:
        if isinstance(command := option.command, UseAbility) and len(command.cards) > 1:
            playable = without(sheet.hand or (), sheet.reserved)
            hand = [Choice(card, pretty(card), card in command.cards) for card in playable]
            label = words("page.choices.play_cards", count=len(command.cards))
    groups = _groups(view, words, options, chances, label)
    if ability.leaves_choices:
        groups = tuple(group._replace(picked_first=True) for group in groups)
    return Offer(
        note.name,
        note.text,
        groups,
        uses=note.uses,
        field=field,
        hand=tuple(hand),
        own=note.own,
        closed="" if groups else _when_usable(view, words, ability, who),
    )


def _when_usable(view: View, words: Words, ability: Ability, who: Card) -> str:
    sheet = view.sheets[who]
    if not ability.used_unasked or ability.id == "dependable":
        return ""
    if view.paused:
        return words("refusal.paused")
    if not sheet.character.present:
        return words("page.choices.not_present", name=sheet.character.name)
    if sheet.uses_left.get(ability.id) == 0:
        return words(f"page.choices.spent.{ability.per}")
    return said(view, words, ability.say("when"))


def _character(view: View, words: Words, who: Card) -> Offer:
    theirs = [option for option in options_of(view) if option.who == who]
    topics = {topic_of(option) for option in theirs}
    links = ability_links(view, words, who, topics)
    if DECLINE in topics:
        links.append(Link(decline_label(view, words, who), offer_address(DECLINE, who)))
    if is_gm(view) and who != view.you.character:
        links.append(Link(words("page.act_from_seat"), f"play?as={who}"))
    waits = [each for each in theirs if isinstance(each.command, Wait) and who != lead_of(view)]
    buttons = tuple(button_for(view, words, option) for option in waits)
    title = words("page.act_for", name=name(view, words, who))
    return Offer(title, "", (OfferGroup("", buttons, links=tuple(links)),))
