"""The processes of `serve`, on Linux.

Each worker is a waitress server on the same listening sockets. It answers the public, and hands
other work to a back room, which is another process. Python runs one thread at a time, so in one
process a crowd would slow a save, and a workbook would slow the crowd. The first process only
starts these, and replaces any that dies.
"""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from tempfile import SpooledTemporaryFile
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import connections

from league.config.errors import too_busy
from league.config.lanes import FILES, LANES, Lanes, lane_of
from league.config.server import run_waitress
from league.transfer.backup_thread import start_daily_backups

# Windows cannot fork, and macOS's own libraries may crash in a process that was forked.
CAN_FORK = sys.platform == "linux"
USUAL_CORES = 4
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
SECONDS_TO_FINISH, SECONDS_BEFORE_REPLACING = 5, 0.5
PIECE = 2**18  # bytes

logger = logging.getLogger(__name__)


def usual_workers() -> int:
    """One for every two cores. The back rooms need the others, and workers share no cache."""
    cores = min(len(os.sched_getaffinity(0)), USUAL_CORES) if CAN_FORK else 1
    return max(cores // 2, 1)


def stop_on_signals() -> None:
    """Make the first stop signal raise KeyboardInterrupt, and ignore later ones."""

    def stop(*_: object) -> None:
        for each in STOP_SIGNALS:
            signal.signal(each, lambda *_: None)
        raise KeyboardInterrupt

    for each in STOP_SIGNALS:
        signal.signal(each, stop)


def serve(application: WSGIApplication, sockets: Sequence[socket.socket], workers: int) -> None:
    """Answer requests until KeyboardInterrupt."""
    connections.close_all()  # no two processes may share one
    lanes = Lanes(application)
    if not CAN_FORK:
        start_daily_backups()
        run_waitress(lanes, sockets)
        return
    rooms = {lane.back_room: BackRoom(lanes) for lane in LANES if lane.back_room}

    def answer(request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        room = lane_of(request).back_room
        return rooms[room].ask(request, start) if room else lanes(request, start)

    def keep_room(name: str) -> None:
        if name == FILES.back_room:
            start_daily_backups()
        rooms[name].run()

    jobs = [partial(keep_room, name) for name in rooms]
    _keep_running([*jobs, *[partial(run_waitress, answer, sockets)] * workers])


def _keep_running(jobs: Sequence[Callable[[], None]]) -> None:
    """Run each job in its own process, and replace any that dies.

    Each process watches a pipe from this one, so they all stop even if this one is killed.
    """
    theirs, ours = multiprocessing.Pipe(duplex=False)
    running: dict[int, tuple[BaseProcess, Callable[[], None]]] = {}

    def stop_with_parent() -> None:
        theirs.poll(None)
        os.kill(os.getpid(), signal.SIGTERM)

    def run(job: Callable[[], None]) -> None:
        ours.close()
        with suppress(KeyboardInterrupt):
            threading.Thread(target=stop_with_parent, daemon=True).start()
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
            job()
        os._exit(0)  # without waiting for a request that has had its time to finish

    def start(job: Callable[[], None]) -> None:
        process = multiprocessing.get_context("fork").Process(target=run, args=[job])
        # Python would swallow a KeyboardInterrupt in the middle of a fork.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            process.start()
            running[process.sentinel] = process, job
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)

    try:
        for job in jobs:
            start(job)
        while True:
            ended: list[Any] = wait(list(running))
            time.sleep(SECONDS_BEFORE_REPLACING)
            for process, job in map(running.pop, ended):
                process.join()
                logger.error("A server process ended (%s), and is replaced.", process.exitcode)
                start(job)
    finally:
        ours.close()
        for process, _ in running.values():
            process.join(SECONDS_TO_FINISH + 2)
            process.kill()


class BackRoom:
    """Answers in its own process the requests that the workers hand it.

    Each request has a pipe of its own. The worker passes one end of it through a pair of sockets
    that has no address, so no other program can ask.
    """

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._outside, self._inside = socket.socketpair(type=socket.SOCK_DGRAM)

    def ask(self, request: WSGIEnvironment, start: StartResponse) -> Iterator[bytes]:
        """The WSGI application that a worker calls."""
        pipe, far_end = multiprocessing.Pipe()
        with pipe:
            try:
                with far_end:
                    socket.send_fds(self._outside, [b"."], [far_end.fileno()])
                pipe.send({name: text for name, text in request.items() if isinstance(text, str)})
                _send(pipe, iter(partial(request["wsgi.input"].read, PIECE), b""))
                status, headers = pipe.recv()
            except (EOFError, OSError):  # it has died, and is about to be replaced
                yield from too_busy(start)
                return
            start(status, headers)
            yield from iter(pipe.recv_bytes, b"")

    def run(self) -> None:
        answering: list[threading.Thread] = []
        try:
            while True:
                _, [handle], *_ = socket.recv_fds(self._inside, 1, 1)
                thread = threading.Thread(target=self._answer, args=[Connection(handle)])
                thread.start()
                answering = [*filter(threading.Thread.is_alive, answering), thread]
        finally:
            deadline = time.monotonic() + SECONDS_TO_FINISH
            for thread in answering:
                thread.join(deadline - time.monotonic())

    def _answer(self, pipe: Connection) -> None:
        def start(status: str, headers: Any, error: object = None, /) -> Any:
            pipe.send((status, headers))

        # Either error means that the visitor or the worker has gone.
        with pipe, SpooledTemporaryFile(PIECE) as body, suppress(EOFError, ConnectionError):
            request = pipe.recv() | {"wsgi.input": body}
            for piece in iter(pipe.recv_bytes, b""):
                body.write(piece)
            body.seek(0)
            response: Any = self._application(request, start)
            with closing(response):
                _send(pipe, response)


def _send(pipe: Connection, pieces: Iterable[bytes]) -> None:
    """Send the pieces down a pipe, and then an empty one to mark the end."""
    for piece in filter(None, pieces):
        pipe.send_bytes(piece)
    pipe.send_bytes(b"")
