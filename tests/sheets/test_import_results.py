import datetime as dt
import io

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.cards.models import Score
from league.clubs.models import League, Weekday
from league.seasons.formats import MatchFormat, Section
from league.seasons.models import Season
from league.seasons.points import PointsScheme
from league.seasons.rulebook import Rulebook, Table
from tests.builders import Night
from tests.sheets.conftest import SEASON
from tests.sheets.sheets import ONE_SCORE, TWO_SCORES, sheet
from tests.transfer.files import everything

RESULTS = sheet(
    "08/10/2026,Swan,Bell,5-4",
    "06/10/2026,Plough,Crown,4-4",
    "15/10/2026,Bell,Plough,7-2",
    "15/10/2026,Crown,Swan,P-P",
)
DARTS_AND_DOMS = sheet("06/10/2026,Swan,Bell,4-1,1-3", header=TWO_SCORES)


def rulebook():
    return Season.objects.get().rulebook


def test_a_first_import_makes_everything(secretary):
    out, warnings = secretary.imports(RESULTS)
    assert out.splitlines() == [
        "Started the league Test League.",
        "Started the season 2026-27. Points: 2 for a win, 1 for a draw.",
        "Added 1 division, 4 teams, 3 results, 1 fixture.",
    ]
    assert warnings == ""
    assert secretary.points() == [("Bell", 2), ("Swan", 2), ("Crown", 1), ("Plough", 1)]
    assert League.objects.get().match_night == Weekday.THURSDAY
    assert Season.objects.get().starts_on == dt.date(2026, 10, 6)


@pytest.mark.parametrize("card", [(), ("--card", "darts-with-beer-leg")])
def test_a_repeat_changes_nothing_at_all(secretary, card):
    fines = secretary.save("team,points,reason\nSwan,-1,late card", "fines.csv")
    flags = ["--points=3,1,0", "--withdrawn=Crown", "--adjustments", fines, *card]
    secretary.imports(RESULTS, *flags)
    before = everything()
    assert (
        secretary.imports(RESULTS, *flags)[0] == "Nothing changed.\nAlready up to date: 4 rows.\n"
    )
    assert everything() == before


def test_a_dry_run_reports_and_saves_nothing(secretary):
    before = everything()
    out, _ = secretary.imports(RESULTS, "--dry-run")
    assert "3 results" in out
    assert "nothing was saved" in out
    assert everything() == before


def test_every_bad_row_is_named_and_no_good_one_is_saved(secretary):
    bad = ["22/10/2026,Swan,Swan,5-4", "22/10/2026,Bell,Crwon,5-4", "08/10/2026,Swan,Bell,1-8"]
    faults = secretary.is_refused(RESULTS + "\n".join(bad)).splitlines()[1:]
    assert [fault.split(":")[0] for fault in faults] == [
        f"  results.csv, line {line}" for line in (6, 7, 8)
    ]


def test_flags_give_points_for_games_and_for_a_close_loss(secretary):
    secretary.imports(RESULTS, "--points=3,1,0", "--per-game=1", "--close-loss=2")
    # Bell: 4 games and 2 for losing 4-5, then 7 games and 3 for the win.
    assert secretary.points() == [("Bell", 16), ("Swan", 8), ("Plough", 7), ("Crown", 5)]


def test_flags_that_are_left_out_keep_the_seasons_rules(secretary):
    secretary.imports(DARTS_AND_DOMS, "--points=3,1,0", "--tie-breaks=wins, Ratio")
    secretary.imports(DARTS_AND_DOMS, "--per-game=1")
    assert rulebook().table("doms").scheme == PointsScheme(win=3, per_game=1)
    assert {table.tie_breaks for table in rulebook().tables} == {("wins", "ratio")}
    assert secretary.points() == [("Swan", 8), ("Bell", 7)]


def test_an_empty_cell_erases_neither_a_score_nor_its_legs(secretary):
    with_legs = sheet(",Swan,Bell,4-1,,9-4", header=TWO_SCORES + ",darts_legs")
    assert "only part of its score" in secretary.imports(with_legs)[1]
    secretary.imports(sheet(",Swan,Bell,,1-3", header=TWO_SCORES))
    secretary.imports(DARTS_AND_DOMS)
    assert secretary.matches() == ["Swan v Bell 06/10 4-1 1-3"]
    assert Score.objects.get(section="darts").legs == [9, 4]


def test_legs_split_level_teams(secretary):
    rows = [",Bell,Crown,5-4,10,9", ",Swan,Crown,5-4,12,8"]
    content = sheet(*rows, header=ONE_SCORE + ",home_legs,away_legs")
    assert secretary.imports(content, "--tie-breaks=legs")[1] == ""
    assert secretary.points() == [("Swan", 2), ("Bell", 2), ("Crown", 0)]


def test_the_table_says_so_if_the_legs_tie_break_has_no_legs(secretary, command):
    secretary.imports(RESULTS, "--tie-breaks=legs")
    assert "only from the matches where they were recorded" in command("standings", *SEASON)[0]


def test_a_withdrawn_teams_results_do_not_count(secretary):
    secretary.imports(RESULTS, "--withdrawn=bell")
    assert secretary.points() == [("Crown", 1), ("Plough", 1), ("Swan", 0)]


def test_a_card_gives_a_season_its_games_and_points(secretary):
    secretary.imports(RESULTS)
    secretary.imports(RESULTS, "--card=fives-close-loss")
    assert len(rulebook().format.card) == 9
    assert secretary.points() == [("Bell", 4), ("Swan", 3), ("Crown", 1), ("Plough", 1)]


def test_points_that_are_given_overrule_the_cards(secretary):
    secretary.imports(RESULTS, "--card=fives-close-loss", "--points=5,0,0")
    assert secretary.points()[:2] == [("Bell", 6), ("Swan", 5)]


def test_a_card_must_fit_the_results_already_there(secretary):
    secretary.imports(RESULTS)
    assert "does not fit the new rules" in secretary.is_refused(RESULTS, "--card=doms-pairs")


def test_a_card_cannot_take_away_a_game_that_has_results(secretary):
    secretary.imports(DARTS_AND_DOMS)
    assert "Darts" in secretary.is_refused(sheet(",Oak,Yew,5-4"), "--card=fives-close-loss")


def test_a_sheet_must_have_the_seasons_scores(secretary):
    secretary.imports(DARTS_AND_DOMS)
    message = secretary.is_refused(RESULTS)
    assert "one score a match, but the season has scores for darts and doms" in message


def test_a_doms_sheet_does_not_overwrite_a_darts_season(secretary):
    secretary.imports("home,away,darts\nSwan,Bell,4-3")
    assert "has scores for doms" in secretary.is_refused("home,away,doms\nSwan,Bell,1-4")


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--points=2,1", "like 2,1,0"),
        ("--points=2,1,none", "like 2,1,0"),
        ("--per-game=99999999999999999999", "up to 1000"),
        ("--tie-breaks=luck", '"luck" is not a tie-break'),
        ("--withdrawn=Plugh", 'did you mean "Plough"?'),
        ("--card=darts-and-doms", "one score a match, but the season has scores for darts"),
        ("--division= ", "needs a name"),
        (f"--league={'x' * 81}", "80 characters"),
        ("--adjustments=no-such-file.csv", "cannot be read"),
        ("--adjustments=.", "cannot be read"),
    ],
)
def test_a_bad_flag_is_refused_with_its_cause(secretary, flag, message):
    assert message in secretary.is_refused(RESULTS, flag)


def test_a_missing_file_is_named(command):
    with pytest.raises(CommandError, match=r'"nowhere\.csv" cannot be read'):
        command("import_results", "nowhere.csv", "--league=L", "--season=S")


def test_further_rows_cost_no_further_queries(secretary):
    def queries(weeks):
        rows = [f"{day}/10/2026,Swan,Bell,5-4" for day in range(1, weeks + 1)]
        with CaptureQueriesContext(connection) as captured:
            secretary.imports(sheet(*rows), f"--league=League of {weeks} weeks")
        return len(captured)

    assert queries(3) == queries(30)
    assert Score.objects.count() == 33


class TestDivisions:
    @pytest.fixture
    def secretary(self, secretary):
        rows = ["06/10/2026,Swan,Bell,5-4,1", ",Plough,Crown,5-4,2"]
        secretary.imports(sheet(*rows, header=ONE_SCORE + ",division"))
        return secretary

    def test_a_row_goes_to_its_teams_division(self, secretary):
        rows = ["20/10/2026,Star,Anchor,9-0", "13/10/2026,Bell,Swan,1-8", ",Star,Crown,6-3"]
        secretary.imports(sheet(*rows))
        assert secretary.points("--division=Division 1") == [("Swan", 4), ("Bell", 0)]
        assert secretary.points("--division=Division 2")[:2] == [("Star", 4), ("Plough", 2)]

    def test_new_teams_must_be_given_a_division(self, secretary):
        newcomers = sheet("13/10/2026,Star,Anchor,9-0")
        assert "line 2: Say which division this row is for" in secretary.is_refused(newcomers)
        secretary.imports(newcomers, "--division=Premier")
        assert secretary.points("--division=premier") == [("Star", 2), ("Anchor", 0)]

    def test_a_team_plays_in_only_one_division(self, secretary):
        assert "Crown is in Division 2" in secretary.is_refused(sheet(",Swan,Crown,9-0"))
        assert "Swan is in Division 1" in secretary.is_refused(RESULTS, "--division=2")


def test_progress_is_shown_only_on_a_terminal(secretary):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    terminal = Terminal()
    call_command(
        "import_results", secretary.save(RESULTS), *SEASON, stdout=io.StringIO(), stderr=terminal
    )
    assert "\rImporting… 3 of 3 results" in terminal.getvalue()
    assert secretary.imports(RESULTS)[1] == ""


def test_a_season_of_fixtures_alone_takes_the_scores_that_come(secretary):
    secretary.imports("date,home,away,venue\n06/10/2026,Swan,Bell,The Swan")
    secretary.imports(DARTS_AND_DOMS)
    assert secretary.matches() == ["Swan v Bell 06/10 4-1 1-3"]
    assert League.objects.get().teams.get(name="Swan").pub.name == "The Swan"


def test_legs_that_only_repeat_the_games_are_not_said(secretary):
    secretary.imports(sheet("06/10/2026,Swan,Bell,6-3"), "--card=fives-close-loss")
    out, _ = secretary.imports(sheet("06/10/2026,Swan,Bell,3-6"))
    assert out == "Corrected Swan v Bell from 6-3 to 3-6.\n"


def test_a_section_called_match_is_read_beside_a_named_one(db, secretary):
    sections = Section("match", "Match"), Section("doms", "Doms"), Section("beer-leg", "Beer leg")
    tables = tuple(Table(one.key, one.name, (one.key,)) for one in sections)
    Night(Rulebook(MatchFormat(sections), tables))
    header = "home,away,home_match,away_match,home_doms,away_doms,home_beer-leg,away_beer-leg"
    secretary.imports(sheet("Swan,Plough,6,3,1,2,1,0", header=header))
    assert secretary.matches()[-1] == "Swan v Plough 6-3 1-2 1-0"
