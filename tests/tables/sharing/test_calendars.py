import datetime as dt

import pytest
from icalendar import Calendar

from league.access.actors import HOST
from league.cards.models import Absent
from league.cards.operations import record_walkover, take_back_result
from league.fixtures.operations import move_match
from tests.tables.sharing.leagues import HOSTILE, address, enter


def events(client, night, *team):
    response = client.get(address(night, "team-calendar" if team else "season-calendar", *team))
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content).events


def test_times_are_right_on_both_sides_of_the_clock_change(client, night):
    night.league.start_time = dt.time(20, 30)
    night.league.save()
    night.add_match("Swan", "Plough", dt.date(2026, 10, 22))
    night.add_match("Plough", "Swan", dt.date(2026, 10, 29))
    feed = client.get("/leagues/test-league/2026-27/teams/swan/fixtures.ics").text
    assert "DTSTART:20261022T193000Z\r\n" in feed
    assert "DTSTART:20261029T203000Z\r\n" in feed


def test_a_team_has_its_own_matches_and_the_season_has_all(client, night):
    night.add_match("Swan", "Plough")
    assert [event["summary"] for event in events(client, night, "plough")] == ["Swan v Plough"]
    assert len(events(client, night)) == 2
    assert client.get(address(night, "team-calendar", "nobody")).status_code == 404


def test_a_moved_match_is_the_same_event_with_a_higher_sequence(client, night):
    [before] = events(client, night)
    later = night.match.date + dt.timedelta(days=9)
    move_match(night.match, later, by=HOST)
    [after] = events(client, night)
    assert after["uid"] == before["uid"]
    assert after["sequence"] > before["sequence"]
    assert after.start.date() == later


def test_a_postponed_match_is_cancelled_until_it_has_a_date(client, night):
    night_one = night.match.date
    move_match(night.match, None, by=HOST)
    [off] = events(client, night)
    assert (off["status"], off["summary"]) == ("CANCELLED", "Postponed: Red Lion A v Crown B")
    assert off.start.date() == night_one
    move_match(night.match, night_one + dt.timedelta(days=9), by=HOST)
    [on] = events(client, night)
    assert (on["status"], on["uid"]) == ("CONFIRMED", off["uid"])
    assert on["sequence"] > off["sequence"]


@pytest.mark.parametrize("change", [{"struck_out": True}, {"date": None}])
def test_a_struck_out_or_never_dated_match_is_left_out(client, night, change):
    night.division.matches.update(**change)
    assert events(client, night) == []


def test_a_feed_with_no_events_still_has_a_component(client, night):
    feed = Calendar.from_ical(client.get(address(night, "team-calendar", "swan")).content)
    assert feed.events == []
    [zone] = feed.subcomponents
    [rule] = zone.subcomponents
    assert (zone.name, zone["tzid"], rule.name) == ("VTIMEZONE", "UTC", "STANDARD")
    assert set(rule) == {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"}  # all that RFC 5545 requires


def test_a_walkover_cancels_its_event_until_taken_back_and_each_raises_the_sequence(client, night):
    untouched = night.add_match("Swan", "Plough")
    seen = [events(client, night)]
    record_walkover(night.match, Absent.AWAY, by=HOST)
    seen.append(events(client, night))
    take_back_result(night.match, by=HOST)
    seen.append(events(client, night))
    ours, other = zip(*seen, strict=True)
    assert [event["status"] for event in ours] == ["CONFIRMED", "CANCELLED", "CONFIRMED"]
    assert ours[1]["summary"] == "Walkover: Red Lion A v Crown B"
    assert ours[0]["sequence"] < ours[1]["sequence"] < ours[2]["sequence"]
    assert {(e["summary"], e["sequence"]) for e in other} == {(str(untouched), 0)}


def test_names_and_the_address_of_a_neutral_pub_arrive_whole(client, night):
    team = enter(night, HOSTILE)
    night.league.pubs.update(address="1 Rue d’Été\nEND:VEVENT")
    match = night.add_match("Swan", HOSTILE)
    night.division.matches.filter(pk=match.pk).update(venue=team.pub)
    [event] = events(client, night, "swan")
    assert event["summary"] == f"Swan v {HOSTILE}"
    assert event["location"] == f"{HOSTILE}, 1 Rue d’Été\nEND:VEVENT"
    assert event["url"] == f"http://testserver{match.get_absolute_url()}"
