import pytest

from league.seasons.promotion import Finish, next_name, propose


def table(first, *positions, **places):
    return Finish(dict(enumerate(positions, first)), **places)


def levels(*divisions):
    """Each team's next division, in the order given, with ? for the undecided."""
    moves = propose(divisions).values()
    return " ".join(f"{move.division + 1}{'?' * move.undecided}" for move in moves)


def test_nobody_goes_above_the_top_or_below_the_bottom():
    divisions = [table(n * 10, 1, 2, 3, 4, promoted=1, relegated=1) for n in range(3)]
    assert levels(*divisions) == "1 1 1 2 1 2 2 3 2 3 3 3"
    assert levels(divisions[0]) == "1 1 1 1"


def test_with_no_places_set_two_swap_or_one_in_small_divisions():
    assert levels(table(0, *range(1, 7)), table(10, *range(1, 7))) == "1 1 1 1 2 2 1 1 2 2 2 2"
    assert levels(table(0, 1, 2, 3), table(10, 1, 2, 3)) == "1 1 2 1 2 2"


def test_teams_level_across_the_line_are_left_for_the_secretary():
    upper, lower = table(0, 1, 2, 2, 4, relegated=2), table(10, 1, 1, 3, promoted=2)
    assert levels(upper, lower) == "1 1? 1? 2 1 1 2"
    assert levels(table(0, 1, relegated=0), table(10, 1, 1, 3, promoted=1)) == "1 2? 2? 2"


def test_a_withdrawn_team_takes_a_relegation_place():
    upper = table(0, 1, 2, 3, relegated=2, withdrawn=1)
    assert levels(upper, table(10, 1, 2, 3, promoted=2)) == "1 1 2 1 1 2"


@pytest.mark.parametrize(
    ("name", "following"),
    [
        ("2026-27", "2027-28"),
        ("2098/99", "2099/00"),
        ("Summer 2026", "Summer 2027"),
        ("Season 9", "Season 10"),
        ("Winter", ""),
    ],
)
def test_each_number_in_a_seasons_name_goes_up_by_one(name, following):
    assert next_name(name) == following
