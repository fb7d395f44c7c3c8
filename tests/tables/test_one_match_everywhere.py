"""Every page, feed and download says the same of a match."""

import re

from icalendar import Calendar

from league.access.actors import HOST
from league.cards.lineups import Place, name_players
from league.cards.models import Absent
from league.cards.operations import record_result, record_walkover, send_card
from league.fixtures.operations import move_match
from league.seasons.formats import Games
from league.seasons.presets import WHOLE_MATCH, one_table
from scoring import Feat, Rules
from scoring.match import StatedScore
from tests.builders import words
from tests.cups.knockouts import singles_final
from tests.tables.leagues import Letters
from tests.tables.sharing.leagues import address, round_up

BEST_OF_THREE = Games(WHOLE_MATCH, 1, Rules.of("darts"), legs=3)


def csv_of(client, night, sheet):
    content = client.get(address(night, "download-csv", sheet)).content
    return content.decode("utf-8-sig").splitlines()


def test_a_best_of_three_final_is_two_one_at_the_home_players_pub(client, darts):
    tie = singles_final(darts, darts.players["Ann Ash"], darts.players["Eve Elm"], legs=3)
    tonight = darts.league.night()
    move_match(tie, tonight, by=HOST)
    record_result(tie, {WHOLE_MATCH: StatedScore((0, 1), (1, 2))}, by=HOST)

    def page(route):
        return words(client.get(address(darts, route)))

    assert "Singles Cup, Final Ann Ash v Eve Elm Darts 1 2" in page("results")
    assert "Singles Cup, Final Darts Ann Ash v Eve Elm Finished Darts 1 2" in page("tonight")
    assert "Darts 1–2" in (own_page := words(client.get(tie.get_absolute_url())))
    assert "The Red Lion" in own_page
    assert re.search(
        "SINGLES CUP\nEve Elm won.\n\nResults, Final, .*\nAnn Ash 1, Eve Elm 2",
        round_up(client, darts),
    )
    [listed] = client.get(address(darts, "api-matches") + "?division=singles-cup").json()["matches"]
    assert listed in client.get(address(darts, "api-matches")).json()["matches"]
    assert (listed["competition"]["kind"], listed["home"]["slug"]) == ("cup", None)
    assert (listed["round"], listed["venue"]["name"]) == ("Final", "The Red Lion")
    # Programs are given games, as for any other card, with the legs beside them.
    assert listed["scores"] == {"match": {"home": 0, "away": 1, "legs": [1, 2]}}
    assert csv_of(client, darts, "cups") == [
        "date,cup,home,away,venue,section,home_score,away_score,absent,round,winner,home_legs,away_legs",
        f"{tonight},Singles Cup,Ann Ash,Eve Elm,The Red Lion,Darts,0,1,,Final,Eve Elm,1,2",
    ]
    assert "Ann Ash" not in " ".join(csv_of(client, darts, "results"))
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
