"""A secretary's own workbook, brought in and taken out again."""

import datetime as dt

from tests.sheets.sheets import xlsx

MESSY = {
    "Results": [
        ["Test League, winter"],
        [],
        [None, "DATE", "Home Team", "v", "Visitor", "Darts", "Bones"],
        [None, dt.date(2026, 10, 6), "Red Loin A", "v", "swan", "4 – 1", "3:1"],
        [None, None, "Plough", "v", "Star", "2-3", "2 v 2"],
        [None, "Tue 13th Oct 2026", "Swan", "v", "Plough", "P-P"],
        ["Cards by Friday please"],
    ],
    "Fines": [["Ask Bob"]],
}


def test_a_messy_workbook_is_mended_imported_and_undone(phone, night):
    secretary = phone()
    secretary.sign_in(night.secretary)
    secretary.open("/office/test-league/import/")
    workbook = {"name": "league.xlsx", "mimeType": "application/zip", "buffer": xlsx(MESSY)}
    secretary.page.get_by_label("Choose a spreadsheet").set_input_files(workbook)
    secretary.tap("Show what it holds")

    secretary.tap_text("It is Red Lion A")
    secretary.page.get_by_label('The column "Bones"').select_option(label="Doms score")
    secretary.tap("Use these answers")
    assert secretary.texts(".sheet-cells s") == [
        "Test League, winter",
        "Cards by Friday please",
        "Ask Bob",
    ]
    secretary.sees("This adds 1 team, 2 results, 1 fixture.")
    assert (
        secretary.texts(".standings tbody tr")[0] == "1 Red Lion A 1 2 2 4"
    )  # played, darts, doms, points

    secretary.tap("Import it")
    secretary.sees("Added 1 team")
    assert night.table("doms")["Red Lion A"] == (1, 1, 0, 0, 3, 1, 2)

    secretary.tap("Undo this import")
    secretary.sees("Everything is back as it was.")
    assert night.table("doms") == dict.fromkeys(night.entrants, (0,) * 7)
