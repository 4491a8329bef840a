"""Exact odds and advice, from what a seat knows."""

from .question import challenge_odds

__all__ = ["challenge_odds"]
