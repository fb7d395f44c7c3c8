import secrets


def new_token() -> str:
    """A random mark of one version of something, for cache keys and ETags."""
    return secrets.token_hex(8)
