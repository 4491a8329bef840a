"""What a carrier puts before its tunnels, on loopback: TLS, and a port for each name it gave."""

import asyncio
import re
import ssl
import subprocess
import threading
from contextlib import closing, suppress

_NO_TUNNEL = (
    b"HTTP/1.1 404 Not Found\r\nContent-Length: 14\r\nConnection: close\r\n\r\nno tunnel here"
)


async def _pour(source, sink):
    with closing(sink), suppress(OSError):
        while data := await source.read(65536):
            sink.write(data)
            await sink.drain()


class Edge:
    def __init__(self, folder):
        #: The loopback port of each address, such as `https://name.example.org`.
        self.tunnels = {}
        key, certificate = folder / "edge.key", folder / "edge.pem"
        request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=edge"
        subprocess.run(
            [*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
        )
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(certificate, key)

    async def _carry(self, from_visitor, to_visitor):
        with closing(to_visitor), suppress(OSError, EOFError, asyncio.CancelledError):
            head = await from_visitor.readuntil(b"\r\n\r\n")
            host = re.search(rb"(?im)^host: (\S+)", head)[1].decode()
            try:
                port = self.tunnels[f"https://{host}"]
                from_table, to_table = await asyncio.open_connection("127.0.0.1", port)
            except (KeyError, OSError):
                to_visitor.write(_NO_TUNNEL)
                return
            to_table.write(head)
            await asyncio.gather(_pour(from_visitor, to_table), _pour(from_table, to_visitor))

    async def _serve(self, listening):
        self._loop, self._ended = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._carry, "127.0.0.1", 0, ssl=self._tls)
        with closing(server):
            self.port = server.sockets[0].getsockname()[1]
            listening.set()
            await self._ended.wait()

    def __enter__(self):
        listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(listening)])
        self._thread.start()
        assert listening.wait(30)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._ended.set)
        self._thread.join()
