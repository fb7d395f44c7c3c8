import datetime as dt

import pytest

from league.clubs.models import League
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
