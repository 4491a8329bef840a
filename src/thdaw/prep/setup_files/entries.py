"""Taking values out of a hand-written table, and naming the field when one is wrong."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from thdaw.rules import Malformed
from thdaw.rules.engine.fields import NAME_LENGTH, NOTES_LENGTH, SENTENCE_LENGTH, Length
from thdaw.rules.values.refusal import Param
from thdaw.words import DEFAULT_LANGUAGE, LANGUAGES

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
    key = plain(text).replace("defens", "defenc").replace("ities", "ity")
    return key.replace("ches", "ch").removesuffix("s")


def _label(number: int, table: Mapping[str, Any]) -> str:
    """Nobody counts to the fortieth dossier, but they can search for its id."""
    id = table.get("id")
    return f"{number} ({excerpt(id)})" if id and isinstance(id, str) else str(number)


class Entry:
    """One TOML table. Its keys match in any case, singular or plural. Its texts are read in
    `language`, where they have it.
    """

    def __init__(
        self,
        table: Mapping[str, Any],
        keys: Iterable[str],
        path: str = "",
        other_names: Callable[[str], str | None] = lambda _: None,
        language: str = DEFAULT_LANGUAGE,
    ) -> None:
        self._path, self.language = path, language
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

    def has_section(self, key: str) -> bool:
        """A table of fields, and not a text in several languages."""
        value = self._values.get(key)
        return isinstance(value, dict) and not any(plain(each) in LANGUAGES for each in value)

    def wrong(self, key: str, cause: str, **params: Param) -> Malformed:
        return Malformed(f"prep.field.{cause}", place=self._path + key, **params)

    def text(self, key: str, most: int = NAME_LENGTH, *, lines: bool = False) -> str:
        texts = self.versions(key, most, lines=lines)
        return texts[0] if texts else ""

    def versions(self, key: str, most: int = NAME_LENGTH, *, lines: bool = False) -> list[str]:
        """A text in each language that it has, the wanted one first."""
        if not isinstance(self._values.get(key), dict):
            return list(filter(None, [self._single(key, most, lines)]))
        by_language = self.entry(key, LANGUAGES)
        order = dict.fromkeys((self.language, DEFAULT_LANGUAGE, *LANGUAGES))
        return list(filter(None, (by_language._single(each, most, lines) for each in order)))

    def notes(self, key: str) -> str:
        return self.text(key, NOTES_LENGTH, lines=True)

    def number(self, key: str, least: int, most: int, default: int) -> int:
        text = str(self._values.get(key, default)).strip()
        found = re.fullmatch(r"([0-9]{1,9})(?:[.,]0+)?", text)
        if not found or not least <= int(found[1]) <= most:
            raise self.wrong(key, "not_number", least=least, most=most)
        return int(found[1])

    def _single(self, key: str, most: int, lines: bool) -> str:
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
        return Entry(table, keys, f"{self._path}{key} › ", other_names, self.language)

    def entries(self, key: str, keys: Iterable[str], most: int) -> list["Entry"]:
        value = self._values.get(key, [])
        tables = value if isinstance(value, list) else [value]
        if not all(isinstance(table, dict) for table in tables):
            raise self.wrong(key, "not_sections")
        if len(tables) > most:
            raise self.wrong(key, "too_many", most=most)
        return [
            Entry(table, keys, f"{self._path}{key} {_label(n, table)} › ", language=self.language)
            for n, table in enumerate(tables, 1)
        ]

    def _found(
        self, key: str, text: str, find: Callable[[str], T | None], known: Iterable[str]
    ) -> T:
        found = find(text)
        if found is None:
            raise self.wrong(key, "not_one_of", text=excerpt(text), known=", ".join(known))
        return found
