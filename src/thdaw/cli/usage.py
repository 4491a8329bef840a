"""Every kind of bad input, as one line in the reader's language.

Typer words its complaints in English only, and keeps their classes private. So they are told
apart here by what they carry.
"""

from difflib import get_close_matches
from typing import Any

import typer
from typer.core import TyperCommand

from thdaw.errors import system_reason
from thdaw.rules.values.refusal import Refusal
from thdaw.words import Words, say_refusal

from .shared import BadInput


def parse(command: TyperCommand, arguments: list[str]) -> Any:
    """The context in which `command` runs with these arguments."""
    try:
        context = command.make_context(command.name, list(arguments))
    except typer.BadParameter as error:
        raise _bad_value(command, error, arguments) from error
    except typer.TyperException as error:
        raise _bad_option(command, getattr(error, "option_name", "")) from error
    if context.args:
        raise BadInput("cli.error.extra_argument", text=context.args[0], command=command.name)
    return context


def explain(words: Words, error: Exception) -> str:
    if isinstance(error, BadInput):
        return words(error.key, **error.params)
    if isinstance(error, Refusal):
        return say_refusal(words, error)
    if isinstance(error, MemoryError):
        return words("cli.error.memory")
    if isinstance(error, OSError):
        key = "cli.error.os.other" if error.filename is None else "cli.error.os.file"
        return say_refusal(
            words, Refusal(key, path=str(error.filename), reason=system_reason(error))
        )
    return str(error)


def name_of(parameter: Any) -> str:
    """An option as it is typed, or an argument as the help shows it."""
    if parameter.param_type_name == "option":
        return str(max(parameter.opts, key=len))
    return str(parameter.metavar or parameter.name.upper())


def choices_of(parameter: Any) -> list[str]:
    choices = parameter.type_descriptor.choices or ()
    return [str(getattr(choice, "value", choice)) for choice in choices]


def _bad_option(command: TyperCommand, typed: str) -> BadInput:
    options = {name: each for each in command.params for name in each.opts if name[0] == "-"}
    if typed in options:
        if getattr(options[typed], "is_flag", False):
            return BadInput("cli.error.takes_no_value", option=typed)
        return BadInput("cli.error.needs_value", option=typed)
    for meant in get_close_matches(typed, options, n=1, cutoff=0.7):
        return BadInput("cli.error.mistyped_option", text=typed, meant=meant)
    return BadInput("cli.error.unknown_option", text=typed, command=command.name)


def _bad_value(command: TyperCommand, error: typer.BadParameter, arguments: list[str]) -> BadInput:
    parameter: Any = error.param
    assert error.ctx is not None
    typed = command.make_parser(error.ctx).parse_args(list(arguments))[0].get(parameter.name)
    option = name_of(parameter)
    if not isinstance(typed, str | list):
        return BadInput("cli.error.missing", option=option, command=command.name)
    given = {"option": option, "text": typed if isinstance(typed, str) else " ".join(typed)}
    if choices := choices_of(parameter):
        return BadInput("cli.error.not_a_choice", choices=", ".join(choices), **given)
    if parameter.type_descriptor.is_path:
        return BadInput("cli.error.bad_path", **given)
    if parameter.min is not None and parameter.max is not None:
        return BadInput("cli.error.out_of_range", low=parameter.min, high=parameter.max, **given)
    if parameter.min is not None:
        return BadInput("cli.error.too_low", low=parameter.min, **given)
    if parameter.type_descriptor.annotation is int:
        return BadInput("cli.error.not_whole", **given)
    return BadInput("cli.error.bad_value", **given)
