"""A match's date is the night on which it was really played."""

import datetime as dt
import importlib
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from league.access.actors import HOST
from league.cards.history import clear_card, move_card, put_back
from league.cards.models import Absent, Card
from league.cards.operations import (
    record_result,
    record_walkover,
    send_card,
    take_back_result,
    take_back_walkover,
)
from league.clubs.operations import add_pub
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.fixtures.operations import move_match
from league.office.pubs import change_pub
from league.office.teams import TeamDetails, change_team
from scoring.match import StatedScore
from tests.builders import signed_in, words

SCORES = {"darts": StatedScore((3, 2)), "doms": StatedScore((2, 2))}
# A match's date and its planned night, in days from tonight.
UNPLAYED = {"postponed": (None, -7), "never dated": (None, None), "in three weeks": (21, None)}
every_kind = pytest.mark.parametrize("before", UNPLAYED.values(), ids=UNPLAYED)


def day(night, days):
    return None if days is None else night.league.night() + dt.timedelta(days)


def schedule(night, date, planned):
    Match.objects.update(date=day(night, date), planned_for=day(night, planned))
    night.match.refresh_from_db()


def dates(night):
    stored = Match.objects.values_list("date", "planned_for").get(pk=night.match.pk)
    return tuple(date and (date - night.league.night()).days for date in stored)


def send(night, before, **when):
    schedule(night, *before)
    night.winners(*[0] * 9)
    send_card(night.match, by=night.home_captain, **when)


@every_kind
def test_sending_gives_a_match_tonight_and_keeps_the_night_planned(night, before):
    send(night, before)
    assert dates(night) == (0, before[0] or before[1])


@every_kind
def test_taking_back_the_secretarys_result_puts_both_dates_back(night, before):
    schedule(night, *before)
    record_result(night.match, SCORES, played_on=day(night, -2), by=night.secretary)
    assert dates(night)[0] == -2
    take_back_result(night.match, by=night.secretary)
    assert dates(night) == before


@every_kind
@pytest.mark.parametrize("moving", [False, True], ids=["cleared", "moved"])
def test_emptying_the_card_puts_the_dates_back_and_undo_brings_the_night_again(
    night, before, moving
):
    send(night, before, played_on=day(night, -1))
    if moving:
        move_card(night.match, night.add_match("Red Lion A", "Swan"), by=night.home_captain)
    else:
        clear_card(night.match, by=night.home_captain)
    assert dates(night) == before
    put_back(night.match, night.card.rewrites.get().began_at, by=night.home_captain)
    assert dates(night)[0] == -1


def rename_the_pub(night):
    change_pub(night.match.pub, "The Drovers", "", 1, by=night.secretary)


def move_to_a_new_pub(night):
    team, pub = night.match.home.team, add_pub(night.league, "The Drovers", by=HOST)
    change_team(night.season, team, TeamDetails(team.name, pub, night.division), by=HOST)


def pub_name(night):
    return Match.objects.with_names().get(pk=night.match.pk).pub.name


@pytest.mark.parametrize("before", [(21, None), (None, -7), (0, None)])
@pytest.mark.parametrize("change", [rename_the_pub, move_to_a_new_pub])
def test_an_emptied_match_goes_to_todays_pub_and_undo_takes_it_back(night, before, change):
    send(night, before)
    change(night)
    assert pub_name(night) == "The Red Lion"
    clear_card(night.match, by=night.home_captain)
    assert pub_name(night) == "The Drovers"
    put_back(night.match, night.card.rewrites.get().began_at, by=night.home_captain)
    assert pub_name(night) == "The Red Lion"


def test_a_card_in_play_keeps_its_pub_when_the_team_moves(night):
    night.winners(0)
    move_to_a_new_pub(night)
    night.winners(0, 0)
    assert pub_name(night) == "The Red Lion"


def test_a_walkover_has_no_night(night):
    send(night, (21, None))
    record_walkover(night.match, Absent.AWAY, by=night.home_captain)
    assert dates(night) == (21, None)
    take_back_walkover(night.match, by=night.home_captain)
    assert dates(night) == (0, 21)


def test_a_card_sent_days_late_keeps_its_date(night):
    send(night, (-3, None))
    assert dates(night) == (-3, None)


@pytest.mark.parametrize("before", [(None, -7), (-1, None)], ids=["postponed", "played early"])
def test_a_card_that_waited_on_a_phone_has_the_night_that_send_was_tapped(night, before):
    send(night, before, sent_on=day(night, -4))
    assert dates(night)[0] == -4


def test_a_date_that_the_secretary_has_given_since_stays(night):
    send(night, (None, -7))
    move_match(night.match, day(night, -2), by=HOST)
    clear_card(night.match, by=night.home_captain)
    assert dates(night) == (-2, -7)


@pytest.mark.parametrize(
    ("began", "days", "why"),
    [(-30, 3, "not come yet"), (-30, -365, "Check the year"), (-270, -365, "Check the year")],
)
def test_a_night_that_cannot_be_right_is_refused(night, began, days, why):
    night.league.seasons.update(starts_on=day(night, began))
    with pytest.raises(Refusal, match=why):
        send(night, (None, -7), played_on=day(night, days))
    assert (dates(night), night.card.sent_at) == ((None, -7), None)


@pytest.mark.parametrize(("date", "offered"), [(0, None), (-3, -3), (None, 0), (21, 0)])
def test_send_shows_the_night_unless_the_match_is_tonights(night, date, offered):
    schedule(night, date, None)
    night.winners(*[0] * 9)
    captain, card = signed_in(night.home_captain), night.card.get_absolute_url()
    page = captain.get(card).text
    if offered is None:
        assert "played_on" not in page
        return
    assert f'name="played_on" value="{day(night, offered)}"' in page
    captain.post(f"{card}send/", {"played_on": day(night, -5)})
    assert dates(night)[0] == -5


@pytest.mark.parametrize("page", ["", "score/", "games/1/"])
def test_a_score_for_a_future_week_gets_a_warning(night, page):
    schedule(night, 7, None)
    assert "not tonight" in words(
        signed_in(night.home_captain).get(f"/cards/{night.match.pk}/{page}")
    )


@pytest.mark.parametrize(
    ("before", "by_captain", "after"),
    [
        ((None, -7), True, (0, -7)),
        ((21, None), True, (0, 21)),
        ((-3, None), True, (-3, None)),
        ((None, -7), False, (None, -7)),
    ],
)
def test_the_upgrade_dates_the_cards_that_captains_sent(night, before, by_captain, after):
    night.winners(*[0] * 9)
    send_card(night.match, by=night.home_captain if by_captain else night.secretary)
    schedule(night, *before)
    Card.objects.update(played_on=None, moved_from=None)
    migration = importlib.import_module("league.cards.migrations.0003_stored_nights_and_disputes")
    migration.date_played_matches(apps, SimpleNamespace(connection=connection))
    assert dates(night) == after
