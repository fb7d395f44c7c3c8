import re
from functools import partial

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from league.cards.models import line_ups
from tests.builders import HTMX, post_entry, signed_in


@pytest.mark.parametrize("page", ["", "kit/"])
def test_a_full_card_takes_as_many_queries_as_one_game(night, page):
    captain, counts = signed_in(night.home_captain), []
    for games in (1, 9):
        night.winners(*[0] * games)
        address = night.card.get_absolute_url() + page
        with CaptureQueriesContext(connection) as queries:
            assert captain.get(address).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def queries_made(ask):
    """Less the savepoints, which stand in for the transaction inside a test."""
    with CaptureQueriesContext(connection) as queries:
        response = ask()
    return response, sum("SAVEPOINT" not in query["sql"] for query in queries)


def test_a_hand_takes_no_more_queries_however_long_the_game(night):
    captain, line = signed_in(night.home_captain), night.line(6)
    saves = []
    for hand in range(4):
        reply, count = queries_made(
            partial(post_entry, captain, line, "pips", out=hand % 2, left_0=5, unsent=True)
        )
        assert "Saved" in reply.text
        saves.append(count - 1)  # `post_entry` reads the game itself
    lock = connection.features.has_select_for_update  # SQLite needs no query for it
    assert saves[1:] == [14 + lock] * 3  # the first hand also starts the card and the leg


@pytest.mark.parametrize("page", ["", "games/6/"])
def test_a_captains_poll_takes_one_query_until_there_is_news(night, page):
    captain, line = signed_in(night.away_captain), night.line(6)
    shown = captain.get(night.card.get_absolute_url() + page)
    for hand in range(2):
        poll = re.search(r'hx-get="([^"]*seen=[^"]*)"', shown.text)[1]
        answer, count = queries_made(partial(captain.get, poll, headers=HTMX))
        assert (answer.status_code, count) == (204, 1)
        assert Client().get(poll, headers=HTMX).status_code == 403
        post_entry(signed_in(night.home_captain), line, "pips", out=hand, left_0=5, unsent=True)
        assert signed_in(night.other_captain).get(poll, headers=HTMX).status_code == 403
        shown = captain.get(poll, headers=HTMX)
        assert shown.status_code == 200


def test_every_games_players_are_read_in_one_query(night, django_assert_num_queries):
    games = night.card.games.prefetch_related(line_ups())
    with django_assert_num_queries(2):
        assert len([line.seated for line in games]) == 9
