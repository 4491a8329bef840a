"""The campaign sheet, blank or with all that a view may see."""

from reportlab.platypus import Flowable, Spacer

from thdaw.rules import SUITS, Campaign, Card, Defence, Target, View, WeakPoint
from thdaw.rules.values.campaign import FATE_OF
from thdaw.rules.values.cards import CHARACTER_FACES, SYMBOLS, TARGET_CARDS, pretty
from thdaw.words import Words

from .document import Paper, make_pdf
from .look import BODY, HINT, LABEL, NAME, SMALL, TARGET
from .parts import (
    ALL,
    Cell,
    Heading,
    Masthead,
    RoomToWrite,
    card_tag,
    columns,
    field,
    grid,
    panels,
    share,
    tick,
    tick_box,
    written,
)
from .text import Text

_GAP = 14
_TAG = 27
_BLANK_DEFENCES = 3
#: Lowers the tag and the box in a row's first cells to the baseline of the text beside them.
_ON_THE_LINE = (("TOPPADDING", *ALL, 1.5), ("TOPPADDING", (0, 0), (0, 0), 0))


def campaign_sheet(words: Words, view: View | None = None, *, paper: str = Paper.A4) -> bytes:
    """The GM's view gives the GM's copy, which is marked as such, and has the secrets."""
    title = view.name if view else words("print.campaign.title")
    return make_pdf(words, paper, title, lambda width, _: _Sheet(words, width, view).flowables())


class _Sheet:
    def __init__(self, words: Words, width: float, view: View | None) -> None:
        self.words, self.width, self.view = words, width, view
        self.campaign = view.campaign if view else Campaign()

    def flowables(self) -> list[Flowable]:
        words, campaign, width = self.words, self.campaign, self.width
        for_gm = self.view is not None and self.view.you.role == "gm"
        name = field(words("term.field.name"), campaign.name, width - 100, NAME)
        compromised = tick(words("term.outcome.compromised"), campaign.compromised, 86, BODY)
        targets = [self._target(*each) for each in zip(TARGET_CARDS, campaign.targets, strict=True)]
        return [
            Masthead(words("print.campaign.gm_title" if for_gm else "print.campaign.title")),
            columns([[name, [Spacer(0, 15), compromised]]], [width - 100, 86], _GAP),
            *field(words("term.field.setting"), campaign.setting, width, BODY, lines=2),
            *self._section("targets", panels([targets], width, 8, 6)),
            *self._section("weak_points", self._weak_points()),
            *([Text(words("print.campaign.secret"), HINT)] if for_gm else []),
            *self._section("characters", self._characters()),
            Spacer(0, 9),
            *field(words("term.field.limits"), campaign.limits, width, BODY),
            *self._assets(),
            *self._text("epilogue", campaign.epilogue),
            *self._text("gm_notes", campaign.gm_notes),
            *self._text("ending", campaign.ending),
            *self._text("notes", campaign.notes),
            RoomToWrite("" if campaign.notes else words("term.field.notes")),
        ]

    def _section(self, name: str, content: Flowable) -> list[Flowable]:
        return [Heading(self.words(f"print.campaign.{name}"), 7), Spacer(0, 2), content]

    def _text(self, name: str, text: str) -> list[Flowable]:
        return [Heading(self.words(f"term.field.{name}")), Text(text)] if text.strip() else []

    def _target(self, card: Card, target: Target) -> Cell:
        words, width = self.words, share(self.width, 3, 8)[0] - 12
        name = written(target.name, width - _TAG, TARGET)
        defences = [self._defence(each, width) for each in target.defences]
        blanks = max(_BLANK_DEFENCES - len(defences), 0)
        defences += [self._defence(Defence("", SUITS, known=True), width) for _ in range(blanks)]
        fates = [
            tick(f"{SYMBOLS[suit]} {words(f'term.fate.{fate}')}", target.fate == fate, width)
            for suit, fate in FATE_OF.items()
        ]
        return [
            grid([[card_tag(card), name]], [_TAG, width - _TAG]),
            Spacer(0, 5),
            Text(words("print.campaign.fate").upper(), LABEL),
            *fates,
            Spacer(0, 4),
            Text(words("print.campaign.defences").upper(), LABEL),
            *defences,
        ]

    def _defence(self, defence: Defence, width: float) -> Flowable:
        text = defence.name if defence.known else _secret(defence.name)
        suits = Text("".join(SYMBOLS[suit] for suit in defence.blocks), SMALL)
        row = [
            tick_box(not defence.standing),
            written(text, width - 35, SMALL if text else BODY),
            suits,
        ]
        return grid([row], [11, width - 33, 22], ("TOPPADDING", *ALL, 3))

    def _weak_points(self) -> Flowable:
        widths = share(self.width, 2, _GAP)
        lines: list[Flowable] = [
            self._weak_point(point, widths[0]) for point in self.campaign.weak_points
        ]
        heads = [
            Text(self.words(f"print.campaign.{key}").upper(), LABEL)
            for key in ("claimed", "swapped")
        ]
        head: Flowable = grid([["", *heads]], [_TAG, widths[0] - _TAG - 56, 56])
        rows = [(head, head), *zip(lines[:5], lines[5:], strict=True)]
        return columns(rows, widths, _GAP, ("BOTTOMPADDING", *ALL, 2))

    def _weak_point(self, point: WeakPoint, width: float) -> Flowable:
        room = width - _TAG - 12 - 56
        name = written(point.name if point.discovered else _secret(point.name), room - 6, BODY)
        swapped = written(pretty(point.swapped_with) if point.swapped_with else "", 56, BODY)
        row = [card_tag(point.card), tick_box(point.status != "open"), name, swapped]
        return grid([row], [_TAG, 12, room, 56], *_ON_THE_LINE)

    def _characters(self) -> Flowable:
        widths = share(self.width, 3, _GAP)
        lines = [self._character(face, widths[0]) for face in CHARACTER_FACES]
        rows = [lines[rank::3] for rank in range(3)]
        return columns(rows, widths, _GAP, ("BOTTOMPADDING", *ALL, 2))

    def _character(self, face: Card, width: float) -> Flowable:
        sheet = self.view.sheets.get(face) if self.view else None
        sheet = None if sheet and sheet.character.standby else sheet
        room = width - _TAG - 41
        name = written(sheet.character.name if sheet else "", room - 4, BODY)
        is_lost = sheet is not None and sheet.character.status == "lost"
        lost = tick(self.words("print.campaign.lost"), is_lost, 41, HINT)
        return grid([[card_tag(face), name, lost]], [_TAG, room, 41], *_ON_THE_LINE)

    def _assets(self) -> list[Flowable]:
        sheets = self.view.sheets if self.view else {}
        lines: list[Flowable] = []
        for asset in self.campaign.assets:
            owner, ability = (
                sheets[asset.owner].character.name,
                self.words(f"ability.{asset.ability}.name"),
            )
            lines.append(
                tick(f"{owner}, {ability}: {asset.text or '…'}", asset.done, self.width, BODY)
            )
        return [Heading(self.words("print.campaign.assets")), *lines] if lines else []


def _secret(text: str) -> str:
    return f"{text}\u00a0†" if text else ""
