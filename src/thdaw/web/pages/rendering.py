"""Templates, in the reader's language."""

import json
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from thdaw import odds, rules, simulate
from thdaw.rules.engine import fields
from thdaw.rules.moves.creation import advances_for, suit_ability
from thdaw.rules.moves.undo import undone_versions
from thdaw.rules.values import cards, endings
from thdaw.words import LANGUAGES, Words, card_name, signed, words_for

from .reader import PREFERENCES, Reader

TEMPLATES = Path(__file__).parent.parent / "templates"


@cache
def environment(words: Words) -> Environment:
    """One for each language, so that macros need not be handed the words."""
    env = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    env.filters |= {
        "signed": signed,
        "pretty": cards.pretty,
        "suit": cards.SUIT_OF.__getitem__,
        "spoken": cache(lambda card: card_name(words, card)),
        "figure": lambda figure: odds.say_figure(words, figure),
        "command": lambda command: json.dumps(command.as_json()),
        "upper_first": lambda text: text[:1].upper() + text[1:],
    }
    env.globals |= {
        "t": words,
        "language": words.language,
        "languages": {each: words_for(each)("term.language") for each in LANGUAGES},
        "preferences": PREFERENCES,
        "rules": rules,
        "cards": cards,
        "endings": endings,
        "odds": odds,
        "fields": fields,
        "suit_ability": suit_ability,
        "undone_versions": undone_versions,
        "advances_for": advances_for,
        "deck_chart": lambda view: Markup(simulate.trail_chart(words, view) or ""),
    }
    for name in ("art", "ui", "forms", "moves"):
        env.globals[name] = env.get_template(f"macros/{name}.html").module
    return env


def render(reader: Reader, template: str, /, **values: object) -> str:
    return environment(reader.words).get_template(template).render(values)
