"""The game: pure, and standard library only.

`decide` turns a command into events, `apply` an event into the next state, and `options` and
`view` tell a seat what it may do and see.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._exports import *  # noqa: F403
else:

    def __getattr__(name):
        """The engine is built on first use, since `thdaw odds` needs only the cards."""
        is_module = name.isidentifier() and find_spec(f"{__name__}.{name}")
        if is_module:
            return import_module(f".{name}", __name__)
        exports = import_module("._exports", __name__)
        globals().update({each: getattr(exports, each) for each in ("__all__", *exports.__all__)})
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return sorted({*__getattr__("__all__"), *globals()})
