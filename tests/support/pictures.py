"""Picture files, made on the spot."""

from io import BytesIO

from PIL import Image, ImageDraw


def picture(format="PNG", size=(64, 48), colour="#204060", mode="RGB", **saving):
    """Its top left quarter is red."""
    image = Image.new("RGB", size, colour)
    ImageDraw.Draw(image).rectangle((0, 0, size[0] // 2, size[1] // 2), "#f00")
    file = BytesIO()
    image.convert(mode).save(file, format, **saving)
    return file.getvalue()


def opened(data):
    return Image.open(BytesIO(data))
