"""The scripts' modules as one file, which spares a phone dozens of requests in a chain.

A host has no Node to do this. Only `import { a, b } from "./module.js";` and the export of a
function or a constant are understood, and anything else is refused.
"""

import re
from collections.abc import Mapping

_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "\./(\w+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(const|function|async function) (\w+))", re.MULTILINE)
_EITHER = re.compile(r"^(?:import|export)\b(?!\.meta).*", re.MULTILINE)

# Each module stops once, having handed out its functions, so that two can import each other's.
_MODULE = """(function* () {{
const _own = _exports["{name}"] = {{{functions}}};
yield;
{body}
Object.assign(_own, {{{constants}}});
}})(),
"""
_WHOLE = """const _exports = {{}};
const _modules = [
{modules}];
for (const each of [..._modules, ..._modules]) each.next();
"""


def joined(sources: Mapping[str, str], entry: str) -> str:
    """Each module keeps its own names, and they run in the order that a browser would choose."""
    begun: set[str] = set()
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        begun.add(name)
        for names, other in _IMPORT.findall(sources[name]):
            if other not in begun:
                add(other)
            at_hand = _exported(sources[other], constants=False)
            if other in modules:
                at_hand += _exported(sources[other], constants=True)
            for missing in set(re.findall(r"\w+", names)).difference(at_hand):
                raise ValueError(f"{other} has no {missing} by the time that {name} imports it")
        modules[name] = _enclosed(name, sources[name])

    add(entry)
    return _WHOLE.format(modules="".join(modules.values()))


def _exported(source: str, *, constants: bool) -> list[str]:
    return [name for kind, name in _EXPORT.findall(source) if (kind == "const") == constants]


def _enclosed(name: str, source: str) -> str:
    body = _EXPORT.sub("", _IMPORT.sub(r'const \1 = _exports["\2"];\n', source))
    if line := _EITHER.search(body):
        raise ValueError(f"{name} cannot be joined to the other scripts: {line[0]}")
    return _MODULE.format(
        name=name,
        body=body,
        functions=", ".join(_exported(source, constants=False)),
        constants=", ".join(_exported(source, constants=True)),
    )
