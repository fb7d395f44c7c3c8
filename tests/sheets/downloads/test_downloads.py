import csv
import datetime as dt
import io
import zipfile

import openpyxl

from league.access.actors import HOST
from league.cards.models import Absent
from league.cards.operations import record_walkover, send_card
from scoring import read_log, replay
from tests.builders import post_entry, signed_in, words
from tests.tables.sharing.leagues import HOSTILE, PLAYED_ON, address, enter


def rows(client, night, sheet):
    content = client.get(address(night, "download-csv", sheet)).content
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def book(client, night):
    return openpyxl.load_workbook(
        io.BytesIO(client.get(address(night, "download-workbook")).content)
    )


def test_results_have_a_column_for_each_sides_score(client, night):
    night.result("Swan", "Plough", PLAYED_ON, darts=(3, 2), doms=(1, 3))
    record_walkover(night.add_match("Swan", "Plough", dt.date(2025, 12, 2)), Absent.HOME, by=HOST)
    headings, first, second = (",".join(row) for row in rows(client, night, "results"))
    assert headings.startswith(
        "date,division,home,away,meeting,home_darts,away_darts,home_doms,away_doms,"
    )
    assert first.startswith("2025-10-07,Division 1,Swan,Plough,1,3,2,1,3,")
    assert second.startswith("2025-12-02,Division 1,Swan,Plough,2,0,5,0,4,")
    assert [line.rpartition(",")[2] for line in (headings, first, second)] == ["absent", "", "home"]


def test_a_formula_stays_text_and_a_minus_stays_a_number(client, night):
    for name in ("=1+1", HOSTILE, "Bell\x07"):
        enter(night, name)
    night.entrants["=1+1"].adjustments.create(table="overall", points=-2, reason="@late")
    assert rows(client, night, "adjustments")[1] == ["'=1+1", "-2", "'@late", "overall", ""]
    table = book(client, night)["Overall table"]
    assert {"=1+1", HOSTILE, "Bell"} <= {cell.value for cell in table["B"]}
    assert {cell.data_type for cell in table["B"]} == {"s"}
    assert table["I"][-1].value == -2


def test_the_workbook_has_each_list_that_has_anything_in_it(client, night):
    night.result("Swan", "Plough", PLAYED_ON, darts=(3, 2), doms=(1, 3))
    workbook = book(client, night)
    tables = ["Darts table", "Doms table", "Overall table"]
    assert workbook.sheetnames == [*tables, "Results", "Fixtures", "Teams"]
    results = workbook["Results"]
    assert (results["F1"].value, results["F2"].value) == ("Home Darts", 3)
    assert (results["A2"].value.date(), results.freeze_panes) == (PLAYED_ON, "A2")
    assert "Results CSV Fixtures CSV" in words(client.get(address(night, "downloads")))


def test_averages_give_each_players_record_and_share_of_wins(client, night):
    for number in (1, 2, 3):
        night.line(number).appearances.create(side=0, seat=0, player=night.players["Ann Ash"])
    night.winners(0, 0, 1, 1, 1, 0, 0, 0, 1)
    send_card(night.match, by=HOST)
    headings, ann = rows(client, night, "averages")
    assert dict(zip(headings, ann, strict=True)) == {
        **{"discipline": "Darts", "position": "1", "player": "Ann Ash", "team": "Red Lion A"},
        **{"division": "Division 1", "played": "3", "won": "2", "drawn": "0", "lost": "1"},
        "per_cent_won": "66.67",
    }


def test_a_move_log_comes_out_as_text(client, night):

    log = "game: fives-and-threes\nplayers: Ann, Eve\nAnn 5-5\nEve 5-4\n"
    post_entry(signed_in(night.home_captain), night.line(7), "log", text=log, first_side=0)
    with zipfile.ZipFile(io.BytesIO(client.get(address(night, "download-logs")).content)) as logs:
        [name] = logs.namelist()
        text = logs.read(name).decode()
    assert name == f"{night.match.date}-red-lion-a-v-crown-b-{night.match.pk}/game-7-leg-1.dom"
    assert replay(read_log(text))[-1].scores == (2, 0)
