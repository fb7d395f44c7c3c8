"""The fine for an ineligible player, who may turn out to be so after the card was sent."""

import datetime as dt

import pytest

from league.access.actors import HOST
from league.cards.limits import change_limits
from league.cards.lineups import Choice, Place, name_player
from league.cards.operations import recheck_cards, record_result, send_card
from league.clubs.models import Team
from league.common.errors import Refusal
from league.office.duplicates import merge_players, undo_merge
from league.office.players import approve_player, release_player, restore_player, transfer_player
from league.office.squad import retire, sign_on
from league.seasons.models import Season
from tests.money.books import STATED
from tests.office.helpers import seat

WEEK = dt.timedelta(weeks=1)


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


@pytest.mark.parametrize(("decide", "fines"), [(approve_player, 0), (release_player, 1)])
def test_a_new_player_who_has_played_is_transferred_only_once_that_is_decided(
    money, night, signed_on_the_night, decide, fines
):
    move = (night.season, signed_on_the_night.player, Team.objects.get(name="Swan"))
    with pytest.raises(Refusal, match="Zoe Zed is on a card for Red Lion A, and awaits approval"):
        transfer_player(*move, night.league.today(), by=night.secretary)
    decide(signed_on_the_night, by=night.secretary)
    transfer_player(*move, night.league.today(), by=night.secretary)
    recheck_cards(night.season, [night.match.pk], by=HOST)
    assert len(money.proposed()) == fines


def test_a_new_player_who_has_played_is_retired_only_once_approved(
    money, night, signed_on_the_night
):
    with pytest.raises(Refusal, match="Zoe Zed is on a card, so the secretary must approve"):
        retire(signed_on_the_night, by=night.home_captain)
    approve_player(signed_on_the_night, by=night.secretary)
    retire(signed_on_the_night, by=night.home_captain)
    recheck_cards(night.season, [night.match.pk], by=HOST)
    assert (night.card.flagged, money.proposed()) == (False, [])


@pytest.mark.parametrize("back_by", ["signing", "transfer"])
def test_turning_down_a_return_leaves_the_earlier_spell_as_it_was(money, night, back_by):
    money.charge("ineligible", 1000)
    money.charge("signing", 100)
    money.charge("transfer", 500)
    season, ann, team = night.season, night.players["Ann Ash"], night.match.home.team
    today = night.league.today()
    Season.objects.update(starts_on=today - 4 * WEEK, most_transfers=1)
    season.refresh_from_db()
    past = night.add_match("Red Lion A", "Swan", today - 2 * WEEK)
    seat(past, 0, 1, ann)
    record_result(past, STATED, by=HOST)
    signing = ann.registrations.get()
    if back_by == "signing":
        retire(signing, by=night.home_captain)
        sign_on(season, team, "Ann Ash", by=night.home_captain)
    else:
        transfer_player(season, ann, money.team("Swan"), today - WEEK, by=HOST)
        transfer_player(season, ann, team, today, anyway=True, by=HOST)
    release_player(signing, by=night.secretary)
    assert not signing.approved
    assert (money.proposed(), money.owed()["Red Lion A"]) == ([], 400)


def test_a_merge_that_shows_a_player_played_too_often_flags_the_card_until_undone(money, night):
    money.charge("ineligible", 1000)
    change_limits(night.season, limited_game="doms", most_shared=0, by=HOST)
    ann, bob = night.players["Ann Ash"], night.players["Bob Beech"]
    seat(night.match, 0, 1, ann)
    seat(night.match, 0, 6, bob)
    night.winners(*[0] * 9)
    send_card(night.match, by=night.home_captain)
    assert not night.card.flagged
    merge = merge_players(night.season, ann, bob, by=HOST)
    assert night.card.flagged
    assert money.proposed() == [("Red Lion A", "Ineligible player", 1000)]
    undo_merge(night.season, merge, by=HOST)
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
