import datetime as dt
from urllib.parse import unquote

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.template import Context, Template
from django.urls import reverse

from league.access.actors import HOST
from league.cards.operations import open_card, record_result
from league.common.errors import Refusal
from league.fixtures.clashes import free_dates
from league.fixtures.models import Match, Proposal
from league.fixtures.operations import close_pub, move_match
from league.fixtures.values import WEEK, day
from league.office.pubs import change_pub
from league.office.rearrangements import change_date, propose_date, swap_sides
from league.office.season_end import close_season
from league.office.setup import change_league
from league.office.teams import TeamDetails, change_team
from scoring.match import StatedScore
from tests.builders import Night, signed_in, words
from tests.office.helpers import DAY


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


@pytest.mark.parametrize("edit", ["pub", "team", "start time", "swap"])
def test_a_request_outlives_changes_that_leave_its_date_alone(published, edit):
    match, wanted = published.match, published.match.date + DAY
    act(published, published.home_captain, "date", date=wanted)
    season, team = published.season, match.away.team
    details = TeamDetails("Crown Jewels", team.pub, published.division)
    {
        "pub": lambda: change_pub(match.pub, "The Lion", "2 New Road", 1, by=HOST),
        "team": lambda: change_team(season, team, details, by=HOST),
        "start time": lambda: change_league(
            season, "Test League", "2026-27", start_time=dt.time(19), by=HOST
        ),
        "swap": lambda: act(published, published.secretary, "swap"),
    }[edit]()
    assert Match.objects.get(uid=match.uid).revision > 0
    answer(published, published.away_captain, "accept")
    assert published.match.date == wanted


def test_a_captains_double_tap_asks_once_and_answers_once(published):
    address, wanted = reverse("move-match", args=[published.match.pk]), published.match.date + DAY

    def twice(account, **fields):
        phone, fields = signed_in(account), fields | {"csrfmiddlewaretoken": "one page"}
        return [phone.post(address, fields).status_code for _ in range(2)]

    assert twice(published.home_captain, action="date", date=wanted) == [302, 302]
    asked = Proposal.objects.get()
    assert propose_date(published.match, wanted, by=published.home_captain) == asked
    assert twice(published.away_captain, action="accept", proposal_id=asked.pk) == [302, 302]
    assert Match.objects.values_list("date", "revision").get(pk=asked.match_id) == (wanted, 1)


def test_moving_a_played_match_into_the_future_needs_a_second_tap(night):
    night.match = night.result("Plough", "Swan", darts=(3, 2), doms=(2, 2))
    due = night.match.date
    assert "has been played, and" in words(act(night, night.secretary, "date", date=due + WEEK))
    assert night.match.date == due
    act(night, night.secretary, "date", date=due + WEEK, anyway="")
    assert night.match.date == due + WEEK


def test_a_match_read_before_its_card_was_sent_cannot_be_postponed_or_swapped(night):
    stale = Match.objects.with_league().select_related("card").get()
    due = stale.date
    record_result(night.match, dict.fromkeys(["darts", "doms"], StatedScore((2, 2))), by=HOST)
    for change in (
        lambda: move_match(stale, None, by=HOST),
        lambda: change_date(stale, None, by=HOST),
        lambda: propose_date(stale, None, by=night.home_captain),
        lambda: swap_sides(stale, with_return=False, by=HOST),
    ):
        with pytest.raises(Refusal, match=r"has a result|begun|started or played"):
            change()
    assert Match.objects.values_list("pk", "date").get() == (night.match.pk, due)


def test_a_match_read_before_it_was_swapped_or_its_season_closed_is_left_alone(published):
    stale, other = Match.objects.with_league()[:2]
    swap_sides(Match.objects.with_league().get(pk=stale.pk), with_return=False, by=HOST)
    with pytest.raises(Refusal, match="no longer in the fixtures"):
        change_date(stale, None, by=HOST)
    close_season(published.season, by=HOST)
    with pytest.raises(Refusal, match="is closed"):
        change_date(other, None, by=HOST)


CLOSURES = "/office/test-league/fixtures/closures/"


def reopened_after(published, *moves):
    """Close the match's pub on its night, make these changes, and remove the closure."""
    match = published.match
    closure = close_pub(match.pub, match.date, match.date, by=HOST)
    for action, fields in moves:
        act(published, published.secretary, action, **fields)
    desk = signed_in(published.secretary)
    return desk, desk.post(CLOSURES, {"remove": closure.pk}, follow=True)


@pytest.mark.parametrize("how", ["moved", "postponed", "elsewhere"])
def test_a_reopened_pubs_matches_are_offered_their_nights_back(published, how):
    match = published.match
    before = (match.date, None, None)
    move = {
        "moved": ("date", {"date": match.date + DAY}),
        "postponed": ("postpone", {}),
        "elsewhere": ("venue", {"pub": match.away.pub.pk}),
    }[how]
    desk, page = reopened_after(published, move)
    assert f"Red Lion A v Crown B can go back to {day(match.date)}" in words(page)
    desk.post(page.redirect_chain[-1][0], {"put-back": "", "match": match.pk})
    assert Match.objects.values_list("date", "planned_for", "venue").get(pk=match.pk) == before


def test_a_night_that_has_been_taken_since_is_not_offered_back(published):
    match = published.match
    published.add_match("Crown B", "Swan", match.date)
    desk, page = reopened_after(published, ("postpone", {}))
    assert "cannot go back. Crown B already have a match" in words(page)
    desk.post(page.redirect_chain[-1][0], {"put-back": "", "match": match.pk})
    assert Match.objects.get(pk=match.pk).date is None


@pytest.mark.whole_system
def test_a_stored_request_is_kept_unless_it_had_lapsed(transactional_db):
    night = Night()
    moved = night.add_match("Plough", "Swan")
    move_match(moved, moved.date + DAY, by=HOST)
    before = ("fixtures", "0002_round_names_and_proposals")
    old = MigrationExecutor(connection).migrate([before]).apps.get_model("fixtures", "Proposal")
    for match in (night.match, moved):
        old.objects.create(match_id=match.pk, team_id=match.home.team_id, revision=0)
    call_command("migrate", verbosity=0)
    assert [each.match for each in Proposal.objects.current()] == [night.match]


def test_a_date_in_the_diary_is_not_suggested_agreed_or_chosen_unwarned(published):
    due, date = published.match.date, free_dates(published.match)[0]
    published.league.meetings.create(title="The AGM", date=date)
    assert date not in free_dates(published.match)
    for account in (published.home_captain, published.secretary):
        answered = words(act(published, account, "date", date=date))
        assert f"The AGM is in the diary on {day(date)}." in answered
    assert (published.match.date, Proposal.objects.exists()) == (due, False)
    act(published, published.secretary, "date", date=date, anyway="")
    assert published.match.date == date
