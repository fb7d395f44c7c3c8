"""The league's limits warn the captains and flag the card, and never stop the night."""

import datetime as dt

import pytest

from league.cards.confirmation import settle_card
from league.cards.eligibility import warnings
from league.cards.lineups import Choice, Place, name_player
from league.cards.operations import send_card
from league.office.players import transfer_player
from league.seasons.operations import approve_signing

LAST_YEAR = dt.date(2020, 1, 1)


def sign_on(night, name, **limits):
    vars(night.season).update(limits)
    night.season.save()
    night.winners(*[0] * 9)
    name_player(night.match, Choice(0, Place(1, 0), name), by=night.away_captain)
    send_card(night.match, by=night.away_captain)
    return night.season.registrations.last()


@pytest.mark.parametrize(
    ("name", "limits", "warning"),
    [
        ("Zoe New", {"signing_closes": LAST_YEAR}, "signed on after the league’s deadline"),
        ("Zoe New", {"squad_limit": 4}, "takes Red Lion A past the league’s 4 players"),
        ("Zoe New", {"signing_days_ahead": 2}, "did not sign on 2 days before"),
        ("ivy ings", {}, "Plough also have a ivy ings"),
    ],
)
def test_a_broken_limit_counts_but_is_flagged_until_settled(night, name, limits, warning):
    sign_on(night, name, **limits)
    (found,) = warnings(night.card)
    assert warning in found
    assert (night.table()["Red Lion A"][0], night.card.flagged) == (1, True)
    settle_card(night.match, "Allowed by the committee", by=night.secretary)
    assert not night.card.flagged


def test_a_signing_within_the_limits_only_awaits_approval(night):
    signing = sign_on(night, "Ivy Ings", one_team_each=False, squad_limit=5)
    assert (signing.approved, warnings(night.card), night.card.flagged) == (False, [], False)
    approve_signing(signing, by=night.secretary)
    assert night.season.registrations.last().approved


def test_a_transfer_puts_no_warning_on_a_card_from_before_it(night):
    ann = night.players["Ann Ash"]
    name_player(night.match, Choice(0, Place(1, 0), ann), by=night.home_captain)
    plough, today = night.entrants["Plough"].team, night.league.today()
    transfer_player(night.season, ann, plough, today, by=night.secretary)
    assert warnings(night.card) == []
