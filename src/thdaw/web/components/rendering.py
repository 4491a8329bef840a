"""Finding a model's template, and keeping what it rendered."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from jinja2.ext import Extension
from jinja2.runtime import Context
from markupsafe import Markup, escape
from msgspec import Raw
from msgspec.json import encode

from thdaw.present.table.news import CARD_IN_TEXT
from thdaw.rules import SUITS
from thdaw.rules.engine.fields import NAME_LENGTH, NOTES_LENGTH, PARAGRAPH_LENGTH, SENTENCE_LENGTH
from thdaw.rules.values.cards import SUIT_OF, SYMBOLS, pretty, rank_of
from thdaw.story import markup, pictures
from thdaw.words import Words, card_name
from thdaw.words.prose import upper_first

from ..assets import asset_path
from .recent import Recent

FOLDER = Path(__file__).parent
#: Macros that take a few short texts, and that every card of play calls.
_REMEMBERED = {"art": ("card", "back", "suit", "chip", "icon"), "ui": ("opens", "suit_name")}
_NOT_AS_EMOJI = "\ufe0e"
_SUIT_OF_SYMBOL = {symbol: suit for suit, symbol in SYMBOLS.items()}


class Components:
    """For one language, at one address. Nothing else reaches a template but its model."""

    def __init__(self, words: Words, root: str) -> None:
        self._templates: dict[type, Template] = {}
        #: `render`, from memory if an equal model was shown lately. `None` shows nothing.
        self.show = Recent(self.render, Markup()).of
        #: The same as a JSON string, ready to go into a message.
        self.quoted = Recent(lambda model: Raw(encode(self._text(model))), Raw(b'""')).of
        self._paths = {
            path.stem: f"{path.parent.name}/{path.name}" for path in FOLDER.glob("*/*.html")
        }
        self._jinja = jinja = Environment(
            loader=FileSystemLoader(FOLDER),
            autoescape=True,
            undefined=StrictUndefined,
            auto_reload=False,
            extensions=[_Unindented],
        )
        jinja.context_class = _PlainCalls
        jinja.filters |= {
            "with_cards": _with_cards,
            "formatted": lambda text: Markup(markup.as_html(text)),
            "inline": lambda text: Markup(markup.as_inline_html(text)),
            "pretty": lambda card: pretty(card) + _NOT_AS_EMOJI,
            "rank": rank_of,
            "suit": SUIT_OF.__getitem__,
            "spoken": cache(lambda card: card_name(words, card)),
            "upper_first": upper_first,
        }
        jinja.globals = {
            "t": words,
            "show": self.show,
            "root": root,
            "asset": lambda name: root + asset_path(name),
            "range": range,
            "SUITS": SUITS,
            "LARGEST_PICTURE": pictures.MOST_BYTES,
            "LONGEST": {
                "name": NAME_LENGTH,
                "sentence": SENTENCE_LENGTH,
                "paragraph": PARAGRAPH_LENGTH,
                "notes": NOTES_LENGTH,
            },
        }
        for name in ("art", "ui", "forms"):
            macros = jinja.globals[name] = jinja.get_template(f"macros/{name}.html").module
            for each in _REMEMBERED.get(name, ()):
                setattr(macros, each, lru_cache(512, typed=True)(getattr(macros, each)))

    def render(self, model: Any) -> Markup:
        return Markup(self._text(model))

    def _text(self, model: Any) -> str:
        kind = type(model)
        template = self._templates.get(kind)
        if template is None:
            name = re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()
            template = self._templates[kind] = self._jinja.get_template(self._paths[name])
        fields = self._jinja.globals.copy()
        fields.update(zip(model._fields, model, strict=True))
        context = _PlainCalls(self._jinja, fields, template.name, {})
        return "".join(template.root_render_func(context)).strip()


components_for = cache(Components)


class _PlainCalls(Context):
    """Jinja asks each function whether it wants the context. None of ours does."""

    def call(self, function: Any, /, *args: Any, **named: Any) -> Any:
        if named:
            named.pop("_loop_vars", None)
            named.pop("_block_vars", None)
        return function(*args, **named)


class _Unindented(Extension):
    """Templates are laid out for people. Browsers need no indents, and no lines of Jinja alone."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^(\{%[^%]*%\})\n", r"\1", re.sub(r"(?m)^ +", "", source))


@lru_cache(maxsize=4096)
def _with_cards(text: str) -> Markup:
    def marked(card: re.Match[str]) -> str:
        return f'<b class="c {_SUIT_OF_SYMBOL[card[2]]}">{card[0]}{_NOT_AS_EMOJI}</b>'

    return Markup(CARD_IN_TEXT.sub(marked, str(escape(text))))
