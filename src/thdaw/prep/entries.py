"""Taking values out of a hand-written table, and naming the field when one is wrong."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from thdaw.rules import Malformed
from thdaw.rules.engine.fields import NAME_LENGTH, SENTENCE_LENGTH, Length
from thdaw.rules.values.refusal import Param

from .lenient_toml import excerpt

T = TypeVar("T")

_YES_OR_NO = dict.fromkeys(("true", "yes", "si", "vero", "1"), True) | dict.fromkeys(
    ("false", "no", "falso", "0"), False
)


def plain(text: str) -> str:
    """A key or a name without its case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if letter.isalnum())


def _same_key(text: str) -> str:
    return plain(text).replace("defens", "defenc").removesuffix("s")


class Entry:
    """One TOML table. Its keys match in any case, singular or plural."""

    def __init__(
        self,
        table: Mapping[str, Any],
        keys: Iterable[str],
        path: str = "",
        other_names: Callable[[str], str | None] = lambda _: None,
    ) -> None:
        self._path = path
        self._values: dict[str, Any] = {}
        known = {_same_key(key): key for key in keys}
        for written, value in table.items():
            key = known.get(_same_key(written)) or other_names(written)
            if not known:
                raise self.wrong(excerpt(written), "after_end")
            if key is None:
                for meant in get_close_matches(written.lower(), known.values(), n=1):
                    raise self.wrong(excerpt(written), "mistyped", meant=meant)
                raise self.wrong(excerpt(written), "unknown", known=", ".join(known.values()))
            if key in self._values:
                raise self.wrong(key, "twice")
            self._values[key] = value

    def has(self, key: str) -> bool:
        return key in self._values

    def wrong(self, key: str, cause: str, **params: Param) -> Malformed:
        return Malformed(f"prep.field.{cause}", place=self._path + key, **params)

    def text(self, key: str, most: int = NAME_LENGTH, *, lines: bool = False) -> str:
        value = self._values.get(key, "")
        if type(value) is int:
            value = str(value)
        if not isinstance(value, str):
            raise self.wrong(key, "not_text")
        text = value.strip() if lines else " ".join(filter(None, map(str.strip, value.split("\n"))))
        try:
            Length(most, lines).check(key, text)
        except Malformed:
            cause = "too_long" if len(text) > most else "unprintable"
            raise self.wrong(key, cause, most=most) from None
        return text

    def needed(self, key: str) -> str:
        if text := self.text(key):
            return text
        raise self.wrong(key, "missing")

    def flag(self, key: str) -> bool:
        answer = _YES_OR_NO.get(plain(str(self._values.get(key, False))))
        if answer is None:
            raise self.wrong(key, "not_flag")
        return answer

    def one(self, key: str, find: Callable[[str], T | None], known: Iterable[str]) -> T:
        """What `find` makes of the text. `known` is shown if it makes nothing of it."""
        return self._found(key, self.needed(key), find, known)

    def several(self, key: str, find: Callable[[str], T | None], known: Iterable[str]) -> list[T]:
        """The same for a list, or for one text with commas."""
        value = self._values.get(key, [])
        items = value
        if isinstance(value, str):
            # `Two of diamonds` is one item, and `clubs spades` two.
            parts = re.split("[,;/]", self.text(key, SENTENCE_LENGTH))
            items = [item for p in parts for item in ([p] if find(p.strip()) else p.split())]
        if not isinstance(items, list):
            raise self.wrong(key, "not_list")
        return [self._found(key, str(item).strip(), find, known) for item in items]

    def entry(
        self,
        key: str,
        keys: Iterable[str],
        other_names: Callable[[str], str | None] = lambda _: None,
    ) -> "Entry":
        table = self._values.get(key, {})
        if not isinstance(table, dict):
            raise self.wrong(key, "not_section")
        return Entry(table, keys, f"{self._path}{key} › ", other_names)

    def entries(self, key: str, keys: Iterable[str], most: int) -> list["Entry"]:
        value = self._values.get(key, [])
        tables = value if isinstance(value, list) else [value]
        if not all(isinstance(table, dict) for table in tables):
            raise self.wrong(key, "not_sections")
        if len(tables) > most:
            raise self.wrong(key, "too_many", most=most)
        return [Entry(t, keys, f"{self._path}{key} {n} › ") for n, t in enumerate(tables, 1)]

    def _found(
        self, key: str, text: str, find: Callable[[str], T | None], known: Iterable[str]
    ) -> T:
        found = find(text)
        if found is None:
            raise self.wrong(key, "not_one_of", text=excerpt(text), known=", ".join(known))
        return found
