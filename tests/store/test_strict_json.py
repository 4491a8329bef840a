import json
from random import Random

import pytest

from thdaw.errors import Invalid
from thdaw.store import json_shape, strict_json
from thdaw.words import LANGUAGES, say_refusal, words_for


def nested(dice, depth):
    """A value exactly this deep, whose texts are full of brackets, quotes and backslashes."""
    text = "".join(dice.choices('[]{}"\\,:é🐺', k=dice.randrange(6)))
    if not depth:
        return text
    inner = nested(dice, depth - 1)
    return dice.choice([[text, inner, 1], {text: inner, "n": None}])


@pytest.mark.parametrize("chunk", [1, 2, 3, 7, 1000])
def test_depth_is_measured_exactly_wherever_a_chunk_ends(monkeypatch, chunk):
    monkeypatch.setattr(json_shape, "_CHUNK", chunk)
    dice = Random(chunk)
    for escaped in (True, False) * 15:
        value = nested(dice, json_shape.DEEPEST)
        assert strict_json.parse(json.dumps(value, ensure_ascii=escaped)) == value
        with pytest.raises(Invalid, match="json_deep"):
            strict_json.parse(json.dumps([value], ensure_ascii=escaped))


def test_mangled_json_is_refused_in_words_or_read_as_the_standard_parser_reads_it():
    dice = Random(1)
    pieces = [*'[]{}",:\\ -.e0', "\\ud83d", "\\uDC3A", "NaN", "1e999", "9" * 20, "null", '"n":']
    read_whole = 0
    for _ in range(3000):
        text = json.dumps(nested(dice, dice.choice([2, 5, 31])))
        at, times = dice.randrange(len(text)), dice.choice([1, 1, 2, 2000])
        text = text[:at] + dice.choice(pieces) * times + text[at + dice.randrange(3) :]
        try:
            value = strict_json.parse(text)
        except Invalid as refusal:
            assert all(say_refusal(words_for(each), refusal).encode() for each in LANGUAGES)
        else:
            assert value == json.loads(text)
            assert json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
            read_whole += 1
    assert read_whole > 100
