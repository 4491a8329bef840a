"""A picture with no room on its page waits for the next, and the text after it fills this one."""

from reportlab.platypus import Flowable


class Floating(Flowable):
    """What `let_pass` holds back, if it `floats`."""

    def __init__(self, floats: bool) -> None:
        super().__init__()
        self.floats = floats
        self.no_room_on: int | None = None


class Barrier(Flowable):
    """Nothing from here on goes before a picture that waits."""

    _ZEROSIZE = True

    def draw(self) -> None:
        pass


def let_pass(flowables: list[Flowable], page: int) -> None:
    """Called as the first is about to be set."""
    match flowables[:2]:
        case Floating(floats=True) as picture, following:
            picture.no_room_on = picture.no_room_on or page
            if picture.no_room_on == page and not isinstance(following, Barrier):
                flowables[:2] = following, picture
