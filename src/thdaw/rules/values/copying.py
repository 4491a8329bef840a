"""Making immutable values quickly, since every move makes and copies dozens.

mypy still checks our `replace` as the standard one.
"""

from dataclasses import MISSING, fields
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["quickly_made", "replace"]

Kind = TypeVar("Kind", bound=type[Any])
_new, _set = object.__new__, object.__setattr__

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        """`dataclasses.replace` without the second `__init__`, which dominates a simulation."""
        copy = _new(type(value))
        _set(copy, "__dict__", {**value.__dict__, **changes})
        return copy


def quickly_made(kind: Kind) -> Kind:
    """Gives a frozen dataclass an `__init__` that sets all its fields in one call, not one each.

    It is for plain ones, with no keyword-only field and no `__post_init__`.
    """
    slow, names = kind.__init__, [each.name for each in fields(kind)]
    defaults = dict(zip(names[::-1], (slow.__defaults__ or ())[::-1], strict=False))
    made = {it.name: it.default_factory for it in fields(kind) if it.default_factory is not MISSING}
    values = [
        f"'{it}': _made['{it}']() if {it} is _defaults['{it}'] else {it}"
        if it in made
        else f"'{it}': {it}"
        for it in names
    ]
    source = f"lambda self, {', '.join(names)}: _set(self, '__dict__', {{{', '.join(values)}}})"
    quick = eval(source, {"_set": _set, "_made": made, "_defaults": defaults})
    quick.__defaults__ = slow.__defaults__
    kind.__init__ = wraps(slow)(quick)
    return kind
