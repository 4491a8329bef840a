"""Any picture that people bring, as one that is upright, scaled, and has nothing but pixels."""

import warnings
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from thdaw.errors import Invalid, TooLarge

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 30 * 1024 * 1024
#: A phone's camera has 12 to 64 million.
MOST_PIXELS = 65_000_000
#: Enough to zoom in on a map.
LONGEST_SIDE, LONGEST_SMALL_SIDE = 2048, 360
#: The mean greys beyond which a picture with a clear ground is lost on the felt, or on the page.
_DARK_INK, _LIGHT_INK = 55, 225
_PAPER, _SLATE = "#fffaf0", "#1c1510"
_FORMATS: tuple[str, ...] = ("JPEG", "PNG", "WEBP", "GIF")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


class Scaled(NamedTuple):
    whole: bytes
    #: For cards and lists.
    small: bytes
    width: int
    height: int


def media_type(data: bytes) -> str | None:
    """By its first bytes. `None` for anything that is not taken."""
    if data.startswith(b"\xff\xd8\xff"):
        return "image/jpeg"
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "image/png"
    if data.startswith((b"GIF87a", b"GIF89a")):
        return "image/gif"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "image/webp"
    return "image/heic" if data[4:8] == b"ftyp" and data[8:12] in _HEIF_BRANDS else None


def too_large() -> TooLarge:
    return TooLarge("writing.picture.too_large", megabytes=MOST_BYTES // 2**20)


def require_picture_file(data: bytes) -> None:
    """What can be told without decoding it."""
    if len(data) > MOST_BYTES:
        raise too_large()
    if media_type(data) is None:
        raise Invalid("writing.picture.not_one" if data else "writing.picture.empty")


def scaled(data: bytes) -> Scaled:
    """Slow work. An animation gives its first frame."""
    require_picture_file(data)
    try:
        image = _decoded(data)
    except (TooLarge, MemoryError):
        raise
    except Exception as error:
        # Each decoder has its own errors for a file that is cut short or lies about itself.
        raise Invalid("writing.picture.damaged") from error
    whole, size = _encoded(image), image.size
    image.thumbnail((LONGEST_SMALL_SIDE,) * 2)
    return Scaled(whole, _encoded(image), *size)


def _decoded(data: bytes) -> "Image":
    from PIL import Image, ImageOps

    formats = _FORMATS
    if media_type(data) == "image/heic":
        import pi_heif  # type: ignore[import-untyped]

        pi_heif.register_heif_opener(thumbnails=False)
        formats = ("HEIF",)
    too_many = TooLarge("writing.picture.too_many_pixels", millions=MOST_PIXELS // 10**6)
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(BytesIO(data), formats=formats)
    except Image.DecompressionBombError:
        raise too_many from None
    if opened.width * opened.height > MOST_PIXELS:
        raise too_many
    opened.draft(None, (LONGEST_SIDE,) * 2)
    ImageOps.exif_transpose(opened, in_place=True)
    image: Image.Image = opened
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 256).convert("L")
    if image.mode not in ("RGB", "L", "CMYK") or image.has_transparency_data:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE,) * 2, Image.Resampling.LANCZOS)
    if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    image = _legible(_in_srgb(image, opened.info.get("icc_profile")))
    return Image.frombytes(image.mode, image.size, image.tobytes())


def _legible(image: "Image") -> "Image":
    """A map in black or white ink gets a ground, as it is shown on dark and on light."""
    from PIL import Image, ImageStat

    if image.mode != "RGBA":
        return image
    ink = ImageStat.Stat(image.convert("L"), image.getchannel("A"))
    if not ink.count[0] or _DARK_INK < ink.mean[0] < _LIGHT_INK:
        return image
    ground = Image.new("RGBA", image.size, _PAPER if ink.mean[0] <= _DARK_INK else _SLATE)
    return Image.alpha_composite(ground, image).convert("RGB")


def _in_srgb(image: "Image", profile: bytes | None) -> "Image":
    """The profile goes with the rest of the metadata, and a phone's colours would fade."""
    from PIL import ImageCms

    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile)) if profile else None
        srgb = ImageCms.createProfile("sRGB")
        converted = source and ImageCms.profileToProfile(image, source, srgb, outputMode=mode)
    except (OSError, ImageCms.PyCMSError):
        converted = None
    return converted or image.convert(mode)


def _encoded(image: "Image") -> bytes:
    file = BytesIO()
    image.save(file, "WEBP" if image.mode == "RGBA" else "JPEG", quality=82)
    return file.getvalue()


def size_if_ours(data: bytes) -> tuple[int, int] | None:
    """Its width and height, if it is such as `scaled` makes: whole, still, and only pixels."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=("JPEG", "WEBP"))
        size = image.size
        if max(size) > LONGEST_SIDE or getattr(image, "n_frames", 1) > 1:
            return None
        # Every byte is still read, in a fraction of the time.
        image.draft(None, (1, 1))
        image.load()
    except MemoryError:
        raise
    except Exception:
        return None
    if image.format == "WEBP":
        ends = int.from_bytes(data[4:8], "little") + 8 == len(data)
        bare = not any(map(image.info.get, ("exif", "xmp", "icc_profile")))
    else:
        ends = data.endswith(b"\xff\xd9")
        bare = [name for name, _ in getattr(image, "applist", ())] == ["APP0"]
    return size if ends and bare else None
