"""How large a set-up may be."""

from thdaw.errors import TooLarge
from thdaw.rules import Malformed
from thdaw.story import pictures

from .lenient_toml import excerpt

MOST_BYTES = 5_000_000
#: In a zip, counting its folders and whatever a Mac adds.
MOST_FILES = 20_000
MOST_UNPACKED_BYTES = 300 * 2**20


def too_big() -> Malformed:
    return Malformed("prep.setup.too_big", most=MOST_BYTES // 1000)


def picture_too_large(name: str) -> TooLarge:
    return TooLarge(
        "prep.picture.too_large",
        text=excerpt(name),
        megabytes=pictures.MOST_BYTES // 2**20,
        millions=pictures.MOST_PIXELS // 10**6,
    )
