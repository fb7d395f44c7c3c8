"""Every page, feed and download says the same of a match, and polls as quickly as it needs to."""

import re

import pytest
from icalendar import Calendar

from league.access.actors import HOST
from league.cards.lineups import Place, name_players
from league.cards.models import Absent
from league.cards.operations import record_result, record_walkover, send_card
from league.cups.draws import make_draw
from league.cups.entries import set_entrants
from league.cups.operations import Settings, create_cup
from league.fixtures.operations import move_match
from league.seasons.formats import Games, MatchFormat, Section
from league.seasons.presets import PRESETS, WHOLE_MATCH, one_table
from scoring import Feat, GameResult, Rules
from scoring.match import StatedScore
from tests.builders import HTMX, Night, signed_in, words
from tests.tables.leagues import Letters, poll_address
from tests.tables.sharing.leagues import address
from tests.tables.sharing.test_round_up import round_up

BEST_OF_THREE = Games(WHOLE_MATCH, 1, Rules.of("darts"), legs=3)


@pytest.fixture
def darts(db):
    """Seven games of darts, each the best of three."""
    return Night(PRESETS["darts-with-bonuses"].rulebook)


def csv_of(client, night, sheet):
    content = client.get(address(night, "download-csv", sheet)).content
    return content.decode("utf-8-sig").splitlines()


def test_a_best_of_three_final_is_two_one_at_the_home_players_pub(client, darts):
    card = MatchFormat((Section(WHOLE_MATCH, "Darts"),), (BEST_OF_THREE,))
    cup = create_cup(darts.season, "singles", Settings("Singles Cup", card), by=HOST)
    set_entrants(cup, [darts.players["Ann Ash"], darts.players["Eve Elm"]], by=HOST)
    make_draw(cup, [each.pk for each in cup.competition.entrants.order_by("pk")], by=HOST)
    tie, tonight = cup.competition.matches.get(), darts.league.night()
    move_match(tie, tonight, by=HOST)
    record_result(tie, {WHOLE_MATCH: StatedScore((0, 1), (1, 2))}, by=HOST)

    def page(route):
        return words(client.get(address(darts, route)))

    assert "Singles Cup, Final Ann Ash v Eve Elm Darts 1 2" in page("results")
    assert "Singles Cup, Final Darts Ann Ash v Eve Elm Finished Darts 1 2" in page("tonight")
    assert "Darts 1–2" in (own_page := words(client.get(tie.get_absolute_url())))
    assert "The Red Lion" in own_page
    assert re.search(
        "Eve Elm won.\n\nResults, Final, .*\nAnn Ash 1, Eve Elm 2", round_up(client, darts)
    )
    [listed] = client.get(address(darts, "api-matches") + "?division=singles-cup").json()["matches"]
    assert (listed["round"], listed["venue"]["name"]) == ("Final", "The Red Lion")
    # Programs are given games, as for any other card, with the legs beside them.
    assert listed["scores"] == {"match": {"home": 0, "away": 1, "legs": [1, 2]}}
    assert csv_of(client, darts, "cups") == [
        "date,cup,home,away,venue,section,home_score,away_score,absent,round,winner,home_legs,away_legs",
        f"{tonight},Singles Cup,Ann Ash,Eve Elm,The Red Lion,Darts,0,1,,Final,Eve Elm,1,2",
    ]
    feed = Calendar.from_ical(client.get(address(darts, "season-calendar")).content)
    [event] = (event for event in feed.events if event["summary"] == "Ann Ash v Eve Elm")
    assert event["location"] == "The Red Lion"
    assert event["description"] == "Test League, Singles Cup, Final"


def test_a_league_of_single_games_shows_its_scores_in_legs(client, db):
    league = Letters("AB", one_table("Darts", BEST_OF_THREE))
    record_result(league.play("AB"), {WHOLE_MATCH: StatedScore((1, 0), (2, 1))}, by=HOST)
    league.play("BA", week=1)
    for page, score in [
        ("divisions/division-1/grid/", "2–1"),
        ("teams/b/points/", "lost 1–2"),
        ("teams/b/", "Darts 1–2"),
    ]:
        assert score in words(client.get(league.address + page)), page


def test_tonight_says_that_a_walkover_is_one(client, darts):
    record_walkover(darts.match, Absent.HOME, by=HOST)
    assert "Crown B Finished Darts 0 7 Walkover" in words(client.get(address(darts, "tonight")))


def test_two_players_of_one_name_are_told_apart(client, darts):
    ann, bob, eve = (darts.players[name] for name in ("Ann Ash", "Bob Beech", "Eve Elm"))
    darts.line(1)
    name_players(darts.match, 0, {Place(1, 0): ann, Place(2, 0): bob}, by=HOST)
    name_players(darts.match, 1, {Place(1, 0): eve}, by=HOST)
    darts.league.players.filter(pk__in=[ann.pk, bob.pk, eve.pk]).update(name="Jo Smith")
    for game in (1, 2):
        darts.enter(game, Feat(0, "visit", 180))
    darts.winners(0, 0, 0, 0, 1, 1, 1)
    send_card(darts.match, by=HOST)

    twins = ["Jo Smith (Red Lion A, 1)", "Jo Smith (Red Lion A, 2)"]
    for shown in (
        words(client.get(darts.match.get_absolute_url())),
        words(client.get(address(darts, "averages"))),
        words(client.get("/leagues/test-league/find/?q=jo")),
        " ".join(csv_of(client, darts, "averages")),
    ):
        assert [name for name in [*twins, "Jo Smith (Crown B)"] if name not in shown] == []
    assert " ".join(twins) in words(client.get(address(darts, "team", "red-lion-a")))
    assert f"180: {' and '.join(twins)}" in round_up(client, darts)


def test_big_scores_leave_out_a_small_finish_and_list_a_big_one_once(client, darts):
    feats = [("visit", 140), ("finish", 40), ("visit", 120), ("visit", 120), ("finish", 120)]
    darts.enter(1, *(Feat(0, kind, score) for kind, score in feats))
    page = words(client.get(f"{darts.match.get_absolute_url()}games/1/"))
    listed = page.partition("Big scores")[2]
    assert re.findall(r": (\d+(?: finish)?)", listed) == ["140", "120", "120 finish"]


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


def test_the_embedded_table_is_the_same_whoever_is_signed_in(client, darts):
    theirs = signed_in(darts.secretary).get("/embed/test-league/")
    assert theirs["ETag"] == client.get("/embed/test-league/")["ETag"]
    assert "Cookie" not in theirs["Vary"]


def test_the_averages_offer_the_games_in_the_order_of_the_card(client, db):
    night = Night(PRESETS["darts-doms-and-crib"].rulebook)
    page = client.get(address(night, "averages")).text
    assert re.findall(r'href="\?discipline=(\w+)"', page) == ["darts", "doms", "crib"]


def test_a_game_that_has_left_the_card_keeps_its_averages(client, darts):
    darts.line(1)
    name_players(darts.match, 0, {Place(1, 0): darts.players["Ann Ash"]}, by=HOST)
    darts.winners(0, 0, 0, 0, 1, 1, 1)
    send_card(darts.match, by=HOST)
    darts.season.rulebook_data = PRESETS["doms-pairs"].rulebook.to_data()
    darts.season.save()
    page = address(darts, "averages")
    assert 'href="?discipline=darts"' in client.get(page).text
    assert "Ann Ash Red Lion A 1 1 100" in words(client.get(f"{page}?discipline=darts"))
