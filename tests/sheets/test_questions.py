"""What looks like data, or makes no sense, is a question. Any reading can be mended for good."""

import re
from itertools import combinations

import pytest

from league.fixtures.models import Match
from league.seasons.formats import Section
from league.seasons.models import Season
from league.sheets.parse.rows import Context
from tests.sheets.sheets import ONE_SCORE, TWO_SCORES, open_questions, read, reading_of, sheet

GOOD = "06/10/2026,Swan,Bell,6-3"
TABLE = "Team,P,W,L,F,A,Pts\nSwan,2,2,0,12,6,4\nBell,2,0,2,6,12,0\n"
GROUPS = [
    f"{day}/10/2026,{home},{away},5-4"
    for teams in (["Swan", "Bell", "Star"], ["Oak", "Yew", "Vine"])
    for day, (home, away) in enumerate(combinations(teams, 2), 1)
]


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        (sheet(GOOD + ",Under appeal", header=ONE_SCORE + ",status"), 2, '"Under appeal" mean'),
        (sheet(GOOD, ",Bell,Swan,,flooded", header=ONE_SCORE + ",notes"), 3, '"flooded" mean'),
        (sheet(GOOD + ",void", header=ONE_SCORE + ",notes"), 2, '"void" mean'),
        (sheet(GOOD, "", "Team,Fines,Paid", "Swan,5,3"), 4, "was not understood"),
        (sheet(GOOD, "Bell beat Swan on Friday"), 3, "looks like a result"),
        (sheet(GOOD, ",,,,Oak,4,3,1,6"), 3, "looks like a result or other data"),
        (sheet(GOOD, "", "Bell 5 Swan 4", "Player,Played", "Ann,3"), 4, "looks like a result"),
        (sheet(GOOD, "", "Player,Played", "Ann,3", "Week 2", "Bell,Swan,5-4"), 4, "not understood"),
        ("Us,Them,Home,Away\n6,3,Swan,Bell\n2,7,Oak,Yew", 1, '"Us" seems to hold numbers'),
        (sheet(GOOD + ",Walkover to Bell", header=ONE_SCORE + ",notes"), 2, "row with a score"),
        (sheet(GOOD + ",w/o - Bell no show", header=ONE_SCORE + ",notes"), 2, "row with a score"),
        ("Home,Away,Us,Them\nSwan,Bell,6,3", 1, '"Us" seems to hold numbers'),
        ("Home Team,Away Team,H,A,H,A\nSwan,Bell,4,3,1,4", 1, '"H" seems to hold numbers'),
        ("Home,Away,Darts,Bones\nSwan,Bell,6-3,2-2", 1, '"Bones" seems to hold scores'),
        ("Due,Home,Away,Score\n" + GOOD, 1, '"Due" seems to hold dates'),
        ("Swan 6 Bell 3\nSwan three, Oak 6; Yew 0, Bell 9", 2, "looks like a result"),
        ("Swan 6 Bell 3\nReserves: Oak 6 Yew 3", 2, 'under "Reserves" league matches'),
        ("Team,P,W,L,Up,Down,Pts\nSwan,1,1,0,6,3,2", 1, '"Up" seems to hold figures'),
        (TABLE + "\n" + TABLE, 5, "Which table is this?"),
        (sheet(*GROUPS), 5, "groups that never meet"),
        (sheet(GOOD, "06/10/2026,Oak,7,5-4"), 3, '"7" is a number, where a team should be'),
        (sheet(GOOD, "06/10/2126,Oak,Yew,5-4"), 3, "06/10/2126 has not come yet"),
        (sheet("Wed 06/10/2026,Swan,Bell,6-3"), 2, "06/10/2026 is a Tuesday"),
        ("Day,Date,Home,Away\nWed,6/10/26,Swan,Bell", 2, "06/10/2026 is a Tuesday"),
        (sheet(GOOD, "06/10/2026,Oak,Yew,0-0"), 3, "is 0-0"),
        (TABLE.replace("6,12,0", "6,13,0"), 1, "For comes to 18, but Against to 19"),
        (TABLE.replace("2,0,2", "2,1,1"), 1, "Won comes to 3, but Lost to 1"),
    ],
)
def test_the_command_names_the_line_and_the_way_to_answer(secretary, content, line, words):
    message = secretary.is_refused(content)
    assert re.search(rf"line {line}: .*{re.escape(words)}.* --answer \w+=ANSWER", message), message


STATISTICS = "HST,AST,HF,AF,HC,AC,HY,AY"
FIGURES = ["8,6,17,13,3,4,1,0", "11,2,9,10,5,7,2,2", "4,5,12,19,0,1,3,4"]


@pytest.mark.parametrize(
    ("headings", "cells", "asked"),
    [
        ("Us,Them", ["2,1", "0,3", "1,1"], ["Us", "Them"]),
        (
            "Home bones,Crowd,Away bones",
            ["2,40,1", "0,31,3", "1,9,1"],
            ["Home bones", "Crowd", "Away bones"],
        ),
        ("Doms won", ["2", "0", "1"], ["Doms won"]),
        ("Pool", ["2-1", "0-3", "1-2"], ["Pool"]),
        (
            f"{STATISTICS},Us,Them",
            [f"{row},{n},{5 - n}" for n, row in enumerate(FIGURES)],
            ["Us", "Them"],
        ),
        (STATISTICS, FIGURES, []),
        ("Us,Them", ["2,1", "0,3", "P,P"], ["Us", "Them"]),
        ("Bones", ["2-1", "0-3", "P-P"], ["Bones"]),
        ("HD,AD", ["2,1", "0,3", "1,1"], ["HD", "AD"]),
        ("Crowd,Referee,Fee", ["40,Al,5", "31,Di,5", "9,Al,5"], []),
        ("Home pts,Away pts", ["2,0", "0,2", "2,0"], []),
        ("Home 180s,Away 180s", ["2,1", "0,3", "1,1"], []),
        ("Us,Them", ["6,3", "4,5", "7,2"], []),  # the score again
        ("H singles,A singles,H pairs,A pairs", ["4,2,2,1", "3,3,1,2", "5,1,2,1"], []),
        ("Chalker", ["Bob", "", ""], []),
    ],
)
def test_columns_beside_a_score_are_named_and_asked_about_if_they_could_be_another(
    headings, cells, asked
):
    rows = map(",".join, zip(["Swan,Bell,6-3", "Bell,Oak,4-5", "Oak,Swan,7-2"], cells, strict=True))
    findings = reading_of(sheet(*rows, header=f"Home,Away,Score,{headings}")).findings
    assert [one.text.split('"')[1] for one in open_questions(findings)] == asked
    [said] = findings.left_out
    assert re.findall(r'"(.*?)"', said.text) == headings.split(",")


def test_a_score_beside_one_of_the_seasons_two_games_is_not_taken_for_their_sum():
    season = Context(sections=(Section("darts", "Darts"), Section("pool", "Pool")))
    [question] = open_questions(
        reading_of("Home,Away,Score,Pool\nSwan,Bell,6-3,1-4", season).findings
    )
    assert '"Score" seems to hold scores' in question.text


def test_a_table_with_home_and_away_halves_is_not_read_as_one_of_them(secretary):
    halves = "Team,P,W,L,F,A,W,L,F,A,Pts\nSwan,2,1,0,6,3,0,1,3,6,2\nBell,2,0,1,3,6,1,0,6,3,2"
    assert '"W" seems to hold figures' in secretary.is_refused(halves)


def test_a_list_with_one_side_a_row_is_not_read_as_home_and_away(secretary):
    assert "no header" in secretary.is_refused("Team,Opponent,Score\nSwan,Bell,6-3\nBell,Swan,3-6")


def test_a_team_is_never_called_vs(secretary):
    assert '"VS" is where the away team should be' in secretary.is_refused(
        sheet(GOOD, GOOD.replace("06/", "13/"), "20/10/2026,Swan,VS,5-4")
    )


def test_0_0_cannot_be_a_draw_on_a_card_of_nine_games(night, secretary):
    content = sheet("06/10/2026,Swan,Plough,0-0,0-0", header=TWO_SCORES)
    assert "A draw" not in secretary.is_refused(content)
    secretary.imports(content, secretary.answer(content, "is 0-0", "unplayed"))
    assert secretary.matches()[-1] == "Swan v Plough 06/10"


def test_groups_that_never_meet_become_divisions(secretary):
    content = sheet(*GROUPS)
    secretary.imports(content, secretary.answer(content, "never meet", "split"))
    assert [one.entrants.count() for one in Season.objects.get().divisions()] == [3, 3]
    assert secretary.imports(content)[0].startswith("Nothing changed.")


def test_the_first_weeks_of_one_division_are_not_taken_for_groups(secretary):
    secretary.imports(sheet(GOOD, "06/10/2026,Oak,Yew,5-4", "06/10/2026,Star,Vine,5-4"))
    assert len(secretary.points()) == 6


def test_a_status_word_is_remembered_for_any_teams(secretary):
    first = sheet(GOOD + ",", "6/10/26,Oak,Yew,,Yew cried off", header=ONE_SCORE + ",notes")
    secretary.imports(first, secretary.answer(first, "cried off", "away"))
    secretary.imports(first + "13/10/26,Swan,Oak,,Oak cried off")
    assert secretary.points()[:2] == [("Swan", 4), ("Oak", 2)]


def test_a_columns_meaning_is_remembered_when_it_moves(desk, night):
    desk.brings("Home,Away,Darts,Bones\nSwan,Plough,4-1,1-3")
    desk.chooses(**{'The_column_"Bones"_seems_to_hold_scores._What_is_it?': "doms"})
    desk.saves()
    desk.imports("Date,Bones,Home,Away,Darts\n13/10/26,4-0,Plough,Swan,2-3")
    assert night.table("doms")["Plough"] == (2, 2, 0, 0, 7, 1, 4)


def test_a_row_can_be_made_the_headings_or_a_division_for_good(desk, night):
    content = "Home,Away,Darts,Doms\nJuniors\nOak,Yew,4-1,1-3\n"
    assert '"Juniors"' in desk.brings(content)
    assert "1 division" in desk.chooses(Line=2, What_it_is="division")
    desk.saves()
    desk.imports("Week 2\n" + content + "Mill,Lamb,3-2,2-2")
    assert night.season.divisions().get(name="Juniors").entrants.count() == 4

    desk.brings("Us,Them\nSwan,Plough\nPlough,Swan")
    desk.chooses(Line=1, What_it_is="header")
    assert "This adds 2 fixtures" in desk.chooses(Us="home team", Them="away team")


def test_which_table_a_block_is_is_remembered(desk, night):
    table = "Bones\nTeam,P,W,L,Pts\nSwan,{0},{0},0,{1}\nPlough,{0},0,{0},0"
    desk.brings(table.format(1, 2), expects="totals")
    desk.answers("Doms")
    desk.saves()
    desk.brings(table.format(2, 4), expects="totals")
    desk.saves()
    assert (night.table("doms")["Swan"][-1], night.table("darts")["Swan"][-1]) == (4, 0)


def test_a_block_can_be_given_its_division_and_its_game(desk, night):
    desk.brings("Home,Away,Score\nOak,Yew,1-3")
    desk.chooses(Division="South", Its_score_is_for="doms")
    desk.saves()
    match = Match.objects.latest("pk")
    assert (match.competition.name, match.card.scores.get().section) == ("South", "doms")


def test_what_is_remembered_for_one_title_is_not_used_for_another(desk, night):
    desk.brings("Division Two\nDarts: Oak 4 Yew 1")
    desk.chooses(Division="South")
    desk.saves()
    desk.imports("Division Three\nDarts: Mill 4 Lamb 1")
    assert [str(one) for one in night.season.divisions()][1:] == ["South", "Division Three"]


def test_the_preview_shows_what_became_of_each_cell(desk):
    desk.brings("Home,Away,Darts,Doms,Ref\nSwan,Plough,4-1,1-3,Bob\nCards by Friday")
    cells = re.findall(r'<td class="cell-([\w-]+)">(?:<s>)?([^<]+)', desk.page.text)
    assert [text for fate, text in cells if fate == "used"] == ["Swan", "Plough", "4-1", "1-3"]
    assert [text for fate, text in cells if fate == "left-out"] == ["Bob", "Cards by Friday"]


def test_a_line_of_prose_that_is_only_partly_read_is_marked_so():
    reading = reading_of("Division One\nSwan 6 (A Ash 140) Bell 3\nOak 5 Yew 4\nThanks to all")
    marks = [cells[0].fate for _, cells in reading.marked(reading.sheets[0])]
    assert marks == ["heading", "partly", "used", "left-out"]


NINE_GAMES = ["06/10/2026,Swan,Bell,6-3", "06/10/2026,Oak,Yew,5-4", "13/10/2026,Bell,Oak,7-2"]


def test_a_score_far_beyond_the_others_is_a_question(secretary):
    content = sheet(*NINE_GAMES, "13/10/2026,Yew,Swan,63-3")
    secretary.imports(content, secretary.answer(content, "line 5: .* comes to 66 games", "count"))
    assert secretary.matches()[-1] == "Yew v Swan 13/10 63-3"


@pytest.mark.parametrize(
    "note", ["match awarded to Bell", "Swan later conceded it", "Swan deducted 2 points"]
)
def test_a_note_that_overrules_its_score_is_a_question(secretary, note):
    content = sheet(f"{NINE_GAMES[0]},{note}", header="date,home,away,score,notes")
    assert f'What does "{note}" mean' in secretary.is_refused(content)


def test_a_second_list_with_unknown_headings_is_not_read_under_the_first(secretary):
    content = sheet(*NINE_GAMES, "", "Who,Whom,Ours,Theirs", "Swan,Oak,5,4", "Bell,Yew,3,6")
    [_, fault] = secretary.is_refused(content).splitlines()
    assert "line 6: It has no header that names the teams" in fault


def test_winners_with_no_scores_are_not_dropped_in_silence():
    [question] = open_questions(read("Home,Away,Winner\nSwan,Bell,Swan")[1])
    assert "a result needs a score" in question.text
