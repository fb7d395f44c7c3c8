import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.access.actors import HOST
from league.cards.operations import open_card, record_result
from league.cards.queries import card_lists
from league.cups.formats import formats_for
from league.cups.forms import SettingsForm
from league.cups.models import Cup, Round
from league.cups.operations import (
    create_cup,
)
from league.fixtures.clashes import coming_clashes
from league.fixtures.operations import move_match
from league.fixtures.values import day
from league.seasons.models import Entrant
from league.seasons.operations import sign_player
from scoring.match import StatedScore
from tests.builders import Night, lands_on, signed_in, words
from tests.cups.knockouts import CROWN, FOUR, LEVEL, PLOUGH, RED, SWAN, TeamCup, singles_final

PLAIN = {"name": "Cup", "fresh_draw": 0, "plate_rounds": 0}


@pytest.fixture
def post(night):
    """The secretary sends one of the cup's forms."""
    client = signed_in(night.secretary)

    def send(route, *args, **data):
        return client.post(reverse(route, args=[night.league.slug, *args]), data, follow=True)

    return send


def test_a_singles_cup_is_played_through_its_players_captains(night, post):
    game = formats_for(night.season, "singles")[0][0]
    assert lands_on(post("new-cup", "singles", **PLAIN, format=game, legs=5)).endswith("entrants/")
    assert "at least two" in words(post("office-cup", "cup", action="draw"))
    ann, eve = night.players["Ann Ash"], night.players["Eve Elm"]
    post("cup-entrants", "cup", **{"group-0": [eve.pk], "group-2": [ann.pk]})
    post("office-cup", "cup", action="draw")

    match = Cup.objects.get().competition.matches.get()
    for team, has_it in ((RED, True), (CROWN, True), (PLOUGH, False)):
        coming = card_lists(night.league, night.entrants[team].team).coming
        assert (match in [card.match for card in coming]) == has_it
    assert signed_in(night.other_captain).get(reverse("card", args=[match.pk])).status_code == 403
    [line] = open_card(match, by=night.away_captain).games.all()
    assert (line.game.best_of, line.player_names()) == (5, [[match.home.name], [match.away.name]])
    assert "can leave only by giving a walkover" in words(post("cup-entrants", "cup"))


def test_a_player_is_in_one_pair_only(night, post):
    post("new-cup", "pairs", **PLAIN, format=formats_for(night.season, "pairs")[0][0], legs=1)
    ann, bob, eve = (night.players[name].pk for name in ("Ann Ash", "Bob Beech", "Eve Elm"))
    assert "two different" in words(post("cup-entrants", "cup", player=ann, partner=ann))
    post("cup-entrants", "cup", player=ann, partner=bob)
    refused = post("cup-entrants", "cup", player=eve, partner=bob)
    assert "Bob Beech is already entered, in Ann Ash & Bob Beech." in words(refused)
    post("cup-entrants", "cup", remove=Entrant.objects.get(player=ann).pk)
    assert not Entrant.objects.filter(team=None).exists()


@pytest.mark.parametrize("kind", Cup.Kind.values)
def test_every_format_on_offer_is_kept_by_the_settings_page(night, kind):
    for number, (name, card) in enumerate(formats_for(night.season, kind)):
        typed = PLAIN | {"name": f"Cup {number}", "format": name, "final_legs": 13}
        form = SettingsForm(night.season, kind, None, typed)
        assert form.is_valid(), form.errors
        cup = create_cup(night.season, kind, form.settings(), by=HOST)
        again = SettingsForm(night.season, kind, cup, None)
        assert again.formats[again.initial["format"]] == card


def test_a_refused_cup_leaves_nothing_behind(night, post):
    page = post("new-cup", "teams", **PLAIN | {"plate_rounds": 1, "plate_name": "division 1"})
    assert "already a cup or division called division 1" in words(page)
    assert night.season.competitions.count() == 1


def test_the_draw_is_copied_from_a_hat(night, post):
    cup = TeamCup(night)
    first = cup.cup.competition.rounds.first().pk

    def number(*places):
        return post("cup-draw", "cup", first, **{f"name-{n}": p for n, p in enumerate(places)})

    assert "Red Lion A is number 1 too." in words(number(1, 1, 2, 3))
    number(4, 2, 3, 1)
    assert cup.ties("Cup, Semi-finals") == ["Swan v Crown B", "Plough v Red Lion A"]


def test_dates_and_a_neutral_pub_show_on_the_bracket(night, post, client):
    cup = TeamCup(night).cup
    final, pub = cup.competition.rounds.last().pk, night.league.pubs.get(name="The Swan")
    assert "Check the year" in words(post("cup-dates", "cup", **{f"date-{final}": "0027-03-02"}))
    post("cup-dates", "cup", **{f"date-{final}": "2027-03-02", f"venue-{final}": pub.pk})
    assert "Final Tue 2 Mar, at The Swan" in words(client.get(cup.get_absolute_url()))


def test_a_round_on_a_league_night_warns_of_the_clash(night, post):
    first = TeamCup(night).cup.competition.rounds.first().pk
    dates = {f"date-{first}": night.match.date}
    assert "Not changed yet" in words(post("cup-dates", "cup", **dates))
    assert not Round.objects.exclude(date=None).exists()
    shown = words(post("cup-dates", "cup", **dates, anyway=""))
    assert "Move Red Lion A v Crown B" in shown
    assert "Move Plough v Swan" not in shown


def test_a_captain_is_led_from_a_level_card_to_its_decider(night, client):
    cup, captain = TeamCup(night, (RED, CROWN, PLOUGH)), signed_in(night.away_captain)
    page = client.get(cup.cup.get_absolute_url())
    assert "Bye: Plough" in words(page)
    assert "Red Lion A or Crown B v Plough" in words(page)
    assert not page.cookies
    cup.play(RED, CROWN, LEVEL)
    tie = cup.match(RED, CROWN).tie
    assert tie.get_absolute_url() in captain.get(reverse("card", args=[tie.pk])).text
    assert "needs a decider" in words(client.get(cup.cup.get_absolute_url()))
    captain.post(tie.get_absolute_url(), {"action": "decide", "winner": 1, "how": "<b>1001"})
    shown = words(client.get(cup.cup.get_absolute_url()))
    assert "Crown B won the decider: <b>1001" in shown
    assert "Crown B v Plough" in shown


def test_the_secretary_is_told_of_a_tie_whose_team_has_withdrawn(night):
    TeamCup(night)
    Entrant.objects.filter(pk=night.entrants[SWAN].pk).update(withdrawn_on=night.league.today())
    page = signed_in(night.secretary).get(reverse("office-cup", args=[night.league.slug, "cup"]))
    assert "Plough v Swan needs a walkover" in words(page)


def test_a_bracket_takes_no_more_queries_for_more_teams(night, client):
    def queries(cup):
        cup.play(RED, CROWN)
        with CaptureQueriesContext(connection) as captured:
            assert client.get(cup.cup.get_absolute_url()).status_code == 200
        return len(captured)

    big = TeamCup(Night(name="Big"), (*FOUR, *"EFGHIJKLMNOP"), plate_rounds=1)
    assert queries(big) <= queries(TeamCup(night, plate_rounds=1))


def test_the_dates_page_offers_only_nights_with_no_league_match(night):
    TeamCup(night)
    tomorrow = night.match.date + dt.timedelta(1)  # tonight has a match, whatever day it is
    first = tomorrow + dt.timedelta((night.league.match_night - tomorrow.weekday()) % 7)
    night.add_match(PLOUGH, SWAN, first + dt.timedelta(weeks=1))
    page = signed_in(night.secretary).get(reverse("cup-dates", args=[night.league.slug, "cup"]))
    assert f"no league matches: {day(first)}, {day(first + dt.timedelta(weeks=2))}," in words(page)


def test_a_tie_that_has_its_result_clashes_with_nothing(night):
    cup = TeamCup(night)
    move_match(cup.match(RED, CROWN), night.match.date, by=HOST)
    assert coming_clashes(night.season)
    cup.play(RED, CROWN)
    assert coming_clashes(night.season) == []


def test_two_entrants_of_one_name_are_told_apart_and_their_tie_is_shown_in_legs(night, client):
    smiths = [
        sign_player(night.season, night.entrants[team].team, "John Smith", by=HOST)
        for team in (PLOUGH, SWAN)
    ]
    match = singles_final(night, *smiths, legs=3)
    assert str(match) == "John Smith (Plough) v John Smith (Swan)"
    record_result(match, {"match": match.rulebook.format.typed_score((1, 2))}, by=HOST)
    bracket = words(client.get(match.competition.cup.get_absolute_url()))
    assert "John Smith (Plough) 1 v John Smith (Swan) ✓ 2" in bracket


def test_a_captain_can_open_a_singles_tie_that_the_secretary_typed_in(night):
    match = singles_final(night, night.players["Ann Ash"], night.players["Eve Elm"], legs=1)
    record_result(match, {"match": StatedScore((1, 0))}, by=night.secretary)

    page = signed_in(night.home_captain).get(f"/cards/{match.pk}/")

    assert page.status_code == 200
    assert "Dispute it" in words(page)
