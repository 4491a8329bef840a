"""Line charts as SVG.

They use presentation attributes and `currentColor` only, since the pages allow no inline style.
Lines differ by their dashes, and each has a class for a style sheet to colour.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from xml.etree.ElementTree import Element, SubElement

WIDTH = 360
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 348, 34, 184
_LEGEND_TOP, _LEGEND_LINE = 234, 18
_DASHES = ("none", "7 4", "1.5 4", "9 3 1.5 3")
_MOST_LABELS = 12


@dataclass(frozen=True)
class Line:
    name: str
    label: str
    values: Sequence[float]
    #: The least and the most at each point, drawn as a shade.
    band: Sequence[tuple[float, float]] = ()


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    lines: Sequence[Line]
    #: What the chart shows, for a reader who cannot see it.
    summary: str
    first_x: int = 1
    percent: bool = False

    @property
    def height(self) -> int:
        return _LEGEND_TOP + _LEGEND_LINE * (len(self.lines) - 1) + 10


def svg_root(height: int) -> Element:
    return Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {WIDTH} {height}",
            "class": "chart",
            "fill": "currentColor",
            "font-family": "sans-serif",
            "font-size": "12",
        },
    )


def plot(chart: Chart) -> Element:
    svg = svg_root(chart.height)
    svg.attrib |= {"role": "img", "aria-label": f"{chart.title}. {chart.summary}"}
    _add(svg, "text", chart.title, x=2, y=16, font_size=14, font_weight="bold")
    count = max(len(line.values) for line in chart.lines)
    highest = max(max([*line.values, *(high for _, high in line.band)]) for line in chart.lines)
    ticks = [0, 0.25, 0.5, 0.75, 1] if chart.percent else range(0, ceil(highest) + 10, 10)
    top = ticks[-1] or 1

    def x_of(index: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (index / (count - 1) if count > 1 else 0.5)

    def y_of(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * value / top

    def points(values: Sequence[float]) -> list[str]:
        return [f"{x_of(index):.1f},{y_of(value):.1f}" for index, value in enumerate(values)]

    for tick in ticks:
        y, label = y_of(tick), f"{tick:.0%}" if chart.percent else str(tick)
        _add(svg, "path", d=f"M{_LEFT} {y:.1f}H{_RIGHT}", stroke="currentColor", opacity=0.2)
        _add(svg, "text", label, x=_LEFT - 6, y=y + 4, text_anchor="end")
    for index in range(0, count, ceil(count / _MOST_LABELS)):
        label = str(chart.first_x + index)
        _add(svg, "text", label, x=x_of(index), y=_BOTTOM + 16, text_anchor="middle")
    _add(svg, "text", chart.x_label, x=(_LEFT + _RIGHT) / 2, y=_BOTTOM + 32, text_anchor="middle")

    for number, line in enumerate(chart.lines):
        group = SubElement(svg, "g", {"class": f"series series-{number + 1} {line.name}"})
        if line.band:
            lows, highs = zip(*line.band, strict=True)
            _add(
                group, "polygon", points=" ".join(points(highs) + points(lows)[::-1]), opacity=0.14
            )
        y = _LEGEND_TOP + _LEGEND_LINE * number
        # A lone point is drawn twice, so that its round cap shows.
        path = points(line.values) * (2 if count == 1 else 1)
        _add(
            group,
            "path",
            d=f"M{'L'.join(path)}M4 {y - 4}h30",
            fill="none",
            stroke="currentColor",
            stroke_width=2.25,
            stroke_linecap="round",
            stroke_linejoin="round",
            stroke_dasharray=_DASHES[number % len(_DASHES)],
        )
        _add(svg, "text", line.label, x=_LEFT, y=y)
    return svg


def _add(parent: Element, tag: str, text: str | None = None, **attributes: float | str) -> None:
    written = {
        name.replace("_", "-"): value if isinstance(value, str) else f"{value:.4g}"
        for name, value in attributes.items()
    }
    SubElement(parent, tag, written).text = text
