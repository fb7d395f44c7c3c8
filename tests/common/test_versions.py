import datetime as dt
import gzip
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.core.cache import cache
from django.utils import timezone

from league.common.versions import build_once
from scoring import GameResult
from tests.builders import HTMX, signed_in


def test_a_page_is_the_same_with_or_without_compression(night, client):
    address = night.season.get_absolute_url()
    packed = client.get(address, headers={"Accept-Encoding": "gzip, br"})
    plain = client.get(address)
    assert packed["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in plain
    assert gzip.decompress(packed.content) == plain.content
    assert "Red Lion A" in plain.text
    assert "Accept-Encoding" in plain["Vary"]
    assert client.get(address, headers={"If-None-Match": packed["ETag"]}).status_code == 304


@pytest.mark.parametrize("page", ["season", "match"])
def test_a_repeated_poll_has_the_same_answer_only_until_its_page_changes(
    night, client, monkeypatch, page
):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)

    def poll(address, by=client):
        answer = by.get(address, headers={**HTMX, "Accept-Encoding": "gzip"})
        body = answer.content and gzip.decompress(answer.content).decode()
        return answer.status_code, dict(answer.headers), body, answer.wsgi_request.resolver_match

    def next_poll(body):
        return re.search(r'hx-get="([^"]*seen=[^"]*)"', body)[1]

    address = next_poll(client.get(getattr(night, page).get_absolute_url()).text)
    for status in (204, 200):
        *first, view = poll(address)
        assert (first[0], bool(view)) == (status, True)
        assert poll(address) == (*first, None)  # it never reached a view
        if status == 204:
            night.enter(1, GameResult(0))

    address = next_poll(first[2])
    assert poll(address)[0] == 204
    client.cookies = signed_in(night.home_captain).cookies
    assert poll(address)[0] == 200
    client.cookies.clear()
    night.enter(2, GameResult(0))
    assert poll(address)[0] == {"season": 204, "match": 200}[page]
    now += dt.timedelta(days=1)
    assert poll(address)[0] == 200


@pytest.fixture
def empty_cache():
    cache.clear()


def at_once(calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [pool.submit(call) for call in calls]


@pytest.mark.parametrize("heavy", [False, True])
def test_twelve_requests_at_once_share_one_build(empty_cache, heavy):
    builds, everyone_has_asked = [], threading.Barrier(12)

    def build():
        builds.append(1)
        time.sleep(0.05)
        return "book"

    def ask():
        everyone_has_asked.wait()
        return gzip.decompress(build_once("name", "v1", build, heavy=heavy))

    assert [answer.result() for answer in at_once([ask] * 12)] == [b"book"] * 12
    assert len(builds) == 1


def test_heavy_builds_take_turns(empty_cache):
    events = []

    def build():
        events.append("begin")
        time.sleep(0.01)
        events.append("end")
        return "book"

    at_once([partial(build_once, name, name, build, heavy=True) for name in "abcd"])
    assert events == ["begin", "end"] * 4


def test_a_page_does_not_wait_for_a_heavy_build(empty_cache):
    def book():
        with ThreadPoolExecutor(1) as pool:
            return gzip.decompress(pool.submit(build_once, "p", "p1", lambda: "page").result(10))

    assert gzip.decompress(build_once("book", "b1", book, heavy=True)) == b"page"


def test_a_build_that_fails_is_tried_again(empty_cache):
    with pytest.raises(ZeroDivisionError):
        build_once("name", "v1", lambda: 1 / 0, heavy=True)
    assert gzip.decompress(build_once("name", "v1", lambda: "book", heavy=True)) == b"book"


def test_only_the_latest_version_is_kept(empty_cache):
    built = []
    for version in ("v1", "v2", "v2", "v1"):
        build_once("name", version, lambda version=version: built.append(version) or "book")
    assert built == ["v1", "v2", "v1"]
