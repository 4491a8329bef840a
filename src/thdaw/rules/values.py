"""Small tools for immutable values."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .refusal import Param

__all__ = ["Phrase", "phrase", "replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:
    _new, _set = object.__new__, object.__setattr__

    def replace(value, /, **changes):
        """`dataclasses.replace` without the second `__init__`, which dominates a simulation."""
        copy = _new(type(value))
        _set(copy, "__dict__", {**value.__dict__, **changes})
        return copy


@dataclass(frozen=True)
class Phrase:
    """Something to say: a key of the catalogues, with its parameters."""

    code: str
    params: dict[str, Param] = field(default_factory=dict)


def phrase(code: str, /, **params: Param) -> Phrase:
    return Phrase(code, params)
