"""Our own drawings, which any set-up may name as a picture. No other SVG is ever read."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

ART = Path(__file__).parent.parent / "campaigns" / "art"


@cache
def drawings() -> Mapping[str, bytes]:
    """Each one's SVG, by its file's name."""
    return {path.name: path.read_bytes() for path in sorted(ART.glob("*.svg"))}


def as_pixels(data: bytes) -> bytes:
    """One of our drawings as a PNG, which can go wherever a photograph can. Any other as it is."""
    if data not in drawings().values():
        return data
    from resvg_py import svg_to_bytes

    return svg_to_bytes(svg_string=data.decode(), skip_system_fonts=True)
