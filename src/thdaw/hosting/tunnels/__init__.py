"""Letting friends far away reach the table, through a program that is already on the computer."""

from .carrier import Carrier, Failure
from .choice import ShareSettings
from .sharing import Listen, Sharing, State, Status
from .ssh import Destination

__all__ = [
    "Carrier",
    "Destination",
    "Failure",
    "Listen",
    "ShareSettings",
    "Sharing",
    "State",
    "Status",
]
