"""How much one process allows. Each is far above what a club uses, and is a setting."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    body_bytes: int = 256 * 1024
    # A long campaign's moves take 5 MB, which leaves room for 600 pictures.
    table_bytes: int = 128 * 1024 * 1024
    # The export of a full table, whose pictures are a third larger in base64.
    import_bytes: int = 200 * 1024 * 1024
    # A whole club may share one address. Ten seconds' worth may come at once.
    requests_per_second: int = 200
    tables_per_hour: int = 60
    # Short codes that are typed in, right or wrong. Two minutes' worth may come at once.
    codes_per_minute: int = 10
    tables: int = 100_000
    sockets: int = 10_000
    sockets_per_address: int = 1000
    sockets_per_seat: int = 32
    simulations: int = 2
    imports: int = 4
    # Processes for PDFs, exports, imports and forecasts, and how many of those may run or wait.
    workers: int = 3
    jobs: int = 48
    # For a request's headers, its body, and a socket's first message.
    patience_seconds: int = 30
    heartbeat_seconds: int = 15
    # A table that nobody watches leaves memory after this long.
    idle_seconds: int = 300
