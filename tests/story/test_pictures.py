from pathlib import Path

import pytest
from PIL import Image, ImageCms

from tests.support.pictures import opened, picture
from thdaw.rules import Refusal
from thdaw.story.pictures import MOST_BYTES, scaled

#: 64 by 48, red at the top left, with a place in its EXIF and a quarter turn to make.
HEIC = Path(__file__).with_name("turned.heic").read_bytes()


def from_a_phone(format):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Secret phone"
    exif.get_ifd(0x8825)[1] = "N"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return picture(format, exif=exif, icc_profile=profile, comment=b"Secret place")


@pytest.mark.parametrize("data", [*map(from_a_phone, ("JPEG", "PNG", "WEBP")), HEIC])
def test_a_photograph_comes_out_upright_and_with_nothing_but_pixels(data):
    assert b"Secret" in data
    for file in scaled(data)[:2]:
        image = opened(file)
        assert (image.size, image.getpixel((40, 8))[0] > 200) == ((48, 64), True)
        assert b"Secret" not in file
        assert not image.getexif()
        assert not image.info.keys() & {"icc_profile", "comment", "xmp"}


@pytest.mark.parametrize(
    ("format", "mode"),
    [("GIF", "P"), ("PNG", "1"), ("PNG", "LA"), ("PNG", "I;16"), ("JPEG", "CMYK"), ("JPEG", "L")],
)
def test_every_kind_of_pixel_is_taken(format, mode):
    assert opened(scaled(picture(format, mode=mode)).whole).size == (64, 48)


def test_a_large_one_is_scaled_and_a_clear_one_stays_clear():
    whole, small, *size = scaled(picture(size=(100, 5000), transparency=(255, 0, 0)))
    assert (size, opened(small).height) == ([41, 2048], 360)
    assert opened(whole).getpixel((2, 2))[3] == 0


@pytest.mark.parametrize("ink", ["#000", "#333", "#fff"])
def test_a_drawing_in_black_or_white_ink_gets_a_ground_that_it_shows_on(ink):
    for file in scaled(picture(colour=ink, transparency=(255, 0, 0)))[:2]:
        assert opened(file).mode == "RGB"
        grey = opened(file).convert("L")
        assert abs(grey.getpixel((2, 2)) - grey.getpixel((60, 44))) > 180


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not_one"),
        (lambda: picture("TIFF"), "not_one"),
        (lambda: picture("JPEG", (600, 600))[:900], "damaged"),
        (lambda: HEIC[:200], "damaged"),
        (lambda: picture("JPEG") + bytes(MOST_BYTES), "too_large"),
        (lambda: b"GIF89a" + b"\x28\x23" * 2 + picture("GIF")[10:], "too_many_pixels"),
        (lambda: b"GIF89a" + b"\xff" * 4 + picture("GIF")[10:], "too_many_pixels"),
    ],
)
def test_anything_else_is_refused_with_its_cause(make, cause):
    with pytest.raises(Refusal) as refused:
        scaled(make())
    assert refused.value.code == f"writing.picture.{cause}"
