"""Requests take turns on as few threads as will do.

Python runs one thread at a time, and threads that all have work spend much of it handing over.
So another is started only for each request that is taking long, such as an import.
"""

import threading
import time
from typing import Any

from django.db import connections
from waitress.task import ThreadedTaskDispatcher

LONG_SECONDS = 0.1
MOST_THREADS = 12


class Turns(ThreadedTaskDispatcher):
    def __init__(self, fewest_threads: int) -> None:
        super().__init__()
        self.began: dict[Turn, float] = {}
        self._fewest = fewest_threads
        self._stopping = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self.set_thread_count(fewest_threads)
        self._watcher.start()

    def add_task(self, task: Any) -> None:
        turn: Any = Turn(task, self.began)
        super().add_task(turn)

    def handler_thread(self, thread_no: int) -> None:
        try:
            super().handler_thread(thread_no)
        finally:
            connections.close_all()  # or each thread that ends leaves its own open

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        self._stopping.set()
        self._watcher.join()
        return super().shutdown(cancel_pending, timeout)

    def _watch(self) -> None:
        while not self._stopping.wait(LONG_SECONDS / 2):
            long_ago = time.monotonic() - LONG_SECONDS
            slow = sum(began < long_ago for began in self.began.copy().values())
            self.set_thread_count(min(self._fewest + slow, MOST_THREADS))


class Turn:
    """One request, which is listed in `began` while it is being answered."""

    def __init__(self, task: Any, began: dict["Turn", float]) -> None:
        self._task, self._began = task, began

    def service(self) -> None:
        self._began[self] = time.monotonic()
        try:
            self._task.service()
        finally:
            del self._began[self]

    def cancel(self) -> None:
        self._task.cancel()
