import random

import pytest

from thdaw.story.merging import Merged, merge


def merged(began, theirs, mine):
    text, clashed = merge(*(each.replace(" / ", "\n") for each in (began, theirs, mine)))
    return text.replace("\n", " / "), clashed


@pytest.mark.parametrize(
    ("began", "one", "other", "both"),
    [
        (
            "Cash: 100 / Brass key / Rope",
            "Cash: 10 / Rope",
            "Cash: 100 / Brass key / Rope / Lamp",
            "Cash: 10 / Rope / Lamp",
        ),
        ("a / b", "A / b", "a / B", "A / B"),
        ("We meet at nine, at Joe's", "We meet at ten, at Joe's", "We meet at nine, at Al's", None),
        ("a / b / c", "a / c", "a / c", "a / c"),
        ("a / b", "", "a / b / c", "c"),
    ],
)
def test_edits_of_different_words_are_both_made(began, one, other, both):
    both = both or "We meet at ten, at Al's"
    assert merged(began, one, other) == merged(began, other, one) == (both, False)


def test_two_new_lines_in_one_place_are_no_clash():
    assert merged("Rope", "Rope / Lamp", "Rope / Oil") == ("Rope / Lamp / Oil", False)
    assert merged("", "Lamp", "Oil") == ("Lamp / Oil", False)


@pytest.mark.parametrize(
    ("theirs", "mine", "both"),
    [
        ("Cash: 10 / Key", "Cash: 50 / Key", "Cash: 10 / Cash: 50 / Key"),
        ("Key", "Cash: 50 / Key", "Cash: 50 / Key"),
        ("Cash: 10", "Cash: 100 / Iron key", "Cash: 10 / Iron key"),
    ],
)
def test_a_clash_keeps_what_each_wrote(theirs, mine, both):
    assert merged("Cash: 100 / Key", theirs, mine) == (both, True)


def test_a_clash_is_told_whatever_is_added_further_down():
    both = merged("Cash: 100 / Key", "Cash: 10 / Key / Lamp", "Cash: 50 / Key / Oil")
    assert both == ("Cash: 10 / Cash: 50 / Key / Lamp / Oil", True)


def test_a_name_stays_on_one_line():
    assert merge("Bo Vale", "Al Vale", "Bo Ray", lines=False) == Merged("Al Ray")
    assert merge("Bo", "Al", "Cy", lines=False) == Merged("Al / Cy", clashed=True)
    assert merge("Bo", "", "Cy", lines=False).text == "Cy"


@pytest.mark.parametrize("size", [6, 700])
def test_no_new_word_is_lost_and_no_untouched_line_moves(size):
    dice = random.Random(size)
    for _ in range(3000 // size):
        began = [f"line{n} of{n}" for n in range(size)]
        sides, written = [], set()
        for who in "ab":
            lines = list(began)
            for n in range(dice.randint(1, 3)):
                at, word = dice.randrange(len(lines)), f"{who}{n}"
                old = lines[at]
                lines[at : at + 1] = dice.choice([[], [word], [old, word], [f"{old} {word}"]])
            sides.append(lines)
            written |= set(" ".join(lines).split()) - set(" ".join(began).split())
        text = merge(*map("\n".join, (began, *sides))).text
        assert written <= set(text.split())
        untouched = [line for line in began if all(line in side for side in sides)]
        assert [line for line in text.split("\n") if line in untouched] == untouched


@pytest.mark.parametrize(
    ("began", "one", "other", "lines"),
    [
        (
            "Rope / Key / Lamp",
            "Rope / Lamp",
            "Rope / Key, bent / Lamp",
            {"Rope", "Key, bent", "Lamp"},
        ),
        (
            "Rope / Lamp / Key",
            "Key / Rope / Lamp",
            "Rope / Lamp / Key (bent)",
            {"Key", "Rope", "Lamp", "Key (bent)"},
        ),
        (
            "Al is a friend.",
            "Al is an enemy.",
            "Al is not a friend.",
            {"Al is an enemy.", "Al is not a friend."},
        ),
    ],
)
def test_words_added_to_what_the_other_took_away_keep_their_whole_line(began, one, other, lines):
    for text, clashed in merged(began, one, other), merged(began, other, one):
        assert (set(text.split(" / ")), clashed) == (lines, True)
