"""A carrier's program, running: its output line by line, and its end."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from .carrier import Carrier

_TETHER = Path(__file__).with_name("tether.py")
_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_ENDING_SECONDS = 5
# Away from our terminal, so that Ctrl+C reaches the server alone and it can say goodbye first.
if sys.platform == "win32":
    _APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NO_WINDOW}
else:
    _APART: dict[str, Any] = {"start_new_session": True}


@asynccontextmanager
async def running(carrier: Carrier, port: int) -> AsyncIterator[AsyncIterator[str]]:
    """The lines that the program prints, until it ends. Leaving the block ends it."""
    # Our own settings hold keys and a database's password.
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("THDAW_")}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", "-S", str(_TETHER), carrier.program, *carrier.arguments(port)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=carrier.folder,
        env={**inherited, **carrier.environment},
        **_APART,
    )
    assert process.stdout
    try:
        yield _lines(process.stdout)
    finally:
        ending = asyncio.create_task(_end(process))
        try:
            await asyncio.shield(ending)
        except asyncio.CancelledError:
            # Sharing was stopped meanwhile, and must not say so before the program is gone.
            await ending
            raise


async def _end(process: asyncio.subprocess.Process) -> None:
    assert process.stdin
    process.stdin.close()
    try:
        await asyncio.wait_for(process.communicate(), _ENDING_SECONDS)
    except TimeoutError:
        _kill(process)


async def _lines(output: asyncio.StreamReader) -> AsyncIterator[str]:
    while not output.at_eof():
        # A line too long to hold is dropped.
        with suppress(ValueError):
            line = (await output.readline()).decode(errors="replace")
            if line := _COLOURS.sub("", line).strip():
                yield line


def _kill(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
