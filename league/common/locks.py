"""A lock that threads and processes share. The system frees it if its holder dies."""

import os
import threading
from typing import IO

from django.core.files import locks


def lock_file(path: str | os.PathLike[str], seconds: float | None = None) -> IO[bytes]:
    """Wait for the lock, or raise TimeoutError. It is held until the file returned is closed."""
    # Only for reading, so that a lock file that root made shuts nobody out.
    file = os.fdopen(os.open(path, os.O_RDONLY | os.O_CREAT, 0o644), "rb", buffering=0)
    if locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
        return file
    # The system's wait has no time limit, so a thread does it, with its own handle on the lock.
    waiter = threading.Thread(target=_wait, args=[os.dup(file.fileno())], daemon=True)
    waiter.start()
    waiter.join(seconds)
    if waiter.is_alive():
        file.close()
        raise TimeoutError(f"{path} is still locked.")
    return file


def _wait(handle: int) -> None:
    try:
        locks.lock(handle, locks.LOCK_EX)
    finally:
        os.close(handle)
