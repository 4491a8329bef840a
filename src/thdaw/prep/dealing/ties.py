"""What a campaign's own board has to do with a mission's aim, and with each defence."""

import re
from collections.abc import Iterable
from functools import cache

from thdaw.rules import Campaign, Card
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story.items import DIAMONDS, Dossier
from thdaw.story.searching import folded
from thdaw.story.writing import blank_dossier
from thdaw.words import LANGUAGES

from .phrasing import grammar

#: A deal is made while the table waits, so a huge board is not read to its end.
_DOSSIERS_READ, _CHARACTERS_READ = 200, 2000
_MOST_TIED = 3
_WORD = re.compile(r"[^\W\d_]{4,}")
_ASIDE = re.compile(r"\(.*")


def stems(text: str) -> set[str]:
    """Of the words that say something, so that `hounds` finds `hound` and `cani` finds `cane`."""
    words = set(_WORD.findall(folded(text[:_CHARACTERS_READ]))) - _plain_words()
    return {each.removesuffix("s").rstrip("aeio")[:6] for each in words}


@cache
def _plain_words() -> frozenset[str]:
    lists = (grammar(each).words[name] for each in LANGUAGES for name in ("plain", "filler"))
    return frozenset(folded(word) for each in lists for word in each)


class Ties:
    """All its texts are in the table's language. What was dealt is not the campaign's own."""

    def __init__(self, campaign: Campaign, aim: Card, dossiers: Iterable[Dossier]) -> None:
        self.campaign, self.aim = campaign, aim
        written = sorted(dossiers, key=lambda each: (each.mission != aim, each.made, each.id))
        self._written = [each for each in written if not each.dealt][:_DOSSIERS_READ]
        self._board = [it for it in self._written if it.kind not in ("scene", "diamond")]
        self.own = next((it for it in self._written if it.id == aim), blank_dossier(aim))
        self.at_target = aim in TARGET_CARDS
        self.name = (
            campaign.targets[TARGET_CARDS.index(aim)]
            if self.at_target
            else campaign.weak_point(aim)
        ).name
        standing = [it.name for it in campaign.targets if it.name.strip() and not it.fate]
        #: Whom the mission is against, and another head of the House. Either may have no name.
        self.target = self.name if self.at_target else self._behind(standing)
        self.rival = self._in_turn([each for each in standing if each != self.target])

    def _behind(self, targets: list[str]) -> str:
        """The one that the Weak Point's name mentions, or else its dossier."""
        for text in self.name, f"{self.own.text} {self.own.secret}":
            said = stems(text)
            if named := [each for each in targets if stems(_ASIDE.sub("", each)) & said]:
                return named[0]
        return self._in_turn(targets)

    def _in_turn(self, names: list[str]) -> str:
        return names[DIAMONDS.index(self.aim) % len(names)] if names else ""

    def person(self) -> Dossier | None:
        """One who is filed under the aim or named with it, or else one who is under no mission."""
        people = [each for each in self._board if each.kind == "person"]
        said = stems(f"{self.name} {self.own.text} {self.own.secret}") - stems(self.target)
        for found in (
            [each for each in people if each.mission == self.aim],
            [each for each in people if stems(each.name) and stems(each.name) <= said],
            [each for each in people if not each.mission],
        ):
            if found:
                return found[DIAMONDS.index(self.aim) % len(found)]
        return None

    def of_defence(self, defence: str) -> list[Dossier]:
        """The people, places and handouts that have to do with it, the closest first."""
        name = defence.partition(" ")[2]
        sought = stems(name)
        met = " ".join(
            each.text
            for each in self._written
            if any(it.defence == defence for it in each.obstacles)
        )

        def closeness(it: Dossier) -> int:
            about = f"{it.text[: _CHARACTERS_READ // 2]} {it.secret}"
            shared = len(sought & stems(about))
            elsewhere = it.mission not in (None, self.aim)
            if it.kind == "handout":
                # It is long, and so shares a word or two with anything.
                return int(bool(sought & stems(it.name)) and not elsewhere)
            return (
                4 * (bool(sought & stems(it.name)) and not elsewhere)
                + 3 * (bool(sought) and shared == len(sought))
                + 2 * (it.kind == "person" and it.name in met)
                + (shared + (it.mission == self.aim) >= 2 and not elsewhere)
            )

        scored = sorted(((closeness(it), it) for it in self._board), key=lambda each: -each[0])
        return [each for score, each in scored[:_MOST_TIED] if score]

    def lines_about(self, defence: str) -> list[tuple[str, int]]:
        """The lines of the Target's own dossier that speak of it: each one's text and number.

        One that sends the GM to a scene or a Weak Point is about some other mission.
        """
        sought = stems(defence.partition(" ")[2])
        elsewhere = ["♦", *(each.name for each in self._written if each.kind == "scene")]
        return [
            (text, number)
            for text in (self.own.text, self.own.secret)
            for number, line in enumerate(text.splitlines())
            if sought & stems(line) and not any(each in line for each in elsewhere)
        ][:_MOST_TIED]
