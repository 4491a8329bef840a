"""What a set-up file keeps of a deal, so that its parts follow a renaming and can be redealt."""

from dataclasses import replace

from thdaw.rules.engine.fields import SENTENCE_LENGTH
from thdaw.story.items import Clock, Dealt
from thdaw.story.prepared_texts import reworded
from thdaw.words import LANGUAGES

from ..dealing import tables
from ..dealing.missions import PARTS, P, Piece, digest_of, is_rewritten
from ..ideas import genres
from .entries import Entry
from .languages import Versions

_FIELDS = ("part", "entry", "genre", "defence", "hook")


def mark_of(piece: Piece) -> dict[str, str]:
    """`words` has a digest for each language, since the file may be laid out in any."""
    if not piece.dealt:
        return {}
    fields = {name: getattr(piece.dealt, name) for name in _FIELDS}
    if not is_rewritten(piece):
        fields["words"] = " ".join(sorted({digest_of(_in(piece, each)) for each in LANGUAGES}))
    return {name: text for name, text in fields.items() if text}


def _in(piece: Piece, language: str) -> Piece:
    def version(_: str, text: str) -> str:
        return text.by_language[language] if isinstance(text, Versions) else text

    return reworded(piece, version)


def marked(piece: P, entry: Entry) -> P:
    """One that was edited in the file counts as rewritten. With a mark that these tables could
    not have made, it is a plain one.
    """
    if not entry.has("dealt"):
        return piece
    mark, digest = entry.entry("dealt", (*_FIELDS, "words")), digest_of(piece)
    dealt = Dealt(
        mark.text("part"),
        mark.text("entry"),
        mark.text("genre"),
        entry.language,
        digest if digest in mark.text("words").split() else "",
        mark.text("defence", SENTENCE_LENGTH),
        mark.text("hook"),
    )
    return replace(piece, dealt=dealt) if _fits(dealt, piece) else piece


def _fits(dealt: Dealt, piece: Piece) -> bool:
    known = genres(dealt.language)

    def among(key: str, *names: str) -> bool:
        return any(
            key in tables.entries(dealt.language, it, name) for it in known for name in names
        )

    return (
        dealt.part in PARTS
        and dealt.genre in known
        and (dealt.part == "clock") == isinstance(piece, Clock)
        and (dealt.part == "defence") == bool(dealt.defence.partition(" ")[2])
        and (dealt.part != "site" or among(dealt.entry, "site"))
        and (not dealt.hook or among(dealt.hook, "hook", "any_hook"))
    )
