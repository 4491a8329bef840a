import json
import random
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from tests.odds.brute_force import OUTCOMES, enumerate_hands, enumerate_odds
from thdaw import challenge_odds
from thdaw.odds.compute import DeckKnowledge, better_card, compute
from thdaw.odds.pools import bits_of
from thdaw.rules.values.cards import ALL_CARDS, STARTING_DECK
from thdaw.rules.values.endings import Contest, tally
from thdaw.rules.values.refusal import Malformed

VECTORS = Path(__file__).parent.parent / "vectors" / "odds.jsonl"
# Rich in hearts and diamonds, so that a handful of cards reaches every ending.
SMALL_PACK = "AH 2H 3H 4H 5H JH QH AD 2D 3D 4D KD 2C 3C 4C KC 2S 3S QS".split()  # noqa: SIM905


def won(odds):
    return odds["triumph"] + odds["critical_success"] + odds["success"]


def exact(contest, deck, discard=(), drawn=(), top=(), hidden=0, two_first=False):
    known = DeckKnowledge(bits_of(deck), len(deck) - hidden, bits_of(discard), tuple(top))
    weights = compute(contest, tuple(drawn), known, two_first)
    lost = Fraction(weights.spent + weights.failed * len(drawn), weights.total)
    return weights.fractions() | {"lost": lost}


def random_contest(rng):
    return Contest(
        "hearts",
        rng.choice([1, 2, 3, 3, 4, 5, 6, 9, 20]),
        rng.choice(["QH", "KC", None]),
        rng.choice([4, 5]),
        rng.choice(["wild", "wild", "fatal", "miss"]),
    )


def test_the_vectors():
    cases = [json.loads(line) for line in VECTORS.read_text().splitlines()]
    assert len(cases) == 150
    for case in cases:
        odds = challenge_odds(**case["given"])
        assert {name: str(chance) for name, chance in odds.items()} == case["expect"]["outcomes"]


@pytest.mark.parametrize("two_first", [False, True])
def test_small_decks_down_to_none_agree_with_enumeration(two_first):
    rng = random.Random(4)
    reached = set()
    for _ in range(250 if two_first else 900):
        contest = random_contest(rng)
        pack = iter(rng.sample(SMALL_PACK, len(SMALL_PACK)))
        sizes = {
            "deck": rng.randint(0, 5 if two_first else 7),
            "discard": rng.randint(0, 4),
            "drawn": 0 if two_first else rng.choice([0, 0, 1, 2, 3]),
            "top": rng.choice([0, 0, 0, 1, 2, 3]),
        }
        piles = {name: [next(pack) for _ in range(size)] for name, size in sizes.items()}
        hidden = rng.choice([0, rng.randint(0, sizes["deck"])])
        if tally(piles["drawn"], contest).outcome:
            continue
        expected = enumerate_odds(contest, **piles, hidden=hidden, two_first=two_first)
        assert exact(contest, **piles, hidden=hidden, two_first=two_first) == expected, piles
        reached |= {name for name in OUTCOMES if 0 < expected[name] < 1}
    assert reached == set(OUTCOMES)


def test_one_pool_of_unseen_cards_is_the_mean_over_every_hidden_hand():
    rng = random.Random(9)
    for _ in range(25):
        contest, cards, hidden = random_contest(rng), rng.sample(SMALL_PACK, 9), rng.randint(1, 5)
        deck, discard = cards[:6], cards[6:]
        expected = enumerate_hands(contest, deck, discard, hidden)
        assert exact(contest, deck, discard, hidden=hidden) == expected


def test_the_chances_add_up_to_one_on_full_size_decks():
    rng = random.Random(2)
    for _ in range(400):
        cards = rng.sample(ALL_CARDS, rng.randint(0, 52))
        cut = rng.randint(0, len(cards))
        contest = random_contest(rng)._replace(difficulty=rng.randint(1, 25))
        odds = exact(contest, cards[:cut], cards[cut:], two_first=rng.random() < 0.2)
        assert sum(odds[name] for name in OUTCOMES) == 1


def test_a_suit_without_its_faces_is_far_harder():
    faceless = [card for card in STARTING_DECK if card not in ("JH", "QH", "KH")]
    assert round(float(won(challenge_odds("hearts", 4))), 3) == 0.406
    assert round(float(won(challenge_odds("hearts", 7))), 2) == 0.37
    assert round(float(won(challenge_odds("hearts", 4, deck=faceless))), 2) == 0.08


def test_with_no_card_at_all_the_challenge_fails():
    assert challenge_odds("clubs", 1, deck=[])["failure"] == 1
    stained = {"drawn": "2D", "compromised": True, "compromised_diamonds": "miss"}
    assert challenge_odds("clubs", 1, deck=[], **stained)["critical_failure"] == 1


def test_cards_that_have_already_ended_it_give_that_outcome():
    assert challenge_odds("clubs", 3, drawn="AD 2D 3D")["compromised"] == 1
    assert challenge_odds("clubs", 3, "QC", drawn="2H QC")["triumph"] == 1


def test_a_known_top_card_may_also_be_listed_in_the_deck():
    assert challenge_odds("spades", 9, "QS", deck=STARTING_DECK, top="QS")["triumph"] == 1
    assert challenge_odds("spades", 9, "QS", top=["2H", "KS", "QS"])["critical_success"] == 1


def test_just_in_case_keeps_a_miss_sooner_than_a_fatal_diamond():
    known = DeckKnowledge(bits_of(["2H", "3S"]), 2)
    assert better_card(Contest("hearts", 1, diamonds="fatal"), ("AD", "9C"), known) == "9C"
    assert better_card(Contest("hearts", 1, "QH"), ("KH", "QH"), known) == "QH"


def test_an_enormous_difficulty_leaves_only_the_faces():
    assert challenge_odds("hearts", 10**30) == challenge_odds("hearts", 11)


def test_cards_are_read_as_people_type_them():
    typed = challenge_odds("Cuori", 2, "q♥️", deck="th, 1h; q♥\n2♠ 3c", discard=iter(["4d"]))
    assert typed == challenge_odds("hearts", 2, "QH", ["10H", "AH", "QH", "2S", "3C"], ["4D"])


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"deck": ["2H", "1X"]}, "1X"),
        ({"deck": ["2H", "2H"]}, "2H"),
        ({"deck": ["2H", "2h"]}, "2H"),
        ({"deck": ["2H"], "discard": ["2H"]}, "2H"),
        ({"deck": ["2H"], "drawn": ["2H"]}, "2H"),
        ({"discard": ["2H"], "drawn": ["2H"]}, "2H"),
        ({"top": ["2H"], "drawn": ["2H"]}, "2H"),
        ({"deck": [["2H"]]}, "2H"),
        ({"deck": 7}, "7"),
        ({"suit": "diamonds"}, "diamonds"),
        ({"suit": "cups"}, "cups"),
        ({"difficulty": 0}, "0"),
        ({"difficulty": 2.5}, "2.5"),
        ({"difficulty": True}, "True"),
        ({"character": "7H"}, "7H"),
        ({"character": "QD"}, "QD"),
        ({"abilities": ["shield"]}, "shield"),
        ({"hidden": 40}, "40"),
        ({"compromised_diamonds": "wild"}, "wild"),
    ],
)
def test_bad_input_is_refused_by_name(given, named):
    with pytest.raises(Malformed, match=named):
        challenge_odds(**{"suit": "hearts", "difficulty": 3} | given)


def test_importing_the_package_loads_no_other_library():
    code = "import sys; old = set(sys.modules); import thdaw; print(*set(sys.modules) - old)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    packages = {name.partition(".")[0] for name in loaded.split()}
    assert packages - sys.stdlib_module_names == {"thdaw"}
