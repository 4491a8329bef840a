"""The catalogues: `locales/<language>/<area>.toml`, looked up as `<area>.<key>`."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .contractions import Contractions

if TYPE_CHECKING:
    from babel import Locale

LOCALES = Path(__file__).parent.parent / "locales"
DEFAULT_LANGUAGE = "en"
LANGUAGES = tuple(sorted(terms.parent.name for terms in LOCALES.glob("*/term.toml")))
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc]")


class Words:
    """One language. `words("term.suit.clubs")` is a text, with its `{parameters}` filled in.

    A key with the sub-keys `one` and `other` is chosen by the parameter `count`.
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self._areas: dict[str, dict[str, str]] = {}
        self._plain: dict[str, str] = {}

    def __call__(self, key: str, /, **params: object) -> str:
        if params:
            return self._filled(key, params)
        text = self._plain.get(key)
        if text is None:
            text = self._plain[key] = self._filled(key, params)
        return text

    def _filled(self, key: str, params: Mapping[str, object]) -> str:
        texts = self.area(key.partition(".")[0])
        text = texts.get(key)
        if text is None:
            count = params.get("count")
            if not isinstance(count, int):
                raise KeyError(key)
            text = texts.get(f"{key}.{self.locale.plural_form(count)}") or texts[f"{key}.other"]
        if params and self._contractions.apply_to(text):
            text = self._contractions.made(text, params)
        return text.format_map(params)

    @cached_property
    def _contractions(self) -> Contractions:
        return Contractions(grammar_of(self.language)["contractions"])

    def apart(self, text: str) -> str:
        """Someone's text, to be joined to others. Only a page needs anything done to it."""
        return text

    def joined(self, between: str, texts: Iterable[str]) -> str:
        """Those that are not empty."""
        return between.join([self.apart(each) for each in texts if each])

    def has(self, key: str) -> bool:
        texts = self.area(key.partition(".")[0])
        return key in texts or f"{key}.other" in texts

    def area(self, name: str) -> Mapping[str, str]:
        """Every text of one file, read on first use so that commands start at once."""
        if name not in self._areas:
            source = (LOCALES / self.language / f"{name}.toml").read_text(encoding="utf-8")
            self._areas[name] = dict(_flatten(name, tomllib.loads(source)))
        return self._areas[name]

    @cached_property
    def locale(self) -> "Locale":
        from babel import Locale

        return Locale.parse(self.language)

    def listed(self, items: Sequence[str]) -> str:
        """`a, b and c`."""
        from babel.lists import format_list

        return items[0] if len(items) == 1 else format_list(items, locale=self.locale)


class PageWords(Words):
    """For a browser, where right-to-left words would trade places with their neighbours."""

    def apart(self, text: str) -> str:
        return text if text.isascii() or not _RIGHT_TO_LEFT.search(text) else f"\u2068{text}\u2069"

    def _filled(self, key: str, params: Mapping[str, object]) -> str:
        apart = {name: self.apart(it) if isinstance(it, str) else it for name, it in params.items()}
        return super()._filled(key, apart)

    def listed(self, items: Sequence[str]) -> str:
        return items[0] if len(items) == 1 else super().listed([*map(self.apart, items)])


def grammar_of(language: str) -> dict[str, Any]:
    path = LOCALES / language / "tables" / "missions" / "grammar.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}.{name}", value)
        else:
            yield f"{prefix}.{name}", value


@cache
def words_for(language: str) -> Words:
    return Words(language if language in LANGUAGES else DEFAULT_LANGUAGE)


@cache
def page_words_for(language: str) -> Words:
    return PageWords(words_for(language).language)


def choose_language(*wishes: str | None) -> str:
    return wished_language(*wishes) or DEFAULT_LANGUAGE


def wished_language(*wishes: str | None) -> str:
    """The first language that we have, from wishes such as `it_IT.UTF-8` or `de,it;q=0.8`."""
    for wish in wishes:
        for tag in re.split("[,:]", wish or ""):
            language = re.split("[-_.;@]", tag.strip().lower())[0]
            if language in LANGUAGES:
                return language
    return ""
