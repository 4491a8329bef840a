"""What shares the middle of the table, for the style sheet to decide what gives way.

The sheet could find this out with `:has()`, but a browser then restyles the page for every card.
"""

from ..story.cues import Cues
from ..story.finale import Finale
from ..story.talk import Said
from .felt import Felt
from .piles import Piles


def layout_of(
    piles: Piles | None,
    stage: object,
    felt: Felt | None,
    said: Said | None,
    cues: Cues | None = None,
) -> str:
    """The classes of the baize."""
    found = _on_the(felt) if felt else []
    if piles and piles.compromised:
        found.append("is-compromised")
    if isinstance(stage, Finale):
        found += ("with-finale", "great-good")
    if said:
        found += ("with-talk", f"talk-{said.entries[0].look}")
    if cues and cues.brief and cues.brief.text:
        found.append("read-from-cues")
    return " ".join(found)


def _on_the(felt: Felt) -> list[str]:
    heading, verdict = felt.heading, felt.verdict
    found = [] if felt.still else ["with-die" if felt.die else "with-cards"]
    if heading:
        found += ("with-heading", "with-title") if heading.title else ("with-heading",)
    if felt.gauges:
        found.append("with-gauges")
    if verdict:
        found.append("with-verdict")
        found += ["settled"] * ("with-cards" in found) + [f"great-{verdict.tone}"] * verdict.grand
    return found
