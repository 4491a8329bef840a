"""Figures in the reader's language."""

from functools import lru_cache

from thdaw.words import Words

from .figures import Figure


def say_figure(words: Words, figure: Figure, digits: int = 0) -> str:
    """`41%`, `+12%` or `1.3` cards, or a word where the `odds` setting allows no more."""
    if figure.value is None:
        return words(f"odds.{figure.kind}.{figure.band}")
    if figure.kind == "cards":
        return say_number(words, figure.value, digits + 1)
    if figure.kind == "gain":
        return say_gain(words, figure.value, digits)
    return say_chance(words, figure.value, digits)


def say_chance(words: Words, chance: float, digits: int = 0) -> str:
    """A percentage. Only the impossible is 0%, and only the certain 100%."""
    least = 10.0**-digits
    if 0 < chance * 100 < least:
        return f"<{say_number(words, least, digits)}%"
    if 100 - least < chance * 100 < 100:
        return f">{say_number(words, 100 - least, digits)}%"
    return f"{say_number(words, chance * 100, 0 if chance in (0, 1) else digits)}%"


def say_gain(words: Words, gain: float, digits: int = 0) -> str:
    points = round(gain * 100, digits)
    return f"{'−' if points < 0 else '+'}{say_number(words, abs(points), digits)}%"


def say_number(words: Words, number: float, digits: int = 0) -> str:
    return _formatted(words, round(number, digits), digits)


@lru_cache(maxsize=4096)
def _formatted(words: Words, number: float, digits: int) -> str:
    from babel.numbers import format_decimal

    return format_decimal(number, f"#,##0.{'0' * digits}".rstrip("."), locale=words.locale)
