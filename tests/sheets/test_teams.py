import pytest

from league.common.errors import Refusal
from league.sheets.operations import add_teams, read_teams

MEANT = [("Red Lion A", "Red Lion", 2, "1"), ("Star", "Star Inn", 1, "2")]


def understood(text):
    return [(row.team, row.venue, row.boards, row.division) for row in read_teams(text)]


@pytest.mark.parametrize(
    "text",
    [
        "team,venue,boards,division\nRed Lion A,Red Lion,2,1\nStar,Star Inn,,2",
        "Red Lion A\tRed Lion\t2\t1\nStar\tStar Inn\t\t2\n",
        "Teams 2026\n\nDiv;Pub;Team Name;Boards\n1.0;Red Lion;Red Lion A;2.0\n2;Star Inn;Star;1",
        "1,Red Lion A,Red Lion,2,1\n2,Star,Star Inn,1,2\n3,Bye".encode("utf-16"),
    ],
)
def test_a_list_in_any_layout_gives_teams_pubs_boards_and_divisions(text):
    assert understood(text) == MEANT


@pytest.mark.parametrize(
    "line", ["Club, Club", "Club, The Club", "The Club, The Club", "Club A, Club"]
)
@pytest.mark.parametrize("at", [0, 1])
def test_a_team_that_is_called_what_a_heading_is_stays(line, at):
    lines = ["Swan, The Swan", "Bell, The Bell"]
    lines.insert(at, line)
    assert [f"{row.team}, {row.venue}" for row in read_teams("\n".join(lines))] == lines


def test_bare_names_take_the_division_above_them():
    assert understood("Division 1\n1. Red Lion  A\n2. Crown\n\nDiv 2\nStar") == [
        ("Red Lion A", "", 1, "Division 1"),
        ("Crown", "", 1, "Division 1"),
        ("Star", "", 1, "Div 2"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lists no teams"),
        ("Crown\nStar\ncrown", "line 3: crown is also on line 1"),
        ("team,venue,boards\nCrown,Crown,two", 'line 2: "two" is not a number of boards'),
        ("team,venue\n,Crown", "line 2: The team is missing"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read_teams(text)


def test_only_what_is_missing_is_added(night):
    rows = read_teams("red lion a,The Red Lion,2\nRed Lion C,the red lion\nStar,Star Inn,1,2")
    for _ in range(2):
        add_teams(night.season, rows, by=night.secretary)
    lion = night.league.pubs.get(name="The Red Lion")
    assert (lion.boards, [str(team) for team in lion.teams.all()]) == (
        2,
        ["Red Lion A", "Red Lion C"],
    )
    assert [division.entrants.count() for division in night.season.divisions()] == [5, 1]


def test_a_pub_is_the_same_without_its_article(night, secretary):
    out, _ = secretary.imports("Team,Pub\nSwan,Swan")
    assert out.startswith("Nothing changed.")
