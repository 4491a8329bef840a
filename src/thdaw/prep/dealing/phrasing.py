"""Putting a campaign's own names into written prose, whatever their gender, number or shape.

A Target or a person is the subject of singular verbs, and nothing agrees with their gender. The
name of a defence or a Weak Point may be a whole sentence, so it follows a colon or is in quotes.
"""

import re
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from thdaw.words import LANGUAGES
from thdaw.words.catalogue import grammar_of
from thdaw.words.prose import upper_first

_PLACE = re.compile(r"(\b\w+ )?\{(\w+)\}(\.?)")
_SENTENCE_START = re.compile(r"(^|[.!?]\**\s|\n|[“«])$")
_MARKDOWN = re.compile(r"[\\*_~\[\]<]")
_ASIDE = re.compile(r"\s*([(:;]|\s[-–—]\s).*")
#: A comma that begins a description, and not the next name of a list.
_DESCRIPTION = re.compile(r",(?!(?: [A-Z]\w+,)* [A-Z]\w+ \S{1,3} [A-Z]\w+$).*")
_FIRST_WORD = re.compile(r"[^\W\d]+")
_WORD = re.compile(r"\w{1,4}’(?=\w{2})|\S+")


class Grammar(NamedTuple):
    #: What the tables call the House, with its article.
    house: str
    #: By the title, in lower case, that a name begins with.
    articles: Mapping[str, str]
    #: How a preposition and what follows it begin, and what that becomes.
    contractions: Mapping[str, str]
    #: The language writes a title in lower case after its article.
    lowers_titles: bool
    quotes: str
    #: Who stands in a sentence for several people, and for what is not shaped like a name.
    leader: str
    called: str
    #: Each of the lists of words that `grammar.toml` explains.
    words: Mapping[str, frozenset[str]]


def literal(text: str) -> str:
    """So that a name is never read as formatting."""
    return _MARKDOWN.sub(r"\\\g<0>", text)


def after_a_colon(language: str, name: str) -> str:
    """`She never sleeps.` is `she never sleeps`. A word that may be a name keeps its capital."""
    name = name.strip().rstrip(".,;: ") or name
    first = _FIRST_WORD.match(name)
    plain = first and first[0].lower() in grammar(language).words["plain"]
    return literal(name[0].lower() + name[1:] if plain and not name[1:2].isupper() else name)


def in_a_sentence(language: str, name: str) -> str:
    """`Commissario Dray (vende arresti)` is `il commissario Dray`, and `The Twins` is `the leader
    of the Twins`. What cannot be told to be a name is quoted.
    """
    rules, whole = grammar(language), name.strip().rstrip(". ") or name
    name = _DESCRIPTION.sub("", _ASIDE.sub("", whole)).strip() or whole
    words = _WORD.findall(name.replace("'", "’"))
    # A GM may write in another language than the reader's.
    shaped = [each for each in LANGUAGES if _is_a_name(grammar(each), words)]
    several = [each for each in shaped if _are_several(grammar(each), words)]
    if not shaped:
        return rules.called.replace("{name}", rules.quotes.replace(" ", literal(name)))
    phrase = literal(_with_its_article(rules, name))
    if not several:
        return phrase
    if language not in several or not _article(rules, phrase):
        phrase = rules.quotes.replace(" ", literal(name))
    leader = filled(language, rules.leader, {"name": phrase})
    return leader[0].lower() + leader[1:]


def _is_a_name(rules: Grammar, words: list[str]) -> bool:
    """A word in lower case may be a verb, unless it follows the first article or an `of`."""
    articles, links = rules.words["articles"], rules.words["links"]
    small = articles | links | rules.words["pairs"]
    if not words or words[-1][-1] in "?!…" or words[0].lower() in rules.words["pronouns"]:
        return False
    return all(
        not word[0].islower() or word in small or before.lower() in (links if at else articles)
        for at, (before, word) in enumerate(pairwise(words))
    )


def _are_several(rules: Grammar, words: list[str]) -> bool:
    words, known = [each.lower() for each in words], rules.words
    head = words[: next((at for at, it in enumerate(words) if at and it in known["links"]), None)]
    if not known["pairs"].isdisjoint(head[1:-1]):
        return True
    if len(head) > 1 and (head[0] in known["plural_articles"] or head[0] in known["numbers"]):
        return True
    if not known["groups"].isdisjoint(head):
        return True
    if head[0] not in known["articles"] or len(head) < 2 or head[1] in known["one_person"]:
        return False
    ends = tuple(known["plural_endings"])
    return head[-1] in known["numbers"] or (
        head[-1].endswith(ends) and not head[-1].endswith(tuple(known["singular_endings"]))
    )


def _article(rules: Grammar, name: str) -> str:
    start = name.casefold().replace("'", "’")
    spaced = (it if it.endswith("’") else f"{it} " for it in rules.words["articles"])
    return next((each for each in spaced if start.startswith(each)), "")


def with_a_small_article(language: str, name: str) -> str:
    """`Il vecchio Wick` is `il vecchio Wick`. It is for a name that is known to be one person's."""
    return _with_its_article(grammar(language), name)


def _with_its_article(rules: Grammar, name: str) -> str:
    first, space, rest = name.partition(" ")
    if article := rules.articles.get(first.casefold()):
        title = first.lower() if rest and rules.lowers_titles else first
        return article + title + space + rest
    article = _article(rules, name)
    return article + name[len(article) :]


def filled(language: str, text: str, names: Mapping[str, str]) -> str:
    """`di {target}` becomes `del commissario Dray`, and a sentence begins with a capital. The
    House is called by the name that `names` gives it, if any.
    """
    contractions = grammar(language).contractions
    if names.get("house"):
        text = _with_a_blank_for_the_house(language, text)

    def put(found: re.Match[str]) -> str:
        phrase = (found[1] or "") + names[found[2]]
        plain = phrase[:1].lower() + phrase[1:]
        for apart, joined in contractions.items():
            if found[1] and plain.startswith(apart):
                phrase = joined + plain[len(apart) :]
                break
        starts = _SENTENCE_START.search(text, 0, found.start())
        phrase = upper_first(phrase) if starts else phrase
        return phrase if phrase.endswith(("?", "!", "…")) else phrase + found[3]

    return _PLACE.sub(put, text)


def around(language: str, text: str, blank: str) -> list[str]:
    """Each stretch of a sentence that has this blank and no other."""
    if f"{{{blank}}}" not in text:
        return []
    ends = rf"(?<=[.!?])\s|(?:\b\w+ )?\{{(?!{blank}\}})\w+\}}"
    return [it for it in re.split(ends, _with_a_blank_for_the_house(language, text)) if "{" in it]


def _with_a_blank_for_the_house(language: str, text: str) -> str:
    pattern, apart = _mentions_of_the_house(language)
    return pattern.sub(lambda found: apart[found[0].lower()], text)


@cache
def _mentions_of_the_house(language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    """`del Banco` is `di {house}`."""
    rules = grammar(language)
    article, noun = rules.house.split()
    forms = {rules.house: "{house}"} | {
        joined + noun: f"{apart.split()[0]} {{house}}"
        for apart, joined in rules.contractions.items()
        if apart.endswith(f" {article} ")
    }
    either = "|".join(f"[{it[0]}{it[0].upper()}]{it[1:]}" for it in forms)
    return re.compile(rf"\b(?:{either})\b"), {it.lower(): new for it, new in forms.items()}


@cache
def grammar(language: str) -> Grammar:
    data = grammar_of(language)
    articles = {title: it for it, titles in data.pop("titles").items() for title in titles.split()}
    words = {name: frozenset(each.split()) for name, each in data.pop("words").items()}
    return Grammar(articles=articles, words=words, **data)
