import pytest
from django.core.exceptions import PermissionDenied

from league.access.actors import HOST
from league.clubs.operations import add_team, create_league
from league.seasons.operations import enter_team, sign_player
from tests.builders import expunge


def test_a_secretary_cannot_use_another_leagues_team(night):
    theirs = add_team(create_league("Rival League", by=HOST), "Star", by=HOST)
    with pytest.raises(PermissionDenied):
        sign_player(night.season, theirs, "Pat", by=night.secretary)
    with pytest.raises(PermissionDenied):
        enter_team(night.division, theirs, by=night.secretary)


def test_each_team_is_either_playing_or_withdrawn(night):
    expunge(night.entrants["Swan"], by=HOST)
    night.division.entrants.filter(team__name="Plough").update(withdrawn_on=night.league.today())
    assert set(map(str, night.season.playing())) == {"Red Lion A", "Crown B"}
    assert set(map(str, night.season.withdrawn())) == {"Plough", "Swan"}
