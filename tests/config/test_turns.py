import threading
from queue import Queue

import pytest
from django.db import connection, connections

from league.config import turns

PATIENCE = 20  # seconds


class Request:
    def __init__(self, answered, until=None):
        self.answered, self.until = answered, until

    def service(self):
        if self.until:
            self.until.wait(PATIENCE)
        self.answered.put((self, threading.current_thread()))


@pytest.fixture
def server():
    server = turns.Turns(fewest_threads=1)
    yield server
    server.shutdown()
    assert not server.threads


def test_quick_requests_are_answered_in_order_on_one_thread(server, monkeypatch):
    monkeypatch.setattr(turns, "LONG_SECONDS", PATIENCE)
    answered = Queue()
    asked = [Request(answered) for _ in range(30)]
    for request in asked:
        server.add_task(request)
    order, threads = zip(*(answered.get(timeout=PATIENCE) for _ in asked), strict=True)
    assert (list(order), len(set(threads))) == (asked, 1)


def test_slow_requests_do_not_hold_up_a_quick_one(server):
    answered, imported = Queue(), threading.Event()
    slow, quick = [Request(answered, imported) for _ in range(3)], Request(answered)
    for request in (*slow, quick):
        server.add_task(request)
    assert answered.get(timeout=PATIENCE)[0] is quick
    imported.set()
    assert {answered.get(timeout=PATIENCE)[0] for _ in slow} == set(slow)


def test_a_thread_that_ends_closes_its_connection_to_the_database(server, transactional_db):
    used = Queue()

    class Query:
        def service(self):
            connection.ensure_connection()
            used.put((connections["default"], threading.current_thread()))

    server.add_task(Query())
    its_own, thread = used.get(timeout=PATIENCE)
    assert its_own.connection is not None
    server.shutdown()
    thread.join(PATIENCE)
    assert its_own.connection is None
