"""Text files as people save them."""

import codecs
import re

from thdaw.rules.values.refusal import Malformed

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAMPLE_BYTES = 4096
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
# An accent or a curly quote in UTF-8, which no Western text spells by chance in Windows-1252.
_UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x90-\xa6]")
# Western words never have four accented letters in a row; Cyrillic and Greek read that way do.
_OTHER_ALPHABET = re.compile(rb"[\xc0-\xff]{4}")


def decode_text(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with `\\n` between lines.

    Raises `Malformed` for what is not text, is cut inside a letter, or could only be guessed.
    """
    encoding = _declared_encoding(data) or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = _decode_legacy(data, encoding, error)
    if _BINARY.search(text):
        raise Malformed("prep.file.not_text")
    # Old DOS tools end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x1a")
    # A file that was converted twice has two carriage returns a line. `re.sub` would take time
    # and memory out of all proportion on a file of nothing else.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _declared_encoding(data: bytes) -> str | None:
    """From the byte order mark or, without one, from where UTF-16 leaves its zero bytes."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 16 > len(sample):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_legacy(data: bytes, encoding: str, error: UnicodeDecodeError) -> str:
    if data.startswith(tuple(mark for mark, _ in _MARKS[:4])) and error.end >= len(data):
        raise Malformed("prep.file.cut")
    if encoding != "utf-8" or b"\x00" in data:
        raise Malformed("prep.file.not_text")
    is_utf8 = data.startswith(codecs.BOM_UTF8) or _UTF8_ACCENT.search(data)
    if is_utf8 and error.reason == "unexpected end of data":
        raise Malformed("prep.file.cut")
    if not is_utf8 and not _OTHER_ALPHABET.search(data):
        try:
            return data.decode("cp1252")
        except UnicodeDecodeError:
            pass
    raise Malformed("prep.file.unknown_encoding", line=data.count(b"\n", 0, error.start) + 1)
