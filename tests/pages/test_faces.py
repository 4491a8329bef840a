"""The pictures on the face cards."""

import re
from urllib.parse import unquote
from xml.etree import ElementTree

from thdaw.web.assets import _files

FACE = re.compile(r'\.card\.\w+\.r[JQK] \{ background-image: url\("data:image/svg\+xml,([^"]+)"')


def test_the_twelve_faces_are_well_formed_and_differ_in_more_than_suit_and_colour():
    pictures = FACE.findall(_files()["style.css"].decode())
    figures = [ElementTree.fromstring(unquote(each)).find("{*}g") for each in pictures]
    outlines = {tuple(part.get("d") for part in figure.iter()) for figure in figures}
    assert len(pictures) == len(outlines) == 12
