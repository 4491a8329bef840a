"""Tables of plain values as TOML, laid out as people write it."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import tomlkit

from .languages import Versions

#: The key of a comment, which goes on a line of its own.
COMMENT = "#"


class Remarked(NamedTuple):
    """A value with a comment after it."""

    value: str
    remark: str


def toml_of(table: Mapping[str, Any]) -> str:
    """A dictionary is a section, a list is one for each item, and a tuple is an array."""
    return "\n".join(_lines(table, "")) + "\n"


def _lines(table: Mapping[str, Any], path: str) -> Iterator[str]:
    for key, value in table.items():
        if key == COMMENT:
            yield f"# {value}"
        elif isinstance(value, Versions):
            yield from (f"{key}.{id} = {_value(it)}" for id, it in value.by_language.items())
        elif not isinstance(value, dict | list):
            yield f"{key} = {_value(value)}"
    for key, value in table.items():
        if isinstance(value, dict):
            yield from ("", f"[{path}{key}]", *_lines(value, f"{path}{key}."))
        elif isinstance(value, list):
            for each in value:
                yield from ("", f"[[{path}{key}]]", *_lines(each, f"{path}{key}."))


def _value(value: object) -> str:
    if isinstance(value, Remarked):
        return f"{_value(value.value)} # {value.remark}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    if not isinstance(value, str):
        return str(value).lower()
    text = value.replace("\r\n", "\n").replace("\r", "\n")
    if "\n" in text:
        # TOML drops a line break after the opening quotes, and some versions of tomlkit double it.
        quoted = tomlkit.string(f"{text}\n", multiline=True).as_string()
        return f"{quoted[:3]}\n{quoted[3:]}"
    return tomlkit.string(text).as_string()
