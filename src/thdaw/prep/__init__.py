"""Preparing a campaign: suggestions, dealt missions, set-up files and the ready-made campaigns.

Importing it registers the commands that deal.
"""

from .campaigns import DEMO, READY_MADE, Scene, demo, ready_made, scenes
from .dealing import acts as dealing_acts
from .dealing.campaigns import dealt_campaign, random_setup
from .dealing.crew import dealt_crew
from .ideas import FIELDS, Suggestion, genres, suggest, suggestions
from .laying import laid_out
from .setup import Setup, set_up
from .setup_files.decoding import decode_text
from .setup_files.reading import read_setup
from .setup_files.saving import setup_of
from .setup_files.writing import write_setup

__all__ = [
    "DEMO",
    "FIELDS",
    "READY_MADE",
    "Scene",
    "Setup",
    "Suggestion",
    "dealing_acts",
    "dealt_campaign",
    "dealt_crew",
    "decode_text",
    "demo",
    "genres",
    "laid_out",
    "random_setup",
    "read_setup",
    "ready_made",
    "scenes",
    "set_up",
    "setup_of",
    "suggest",
    "suggestions",
    "write_setup",
]
