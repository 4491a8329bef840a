"""Jobs for the slow queue. A worker must be able to import them, which it cannot a test's own."""

import os
import threading

from thdaw import slow
from thdaw.errors import Invalid


def endless(marker):
    marker.with_suffix(".draft").write_text(str(os.getpid()))
    marker.with_suffix(".draft").rename(marker)
    slow.report(1, 4)
    threading.Event().wait()


def noisy():
    print("a library's chatter", flush=True)
    return "the result"


def refusing():
    raise Invalid("server.json_deep", most=32)


def out_of_memory():
    raise MemoryError
