"""The campaign's story as Markdown and as a PDF. Both use only what everyone may see."""

import re
from collections.abc import Iterable

from reportlab.platypus import Flowable, Spacer

from thdaw.rules import Line, View
from thdaw.rules.values.cards import TARGET_CARDS, pretty
from thdaw.words import Words, names_in

from .document import Paper, make_pdf
from .look import EPIGRAPH, NOTE, STORY, SUBHEADING, TITLE, TURNING_POINT
from .parts import Heading, Masthead
from .story import Passage, passages
from .text import Text

# Anything that could open a link, an image, a tag, an entity, emphasis, code, maths or a table.
_INLINE_MARKS = re.compile(r"[\\`*_\[\]<>#|~&$@{}]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_BLOCK_MARKS = re.compile(r"^(\d*)([-+=.)])")
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")


def chronicle_markdown(words: Words, view: View, lines: Iterable[Line]) -> bytes:
    blocks = [f"# {_escaped(view.name)}", _escaped(view.campaign.setting)]
    for passage in _whole(words, view, lines):
        text = _escaped(passage.text)
        match passage.kind:
            case "session":
                blocks.append(f"## {text}")
            case "mission":
                blocks.append(f"### {text}")
            case "turning_point":
                blocks.append(f"**{text}**")
            case "note":
                signed = f"{text}\n\n— {_escaped(passage.author)}" if passage.author else text
                blocks.append(
                    "\n".join(f"> {line}" if line else ">" for line in signed.split("\n"))
                )
            case "play":
                blocks.append(text)
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def _escaped(text: str) -> str:
    """Markdown that shows as this text, with its line breaks."""
    lines = [line.strip() for line in _REORDERING.sub("", text).splitlines()]
    marked = [_BLOCK_MARKS.sub(r"\1\\\2", _INLINE_MARKS.sub(r"\\\g<0>", line)) for line in lines]
    return "\n\n".join(
        part.replace("\n", "  \n") for part in re.split("\n{2,}", "\n".join(marked).strip())
    )


def chronicle_pdf(
    words: Words, view: View, lines: Iterable[Line], *, paper: str = Paper.A4
) -> bytes:
    whole = _whole(words, view, lines)

    def content(_width: float, _height: float) -> list[Flowable]:
        opening = [
            Masthead(words("print.chronicle.title")),
            Spacer(0, 8),
            Text(view.name, TITLE),
        ]
        return [*opening, Text(view.campaign.setting, EPIGRAPH), *map(_flowable, whole)]

    return make_pdf(words, paper, view.name, content)


def _flowable(passage: Passage) -> Flowable:
    match passage.kind:
        case "session":
            return Heading(passage.text, 16)
        case "mission":
            return Text(passage.text, SUBHEADING)
        case "turning_point":
            return Text(passage.text, TURNING_POINT)
        case "note":
            return Text(passage.text + (f"\n— {passage.author}" if passage.author else ""), NOTE)
        case "play":
            return Text(passage.text, STORY)


def _whole(words: Words, view: View, lines: Iterable[Line]) -> list[Passage]:
    """The crew, the story, and how things stand with the Targets."""
    crew = [
        Passage(
            "play",
            f"{pretty(face)} " + " — ".join(filter(None, (s.character.name, s.character.concept))),
        )
        for face, s in view.sheets.items()
    ]
    fates = [
        Passage(
            "play",
            f"{pretty(card)} {target.name}".strip()
            + ": "
            + words(f"term.fate.{target.fate or 'none'}"),
        )
        for card, target in zip(TARGET_CARDS, view.campaign.targets, strict=True)
        if target.name or target.fate
    ]
    # The list of the crew already says who joined before play began.
    story = list(lines)
    start = next(
        (at for at, line in enumerate(story) if line.code == "story.session_started"), len(story)
    )
    story[:start] = [line for line in story[:start] if line.code != "story.character_made"]
    told = passages(story, words, names_in(view))
    if told and told[0].kind != "session":
        told.insert(0, Passage("session", words("print.chronicle.prologue")))
    return [
        *_under(words("print.chronicle.crew"), crew),
        *told,
        *_under(words("print.campaign.targets"), fates),
    ]


def _under(heading: str, content: list[Passage]) -> list[Passage]:
    return [Passage("session", heading), *content] if content else []
