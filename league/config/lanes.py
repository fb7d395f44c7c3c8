"""Gives each kind of request its own queue and threads, called a lane.

Saves that wait behind a long write then hold up no reader. Waitress has a cheap thread for each
waiting request; only a lane's few threads run Django and connect to the database.
"""

import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from league.config.errors import too_busy

FILE_ENDINGS = (".xlsx", ".zip", ".csv", ".ics", ".png", ".pdf", ".backup")
# The secretary's and the host's pages, and those that hash a password.
OFFICE_PATHS = ("/office/", "/host/", "/start/", "/sign-in/password/")


@dataclass(frozen=True)
class Lane:
    name: str
    threads: int
    most_waiting: int | None = None  # counting those being answered; any more get a 503
    back_room: str | None = None  # the process that does its work, if not the worker


PUBLIC = Lane("public", threads=2)
SIGNED_IN = Lane("signed-in", threads=3, back_room="signed-in")
# Alone, or a save would hold the league's lock while it waited for other threads.
SAVES = Lane("saves", threads=3, most_waiting=100, back_room="saves")
# Files are built apart from the office, so that they never slow a write that captains wait for.
FILES = Lane("files", threads=2, most_waiting=40, back_room="files")
PHOTOS = Lane("photos", threads=2, most_waiting=20, back_room="office")
OFFICE = Lane("office", threads=3, most_waiting=20, back_room="office")
LANES = (PUBLIC, SIGNED_IN, SAVES, FILES, PHOTOS, OFFICE)
# Enough that some are left for readers when every other lane is full.
SERVER_THREADS = sum(lane.most_waiting or 2 * lane.threads for lane in LANES)


def lane_of(request: WSGIEnvironment) -> Lane:
    path = request["PATH_INFO"]
    if path.startswith(settings.STATIC_URL):
        return PUBLIC
    if path.endswith(FILE_ENDINGS):
        return FILES
    if path.startswith(OFFICE_PATHS):
        return OFFICE
    if request["REQUEST_METHOD"] not in ("GET", "HEAD") or path == "/healthz":  # it tries a save
        return PHOTOS if path.endswith("/photos/") else SAVES
    return SIGNED_IN if settings.SESSION_COOKIE_NAME in request.get("HTTP_COOKIE", "") else PUBLIC


class Lanes:
    """A WSGI application that runs another on the threads of each request's lane."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._threads = {lane: ThreadPoolExecutor(lane.threads, lane.name) for lane in LANES}
        self._room = {
            lane: threading.Semaphore(lane.most_waiting or SERVER_THREADS) for lane in LANES
        }

    def __call__(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        lane = lane_of(request)
        if not self._room[lane].acquire(blocking=False):
            return too_busy(start)
        try:
            return self._threads[lane].submit(self._application, request, start).result()
        finally:
            self._room[lane].release()
