"""Our drawings of the cards, which the pages and the Chronicle share."""

from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader

from thdaw.rules.values.cards import SUIT_OF, Card, rank_of

_SAFE_IN_URL = " '=:/,()<>"

_jinja = Environment(
    loader=FileSystemLoader(Path(__file__).parent), trim_blocks=True, lstrip_blocks=True
)
_jinja.filters["url"] = lambda svg: f'url("data:image/svg+xml,{quote(svg, _SAFE_IN_URL)}")'


def card_styles() -> str:
    """The pictures go inside the style sheet, so that no card waits for a request."""
    return _jinja.get_template("cards.css.j2").render()


def portrait_svg(face: Card) -> str:
    return _jinja.get_template("portrait.svg.j2").render(suit=SUIT_OF[face], rank=rank_of(face))
