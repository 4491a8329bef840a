"""The computer's fonts, for the scripts that ours lacks. HarfBuzz reads and shapes them."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

#: Sizes here are in thousandths of the type's size.
EM = 1000
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
#: The beginnings of the files' names that go best with ours, or that cover the most.
_PREFERRED = (
    *("notosans", "segoeui.", "msyh.", "yugothr.", "malgun.", "nirmala.", "leelawui."),
    *("geezapro", "arialhb", "pingfang", "hiraginosans", "applesdgothic", "kohinoor", "thonburi"),
    *("dejavusans.", "arial.", "arialunicode", "liberationsans"),
)
_UNUSUAL = re.compile("bold|italic|oblique|light|thin|black|medium|mono|condensed|narrow")
#: These have a placeholder for every character.
_USELESS = ("lastresort", "adobeblank")
_EMBOLDEN = 0.02


class Glyph(NamedTuple):
    id: int
    #: What it stands for, for whoever searches or copies.
    text: str
    advance: int
    x: int
    y: int


class Borrowed:
    def __init__(self, face: Any, bold: bool = False) -> None:
        import uharfbuzz

        self._face, self._font = face, uharfbuzz.Font(face)
        self._font.scale = (EM, EM)
        if bold:
            self._font.synthetic_bold = (_EMBOLDEN, _EMBOLDEN, False)

    def has(self, character: str) -> bool:
        """Some fonts name a character and keep its shape in a form that we cannot draw."""
        id = self._font.get_nominal_glyph(ord(character))
        return bool(id) and bool(self.outline(id) or self.picture(id))

    def outline(self, id: int) -> list[tuple[str, tuple[float, ...]]]:
        """As PDF's path operators, each with its numbers."""
        pen = _Pen()
        self._font.draw_glyph_with_pen(id, pen)
        return pen.steps

    def picture(self, id: int) -> tuple[bytes, tuple[int, int, int, int]] | None:
        """A coloured emoji's PNG, and its left, bottom, width and height."""
        png = self._font.get_glyph_color_png(id).data if self._face.has_color_png else b""
        box = self._font.get_glyph_extents(id) if png else None
        return box and (png, (box.x_bearing, box.y_bearing + box.height, box.width, -box.height))

    def glyphs(self, text: str, right_to_left: bool) -> tuple[Glyph, ...]:
        """Joined and placed as the script requires, from left to right."""
        import uharfbuzz

        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints([ord(each) for each in text])
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if right_to_left else "ltr"
        uharfbuzz.shape(self._font, buffer)
        starts = sorted({each.cluster for each in buffer.glyph_infos})
        texts = {at: text[at:end] for at, end in zip(starts, [*starts[1:], None], strict=False)}
        return tuple(
            Glyph(it.codepoint, texts.pop(it.cluster, ""), at.x_advance, at.x_offset, at.y_offset)
            for it, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
        )


class _Pen:
    def __init__(self) -> None:
        self.steps: list[tuple[str, tuple[float, ...]]] = []

    def moveTo(self, point: tuple[float, float]) -> None:
        self.steps.append(("m", point))

    def lineTo(self, point: tuple[float, float]) -> None:
        self.steps.append(("l", point))

    def curveTo(self, *points: tuple[float, float]) -> None:
        self.steps.append(("c", tuple(number for point in points for number in point)))

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:
        x, y = control
        ends = (self.steps[-1][1][-2:], end)
        self.curveTo(*(((a + 2 * x) / 3, (b + 2 * y) / 3) for a, b in ends), end)

    def closePath(self) -> None:
        self.steps.append(("h", ()))


def folders() -> list[Path]:
    home, variable = Path(os.path.expanduser("~")), os.environ.get  # noqa: PTH111
    if sys.platform == "win32":
        own = Path(variable("LOCALAPPDATA") or home / "AppData/Local") / "Microsoft/Windows/Fonts"
        return [Path(variable("WINDIR") or "C:/Windows") / "Fonts", own]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    shared = (variable("XDG_DATA_DIRS") or "").split(":")
    data = ["/usr/share", "/usr/local/share", *shared, variable("XDG_DATA_HOME")]
    places = [Path(each) for each in (*data, home / ".local/share") if each]
    return list(dict.fromkeys([*(each / "fonts" for each in places), home / ".fonts"]))


@cache
def _files() -> list[Path]:
    found = [
        Path(folder, name)
        for root in folders()
        for folder, _, names in os.walk(root)
        for name in names
        if name.lower().endswith(_SUFFIXES) and not name.lower().startswith(_USELESS)
    ]

    def rank(path: Path) -> tuple[bool, int, str]:
        name = path.name.lower().replace(" ", "")
        liked = (at for at, start in enumerate(_PREFERRED) if name.startswith(start))
        return bool(_UNUSUAL.search(name)), next(liked, len(_PREFERRED)), name

    return sorted(found, key=rank)


@cache
def _opened(path: Path) -> Borrowed | None:
    """The file is mapped, not read. One that is damaged has no characters."""
    import uharfbuzz

    try:
        return Borrowed(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(path))))
    except (uharfbuzz.HarfBuzzError, OSError, UnicodeError):
        return None


def _fonts(emoji: bool) -> Iterator[Borrowed]:
    files = sorted(_files(), key=lambda path: ("emoji" in path.name.lower()) != emoji)
    return filter(None, map(_opened, files))


@cache
def font_with(character: str, emoji: bool) -> Borrowed | None:
    return next((font for font in _fonts(emoji) if font.has(character)), None)


@cache
def emboldened(font: Borrowed) -> Borrowed:
    return font if font._face.has_color_png else Borrowed(font._face, bold=True)


has = lru_cache(maxsize=65536)(Borrowed.has)
