"""The GM's tools. Each has its place for good, and is disabled when it has nothing to do."""

from functools import lru_cache
from typing import NamedTuple

from thdaw.rules import View
from thdaw.story import Reading
from thdaw.story.moments import since_the_scene
from thdaw.words import Words

from ..controls import panel
from ..people import just_failed, living, not_yet_harmed
from ..story.stage import last_showing


class Tool(NamedTuple):
    name: str
    label: str
    href: str
    key: str
    #: The rules suggest it now.
    urged: bool = False


class Tools(NamedTuple):
    tools: tuple[Tool, ...]


def tools_of(view: View, words: Words, reading: Reading) -> Tools:
    panels = (
        "undo" if view.undo or last_showing(view, reading) else "",
        "harm" if living(view) else "",
        "adjust" if view.prompt or view.recent else "",
        "cards",
        "" if view.prompt else "tempt",
        "" if view.prompt else "end" if view.mission else "start",
    )
    return _tools(
        words, ("",) * len(panels) if view.paused else panels, _harm_is_due(view, reading)
    )


def _harm_is_due(view: View, reading: Reading) -> bool:
    """From a failure until it has been dealt, or the next scene."""
    failed = [each.who for each in just_failed(view)]
    if not (failed and not_yet_harmed(view, failed)):
        return False
    return all(shown.beat < view.played for shown in since_the_scene(reading)[:1])


@lru_cache(maxsize=256)
def _tools(words: Words, panels: tuple[str, ...], failed: bool) -> Tools:
    names = ("undo", "harm", "adjust", "cards", "tempt", "mission")
    tools = [
        Tool(name, words(f"page.tool.{name}"), to and panel(to), name[0], failed and to == "harm")
        for name, to in zip(names, panels, strict=True)
    ]
    return Tools((*tools, Tool("invite", words("page.link.invite"), "links/invitation", "i")))
