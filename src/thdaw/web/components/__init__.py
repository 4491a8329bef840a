"""Models as HTML. `CardSlot` is rendered by `card_slot.html`, which is given its fields alone."""

from .rendering import Components, components_for

__all__ = ["Components", "components_for"]
