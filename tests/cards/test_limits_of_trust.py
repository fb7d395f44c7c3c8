"""Someone who may do one thing to a card tries the thing next to it."""

import datetime as dt

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied

from league.access.actors import HOST
from league.access.operations import close_account
from league.cards.confirmation import confirm_card, dispute_card, settle_card
from league.cards.lineups import Place, name_players
from league.cards.markers import become_marker, make_marker_code
from league.cards.operations import open_card, send_card
from league.cards.signatures import version
from league.common.errors import Refusal
from league.play.log import Conflict, Submission
from scoring import GameResult, event_to_data
from tests.builders import hand_in


def marker_of(match, captain):
    return become_marker(make_marker_code(match, by=captain), by=AnonymousUser())


def hand_in_late(night, by):
    (entry,) = Submission.chain([event_to_data(GameResult(0))], None)
    hand_in(night.match, night.line(1), entry, before_sending=True, by=by)


def send(night):
    night.winners(*[0] * 9)
    send_card(night.match, by=night.home_captain)


def test_a_marker_hands_in_late_entries_for_no_other_match(night):
    other = night.add_match("Plough", "Swan")
    open_card(other, by=HOST)
    with pytest.raises(PermissionDenied):
        hand_in_late(night, by=marker_of(other, night.other_captain))


def test_a_revoked_captains_marker_hands_in_nothing(night):
    marker = marker_of(night.match, night.home_captain)
    close_account(night.home_captain)
    with pytest.raises(PermissionDenied):
        hand_in_late(night, by=marker)


def test_a_revoked_captain_is_refused_by_the_operation_as_well_as_at_the_door(night):
    close_account(night.home_captain)
    with pytest.raises(PermissionDenied):
        night.enter(1, GameResult(0), by=night.home_captain)


def test_the_sender_cannot_end_a_dispute_by_confirming_their_own_card(night):
    send(night)
    dispute_card(night.match, {}, "We won the pairs", by=night.away_captain)
    with pytest.raises(Refusal, match="by the other side"):
        confirm_card(night.match, version(night.card), by=night.home_captain)


def test_a_card_is_not_confirmed_unseen_after_one_player_is_swapped_for_another(night):
    def name(player):
        name_players(night.match, 0, {Place(1, 0): night.players[player]}, by=night.home_captain)

    send(night)
    name("Ann Ash")
    seen = version(night.card)
    name("Bob Beech")
    with pytest.raises(Conflict, match="has changed"):
        confirm_card(night.match, seen, by=night.away_captain)


def test_the_other_side_has_all_of_the_last_day_to_answer(night):
    send(night)
    last_day = night.league.today() + dt.timedelta(night.league.days_to_confirm)
    statuses = [night.card.status_on(last_day + dt.timedelta(late)) for late in (0, 1)]
    assert statuses == ["provisional", "confirmed"]


def test_a_captain_cannot_sign_without_end_and_the_secretary_still_can(night, monkeypatch):
    monkeypatch.setattr("league.cards.signatures.MOST_SIGNATURES", 2)
    send(night)
    dispute_card(night.match, {}, "Once", by=night.away_captain)
    with pytest.raises(Refusal, match="the limit"):
        dispute_card(night.match, {}, "Twice", by=night.away_captain)
    settle_card(night.match, "Enough", by=night.secretary)
    assert night.card.status == "settled"
