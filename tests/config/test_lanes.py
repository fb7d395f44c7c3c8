"""Waiting requests hold up no others, and SQLite's writers take fair turns."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import pytest
from django.db import OperationalError, connection, transaction

from league.clubs.models import League
from league.common.locks import lock_file
from league.config import lanes, workers
from tests.transfer.backups.conftest import on_sqlite

PATIENCE = 20  # seconds
CAPTAIN = {"HTTP_COOKIE": "csrftoken=t; sessionid=s"}


def request(line, **more):
    method, path = line.split()
    return {"REQUEST_METHOD": method, "PATH_INFO": path, **more}


def test_readers_are_answered_while_every_other_lane_is_full():
    write_ends = threading.Event()
    stuck = {
        lanes.SAVES: request("POST /cards/1/games/2/", **CAPTAIN),
        lanes.FILES: request("GET /leagues/quay/1/downloads/season.xlsx"),
        lanes.PHOTOS: request("POST /cards/1/photos/", **CAPTAIN),
        lanes.OFFICE: request("POST /office/quay/rules/check/", **CAPTAIN),
    }

    def site(asked, start):
        if asked in stuck.values():
            assert write_ends.wait(PATIENCE)
        start("200 OK", [])
        return []

    def status(asked):
        given = []
        application(asked, lambda status, headers: given.append(status[:3]))
        return given[0]

    application = lanes.Lanes(site)
    with ThreadPoolExecutor(lanes.SERVER_THREADS) as waitress:
        crowd = [
            waitress.submit(status, asked)
            for lane, asked in stuck.items()
            for _ in range(lane.most_waiting + 1)
        ]
        one_too_many = islice(as_completed(crowd, PATIENCE), len(stuck))
        assert [each.result() for each in one_too_many] == ["503"] * len(stuck)
        for reader in (request("GET /leagues/quay/"), request("GET /cards/1/", **CAPTAIN)):
            assert waitress.submit(status, reader).result(PATIENCE) == "200"
        write_ends.set()
    assert [each.result() for each in crowd].count("200") == len(crowd) - len(stuck)


def save(name):
    try:
        League.objects.create(name=name, slug=name)
    finally:
        connection.close()


def someone_is_queueing():
    try:
        lock_file(f"{connection.settings_dict['NAME']}-queue", 0.05).close()
    except TimeoutError:
        return True
    return False


@on_sqlite
def test_a_waiting_writer_goes_before_one_that_has_just_written(transactional_db):
    with ThreadPoolExecutor(1) as captain:
        with transaction.atomic():
            League.objects.create(name="first", slug="first")
            waiting = captain.submit(save, "waiting")
            while not (someone_is_queueing() or waiting.done()):
                time.sleep(0.01)
        League.objects.create(name="again", slug="again")
    assert [each.name for each in League.objects.order_by("pk")] == ["first", "waiting", "again"]


@on_sqlite
def test_a_writer_that_gives_up_or_rolls_back_keeps_nobody_waiting(transactional_db, monkeypatch):
    with ThreadPoolExecutor(1) as captain:
        with transaction.atomic(), monkeypatch.context() as patch:
            patch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.05)
            with pytest.raises(OperationalError, match="locked"):
                captain.submit(save, "impatient").result()
            transaction.set_rollback(True)
        captain.submit(save, "next").result()
    assert League.objects.get().name == "next"


@pytest.mark.parametrize(("cores", "wanted"), [(1, 1), (2, 1), (3, 1), (4, 2), (32, 2)])
def test_the_usual_workers_leave_cores_for_saves_and_captains(monkeypatch, cores, wanted):
    monkeypatch.setattr(workers, "CAN_FORK", True)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(cores), raising=False)
    assert workers.usual_workers() == wanted
