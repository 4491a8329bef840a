"""Runs a program for as long as our standard input stays open: `python tether.py PROGRAM ...`.

The system closes that pipe however the server ends, even if it is killed, so no tunnel is left
leading to a port that another program may take. It is run as a script, and imports nothing of ours.
"""

import os
import subprocess
import sys
import threading

_GRACE_SECONDS = 2


def main(command: list[str]) -> int:
    try:
        # With an input that never ends, since a service may hang up when it does.
        program = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=1, stderr=2)
    except OSError as error:
        print(error, file=sys.stderr)
        return 1
    threading.Thread(target=_end_with_our_input, args=[program], daemon=True).start()
    return program.wait()


def _end_with_our_input(program: "subprocess.Popen[bytes]") -> None:
    os.read(0, 1)
    program.terminate()
    # cloudflared would wait half a minute for its sockets to close.
    threading.Event().wait(_GRACE_SECONDS)
    program.kill()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
