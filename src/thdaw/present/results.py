"""Whether a finished Challenge lies on the table."""

from thdaw.rules import View


def has_a_result(view: View) -> bool:
    """Between Challenges. A Help is the last to have ended only if what it helped was dropped."""
    return bool(view.recent) and view.recent[-1].challenge.kind != "help"
