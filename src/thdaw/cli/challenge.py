"""`thdaw challenge`: one Challenge on the real engine."""

import re
import sys
from dataclasses import asdict, replace
from typing import Annotated

import typer
from typer import Option

from thdaw import rules
from thdaw.odds import Advice, advise, say_figure
from thdaw.odds.request import read_abilities, read_character
from thdaw.rules import GM, Actor, Character, Command, Game, Seat, State, View
from thdaw.rules.values.cards import DIE_SIDES, STARTING_DECK, Card, Cards, Suit, pretty, without
from thdaw.words import Names, Words
from thdaw.words import say as word

from .contest_options import (
    AbilityOption,
    CharacterOption,
    CompromisedOption,
    DiamondsOption,
    SuitOption,
)
from .shared import BadInput, Json, Lang, words_of
from .terminal import say, say_json, say_table

PLAYER = "player"


def run(
    suit: SuitOption,
    difficulty: Annotated[int, Option(min=1, metavar="N")],
    character: CharacterOption = None,
    compromised: CompromisedOption = False,
    ability: AbilityOption = None,
    stack: Annotated[str | None, Option(metavar="CARDS")] = None,
    dice: Annotated[str, Option(metavar="ROLLS")] = "",
    fold_after: Annotated[int | None, Option(min=1, metavar="N")] = None,
    compromised_diamonds: DiamondsOption = "fatal",
    seed: Annotated[int | None, Option(metavar="N")] = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    words, tested = words_of(lang), rules.parse_suit(suit)
    face = _stranger(tested) if character is None else read_character(character)
    top = rules.parse_cards(stack or "")
    chance = rules.StackedChance(top, _read_dice(dice), seed)
    state = _table(face, tuple(dict.fromkeys(read_abilities(ability or ()))), top, chance)
    state = replace(
        state,
        campaign=replace(state.campaign, compromised=compromised),
        settings=rules.Settings(compromised_diamonds=compromised_diamonds),
    )
    names = {face: words("cli.challenge.player") if character is None else pretty(face)}
    attended = stack is None and fold_after is None and not as_json and _on_a_terminal()

    game, actor = Game(state, chance), Actor(GM, True, None)
    command: Command = rules.CallChallenge(face, tested, difficulty)
    while True:
        rules.perform(game, actor, command)
        for line in game.state.story:
            if line.version == game.state.version and not as_json:
                say(word(words, line, names))
        if not game.state.challenge:
            break
        view, actor = rules.view(game.state, Seat(PLAYER)), Actor(PLAYER, False, face)
        advice = advise(view)
        assert advice
        command = _ask(words, view, advice, names) if attended else _pick(view, advice, fold_after)

    if as_json:
        say_json(_result(game.state))
    elif game.state.discard:
        say(words("cli.challenge.discarded", cards=" ".join(map(pretty, game.state.discard))))


def _stranger(suit: Suit) -> Card:
    """A face of another suit, which can make no Triumph."""
    return "JH" if suit == rules.CLUBS else "JC"


def _read_dice(text: str) -> list[int]:
    sides = [str(side) for side in range(1, DIE_SIDES + 1)]
    rolls = re.findall(r"[^\s,;]+", text)
    for roll in rolls:
        if roll not in sides:
            raise BadInput("cli.challenge.bad_die", text=roll)
    return [int(roll) for roll in rolls]


def _table(face: Card, abilities: tuple[str, ...], top: Cards, chance: rules.Chance) -> State:
    state = rules.replay(rules.open_table("thdaw", GM, chance))
    character = Character(face, face, dict.fromkeys(rules.SUITS, 0), abilities, seat=PLAYER)
    return replace(
        state,
        deck=chance.shuffled(top + without(STARTING_DECK, top)),
        board=without(state.board, top),
        characters={face: character},
        room=replace(state.room, players={GM: "", PLAYER: ""}),
    )


def _on_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def _pick(view: View, advice: Advice, fold_after: int | None) -> Command:
    assert view.challenge
    if advice.better:
        return rules.Answer("use", (advice.better,))
    return rules.Fold() if len(view.challenge.played) == fold_after else rules.Draw()


def _ask(words: Words, view: View, advice: Advice, names: Names) -> Command:
    challenge = view.challenge
    assert challenge
    rows, commands = [], []
    for option in view.options:
        if prospect := advice.prospect_for(option):
            commands.append(option.command)
            figures = [prospect.win, prospect.compromised, prospect.cards_lost]
            label = f"  {len(commands)}  {word(words, option.label, names)}"
            rows.append([label, *[say_figure(words, figure) for figure in figures]])
    counts = {"hits": challenge.hits, "misses": challenge.misses, "diamonds": challenge.diamonds}
    count = words("cli.challenge.tally", **(challenge.contest._asdict() | counts))
    say("", "  ".join([*map(pretty, challenge.cards), count]))
    header = ["odds.label.win", "odds.label.compromised", "odds.label.cards_lost"]
    say_table(["", *map(words, header)], rows)
    choices = {str(number): command for number, command in enumerate(commands, 1)}
    while (typed := _read_line(words("cli.challenge.pick")) or "1") not in choices:
        say(words("cli.challenge.pick_again", count=len(commands)))
    return choices[typed]


def _read_line(prompt: str) -> str:
    print(prompt, end="", flush=True)
    line = sys.stdin.buffer.readline()
    if not line:
        say()
        raise typer.Abort
    return line.decode(errors="replace").strip()


def _result(state: State) -> dict[str, object]:
    challenge = state.recent[-1].challenge
    return {
        "outcome": challenge.outcome,
        "drawn": challenge.played,
        "discarded": state.discard,
        "lost": state.lost,
        "compromised": state.campaign.compromised,
        "rolls": [asdict(roll) for roll in challenge.rolls],
        "set_aside": without(state.discard, challenge.played),
    }
