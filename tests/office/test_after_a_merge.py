"""Wherever a squad is shown, a merged player is in it once."""

import pytest
from django.urls import reverse

from league.access.actors import HOST
from league.cards.operations import record_result
from league.fixtures.operations import add_match
from league.office.players import release_player, rename_player
from league.office.season_end import close_season, start_next_season
from league.seasons.models import Entrant
from league.seasons.operations import register_player
from scoring.match import StatedScore
from tests.builders import words
from tests.office.helpers import DAY, names, roll_over, seat, team

LION = "Red Lion A"


def start_another(night):
    last = night.league.seasons.first()
    close_season(last, by=HOST)
    places = {each.team: each.competition for each in last.playing()}
    start_next_season(last, "Another", last.starts_on + 364 * DAY, places, by=HOST)


def shown_squads(night, office):
    season = night.league.seasons.first()
    sides = [
        Entrant.objects.get(competition__season=season, team__name=name) for name in (LION, "Swan")
    ]
    match = add_match(*sides, night.league.today() - 7 * DAY, by=HOST)
    place = [night.league.slug, season.slug]
    addresses = {
        "office": office.url("squad", "red-lion-a"),
        "picker": reverse("card-players", args=[match.pk, "home"]),
        "public": reverse("team", args=[*place, "red-lion-a"]),
    }
    shown = {name: words(office.client.get(address)) for name, address in addresses.items()}
    return shown | {"squad": " ".join(names(night, LION, season))}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ""),
        ("", "next season"),
        ("", "import"),
        ("one left", ""),
        ("a closed season", ""),
        ("a closed season", "next season"),
        ("a closed season", "import"),
        ("a closed season, and a new name", ""),
    ],
)
def test_only_the_kept_entry_is_in_the_squad(night, office, before, after):
    season, bob = night.season, night.players["Bob Beech"]
    bobby = register_player(season, team(night, LION), "Bobby Birch")
    seat(night.match, 0, 1, bob)
    seat(night.match, 0, 2, bobby)
    record_result(night.match, {"darts": StatedScore((3, 2)), "doms": StatedScore((2, 2))}, by=HOST)
    if before == "one left":
        release_player(bobby.registrations.get(), by=HOST)
    if "closed" in before:
        season = roll_over(night)
    if "new name" in before:
        bobby = rename_player(season, bobby, "Rob Birch", by=HOST)

    office.post("merge-players", bob.pk, query=f"?with={bobby.pk}", keep=bob.pk)
    if after == "next season":
        start_another(night)
    if after == "import":
        old_list = f"team,player\n{LION},Bob Beech\n{LION},Bobby Birch"
        assert "There is nothing new" in words(office.post("import", pasted=old_list))

    shown = shown_squads(night, office)
    assert [where for where, text in shown.items() if "Bob Beech" not in text] == []
    assert [where for where, text in shown.items() if "Birch" in text] == []
