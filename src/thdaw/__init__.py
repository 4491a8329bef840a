"""A table for the role-playing game The House Doesn't Always Win."""

from .odds.request import challenge_odds

__all__ = ["challenge_odds"]
