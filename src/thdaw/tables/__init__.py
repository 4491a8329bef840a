"""Running tables: seats and their links, commands, and live updates."""

from .founding import NewSeat, NewTable
from .limits import Limits
from .service import Tables
from .tokens import link
from .visitor import Visitor

__all__ = ["Limits", "NewSeat", "NewTable", "Tables", "Visitor", "link"]
