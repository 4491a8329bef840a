"""The forms and figures that open over a page."""
