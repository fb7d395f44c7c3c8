"""Lists of who plays for each team."""

import pytest

from league.seasons.operations import squad


def names(night, team):
    return [player.name for player in squad(night.season, night.entrants[team].team)]


@pytest.mark.parametrize(
    "content",
    [
        "Team,Player\nSwan,Ann Ash\n,Joe Yew\nPlough,ivy  ings\nPlough,Kay Oak",
        "Surname;First name;Team\nAsh;Ann;Swan\nYew;Joe;Swan\nOak;Kay;Plough",
        "Squads\nSwan,Plough\nAnn Ash,Ivy Ings\nJoe Yew,Kay Oak",
        "Swan\nAnn Ash\nJoe Yew\n\nPlough\nIvy Ings\nKay Oak",
    ],
)
def test_squads_in_any_layout_sign_each_new_player_once(night, secretary, content):
    assert secretary.imports(content)[0].startswith("Added 3 players.")
    assert secretary.imports(content)[0].startswith("Nothing changed.")
    assert names(night, "Swan") == ["Ann Ash", "Joe Yew"]
    assert names(night, "Plough") == ["Ivy Ings", "Kay Oak"]
    assert night.league.players.filter(name="Ann Ash").count() == 2


def test_a_name_that_was_merged_away_is_the_player_it_became(night, secretary):
    ivy = night.league.players.get(name="Ivy Ings")
    night.league.players.create(name="Ivy Maiden", merged_into=ivy)
    assert secretary.imports("team,player\nPlough,Ivy Maiden")[0].startswith("Nothing changed.")


@pytest.mark.parametrize("cell", ["Joe Yew 07700 900123", '"Joe Yew, Kay Oak"'])
def test_a_phone_number_or_a_list_is_not_a_players_name(night, secretary, cell):
    assert "line 2" in secretary.is_refused(f"team,player\nPlough,{cell}")


def test_a_squad_list_asks_before_doubling_a_player(night, secretary):
    assert "could be Ivy Ings" in secretary.is_refused("team,player\nPlough,I Ings")
    secretary.imports("team,player\nPlough,I Ings\nPlough,Ivy Ings")
    assert names(night, "Plough") == ["I Ings", "Ivy Ings"]
