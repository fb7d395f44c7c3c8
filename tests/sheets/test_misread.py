"""Shapes that real files have: each is imported rightly, with no question asked."""

import datetime as dt
from pathlib import Path

import pytest

from league.cards.models import Score
from league.fixtures.models import Match
from league.seasons.models import CarriedForward
from tests.sheets.sheets import xlsx

FILES = Path(__file__).parent / "files"
pytestmark = pytest.mark.usefixtures("season_over")


def held():
    """The season's matches and carried totals, each as one line."""
    lines = []
    for match in Match.objects.order_by("competition", "pk"):
        scores = Score.objects.filter(card=match.pk).order_by("pk")
        words = [f"{s.absent} absent" if s.absent else f"{s.home}-{s.away}" for s in scores]
        date = f"{match.date:%d/%m/%y}" if match.date else "off" * bool(match.planned_for)
        division = match.competition.name.replace("Division 1", "")
        lines.append(" ".join(filter(None, [division, date, str(match), *words])))
    for row in CarriedForward.objects.order_by("pk"):
        record = f"{row.won}{row.drawn}{row.lost} {row.games_for}-{row.games_against} {row.points}"
        lines.append(f"{row.table} {row.entrant} {record}")
    return "; ".join(lines)


DARTS = "darts Anchor 200 11-3 4; darts Bell 002 3-11 0"
TWO_ROWS = (
    "06/10/26 Anchor v Bell 4-1 2-2; 06/10/26 Comet v Drum 2-3 1-3; off Bell v Comet; "
    "13/10/26 Drum v Anchor 1-4 3-1"
)
FIRST = {
    "status-column.csv": "06/10/26 Anchor v Bell 6-3; off Comet v Drum; 13/10/26 Bell v Comet 5-4; "
    "12/01/27 Anchor v Comet",
    "notes-column.csv": "06/10/26 Anchor v Bell 6-3; 06/10/26 Comet v Drum away absent; "
    "13/10/26 Bell v Comet home absent; off Drum v Anchor",
    "league-column.csv": "Senior 1 06/10/26 Anchor v Bell; Senior 1 13/10/26 Bell v Comet; "
    "Senior 2 06/10/26 Eagle v Fox; Senior 2 13/10/26 Fox v Globe",
    "id-columns.csv": "Senior Division 12/01/27 Anchor v Bell; "
    "Senior Division 19/01/27 Bell v Comet; "
    "Junior Division 12/01/27 Eagle v Fox",
    "web-table-merged-heading.txt": "12/01/27 Anchor v Bell; 12/01/27 Comet v Drum; "
    "19/01/27 Bell v Comet",
    "web-table-two-lines.txt": "06/10/26 Anchor v Bell; 13/10/26 Bell v Comet",
    "two-header-rows.xlsx": TWO_ROWS,
    "other-games.txt": "Anchor v Bell 5-3 2-3 4-1; Comet v Drum 4-4 1-4 4-1",
    "rearranged.txt": "Anchor v Bell 3-6; Comet v Drum 0-9; Eagle v Fox 4-5; Globe v Harp 5-4; "
    "Globe v Bell 8-1; Harp v Drum 6-3",
    "highlights.txt": "Division One Anchor v Bell 2-7; Division One Comet v Drum 7-2",
    "scorers-in-brackets.txt": "Division One Anchor v Bell 3-6; Division One Comet v Drum 5-4",
    "table-with-spaces.txt": "overall Anchor 301 0-0 6; overall Old Bell 202 0-0 4; "
    "overall Comet 103 0-0 2",
    "legs-for.csv": "overall Swan 100 6-1 2; overall Anchor 100 4-3 2; overall Drum 001 3-4 0; "
    "overall Bell 001 1-6 0",
    "titled-tables.csv": f"{DARTS}; doms Bell 200 9-5 4; doms Anchor 002 5-9 0",
    "stacked-tables.csv": f"{DARTS}; crib Bell 200 9-5 4; crib Anchor 002 5-9 0",
    "third-table.csv": DARTS,
}


@pytest.mark.parametrize("name", FIRST)
def test_a_sample_is_imported_rightly(secretary, name):
    secretary.imports((FILES / "misread" / name).read_bytes())
    assert held() == FIRST[name]


def test_a_season_that_runs_into_july_ends_in_its_second_year(command):
    command("import_results", FILES / "misread/july.csv", "--league=L", "--season=2025-26")
    assert Match.objects.latest("pk").date == dt.date(2026, 7, 7)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("league-column.csv", 'line 2: It is marked "Friendly", so was left out'),
        ("third-table.csv", 'line 7: The list under "Gallon League" was left out'),
        ("scorers-in-brackets.txt", 'Left out: "(D Dean 180)" (Line 2)'),
        ("id-columns.csv", '"Fixture ID" and "External Match ID" (Line 1)'),
    ],
)
def test_what_is_left_out_is_named(secretary, name, said):
    assert said in "".join(secretary.imports((FILES / "misread" / name).read_bytes()))


@pytest.mark.parametrize(
    ("name", "said", "kept"),
    [("other-games.txt", "The pool was left out", 4), ("stacked-tables.csv", '"Crib League"', 0)],
)
def test_a_game_that_the_league_does_not_play_is_named(secretary, name, said, kept):
    secretary.imports("home,away,darts,doms\nAnchor,Drum,,")
    secretary.imports("Dominoes\nTeam,P,W,L,Pts\nAnchor,0,0,0,0", "--holds=totals")
    content = (FILES / "misread" / name).read_bytes()
    assert said in secretary.imports(content)[1]
    assert Score.objects.count() == kept


@pytest.mark.parametrize(
    "name",
    ["misread/error-cells.xlsx", *(f"libreoffice/errors.{end}" for end in ("xlsx", "xls", "ods"))],
)
def test_each_cell_with_an_error_is_named(secretary, name):
    faults = secretary.is_refused((FILES / name).read_bytes()).splitlines()[1:]
    assert [fault.split("Cell ")[1][:20] for fault in faults] == [
        f"{cell} holds the error #" for cell in ("D3", "E3", "A4")
    ]


@pytest.mark.parametrize("end", ["xlsx", "xls", "ods"])
def test_merged_cells_and_formulas_are_read_as_libreoffice_saves_them(secretary, end):
    secretary.imports((FILES / f"libreoffice/merged.{end}").read_bytes())
    assert held() == TWO_ROWS


def test_scores_that_libreoffice_turned_into_dates_are_a_question(secretary):
    content = (FILES / "libreoffice/typed.xlsx").read_bytes()
    secretary.imports(content, secretary.answer(content, "turned into a date", "day"))
    assert [match[-3:] for match in secretary.matches()] == ["6-3", "4-5", "7-2", "9-0"]


# A second, different file of each kind.
SECOND = {
    "summer": (
        "Home,Away,Result,Played on\nOak,Ship,5-4,12 May\nShip,Yew,3-6,16 June\n"
        "Yew,Oak,7-2,14 July\n"
        "Ship,Oak,4-5,4 August",
        "12/05/27 Oak v Ship 5-4; 16/06/27 Ship v Yew 3-6; 14/07/27 Yew v Oak 7-2; "
        "04/08/27 Ship v Oak 4-5",
    ),
    "status": (
        "State;Night;Hosts;H;A;Visitors\nCompleted;7.10.26;Oak;8;4;Ship\n"
        "Abandoned;7.10.26;Yew;0;0;Vine\n"
        "Not played;14.10.26;Ship;0;0;Yew\nFT;14.10.26;Vine;6;6;Oak",
        "07/10/26 Oak v Ship 8-4; 14/10/26 Ship v Yew; 14/10/26 Vine v Oak 6-6",
    ),
    "notes": (
        "Date,Home,Score,Away,Remarks\n7/10/26,Royal Oak,,Ship,Ship did not turn up\n"
        "7/10/26,Yew,5-4,Vine,great night\n14/10/26,Ship,,Yew,Awarded to Yew\n"
        "14/10/26,Vine,,Royal Oak,Called off - snow",
        "07/10/26 Royal Oak v Ship away absent; 07/10/26 Yew v Vine 5-4; "
        "14/10/26 Ship v Yew home absent; off Vine v Royal Oak",
    ),
    "league column": (
        "Comp,Date,Home,Away,Score\nNorth,7/10/26,Oak,Ship,5-4\nSouth,7/10/26,Yew,Vine,2-7\n"
        "Charity Cup,9/10/26,Oak,Yew,9-0\nNorth,14/10/26,Ship,Mill,6-3",
        "North 07/10/26 Oak v Ship 5-4; North 14/10/26 Ship v Mill 6-3; "
        "South 07/10/26 Yew v Vine 2-7",
    ),
    "ids": (
        "match_id,season_id,date,home_team_id,home_team,away_team_id,away_team\n"
        "101,7,2027-01-13,3,Oak,4,Ship\n102,7,2027-01-20,4,Ship,5,Yew",
        "13/01/27 Oak v Ship; 20/01/27 Ship v Yew",
    ),
    "merged heading": (
        "Date\tHome\tResult\tAway\tVenue\nWed\t07/10/26\tOak\t5 - 4\tShip\tThe Oak\n"
        "Wed\t14/10/26\tShip\t3 - 6\tYew\tThe Ship",
        "07/10/26 Oak v Ship 5-4; 14/10/26 Ship v Yew 3-6",
    ),
    "two lines": (
        "Type\tWhen\tHome\tScore\tAway\nL\tWed 7 Oct\n8.15pm\tOak\t5-4\tShip\n"
        "L\tWed 14 Oct\n8.15pm\tShip\t3-6\tYew",
        "07/10/26 Oak v Ship 5-4; 14/10/26 Ship v Yew 3-6",
    ),
    "two header rows": (
        xlsx(
            {
                "Winter": [
                    ["Date", "Home", None, None, "Away", None, None],
                    [None, "Team", "Darts", "Doms", "Team", "Darts", "Doms"],
                    [dt.date(2026, 10, 7), "Oak", 4, 1, "Ship", 3, 4],
                    [dt.date(2026, 10, 14), "Ship", "PP", None, "Yew"],
                ]
            }
        ),
        "07/10/26 Oak v Ship 4-3 1-4; off Ship v Yew",
    ),
    "other games": (
        "DARTS\nOak 4, Ship 3\nYew 2, Vine 5\nCRIBBAGE\nOak 1, Ship 4\nYew 3, Vine 2",
        "Oak v Ship 4-3 1-4; Yew v Vine 2-5 3-2",
    ),
    "rearranged": (
        "Oak 5 Ship 4, Yew 2 Vine 7 (rearranged), Mill 6 Lamb 3.\nRe-arranged: Ship 1 Lamb 8.",
        "Oak v Ship 5-4; Yew v Vine 2-7; Mill v Lamb 6-3; Ship v Lamb 1-8",
    ),
    "highlights": (
        "Oak 5, Ship 4; Yew 2, Vine 7.\n"
        "High finishes: J Yates 96, K Orr 80. Most tons: L Pike 7, M Rudd 5.",
        "Oak v Ship 5-4; Yew v Vine 2-7",
    ),
    "scorers": (
        "Royal Oak 5 (Yates 2, Orr 2, Pike) Ship 4 (Rudd 3, Sims)\nYew (T Todd 180) 2 Vine 7",
        "Royal Oak v Ship 5-4; Yew v Vine 2-7",
    ),
    "spaces": (
        "Team Pld Won Lost For Agst Points\n1. Hare & Hounds 2 2 0 12 6 4\n"
        "2. Legion 2 2 1 1 9 9 2\n"
        "3. Oak 2 0 2 6 12 0",
        "overall Hare & Hounds 200 12-6 4; overall Legion 2 101 9-9 2; overall Oak 002 6-12 0",
    ),
    "legs for": (
        "Team,Played,Won,Lost,Legs Won,Legs Lost,+/-,Points\nOak,1,1,0,8,4,4,2\n"
        "Ship,1,0,1,4,8,-4,0",
        "overall Oak 100 8-4 2; overall Ship 001 4-8 0",
    ),
    "titled tables": (
        "Doms table,,,,,,Darts table\nTeam,P,W,L,Pts,,Team,P,W,L,Pts\nOak,1,1,0,2,,Ship,1,1,0,2\n"
        "Ship,1,0,1,0,,Oak,1,0,1,0",
        "doms Oak 100 0-0 2; doms Ship 001 0-0 0; darts Ship 100 0-0 2; darts Oak 001 0-0 0",
    ),
    "stacked tables": (
        "DOMINOES\nTeam,P,W,D,L,Pts\nOak,1,1,0,0,2\nShip,1,0,0,1,0\nPOOL\nTeam,Pts,P,W,L\n"
        "Ship,2,1,1,0\nOak,0,1,0,1",
        "doms Oak 100 0-0 2; doms Ship 001 0-0 0; pool Ship 100 0-0 2; pool Oak 001 0-0 0",
    ),
    "third table": (
        "Darts\nTeam,P,W,L,Pts\nOak,1,1,0,2\nShip,1,0,1,0\n\nMost 180s\nName,Team,180s\n"
        "J Yates,Oak,3\n"
        "K Orr,Ship,1",
        "darts Oak 100 0-0 2; darts Ship 001 0-0 0",
    ),
}


@pytest.mark.parametrize(("content", "expected"), SECOND.values(), ids=SECOND)
def test_another_file_of_the_same_kind_is_imported_rightly(secretary, content, expected):
    secretary.imports(content)
    assert held() == expected


FIRST_WEEKS = (
    "01/10/26 Black Horse v Cons Club {}; 01/10/26 Fleece v Railway A {}; "
    "08/10/26 Cons Club v Fleece {}"
)
KEPT = {
    "points-too.csv": FIRST_WEEKS.format("6-3", "4-5", "7-2")
    + "; 08/10/26 Railway A v Black Horse; 15/10/26 Black Horse v Fleece",
    "singles-and-pairs.csv": FIRST_WEEKS.format("6-4", "3-7", "8-2"),
    "group-chat.txt": "Cons Club v Fleece 7-2; Railway A v Black Horse 4-5; "
    "Woolpack v Dog & Gun; Fleece B v Junction 9-0",
}


@pytest.mark.parametrize("name", KEPT)
def test_a_sheet_as_people_keep_it_is_imported_rightly(secretary, name):
    content = (FILES / "kept" / name).read_bytes()
    content = content.replace(b" (flooded cellar)", b"")  # which is a question, below
    secretary.imports(content, "--new-team=Fleece B")
    assert held() == KEPT[name]


@pytest.mark.parametrize(
    ("name", "asked"),
    [
        ("wall-sheet.csv", 'line 5: The column "5s & 3s" seems to hold numbers'),
        ("gazette.txt", 'line 5: "Pairs: Fleece 2 Railway A 1'),
        ("group-chat.txt", 'line 4: "Woolpack v Dog & Gun OFF'),
        ("home-and-away-table.txt", 'line 3: The column "W" seems to hold figures'),
    ],
)
def test_a_score_that_would_be_lost_from_such_a_sheet_is_a_question(secretary, name, asked):
    assert asked in secretary.is_refused((FILES / "kept" / name).read_bytes())
