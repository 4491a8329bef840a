"""Preparing a campaign: suggestions, set-up files and the ready-made campaigns."""

from .files import decode_text
from .ideas import FIELDS, Suggestion, genres, random_setup, suggest, suggestions

__all__ = [
    "FIELDS",
    "Suggestion",
    "decode_text",
    "genres",
    "random_setup",
    "suggest",
    "suggestions",
]
