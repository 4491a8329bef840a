"""What the table asks, and the buttons that answer it. It sits above all the other controls."""

from dataclasses import replace
from typing import NamedTuple, cast

from thdaw import odds
from thdaw.odds.advice import fold_prospects
from thdaw.rules import Answer, Card, Draw, GoOn, Option, Resume, View
from thdaw.rules.engine.ability import Ability, abilities_of, played_as
from thdaw.rules.values.cards import STARTING_BOARD, Cards, pretty
from thdaw.rules.values.phrases import Phrase
from thdaw.story.markup import as_plain
from thdaw.words import Words
from thdaw.words.sentences import cut_short

from ..controls import Button, Link, acting_as, button_for
from ..people import is_gm, player_of
from ..rulings import Ruling, rulings_now
from ..wording import AbilityNote, ability_note, all_said, figure, listed, name, said
from .lesson import Tip, tip_for
from .next_steps import NextSteps, next_steps_of
from .picker import Picker, picker_of
from .wrong_tap import WrongTap, wrong_tap_of

#: The answers that merely let play go on. No other is favoured over its fellows.
_PLAIN_YES = ("accept_help", "agree", "play_on")
_BRIEF = 90
_DEBT = "call-in-a-debt"
_ANSWERS = (Answer, Draw, Resume)
#: After a wrong tap nothing is turned or rolled anew: the chore that says so, and what is asked.
_ASKED_AGAIN = {
    "prompt.which_card": ("chore.same_card", "prompt.same_card"),
    "prompt.which_card_for": ("chore.same_card", "prompt.same_card"),
    "prompt.which_top": ("chore.same_card", "prompt.same_card"),
    "prompt.roll": ("chore.same_die", "prompt.same_die"),
    "prompt.loose_die": ("chore.same_die", "prompt.same_die"),
}


class Answers(NamedTuple):
    """One character's, or the GM's."""

    heading: str
    warnings: tuple[str, ...]
    abilities: tuple[AbilityNote, ...] = ()
    buttons: tuple[Button, ...] = ()
    dice: tuple[Button, ...] = ()
    picker: Picker | None = None
    #: The card that the die is for.
    rolling: Card = ""
    #: The question names this character and nobody else is asked, so the heading can be spared.
    named: bool = False
    #: The GM may answer for several, so a phone may show one at a time, under this face and name.
    tab: tuple[Card, str] | None = None
    #: Those from whom a debt can be called in, if there are several.
    debtors: tuple[Button, ...] = ()


class Prompt(NamedTuple):
    question: str = ""
    waiting: str = ""
    answers: tuple[Answers, ...] = ()
    #: With a real deck, what to do to it.
    chores: tuple[str, ...] = ()
    tip: Tip | None = None
    #: For the GM, the seats of those who are asked and whose hands are secret.
    seats: tuple[Link, ...] = ()
    next_steps: NextSteps | None = None
    wrong_tap: WrongTap | None = None
    rulings: tuple[Ruling, ...] = ()
    #: What waits for the answer. A crowded phone leaves it out.
    later: str = ""
    #: Tells this question from the next, so that a name picked for one is not taken for the other.
    about: str = ""


def prompt_of(
    view: View,
    words: Words,
    options: tuple[Option, ...],
    advice: odds.Advice | None,
    online: frozenset[str],
    evening_ended: bool = False,
) -> Prompt | None:
    asked: dict[str, list[Option]] = {}
    for option in options:
        if _is_an_answer(view, option):
            asked.setdefault(option.who, []).append(option)
    by_who: dict[str, Answers] = {}
    draws = False
    for who, group in asked.items():
        draws = draws or any(type(each.command) is Draw for each in group)
        if any(answer := _answers(view, words, group, advice, online)):
            by_who[who] = answer
    answers = _with_tabs(view, words, by_who)
    if view.paused:
        return Prompt(answers=answers)
    if view.tap and view.tap.doubted:
        # The right card, tapped now, would count as one more.
        return Prompt(wrong_tap=wrong_tap_of(view, words))
    question = waiting = later = code = ""
    if draws:
        known = "prompt.known_card" if view.real_deck and view.deck_size else ""
        code = "prompt.which_card" if view.must_name_card else known
        question = code and words(code)
    elif view.question and not _only_watches(view):
        code, question = view.question.code, said(view, words, view.question)
        if whom := code == "prompt.protect" and cast(Cards, view.question.params.get("whom")):
            later = words("page.dock.harmed_next", names=listed(view, words, whom))
        if is_gm(view) and view.prompt != "turn":
            held_up = words("evening.ask_first") if evening_ended else ""
            later = words.joined(" ", (later, _who_is_offline(view, words, online), held_up))
        if view.prompt != "turn" and not asked and view.you.role != "screen":
            waiting = words("page.dock.waiting", name=listed(view, words, view.waiting))
    chores: tuple[str, ...] = ()
    if view.chores:
        chore, again = _ASKED_AGAIN.get(code, ("", ""))
        left = [each for each in view.chores if each.code != chore]
        question = words(again) if len(left) < len(view.chores) else question
        chores = () if view.campaign.ended else _chores(view, words, left)
    prompt = Prompt(
        question,
        waiting,
        answers,
        chores,
        tip_for(view, words),
        _secret_seats(view, words) if is_gm(view) else (),
        next_steps_of(view, words, evening_ended),
        wrong_tap_of(view, words),
        rulings_now(view, words),
        later,
        _about(view) if any(each.tab for each in answers) else "",
    )
    return prompt if any(prompt) else None


def _who_is_offline(view: View, words: Words, online: frozenset[str]) -> str:
    """Of several who are asked, a phone may show only the names."""
    if len(view.waiting) < 2:
        return ""
    players = {face: player_of(view, face) for face in view.waiting}
    gone = [face for face, it in players.items() if it and it.seat not in online]
    return words("page.dock.offline", names=listed(view, words, gone)) if gone else ""


def _about(view: View) -> str:
    return f"{view.prompt}-{view.question.params.get('who', '') if view.question else ''}"


def _with_tabs(view: View, words: Words, by_who: dict[str, Answers]) -> tuple[Answers, ...]:
    for_others = [who for who, each in by_who.items() if each.heading and each.buttons]
    if len(for_others) > 1 or view.prompt == "protect":
        tabs = {who: by_who[who]._replace(tab=(who, name(view, words, who))) for who in for_others}
        by_who = by_who | tabs
    return tuple(by_who.values())


def _only_watches(view: View) -> bool:
    """The felt says whose turn it is. A line for it in the dock would shift a player's table."""
    return view.prompt == "turn" and view.you.role == "player"


def _chores(view: View, words: Words, chores: list[Phrase]) -> tuple[str, ...]:
    """Cards that go into the deck one after another are one chore, wherever each came from.

    Only the last shuffle is needed.
    """
    joined: list[Phrase] = []
    for at, each in enumerate(chores, 1):
        if each.code == "chore.shuffle" and each in chores[at:]:
            continue
        if joined and joined[-1].code == each.code == "chore.to.deck":
            cards = [cast(Cards, it.params["cards"]) for it in (joined.pop(), each)]
            joined.append(Phrase(each.code, {"cards": (*cards[0], *cards[1])}))
        elif each.code == "chore.to.board" and each.params["cards"] == STARTING_BOARD:
            joined.append(Phrase("chore.all_diamonds", {}))
        else:
            joined.append(each)
    return tuple([said(view, words, each) for each in joined])


def _is_an_answer(view: View, option: Option) -> bool:
    """Draw's button has a place of its own, but its warnings come here."""
    if type(option.command) is GoOn:
        # The GM has one of their own.
        return not acting_as(view, option.who)
    return isinstance(option.command, _ANSWERS)


def _secret_seats(view: View, words: Words) -> tuple[Link, ...]:
    return tuple(
        [
            Link(words("page.act_for", name=name(view, words, face)), f"play?as={face}")
            for face in view.waiting
            if face in view.sheets and view.sheets[face].hand is None
        ]
    )


def _answers(
    view: View,
    words: Words,
    options: list[Option],
    advice: odds.Advice | None,
    online: frozenset[str],
) -> Answers:
    who = options[0].who
    acting = acting_as(view, who)
    leads = not acting or view.sheets[who].character.seat not in online
    heading = ""
    if acting:
        heading = words(
            "page.dock.for" if leads else "page.dock.or_for", name=name(view, words, who)
        )
    warnings = all_said(view, words, [each for option in options for each in option.warnings])
    cards, dice, others = {}, [], []
    for option in options:
        match option.command:
            case Answer(choice="card", cards=(card,)):
                cards[card] = option.command
            case Answer(choice="die", number=int(number)):
                dice.append(button_for(view, words, option)._replace(key=str(number % 10)))
            case Draw():
                pass
            case _:
                others.append(option)
    if not (cards or dice or others):
        return Answers(heading, warnings)
    debtors = _debtors(view, words, others)
    rest = [each for each in others if not (debtors and _choice(each) == _DEBT)]
    return Answers(
        heading,
        warnings,
        _abilities(view, words, others),
        _buttons(view, words, rest, advice, leads),
        tuple(dice),
        picker_of(cards, acting, faces=view.prompt != "swap_in") if cards else None,
        str(view.question.params["card"]) if view.prompt == "roll" and view.question else "",
        bool(view.question and view.question.params.get("who") == who and len(view.waiting) == 1),
        debtors=debtors,
    )


def _debtors(view: View, words: Words, options: list[Option]) -> tuple[Button, ...]:
    buttons = []
    for option in options:
        match option.command:
            case Answer(choice=choice, cards=(face,)) if choice == _DEBT:
                button = button_for(view, words, option)
                buttons.append(button._replace(label=pretty(face), note=name(view, words, face)))
    return tuple(buttons) if len(buttons) > 1 else ()


def _abilities(view: View, words: Words, options: list[Option]) -> tuple[AbilityNote, ...]:
    """Those that an answer would choose to use."""
    notes = {}
    for option in options:
        if isinstance(option.command, Answer) and option.who in view.sheets:
            sheet = view.sheets[option.who]
            meant = (option.command.choice, view.prompt, _own_in_question(view))
            for each in abilities_of(sheet.character, view.campaign):
                if each.id in meant and not each.takes_first_draw:
                    notes[each.id] = ability_note(
                        words, _in_brief(each), sheet.uses_left.get(each.id)
                    )
    return tuple(notes.values())


def _in_brief(ability: Ability) -> Ability:
    """The GM's text may be longer than a phone, and all of it is on the sheet."""
    own = ability.own
    if not own or (len(own.text) <= _BRIEF and "\n" not in own.text):
        return ability
    # A cut could leave half of a pair of marks.
    return played_as(replace(own, text=cut_short(as_plain(own.text), _BRIEF)))


def _own_in_question(view: View) -> str:
    params = view.question.params if view.question else {}
    return str(params["ability"]) if "own" in params else ""


def _cards_at_risk(view: View, words: Words, option: Option) -> str:
    """Beside the answers to whether a Fold is to have a bonus."""
    own = view.campaign.own_ability(_own_in_question(view))
    both = own and own.effect == "fold_bonus" and fold_prospects(view, own.amount)
    if not both:
        return ""
    lost = both[_choice(option) != "use"].cards_lost
    return f"{words('odds.label.cards_lost')}: {figure(words, lost)}"


def _buttons(
    view: View, words: Words, options: list[Option], advice: odds.Advice | None, leads: bool
) -> tuple[Button, ...]:
    buttons = []
    for option in options:
        chance = None
        if advice and (help := advice.help_for(option)):
            chance = help.win
        elif advice and (prospect := advice.prospect_for(option)):
            chance = prospect.win
        plain = isinstance(option.command, GoOn | Resume) or _choice(option) in _PLAIN_YES
        button = button_for(view, words, option, figure(words, chance))
        buttons.append(
            button._replace(primary=leads and plain, note=_cards_at_risk(view, words, option))
        )
    return _with_gaps(view, options, buttons)


def _choice(option: Option) -> str:
    return option.command.choice if isinstance(option.command, Answer) else ""


def _with_gaps(view: View, options: list[Option], buttons: list[Button]) -> tuple[Button, ...]:
    """Where cards are taken from the table one by one, every card keeps a place for its button."""
    played = view.challenge.facts.played if view.challenge else ()
    by_card, rest = {}, []
    for option, button in zip(options, buttons, strict=True):
        match option.command:
            case Answer(choice="use", cards=(card,)) if card in played:
                by_card[card] = button
            case _:
                rest.append(button)
    if not by_card or view.challenge is None:
        return tuple(buttons)
    places = [card for card in played if card in by_card or card not in view.challenge.played]
    return (*(by_card.get(card, Button("")) for card in places), *rest)
