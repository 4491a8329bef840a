"""The GM's last word: undo, harm, overruling, and moving cards."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from thdaw.rules import SUITS, Card, Outcome, Suit, Undo, View
from thdaw.rules.moves.corrections import latest_call
from thdaw.rules.moves.harm import cause_of, immunity
from thdaw.rules.moves.overruling import finished_help, harm_since
from thdaw.rules.moves.undo import outlasts
from thdaw.rules.values.cards import ALL_CARDS, is_face, pretty
from thdaw.rules.values.endings import SUCCESSES
from thdaw.rules.values.phrases import phrase
from thdaw.story import Reading
from thdaw.story.dossiers import name_of
from thdaw.words import Words, card_name
from thdaw.words.sentences import cut_short

from ..controls import Button, Choice, characters, written
from ..people import just_failed, living, not_yet_harmed
from ..rulings import Ruling, ruling_of
from ..story.stage import last_showing
from ..table.wrong_tap import ask_again_button
from ..wording import all_said, listed, name, said

#: The letters of a name that leave a phone room for the form under its heading.
_NAME = 24
_NOTHING_WRITTEN = Reading()


class UndoPanel(NamedTuple):
    what: str = ""
    lines: tuple[str, ...] = ()
    #: With a real deck, the plain choice. The others are then folded away.
    wrong_tap: Button | None = None
    warnings: tuple[str, ...] = ()
    #: None if there is nothing to take back.
    buttons: tuple[Button, ...] = ()
    depth: int = 0
    #: The id and the name of a dossier that was shown after that move.
    shown: tuple[str, str] | None = None


class Immunity(NamedTuple):
    #: The causes that it holds against, with spaces between.
    causes: str
    text: str
    #: The cause that the panel opens with is one of them.
    applies: bool


class HarmPanel(NamedTuple):
    victims: tuple[Choice, ...]
    suit: Suit | None
    causes: tuple[Choice, ...]
    facing_fate: tuple[Choice, ...]
    immunities: tuple[Immunity, ...]
    harm_ruling: Ruling | None
    fate_ruling: Ruling | None


class ChallengeTerms(NamedTuple):
    who: Card
    suit: Suit
    base: int
    stake: str
    against_target: bool
    #: `None` unless it is a Reaction.
    allow_assist: bool | None


class OverrulePanel(NamedTuple):
    step: int
    heading: str
    outcomes: tuple[Choice, ...]
    terms: ChallengeTerms | None
    cancel: str
    #: The version that called the Challenge, which a draft of its terms belongs to.
    call: int
    may_lift_harm: bool
    #: Over the outcomes for the running Challenge's Help, while that can be changed.
    help_heading: str
    #: What to do about a Help that no longer can.
    help_is_past: str
    #: And about the results of a round, or before a prepared action.
    earlier: str


class CardsPanel(NamedTuple):
    warnings: tuple[str, ...]
    crew: tuple[Choice, ...]
    awardable: tuple[Choice, ...]
    may_award_a_face: bool
    cards: tuple[Choice, ...]
    places: tuple[Choice, ...]


def undo_panel_of(view: View, words: Words, reading: Reading = _NOTHING_WRITTEN) -> UndoPanel:
    panel, shown = _last_move(view, words), last_showing(view, reading)
    if shown is None:
        return panel
    buttons = tuple([each._replace(primary=False) for each in panel.buttons])
    return panel._replace(shown=(shown.id, name_of(shown, view.campaign)), buttons=buttons)


def _last_move(view: View, words: Words) -> UndoPanel:
    last = view.undo
    if last is None:
        return UndoPanel()

    def button(label: str, reshuffle: bool) -> Button:
        command = written(Undo(reshuffle, last.version))
        return Button(words(label), command, primary=not (reshuffle or view.tap))

    what = words("correction.undo.what", move_key=words(last.move_key))
    lines = tuple(
        said(view, words, line) for line in last.lines if not outlasts(line, last.command)
    )
    warnings = [words("correction.undo.dice", count=last.dice)] if last.dice else []
    buttons = [button("page.undo.keep" if last.showed_cards else "page.tools.undo", False)]
    if last.showed_cards and last.order_is_gone:
        warnings.append(words("correction.undo.shuffled"))
        buttons = [button("page.undo.reshuffle", True)._replace(primary=not view.tap)]
    elif last.showed_cards:
        warnings.append(words("correction.undo.cards"))
        buttons.append(button("page.undo.reshuffle", True))
    wrong_tap = ask_again_button(words, view.tap) if view.tap else None
    if wrong_tap and not last.showed_cards:
        # A real die is asked for again whatever the reason.
        return UndoPanel(what, lines, buttons=(wrong_tap,), depth=last.depth)
    return UndoPanel(what, lines, wrong_tap, tuple(warnings), tuple(buttons), last.depth)


def _last_cause(view: View, words: Words) -> str:
    """After a round of Reactions, or a prepared action, it is not the same for everyone."""
    called = [each.challenge for each in view.recent if each.challenge.kind != "help"]
    if len(called) != 1:
        return words("correction.harm.theirs")
    return said(view, words, phrase("correction.harm.last", who=called[0].who, suit=called[0].suit))


def _immunities(view: View, words: Words) -> Iterator[Immunity]:
    for face, suit in product(living(view), SUITS):
        if ability := immunity(view.sheets[face].character, suit):
            applies = cause_of(view.recent, face, "last") == suit
            text = phrase("correction.harm.immune", who=face, ability=ability.id, suit=suit)
            yield Immunity(f"{suit} last" if applies else suit, said(view, words, text), applies)


def harm_panel_of(view: View, words: Words) -> HarmPanel:
    causes = [Choice("last", _last_cause(view, words))] if view.recent else []
    causes.append(Choice("none", words("page.harm.none")))
    for suit in SUITS:
        causes.append(
            Choice(suit, words("page.harm.challenge_in", suit=words(f"term.suit.{suit}")))
        )
    last = [each.challenge for each in view.recent[-1:]]
    # After a success, any harm is likely to be for an earlier Challenge's character.
    costly = just_failed(view) or [each for each in last if each.outcome not in SUCCESSES]
    exposed = [face for each in costly for face in each.participants]
    return HarmPanel(
        characters(view, words, living(view), not_yet_harmed(view, exposed)),
        next((each.suit for each in costly or last), None),
        tuple(causes),
        characters(view, words, living(view), (exposed or view.exposed)[:1]),
        tuple(_immunities(view, words)),
        ruling_of(view, words, "harm"),
        ruling_of(view, words, "facing_fate"),
    )


def overrule_panel_of(view: View, words: Words) -> OverrulePanel:
    running, terms, cancel = view.challenge, None, ""
    if running:
        facts = running.facts
        assist = facts.assistable if facts.kind == "reaction" else None
        terms = ChallengeTerms(
            facts.who, facts.suit, facts.base, facts.stake, facts.against_target, assist
        )
    if view.prompt:
        cancel = words("page.adjust.cancel" if running else "page.adjust.cancel_step")
    ended = not running or running.facts.outcome
    outcomes = [Choice(each, words(f"term.outcome.{each}")) for each in Outcome]
    last = view.recent[-1].challenge if view.recent else None
    whose = running.facts if running else last
    heading = "page.adjust.last_outcome" if ended else "page.adjust.outcome"
    heading = "correction.overrule.help" if ended and whose and whose.kind == "help" else heading
    help = finished_help(running.facts if running else None, view.recent)
    of_help = said(view, words, phrase("correction.overrule.help", who=help.who)) if help else ""
    past = [each.challenge for each in view.recent if each.challenge is not whose]
    earlier = [each.who for each in past if each.kind != "help"]
    return OverrulePanel(
        view.step,
        words(heading, who=cut_short(name(view, words, whose.who), _NAME)) if whose else "",
        tuple(outcomes) if running or view.can_amend else (),
        terms,
        cancel,
        latest_call(view.story),
        (view.can_amend_help or not running) and bool(harm_since(view.recent, view.highlights)),
        of_help if view.can_amend_help else "",
        words("refusal.help_is_past") if help and not view.can_amend_help else "",
        words("correction.overrule.earlier", who=listed(view, words, earlier)) if earlier else "",
    )


def cards_panel_of(view: View, words: Words) -> CardsPanel:
    crew = living(view)
    piles = ("discard", "lost", "deck", *(("table",) if view.challenge else ()), "board", "out")
    hands = [Choice(it, words("page.cards.to_hand", name=name(view, words, it))) for it in crew]
    likeliest = (view.challenge.facts.who,) if view.challenge else view.exposed[:1] or crew[:1]
    return CardsPanel(
        all_said(view, words, view.deck_warnings),
        characters(view, words, crew, likeliest),
        (
            Choice("", words("page.cards.top"), True),
            *(Choice(c, pretty(c)) for c in view.awardable),
        ),
        any(map(is_face, (*view.awardable, *view.known_top[:1]))),
        tuple(Choice(card, card_name(words, card)) for card in ALL_CARDS),
        (*(Choice(pile, words(f"term.to.{pile}")) for pile in piles), *hands),
    )
