"""Random tokens and secrets, and digests."""

import hashlib
import secrets


def new_token() -> str:
    """A random mark of one version of something, for cache keys and ETags."""
    return secrets.token_hex(8)


def digest(value: object) -> str:
    """A short mark that changes with the value. It needs a `repr` that shows all that it holds."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def new_secret() -> str:
    """For a link that gives its holder a right. Store only its hash."""
    return secrets.token_urlsafe(24)


def hash_secret(secret: str) -> str:
    # A secret is 192 random bits: unlike a password, it needs no salt or slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()
