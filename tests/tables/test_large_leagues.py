"""Work is counted, in Python's calls and SQLite's steps, so that a busy machine changes nothing."""

import sys
from collections import Counter

import pytest
from django.core.cache import cache
from django.db import connection

from league.seasons.presets import PRESETS
from tests.builders import words
from tests.tables.leagues import Letters, add_divisions


@pytest.fixture
def league(db):
    return Letters("", PRESETS["doms-pairs"].rulebook)


def work(client, address):
    done = Counter()
    cache.clear()
    connection.connection.set_progress_handler(lambda: done.update(["steps"]), 100)
    sys.setprofile(lambda *_: done.update(["calls"]))
    try:
        response = client.get(address)
    finally:
        sys.setprofile(None)
        connection.connection.set_progress_handler(None, 0)
    assert response.status_code == 200
    return done


on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="it counts SQLite's steps")


@pytest.mark.whole_system
@on_sqlite
def test_ten_times_the_teams_take_no_more_than_ten_times_the_work(client, league):
    pages = ["players/", "downloads/", "downloads/averages.csv", "downloads/partnerships.csv"]
    add_divisions(league.season, 2, teams=3)
    for page in pages:
        client.get(league.address + page)  # loads its templates
    small = {page: work(client, league.address + page) for page in pages}
    add_divisions(league.season, 18, teams=3)
    for page in pages:
        large = work(client, league.address + page)
        for measure in ("calls", "steps"):
            assert large[measure] <= 11 * small[page][measure], (page, measure)


def test_the_list_of_downloads_does_not_work_out_the_averages(client, league, monkeypatch):
    add_divisions(league.season, 1, teams=2)
    monkeypatch.delattr("league.tables.player_totals._added_up")
    listed = words(client.get(f"{league.address}downloads/"))
    assert "Fixtures CSV Player averages CSV Pairs averages CSV Partnership averages CSV" in listed


def test_tonight_shows_more_than_a_thousand_open_games(client, league):
    add_divisions(league.season, 1, teams=12, sent=False)  # 132 cards of 8 games
    assert words(client.get(f"{league.address}tonight/")).count("In play Doms 8 0") == 132
