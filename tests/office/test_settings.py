import datetime as dt
import re

import pytest
from django.urls import reverse

from league.clubs.models import League, Team
from league.seasons.models import Season
from tests.builders import Night, signed_in
from tests.visitor import Visitor


@pytest.fixture
def secretary(night):
    return Visitor("/office/test-league/settings/", signed_in(night.secretary))


def test_a_renamed_league_keeps_its_address_and_a_new_time_reaches_calendars(night, secretary):
    Night(name="Rival League")
    public = Visitor("/leagues/test-league/2026-27/rules/")
    secretary.tap("Name and match night")
    secretary.tap("Save", name="rival league")
    assert "already a league" in secretary.errors["name"]
    secretary.tap("Save", name="Quay League", season="Winter", match_night=3, start_time="20:30")
    public.open(public.path)
    assert "Quay League" in public.text
    assert "Winter Match night is Thursday" in public.text
    assert League.objects.get(slug="test-league").start_time == dt.time(20, 30)
    night.match.refresh_from_db()
    assert night.match.revision == 1


def test_limits_are_set_and_lifted(secretary):
    limits = Season.objects.values_list("signing_closes", "squad_limit", "one_team_each")
    secretary.tap("Players and signings")
    secretary.tap("Save", signing_closes="2027-01-31", squad_limit=12, one_team_each=[])
    assert limits.get() == (dt.date(2027, 1, 31), 12, False)
    secretary.tap("Players and signings")
    secretary.tap("Save", squad_limit="")
    assert limits.get() == (dt.date(2027, 1, 31), None, False)


def test_divisions_are_added_and_changed_from_the_settings(secretary):
    settings = secretary.path
    secretary.tap("Add a division")
    secretary.open(settings)
    secretary.tap("Division 1")
    secretary.tap("Save", name="Premier", relegated=2)
    secretary.open(settings)
    assert (
        "Premier 4 teams. Say how often they meet. 0 up, 2 down. Change Division 2 0 teams"
        in secretary.text
    )


@pytest.mark.parametrize("year", ["0026", "9999"])
def test_a_mistyped_year_is_refused_before_a_later_season_has_to_count_from_it(night, year):
    address = reverse("season-limits", args=[night.league.slug])
    limits = {"signing_closes": f"{year}-12-31", "signing_days_ahead": 0, "games_to_qualify": 0}
    response = signed_in(night.secretary).post(address, limits)
    assert response.context["form"].errors == {
        "signing_closes": [f"Check the year: that says {int(year)}."]
    }


def test_only_this_leagues_teams_can_be_marked_as_using_paper(night):
    client, address = signed_in(night.secretary), reverse("confirming", args=[night.league.slug])
    swan, theirs = night.entrants["Swan"].team, Night(name="Rival League").match.home.team
    for team, status in [(swan.pk, 302), (theirs.pk, 422), ("9" * 30, 422)]:
        assert client.post(address, {"days": 3, "paper_only": team}).status_code == status
    assert list(Team.objects.filter(paper_only=True)) == [swan]
    assert f'value="{swan.pk}"' in re.search(r"<input[^>]* checked", client.get(address).text)[0]
