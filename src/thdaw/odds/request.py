"""`challenge_odds`: the odds of a Challenge that is described by hand, with no table."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from thdaw.rules.values.cards import ALL_CARDS, CHARACTER_FACES, STARTING_DECK, SUITS, Card, Cards
from thdaw.rules.values.endings import MISS_LIMIT, Contest, Diamonds
from thdaw.rules.values.notation import parse_card, parse_cards, parse_suit
from thdaw.rules.values.refusal import Malformed

from .compute import USUAL_DIFFICULTIES, DeckKnowledge, compute
from .pools import bits_of

CardList = str | Iterable[str]

#: The abilities that need no other player or pile.
LONE_ABILITIES = ("many-talents", "not-today", "just-in-case")

_STARTING_DECK = bits_of(STARTING_DECK)
# Finding a named tuple is quicker than building it.
_contest, _deck = lru_cache(maxsize=64)(Contest), lru_cache(maxsize=64)(DeckKnowledge)


#: The arguments of `compute`.
Question = tuple[Contest, Cards, DeckKnowledge, bool]


def challenge_odds(
    suit: str,
    difficulty: int,
    character: str | None = None,
    deck: CardList | None = None,
    discard: CardList = (),
    drawn: CardList = (),
    compromised: bool = False,
    abilities: Iterable[str] = (),
    *,
    top: CardList = (),
    hidden: int = 0,
    compromised_diamonds: str = "fatal",
) -> dict[str, Fraction]:
    """The exact chance of each outcome of a Challenge that is drawn to its end.

    `difficulty` is the final one, and `character` says only whose face makes a Triumph. `deck`
    is what is left to draw: by default the starting deck, less the cards given elsewhere.
    `top` is the cards known to lie on it, the topmost first. `hidden` of the other cards of
    `deck` are really in hands that you cannot see. `compromised_diamonds` is "fatal" or "miss".

    Raises `thdaw.rules.refusal.Malformed`, a `ValueError`, which names what is wrong.
    """
    question = read_question(
        suit,
        difficulty,
        character,
        deck,
        discard,
        drawn,
        compromised,
        abilities,
        top,
        hidden,
        compromised_diamonds,
    )
    return compute(*question, USUAL_DIFFICULTIES[-1]).fractions()


def read_question(
    suit: str,
    difficulty: int,
    character: str | None,
    deck: CardList | None,
    discard: CardList,
    drawn: CardList,
    compromised: bool,
    abilities: Iterable[str],
    top: CardList,
    hidden: int,
    compromised_diamonds: str,
) -> Question:
    # Reading the cards costs as much as the sums, so input that is already in its plain form,
    # or empty, goes past the parsers.
    if suit not in SUITS:
        suit = parse_suit(suit)
    if type(difficulty) is not int or difficulty < 1:
        raise Malformed("odds.refusal.difficulty", text=str(difficulty))
    if character is not None and character not in CHARACTER_FACES:
        character = read_character(character)
    known = read_abilities(abilities) if abilities else ()
    if compromised_diamonds not in ("fatal", "miss"):
        raise Malformed("odds.refusal.compromised_diamonds", text=str(compromised_diamonds))
    diamonds: Diamonds = "wild"
    if compromised:
        diamonds = "miss" if compromised_diamonds == "miss" else "fatal"

    table = parse_cards(_listed(drawn)) if drawn else ()
    on_top = parse_cards(_listed(top)) if top else ()
    discarded = _read_set(discard) if discard else 0
    seen = _apart(discarded, _read_set(table + on_top)) if table or on_top else discarded
    if deck is None:
        unseen = _STARTING_DECK & ~seen
    else:
        unseen = _read_set(deck)
        if on_top:
            unseen &= ~bits_of(on_top)
        if seen:
            _apart(unseen, seen)
    size = unseen.bit_count()
    if type(hidden) is not int or not 0 <= hidden <= size:
        raise Malformed("odds.refusal.hidden", text=str(hidden), most=size)

    miss_limit = MISS_LIMIT + 1 if "many-talents" in known else MISS_LIMIT
    return (
        _contest(suit, difficulty, character, miss_limit, diamonds),
        table,
        _deck(unseen, size - hidden, discarded, on_top),
        "just-in-case" in known,
    )


def read_character(text: str) -> Card:
    card = parse_card(text)
    if card not in CHARACTER_FACES:
        raise Malformed("not_a_face", text=card)
    return card


def read_abilities(given: Iterable[str]) -> tuple[str, ...]:
    abilities = tuple(str(each).strip().lower() for each in _listed(given, split=True))
    for ability in abilities:
        if ability not in LONE_ABILITIES:
            raise Malformed("odds.refusal.ability", text=ability, known=", ".join(LONE_ABILITIES))
    return abilities


def _listed(given: CardList, *, split: bool = False) -> CardList:
    if isinstance(given, str):
        return given.replace(",", " ").split() if split else given
    if not isinstance(given, Iterable):
        raise Malformed("odds.refusal.not_a_list", text=repr(given))
    return given


def _read_set(given: CardList) -> int:
    if isinstance(given, (list, tuple)):
        try:
            cards = bits_of(given)
        except (KeyError, TypeError):
            pass
        else:
            # A card given twice carries into the next bit, and the count comes out short.
            if cards.bit_count() == len(given):
                return cards
    return bits_of(parse_cards(_listed(given)))


def _apart(some: int, others: int) -> int:
    if both := some & others:
        raise Malformed("repeated_card", text=ALL_CARDS[both.bit_length() - 1])
    return some | others
