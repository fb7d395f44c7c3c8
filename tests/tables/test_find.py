import pytest

from league.access.actors import HOST
from league.seasons.operations import sign_player
from tests.builders import Night, words

FIND = "/leagues/test-league/find/"


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("", "tap your team Crown B Plough Red Lion A Swan"),
        ("redlion", "Teams Red Lion A"),
        ("ash ann", "Players Ann Ash Red Lion A"),
        ("sean oneill", "Players Seán O’Neill Swan"),
        ("%", "No team or player is called that."),
        ("x" * 81, "A name has 80 characters at most."),
    ],
)
def test_any_part_of_a_name_finds_it(night, client, typed, found):
    sign_player(night.season, night.entrants["Swan"].team, "Seán O’Neill", by=HOST)
    assert found in words(client.get(FIND, {"q": typed}))


def test_another_leagues_players_are_not_found(night, client):
    theirs = Night(name="Rival League").players["Ann Ash"]
    assert words(client.get(FIND, {"q": "ann"})).count("Ann Ash") == 1
    assert client.get(f"/leagues/test-league/players/{theirs.pk}/").status_code == 404


def test_a_merged_entry_leads_to_the_player_that_it_became(night, client):
    old, new = night.players["Ann Ash"], night.players["Bob Beech"]
    old.merged_into = new
    old.save()
    assert "Ann Ash" not in words(client.get(FIND, {"q": "ash"}))
    moved = client.get(f"/leagues/test-league/players/{old.pk}/")
    assert moved["Location"] == f"/leagues/test-league/players/{new.pk}/"
