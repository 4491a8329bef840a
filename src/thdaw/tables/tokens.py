"""Secrets and ids. Only digests of tokens are stored."""

import base64
import hashlib
import hmac
import re
import secrets

from thdaw.store import Key, KeyKind

# Easy to read aloud, with no look-alikes and nothing that a shell or a URL minds.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
TABLE_ID = re.compile("[a-z0-9]{1,32}")
_TOKEN_BYTES = 20


def new_id(length: int = 10) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def _spelled(secret: bytes) -> str:
    # Letters and digits only: chat programs cut a link that ends in `-` or `_`.
    return base64.b32encode(secret[:_TOKEN_BYTES]).decode().lower()


def digest(text: str) -> str:
    """A token has 160 random bits, so a fast hash is enough."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def for_seat(seat: str) -> tuple[str, Key]:
    token = _spelled(secrets.token_bytes(_TOKEN_BYTES))
    return token, Key(digest(token), "seat", seat)


def derive(parent: str, kind: KeyKind, epoch: str | None = None) -> tuple[str, Key]:
    """A token that the holder of `parent` can be shown again, though it is stored nowhere."""
    epoch = epoch or secrets.token_hex(16)
    token = _spelled(hmac.digest(parent.encode(), f"{kind} {epoch}".encode(), "sha256"))
    return token, Key(digest(token), kind, parent=digest(parent), epoch=epoch)


def link(base_url: str, table_id: str, token: str) -> str:
    """Browsers never send what follows `#`, so the token reaches no log and no Referer."""
    return f"{base_url}/t/{table_id}/enter#{token}"
