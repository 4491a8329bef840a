"""Our own drawings, which any set-up may name as a picture. No other SVG is ever read or sent.

A table stores only a mark with the drawing's name, so names are never taken away.
"""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

ART = Path(__file__).parent.parent / "campaigns" / "art"
_MARK = b"thdaw-drawing "
_LONGEST_MARK = 200


@cache
def marks() -> Mapping[str, bytes]:
    """What stands for each where a picture's bytes would be, by its file's name."""
    return {path.name: _MARK + path.name.encode() for path in sorted(ART.glob("*.svg"))}


def drawing_in(data: bytes) -> str | None:
    """The name of the drawing that these bytes stand for, if they do."""
    name = data[len(_MARK) : _LONGEST_MARK].decode(errors="replace")
    return name if marks().get(name) == data else None


@cache
def size_of(name: str) -> tuple[int, int]:
    found = re.search(r'viewBox="0 0 (\d+) (\d+)"', (ART / name).read_text("utf-8"))
    assert found
    return int(found[1]), int(found[2])


@cache
def svg_of(name: str) -> str:
    """With a size of its own, which a page lays it out by."""
    width, height = size_of(name)
    sized = f'<svg width="{width}" height="{height}" '
    return (ART / name).read_text("utf-8").replace("<svg ", sized, 1)


def png_of(name: str, longest_side: int) -> bytes:
    """Slow work, for what cannot hold an SVG."""
    from resvg_py import svg_to_bytes

    zoom = min(longest_side / max(size_of(name)), 1)
    return svg_to_bytes(svg_string=svg_of(name), zoom=zoom, skip_system_fonts=True)
