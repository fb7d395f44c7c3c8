"""Uploading, checking and saving, as the secretary."""

import datetime as dt
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.cards.models import Card
from league.fixtures.models import Match
from league.sheets.models import Import
from tests.builders import Night, words
from tests.sheets.conftest import Desk
from tests.sheets.sheets import CARD, TWO_SCORES, sheet, tonight
from tests.sheets.stored import league_data

RESULTS = sheet("06/10/2026,Swan,Plough,4-1,1-3", "13/10/2026,Star,Swan,,", header=TWO_SCORES)


def test_a_preview_shows_what_would_happen_and_saves_nothing(desk):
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


def test_a_match_that_was_called_off_awaits_a_new_date(desk, night):
    fixture = night.add_match("Swan", "Plough", dt.date(2020, 10, 6))
    content = sheet("6/10/2020,Swan,Plough,P-P", "6/10/2020,Plough,Crown B,postponed")
    saved = desk.imports(content)
    assert Match.objects.filter(date=None, planned_for=dt.date(2020, 10, 6)).count() == 2
    assert "There is nothing new" in desk.brings(content)
    desk.undoes(saved)
    assert Match.objects.get(pk=fixture.pk).date == dt.date(2020, 10, 6)


def test_totals_that_replace_results_say_so(desk):
    desk.imports(sheet("06/10/2026,Swan,Plough,4-1,1-3", header=TWO_SCORES))
    shown = desk.brings("Darts\nTeam,P,W,L,Pts\nSwan,3,3,0,6", expects="totals")
    assert "do not move the table, as the totals carried forward stand for them" in shown


def test_two_tabs_cannot_add_the_same_matches(desk, night):
    other = Desk(night)
    desk.brings(RESULTS)
    other.brings(RESULTS)
    desk.saves()
    assert "There is nothing new" in other.saves()
    assert Match.objects.count() == 3


def test_a_season_that_closes_takes_no_import_and_no_undo(desk, night):
    saved = desk.imports(RESULTS)
    desk.brings(tonight("3-2"))
    night.league.seasons.update(closed_on=night.league.today())
    before = league_data()
    for shown in (desk.saves(), desk.undoes(saved), desk.brings(RESULTS)):
        assert "2026-27 is closed" in shown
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
    shown = desk.brings('<i a>x,home,away,darts\n<script a>,"<img src=x>",Swan,4-1')
    assert "<i a>x home away darts 2 <script a> <img src=x> Swan 4-1" in shown
    assert not re.search("<(i a|script a|img src=x)", desk.page.text)


def test_another_leagues_import_is_not_found(desk):
    theirs = Night(name="Rival League").season.imports.create(name="x", data=b"x")
    for ending in ("", "undo/", "again/"):
        assert desk.client.post(f"{desk.start}{theirs.pk}/{ending}").status_code == 404


def test_a_season_under_way_carries_its_totals_forward_and_can_compare_them(desk, night):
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


@pytest.mark.parametrize(
    ("cell", "answer", "results"),
    [
        ("4-1 (card late)", "Count it as 4-1", 2),
        ("4-1 late card", "Count it as 4-1", 2),
        ("4-1 late card", "Leave this row out", 1),
    ],
)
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


def writes(queries):
    return [
        one["sql"] for one in queries if one["sql"].split()[0] in ("INSERT", "UPDATE", "DELETE")
    ]


def test_a_preview_and_a_dry_run_only_read(desk, secretary):
    desk.brings(CARD)
    with CaptureQueriesContext(connection) as queries:
        assert "Import it" in desk.client.get(desk.address).text
        secretary.imports(CARD, "--dry-run", "--points=3,1,0")
        secretary.imports(RESULTS, "--dry-run", "--league=New")
    assert writes(queries) == []
    assert not any("FOR " in one["sql"] or "SAVEPOINT" in one["sql"] for one in queries)
