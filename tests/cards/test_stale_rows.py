"""A request reads its match, and the secretary's change lands before it has the lock."""

import datetime as dt
import uuid
from dataclasses import replace
from functools import partial

import pytest
from django.db import connection

from league.access.actors import HOST
from league.cards.audit import card_faults
from league.cards.models import Card, CardEntry, CardGame
from league.clubs.models import League
from league.fixtures.models import Match
from league.office.rearrangements import swap_sides
from league.play.log import Conflict, Submission
from league.play.models import Entry
from league.seasons.models import Season
from scoring import GameResult, event_to_data
from tests.builders import HTMX, change_rulebook, hand_in, signed_in, words

ENTRY = {"pad": "result", "result": 0, "unsent": True}
POSTS = {
    "games/1/": ENTRY,
    "games/1/result/": ENTRY,
    "players/home/": {"game": 1, "seat": 0, "name": "Zoe New"},
    "score/": {"darts_home": 3, "darts_away": 2},
    "send/": {},
    "walkover/": {"absent": "away"},
    "history/": {"before": "2020-01-01T00:00Z"},
}


@pytest.fixture
def post_after(night):
    """The change is made after anything that the view reads first, and before its transaction."""

    def post(change, page, data, headers=None):
        captain, waiting = signed_in(night.home_captain), [change]
        address = night.card.get_absolute_url() + page

        def change_first(execute, sql, *rest):
            if waiting and sql.startswith("SAVEPOINT"):
                waiting.pop()()
            return execute(sql, *rest)

        with connection.execute_wrapper(change_first):
            answer = captain.post(address, {"id": uuid.uuid4(), **data}, headers=headers)
        assert not waiting
        return answer

    return post


@pytest.mark.parametrize("headers", [{}, HTMX, {"From-Outbox": "true"}])
@pytest.mark.parametrize("page", POSTS)
def test_a_match_that_has_gone_is_refused_or_not_found(night, post_after, page, headers):
    answer = post_after(Match.objects.all().delete, page, POSTS[page], headers)
    assert answer.status_code == 404 or "no longer in the fixtures" in words(answer)
    assert (Card.objects.count(), Entry.objects.count()) == (0, 0)


@pytest.mark.parametrize("page", ["games/1/", "score/"])
def test_an_entry_for_sides_that_have_been_swapped_is_refused(night, post_after, page):
    swap = partial(swap_sides, Match.objects.get(), with_return=False, anyway=True, by=HOST)
    answer = post_after(swap, page, POSTS[page])
    assert answer.status_code == 404 or "no longer in the fixtures" in words(answer)
    assert str(Match.objects.get()) == "Crown B v Red Lion A"
    assert (Entry.objects.count(), CardEntry.objects.count()) == (0, 0)


def test_a_score_for_sides_that_have_changed_is_refused(night, post_after):
    home, away = night.match.sides
    answer = post_after(
        lambda: Match.objects.update(home=away, away=home), "score/", POSTS["score/"]
    )
    assert "this match is now Crown B v Red Lion A" in words(answer)
    assert not CardEntry.objects.exists()


def test_a_hand_is_refused_once_its_captain_has_lost_the_job(night, post_after):
    answer = post_after(night.home_captain.roles.all().delete, "games/1/", ENTRY)
    assert (answer.status_code, Entry.objects.count()) == (403, 0)


def test_no_card_is_sent_after_the_season_has_closed(night, post_after):
    night.winners(*[0] * 9)
    answer = post_after(lambda: Season.objects.update(closed_on=dt.date(2026, 1, 1)), "send/", {})
    assert "is closed" in words(answer)
    assert Card.objects.get().sent_at is None


def test_a_match_postponed_during_send_still_has_its_night(night, post_after):
    night.winners(*[0] * 9)
    post_after(lambda: Match.objects.update(date=None), "send/", {})
    assert Match.objects.get().date == night.league.night()


def test_the_time_to_confirm_is_the_leagues_latest(night, post_after):
    night.winners(*[0] * 9)
    post_after(lambda: League.objects.update(days_to_confirm=9), "send/", {})
    assert Card.objects.get().answer_by == night.league.today() + dt.timedelta(9)


def change_format(**changes):
    season = Season.objects.get()
    rulebook = replace(season.rulebook, format=replace(season.rulebook.format, **changes))
    change_rulebook(season, rulebook, by=HOST)


def test_a_walkover_takes_the_new_set_score(night, post_after):
    sections = tuple(replace(each, walkover_for=3) for each in night.match.rulebook.format.sections)
    post_after(lambda: change_format(sections=sections), "walkover/", {"absent": "away"})
    card = Card.objects.get()
    assert (list(card.scores.values_list("home", "away")), card_faults(card)) == ([(3, 0)] * 2, [])


def test_an_entry_lands_on_a_game_that_new_rules_keep_and_not_on_one_that_they_change(night):
    first, fifth = night.line(1), night.line(5)  # six singles make game 5 a singles too
    singles, *others = night.match.rulebook.format.games
    change_format(games=(replace(singles, count=6), *others))
    won = event_to_data(GameResult(0))
    with pytest.raises(Conflict, match="Game 5 is now singles"):
        hand_in(night.match, fifth, Submission(won, None), by=night.home_captain)
    hand_in(night.match, first, Submission(won, None), by=night.home_captain)
    winners = CardGame.objects.values_list("game__winner", flat=True)
    assert list(winners) == [0, *[None] * 10]
