"""Sheets, the reference and the Chronicle, as bytes to save or serve."""

from thdaw.story.recap import last_time

from .campaign import campaign_sheet
from .character import character_sheets
from .chronicle import chronicle_markdown, chronicle_pdf
from .document import Paper, paper_for
from .reference import reference

__all__ = [
    "Paper",
    "campaign_sheet",
    "character_sheets",
    "chronicle_markdown",
    "chronicle_pdf",
    "last_time",
    "paper_for",
    "reference",
]
