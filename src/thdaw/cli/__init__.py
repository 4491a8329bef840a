"""The command line. A command is a module with a Typer function `run`, listed in `app.py`."""

import gc
import sys
from typing import NoReturn

INTERRUPTED = 130


def main() -> NoReturn:
    # By default Python walks all that is loaded again and again, which is a sixth of a start.
    gc.set_threshold(50_000)
    try:
        # Imported here, so that an impatient Ctrl-C during start-up is as quiet as a later one.
        from .app import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
