"""What the Chronicle holds, whichever way it is then set: only what everyone may see."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from resvg_py import svg_to_bytes

from thdaw.card_art import portrait_svg
from thdaw.rules import Card
from thdaw.rules.values.cards import CHARACTER_FACES, TARGET_CARDS
from thdaw.story import Reading
from thdaw.story.drawings import drawing_in, png_of
from thdaw.story.markup import Block, as_blocks
from thdaw.story.pictures import LONGEST_SIDE, LONGEST_SMALL_SIDE, scaled
from thdaw.story.quoting import quotable
from thdaw.story.table_talk import apart
from thdaw.words import Words


class Written(NamedTuple):
    """What a table has written, as the shared screen may read it."""

    #: With the whole journal.
    reading: Reading = Reading()
    #: Takes a picture's id, and `small`.
    file_of: Callable[..., bytes | None] | None = None

    def picture(self, id: str, *, small: bool = False) -> bytes | None:
        data = self.file_of(id, small=small) if id and self.file_of else None
        drawing = data and drawing_in(data)
        return _in_pixels(drawing, small) if drawing else data

    def portrait(self, person: "Person") -> bytes | None:
        """Their own, or else the face that their card has at the table."""
        own = self.picture(person.picture, small=True)
        return (
            _face(person.card)
            if not own and person.card in (*CHARACTER_FACES, *TARGET_CARDS)
            else own
        )


@cache
def _face(card: Card) -> bytes:
    png = svg_to_bytes(svg_string=portrait_svg(card), zoom=4, skip_system_fonts=True)
    return scaled(png).small


@lru_cache(maxsize=64)
def _in_pixels(drawing: str, small: bool) -> bytes:
    return scaled(png_of(drawing, LONGEST_SMALL_SIDE if small else LONGEST_SIDE)).whole


class Heading(NamedTuple):
    kind: Literal["session", "scene"]
    text: str


class Prose(NamedTuple):
    """People's writing, with its formatting. A `moment` says what a character does."""

    kind: Literal[
        "narration", "speech", "moment", "setting", "summary", "cliffhanger", "handout", "epilogue"
    ]
    text: str
    who: str = ""
    #: The GM typed it in play, in the line that they also use to talk to the players.
    typed: bool = False

    def parts(self, words: Words) -> tuple[list[Block], "Margin | None"]:
        """The story, and what goes in the margin because the GM said it to the table."""
        story, aside = apart(self.text) if self.typed else (as_blocks(self.text), "")
        note = aside and words("print.chronicle.aside", text=quotable(words, aside))
        return story, Margin(notes=[note]) if note else None


class Told(NamedTuple):
    """A sentence of ours."""

    kind: Literal["play", "stake", "turning_point", "return"]
    text: str


class Figure(NamedTuple):
    picture: str
    name: str
    #: It is there to be read, like a map or a letter.
    detailed: bool = False


class Person(NamedTuple):
    name: str
    text: str = ""
    picture: str = ""
    card: Card = ""
    #: A sentence of ours, such as what became of them.
    remark: str = ""


@dataclass
class Margin:
    """The mechanics of what follows it."""

    title: str = ""
    cards: list[Card] = field(default_factory=list)
    outcome: str = ""
    notes: list[str] = field(default_factory=list)


Passage = Heading | Prose | Told | Figure | Person | Margin


@dataclass
class Chapter:
    title: str
    #: What goes above and below the title.
    label: str = ""
    aim: str = ""
    passages: list[Passage] = field(default_factory=list)
    #: The heading of a game session that opens with it, which comes before its own.
    session: str = ""


class Book(NamedTuple):
    title: str
    setting: str
    #: A picture, or none.
    cover: str
    crew: list[Person]
    chapters: list[Chapter]
    targets: list[Person]
    #: Whether it goes on.
    last_words: str
