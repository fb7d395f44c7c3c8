"""The fine for an ineligible player, who may turn out to be so after the card was sent."""

import pytest

from league.access.actors import HOST
from league.cards.limits import change_limits
from league.cards.lineups import Choice, Place, name_player
from league.cards.operations import record_result, send_card
from league.clubs.models import Team
from league.office.players import release_player, restore_player
from league.office.squad import retire
from tests.money.books import STATED
from tests.office.helpers import seat


@pytest.fixture
def signed_on_the_night(money, night):
    money.charge("ineligible", 1000)
    new = Choice(0, Place(1, 0), "Zoe Zed")
    name_player(night.match, new, by=night.home_captain)
    night.winners(*[0] * 9)
    send_card(night.match, by=night.home_captain)
    assert (night.card.flagged, money.proposed()) == (False, [])
    return night.season.registrations.get(player__name="Zoe Zed")


def test_turning_a_signing_down_flags_the_cards_played_and_proposes_a_fine(
    money, night, signed_on_the_night
):
    release_player(signed_on_the_night, by=night.secretary)
    assert night.card.flagged
    assert money.proposed() == [("Red Lion A", "Ineligible player", 1000)]
    restore_player(signed_on_the_night, by=night.secretary)
    assert (night.card.flagged, money.proposed()) == (False, [])


def test_a_captain_who_retires_a_new_player_is_not_fined(money, night, signed_on_the_night):
    retire(signed_on_the_night, by=night.home_captain)
    assert (night.card.flagged, money.proposed()) == (False, [])


def test_a_settled_card_is_fined_when_a_borrowed_players_own_card_comes_in_later(money, night):
    money.charge("ineligible", 1000)
    Team.objects.filter(name="Plough").update(pub=night.match.home.team.pub)
    change_limits(night.season, most_borrowed=1, by=HOST)
    for match, side in ((night.match, 0), (night.add_match("Swan", "Plough"), 1)):
        assert money.proposed() == []
        seat(match, side, 1, night.players["Ivy Ings"])
        record_result(match, STATED, by=HOST)
    assert money.proposed() == [("Red Lion A", "Ineligible player", 1000)]


def test_line_ups_that_broke_no_rule_are_not_checked_again_for_fines(money, night, monkeypatch):
    money.charge("ineligible", 500)
    seat(night.match, 0, 1, night.players["Ann Ash"])
    record_result(night.match, STATED, by=HOST)
    monkeypatch.delattr("league.money.charges.breaches")
    assert money.proposed() == []
