"""The charts: a forecast's curves, and the deck over the mission so far. Each is safe markup."""

from functools import lru_cache
from xml.etree.ElementTree import SubElement, tostring

from thdaw.odds.wording import say_chance, say_number
from thdaw.rules import View
from thdaw.rules.values.state import TrailPoint
from thdaw.words import Words

from .estimates import Forecast, Outlook
from .plotting import WIDTH, Chart, Line, plot, svg_root

_GAP = 16


def trail_chart(words: Words, view: View) -> str | None:
    """`None` until a Challenge of the mission has finished."""
    return _trail_chart(words, view.trail) if len(view.trail) > 1 else None


@lru_cache(maxsize=128)
def _trail_chart(words: Words, trail: tuple[TrailPoint, ...]) -> str:
    lines = [
        Line(pile, words(f"forecast.trail.{pile}"), [getattr(point, pile) for point in trail])
        for pile in ("deck", "discard", "lost")
    ]
    summary = ", ".join(f"{line.label}: {line.values[-1]}" for line in lines)
    chart = Chart(
        words("forecast.trail.title"), words("forecast.axis.challenges"), lines, summary, 0
    )
    return tostring(plot(chart), "unicode")


def forecast_charts(words: Words, result: Forecast) -> list[str]:
    return [tostring(plot(chart), "unicode") for chart in _charts(words, result)]


def forecast_svg(words: Words, result: Forecast) -> str:
    """All of the charts as one file."""
    charts = _charts(words, result)
    sheet = svg_root(sum(chart.height + _GAP for chart in charts))
    sheet.attrib |= {"width": str(WIDTH * 3 // 2), "color": "#1b1b1b"}
    SubElement(sheet, "rect", width="100%", height="100%", fill="#fff")
    y = _GAP // 2
    for chart in charts:
        svg = plot(chart)
        svg.attrib |= {"y": str(y), "width": str(WIDTH), "height": str(chart.height)}
        sheet.append(svg)
        y += chart.height + _GAP
    return tostring(sheet, "unicode") + "\n"


def _charts(words: Words, result: Forecast) -> list[Chart]:
    axis = words("forecast.axis.missions" if result.campaign else "forecast.axis.challenges")
    sides = {"scenario": result.scenario} | ({"versus": result.versus} if result.versus else {})
    titles = {
        "cards_left": "forecast.chart.cards_left",
        "won": "forecast.chart.campaign_won" if result.campaign else "forecast.chart.won",
        "cards_lasted": "forecast.chart.cards_lasted",
        "compromised": "forecast.chart.compromised",
    }
    charts = []
    for curve, title in titles.items():
        percent = curve != "cards_left"
        lines = [_line(words, curve, side, each, len(sides) > 1) for side, each in sides.items()]
        say = say_chance if percent else say_number
        summary = "; ".join(
            words(
                "forecast.chart.summary",
                label=line.label,
                first=say(words, line.values[0]),
                last=say(words, line.values[-1]),
            )
            for line in lines
        )
        charts.append(Chart(words(title), axis, lines, summary, percent=percent))
    return charts


def _line(words: Words, curve: str, side: str, outlook: Outlook, compared: bool) -> Line:
    estimates = [getattr(step, curve) for step in outlook.steps]
    band: list[tuple[float, float]] = [(each.low, each.high) for each in estimates]
    label = words("forecast.chart.with_interval")
    if curve == "cards_left":
        band = [step.cards_left_range for step in outlook.steps]
        label = words("forecast.chart.with_range")
    if compared:
        label = f"{words(f'forecast.side.{side}')}: {label}"
    return Line(side, label, [each.value for each in estimates], band)
