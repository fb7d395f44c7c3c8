import pytest
from django.test import Client

from league.access.actors import HOST
from league.fixtures.operations import move_match
from tests.tables.sharing.leagues import HOSTILE, PLAYED_ON, enter

API = "/api/v1/leagues/test-league/2026-27"


def test_the_standings_give_every_table_or_one_with_each_rows_figures(client, night):
    enter(night, HOSTILE)
    night.result(HOSTILE, "Plough", PLAYED_ON, darts=(4, 1), doms=(1, 3))
    every = client.get(f"{API}/standings").json()["standings"]
    assert [each["table"]["key"] for each in every] == ["darts", "doms", "overall"]
    [darts] = client.get(f"{API}/standings?table=darts").json()["standings"]
    assert darts["rows"][0] == {
        **{"position": 1, "team": HOSTILE, "slug": "boneillsb-a-11", "form": "W"},
        **{"played": 1, "won": 1, "drawn": 0, "lost": 0, "for": 4, "against": 1, "points": 2},
    }


def test_the_matches_give_their_sides_venue_status_and_scores(client, night):
    match = night.result("Swan", "Plough", PLAYED_ON, darts=(4, 1), doms=(1, 3))
    move_match(night.match, None, by=HOST)
    played, postponed = client.get(f"{API}/matches").json()["matches"]
    assert played == {
        "id": match.pk,
        "competition": {"name": "Division 1", "slug": "division-1", "kind": "division"},
        "round": None,
        "date": "2025-10-07",
        "planned_for": None,
        "home": {"name": "Swan", "slug": "swan"},
        "away": {"name": "Plough", "slug": "plough"},
        "venue": {"name": "The Swan", "address": ""},
        "status": "confirmed",
        "absent": None,
        "scores": {
            "darts": {"home": 4, "away": 1, "legs": None},
            "doms": {"home": 1, "away": 3, "legs": [1, 3]},
        },
    }
    assert (postponed["status"], postponed["date"], postponed["scores"]) == ("postponed", None, {})


def test_a_league_names_its_current_season(client, night):
    data = client.get("/api/v1/leagues/test-league").json()
    assert data["seasons"] == [data["season"]] == [{"name": "2026-27", "slug": "2026-27"}]


def test_another_site_may_read_it_and_ask_whether_it_has_changed(client, night):
    asking = client.options(f"{API}/matches")
    assert asking["Access-Control-Allow-Headers"] == "If-None-Match"
    first = client.get(f"{API}/matches")
    again = client.get(f"{API}/matches", headers={"If-None-Match": first["ETag"]})
    assert [each.status_code for each in (asking, first, again)] == [200, 200, 304]
    assert {each["Access-Control-Allow-Origin"] for each in (asking, first, again)} == {"*"}
    assert first["Access-Control-Expose-Headers"] == "ETag"


@pytest.mark.parametrize(
    ("path", "error"),
    [
        ("/api/v1/leagues/test-league/1999/matches", "There is no such league or season."),
        (f"{API}/standings?table=x", "There is no such table. Choose from: darts, doms, overall."),
        (f"{API}/matches?division=x", "There is no such division. Choose from: division-1."),
    ],
)
def test_a_wrong_address_is_explained_in_json(client, night, path, error):
    response = client.get(path)
    assert (response.status_code, response.json()) == (404, {"error": error})
    assert response["Access-Control-Allow-Origin"] == "*"


def test_the_api_is_read_only(night):
    assert Client(enforce_csrf_checks=True).post(f"{API}/matches").status_code == 405
