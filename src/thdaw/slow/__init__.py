"""Slow work, kept away from what a move waits for.

pdf = await tables.slow.run(partial(make, view), lane=table_id)
"""

from .progress import counted, report
from .queue import SlowWork
from .waiter import Dropped, Waiter

__all__ = ["Dropped", "SlowWork", "Waiter", "counted", "report"]
