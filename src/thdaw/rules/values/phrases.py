"""Something to say, in no language yet."""

from dataclasses import dataclass, field

from .copying import quickly_made
from .refusal import Param


@quickly_made
@dataclass(frozen=True)
class Phrase:
    """A key of the catalogues, with its parameters."""

    code: str
    params: dict[str, Param] = field(default_factory=dict)


def phrase(code: str, /, **params: Param) -> Phrase:
    return Phrase(code, params)
