"""Where a language joins a preposition to the article that a name begins with."""

import re
from collections.abc import Mapping
from functools import cache

_BLANK = re.compile(r"\b(\w+) \{(\w+)\}")


class Contractions:
    def __init__(self, table: Mapping[str, str]) -> None:
        self._table = table
        prepositions = {apart.split()[0] for apart in table}
        #: Whether a text of the catalogues has a blank after one, as few do.
        self.apply_to = cache(
            lambda text: any(word.lower() in prepositions for word, _ in _BLANK.findall(text))
        )

    def made(self, template: str, params: Mapping[str, object]) -> str:
        """`a {who}` with `Il vecchio Wick` is `al vecchio Wick`. The rest is left to be filled."""

        def put(found: re.Match[str]) -> str:
            preposition, name = found[1], params.get(found[2])
            if not isinstance(name, str):
                return found[0]
            plain = f"{preposition} {name}".lower().replace("'", "’")
            for apart, joined in self._table.items():
                if plain.startswith(apart) and plain != apart:
                    rest = name[len(apart) - len(preposition) - 1 :]
                    return preposition[0] + joined[1:] + rest.replace("{", "{{").replace("}", "}}")
            return found[0]

        return _BLANK.sub(put, template)
