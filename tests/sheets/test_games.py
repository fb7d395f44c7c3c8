"""Squads, and cards game by game."""

import pytest

from league.cards.models import Card
from league.seasons.operations import sign_player, squad
from tests.sheets.sheets import sheet

HEADER = "Home,Away,Game,Home player,Away player,Winner,Legs"
# Darts 3-2, doms 1-3.
GAMES = [
    "Red Lion A,Crown B,1,Ann Ash,Eve Elm,,2-1",
    ",,2,B. Beech,Fred,,2-0",
    ",,3,Cedar,Gail G,A,",
    ",,4,Des Damson,Hal Holly,Crown B,1-2",
    ",,5,Ann Ash & Bob Beech,Eve Elm / Ian Ivy,home,",
    ",,6,Ann Ash,Eve Elm,Ann Ash,",
    ",,7,Bob Beech,Fred Fir,,54-61",
    ",,8,Cath Cedar,Gail Gorse,away,",
    ",,9,Ann Ash and Des Damson,Hal Holly + I Ivy,away,",
]
CARD = sheet(*GAMES, header=HEADER)


def names(night, team):
    return [player.name for player in squad(night.season, night.entrants[team].team)]


def games():
    return [
        (line.player_names(), line.game.winner, line.game.legs_won)
        for line in Card.objects.get().games.all()
    ]


def test_a_card_game_by_game(night, secretary):
    out, _ = secretary.imports(CARD)
    assert out == "Added 1 player, 9 games, 1 result.\n"
    assert [match[-7:] for match in secretary.matches()] == ["3-2 1-3"]
    assert games()[1] == ([["Bob Beech"], ["Fred Fir"]], 0, [2, 0])
    assert games()[8][:2] == ([["Ann Ash", "Des Damson"], ["Hal Holly", "Ian Ivy"]], 1)
    assert not Card.objects.get().flagged

    before = secretary.everything()
    secretary.imports(CARD)
    assert secretary.everything() == before


def test_games_numbered_within_each_discipline(night, secretary):
    rows = ["Red Lion A,Crown B,Doms,1,Ann Ash,Eve Elm,A", ",,Darts,1,Bob Beech,Fred Fir,H"]
    secretary.imports("home,away,darts,doms\nRed Lion A,Crown B,3-2,1-3")
    secretary.imports(sheet(*rows, header="Home,Away,Sport,No,Home player,Away player,Winner"))
    assert [number for number, game in enumerate(games(), 1) if game[1] is not None] == [1, 6]


def test_a_corrected_game_corrects_the_match(night, secretary):
    secretary.imports(CARD)
    out, _ = secretary.imports(CARD.replace("Eve Elm,,2-1", "Eve Elm,,0-2"))
    assert "Corrected game 1" in out
    assert night.table("darts")["Crown B"] == (1, 1, 0, 0, 3, 2, 2)
    assert "does not fit its games" in secretary.is_refused(
        "home,away,darts\nRed Lion A,Crown B,5-0"
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2-1", "3-1", "line 2"),
        (",,9,", ",,10,", "only 9 games"),
        (",,9,", ",,9b,", "not a game's number"),
        ("Cedar,Gail G,", "#REF!,Gail G,", "Cell D4 holds the error #REF!"),
        (",,2,", ",,1,", "also on line 2"),
        ("B. Beech", "Bob Beech & Ann Ash", "is singles, but Red Lion A has 2 players"),
        ("Crown B,1-2", "Red Lion A,1-2", "does not go with the score"),
        ("Ann Ash & Bob Beech", "Ann Ash & Ann", "named twice"),
        ("Des Damson,Hal", "Des Damsen,Hal", '"Des Damsen" of Red Lion A could be Des Damson'),
    ],
)
def test_a_bad_card(night, secretary, old, new, message):
    assert message in secretary.is_refused(CARD.replace(old, new), "--holds=cards")


def test_some_games_cannot_contradict_the_result(night, secretary):
    secretary.imports("home,away,darts,doms\nRed Lion A,Crown B,0-5,1-3")
    assert "cannot lead to" in secretary.is_refused(sheet(GAMES[0], header=HEADER))


def test_two_players_who_fit_are_a_question(night, secretary):
    sign_player(night.season, night.match.away.team, "Fred Furze", by=night.secretary)
    assert '"Fred" of Crown B could be Fred Fir or Fred Furze' in secretary.is_refused(CARD)


def test_a_captains_games_are_left_alone(night, secretary):
    night.winners(1)
    assert "its card is being filled in" in secretary.is_refused(CARD)


@pytest.mark.parametrize(
    "content",
    [
        "Team,Player\nSwan,Ann Ash\n,Joe Yew\nPlough,ivy  ings\nPlough,Kay Oak",
        "Surname;First name;Team\nAsh;Ann;Swan\nYew;Joe;Swan\nOak;Kay;Plough",
        "Squads\nSwan,Plough\nAnn Ash,Ivy Ings\nJoe Yew,Kay Oak",
        "Swan\nAnn Ash\nJoe Yew\n\nPlough\nIvy Ings\nKay Oak",
    ],
)
def test_squads(night, secretary, content):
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
