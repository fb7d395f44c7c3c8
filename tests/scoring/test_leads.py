import pytest

from tests.scoring.helpers import FOUR, fault, referee

DOUBLES = "N holds 3-3 6-5; S holds 5-5 1-0"
NO_DOUBLES = "N holds 5-4 1-0; S holds 6-3 2-1"
S_WINS = "N 6-6; S 6-5; blocked; N left 8; S left 3; hand"
TIED = "S 6-6; N 6-5; blocked; N left 4; S left 4; hand"


def leaders(game, moves, players="N, S", **options):
    return {play.player for play in referee(game, moves, players, **options).legal_plays()}


@pytest.mark.parametrize(
    ("lead", "deal", "leads"),
    [
        ("any", DOUBLES, {"3-3", "6-5", "5-5", "1-0"}),
        ("highest-double", DOUBLES, {"5-5"}),
        ("highest-tile", DOUBLES, {"5-5"}),
        ("highest-tile", NO_DOUBLES, {"6-3"}),
        ("highest-double", NO_DOUBLES, set()),
    ],
)
def test_the_lead_option_decides_the_first_tile(lead, deal, leads):
    assert {str(play.tile) for play in referee("block", deal, lead=lead).legal_plays()} == leads


def test_a_wrong_lead_names_the_right_one():
    assert "S holds 5-5" in fault("block", f"{DOUBLES}; N 3-3").reason
    assert "highest double leads" in fault("draw", "N 6-5").reason


@pytest.mark.parametrize("again", ["hand", "hand 1", "hand 2"])
def test_a_deal_with_no_double_is_dealt_again(again):
    leg = referee("draw", f"hand 1; {NO_DOUBLES}; {again}; {DOUBLES}; S 5-5")
    assert len(leg.hands) == 1


def test_a_deal_with_a_lead_is_not_dealt_again():
    assert "not finished" in fault("draw", f"{DOUBLES}; hand").reason


@pytest.mark.parametrize(
    ("next_lead", "moves", "expected"),
    [
        ("winner", S_WINS, {"S"}),
        ("winner", TIED, {"S"}),
        ("rotate", S_WINS, {"S"}),
        ("rotate", TIED, {"N"}),
        ("same", f"{S_WINS}; N holds 4-4 1-0; S holds 3-3 6-5", {"N"}),
    ],
)
def test_the_next_lead_option_decides_who_leads_later_hands(next_lead, moves, expected):
    assert leaders("block", moves, deal=2, next_lead=next_lead) == expected


def test_the_winner_leads_any_tile_and_nobody_else_may():
    assert referee("block", f"{S_WINS}; {DOUBLES}; S 1-0").hand.layout.shown == (1, 0)
    assert "for S to lead" in fault("block", f"{S_WINS}; N 6-6", deal=2).reason


def test_either_winning_partner_may_lead():
    options = {"partners": "yes", "deal": 1, "score": "hands"}
    assert leaders("block", "E 6-6; hand", FOUR, **options) == {"E", "W"}
