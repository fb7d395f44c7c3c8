"""One sheet, corrected and imported week after week."""

from itertools import permutations

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.cards.audit import card_faults
from league.cards.models import Card
from league.fixtures.models import Match
from tests.sheets.sheets import CARD, TWO_SCORES, sheet, xlsx
from tests.sheets.stored import games, league_data, undo

ROWS = ["06/10/2026,Swan,Bell,6-3", "06/10/2026,Oak,Yew,", "13/10/2026,Bell,Oak,2-7"]
AS_IMPORTED = ["Swan v Bell 06/10 6-3", "Oak v Yew 06/10", "Bell v Oak 13/10 2-7"]


@pytest.fixture
def weekly(secretary):
    secretary.imports(sheet(*ROWS))
    return secretary


@pytest.mark.parametrize(
    ("rows", "after"),
    [
        (["06/10/2026,Bell,Swan,3-6", *ROWS[1:]], [*AS_IMPORTED[1:], "Bell v Swan 06/10 3-6"]),
        (["06/10/2026,Yew,Oak,", *ROWS[::2]], [*AS_IMPORTED[::2], "Yew v Oak 06/10"]),
    ],
)
def test_swapping_home_and_away_doubles_nothing(weekly, rows, after):
    before = league_data()
    assert "Swapped home and away" in weekly.imports(sheet(*rows))[0]
    assert weekly.matches() == after
    assert weekly.imports(sheet(*rows))[0].startswith("Nothing changed.")
    undo()
    assert league_data() == before


@pytest.mark.parametrize(
    ("rows", "after"),
    [
        (
            ["06/10/2026,Swan,Bell,", "06/10/2026,Oak,Yew,6-3", ROWS[2]],
            ["Swan v Bell 06/10", "Oak v Yew 06/10 6-3", AS_IMPORTED[2]],
        ),
        (ROWS[1:], AS_IMPORTED[1:]),
        (["06/10/2026,Swan,Mill,6-3", *ROWS[1:]], [*AS_IMPORTED[1:], "Swan v Mill 06/10 6-3"]),
        (["06/10/2026,Oak,Mill,", *ROWS[::2]], [*AS_IMPORTED[::2], "Oak v Mill 06/10"]),
        (["06/10/2026,Swan,Bell,P-P", *ROWS[1:]], ["Swan v Bell", *AS_IMPORTED[1:]]),
    ],
    ids=["score moved", "row deleted", "another opponent", "another fixture", "postponed"],
)
def test_a_row_that_has_gone_is_a_question(weekly, rows, after):
    before, content = league_data(), sheet(*rows)
    flags = ["--new-team=Mill"]
    weekly.imports(content, weekly.answer(content, "no longer has", "remove", *flags), *flags)
    assert weekly.matches() == after
    assert weekly.imports(content)[0].startswith("Nothing changed.")
    undo()
    assert league_data() == before


def test_a_result_that_has_been_struck_out_is_not_missed(weekly):
    Match.objects.filter(home__team__name="Swan").update(struck_out=True)
    assert weekly.imports(sheet(*ROWS[1:]))[0].startswith("Nothing changed.")


def test_a_result_that_is_kept_is_not_asked_about_again(weekly):
    content = sheet(*ROWS[1:])
    weekly.imports(content, weekly.answer(content, "no longer has", "keep"))
    weekly.imports(content + "20/10/2026,Yew,Swan,4-5")
    assert weekly.matches() == [*AS_IMPORTED, "Yew v Swan 20/10 4-5"]


def test_the_newest_week_alone_or_the_old_fixtures_raise_no_question(weekly):
    weekly.imports(sheet("20/10/2026,Yew,Swan,4-5"))
    weekly.imports(sheet(*(row.rpartition(",")[0] for row in ROWS), header="date,home,away"))
    assert weekly.matches()[:3] == AS_IMPORTED


def test_an_undated_row_that_is_swapped_does_not_count_twice(secretary):
    secretary.imports("home,away,score\nSwan,Bell,6-3\nOak,Yew,5-4")
    content = "home,away,score\nBell,Swan,3-6\nOak,Yew,5-4"
    secretary.imports(content, secretary.answer(content, "no longer has", "remove"))
    assert secretary.matches() == ["Oak v Yew 5-4", "Bell v Swan 3-6"]


def test_one_games_score_can_go_while_the_other_stays(secretary):
    secretary.imports(sheet("6/10/26,Swan,Bell,4-1,1-3", "6/10/26,Oak,Yew,3-2,", header=TWO_SCORES))
    content = sheet("6/10/26,Swan,Bell,4-1,", "6/10/26,Oak,Yew,3-2,1-3", header=TWO_SCORES)
    secretary.imports(content, secretary.answer(content, "no longer has", "remove"))
    assert secretary.matches() == ["Swan v Bell 06/10 4-1", "Oak v Yew 06/10 3-2 1-3"]


def test_a_later_meeting_closes_the_gap_that_a_swapped_one_leaves(secretary):
    rows = ["06/10/2026,Swan,Bell,6-3", "20/10/2026,Swan,Bell,5-4"]
    secretary.imports(sheet(*rows))
    before = league_data()
    secretary.imports(sheet("06/10/2026,Bell,Swan,3-6", rows[1]))
    assert list(Match.objects.values_list("meeting", flat=True)) == [1, 1]
    undo()
    assert league_data() == before


def test_a_card_with_games_comes_back_whole(night, secretary):
    night.match.delete()
    card = (
        CARD.replace("Home,", "Date,Home,", 1).replace("\n", "\n6/10/26,").removesuffix("6/10/26,")
    )
    secretary.imports(card)
    before, played = league_data(), games()
    assert card_faults(Card.objects.get()) == []
    content = sheet("6/10/26,Red Lion A,Swan,3-2,1-3", header=TWO_SCORES)
    secretary.imports(content, secretary.answer(content, "no longer has", "remove"))
    assert secretary.matches() == ["Red Lion A v Swan 06/10 3-2 1-3"]
    undo()
    assert [model for model, rows in league_data().items() if rows != before[model]] == []
    assert games() == played


def test_a_workbook_of_fixtures_and_results_follows_the_results(secretary):
    def book(*results):
        fixtures = ["Date,Home,Away", *(row.rpartition(",")[0] for row in ROWS)]
        tabs = {"Results": ["Date,Home,Away,Score", *results], "Fixtures": fixtures}
        return xlsx({tab: [row.split(",") for row in rows] for tab, rows in tabs.items()})

    swapped = book("06/10/2026,Bell,Swan,3-6", "08/10/2026,Oak,Yew,5-4")
    assert "2 results, 1 fixture." in secretary.imports(swapped)[0]
    assert secretary.imports(swapped)[0].startswith("Nothing changed.")
    assert secretary.matches() == [
        "Oak v Yew 08/10 5-4",
        "Bell v Oak 13/10",
        "Bell v Swan 06/10 3-6",
    ]
    fewer = book("06/10/2026,Bell,Swan,3-6")
    secretary.imports(fewer, secretary.answer(fewer, "no longer has the score of Oak", "remove"))
    assert [points for _, points in secretary.points()] == [2, 0, 0, 0]


def test_many_corrections_are_written_in_bulk_and_undone(secretary):
    def season(teams, score):
        rows = (
            f"6/10/26,Legion {home},Legion {away},{score}"
            for home, away in permutations(range(teams), 2)
        )
        return sheet(*rows)

    def queries(content):
        with CaptureQueriesContext(connection) as captured:
            secretary.imports(content)
        return len(captured)

    secretary.imports(season(8, "6-3"))
    before = league_data()
    assert queries(season(8, "5-4")) < 8 * 7 * 2
    assert {match[-3:] for match in secretary.matches()} == {"5-4"}
    undo()
    assert league_data() == before


@pytest.mark.parametrize(
    ("answer", "after"),
    [
        ("same", ["Bell v Swan 06/10 7-2"]),
        ("another", ["Swan v Bell 06/10 6-3", "Bell v Swan 06/10 7-2"]),
    ],
)
def test_the_other_way_round_with_another_score_may_be_a_second_match(secretary, answer, after):
    secretary.imports(sheet("06/10/2026,Swan,Bell,6-3"))
    second = sheet("06/10/2026,Bell,Swan,7-2")
    secretary.imports(second, secretary.answer(second, "of that night is 6-3", answer))
    assert secretary.matches() == after
    assert secretary.imports(second)[0].startswith("Nothing changed.")
