"""An open page brings in what is new, and asks only as often as it needs to."""

import pytest

from league.access.actors import HOST
from league.cards.operations import record_result
from league.seasons.presets import WHOLE_MATCH
from scoring import GameResult, Peg
from scoring.match import StatedScore
from tests.builders import HTMX, words
from tests.tables.leagues import poll_address

SEASON = "/leagues/test-league/2026-27/"


def test_a_poll_brings_a_new_result_and_a_peg_does_not_disturb_the_table(night, client):
    night.enter(7, Peg(1, 0, 4))
    table = poll_address(client.get(SEASON))
    match = poll_address(client.get(night.match.get_absolute_url()))
    night.enter(7, Peg(1, 1, 8))
    assert client.get(table, headers=HTMX).status_code == 204
    assert "4–8" in words(client.get(match, headers=HTMX))
    night.result("Swan", "Plough", darts=(4, 1), doms=(4, 0))
    fresh = client.get(table, headers=HTMX)
    assert "1 Swan 1 1 0 0 8 1 2 2 4" in words(fresh)
    assert b"<html" not in fresh.content


def test_a_poll_with_nothing_new_costs_one_query(night, client, django_assert_num_queries):
    address = poll_address(client.get(SEASON))
    with django_assert_num_queries(1):
        client.get(address, headers=HTMX)


def test_the_television_follows_tonights_games(night, client):
    address = poll_address(client.get(f"{SEASON}tonight/"))
    assert client.get(address, headers=HTMX).status_code == 204
    night.winners(0)
    address = poll_address(client.get(address, headers=HTMX))
    night.enter(6, GameResult(1))
    page = words(client.get(address, headers=HTMX))
    assert "Red Lion A v Crown B In play Darts 1 0 Doms 0 1" in page


def test_a_page_polls_quickly_only_while_a_card_that_it_shows_is_being_played(client, darts):
    match, season = darts.match.get_absolute_url(), darts.season.get_absolute_url()
    showing = {
        match,
        season,
        *(season + page for page in ("tonight/", "fixtures/", "teams/crown-b/")),
    }
    others = {season + page for page in ("results/", "players/", "round-up/", "teams/swan/")}

    def quick():
        return {page for page in showing | others if "every 4s" in client.get(page).text}

    assert quick() == set()
    darts.enter(1, GameResult(0))
    assert quick() == showing
    record_result(darts.match, {WHOLE_MATCH: StatedScore((4, 3))}, by=HOST)
    assert quick() == set()


@pytest.mark.parametrize(
    ("page", "news"),
    [
        ("/leagues/test-league/2026-27/round-up/?division=division-1", "Swan 5, Plough 2"),
        ("/embed/test-league/?table=darts", "1 Swan 1 1 0 0 5 2 5 W"),
    ],
)
def test_an_open_round_up_or_embedded_table_brings_in_a_result(client, darts, page, news):
    poll = poll_address(client.get(page))
    assert client.get(poll, headers=HTMX).status_code == 204
    darts.result("Swan", "Plough", match=(5, 2))
    update = client.get(poll, headers=HTMX)
    assert news in words(update)
    assert "<html" not in update.text
    assert page.partition("?")[2] in poll_address(update)
