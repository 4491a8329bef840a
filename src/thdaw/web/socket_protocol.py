"""uvicorn's WebSocket protocol, with a short way for the text that every move sends each seat."""

from struct import pack

from uvicorn._types import ASGISendEvent
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

# RFC 6455, 5.2: the only frame of a message, which is text.
_WHOLE_TEXT = 0x81


class SocketProtocol(WebSocketsSansIOProtocol):
    async def send(self, message: ASGISendEvent) -> None:
        """All but plain text to a client that is keeping up goes the usual way."""
        if (
            message["type"] == "websocket.send"
            and (text := message.get("text")) is not None
            and self.conn.state is OPEN
            and self.writable.is_set()
            and not (self.disconnected or self.close_sent or self.conn.extensions)
        ):
            self.transport.write(text_frame(str(text)))
        else:
            await super().send(message)


def text_frame(text: str) -> bytes:
    data = text.encode()
    size = len(data)
    if size < 126:
        return pack("!BB", _WHOLE_TEXT, size) + data
    if size < 2**16:
        return pack("!BBH", _WHOLE_TEXT, 126, size) + data
    return pack("!BBQ", _WHOLE_TEXT, 127, size) + data
