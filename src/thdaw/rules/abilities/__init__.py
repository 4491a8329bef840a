"""The 30 abilities and 3 advances, each whole in one place. Importing them registers them."""

# The order is the one in which they are listed to players.
from . import jack, queen, king, advances, own  # noqa: I001

__all__ = ["advances", "jack", "king", "own", "queen"]
