import datetime as dt
import html
import re

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from league.access.actors import HOST
from league.cards.models import Appearance
from league.cards.operations import open_card, record_result
from league.clubs.operations import add_team
from league.common.errors import Refusal
from league.fixtures.models import Closure, Match
from league.fixtures.operations import add_match, move_match
from league.fixtures.values import WEEK, Plan
from league.office.closing.operations import close_season
from league.office.scheduling.drafting import present_plan
from league.office.scheduling.publishing import publish_fixtures
from league.play.models import Game
from league.seasons.operations import enter_team, expunge
from scoring.match import StatedScore
from tests.builders import HTMX, signed_in, words


def rows():
    return {row["uid"]: row for row in Match.objects.values()}


def page(name, night):
    return reverse(name, args=[night.league.slug])


def publish_from(client, preview):
    seen = re.search(r'name="seen" value="(\w+)"', preview.text)[1]
    return client.post(preview.wsgi_request.get_full_path(), {"seen": seen})


def test_the_secretary_chooses_dates_previews_and_publishes(night, start):
    night.match.delete()
    client = signed_in(night.secretary)
    assert "Weeks off" in words(client.get(page("edit-fixtures", night), follow=True))
    # The box was ticked when the first night was a Thursday.
    plan = {"start": start, "rounds": 2, "off": [start + dt.timedelta(9)]}
    preview = client.get(page("preview-fixtures", night), plan)
    assert "12 matches on 6 nights" in words(preview)
    assert not Match.objects.exists()

    assert publish_from(client, preview).url == page("edit-fixtures", night) + "?published"
    dates = sorted(set(Match.objects.values_list("date", flat=True)))
    assert dates == [start + n * WEEK for n in (0, 2, 3, 4, 5, 6)]
    assert present_plan(night.season).rounds == 2


def test_the_weeks_to_tick_follow_the_first_night(night, start):
    plan = {"start": start + dt.timedelta(1), "rounds": 1, "off": [start + WEEK]}
    part = signed_in(night.secretary).get(page("make-fixtures", night), plan, headers=HTMX).text
    assert re.findall(r'value="(\S+)" checked', part) == [str(start + dt.timedelta(8))]
    assert "<html" not in part


def test_only_what_was_previewed_is_published(published, start):
    client, before = signed_in(published.secretary), rows()
    preview = client.get(page("preview-fixtures", published), {"start": start, "rounds": 1})
    enter_team(published.division, add_team(published.league, "Late", by=HOST), by=HOST)
    response = publish_from(client, preview)
    assert (response.status_code, rows()) == (422, before)
    assert "changed after that preview" in words(response)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"start": ""}, "Choose a date."),
        ({"start": "9999-12-28"}, "Check the year"),
        ({"rounds": 9}, "valid choice"),
        ({"off": "soon"}, "Give a date"),
        ({"seed": "x"}, "That draw was not found"),
    ],
)
def test_a_bad_plan_goes_back_to_the_dates(night, start, change, message):
    plan = {"start": start, "rounds": 2} | change
    response = signed_in(night.secretary).get(page("preview-fixtures", night), plan)
    assert response.status_code == 422
    assert message in words(response)


def test_an_impossible_league_is_told_the_cause(night, start):
    night.league.teams.update(pub=night.match.pub)
    plan = {"start": start, "rounds": 2}
    response = signed_in(night.secretary).get(page("preview-fixtures", night), plan)
    assert "The Red Lion has 1 board for 4 teams" in words(response)


def test_a_match_keeps_its_identity_when_its_date_changes(published, start):
    before = rows()
    publish_fixtures(published.season, Plan(start, 2, frozenset({start + 3 * WEEK})), by=HOST)
    after = rows()
    assert after.keys() == before.keys()
    for uid, old in before.items():
        late = old["date"] >= start + 3 * WEEK
        assert after[uid] == old | {"date": old["date"] + late * WEEK, "revision": int(late)}


def test_a_new_draw_never_touches_a_played_begun_or_overdue_match(published, start):
    played, named, overdue = Match.objects.with_league().exclude(pk=published.match.pk)[:3]
    published.winners(0)
    record_result(played, {"darts": StatedScore((3, 2)), "doms": StatedScore((2, 2))}, by=HOST)
    line = open_card(named, by=HOST).games.first()
    Appearance.objects.create(card_game=line, side=0, seat=0, player=published.players["Ann Ash"])
    move_match(overdue, published.league.today() - WEEK, by=HOST)
    before = rows()

    publish_fixtures(published.season, Plan(start + 20 * WEEK, afresh=True, seed=3), by=HOST)
    untouched = {uid for uid, row in rows().items() if row == before[uid]}
    assert untouched == {match.uid for match in (published.match, played, named, overdue)}
    assert Match.objects.count() == 12


def test_an_agreed_date_is_kept_unless_the_order_is_drawn_again(published, start):
    move_match(published.match, start + dt.timedelta(2), by=HOST)
    before = rows()
    publish_fixtures(published.season, present_plan(published.season), by=HOST)
    assert rows() == before
    publish_fixtures(published.season, Plan(start, afresh=True), by=HOST)
    assert not Match.objects.exclude(planned_for=None).exists()


def test_rounds_can_be_added_and_taken_away_with_their_blank_cards(published, start):
    publish_fixtures(published.season, Plan(start, 4), by=HOST)
    assert sorted(Match.objects.values_list("meeting", flat=True)) == [1] * 12 + [2] * 12
    open_card(Match.objects.last(), by=HOST)
    publish_fixtures(published.season, Plan(start, 2), by=HOST)
    assert (Match.objects.count(), Game.objects.count()) == (12, 0)
    assert add_match(*published.match.sides, None, by=HOST).meeting == 2


def test_a_late_team_takes_the_place_of_one_that_withdrew(published):
    expunge(published.entrants["Swan"], by=HOST)
    client, before = signed_in(published.secretary), rows()
    assert words(client.get(page("edit-fixtures", published))).count("Bye: ") == 6
    late = enter_team(published.division, add_team(published.league, "Late", by=HOST), by=HOST)

    listing = client.get(page("edit-fixtures", published))
    link = html.unescape(re.search(r'href="([^"]+)">Fit them in', listing.text)[1])
    preview = client.get(link)
    assert "none will change. It adds 6 matches." in words(preview)
    assert publish_from(client, preview).url.endswith("?published")
    assert before.items() <= rows().items()
    its_dates = Match.objects.of_team(late.team).values_list("date", flat=True)
    assert list(its_dates) == sorted({row["date"] for row in before.values()})


def test_the_list_shows_six_weeks_and_what_has_no_date_or_all_or_one_team(published, start):
    publish_fixtures(published.season, Plan(start, 4), by=HOST)
    move_match(Match.objects.last(), None, by=HOST)
    client, url = signed_in(published.secretary), page("edit-fixtures", published)
    pages = [client.get(url, {"team": team}).text for team in ("", "*", "swan")]
    assert [text.count('class="fixture"') for text in pages] == [13, 24, 12]


def test_a_closure_shows_the_match_in_its_way_and_a_remake_clears_it(published):
    client, match = signed_in(published.secretary), published.match
    url = page("pub-closures", published)
    backwards = {"pub": match.pub.pk, "first": match.date, "last": match.date - WEEK}
    assert "cannot be before the first" in words(client.post(url, backwards))
    response = client.post(url, {"pub": match.pub.pk, "first": match.date}, follow=True)
    assert "Red Lion A v Crown B The Red Lion is closed on" in words(response)

    publish_fixtures(published.season, present_plan(published.season), by=HOST)
    assert not Match.objects.filter(home=match.home, date=match.date).exists()
    client.post(url, {"remove": Closure.objects.get().pk})
    assert not Closure.objects.exists()


def test_only_the_secretary_of_an_open_season_publishes(night, start):
    with pytest.raises(PermissionDenied):
        publish_fixtures(night.season, Plan(start), by=night.home_captain)
    close_season(night.season, by=HOST)
    with pytest.raises(Refusal, match="is closed"):
        publish_fixtures(night.season, Plan(start), by=HOST)


def test_the_preview_queries_a_first_night_that_is_not_the_match_night(night, start):
    def preview(first):
        plan = {"start": first, "rounds": 2}
        return words(signed_in(night.secretary).get(page("preview-fixtures", night), plan))

    assert "your match night" not in preview(start)
    assert "on Wednesdays, but your match night is Tuesday" in preview(start + dt.timedelta(1))
