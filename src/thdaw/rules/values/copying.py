"""A changed copy of an immutable value.

`dataclasses.replace` would dominate a simulation. mypy still checks ours as the standard one.
"""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:
    _new, _set = object.__new__, object.__setattr__

    def replace(value, /, **changes):
        """`dataclasses.replace` without the second `__init__`, which dominates a simulation."""
        copy = _new(type(value))
        _set(copy, "__dict__", {**value.__dict__, **changes})
        return copy
