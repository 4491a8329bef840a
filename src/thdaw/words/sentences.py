"""Putting the engine's codes into words. A parameter's name says how it is written."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from thdaw.rules.values.cards import SUIT_OF, Card, pretty, rank_of
from thdaw.rules.values.character import Character, Former
from thdaw.rules.values.phrases import Phrase
from thdaw.rules.values.refusal import Param, Refusal
from thdaw.rules.values.state import GM, Line

from .catalogue import Words

if TYPE_CHECKING:
    from thdaw.rules.seat.view import View

#: Each character's name, by face. A former one's key is the face, a space, and their `until`.
Names = Mapping[Card, str]
#: The lines that quote a text, and their forms for one that has quotation marks of its own.
_QUOTING = {"story.deed": "story.quoting.deed", "story.detail": "story.quoting.detail"}
#: A line with one of these parameters has its wording in the section of that name.
_CASES = ("of_a_help", "fatal")
_QUOTES = frozenset('"“”«»')


def names_in(view: "View") -> dict[Card, str]:
    return names_of([sheet.character for sheet in view.sheets.values()], view.former)


def names_of(characters: Iterable[Character], former: Iterable[Former]) -> dict[Card, str]:
    earlier = {f"{each.face} {each.until}": each.name for each in former}
    return earlier | {each.face: each.name for each in characters}


def names_when(names: Names, version: int) -> dict[Card, str]:
    """By face alone: who had each at this version."""
    then = {}
    # Backwards, so that the first to leave after that version has the last word.
    for key, name in reversed([*names.items()]):
        face, _, until = key.partition(" ")
        if not until or version < int(until):
            then[face] = name
    return then


def say(words: Words, phrase: Phrase | Line, names: Names | None = None) -> str:
    """An option's label, a prompt, a warning or a line of the story."""
    names = names or {}
    code = phrase.code
    if code == "story.deed" and not phrase.params["name"]:
        code = "story.detail"
    if code in _QUOTING and not _QUOTES.isdisjoint(str(phrase.params["text"])):
        code = _QUOTING[code]
    elif code == "story.deed" and not phrase.params["text"]:
        code = "story.facing"
    elif case := next(filter(phrase.params.get, _CASES), None):
        own = code.replace("story.", f"story.{case}.")
        code = own if words.has(own) else code
    if isinstance(phrase, Line) and phrase.version:
        names = names_when(names, phrase.version)
    text = _fill(words, code, phrase.params, names)
    if isinstance(phrase, Line) and phrase.proxy:
        return words("story.by_proxy", text=text)
    return text


def say_refusal(words: Words, refusal: Refusal, names: Names | None = None) -> str:
    """A code with a dot in it is a whole key; any other is in the `refusal` area."""
    key = refusal.code if "." in refusal.code else f"refusal.{refusal.code}"
    return _fill(words, key, refusal.params, names or {})


def name_of(words: Words, who: str, names: Names) -> str:
    if who == GM:
        return words("term.gm")
    return names.get(who) or (pretty(who) if who in SUIT_OF else who)


def card_name(words: Words, card: Card) -> str:
    """`Queen of spades`: a card as it is read aloud."""
    rank = rank_of(card)
    rank = rank if rank.isdigit() else words(f"term.rank.{rank}")
    return words("term.card", rank=rank, suit=words(f"term.suit.{SUIT_OF[card]}"))


def cut_short(text: str, most: int) -> str:
    """On one line. `textwrap.shorten` would drop all of a text that has no spaces."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[:most].rstrip()}…"


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "−") if amount else "0"


def _fill(words: Words, key: str, params: Mapping[str, Param], names: Names) -> str:
    written = {name: _write(words, name, value, names) for name, value in params.items()}
    if "own" in params:
        written["ability"] = words("own.ability.named", name=params["own"])
    text = words(key, **written)
    opens_with_gm = params.get("who") == GM and text.startswith(words("term.gm"))
    return text[0].upper() + text[1:] if opens_with_gm else text


def _write(words: Words, name: str, value: Any, names: Names) -> object:
    match name:
        case "who" | "other":
            return name_of(words, value, names)
        case "whom":
            return words.listed([name_of(words, face, names) for face in value])
        case "card" if value in SUIT_OF:
            return pretty(value)
        case "cards" if not isinstance(value, str | int):
            return " ".join(pretty(card) for card in value)
        case "point":
            return f"{words.apart(value[1])} ({pretty(value[0])})" if value[1] else pretty(value[0])
        case "player":
            return value or words("term.someone")
        case "amount":
            return signed(value)
        case "suit" | "outcome" | "field" if words.has(f"term.{name}.{value}"):
            return words(f"term.{name}.{value}")
        case "reason" if str(value).startswith("server.os.") and words.has(value):
            return words(value)
        case "ability" if words.has(f"ability.{value}.name"):
            return words(f"ability.{value}.name")
    return words(value) if name.endswith("_key") else value
