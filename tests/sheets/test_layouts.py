"""Matches that are not simply one to a row."""

import datetime as dt

import pytest

from tests.sheets.sheets import blocks_of, read, sheet, xlsx


def understood(content):
    rows, findings = read(content, "2026-27")
    assert findings.obstacles() == []
    return [
        " ".join(
            [
                *([f"{row.date:%d/%m}"] if row.date else []),
                str(row),
                *("{}-{}".format(*score.games) for score in row.scores.values()),
                *filter(None, [row.absent, row.division]),
            ]
        )
        for row in rows
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Masons 7(1), Stopes Tavern 0(4)\nLegion 2 3(2), Star 4(3)",
        "Results: Masons 7(1), Stopes Tavern 0(4); Legion 2 3(2), Star 4(3).",
        "This week\nMasons 7 (1) Stopes Tavern 0 (4)\nLegion 2 3 (2) v Star 4 (3)\n",
        "Masons\t7(1)\tStopes Tavern\t0(4)\nLegion 2\t3(2)\tStar\t4(3)",
        "Home,Score,Away,Score\nMasons,7(1),Stopes Tavern,0(4)\nLegion 2,3(2),Star,4(3)",
    ],
)
def test_a_newspapers_score_in_brackets_is_the_doms(content):
    assert understood(content) == ["Masons v Stopes Tavern 7-0 1-4", "Legion 2 v Star 3-4 2-3"]
    assert list(read(content)[0][0].scores) == ["darts", "doms"]


@pytest.mark.parametrize(
    "line",
    [
        "Tue 6 Oct\nRed Lion A 6, Crown 3",
        "6/10/26 Red Lion A 6-3 Crown",
        "Week 1, 6 Oct: Red Lion A 6 Crown 3",
        "Tuesday 6th October 2026 Red Lion A v Crown 6 - 3",
        "06.10.2026\nRed Lion A 6 v Crown 3",
    ],
)
def test_a_result_may_be_written_out_with_its_date(line):
    assert understood(line) == ["06/10 Red Lion A v Crown 6-3"]


@pytest.mark.parametrize(
    "content",
    [
        "date,home,away\n6/10/26,Swan,Bell\n,Star,Crown\n,Plough,Bye",
        "Week,Date,Home,v,Away,Time\n1,6/10/26,Swan,v,Bell,20:00\n,,Star,v,Crown,20:00",
        "6/10/26,Swan,Bell\n6/10/26,Star,Crown",
        "Tuesday 6 October\nSwan v Bell\nStar v Crown\nPlough v Bye",
        "6 Oct,Swan v Bell,Star v Crown",
    ],
)
def test_fixtures_are_read_with_no_scores_and_less_their_byes(content):
    assert understood(content) == ["06/10 Swan v Bell", "06/10 Star v Crown"]


KEY = "1 Swan\n2 Bell\n3 Star\n4 Crown\n"


@pytest.mark.parametrize(
    "content",
    [
        KEY + "6 Oct  1 v 2  3 v 4\n13 Oct  4 v 1",
        "6 Oct: 1v2, 3v4\n13 Oct: 4v1\n\nKey\n1. Swan\n2. Bell\n3 = Star\n4 - Crown",
        "1,Swan,3,Star\n2,Bell,4,Crown\n"
        "Week,Date\n1,6/10/26,1-2,3-4\n2,13/10/26,4-1,5-6\n5,Bye,6,Bull",
        "Date,Home,Away,,No,Team\n6/10/26,1,2,,1,Swan\n"
        ",3,4,,2,Bell\n13/10/26,4,1,,3,Star\n,,,,4,Crown",
        "date,home,away\n6/10/26,1,2\n,3,4\n13/10/26,4,1\n" + KEY.replace(" ", ","),
    ],
)
def test_fixtures_by_number_take_their_teams_from_the_key(content):
    assert understood(content) == ["06/10 Swan v Bell", "06/10 Star v Crown", "13/10 Crown v Swan"]


def test_one_list_of_numbers_serves_each_division():
    content = f"Division 1\n{KEY}Division 2\n1 Bull\n2 Ship\n3 Oak\n6 Oct  1 v 2  3 v 4"
    assert understood(content) == [
        "06/10 Swan v Bell Division 1",
        "06/10 Bull v Ship Division 2",
        "06/10 Star v Crown Division 1",
    ]


def test_the_key_may_be_the_teams_sheet():
    tabs = {
        "Fixtures": [[dt.date(2026, 10, 6), "2 v 1"]],
        "Teams": [["No", "Team"], [1, "Swan"], [2, "Bell"]],
    }
    assert list(map(str, blocks_of(xlsx(tabs))[0].matches)) == ["Bell v Swan"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("6 Oct  1 v 2", "add a key"),
        (KEY + "6 Oct  1 v 7", "The key has no team 7"),
        (KEY + "2 Bull\n6 Oct  1 v 2", "Number 2 is both Bell and Bull"),
    ],
)
def test_a_missing_or_bad_key_is_a_fault(content, message):
    assert message in read(content, "2026-27")[1].faults[0].text


@pytest.mark.parametrize(
    "content",
    [
        ",Swan,Bell,Star\nSwan,X,6-3,\nBell,,X,5-4\nStar,2-7,,X",
        "Results\nHome \\ Away,Star,Swan,Bell,Pts\nSwan,,,6-3,2\nBell,5-4,,,2\nStar,,2-7,,0",
        ",,SWA,BEL,STA\n1,Swan,-,6-3,\n2,Bell,,-,5-4\n3,Star,2-7,,-",
        ",1,2,3\nSwan,,6-3,\nBell,,,5-4\nStar,2-7,,",
        "Swan   xxx  6-3\nBell        xxx  5-4\nStar   2-7       xxx",
    ],
)
def test_a_part_filled_grid_gives_the_matches_played(content):
    assert understood(content) == ["Swan v Bell 6-3", "Bell v Star 5-4", "Star v Swan 2-7"]


def test_a_full_grid_need_not_be_lined_up():
    rows = understood("Red Lion A 6-3 9-0\nBell 1-8 5-4\nStar 2-7 4-5")
    assert rows[1:4] == ["Red Lion A v Star 9-0", "Bell v Red Lion A 1-8", "Bell v Star 5-4"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Swan,,6-3,,1-8\nBell,5-4,,,\nStar,2-7,,,", "cannot be lined up"),
        (",Swan,Bell,Star\nSwan,,06-Mar,\nBell,,,5-4\nStar,2-7,,", "turned into a date"),
    ],
)
def test_a_grid_that_cannot_be_read_says_why(content, message):
    assert message in read(content)[1].obstacles()[0].text


def test_a_seasons_name_over_a_lined_up_grid_is_not_one_of_its_scores():
    grid = "Swan   xxx  6-3\nBell        xxx  5-4\nStar   2-7       xxx"
    assert understood(f"Vale League 2026-27\n\n{grid}") == understood(grid)


@pytest.mark.parametrize(
    ("row", "meant"),
    [
        ("Swan,Bell,home w/o", "away"),
        ("Swan,Bell,w/o to Bell", "home"),
        ("Swan,Bell,AWO", "home"),
        ("Swan,Bell,5-4 (w/o)", "5-4 away"),
        ("Swan,Bell,W/O 0-9", "0-9 home"),
        ("Swan,Bell,4-5,Walkover", "4-5 home"),
        ("Swan,Bell,4-5,Swan conceded game 3", "4-5"),
        ("Swan,Bell (w/o),", "home"),
        ("Swan,Bell,away conceded", "away"),
        ("Swan,Bell,w/o", "unsaid"),
    ],
)
def test_a_walkover_in_one_column_says_who_was_absent(row, meant):
    assert understood(sheet(row, header="home,away,score,notes")) == [f"Swan v Bell {meant}"]


@pytest.mark.parametrize(
    ("cells", "meant"),
    [("w/o,", "away"), ("scr,w/o", "home"), ("0,0,both", "0-0 both"), (",,Bell", "away")],
)
def test_a_walkover_in_two_columns_says_who_was_absent(cells, meant):
    content = sheet(f"Swan,Bell,{cells}", header="home,away,home_score,away_score,absent")
    assert understood(content) == [f"Swan v Bell {meant}"]


@pytest.mark.parametrize("cells", ["scr,scr", "w/o,w/o", "W,", "w/o,Cancelled", "5,w/o"])
def test_two_columns_that_disagree_give_no_walkover(cells):
    rows, findings = read(sheet(f"Swan,Bell,{cells}", header="home,away,home_score,away_score"))
    assert (rows, [fault.line for fault in findings.faults]) == ([], [2])


def test_a_row_under_a_grid_is_not_one_of_its_matches():
    rows, findings = read(
        ",Swan,Bell,Star\nSwan,X,6-3,\nBell,,X,5-4\nStar,2-7,,X\nCup,Bell,Swan,5-4"
    )
    assert (len(rows), [one.line for one in findings.obstacles()]) == (3, [5])


@pytest.mark.parametrize("last", ["Oak 5, Yew 4", "Oak v Yew, Mill v Lamb"])
def test_the_match_just_above_a_header_is_not_taken_for_part_of_it(last):
    rows = understood(f"Swan 6, Bell 3\n{last}\nP W L Pts\nSwan 1 1 0 2\nBell 1 0 1 0")
    assert rows[1].startswith("Oak v Yew")


def test_a_table_at_the_foot_adds_no_match():
    content = sheet("6/10/26,Swan,Bell,6-3", "Team,P,W,L,Pts", "Swan,1,1,0,2", "Bell,1,0,1,0")
    assert understood(content) == ["06/10 Swan v Bell 6-3"]


def test_many_matches_to_a_line_do_not_get_round_the_limit(monkeypatch):
    monkeypatch.setattr("league.sheets.parse.layouts.MOST_ROWS", 10)
    assert "Split it" in read(("Swan v Bell; " * 5 + "\n") * 6)[1].faults[0].text
