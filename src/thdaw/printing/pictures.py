"""A table's pictures on a page."""

from io import BytesIO
from typing import Any, NamedTuple

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from .look import PALE_BRASS

#: About 160 to the inch, which keeps a book of 200 pictures small enough to send.
_PIXELS_A_POINT = 2.2


class _Jpeg(ImageReader):
    """ReportLab embeds the file as it is, but would decode and keep its pixels only to name it."""

    _dataA = None

    def __init__(self, file: bytes) -> None:
        super().__init__(BytesIO(file))
        self._file = file

    def getRGBData(self) -> bytes:
        return self._file


class Fitted(NamedTuple):
    jpeg: bytes
    width: float
    height: float

    def draw(self, canvas: Any, x: float, y: float) -> None:
        canvas.drawImage(_Jpeg(self.jpeg), x, y, self.width, self.height)
        canvas.setStrokeColor(PALE_BRASS)
        canvas.setLineWidth(0.6)
        canvas.rect(x, y, self.width, self.height)


def fitted(
    data: bytes | None, width: float, height: float, *, crop: bool = False, fine: bool = False
) -> Fitted | None:
    """Within this size or, cropped, filling it. One that is missing or damaged is left out."""
    density = _PIXELS_A_POINT * (1.6 if fine or crop else 1)
    pixels = round(width * density), round(height * density)
    try:
        opened = Image.open(BytesIO(data or b""), formats=("JPEG", "WEBP", "PNG"))
        # A small picture is not blown up past a point for each pixel.
        scale = min(width / opened.width, height / opened.height, 1)
        size = (width, height) if crop else (opened.width * scale, opened.height * scale)
        opened.draft("RGB", pixels)
        image: Image.Image = opened.convert("RGBA" if opened.has_transparency_data else "RGB")
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    if crop:
        # A face is seldom in the lower half.
        image = ImageOps.fit(image, pixels, centering=(0.5, 0.3))
    image.thumbnail(pixels)
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    file = BytesIO()
    image.save(file, "JPEG", quality=80)
    return Fitted(file.getvalue(), *size)
