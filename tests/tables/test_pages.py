"""The public pages."""

import datetime as dt
import gzip
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from league.access.actors import HOST
from league.office.season_end import close_season
from league.seasons.operations import create_season
from league.seasons.presets import PRESETS
from scoring import MoveLog
from tests.builders import Night, signed_in, words
from tests.samples import fives_log
from tests.tables.leagues import grow

SEASON = "/leagues/test-league/2026-27/"


def test_the_table_of_twenty_teams_is_a_small_download(night, client):
    grow(night, 20)
    page = client.get(SEASON, headers={"Accept-Encoding": "gzip"}).content
    wanted = set(re.findall(r'(?:src|href)="/static/([^"]+)"', gzip.decompress(page).decode()))
    files = sum(len(gzip.compress(Path(finders.find(name)).read_bytes())) for name in wanted)
    assert {"chipout.css", "my-team.js"} <= wanted
    assert len(page) < 15_000
    assert len(page) + files < 60_000


def test_a_match_to_come_says_when_and_where_until_its_season_is_over(night, client):
    night.match.pub.address = "4 Mill Lane"
    night.match.pub.save()
    team = f"{SEASON}teams/red-lion-a/"
    assert "20:00 The Red Lion 4 Mill Lane Map" in words(client.get(night.match.get_absolute_url()))
    assert "Next match" in words(client.get(team))
    assert "Next, " in words(client.get(f"{SEASON}round-up/"))
    close_season(night.season, by=HOST)
    assert "Next match" not in words(client.get(team))
    assert "2026-27 is over" in words(client.get(team))
    assert "Next, " not in words(client.get(f"{SEASON}round-up/"))


def test_a_logged_game_opens_to_its_hands_and_moves(night, client):
    night.enter(8, MoveLog(1, fives_log("Ann", "Eve"), 0))
    response = client.get(f"{night.match.get_absolute_url()}games/8/")
    assert "Leg 1 Red Lion A won 61–60" in words(response)
    assert "Hand 2 Blocked 8–4" in words(response)
    assert response.text.count('aria-label="6-6"') == 10


def test_only_those_who_may_fill_in_a_card_are_offered_it(night, client):
    address = night.match.get_absolute_url()
    assert "Fill in this card" in words(signed_in(night.away_captain).get(address))
    assert "Fill in this card" not in words(signed_in(night.other_captain).get(address))
    assert "Fill in this card" not in words(client.get(address))


def test_the_home_page_lists_leagues_where_there_are_several(night, client):
    Night(name="Rival League")
    assert "Leagues Rival League Test League" in words(client.get("/"))


@pytest.mark.parametrize(("name", "start"), [("Old", dt.date(1999, 9, 1)), ("2019-20", None)])
def test_an_older_season_added_later_is_not_the_current_one(night, client, name, start):
    create_season(night.league, name, night.season.rulebook, starts_on=start, by=HOST)
    assert "2026-27 table" in words(client.get("/leagues/test-league/"))


@pytest.mark.parametrize("path", ["teams/nobody/", "matches/999/", "matches/{match}/games/10/"])
def test_what_is_not_there_is_not_found(night, client, path):
    assert client.get(SEASON + path.format(match=night.match.pk)).status_code == 404


def test_a_match_is_found_only_in_its_own_league(night, client):
    rival = Night(name="Rival League")
    assert client.get(f"{SEASON}matches/{rival.match.pk}/").status_code == 404


def test_the_rules_page_shows_this_leagues_options(db, client):
    Night(PRESETS["fives-point-a-game"].rulebook)
    assert "6 × Singles Fives and threes to 61" in words(client.get(f"{SEASON}rules/"))
    singles, pairs = words(client.get(f"{SEASON}rules/fives-and-threes/")).split("Pairs in this")
    assert ("61" in singles, "121" in singles, "121" in pairs) == (True, False, True)


def test_the_rules_page_says_what_a_walkover_is_worth_and_what_a_table_adds(night, client):
    page = words(client.get(f"{SEASON}rules/"))
    assert "has a walkover, which counts as 5–0. Doms" in page
    assert "It adds up the Darts and Doms points." in page


def test_the_masthead_names_each_persons_own_page(night, client):
    assert "Sign in Table" in words(client.get(SEASON))
    assert "My cards Table" in words(signed_in(night.home_captain).get(SEASON))
    assert "My desk Table" in words(signed_in(night.secretary).get(SEASON))
