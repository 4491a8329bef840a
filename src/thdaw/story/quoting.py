"""Someone's words inside our quotation marks."""

import re

from thdaw.words import Words

_QUOTATION = re.compile(r'“([^“”]*)”|«([^«»]*)»|"([^"]*)"')


def quotable(words: Words, text: object) -> str:
    """Its own quotation marks become the inner kind, and a pair around the whole of it goes."""
    plain, marks = str(text), words("print.chronicle.inner_quotes")
    if whole := _QUOTATION.fullmatch(plain):
        plain = _within(whole)
    return _QUOTATION.sub(lambda it: f"{marks[0]}{_within(it)}{marks[1]}", plain)


def _within(quotation: re.Match[str]) -> str:
    return "".join(quotation.groups(""))
