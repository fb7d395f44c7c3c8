"""One sheet, corrected and imported week after week. And what an import does to other writers."""

import datetime as dt
import gzip
from itertools import permutations
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.access.actors import HOST
from league.cards.audit import card_faults
from league.cards.confirmation import confirm_card
from league.cards.match_score import to_payload
from league.cards.models import Card, CardStatus
from league.cards.operations import record_card_entry, send_card
from league.cards.signatures import version
from league.clubs.models import Player, Team
from league.fixtures.models import Match
from league.play.log import Conflict, Submission
from league.seasons.formats import MatchFormat, Section
from league.seasons.rulebook import Rulebook, Table
from league.sheets import operations
from league.sheets.findings import Choices
from league.sheets.models import Import
from league.sheets.parse.files import File
from scoring.match import StatedScore
from tests.builders import Night
from tests.sheets.sheets import TWO_SCORES, sheet, xlsx
from tests.sheets.test_games import CARD, games

ROWS = ["06/10/2026,Swan,Bell,6-3", "06/10/2026,Oak,Yew,", "13/10/2026,Bell,Oak,2-7"]
AS_IMPORTED = ["Swan v Bell 06/10 6-3", "Oak v Yew 06/10", "Bell v Oak 13/10 2-7"]


@pytest.fixture
def weekly(secretary):
    secretary.imports(sheet(*ROWS))
    return secretary


def undo():
    operations.undo_import(Import.objects.filter(undone_at=None).first(), by=HOST)


@pytest.mark.parametrize(
    ("rows", "after"),
    [
        (["06/10/2026,Bell,Swan,3-6", *ROWS[1:]], [*AS_IMPORTED[1:], "Bell v Swan 06/10 3-6"]),
        (["06/10/2026,Yew,Oak,", *ROWS[::2]], [*AS_IMPORTED[::2], "Yew v Oak 06/10"]),
    ],
)
def test_swapping_home_and_away_doubles_nothing(weekly, league_data, rows, after):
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
def test_a_row_that_has_gone_is_a_question(weekly, league_data, rows, after):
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


def test_a_later_meeting_closes_the_gap_that_a_swapped_one_leaves(secretary, league_data):
    rows = ["06/10/2026,Swan,Bell,6-3", "20/10/2026,Swan,Bell,5-4"]
    secretary.imports(sheet(*rows))
    before = league_data()
    secretary.imports(sheet("06/10/2026,Bell,Swan,3-6", rows[1]))
    assert list(Match.objects.values_list("meeting", flat=True)) == [1, 1]
    undo()
    assert league_data() == before


def test_a_card_with_games_comes_back_whole(night, secretary, league_data):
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


def confirmed(night):
    payload = to_payload({"darts": StatedScore((3, 2)), "doms": StatedScore((1, 3))})
    record_card_entry(night.match, Submission(payload, None), by=night.home_captain)
    send_card(night.match, by=night.home_captain)
    confirm_card(night.match, version(Card.objects.get()), by=night.away_captain)


def test_a_confirmed_card_is_confirmed_again_after_an_undo(night, secretary):
    confirmed(night)
    columns = ("status", "sent_at", "sent_by", "sent_for", "answer_by", "match__date")
    before = Card.objects.values(*columns).get()
    content = sheet("6/10/26,Red Lion A,Crown B,2-3,1-3,1", header=TWO_SCORES + ",meeting")
    secretary.imports(content, secretary.answer(content, "its card says", "overwrite"))
    assert Match.objects.get().date == dt.date(2026, 10, 6)
    undo()
    assert Card.objects.values(*columns).get() == before
    assert before["status"] == CardStatus.CONFIRMED


def test_a_captains_card_is_never_turned_round(night, secretary):
    confirmed(night)
    row = f"{Match.objects.get().date},Crown B,Red Lion A,{{}},3-1"
    assert (
        "the other way round" in secretary.imports(sheet(row.format("2-3"), header=TWO_SCORES))[1]
    )
    refusal = secretary.is_refused(sheet(row.format("5-0"), header=TWO_SCORES))
    assert "Red Lion A v Crown B is 0-5 and 1-3 here, but its card says 3-2 and 1-3" in refusal
    assert Match.objects.count() == 1


def test_an_import_by_the_first_release_is_undone_and_its_answers_kept(night, desk):
    confirmed(night)
    desk.brings(sheet(",Red Lion A,Crown B,2-3,1-3", ",Swan,Star,4-1,2-2", header=TWO_SCORES))
    desk.answers("Change the card to 2-3 and 1-3")
    desk.saves()
    stored, address = Import.objects.get(), desk.address
    step = {"match": night.match.pk, "stated": True, "games": [], "imported": False}
    cards = [step | {"standing": "confirmed", "sent_for": 0}]
    stored.journal = {"made": stored.journal["made"], "changed": [], "cards": cards}
    stored.choices = {"expects": "", "kinds": {}, "columns": {}, "divisions": {}, "up_to": ""}
    stored.choices |= {"answers": {"": {}}, "lasting": {"team:redloina": "=Red Lion A"}}
    stored.save()
    assert "This adds 1 result." in desk.brings("home,away,darts,doms\nRed Loin A,Swan,4-1,1-3")
    assert "Everything is back as it was" in desk.undoes(address)
    assert (Card.objects.get().status, night.table("darts")["Red Lion A"][-1]) == ("confirmed", 2)


def writes(queries):
    return [
        one["sql"] for one in queries if one["sql"].split()[0] in ("INSERT", "UPDATE", "DELETE")
    ]


def test_a_preview_and_a_dry_run_only_read(desk, secretary):
    desk.brings(CARD)
    with CaptureQueriesContext(connection) as queries:
        assert "Import it" in desk.client.get(desk.address).text
        secretary.imports(CARD, "--dry-run", "--points=3,1,0")
        secretary.imports(sheet(*ROWS), "--dry-run", "--league=New")
    assert writes(queries) == []
    assert not any("FOR " in one["sql"] or "SAVEPOINT" in one["sql"] for one in queries)


def test_a_card_begun_after_the_plan_was_made_is_not_overwritten(night):
    file = File("a.csv", b"home,away,darts,doms\nRed Lion A,Crown B,3-2,1-3")
    upload = operations.upload(night.season, file, Choices(), by=HOST)
    shown = operations.preview(upload, by=HOST)
    night.winners(1)
    with pytest.raises(Conflict, match="something has changed"):
        operations.save_import(upload, shown, shown.plan.version, by=HOST)
    assert Card.objects.get().sent_at is None


def test_many_corrections_are_written_in_bulk_and_undone(secretary, league_data):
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


def test_a_section_called_match_is_read_beside_a_named_one(db, secretary):
    sections = Section("match", "Match"), Section("doms", "Doms"), Section("beer-leg", "Beer leg")
    tables = tuple(Table(one.key, one.name, (one.key,)) for one in sections)
    Night(Rulebook(MatchFormat(sections), tables))
    header = "home,away,home_match,away_match,home_doms,away_doms,home_beer-leg,away_beer-leg"
    secretary.imports(sheet("Swan,Plough,6,3,1,2,1,0", header=header))
    assert secretary.matches()[-1] == "Swan v Plough 6-3 1-2 1-0"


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
