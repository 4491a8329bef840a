import pytest

from thdaw.prep import decode_text
from thdaw.rules.values.refusal import Malformed

TEXT = 'name = "Niccolò D’Amico"\nnotes = "È già “qui”…"\n'


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    assert decode_text(TEXT.replace("\n", newline).encode(encoding)) == TEXT


def test_cyrillic_and_emoji_survive_utf16_without_a_mark():
    text = 'name = "Волчья стая 🐺"\n'
    assert decode_text(text.encode("utf-16-le")) == text


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not_text"),
        (b"PK\x03\x04\x14\x00\x06\x00" + b"word/document.xml" * 9, "not_text"),
        (TEXT.encode("utf-16")[:-1], "cut"),
        ("ò è".encode()[:-1], "cut"),
        ('name = "Волчья стая"'.encode("cp1251"), "unknown_encoding"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, code):
    with pytest.raises(Malformed) as refused:
        decode_text(data)
    assert refused.value.code == f"prep.file.{code}"


def test_a_line_pasted_in_another_encoding_is_named():
    with pytest.raises(Malformed) as refused:
        decode_text(TEXT.encode() + 'genre = "città"\n'.encode("cp1252"))
    assert refused.value.params == {"line": 3}
