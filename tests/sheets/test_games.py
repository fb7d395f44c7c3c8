"""Cards that a sheet gives game by game."""

import pytest

from league.cards.models import Card
from league.seasons.operations import sign_player
from tests.sheets.sheets import BY_GAME, CARD, GAMES, sheet, tonight
from tests.sheets.stored import games
from tests.transfer.files import everything


def test_a_cards_games_give_its_line_ups_and_result_and_a_repeat_changes_nothing(night, secretary):
    out, _ = secretary.imports(CARD)
    assert out == "Added 1 player, 9 games, 1 result.\n"
    assert [match[-7:] for match in secretary.matches()] == ["3-2 1-3"]
    assert games()[1] == ([["Bob Beech"], ["Fred Fir"]], 0, [2, 0])
    assert games()[8][:2] == ([["Ann Ash", "Des Damson"], ["Hal Holly", "Ian Ivy"]], 1)
    assert not Card.objects.get().flagged

    before = everything()
    secretary.imports(CARD)
    assert everything() == before


def test_games_may_be_numbered_within_each_discipline(night, secretary):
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
def test_a_bad_card_is_refused_with_its_cause(night, secretary, old, new, message):
    assert message in secretary.is_refused(CARD.replace(old, new), "--holds=cards")


def test_some_games_cannot_contradict_the_result(night, secretary):
    secretary.imports("home,away,darts,doms\nRed Lion A,Crown B,0-5,1-3")
    assert "cannot lead to" in secretary.is_refused(sheet(GAMES[0], header=BY_GAME))


def test_two_players_who_fit_are_a_question(night, secretary):
    sign_player(night.season, night.match.away.team, "Fred Furze", by=night.secretary)
    assert '"Fred" of Crown B could be Fred Fir or Fred Furze' in secretary.is_refused(CARD)


def test_a_captains_games_are_left_alone(night, secretary):
    night.winners(1)
    assert "its card is being filled in" in secretary.is_refused(CARD)


@pytest.mark.parametrize("has_result", [True, False])
def test_a_cards_games_may_be_in_two_lists(night, secretary, has_result):
    if has_result:
        secretary.imports(tonight("5-0", "0-4"))
    darts = ["Red Lion A,Crown B,,,home"] * 5
    doms = ["Red Lion A,Crown B,,,away"] * 4
    content = "Darts\n" + sheet(*darts, header="home,away,home player,away player,winner")
    content += "\n\nDoms\n" + sheet(*doms, header="home,away,home players,away players,winner")
    assert "9 games" in secretary.imports(content)[0]
    assert [night.table(key)["Red Lion A"][4:6] for key in ("darts", "doms")] == [(5, 0), (0, 4)]
