"""The server's log: one line an event, as text or JSON, on standard error.

No line has a token, a seat, a client's address or a request's body, so none can leak a secret or
say who paused the game.
"""

import json
import logging
from datetime import UTC, datetime

from .config import Config


class Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        level, event = record.levelname.lower(), record.getMessage().strip()
        fields = getattr(record, "fields", {})
        trace = self.formatException(record.exc_info) if record.exc_info else ""
        if self._as_json:
            line = {"time": time, "level": level, "event": event, **fields}
            return json.dumps(line | {"traceback": trace} if trace else line)
        details = "".join(f" {name}={json.dumps(value)}" for name, value in fields.items())
        return f"{time} {level} {event}{details}\n{trace}".rstrip()


def configure(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(as_json=config.log_format == "json"))
    level = logging.getLevelNamesMapping()[config.log_level.upper()]
    # Below warnings, uvicorn and websockets print addresses, headers and whole messages.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("thdaw").setLevel(level)
