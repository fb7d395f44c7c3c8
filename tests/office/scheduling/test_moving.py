import datetime as dt
from urllib.parse import unquote

import pytest
from django.template import Context, Template
from django.urls import reverse

from league.access.actors import HOST
from league.cards.operations import open_card
from league.fixtures.checking import free_dates
from league.fixtures.models import Match
from league.fixtures.operations import close_pub, move_match
from league.fixtures.values import WEEK
from league.office.scheduling.models import Proposal
from tests.builders import signed_in, words

DAY = dt.timedelta(1)


def act(night, account, action, **fields):
    url = reverse("move-match", args=[night.match.pk])
    response = signed_in(account).post(url, {"action": action, **fields}, follow=True)
    night.match = Match.objects.with_league().get(uid=night.match.uid)
    return response


def answer(night, account, action):
    return act(night, account, action, proposal_id=Proposal.objects.get().pk)


def shown_to(team):
    tag = Template("{% load proposals %}{% date_proposals team %}")
    return " ".join(tag.render(Context({"team": team, "csrf_token": "x"})).split())


def test_a_match_moves_only_when_the_other_captain_accepts(published):
    due, token = published.match.date, published.league.token
    assert "Waiting for Crown B" in words(
        act(published, published.home_captain, "date", date=due + DAY)
    )
    assert "Red Lion A ask to move" in shown_to(published.match.away.team)
    assert shown_to(published.entrants["Swan"].team) == ""
    assert "It is for Crown B to answer" in words(
        answer(published, published.home_captain, "accept")
    )
    assert published.match.date == due

    answer(published, published.away_captain, "accept")
    match = published.match
    assert (match.date, match.planned_for, match.revision) == (due + DAY, due, 1)
    assert match.league.token != token
    assert shown_to(match.away.team) == ""


def test_a_declined_date_changes_nothing_and_the_asker_is_told(published):
    due = published.match.date
    act(published, published.home_captain, "date", date=due + DAY)
    answer(published, published.away_captain, "decline")
    assert published.match.date == due
    assert "Crown B said no" in shown_to(published.match.home.team)
    answer(published, published.home_captain, "drop")
    assert not Proposal.objects.exists()


def test_a_match_can_be_postponed_with_no_date_and_be_given_one_later(published):
    due = published.match.date
    act(published, published.away_captain, "postpone")
    answer(published, published.secretary, "accept")
    assert (published.match.date, published.match.planned_for) == (None, due)
    act(published, published.home_captain, "date", date=due + DAY)
    answer(published, published.away_captain, "accept")
    assert (published.match.date, published.match.planned_for) == (due + DAY, due)


@pytest.mark.parametrize("since", ["asked again", "moved", "begun", "pub closed"])
def test_a_proposal_that_has_been_overtaken_cannot_be_accepted(published, since):
    wanted = published.match.date + DAY
    act(published, published.home_captain, "date", date=wanted)
    seen = Proposal.objects.get().pk
    {
        "asked again": lambda: act(published, published.home_captain, "date", date=wanted + DAY),
        "moved": lambda: move_match(published.match, wanted + DAY, by=HOST),
        "begun": lambda: published.winners(0),
        "pub closed": lambda: close_pub(published.match.pub, wanted, wanted, by=HOST),
    }[since]()
    before = published.match.date
    assert act(published, published.away_captain, "accept", proposal_id=seen).status_code == 422
    assert published.match.date == before


def test_a_captain_cannot_ask_for_a_date_that_will_not_do(published, start):
    due = published.match.date
    for date, message in [
        (start if due != start else start + WEEK, "Red Lion A already have a match"),
        (due, "It is already on"),
        (start - 5 * WEEK, "has already gone"),
        (start + 60 * WEEK, "more than a year away"),
        ("next week", "Give a date"),
    ]:
        assert message in words(act(published, published.home_captain, "date", date=date))
    assert not Proposal.objects.exists()


@pytest.mark.parametrize("action", ["venue", "swap"])
def test_the_pub_and_the_sides_are_the_secretarys_to_change(published, action):
    assert act(published, published.home_captain, action).status_code == 403


def test_suggested_dates_are_free_and_favour_the_match_night(night, start):
    move_match(night.match, start, by=HOST)
    night.add_match("Swan", "Crown B", start + DAY)
    night.add_match("Red Lion A", "Swan", start + 2 * WEEK)
    close_pub(night.match.pub, start + 6 * DAY, start + 6 * DAY, by=HOST)
    # Thursday and Tuesday; Wednesday and Monday; Wednesday and Tuesday.
    assert [(date - start).days for date in free_dates(night.match)] == [2, 7, 8, 13, 15, 21]


def test_the_secretary_is_warned_of_a_clash_and_may_overrule_it(published, start):
    due = published.match.date
    taken = start if due != start else start + WEEK
    response = act(published, published.secretary, "date", date=taken)
    assert "Crown B already have a match" in words(response)
    assert (published.match.date, published.match.revision) == (due, 0)
    act(published, published.secretary, "date", date=taken, anyway="")
    assert published.match.date == taken
    act(published, published.secretary, "date", date=due)
    assert (published.match.date, published.match.planned_for) == (due, None)


def test_a_match_can_go_to_another_pub_with_a_free_board(published):
    other = Match.objects.exclude(pk=published.match.pk).get(date=published.match.date)
    assert "has 1 board, taken" in words(
        act(published, published.secretary, "venue", pub=other.pub.pk)
    )
    assert published.match.venue is None
    act(published, published.secretary, "venue", pub=other.away.pub.pk)
    assert (published.match.pub, published.match.revision) == (other.away.pub, 1)


@pytest.mark.parametrize(("fields", "meetings"), [({"with_return": "on"}, [1]), ({}, [1, 2])])
def test_home_and_away_can_be_swapped_before_the_card_is_begun(published, fields, meetings):
    lion, crown = published.match.sides
    open_card(published.match, by=HOST)
    act(published, published.secretary, "swap", **fields)
    assert published.match.sides == (crown, lion)
    assert sorted(match.meeting for match in crown.home_matches.filter(away=lion)) == meetings
    assert list(published.line(1).game.terms.sides) == ["Crown B", "Red Lion A"]

    published.winners(0)
    assert "cannot be swapped" in words(act(published, published.secretary, "swap", **fields))
    assert published.match.sides == (crown, lion)


def test_a_swapped_match_takes_nothing_more_at_its_old_address(published):
    before = published.match
    secretary, address = signed_in(published.secretary), reverse("move-match", args=[before.pk])
    for _ in range(2):
        page = secretary.post(address, {"action": "swap", "uid": before.uid}, follow=True)
        assert "Crown B v Red Lion A" in words(page)
    assert Match.objects.get(uid=before.uid).revision == before.revision + 1
    captain = signed_in(published.home_captain)
    assert captain.post(reverse("card-game-result", args=[before.pk, 1])).status_code == 404


def test_the_desk_lists_a_request_until_it_is_answered(published, start):
    desk = signed_in(published.secretary)
    act(published, published.home_captain, "date", date=start + DAY)
    assert "Answer for Crown B" in words(desk.get("/office/test-league/"))
    answer(published, published.away_captain, "decline")
    assert "Answer for" not in words(desk.get("/office/test-league/"))


def test_nothing_moves_in_a_closed_season(published):
    due = published.season.closed_on = published.match.date
    published.season.save()
    for account in (published.secretary, published.home_captain):
        assert act(published, account, "date", date=due + DAY).status_code == 422
    assert published.match.date == due


def test_the_secretary_is_given_the_words_to_tell_the_teams(published):
    page = act(published, published.secretary, "postpone")
    assert "Red Lion A v Crown B is postponed. http://testserver/leagues/" in unquote(page.text)
