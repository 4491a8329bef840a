"""Secrets and ids. Of a seat's token only the digest is stored."""

import base64
import hashlib
import hmac
import re
import secrets

from thdaw.store import Key, KeyKind

# Easy to read aloud, with no look-alikes and nothing that a shell or a URL minds.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
TABLE_ID = re.compile("[a-z0-9]{1,32}")
_TOKEN_BYTES, _TOKEN_LENGTH = 20, 32
_KEPT = "kept "


def new_id(length: int = 10) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def _spelled(secret: bytes) -> str:
    # Letters and digits only: chat programs cut a link that ends in `-` or `_`.
    return base64.b32encode(secret[:_TOKEN_BYTES]).decode().lower()


def digest(text: str) -> str:
    """A token has 160 random bits, so a fast hash is enough."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def new_token() -> str:
    return _spelled(secrets.token_bytes(_TOKEN_BYTES))


def found_in(text: str) -> str:
    """The token that a text starts with. Chat programs stick full stops and more onto a link."""
    return text[:_TOKEN_LENGTH].lower()


def for_seat(seat: str, token: str | None = None) -> tuple[str, Key]:
    token = token or new_token()
    return token, Key(digest(token), "seat", seat)


def derive(parent: str, purpose: str, salt: str) -> str:
    """The same token each time, for whoever knows both `parent` and `salt`."""
    message = f"{purpose} {salt}".encode(errors="surrogatepass")
    return _spelled(hmac.digest(parent.encode(errors="surrogatepass"), message, "sha256"))


def kept(token: str, kind: KeyKind) -> Key:
    """A key from which `kept_in` gives its token back."""
    return Key(digest(token), kind, epoch=_KEPT + base64.b32decode(token.upper()).hex())


def kept_in(key: Key) -> str | None:
    if not key.epoch or not key.epoch.startswith(_KEPT):
        return None
    return _spelled(bytes.fromhex(key.epoch.removeprefix(_KEPT)))


def link(base_url: str, table_id: str, token: str) -> str:
    """Browsers never send what follows `#`, so the token reaches no log and no Referer."""
    return f"{base_url}/t/{table_id}/enter#{token}"
