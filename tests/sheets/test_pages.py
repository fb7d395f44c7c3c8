"""Uploading, checking, saving and undoing, as the secretary."""

import datetime as dt
import re

import pytest
from django.urls import reverse

from league.cards.match_score import to_payload
from league.cards.models import Card, CardStatus
from league.cards.operations import record_card_entry, send_card
from league.fixtures.models import Match
from league.play.log import Submission
from league.sheets.models import Import
from scoring import GameResult
from scoring.match import StatedScore
from tests.builders import Night, words
from tests.sheets.conftest import Desk
from tests.sheets.sheets import TWO_SCORES, sheet, xlsx
from tests.sheets.test_games import CARD, games

RESULTS = sheet("06/10/2026,Swan,Plough,4-1,1-3", "13/10/2026,Star,Swan,,", header=TWO_SCORES)
TONIGHT = "home,away,darts,doms\nRed Lion A,Crown B,{},1-3"


def test_a_preview_shows_what_would_happen_and_saves_nothing(desk, league_data):
    before = league_data()
    shown = desk.brings(RESULTS)
    assert "This adds 1 team, 1 result, 1 fixture." in shown
    assert "New teams Star" in shown
    assert "Tue 6 Oct 2026, Swan v Plough: 4–1 1–3" in shown
    assert "darts Darts score" in shown
    assert re.search(r"1 Swan 1 1 0 0 5 4 2 0 2 .*2 Plough 1 0 0 1 4 5 0 2 2 ", shown)
    assert league_data() == before


def test_pressing_import_twice_imports_once(desk):
    desk.brings(RESULTS)
    preview = desk.page
    desk.saves()
    desk.page = preview
    assert "Added 1 team" in desk.saves()
    assert Match.objects.count() == 3
    assert "There is nothing new" in desk.brings(RESULTS)


def test_what_is_saved_is_what_was_shown(desk, night):
    desk.brings(RESULTS)
    night.add_match("Swan", "Plough", dt.date(2026, 10, 20))
    shown = desk.saves()
    assert "something has changed" in shown
    assert "Moved Swan v Plough" in shown
    assert not Card.objects.exists()


def test_columns_can_be_given_their_meanings(desk, night):
    assert "no header that names the teams" in desk.brings(
        "Us,Them,Arrows,Bones\nSwan,Plough,4-1,1-3"
    )
    desk.chooses(Us="away team", Them="home team", Arrows="doms", Bones="darts")
    desk.chooses(Arrows="darts", Bones="doms")
    desk.saves()
    assert night.table("darts")["Plough"] == (1, 1, 0, 0, 4, 1, 2)


def test_a_sheet_can_be_read_as_another_kind(desk, night):
    desk.brings("Star,Star Inn,2,1\nOak,Royal Oak,1,1")
    assert "2 teams, 2 pubs" in desk.chooses(It_holds="teams")


@pytest.mark.parametrize(("answer", "teams"), [("It is Red Lion A", 4), ("It is a new team", 5)])
def test_a_near_miss_is_a_question_asked_once(desk, night, answer, teams):
    content = "home,away,darts,doms\nRed Loin A,Swan,4-1,1-3"
    assert "Import it" not in desk.brings(content)
    desk.answers(answer)
    desk.saves()
    assert night.league.teams.count() == teams
    assert "There is nothing new" in desk.brings(content)


def test_a_walkover_is_asked_about_and_gets_the_set_score(desk, night):
    desk.brings("home,away,score\nSwan,Plough,w/o")
    desk.answers("Swan did not turn up")
    desk.saves()
    assert night.table("darts")["Plough"] == (1, 1, 0, 0, 5, 0, 2)
    assert set(Card.objects.get().scores.values_list("absent", flat=True)) == {"home"}
    assert "nothing new" in desk.brings("home,away,score\nSwan,Plough,away w/o")


def test_a_captains_card_changes_only_when_asked_and_comes_back(desk, night):
    payload = to_payload({"darts": StatedScore((3, 2)), "doms": StatedScore((1, 3))})
    record_card_entry(night.match, Submission(payload, None), by=night.home_captain)
    send_card(night.match, by=night.home_captain)
    assert "but its card says 3-2 and 1-3" in desk.brings(TONIGHT.format("2-3"))
    assert "nothing new" in desk.answers("Keep the card, and leave this row out")
    desk.answers("Change the card to 2-3 and 1-3")
    desk.saves()
    assert night.table("darts")["Crown B"][-1] == 2
    desk.undoes()
    assert night.table("darts")["Crown B"][-1] == 0
    assert (night.card.status, night.card.sent_for) == (CardStatus.PROVISIONAL, 0)
    assert "but its card says" in desk.brings(TONIGHT.format("2-3"))


def test_undo_leaves_no_trace_of_a_whole_workbook(desk, league_data):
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


def test_undo_on_a_card_that_was_open_leaves_it_unsent(desk, night):
    assert night.card.sent_at is None
    desk.imports(TONIGHT.format("3-2"))
    desk.undoes()
    assert (night.card.sent_at, night.card.started, night.card.scores.count()) == (None, False, 0)


def test_undo_keeps_what_captains_have_entered_since(desk, night):
    desk.imports(RESULTS)
    night.match = Match.objects.get(home__team__name="Star")
    night.enter(1, GameResult(0), by=night.secretary)
    assert "Kept 1 fixture that the league has used since" in desk.undoes()
    assert night.line(1).game.winner == 0
    assert not Match.objects.filter(home__team__name="Swan").exists()


def test_a_new_pub_leaves_past_matches_where_they_were_and_is_undone(desk, night, league_data):
    played = night.add_match("Swan", "Plough", dt.date(2020, 10, 6))
    before = league_data()
    desk.imports("Team,Pub\nSwan,Royal Oak")
    assert Match.objects.get(pk=played.pk).pub.name == "The Swan"
    desk.undoes()
    assert league_data() == before


def test_undo_after_the_old_pub_is_removed(desk, night):
    saved = desk.imports("Team,Pub\nSwan,Royal Oak")
    night.league.pubs.get(name="The Swan").delete()
    assert "Import undone" in desk.undoes(saved)
    assert night.league.teams.get(name="Swan").pub is None


def test_undo_after_a_player_who_was_replaced_is_removed(desk, night):
    desk.imports(CARD)
    saved = desk.imports(CARD.replace("I Ivy", "Eve Elm").replace("Ian Ivy", "Hal Holly"))
    night.league.players.get(name="Ian Ivy").delete()
    assert "Import undone" in desk.undoes(saved)
    assert games()[4][0][1] == ["Eve Elm"]


def test_a_match_that_was_called_off_awaits_a_new_date(desk, night):
    fixture = night.add_match("Swan", "Plough", dt.date(2020, 10, 6))
    content = sheet("6/10/2020,Swan,Plough,P-P", "6/10/2020,Plough,Crown B,postponed")
    saved = desk.imports(content)
    assert Match.objects.filter(date=None, planned_for=dt.date(2020, 10, 6)).count() == 2
    assert "There is nothing new" in desk.brings(content)
    desk.undoes(saved)
    assert Match.objects.get(pk=fixture.pk).date == dt.date(2020, 10, 6)


def test_totals_that_replace_results_say_so(desk):
    desk.imports(sheet("06/10/2020,Swan,Plough,4-1,1-3", header=TWO_SCORES))
    shown = desk.brings("Darts\nTeam,P,W,L,Pts\nSwan,3,3,0,6", expects="totals")
    assert "do not move the table, as the totals carried forward stand for them" in shown


def test_two_tabs_cannot_add_the_same_matches(desk, night):
    other = Desk(night)
    desk.brings(RESULTS)
    other.brings(RESULTS)
    desk.saves()
    assert "There is nothing new" in other.saves()
    assert Match.objects.count() == 3


def test_a_season_that_closes_takes_no_import_and_no_undo(desk, night, league_data):
    saved = desk.imports(RESULTS)
    desk.brings(TONIGHT.format("3-2"))
    night.league.seasons.update(closed_on=night.league.today())
    before = league_data()
    for shown in (desk.saves(), desk.undoes(saved), desk.brings(RESULTS)):
        assert "closed" in shown
    assert league_data() == before


def test_scores_that_do_not_fit_are_one_fault_that_leads_to_the_rules(desk):
    rows = ["Swan,Plough,6-1,2-2", "Plough,Swan,6-1,2-2", "Crown B,Swan,6-1,2-2"]
    shown = desk.brings(sheet(*rows, header="Home,Away,Darts,Doms"))
    assert shown.count("does not fit the card") == 1
    assert "Lines 2, 3 and 4" in shown
    assert reverse("edit-rules", args=["test-league"]) in desk.page.text


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "Choose a file, or paste"), (b"PK\x03\x04junk", "cannot be opened"), (b"", "empty")],
)
def test_a_bad_upload_is_not_kept(desk, content, message):
    assert message in desk.brings(content)
    assert not Import.objects.exists()


def test_a_cell_stays_text(desk):
    desk.brings('<i a>x,home,away,darts\n<script a>,"<img src=x>",Swan,4-1')
    assert not re.search("<(i a|script a|img src=x)", desk.page.text)


def test_another_leagues_import_is_not_found(desk):
    theirs = Night(name="Rival League").season.imports.create(name="x", data=b"x")
    for ending in ("", "undo/", "again/"):
        assert desk.client.post(f"{desk.start}{theirs.pk}/{ending}").status_code == 404


def test_a_season_that_has_already_started(desk, night):
    table = "Darts\nTeam,P,W,L,Pts\nSwan,3,3,0,6\nPlough,3,0,3,0"
    desk.brings(table, expects="totals")
    desk.post(desk.address, {"up_to": "2026-10-06"})
    desk.saves()
    assert night.entrants["Swan"].carried_forward.get().up_to == dt.date(2026, 10, 6)
    assert "2 teams’ totals" in words(
        desk.client.get(reverse("season-started", args=["test-league"]))
    )
    shown = desk.brings(table.replace(",6", ",7"), expects="table")
    assert "Swan Points: 7 in yours, 6 here." in shown
    assert "Import it" not in shown


def test_the_likeliest_team_is_ticked_and_the_answer_is_kept_for_next_week(desk):
    results = sheet("06/10/2026,Swan,R Lion,4-1,1-3", header=TWO_SCORES)
    desk.brings(results)
    [(name, ticked)] = re.findall(r'name="(ask-\w+)" value="([^"]*)"[^>]* checked', desk.page.text)
    assert ticked == "=Red Lion A"
    assert "This adds 1 result." in desk.post(desk.address, {name: ticked})
    desk.saves()
    assert "There is nothing new" in desk.brings(results)


@pytest.mark.parametrize("cell", ["4-1 (card late)", "4-1 late card"])
@pytest.mark.parametrize(("answer", "results"), [("Count it as 4-1", 2), ("Leave this row out", 1)])
def test_a_note_beside_a_score_is_a_question(desk, cell, answer, results):
    rows = f"06/10/2026,Swan,Plough,{cell},1-3", "13/10/2026,Plough,Swan,3-2,2-2"
    assert "has a note beside its score" in desk.brings(sheet(*rows, header=TWO_SCORES))
    assert f"This adds {results} result" in desk.answers(answer)


def test_results_alone_do_not_pass_for_the_fixtures(desk, night):
    night.match.delete()
    desk.imports(sheet("06/10/2020,Swan,Plough,4-1,1-3", header=TWO_SCORES))
    steps = words(desk.client.get(reverse("season-started", args=["test-league"])))
    assert "1. The fixtures As you printed them" in steps
    assert "No match is still to come. Import your list, or make the rest" in steps
