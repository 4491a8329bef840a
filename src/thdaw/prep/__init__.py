"""Preparing a campaign: suggestions, set-up files and the ready-made campaigns."""

from .files import decode_text

__all__ = ["decode_text"]
