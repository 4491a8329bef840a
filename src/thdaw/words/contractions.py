"""Where a language joins a preposition to the article that a name begins with."""

import re
from collections.abc import Mapping

_BLANK = re.compile(r"\b(\w+) \{(\w+)\}")


def contracted(template: str, params: Mapping[str, object], table: Mapping[str, str]) -> str:
    """`a {who}` with `Il vecchio Teasel` is `al vecchio Teasel`. The rest is left to be filled."""

    def put(found: re.Match[str]) -> str:
        preposition, name = found[1], params.get(found[2])
        if not isinstance(name, str):
            return found[0]
        plain = f"{preposition} {name}".lower().replace("'", "’")
        for apart, joined in table.items():
            if plain.startswith(apart) and plain != apart:
                rest = name[len(apart) - len(preposition) - 1 :]
                return preposition[0] + joined[1:] + rest.replace("{", "{{").replace("}", "}}")
        return found[0]

    return _BLANK.sub(put, template)
