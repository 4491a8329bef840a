"""uvicorn's WebSocket protocol, with a short way for the text that every move sends each seat."""

from struct import pack
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

# RFC 6455, 5.2: the only frame of a message, which is text.
_WHOLE_TEXT = 0x81


#: The ASGI extension by which `SocketProtocol.write_now` is offered to the application.
WRITE_NOW = "thdaw.write_now"


class SocketProtocol(WebSocketsSansIOProtocol):
    async def run_asgi(self) -> None:
        extensions: dict[str, Any] = self.scope["extensions"]
        extensions[WRITE_NOW] = self.write_now
        await super().run_asgi()

    def write_now(self, text: bytes) -> bool:
        """Sends UTF-8 to a client that is keeping up. If False, it must go the usual way."""
        if (
            self.handshake_complete
            and self.conn.state is OPEN
            and self.writable.is_set()
            and not (self.disconnected or self.close_sent or self.conn.extensions)
            and not self.transport.is_closing()
        ):
            self.transport.write(text_frame(text))
            return True
        return False


def text_frame(data: bytes) -> bytes:
    size = len(data)
    if size < 126:
        return pack("!BB", _WHOLE_TEXT, size) + data
    if size < 2**16:
        return pack("!BBH", _WHOLE_TEXT, 126, size) + data
    return pack("!BBQ", _WHOLE_TEXT, 127, size) + data
