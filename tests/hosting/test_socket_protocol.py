import asyncio
from functools import partial

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.asyncio.client import connect
from websockets.frames import Frame, Opcode

from thdaw.web.socket_protocol import WRITE_NOW, SocketProtocol, text_frame


@pytest.mark.parametrize("size", [3, 125, 126, 127, 2**16 - 1, 2**16, 2**16 + 1])
def test_a_frame_is_the_librarys_own_on_each_side_of_each_length(size):
    text = "♣" + "x" * (size - 3)
    assert text_frame(text.encode()) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


@pytest.mark.anyio
async def test_sending_waits_for_a_client_that_does_not_read_and_fails_once_it_has_gone():
    sent, ended = 0, asyncio.get_running_loop().create_future()

    async def flood(scope, receive, send):
        nonlocal sent
        await receive()
        await send({"type": "websocket.accept"})
        try:
            while sent < 500:
                if not scope["extensions"][WRITE_NOW](b"x" * 100_000):
                    await send({"type": "websocket.send", "text": "x" * 100_000})
                sent += 1
        except OSError:
            ended.set_result("gone")
        else:
            ended.set_result("all sent")

    config = uvicorn.Config(flood, log_config=None, ws_per_message_deflate=False)
    protocol = partial(SocketProtocol, config, ServerState(), {})
    async with await asyncio.get_running_loop().create_server(protocol, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        client = await connect(f"ws://127.0.0.1:{port}", proxy=None, max_queue=1)
        assert await client.recv() == "x" * 100_000
        assert sent < 500
        client.transport.abort()
        assert await asyncio.wait_for(ended, 30) == "gone"
