"""Putting a campaign's own names into written prose, with the articles that they need."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from thdaw.words import LOCALES

_PLACE = re.compile(r"(\b\w+ )?\{(\w+)\}")
_SENTENCE_START = re.compile(r"(^|[.!?]\**\s|\n|[“«])$")
_MARKDOWN = re.compile(r"[\\*_~\[\]<]")
_ASIDE = re.compile(r"\s*[(,].*")


class _Grammar(NamedTuple):
    #: By the title, in lower case, that a name begins with.
    articles: Mapping[str, str]
    #: How a preposition and what follows it begin, and what that becomes.
    contractions: Mapping[str, str]
    #: The language writes a title in lower case after its article.
    lowers_titles: bool


def literal(text: str) -> str:
    """So that a name is never read as formatting."""
    return _MARKDOWN.sub(r"\\\g<0>", text)


def in_a_sentence(language: str, name: str) -> str:
    """`Commissario Dray (vende arresti)` is `il commissario Dray`."""
    grammar, name = _grammar(language), _ASIDE.sub("", name).strip() or name
    first, space, rest = name.partition(" ")
    if article := grammar.articles.get(first.casefold()):
        title = first.lower() if rest and grammar.lowers_titles else first
        return article + title + space + rest
    for article in sorted(set(grammar.articles.values())):
        if name.casefold().replace("'", "’").startswith(article):
            return article + name[len(article) :]
    return name


def filled(language: str, text: str, names: Mapping[str, str]) -> str:
    """`di {target}` becomes `del commissario Dray`, and a sentence begins with a capital."""
    contractions = _grammar(language).contractions

    def put(found: re.Match[str]) -> str:
        phrase = (found[1] or "") + names[found[2]]
        plain = phrase[:1].lower() + phrase[1:]
        for apart, joined in contractions.items():
            if found[1] and plain.startswith(apart):
                phrase = joined + plain[len(apart) :]
                break
        starts = _SENTENCE_START.search(text, 0, found.start())
        return phrase[:1].upper() + phrase[1:] if starts else phrase

    return _PLACE.sub(put, text)


@cache
def _grammar(language: str) -> _Grammar:
    path = LOCALES / language / "tables" / "missions" / "grammar.toml"
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    articles = {title: it for it, titles in data["titles"].items() for title in titles.split()}
    return _Grammar(articles, data["contractions"], data["lowers_titles"])
