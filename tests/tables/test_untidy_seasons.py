"""Matches played on other nights, dated deductions and late teams, as the public sees them."""

import datetime as dt
from dataclasses import replace

import pytest
from django.utils.formats import date_format
from icalendar import Calendar

from league.access.actors import HOST
from league.cards.models import Absent, Card, CardStatus
from league.cards.operations import record_result, record_walkover
from league.clubs.operations import add_team
from league.fixtures.models import Match
from league.fixtures.operations import move_match
from league.seasons.formats import Section
from league.seasons.operations import adjust_points, enter_team
from league.seasons.presets import PRESETS, WHOLE_MATCH
from league.tables import fixture_lists
from league.tables.chart import chart
from league.tables.ledger import Ledger
from league.tables.results import read_season
from scoring.match import StatedScore
from tests.builders import words
from tests.tables.leagues import Letters
from tests.tables.sharing.leagues import round_up

DAY = dt.timedelta(days=1)


@pytest.fixture
def league(db):
    """Nine games a night: 3 points for a win, and 1 for losing 4-5."""
    return Letters("ABCD", PRESETS["fives-close-loss"].rulebook)


def send(match, *games):
    record_result(match, {WHOLE_MATCH: StatedScore(games)}, by=HOST)


def sides(fixtures):
    return " ".join(f"{fixture.home}{fixture.away}" for fixture in fixtures)


def test_a_postponed_match_belongs_to_the_night_on_which_it_was_played(client, league):
    late = league.play("CD90 AB", week=-3)
    move_match(late, None, by=HOST)
    league.play("AC90 BD90", week=-2)
    league.play("DA90 BC90", week=-1)
    send(late, 0, 9)
    tonight, planned = league.league.night(), league.week(-3)

    assert (league.row("A").form, league.row("B").form) == ("WLL", "WWW")
    assert [r.record.played for r in league.standings(planned).rows] == [1, 0, 0, 1]
    moved = f"from {date_format(planned)}"
    assert f"Results, {date_format(tonight)}\nA 0, B 9 – moved {moved}" in round_up(client, league)
    assert f"Moved {moved}" in words(client.get(late.get_absolute_url()))
    results = words(client.get(f"{league.address}results/"))
    assert f"Moved {moved}" in results
    assert f"A v B: played on {date_format(tonight)}" in results
    feed = Calendar.from_ical(client.get(f"{league.address}fixtures.ics").content)
    [event] = (event for event in feed.events if event["summary"] == "A v B")
    assert (event.start.date(), event["status"]) == (tonight, "CONFIRMED")
    listed = client.get("/api/v1/leagues/letters/2026-27/matches").json()["matches"][-1]
    assert (listed["date"], listed["planned_for"]) == (str(tonight), str(planned))


def test_a_walkover_for_a_postponed_match_counts_from_its_planned_night(league):
    league.play("AC90", week=-3)
    unplayed = league.play("AB", week=-2)
    move_match(unplayed, None, by=HOST)
    league.play("AD90", week=-1)
    record_walkover(unplayed, Absent.HOME, by=HOST)
    assert league.row("A").form == "WLW"
    assert sum(row.record.played for row in league.standings(league.week(-3)).rows) == 2


@pytest.mark.parametrize("days_since", [5, 6, 13])
def test_one_card_sent_three_weeks_early_joins_the_weeks_results(client, league, days_since):
    league.play("AC90 BD90", week=-4)
    league.play("AB54 CD72")
    last_night = league.league.night() - days_since * DAY
    Match.objects.filter(date=league.week(-1)).update(date=last_night)
    send(league.play("DA", week=3), 9, 0)
    assert sides(fixture_lists.latest_results(read_season(league.season).played)) == "DA AB CD"
    assert "A 5, B 4\nC 7, D 2" in round_up(client, league)


def test_a_result_whose_date_is_still_to_come_is_not_the_latest_week(client, league):
    league.play("AB54 CD72")
    early = league.play("DA90", week=-2)
    move_match(early, league.week(3), by=HOST)
    text = round_up(client, league)
    assert f"Results to {date_format(league.week(-1))}" in text
    assert "A 5, B 4\nC 7, D 2" in text


def test_a_whole_week_put_back_is_a_week_of_its_own(league):
    league.play("AC90 BD90", week=-3)
    for pairing in ("AB", "CD"):
        match = league.play(pairing, week=-2)
        move_match(match, league.week(-1), by=HOST)
        send(match, 5, 4)
    assert sides(fixture_lists.latest_results(read_season(league.season).played)) == "AB CD"


def test_one_match_put_back_a_day_does_not_hide_next_weeks_fixtures(client, league):
    move_match(league.play("CD54 AB", week=0), league.week(0) + DAY, by=HOST)
    league.play("AC BD", week=1)
    league.play("AD BC", week=2)
    to_play = read_season(league.season).to_play
    assert sides(fixture_lists.next_fixtures(to_play, league.week(0) + DAY)) == "AB AC BD"
    assert f"Next, {date_format(league.week(1))}\nA v C\nB v D\n\n" in round_up(client, league)


def test_a_card_still_to_come_tonight_does_not_hide_next_weeks_fixtures(client, league):
    league.play("CD54 AB", week=0)
    Match.objects.update(date=league.league.night())
    league.play("AC BD", week=1)
    assert "A v C\nB v D" in round_up(client, league)


@pytest.fixture
def docked(league):
    """A have 3, 6 and 9 points from their matches, and B 1, 4 and 7. A lose 4 in the third week."""
    league.play("AB54", week=-3)
    league.play("AC90 BD90", week=-2)
    league.play("AD90 BC90", week=-1)
    adjust_points(league.entrants["A"], -4, "ringer", date=league.week(-1) + DAY, by=HOST)
    return league


def test_a_dated_deduction_is_not_in_the_tables_before_it(docked):
    before, now = docked.standings(docked.week(-1)), docked.standings()
    top = [
        [(str(r.entrant), r.record.points, r.adjusted) for r in t.rows[:2]] for t in (before, now)
    ]
    assert top == [[("A", 9, False), ("B", 7, False)], [("B", 7, False), ("A", 5, True)]]
    note = f"A: 4 points deducted on {date_format(docked.week(-1) + DAY)} (ringer)."
    assert note in now.notes
    assert note not in before.notes


def test_a_dated_deduction_moves_a_team_in_its_own_week(docked):
    assert (docked.row("A").movement, docked.row("B").movement) == (-1, 1)
    ledger = Ledger(read_season(docked.season), docked.division, docked.season.rulebook.main_table)
    assert {str(line.entrant): line.positions for line in chart(ledger).lines}["A"] == [1, 1, 1, 2]


def test_the_adjustments_download_gives_each_date(client, docked):
    adjust_points(docked.entrants["B"], 1, "goodwill", by=HOST)
    rows = client.get(f"{docked.address}downloads/adjustments.csv").content.decode("utf-8-sig")
    assert rows.splitlines() == [
        "team,points,reason,table,date",
        f"A,-4,ringer,doms,{docked.week(-1) + DAY}",
        "B,1,goodwill,doms,",
    ]


def test_a_late_team_has_no_bye_and_no_place_in_the_table_before_it_joined(client, league):
    league.play("AB54 CD54", week=-4)
    league.play("AC54 BD54", week=-3)
    team = add_team(league.league, "E", by=HOST)
    league.entrants["E"] = enter_team(league.division, team, by=HOST)
    league.play("EA54 BC54", week=-2)
    league.play("DA54 CB54", week=-1)
    results = words(client.get(f"{league.address}results/"))
    assert [part[0] for part in results.split("Bye: ")[1:]] == ["E", "D"]
    positions = words(client.get(f"{league.address}divisions/division-1/positions/"))
    assert " E – – " in positions
    enter_team(league.division, add_team(league.league, "F", by=HOST), by=HOST)
    listed = [league.standings(league.week(n)).rows for n in (-3, -2, -1, 0)]
    letters = ["".join(sorted(row.entrant.name for row in rows)) for rows in listed]
    assert letters == ["ABCD", "ABCDE", "ABCDE", "ABCDEF"]


def test_a_provisional_result_on_an_older_longer_card_can_still_turn_the_title(db):
    """Without it A lead by 7. Nine games are worth up to 11 points, but today’s three only 5."""
    rulebook = PRESETS["fives-point-a-game"].rulebook
    league = Letters("AB", rulebook)
    league.division.meetings = 1
    league.division.save()
    match = league.play("AB90")
    league.entrants["A"].adjustments.create(table="doms", points=7)
    Card.objects.filter(pk=match.pk).update(status=CardStatus.DISPUTED, token="disputed")
    shorter = replace(
        rulebook.format, games=rulebook.format.games[1:], sections=(Section(WHOLE_MATCH, "Doms"),)
    )
    league.season.rulebook = replace(rulebook, format=shorter)
    assert league.row("A").fate == ""
