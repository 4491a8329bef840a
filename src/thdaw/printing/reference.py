"""All of play on one page."""

from collections.abc import Container

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, PageBreak, Spacer

from thdaw.rules import SETTINGS, SUITS, OwnAbility, Rulings, Settings, View, parse_cards
from thdaw.rules.engine.ability import played_as
from thdaw.rules.values.cards import DIAMONDS
from thdaw.words import Words
from thdaw.words.abilities import ability_text

from . import shapes
from .document import Paper, make_pdf
from .look import BODY, HINT, PALE_BRASS, RULE_TEXT, SMALL
from .parts import ALL, PANEL, Cell, Drawn, Heading, Masthead, WholePage, columns, grid, share
from .text import Text, compact

#: Each ending in the order that it is checked: its outcome, where the cards go, and an example
#: for the Queen of hearts, in hearts at difficulty 3.
ENDINGS = (
    ("critical_failure", "lost", "5H 2D"),
    ("compromised", "lost", "AD 4D 8C 7D"),
    ("triumph", "discard", "9S QH"),
    ("critical_success", "discard", "3C 6S KH"),
    ("success", "discard", "7H JS 3D 2H"),
    ("failure", "lost", "4C 9H 2S KC 8S"),
)
#: The topics of each column, under their headings.
_COLUMNS: tuple[dict[str, tuple[str, ...]], ...] = (
    {"own_turn": ("fold", "cheat", "steal", "reaction"), "together": ("help", "prepare")},
    {
        "between": ("tempt_fate", "harm", "empty_deck"),
        "missions": ("start", "weak_point", "advance"),
    },
    {
        "targets": ("approach", "difficulty", "extraction"),
        "danger": ("compromised", "facing_fate", "new_character"),
    },
)
_GAP = 13
#: The group's own rules go overleaf where they have more letters than this.
_FITS_THE_PAGE = 700


def reference(words: Words, view: View | None = None, *, paper: str = Paper.A4) -> bytes:
    """With a view, it also lists the settings that this table has changed, and its own rules."""
    rulings = view.campaign.rulings if view else Rulings()
    ruled = {topic: text for topic, text in vars(rulings).items() if text.strip()}
    own = {"own.rulings.printed": [(words(f"own.topic.{it}"), ruled[it]) for it in ruled]}
    abilities = view.campaign.abilities if view else ()
    own["own.ability.printed"] = [_own_ability(words, each) for each in abilities]
    length = sum(len(name + text) for entries in own.values() for name, text in entries)
    overleaf = length > _FITS_THE_PAGE

    def page(width: float) -> list[Flowable]:
        topics = [_column(words, headings, ruled) for headings in _COLUMNS]
        return [
            Masthead(words("print.reference.title")),
            _suits(words, width),
            Heading(words("print.reference.challenge")),
            *_steps(words, width),
            _endings(words, width, ruled),
            columns([topics], share(width, 3, _GAP), _GAP),
            *_changes(words, view.settings if view else Settings()),
            *([] if overleaf else _own_rules(words, own, RULE_TEXT)),
            Spacer(0, 6),
            Text(words("print.reference.legend"), HINT),
        ]

    def pages(*_size: float) -> list[Flowable]:
        return [
            WholePage(page),
            *([PageBreak(), *_own_rules(words, own, BODY)] if overleaf else []),
        ]

    return make_pdf(words, paper, words("print.reference.title"), pages)


def _suits(words: Words, width: float) -> Flowable:
    widths = [(width - 18) * part for part in (0.235, 0.275, 0.24, 0.25)]

    def cell(suit: str, room: float) -> Cell:
        covers = words("print.reference.wild" if suit == DIAMONDS else f"term.covers.{suit}")
        icon = Drawn(22, 22, lambda canvas: shapes.suit(canvas, suit, 0, 0, 22))
        name = Text("", BODY, lead=words(f"term.suit.{suit}").capitalize())
        return grid([[icon, [name, Text(covers, HINT)]]], [26, room - 26])

    return columns([list(map(cell, (*SUITS, DIAMONDS), widths))], widths, 6)


def _steps(words: Words, width: float) -> list[Flowable]:
    steps = [_topic(words, name) for name in ("call", "assist", "draw")]
    return [columns([steps], share(width, 3, _GAP), _GAP), Spacer(0, 6)]


def _endings(words: Words, width: float, ruled: Container[str]) -> Flowable:
    rows: list[list[Cell]] = [
        [
            Text("", SMALL, lead=words(f"print.reference.{key}"))
            for key in ("if", "example", "then", "cards")
        ]
    ]
    for outcome, pile, example in ENDINGS:
        key = f"print.ending.{outcome}"
        then = words("own.rulings.see" if outcome in ruled else f"{key}.then")
        result = Text(then, RULE_TEXT, lead=words(f"term.outcome.{outcome}") + ".")
        rows.append(
            [
                Text(words(f"{key}.if"), RULE_TEXT),
                _cards(example),
                result,
                Text(words(f"print.reference.{pile}"), RULE_TEXT),
            ]
        )
    lines = ("LINEBELOW", (0, 0), (-1, -2), 0.4, PALE_BRASS)
    middle = ("VALIGN", *ALL, "MIDDLE")
    padding = (("LEFTPADDING", *ALL, 6), ("TOPPADDING", *ALL, 3), ("BOTTOMPADDING", *ALL, 3))
    return grid(
        rows, [width * part for part in (0.29, 0.2, 0.395, 0.115)], *PANEL, lines, middle, *padding
    )


def _cards(cards: str) -> Drawn:
    def paint(canvas: Canvas) -> None:
        for place, card in enumerate(parse_cards(cards)):
            shapes.small_card(canvas, card, place * 18.5, 0)

    return Drawn(92, 22, paint)


def _column(
    words: Words, headings: dict[str, tuple[str, ...]], ruled: Container[str]
) -> list[Flowable]:
    column: list[Flowable] = []
    for heading, topics in headings.items():
        column += [Spacer(0, 8), Heading(words(f"print.reference.{heading}"), 0)]
        column += [_topic(words, topic, ruled) for topic in topics]
    return column


def _topic(words: Words, name: str, ruled: Container[str] = ()) -> Flowable:
    text = words("own.rulings.see" if name in ruled else f"print.topic.{name}.text")
    return Text(text, RULE_TEXT, lead=words(f"print.topic.{name}.name"))


def _own_ability(words: Words, own: OwnAbility) -> tuple[str, str]:
    uses = [words(f"term.per.{own.per}", count=own.uses)] if own.uses else []
    facts = ", ".join([words(f"own.rank.{own.rank}"), *uses])
    return f"{own.name} ({facts})", ability_text(words, played_as(own))


def _own_rules(
    words: Words, own: dict[str, list[tuple[str, str]]], style: ParagraphStyle
) -> list[Flowable]:
    parts: list[Flowable] = []
    for heading, entries in own.items():
        parts += [Heading(words(heading), 5)] if entries else []
        for name, text in entries:
            parts += [*compact(text, style, lead=f"{name}:"), Spacer(0, 2 + style.spaceAfter)]
    return parts


def _changes(words: Words, settings: Settings) -> list[Flowable]:
    changes = [
        f"{words(f'setting.{name}.name')}: {words(f'setting.{name}.{value}')}."
        for name, value in vars(settings).items()
        if value != SETTINGS[name][0]
    ]
    if not changes:
        return []
    return [Heading(words("print.reference.changes"), 5), Text(" ".join(changes), RULE_TEXT)]
