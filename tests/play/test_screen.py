"""The scoring screen, as a card lends it."""

import pytest

from league.cards.lineups import Place, name_players
from league.seasons.formats import Games
from league.seasons.presets import WHOLE_MATCH, one_table
from scoring import HandResult, Peg, Rules
from tests.builders import HTMX, Night, post_entry, signed_in, words
from tests.samples import fives_log


@pytest.fixture
def captain(night):
    return signed_in(night.home_captain)


def one_game(game, options, players=1):
    night = Night(one_table("Doms", Games(WHOLE_MATCH, 1, Rules.of(game, options), players)))
    return signed_in(night.home_captain), night.line(1)


def pegs(line):
    return [leg.scores for leg in line.game.legs.all()]


@pytest.mark.parametrize(
    ("number", "pad", "fields", "reason"),
    [
        (7, "peg", {"peg": "0:10"}, "One tile cannot score 10"),
        (7, "peg", {"peg": "5:4"}, "not one of the 2"),
        (7, "peg", {"peg": "four"}, "not saved"),
        (7, "final-pegs", {"score_0": 62, "score_1": 40}, "exactly 61"),
        (6, "pips", {"out": 0, "left_0": 200}, "the set has 168 pips"),
        (6, "pips", {"out": 0, "left_0": "lots"}, "Type a whole number"),
        (6, "tiles", {"out": "blocked", "left_0": "6-6", "left_1": "6-6"}, "counted twice"),
        (6, "hand", {"out": 0}, "needs 1 count"),
        (
            1,
            "feat",
            {"thrower": "0:0", "kind": "visit", "score": 179},
            "179 is not a possible visit",
        ),
        (1, "result", {"result": "3-0"}, "not saved"),
        (1, "undo", {}, "nothing to undo"),
        (8, "log", {"text": "chess", "first_side": 0}, "Line 1"),
    ],
)
def test_a_bad_entry_is_refused_with_its_reason(night, captain, number, pad, fields, reason):
    line = night.line(number)
    response = post_entry(captain, line, pad, **fields)
    assert response.status_code == 422
    assert reason in words(response)
    assert not line.game.entries.exists()


def test_a_refusal_keeps_what_was_typed(night, captain):
    response = post_entry(captain, night.line(6), "pips", out="blocked", left_0=14, left_1=170)
    assert b'value="14"' in response.content
    assert b'value="170"' in response.content


def test_a_hand_after_the_leg_is_won_is_refused(night, captain):
    night.enter(9, *[HandResult(1, 0)] * 5)
    assert "Leg 1 is won by Red Lion A" in words(post_entry(captain, night.line(9), "hand", out=1))


def test_a_stale_phone_is_shown_the_game_as_it_is(night, captain):
    night.enter(7, Peg(1, 1, 8), by=night.away_captain)
    response = post_entry(captain, night.line(7), "peg", peg="0:4", follows="")
    assert "Two phones disagree on game 7" in words(response)
    assert "On the card, from Crown B Crown B pegged 8" in words(response)
    assert pegs(night.line(7)) == [[0, 8]]


def test_htmx_gets_the_screen_and_a_plain_form_a_redirect(night, captain):
    line = night.line(7)
    assert b"<html" not in post_entry(captain, line, "peg", peg="0:4").content
    assert post_entry(captain, line, "peg", htmx=False, peg="0:4").url == line.get_absolute_url()
    assert pegs(line) == [[8, 0]]


def test_a_game_with_a_stated_winner_asks_nothing_until_hands_are_wanted(night, captain):
    page = words(post_entry(captain, night.line(6), "result", result="1"))
    assert "Crown B won Add the hands as well" in page
    assert "Who chipped out?" not in page
    assert "Who chipped out?" in words(post_entry(captain, night.line(6), "pips", out=0, left_0=9))


def test_an_entry_can_be_removed(night, captain):
    first = night.enter(7, Peg(1, 0, 4))
    night.enter(7, Peg(1, 1, 3))
    post_entry(captain, night.line(7), "remove", fix=first)
    assert pegs(night.line(7)) == [[0, 3]]


def test_a_level_block_asks_for_the_lightest_tiles(db):
    captain, line = one_game("block", {"tie": "lightest-tile"})
    level = {"out": "blocked", "left_0": 7, "left_1": 7}
    assert "Pips on the lightest tile Red Lion A Crown B" in words(
        post_entry(captain, line, "pips", **level)
    )
    post_entry(captain, line, "pips", **level, lightest_0=3, lightest_1=1)
    assert pegs(line) == [[0, 7]]


def test_partners_are_counted_apart_where_the_lightest_player_wins(db):
    captain, line = one_game("block", {"lightest": "player"}, players=2)
    post_entry(captain, line, "pips", out="blocked", left_0=2, left_1=30, left_2=5, left_3=6)
    assert pegs(line) == [[11, 0]]


def test_a_false_knock_offers_the_leagues_penalty(db):
    captain, line = one_game("fives-and-threes", {"peg-back": "8"})
    assert b'value="8"' in captain.get(line.get_absolute_url() + "?pad=penalty").content
    for key in ("1:8", "1:3"):
        post_entry(captain, line, "peg", peg=key)
    post_entry(captain, line, "penalty", side=1, points=8)
    assert pegs(line) == [[0, 3]]


@pytest.mark.parametrize(
    ("first", "second", "chosen", "scores"),
    [
        ("Crown B", "red lion a", "", [60, 61]),
        ("Ann", "Somebody", "", [61, 60]),
        ("Somebody", "Ann Ash", "", [60, 61]),
        ("North", "South", 1, [60, 61]),
    ],
)
def test_a_log_finds_its_sides_by_name_or_is_told(night, captain, first, second, chosen, scores):
    line = night.line(8)
    name_players(night.match, 0, {Place(8, 0): night.players["Ann Ash"]}, by=night.secretary)
    post_entry(captain, line, "log", text=fives_log(first, second), first_side=chosen)
    assert pegs(line) == [scores]


@pytest.mark.parametrize(
    ("first", "chosen", "message"),
    [("North", "", "Say which side North is on"), ("Crown B", 0, "Crown B is on Crown B")],
)
def test_a_logs_sides_are_never_guessed(night, captain, first, chosen, message):
    text = fives_log(first, "South")
    response = post_entry(captain, night.line(8), "log", text=text, first_side=chosen)
    assert message in words(response)
    assert text.encode() in response.content


@pytest.mark.parametrize("query", ["fix=x", "pad=nothing", "pad=undo", "pad=log", "pad=feat"])
def test_a_mangled_address_still_shows_the_game(night, captain, query):
    response = captain.get(f"{night.line(6).get_absolute_url()}?{query}", headers=HTMX)
    assert "Red Lion A 0 Crown B 0" in words(response)
