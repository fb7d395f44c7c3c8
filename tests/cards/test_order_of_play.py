"""Drawing the order of play, on one phone or on two that have not heard from each other."""

import uuid

import pytest

from league.cards import lineups
from league.cards.lineups import Choice, Place, draw_order, lots, name_player
from league.common.errors import Refusal
from tests.cards.helpers import home_win

FOUR = ["Ann Ash", "Bob Beech", "Cath Cedar", "Des Damson"]
SEEN = [*FOUR, *[""] * 7]


@pytest.fixture
def drawing(night):
    night.season.random_order = True
    night.season.save()
    while list(lots(night.card.match, 0).values())[:4] == [1, 2, 3, 4]:
        night.match.uid = uuid.uuid4()
        night.match.save(update_fields=["uid"])
    return night


def name(night, by):
    for game, player in enumerate(FOUR, 1):
        choice = Choice(0, Place(game, 0), night.players[player])
        name_player(night.match, choice, before_sending=True, by=by)


def name_and_draw(night, by):
    name(night, by)
    for _ in range(2):
        draw_order(night.match, 0, SEEN, before_sending=True, by=by)


def order(night):
    seated = lineups.seated(night.card, 0)
    return [seated[Place(game, 0)].name for game in (1, 2, 3, 4)]


def drawn(night):
    games = lots(night.match, 0)
    return sorted(FOUR, key=lambda player: games[FOUR.index(player) + 1])


def test_lots_keep_to_games_of_a_kind_and_differ_between_matches(night):
    draws = [lots(night.add_match("Plough", "Swan"), 0) for _ in range(12)]
    assert all(sorted(each[game] for game in (1, 2, 3, 4)) == [1, 2, 3, 4] for each in draws)
    assert {each[5] for each in draws} == {5}
    assert len({tuple(each.values()) for each in draws}) > 1


def test_a_draw_is_refused_in_a_league_that_has_none(night):
    with pytest.raises(Refusal, match="does not draw"):
        draw_order(night.card.match, 0, SEEN, by=night.home_captain)


def test_two_phones_that_name_and_draw_agree(drawing):
    name_and_draw(drawing, drawing.home_captain)
    name_and_draw(drawing, drawing.away_captain)
    drawing.winners(0)  # the two are compared once the order is no longer secret
    assert (order(drawing), drawing.card.flagged) == (drawn(drawing), False)


def test_a_draw_never_moves_players_from_under_another_phones_results(drawing):
    name(drawing, drawing.home_captain)
    drawing.winners(0, 1)
    name_and_draw(drawing, drawing.away_captain)
    assert (order(drawing), drawing.card.flagged) == (FOUR, True)


def test_names_that_arrive_after_the_card_went_arrive_as_drawn(drawing):
    home_win(drawing)
    name_and_draw(drawing, drawing.away_captain)
    assert (order(drawing), drawing.card.flagged) == (drawn(drawing), False)


def test_a_draw_that_arrives_twice_leaves_its_captain_free_to_change_a_player(drawing):
    name_and_draw(drawing, drawing.home_captain)
    first, second, *_ = drawn(drawing)
    swap = Choice(0, Place(1, 0), drawing.players[second], seen=first)
    name_player(drawing.match, swap, by=drawing.home_captain)
    assert (order(drawing)[0], drawing.card.flagged) == (second, False)
