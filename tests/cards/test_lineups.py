import pytest

from league.cards.models import Appearance
from league.seasons.presets import PRESETS
from tests.builders import HTMX, Night, signed_in, words
from tests.cards.helpers import home_win


def pick(night, game, seat=0, side="home", **fields):
    if fields.get("player"):
        fields["player"] = night.players[fields["player"]].pk
    return signed_in(night.away_captain).post(
        f"/cards/{night.match.pk}/players/{side}/",
        {"game": game, "seat": seat, **fields},
        headers=HTMX,
    )


def named():
    return [
        (a.card_game.number, a.side, a.player.name)
        for a in Appearance.objects.order_by("card_game")
    ]


def test_a_tap_names_a_player_marks_them_and_moves_on(night):
    page = words(pick(night, 4, player="Ann Ash"))
    assert "Who plays game 5 (1 of 2)?" in page
    assert "Ann Ash in 4" in page
    assert named() == [(4, 0, "Ann Ash")]


def test_a_place_can_be_changed_and_emptied(night):
    pick(night, 1, player="Ann Ash")
    pick(night, 2, player="Ann Ash")
    pick(night, 1, player="Bob Beech", seen="Ann Ash")
    pick(night, 2, player="", seen="Ann Ash")
    assert named() == [(1, 0, "Bob Beech")]


@pytest.mark.parametrize(
    ("game", "seat", "player"),
    [
        (5, 1, "Ann Ash"),
        (1, 0, "Eve Elm"),
        (1, 0, "Ivy Ings"),
        (1, 1, "Bob Beech"),
        (10, 0, "Bob Beech"),
    ],
    ids=["own partner", "other side", "other team", "no such seat", "no such game"],
)
def test_a_wrong_pick_changes_nothing(night, game, seat, player):
    pick(night, 5, player="Ann Ash")
    assert pick(night, game, seat, player=player).status_code == 422
    assert named() == [(5, 0, "Ann Ash")]


def test_a_new_player_joins_the_squad_once(night):
    pick(night, 1, side="away", name="  Zoë   Yew ")
    pick(night, 2, side="away", name="zoë yew")
    assert "already has a" in words(pick(night, 3, side="away", name="eve elm"))
    assert named() == [(1, 1, "Zoë Yew"), (2, 1, "Zoë Yew")]
    assert night.match.away.team.registrations.count() == 5


def test_a_new_player_for_a_place_that_is_not_there_is_not_signed(night):
    assert "no such place" in words(pick(night, 10, name="Zoë Yew"))
    assert night.match.home.team.registrations.count() == 4


def test_playing_too_often_is_not_refused_but_warns_the_captain_and_then_the_secretary(db):
    night = Night(PRESETS["fives-close-loss"].rulebook)
    pick(night, 1, player="Ann Ash")
    assert "allows" not in words(pick(night, 7, player="Ann Ash"))
    breach = "Ann Ash is in 2 singles games. The league allows 1."
    assert breach in words(pick(night, 2, player="Ann Ash"))
    assert len(named()) == 3
    home_win(night)
    assert breach in words(signed_in(night.secretary).get("/office/test-league/"))


def test_a_stale_phone_does_not_replace_a_player_that_it_never_showed(night):
    pick(night, 1, player="Ann Ash")
    assert pick(night, 1, player="Ann Ash").status_code == 200
    assert "Two phones disagree on who plays game 1" in words(pick(night, 1, player="Bob Beech"))
    assert named() == [(1, 0, "Ann Ash")]


def test_tapping_a_name_again_does_not_make_the_next_change_a_disagreement(night):
    pick(night, 1, player="Ann Ash")
    pick(night, 1, player="Ann Ash", seen="Ann Ash")
    pick(night, 1, player="Bob Beech", seen="Ann Ash")
    assert (named(), night.card.flagged) == ([(1, 0, "Bob Beech")], False)
