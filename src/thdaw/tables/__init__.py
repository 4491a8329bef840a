"""Running tables: seats and their links, commands, and live updates."""

from .creating import NewSeat, NewTable
from .limits import Limits
from .seat_session import SeatSession
from .service import Tables
from .tokens import link

__all__ = ["Limits", "NewSeat", "NewTable", "SeatSession", "Tables", "link"]
