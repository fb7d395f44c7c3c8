"""Plough leave a division of four, one match into the second half. A walkover is 6-0."""

import datetime as dt
from itertools import permutations, product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.access.actors import HOST
from league.cards import match_score
from league.cards.models import Card, Score
from league.cards.operations import record_card_entry, record_result
from league.clubs.operations import add_team
from league.fixtures.drafts import publish_fixtures
from league.fixtures.models import Match
from league.fixtures.values import Plan
from league.office.withdrawals import reinstate_team
from league.play.log import Submission
from league.seasons.models import Entrant
from league.seasons.operations import enter_team
from scoring.match import StatedScore
from tests.builders import signed_in, words
from tests.office.helpers import withdraw

PAGE = "/office/test-league/withdrawals/"
SEASON = [
    [("Plough", "Swan", (5, 3)), ("Red Lion A", "Crown B", (4, 4))],
    [("Crown B", "Plough", (6, 2))],
    [("Plough", "Red Lion A", (7, 1))],
    [("Swan", "Plough", (8, 0))],
    [("Plough", "Crown B", None), ("Swan", "Red Lion A", None)],
    [("Red Lion A", "Plough", None)],
]
TABLES = {
    "expunge": {
        "Red Lion A": (1, 0, 1, 0, 4, 4, 1),
        "Crown B": (1, 0, 1, 0, 4, 4, 1),
        "Swan": (0, 0, 0, 0, 0, 0, 0),
    },
    "walkovers": {
        "Crown B": (3, 2, 1, 0, 16, 6, 5),
        "Plough": (6, 2, 0, 4, 14, 30, 4),
        "Red Lion A": (3, 1, 1, 1, 11, 11, 3),
        "Swan": (2, 1, 0, 1, 11, 5, 2),
    },
    "halves": {
        "Plough": (3, 2, 0, 1, 14, 10, 4),
        "Crown B": (2, 1, 1, 0, 10, 6, 3),
        "Red Lion A": (2, 0, 1, 1, 5, 11, 1),
        "Swan": (1, 0, 0, 1, 3, 5, 0),
    },
}


@pytest.fixture
def season(doms):
    for week, matches in enumerate(SEASON):
        date = doms.league.today() + dt.timedelta(weeks=week - 3.5)
        for home, away, score in matches:
            doms.match = doms.add_match(home, away, date)
            if score:
                record_result(doms.match, {"match": StatedScore(score)}, by=HOST)
    return doms


def state():
    return [
        set(Entrant.objects.values_list("pk", "expunged", "withdrawn_on")),
        set(Match.objects.values_list("pk", "struck_out", "date", "card__sent_at")),
        set(Score.objects.values_list("card", "home", "away", "absent")),
    ]


@pytest.mark.parametrize("treatment", TABLES)
def test_a_withdrawal_is_shown_first_then_done_then_reversed(season, treatment):
    desk, before, plough = signed_in(season.secretary), state(), season.entrants["Plough"]
    answers = {"team": plough.pk, "treatment": treatment}
    shown = desk.post(PAGE, answers).context["standings"].rows
    assert {row.entrant.name: row.record.points for row in shown} == {
        team: row[-1] for team, row in TABLES[treatment].items()
    }
    assert state() == before

    assert "Plough withdrew on" in words(desk.post(PAGE, answers | {"confirm": ""}, follow=True))
    assert season.table() == TABLES[treatment]
    assert "has withdrawn" in words(desk.post(PAGE, answers | {"confirm": ""}))
    desk.post(f"{PAGE}{plough.pk}/reverse/")
    assert state() == before


def test_two_withdrawals_are_reversed_in_either_order(season):
    before = state()
    for first, second in product(["walkovers", "halves"], repeat=2):
        for back, still_out in permutations([("Plough", first), ("Crown B", second)]):
            withdraw(season, "Plough", first)
            withdraw(season, "Crown B", second)
            reinstate_team(season.entrants[back[0]], by=HOST)
            between = Match.objects.get(home__team__name="Plough", away__team__name="Crown B")
            absent = Score.objects.filter(card=between.pk).values_list("absent", flat=True)
            side = "home" if still_out[0] == "Plough" else "away"
            expected = (False, [side]) if still_out[1] == "walkovers" else (True, [])
            assert (between.struck_out, list(absent)) == expected
            reinstate_team(season.entrants[still_out[0]], by=HOST)
            assert state() == before


def test_a_match_between_two_leavers_is_lost_by_both(season):
    withdraw(season, "Plough", "walkovers")
    withdraw(season, "Crown B", "walkovers")
    assert season.table()["Crown B"] == (3, 1, 1, 1, 10, 6, 3)


def test_a_result_given_since_outlasts_the_reversal(season):
    withdraw(season, "Plough", "walkovers")
    record_result(season.match, {"match": StatedScore((5, 3))}, by=HOST)
    reinstate_team(season.entrants["Plough"], by=HOST)
    assert season.table()["Red Lion A"] == (3, 1, 1, 1, 10, 14, 3)


def test_a_captains_unsent_score_comes_back_unsent(season):
    typed = match_score.to_payload({"match": StatedScore((5, 3))})
    record_card_entry(season.match, Submission(typed, None), by=season.home_captain)
    before = state()
    withdraw(season, "Plough", "walkovers")
    reinstate_team(season.entrants["Plough"], by=HOST)
    assert state() == before
    assert match_score.latest(Card.objects.get(match=season.match).entries.all()) == typed


def test_the_preview_writes_nothing(season):
    desk = signed_in(season.secretary)
    with CaptureQueriesContext(connection) as queries:
        for treatment in TABLES:
            page = desk.post(PAGE, {"team": season.entrants["Plough"].pk, "treatment": treatment})
            assert page.context["standings"].rows
    # PostgreSQL declares a cursor to read a long list.
    assert {query["sql"].split()[0] for query in queries} - {"DECLARE"} == {"SELECT"}


@pytest.mark.parametrize("treatment", TABLES)
def test_bringing_a_team_back_restores_its_pages_and_revises_its_events(season, client, treatment):
    def seen():
        root = season.season.get_absolute_url()
        pages = ("", "fixtures/", "results/", "teams/plough/", "fixtures/print/")
        return [words(client.get(root + page)) for page in pages]

    before, revisions = seen(), []
    for step in (withdraw, lambda *_: reinstate_team(season.entrants["Plough"], by=HOST)):
        step(season, "Plough", treatment)
        revisions.append(Match.objects.get(pk=season.match.pk).revision)
    assert seen() == before
    assert 0 < revisions[0] < revisions[1]


def test_a_team_is_brought_back_to_a_night_that_is_taken_only_after_a_warning(season):
    withdraw(season, "Plough", "expunge")
    season.add_match("Red Lion A", "Crown B", season.match.date)
    desk, back = signed_in(season.secretary), f"{PAGE}{season.entrants['Plough'].pk}/reverse/"
    assert "Red Lion A already have a match" in words(desk.post(back))
    assert "Plough" not in season.table()
    desk.post(back, {"anyway": ""})
    assert "Plough" in season.table()


def test_a_completed_half_stands_when_a_team_is_then_fitted_in(doms):
    today = doms.league.today()
    publish_fixtures(doms.season, Plan(today - dt.timedelta(weeks=2)), by=HOST)
    for match in Match.objects.with_league().filter(date__lte=today):
        record_result(match, {"match": StatedScore((5, 3))}, by=HOST)
    enter_team(doms.division, add_team(doms.league, "Fox", by=HOST), by=HOST)
    publish_fixtures(doms.season, Plan(today + dt.timedelta(weeks=1)), by=HOST)
    withdraw(doms, "Plough", "halves")
    played = {team: row[0] for team, row in doms.table().items()}
    assert played == {"Plough": 3, "Swan": 3, "Crown B": 3, "Red Lion A": 3, "Fox": 0}
