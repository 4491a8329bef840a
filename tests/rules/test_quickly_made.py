"""A value with our quick `__init__` is the one that the standard `__init__` would make."""

import inspect
from dataclasses import FrozenInstanceError, dataclass, field

import pytest

from thdaw.rules.values.copying import quickly_made


def kind():
    @dataclass(frozen=True)
    class Value:
        name: str
        size: int = 3
        params: dict = field(default_factory=dict)

    return Value


SLOW, QUICK = kind(), quickly_made(kind())


@pytest.mark.parametrize(
    ("given", "named"),
    [(["a"], {}), (["a", 1, {"b": 2}], {}), ([], {"params": None, "name": "a"})],
)
def test_it_has_the_same_fields_in_the_same_order(given, named):
    assert [*vars(QUICK(*given, **named)).items()] == [*vars(SLOW(*given, **named)).items()]


def test_it_is_still_frozen_and_checks_its_arguments_and_shares_no_default():
    assert inspect.signature(QUICK) == inspect.signature(SLOW)
    assert QUICK("a").params is not QUICK("a").params
    with pytest.raises(FrozenInstanceError):
        QUICK("a").size = 4
    with pytest.raises(TypeError, match="name"):
        QUICK(size=1)
