import pytest

from tests.office.helpers import Office


@pytest.mark.parametrize(
    ("first_line", "team"),
    [
        ("Club, Club", "Club"),
        ("Club, The Club", "Club"),
        ("Club A, Club", "Club A"),
        ("Team, Pub", None),
        ("Club, Venue", None),
    ],
)
def test_only_a_real_heading_is_left_out_of_a_pasted_list(night, first_line, team):
    office, before = Office(night), set(night.league.teams.values_list("name", flat=True))
    teams = f"{first_line}\nLegion, Club\nStar, The Star"
    agreed = office.post("paste-teams", teams=teams).context["digest"]
    office.post("paste-teams", teams=teams, agreed=agreed)
    added = night.league.teams.exclude(name__in=before).values_list("name", flat=True)
    assert set(added) == {team, "Legion", "Star"} - {None}
