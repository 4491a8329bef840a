"""The character sheet: one for each rank, blank or filled in."""

from functools import partial

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, KeepTogether, PageBreak, Spacer

from thdaw.prep.ideas import in_language
from thdaw.rules import ABILITIES, SUITS, Ability, Character, OwnAbility, Refusal, Suit, View
from thdaw.rules.engine.ability import played_as
from thdaw.rules.seat.view import Sheet
from thdaw.rules.values.cards import SUIT_OF, SYMBOLS, pretty, rank_of
from thdaw.rules.values.character import BEST_MODIFIER, WORST_MODIFIER
from thdaw.words import Words, card_name, signed
from thdaw.words.abilities import ability_name, ability_text

from . import shapes
from .document import Paper, make_pdf
from .look import (
    BODY,
    BOLD,
    GREY,
    HINT,
    INK,
    NAME,
    PALE_BRASS,
    PAPER,
    REGULAR,
    SMALL,
)
from .parts import (
    ALL,
    Cell,
    Drawn,
    Heading,
    Masthead,
    RoomToWrite,
    columns,
    field,
    grid,
    panels,
    share,
    tick,
    tick_box,
)
from .text import Text, compact

RANKS = ("J", "Q", "K")
_GAP = 12
_CARD_WIDTH, _CARD_HEIGHT = 88, 124


def character_sheets(
    words: Words, view: View | None = None, *, paper: str = Paper.A4, only: str | None = None
) -> bytes:
    """A page for each living member of a view's crew or, with none, for each ready character or
    else a blank one for each rank.

    `only` is one character's face, or a rank for that blank sheet.
    """
    sheets, own = (view.sheets, view.campaign.abilities) if view else ({}, ())
    pages: list[tuple[str, Sheet | None]]
    if only in RANKS:
        pages = [(str(only), None)]
    elif only is None:
        living = [it for it in sheets.values() if it.character.status != "lost"]
        crew = [it for it in living if not it.character.standby] or living
        pages = [(rank_of(it.character.face), it) for it in crew]
    elif only in sheets:
        pages = [(rank_of(only), sheets[only])]
    else:
        raise Refusal("no_such_character", card=only)

    def content(width: float, _height: float) -> list[Flowable]:
        story: list[Flowable] = []
        for rank, sheet in pages or [(rank, None) for rank in RANKS]:
            story += [*_Sheet(words, width, rank, sheet, own).flowables(), PageBreak()]
        return story[:-1]

    return make_pdf(words, paper, words("print.character.title"), content)


class _Sheet:
    def __init__(
        self,
        words: Words,
        width: float,
        rank: str,
        sheet: Sheet | None,
        own: tuple[OwnAbility, ...],
    ) -> None:
        self.words, self.width, self.rank, self.sheet = words, width, rank, sheet
        self.own = own
        self.who = sheet.character if sheet else Character("", "", {})

    def flowables(self) -> list[Flowable]:
        words, face = self.words, self.who.face
        advances = [self._advance(each) for each in ABILITIES.values() if each.rank is None]
        return [
            Masthead(card_name(words, face) if face else words(f"term.rank.{self.rank}")),
            Spacer(0, 4),
            self._identity(),
            *self._section(
                "modifiers", [panels([[self._suit(s) for s in SUITS]], self.width, 8, 7)]
            ),
            *self._section("abilities", self._abilities()),
            *self._section("advances", [columns([advances], share(self.width, 3, _GAP), _GAP)]),
            *self._remarks(),
            RoomToWrite(words("term.field.notes")),
        ]

    def _section(self, name: str, parts: list[Flowable]) -> list[Flowable]:
        heading = Heading(self.words(f"print.character.{name}"))
        hint = Text(self.words(f"print.character.{name}_hint"), HINT)
        return [KeepTogether([heading, hint, Spacer(0, 5), parts[0]]), *parts[1:]]

    def _identity(self) -> Flowable:
        words, who, width = self.words, self.who, self.width - _CARD_WIDTH - 16
        wide, half = width - 110 - _GAP, share(width, 2, _GAP)
        name = field(words("term.field.name"), who.name, wide, NAME)
        pronouns = field(words("term.field.pronouns"), who.pronouns, 110, height=NAME.leading)
        gear = [
            [
                *field(
                    words(f"term.field.{kind}"), in_language(words.language, kind, text), half[0]
                ),
                tick(words(f"print.character.{kind}_concealed"), concealed, half[0]),
            ]
            for kind, text, concealed in (
                ("weapon", who.weapon, who.weapon_concealed),
                ("tool", who.tool, who.tool_concealed),
            )
        ]
        concept = in_language(words.language, "concept", who.concept)
        fields = [
            columns([[name, pronouns]], [wide, 110], _GAP),
            *field(words("term.field.concept"), concept, width, height=NAME.leading),
            columns([gear], half, _GAP),
        ]
        card = Drawn(_CARD_WIDTH, _CARD_HEIGHT, self._draw_card)
        return columns([[card, fields]], [_CARD_WIDTH, width], 16)

    def _draw_card(self, canvas: Canvas) -> None:
        suit, middle = SUIT_OF.get(self.who.face), _CARD_WIDTH / 2
        shapes.frame(canvas, 0, 0, _CARD_WIDTH, _CARD_HEIGHT, step=3.5)
        shapes.rays(canvas, middle, 77, 23, 37, range(0, 360, 10))
        canvas.setFillColor(shapes.colour_of(suit) if suit else INK)
        canvas.setFont(BOLD, 38)
        canvas.drawCentredString(middle, 65, self.rank)
        if suit:
            shapes.suit(canvas, suit, middle - 11, 13, 22)
            return
        for place, each in zip((-22, 0, 22), SUITS, strict=True):
            shapes.suit(canvas, each, middle + place - 6, 23, 12)
            shapes.box(canvas, middle + place - 4, 11, 8, ticked=False)

    def _suit(self, suit: Suit) -> Cell:
        words, width = self.words, share(self.width, 3, 8)[0] - 14
        icon = Drawn(21, 22, lambda canvas: shapes.suit(canvas, suit, 0, 0, 21))
        title = Text("", BODY, lead=words(f"term.suit.{suit}").capitalize())
        covers = Text(words(f"term.covers.{suit}"), HINT)
        return [
            grid([[icon, [title, covers]]], [27, width - 27]),
            Drawn(width, 30, partial(_draw_track, width=width, value=self.who.modifiers.get(suit))),
            tick(words("print.character.damaged"), suit in self.who.damaged, width),
        ]

    def _abilities(self) -> list[Flowable]:
        listed = [
            a for a in ABILITIES.values() if a.rank == self.rank or a.id in self.who.abilities
        ]
        listed.sort(key=lambda ability: ability.rank != self.rank)
        listed += [
            played_as(it)
            for it in self.own
            if it.suits_rank(self.rank) or it.id in self.who.abilities
        ]
        widths = share(self.width, 2, 16)
        cells: list[Cell] = [self._ability(each, widths[0]) for each in listed]
        rows = [[*cells[start : start + 2], ""][:2] for start in range(0, len(cells), 2)]
        rules = [("LINEABOVE", (column, 0), (column, 0), 0.4, PALE_BRASS) for column in (0, 2)]
        padding = [("TOPPADDING", *ALL, 4), ("BOTTOMPADDING", *ALL, 5)]
        return [columns([row], widths, 16, *rules, *padding) for row in rows]

    def _ability(self, ability: Ability, width: float) -> Flowable:
        words, known = self.words, ability.id in self.who.abilities
        name = ability_name(words, ability)
        title = Text(SYMBOLS[ability.suit] if ability.suit else "", BODY, lead=name)
        head: Flowable = title
        if ability.uses:
            left = self.sheet.uses_left[ability.id] if self.sheet and known else ability.uses
            label = words(f"print.character.per_{ability.per}")
            uses = partial(_draw_uses, label=label, uses=ability.uses, spent=ability.uses - left)
            room = 52 + 9 * ability.uses
            head = grid(
                [[title, Drawn(room, 12, partial(uses, width=room))]], [width - 13 - room, room]
            )
        text = compact(ability_text(words, ability), HINT if self.sheet and not known else SMALL)
        return grid([[tick_box(known, 8), [head, *text]]], [13, width - 13])

    def _advance(self, advance: Ability) -> Flowable:
        taken, width = self.who.advances.count(advance.id), share(self.width, 3, _GAP)[0]
        name = self.words(f"ability.{advance.id}.name")
        times = f" ×{taken}" if taken > 1 else ""
        return tick(f"{SYMBOLS[advance.suit or '']} {name}{times}", bool(taken), width, BODY)

    def _remarks(self) -> list[Flowable]:
        """What a blank sheet has no box for."""
        sheet, words = self.sheet, self.words
        if sheet is None:
            return []
        remarks = {
            "hand": " ".join(
                pretty(card) for card in sheet.hand or () if card not in sheet.reserved
            ),
            "reserved": " ".join(map(pretty, sheet.reserved)),
            "hidden_hand": str(sheet.hand_size or "") if sheet.hand is None else "",
            "picks": str(self.who.picks or ""),
        }
        lines = [
            Text(text, lead=words(f"print.character.{key}"))
            for key, text in remarks.items()
            if text
        ]
        if self.who.status != "active":
            lines.append(Text("", lead=words(f"print.character.{self.who.status}")))
        return [Heading(words("print.character.now")), *lines] if lines else []


def _draw_track(canvas: Canvas, width: float, value: int | None) -> None:
    values = range(BEST_MODIFIER, WORST_MODIFIER + 1)
    radius, y = 9.5, 15
    step = (width - 2 * radius) / (len(values) - 1)
    shapes.double_rule(canvas, radius, width - radius, y)
    for place, each in enumerate(values):
        chosen, x = each == value, radius + place * step
        shapes.pip(canvas, x, y, radius, filled=chosen)
        canvas.setFillColor(PAPER if chosen else INK)
        canvas.setFont(BOLD if chosen else REGULAR, 10)
        canvas.drawCentredString(x, y - 3.2, signed(each))


def _draw_uses(canvas: Canvas, width: float, label: str, uses: int, spent: int) -> None:
    canvas.setFillColor(GREY)
    canvas.setFont(REGULAR, 7.5)
    canvas.drawRightString(width - 9 * uses - 1, 2.4, label)
    for use in range(uses):
        shapes.pip(canvas, width - 9 * (uses - use) + 5, 5, 3.4, filled=use < spent)
