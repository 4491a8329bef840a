"""Bringing an event of an earlier version to the form in `stored_form`.

The log is never rewritten: an old event is upgraded each time that it is read.
"""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

#: The first step takes an event from version 1 to 2, the next from 2 to 3, and so on. Each gets
#: every event as JSON, with its `type`. A state from a file comes as a `state_loaded`, and a line
#: of its story as a `told`. A new step also needs a new format in `exports.EVENT_VERSIONS`.
STEPS: list[Callable[[Json], Json]] = []


def newest() -> int:
    """The version that is written today."""
    return len(STEPS) + 1


def upgraded(event: Json, version: int) -> Json:
    for step in STEPS[version - 1 :]:
        event = step(event)
    return event
