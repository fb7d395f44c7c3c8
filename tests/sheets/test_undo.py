"""An undo puts back what an import changed, and keeps what people have done since."""

import datetime as dt
import gzip
from pathlib import Path

import pytest

from league.cards.models import Card
from league.clubs.models import Player, Team
from league.fixtures.models import Match
from scoring import GameResult
from tests.sheets.sheets import CARD, TWO_SCORES, sheet, tonight, xlsx
from tests.sheets.stored import games, league_data, undo

RESULTS = sheet("06/10/2026,Swan,Plough,4-1,1-3", "13/10/2026,Star,Swan,,", header=TWO_SCORES)


def test_undo_leaves_no_trace_of_a_whole_workbook(desk):
    tabs = {
        "Teams": "Team,Pub,Boards,Division\nSwan,The Plough,2,1\nOak,Royal Oak,1,2",
        "Squads": "Team,Player\nOak,Joe Yew",
        "Results": RESULTS + "20/10/2026,Red Lion A,Crown B,,",
        "Cards": CARD,
        "Fines": "Team,Points,Reason\nSwan,-1,late",
    }
    before = league_data()
    desk.imports(
        xlsx({tab: [row.split(",") for row in text.splitlines()] for tab, text in tabs.items()})
    )
    assert "Everything is back as it was" in desk.undoes()
    assert league_data() == before
    assert "This adds" in desk.post(f"{desk.address}again/")


def test_imports_are_undone_in_turn(desk, night):
    first = desk.imports(CARD)
    before = games()
    second = desk.imports(CARD.replace("Ann Ash,Eve Elm,,2-1", "Bob Beech,Eve Elm,,0-2"))
    assert "Undo the later ones first" in desk.undoes(first)
    desk.undoes(second)
    assert (games(), night.table("darts")["Red Lion A"][-1]) == (before, 2)
    desk.undoes(first)
    assert not Card.objects.exists()


def test_a_card_that_was_only_opened_takes_the_result_and_an_undo_leaves_it_unsent(desk, night):
    assert (night.card.games.count(), night.card.sent_at) == (9, None)
    desk.imports(tonight("3-2"))
    assert night.table("darts")["Red Lion A"] == (1, 1, 0, 0, 3, 2, 2)
    desk.undoes()
    assert (night.card.sent_at, night.card.started, night.card.scores.count()) == (None, False, 0)


def test_undo_keeps_what_captains_have_entered_since(desk, night):
    desk.imports(RESULTS)
    night.match = Match.objects.get(home__team__name="Star")
    night.enter(1, GameResult(0), by=night.secretary)
    assert "Kept 1 fixture that the league has used since" in desk.undoes()
    assert night.line(1).game.winner == 0
    assert not Match.objects.filter(home__team__name="Swan").exists()


def test_a_new_pub_leaves_past_matches_where_they_were_and_is_undone(desk, night):
    played = night.add_match("Swan", "Plough", dt.date(2020, 10, 6))
    before = league_data()
    desk.imports("Team,Pub\nSwan,Royal Oak")
    assert Match.objects.get(pk=played.pk).pub.name == "The Swan"
    desk.undoes()
    assert league_data() == before


def test_undo_leaves_a_team_with_no_pub_if_its_old_one_has_been_removed(desk, night):
    saved = desk.imports("Team,Pub\nSwan,Royal Oak")
    night.league.pubs.get(name="The Swan").delete()
    assert "Import undone" in desk.undoes(saved)
    assert night.league.teams.get(name="Swan").pub is None


def test_undo_leaves_out_of_a_line_up_a_player_who_has_been_removed(desk, night):
    desk.imports(CARD)
    saved = desk.imports(CARD.replace("I Ivy", "Eve Elm").replace("Ian Ivy", "Hal Holly"))
    night.league.players.get(name="Ian Ivy").delete()
    assert "Import undone" in desk.undoes(saved)
    assert games()[4][0][1] == ["Eve Elm"]


@pytest.mark.whole_system
@pytest.mark.django_db(transaction=True)
def test_imports_that_the_first_release_stored_are_undone(secretary, command, settings, tmp_path):
    stored = Path(__file__).parent / "files/imported-by-0.1.0.sqlite3.gz"
    settings.DATA_FOLDER = tmp_path
    command("restore", secretary.save(gzip.decompress(stored.read_bytes()), "backup"))
    for _ in range(4):
        undo()
    first = ["Swan v Plough 06/10 4-1 3-1", "Plough v Crown B 13/10", "Crown B v Swan 20/10"]
    assert secretary.matches()[1:] == first
    assert secretary.points("--table=darts")[0] == ("Swan", 2)
    assert Team.objects.get(name="Swan").pub.name == "The Swan"
    assert not Team.objects.filter(name="Star").exists()
    assert not Player.objects.filter(name="Sam Sole").exists()
    undo()
    assert Match.objects.count() == 1
