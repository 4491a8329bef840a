"""What a writing command is, and the desk that it works at."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, TypeVar
from zlib import crc32

from thdaw.errors import Denied, Missing
from thdaw.rules import Malformed, State, View
from thdaw.rules.engine.command import Actor
from thdaw.rules.engine.fields import Length, fields_of, validate
from thdaw.rules.engine.registry import register
from thdaw.rules.values.copying import replace

from .items import Dossier, Entry, Gone, Item
from .merging import merge_fields
from .translating import Translator, as_sent
from .writing import Writing

T = TypeVar("T")
ACTS: dict[str, type["Act"]] = {}


def beat_of(play: State | View) -> int:
    """How many Challenges have been called."""
    return play.played + bool(play.challenge) + bool(play.suspended)


def last_worded(play: State | View, entry: Entry) -> int:
    """The play's version. Until the next call, prepared words may give way to another outcome's."""
    is_current = entry.prepared and entry.beat == beat_of(play)
    return max(entry.version, entry.mended) if is_current else entry.version


def omen_of(play: State | View) -> int:
    """Changes when anything but a Challenge takes the table: Tempt Fate, a loss, the epilogue."""
    lost = [line.version for line in play.highlights if line.code == "story.character_lost"]
    others = play.omen, lost, play.campaign.ended
    return crc32(repr(others).encode()) if any(others) else 0


@dataclass
class Desk:
    """All that an act may look at, and what it leaves."""

    state: State
    writing: Writing
    actor: Actor
    now: int
    new_id: Callable[[], str]
    #: What each field said before its writer started, where that is known.
    began: Mapping[str, str] = field(default_factory=dict)
    #: The journal's entry that the act names, however old.
    entry: Entry | None = None
    #: For a writer who is shown the prepared texts in another language.
    translator: Translator | None = None
    #: The first is what the act was about.
    changes: list[Item | Gone] = field(default_factory=list)
    saved: dict[str, str] = field(default_factory=dict)
    clashed: bool = False
    #: What the fields in `saved` said before, which is the answer to an act that is sent again.
    stood: dict[str, str] = field(default_factory=dict)

    def new_entry(self, text: str, **more: Any) -> Entry:
        state = self.state
        return Entry(
            self.new_id(), self.now, state.version, beat_of(state), self.actor.seat, text, **more
        )

    def dossier(self, id: str) -> Dossier:
        dossier = self.writing.dossier(id)
        if dossier is None:
            raise Missing("writing.no_dossier")
        return dossier

    def edited(self, old: T, act: "Act", *names: str) -> T:
        """`old` with those of these fields that the act gives, merged with others' edits."""
        kind: Any = type(act)
        given = {name: value for name in names if (value := getattr(act, name)) is not None}
        limits = {each.name: each for each in fields_of(kind) if each.is_writing}
        written = {name: text for name, text in given.items() if name in limits}
        lines = {
            name for name, it in limits.items() if isinstance(it.limit, Length) and it.limit.lines
        }
        meant, began = written, self.began
        if self.translator:
            meant = self.translator.meant(old, written, self.state)
            began = self.translator.meant(old, began, self.state)
        merged, self.clashed = merge_fields(began, old, meant, lines)
        self.saved = as_sent(meant | merged, meant, written)
        self.stood = as_sent({name: getattr(old, name) for name in written}, meant, written)
        for name, text in merged.items():
            limits[name].check(text)
        item: Any = old
        new: T = replace(item, **(given | meant | merged))
        return new


@dataclass(frozen=True)
class Act:
    """A command that writes. It is never undone, paused or stale, and leaves `version` alone."""

    type: ClassVar[str]
    role: ClassVar[Literal["gm", "seated"]] = "gm"

    def __init_subclass__(cls, name: str | None = None) -> None:
        if name:
            cls.type = name
            register(ACTS, name, cls)

    def run(self, desk: Desk) -> None:
        """Raises the `Refusal`, if there is one, and else adds to `desk.changes`."""
        raise NotImplementedError


def perform(act: Act, desk: Desk) -> None:
    if not desk.actor.seated:
        raise Denied("writing.only_watching")
    if act.role == "gm" and not desk.actor.gm:
        raise Denied("server.gm_only")
    validate(act)
    act.run(desk)
    desk.changes += desk.writing.pictures_left_by(desk.changes)


def require_text(name: str, text: str | None) -> None:
    if text is not None and not text.strip():
        raise Malformed("text_needed", field=name)
