"""The commands, each beside the steps that it sets in motion. Importing them registers them."""

from . import (
    aftermath,
    assisting,
    board,
    calling,
    corrections,
    creation,
    harm,
    house_rules,
    missions,
    omens,
    seat_requests,
    seating,
    sheets,
    turn,
    undo,
    weak_points,
)

__all__ = [
    "aftermath",
    "assisting",
    "board",
    "calling",
    "corrections",
    "creation",
    "harm",
    "house_rules",
    "missions",
    "omens",
    "seat_requests",
    "seating",
    "sheets",
    "turn",
    "undo",
    "weak_points",
]
