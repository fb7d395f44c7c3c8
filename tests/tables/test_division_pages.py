"""A division and its teams, seen in each of the ways that the site offers."""

import datetime as dt

import pytest

from league.access.actors import HOST
from league.clubs.models import Team
from league.seasons.operations import add_division, adjust_points, create_season, enter_team
from league.tables.breakdowns import column_heads
from tests.builders import words
from tests.remembering import remembered
from tests.tables.leagues import Letters


@pytest.fixture
@remembered
def league(db):
    league = Letters(win=3, close_loss=1, per_game=1)
    league.play("AB54 CD90", week=-2)
    league.play("BC81 DA27", week=-1)
    league.next_match = league.play("CD BA", week=1)
    league.pages = f"{league.address}divisions/division-1/"
    return league


def test_a_past_week_shows_the_table_as_it_stood_then(league, client):
    assert (league.order(league.week(-2)), league.order()) == ("1C 2A 3B 4D", "1A 2B 3C 4D")
    then = words(client.get(f"{league.pages}?after={league.week(-2)}"))
    assert "1 C 1 1 0 0 9 0 12 W" in then
    assert "C v D Doms 9 0" in then
    assert "1 ▲ A 2 2 0 0 12 6 18" in words(client.get(f"{league.pages}?after=nonsense"))


def test_the_chart_has_a_line_for_each_team_and_the_same_figures_as_text(league, client):
    response = client.get(f"{league.pages}positions/")
    assert response.text.count("<polyline") == 4
    assert "A 2 1 B 3 2 C 1 3 D 4 4" in words(response)


def test_past_weeks_say_that_an_undated_deduction_is_in_them_all(league, client):
    pages = [f"{league.pages}?after={league.week(-2)}", f"{league.pages}positions/"]
    assert not any("with no date" in client.get(page).text for page in pages)
    adjust_points(league.entrants["B"], -2, "late card", by=HOST)
    assert all("with no date" in client.get(page).text for page in pages)


def test_a_shortened_name_still_tells_two_teams_apart(league, client):
    for letter in "AB":
        Team.objects.filter(name=letter).update(name=f"Royal British Legion {letter}")
    chart = words(client.get(f"{league.pages}positions/"))
    assert "Royal Briti… A Royal Briti… B" in chart
    names = ["Crown", "Crown A", "Red Lamp A", "Red Lion A"]
    assert column_heads(names) == ["Crow", "CA", "RLA1", "RLA2"]


def test_the_home_and_away_tables_each_count_only_their_own_matches(league, client):
    home, away = words(client.get(f"{league.pages}home-and-away/")).split("Away Doms Away")
    assert "1 C 1 1 0 0 9 0 12 2 B 1 1 0 0 8 1 11" in home
    assert "1 A 1 1 0 0 7 2 10 2 B 1 0 0 1 4 5 5" in away


def test_teams_level_at_home_are_marked_as_sharing_the_place(db, client):
    league = Letters(win=2)
    league.play("AB54 CD54", week=-1)
    page = words(client.get(f"{league.address}divisions/division-1/home-and-away/"))
    assert "1= A 1 1 0 0 5 4 2 1= C 1 1 0 0 5 4 2" in page


def test_the_grid_has_home_teams_down_the_side(league, client):
    soon = f"{league.week(1).day} {league.week(1):%b}"
    page = words(client.get(f"{league.pages}grid/"))
    assert f"A 5–4 B {soon} 8–1 C 9–0 {soon} D 2–7" in page


def test_a_teams_points_add_up_to_those_in_the_table(league, client):
    adjust_points(league.entrants["B"], -2, "late card", by=HOST)
    assert f"{league.address}teams/b/points/" in client.get(league.address).text
    assert (
        "Wins 1 × 3 3 Losses by one game 1 × 1 1 Games won 12 × 1 12 "
        "Deducted: late card -2 Total 14"
    ) in words(client.get(f"{league.address}teams/b/points/"))
    assert league.line("B")[-1] == 14


def test_a_teams_page_opens_with_its_next_match_the_pub_and_how_they_have_fared(league, client):
    response = client.get(f"{league.address}teams/a/")
    assert "Away at B They are 2nd The B 1 High St Map of The B Doms: 1st" in words(response)
    assert "Against B Doms: won 1, lost 0." in words(response)
    assert "query=The%20B%2C%201%20High%20St" in response.text


def test_a_postponed_match_is_shown_on_its_old_night_and_makes_no_bye(league, client):
    match = league.next_match
    match.planned_for, match.date, match.venue = match.date, None, league.entrants["D"].team.pub
    match.save()
    page = words(client.get(f"{league.address}fixtures/"))
    assert "B v A: postponed No date yet B v A at The D Postponed from" in page
    assert "Bye" not in page


def test_permanent_links_follow_the_current_season(league, client):
    start = league.season.starts_on + dt.timedelta(days=365)
    new = create_season(league.league, "2027-28", league.season.rulebook, starts_on=start, by=HOST)
    enter_team(add_division(new, by=HOST), league.entrants["A"].team, by=HOST)
    for path, season in [("teams/a", new), ("divisions/division-1", new), ("teams/b", "2026-27")]:
        assert f"Division 1 · {season}" in words(client.get(f"/leagues/letters/{path}/"))
    assert "This is an earlier season." in words(client.get(league.address))
    assert client.get("/leagues/letters/divisions/nowhere/").status_code == 404


def test_a_closed_season_keeps_a_teams_old_name(league, client):
    entrant = league.entrants["A"]
    entrant.final_name, entrant.team.name = "Old Arms", "New Arms"
    entrant.save()
    entrant.team.save()
    for page in (league.address, f"{league.address}teams/a/", f"{league.pages}grid/"):
        text = client.get(page).text
        assert ("Old Arms" in text, "New Arms" in text) == (True, False)
