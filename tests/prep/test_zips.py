"""A set-up zipped with its pictures, as people's computers zip them."""

import unicodedata
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from tests.support.campaigns import EXAMPLE
from tests.support.pictures import picture
from thdaw import prep
from thdaw.prep.setup_files import zipping
from thdaw.rules import Refusal
from thdaw.tables import creating
from thdaw.words import LANGUAGES, say_refusal, words_for

FILE = EXAMPLE.replace("shown = true", 'shown = true\npicture = "Niccolò.png"').encode()
PNG, OTHER = picture(), picture(colour="green")
WHOLE = {"setup.toml": FILE, "Niccolò.png": PNG}


def zip_of(files, method=ZIP_DEFLATED):
    """A name in bytes is written as it is, with no word on its encoding."""
    content, raw = BytesIO(), {}
    with ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            if isinstance(name, bytes):
                stand_in = str(len(raw)) * len(name)
                raw[stand_in], name = name, stand_in
            archive.writestr(name, data)
    data = content.getvalue()
    for stand_in, name in raw.items():
        data = data.replace(stand_in.encode(), name)
    return data


def with_header(data, offset, value):
    """Changes a field of the last file's line in the zip's list."""
    at = data.rindex(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


ON_A_MAC = unicodedata.normalize("NFD", "Città/Niccolò.png").encode()
ZIPS = {
    "plain": WHOLE,
    "a Mac's folder": {
        "Città/".encode(): b"",
        unicodedata.normalize("NFD", "Città/setup.toml").encode(): FILE,
        ON_A_MAC: PNG,
        "Citta/.DS_Store": b"\0",
        "__MACOSX/Citta/._setup.toml": b"\0\5",
    },
    "Windows": {
        b"Job\\SETUP.TOML.txt": FILE.decode().replace("\n", "\r\n").encode("utf-16"),
        "Job\\NICCOLÒ.PNG".encode("cp850"): PNG,
        b"Job\\Thumbs.db": b"\0",
        b"Job\\read me.txt": b"Have fun",
    },
    "a folder of pictures": {"./a.toml": FILE, "./art/Niccolò.png": PNG},
    "an older picture put aside": WHOLE | {"old/Niccolò.png": OTHER},
    "a film that nothing names": WHOLE | {"trailer.mp4": bytes(31 * 2**20)},
}


@pytest.mark.parametrize("name", ZIPS)
def test_a_zip_means_the_same_whoever_made_it(name):
    setup = prep.read_setup(zip_of(ZIPS[name]))
    assert setup == prep.read_setup(FILE, pictures={"Niccolò.png": PNG})
    assert setup.pictures == {"niccolò.png": PNG}


def test_it_is_written_as_a_zip_only_when_it_has_pictures():
    setup = prep.read_setup(zip_of(WHOLE))
    written = prep.write_setup(setup)
    assert ZipFile(BytesIO(written)).namelist() == ["setup.toml", "niccolò.png"]
    assert prep.read_setup(written) == setup
    assert prep.write_setup(prep.read_setup(EXAMPLE.encode())).startswith(b"# ")


REFUSED = {
    "no set-up file in this zip": lambda: zip_of({"campaign.json": b"{}"}),
    "either could be the set-up": lambda: zip_of(WHOLE | {"copy.toml": FILE}),
    "is not among the pictures": lambda: zip_of({"setup.toml": FILE, "lu.png": PNG}),
    "two different pictures": lambda: zip_of(
        {"a.toml": FILE, "a/Niccolò.png": PNG, "b/Niccolò.png": OTHER}
    ),
    "“../x.png” is a path": lambda: zip_of(WHOLE | {"../x.png": PNG}),
    "“art/../../x.png” is a path": lambda: zip_of(WHOLE | {"art/../../x.png": PNG}),
    "“/etc/x.png” is a path": lambda: zip_of(WHOLE | {b"/etc/x.png": PNG}),
    "“C:/art/x.png” is a path": lambda: zip_of(WHOLE | {b"C:\\art\\x.png": PNG}),
    "cannot be read as a picture": lambda: zip_of(WHOLE | {"Niccolò.png": b"<svg/>"}),
    "is too large": lambda: zip_of(WHOLE | {"Niccolò.png": bytes(31 * 2**20)}),
    "far too big": lambda: zip_of({"setup.toml": b" " * 5_000_001}),
    "unusual way": lambda: zip_of(WHOLE, ZIP_BZIP2),
    "has a password": lambda: with_header(zip_of(WHOLE), 8, b"\x01"),
    "damaged inside the zip": lambda: with_header(zip_of(WHOLE), 24, (9).to_bytes(4, "little")),
    "was cut short": lambda: zip_of(WHOLE)[:-30],
}


@pytest.mark.parametrize("said", REFUSED)
def test_a_wrong_zip_is_refused_with_the_cause(said):
    with pytest.raises(Refusal) as refused:
        creating.from_file(REFUSED[said]())
    assert said in say_refusal(words_for("en"), refused.value)
    assert all(say_refusal(words_for(language), refused.value) for language in LANGUAGES)


@pytest.mark.parametrize(
    ("limit", "code"), [("MOST_FILES", "too_many"), ("MOST_UNPACKED_BYTES", "too_large")]
)
def test_a_zip_has_limits_as_a_whole(monkeypatch, limit, code):
    monkeypatch.setattr(zipping, limit, 1)
    with pytest.raises(Refusal) as refused:
        prep.read_setup(zip_of(WHOLE))
    assert refused.value.code == f"prep.zip.{code}"


def test_a_zip_with_any_byte_changed_is_read_rightly_or_refused():
    file = b'format="thdaw-setup"\nversion=2\nname="A"\ntarget={picture="a.png"}\n[end]'
    data = zip_of({"setup.toml": file, "a.png": b"bytes"})
    right = prep.read_setup(data)
    for at in range(len(data)):
        for byte in {0, 255, data[at] ^ 1} - {data[at]}:
            with suppress(Refusal):
                assert prep.read_setup(data[:at] + bytes([byte]) + data[at + 1 :]) == right
