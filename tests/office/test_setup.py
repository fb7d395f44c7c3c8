import datetime as dt

import pytest
from django.test import Client

from league.clubs.models import League, Team
from league.clubs.operations import first_secretary_link
from league.config import server
from league.demo.models import Demo
from league.office.setup import likely_season
from league.seasons.presets import PRESETS
from tests.builders import signed_in
from tests.visitor import Visitor, founder

pytestmark = pytest.mark.django_db
SITE = "http://testserver"
DESK = "/office/quay-league/"
AT_SERVER = {"HTTP_HOST": "127.0.0.1:8000"}


def test_the_first_link_works_once_and_none_outlasts_the_first_league():
    used, spare = first_secretary_link(SITE), first_secretary_link(SITE)
    assert "works only once" in Visitor(used).text  # a preview does not use it up
    secretary = Visitor(used)
    secretary.tap("Sign in")
    assert Client().post(used).status_code == 404
    secretary.tap("Next", name="Quay League")
    assert Client().post(spare).status_code == 404
    assert first_secretary_link(SITE) is None


@pytest.mark.parametrize(
    ("today", "name"), [(dt.date(2026, 8, 1), "2026-27"), (dt.date(2100, 1, 9), "2099-00")]
)
def test_the_season_is_named_for_its_winter(today, name):
    assert likely_season(today) == name


def test_the_set_up_resumes_at_the_first_unfinished_step():
    secretary = founder()

    def resumes_at():
        secretary.open(DESK)
        secretary.tap("Carry on setting up")
        return secretary.path.removeprefix(DESK)

    assert resumes_at() == "set-up/format/"
    secretary.tap("Next", preset="doms-pairs")
    assert resumes_at() == "set-up/teams/"
    secretary.tap("My season has already started")
    assert (secretary.path, secretary.response.status_code) == (f"{DESK}season-started/", 200)
    assert resumes_at() == "set-up/teams/"
    secretary.tap("Check the list", teams="Anchor\nBell\nCrown")
    secretary.tap("Yes, add them")
    assert resumes_at() == "fixtures/dates/"
    secretary.tap("Preview the fixtures")
    secretary.tap("Publish the fixtures")
    secretary.open(DESK)
    assert "One step is left: a recovery code" in secretary.text
    assert "not set up yet" not in secretary.text
    assert resumes_at() == "recovery-code/"
    secretary.tap("Show my code")
    secretary.open(DESK)
    assert "Carry on setting up" not in secretary.text
    assert League.objects.get().seasons.get().rulebook == PRESETS["doms-pairs"].rulebook


def test_pasted_teams_are_saved_only_as_they_were_shown():
    secretary = founder()
    secretary.tap("Next", preset="doms-pairs")
    secretary.tap("Check the list", teams="\nStar A, Star\nstar a, Star")
    assert "Star A is also on line 2".casefold() in secretary.errors["teams"].casefold()
    secretary.tap("Check the list", teams="Star A, Star\nStar B, Star\nStar C, Star\nBell & Co")
    assert "Star has 3 teams and 1 board" in secretary.text
    assert "Bell & Co No pub" in secretary.text
    secretary.tap("Yes, add them", teams="Star A\tStar\t2\tTop\nStar B\tStar\t2\tLower")
    assert "Top: 1 team Star A Star, 2 boards Lower: 1 team" in secretary.text
    assert not Team.objects.exists()
    secretary.tap("Yes, add them")
    entered = Team.objects.values_list("name", "pub__boards", "entrants__competition__name")
    assert list(entered) == [("Star A", 2, "Top"), ("Star B", 2, "Lower")]


@pytest.mark.parametrize(
    ("first_line", "team"),
    [("Club, Club", "Club"), ("Team, Pub", None), ("Club, Venue", None)],
)
def test_only_a_real_heading_is_left_out_of_a_pasted_list(night, office, first_line, team):
    before = set(night.league.teams.values_list("name", flat=True))
    teams = f"{first_line}\nLegion, Club\nStar, The Star"
    agreed = office.post("paste-teams", teams=teams).context["digest"]
    office.post("paste-teams", teams=teams, agreed=agreed)
    added = night.league.teams.exclude(name__in=before).values_list("name", flat=True)
    assert set(added) == {team, "Legion", "Star"} - {None}


@pytest.fixture
def demo(night):
    League.objects.update(is_demo=True)
    Demo.objects.create(league=night.league)
    return night


@pytest.mark.parametrize("remove_demo", [[], "on"])
def test_the_demo_starts_a_league_that_its_own_roles_cannot_reach(demo, remove_demo):
    client = Client(**AT_SERVER)
    client.force_login(demo.secretary)
    secretary = Visitor("/", client)
    secretary.tap("Start your own league")
    secretary.tap("Next", name="Quay League", remove_demo=remove_demo)
    assert secretary.path == f"{DESK}set-up/format/"
    assert League.objects.filter(is_demo=True).exists() != bool(remove_demo)
    assert League.objects.get(is_demo=False).roles.get().account != demo.secretary
    assert Client(**AT_SERVER).get("/start/").url == "/sign-in/"
    if not remove_demo:
        assert signed_in(demo.secretary).get(DESK).status_code == 403


@pytest.mark.parametrize(
    "elsewhere",
    [
        {"REMOTE_ADDR": "192.168.0.7"},
        {"HTTP_HOST": "league.example.org"},
        {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_FORWARDED": "for=192.168.0.7"},
        {"HTTP_X_REAL_IP": "192.168.0.7"},
        {"SERVER_PROTOCOL": "HTTP/1.0"},
        {"public": "https://league.example.org"},
    ],
)
def test_the_demo_starts_no_league_from_elsewhere(demo, settings, elsewhere):
    settings.SITE_URL = elsewhere.get("public", "")
    Client(**AT_SERVER).get("/")  # what was cached for the server's own computer is not shared
    client = Client(**AT_SERVER | elsewhere)
    assert "Start your own league" not in client.get("/").text
    client.force_login(demo.secretary)
    assert "Start your own league" not in client.get("/office/test-league/").text
    answers = {"name": "Quay", "season": "1", "match_night": 1, "start_time": "20:00"}
    assert client.post("/start/", answers | {"time_zone": "Europe/London"}).url == "/me/"
    assert League.objects.count() == 1


def test_the_server_leaves_a_proxys_headers_for_the_site_to_see():
    assert server.waitress_options()["clear_untrusted_proxy_headers"] is False
