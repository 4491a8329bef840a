from typing import NamedTuple

from thdaw.web.components.recent import Recent


class Short(NamedTuple):
    number: int


class Alike(NamedTuple):
    number: int


def counting(size):
    made = []
    return made, Recent(lambda model: made.append(model) or "x" * size, "").of


def test_what_is_in_use_is_made_once_and_the_rest_is_dropped():
    made, of = counting(10_000)
    for number in range(1, 1000):
        of(Short(0)), of(Short(number))
    assert len(made) == 1000
    of(Short(1))
    assert len(made) == 1001


def test_equal_models_of_two_kinds_are_kept_apart():
    made, of = counting(1)
    of(Short(1)), of(Alike(1)), of(Short(1))
    assert list(map(type, made)) == [Short, Alike]


def test_a_whole_page_is_not_kept():
    made, of = counting(100_000)
    of(Short(1)), of(Short(1))
    assert len(made) == 2
