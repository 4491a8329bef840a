"""Preparing a campaign: suggestions, dealt missions, set-up files and the ready-made campaigns.

Importing it registers the commands that deal.
"""

from . import dealing_acts
from .campaigns import DEMO, READY_MADE, Scene, demo, ready_made, scenes
from .dealt_crew import dealt_crew
from .files import decode_text
from .ideas import FIELDS, Suggestion, genres, suggest, suggestions
from .laying import laid_out
from .random_campaigns import dealt_campaign, random_setup
from .reading import read_setup
from .saving import setup_of
from .setup import Setup, set_up
from .writing import write_setup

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
