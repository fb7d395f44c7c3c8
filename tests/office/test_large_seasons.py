"""A bigger season costs the secretary's pages no more queries, and hides nothing."""

import datetime as dt
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.access.actors import HOST
from league.cards.bulk import Result, record_results
from league.cards.models import Card
from league.clubs.operations import appoint
from league.cups.forms import DatesForm
from league.fixtures.drafts import empty_draft
from league.fixtures.models import Match
from league.fixtures.values import Plan
from scoring.match import StatedScore
from tests.builders import signed_in
from tests.cups.knockouts import TeamCup
from tests.tables.leagues import add_divisions


def test_drafting_fixtures_takes_no_query_for_each_division(night):
    counts, plan = [], Plan(night.league.today() + dt.timedelta(days=7), 2)
    for more in (1, 3):
        add_divisions(night.season, more, teams=2)
        with CaptureQueriesContext(connection) as queries:
            draft = empty_draft(night.season, plan)
        counts.append(len(queries))
    assert [len(each.sides) for each in draft.programme.divisions] == [4, 2, 2, 2, 2]
    assert counts[0] == counts[1]


def test_a_cups_dates_take_no_query_for_each_round(night, django_assert_num_queries):
    form = DatesForm(TeamCup(night).cup, None)
    with django_assert_num_queries(0):
        boxes = [str(venue) for *_, venue in form.rows()]
    assert [box.count("<option") for box in boxes] == [1 + night.league.pubs.count()] * 2


def test_all_cards_shows_the_sent_ones_fifty_at_a_time_latest_first(night):
    home, away = night.match.sides
    dates = (night.league.today() - dt.timedelta(days=5 + n) for n in range(81))
    *filed, flagged = matches = Match.objects.bulk_create(
        Match(competition=night.division, home=home, away=away, meeting=n, date=date)
        for n, date in enumerate(dates, 2)
    )
    result = Result(night.season.rulebook, dict.fromkeys(("darts", "doms"), StatedScore((2, 2))))
    record_results(night.season, [(match, result) for match in matches], by=HOST)
    Card.objects.filter(pk=flagged.pk).update(flagged=True)
    secretary = signed_in(appoint(night.league, None, by=HOST))
    for page, sent, link in (("", filed[:50], "?page=2"), ("?page=2", filed[50:], "?page=1")):
        text = secretary.get(reverse("every-card", args=[night.league.slug]) + page).text
        listed = sorted(map(int, re.findall(r'class="row" href="/cards/(\d+)/"', text)))
        assert listed == sorted(match.pk for match in (night.match, flagged, *sent))
        assert "Sent cards (80)" in text
        assert link in text
