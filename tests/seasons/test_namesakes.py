from league.access.actors import HOST
from league.office.season_end import close_season
from league.seasons.namesakes import distinct_names
from league.seasons.operations import sign_player


def sign(night, team, name="John Smith"):
    return sign_player(night.season, night.entrants[team].team, name, by=HOST)


def test_a_name_that_nobody_beside_it_shares_is_plain_and_costs_no_query(
    night, django_assert_num_queries
):
    john, ann, _ = sign(night, "Swan"), night.players["Ann Ash"], sign(night, "Plough")
    with django_assert_num_queries(0):
        names = distinct_names([john, ann, john], night.season)
    assert names == {john.pk: "John Smith", ann.pk: "Ann Ash"}


def test_namesakes_are_told_apart_by_team_and_failing_that_by_a_lasting_number(night):
    johns = [sign(night, "Swan"), sign(night, "Plough", "john smith"), sign(night, "Swan")]
    johns.append(night.league.players.create(name="John Smith"))
    assert list(distinct_names(johns, night.season).values()) == [
        "John Smith (Swan, 1)",
        "john smith (Plough)",
        "John Smith (Swan, 3)",
        "John Smith (4)",
    ]
    assert distinct_names(johns[2:], night.season)[johns[3].pk] == "John Smith (4)"


def test_a_closed_season_uses_the_name_that_the_team_had(night):
    johns = [sign(night, "Swan"), sign(night, "Plough")]
    close_season(night.season, by=HOST)
    night.league.teams.filter(name="Swan").update(name="Cygnet")
    assert distinct_names(johns, night.season)[johns[0].pk] == "John Smith (Swan)"
