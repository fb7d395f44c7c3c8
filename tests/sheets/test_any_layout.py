"""A random season, in a random layout with random clutter, gives its own table or a question."""

import csv
import datetime as dt
import io
from collections import Counter
from itertools import permutations
from random import Random

import pytest
from django.db import transaction

from league.access.actors import HOST
from league.common.errors import Refusal
from league.sheets.operations import Job, import_file
from league.sheets.parse.blocks import Fate
from league.sheets.parse.files import File
from league.sheets.parse.rows import Context
from league.tables.results import read_season
from league.tables.standings import standings
from tests.sheets.sheets import reading_of, xlsx

SEASONS = 100
TEAMS = ["Swan", "Red Lion A", "Red Lion B", "Legion 2", "Hare & Hounds", "King's Head", "Club"]
TEAMS += ["Loving Cup", "St. George", "Pool Inn", "Café Royal", "Premier Bar"]
HEADINGS = {
    "date": ["Date", "Match date", "Night", "Due"],
    "home": ["Home", "Home Team", "Team 1"],
    "away": ["Away", "Visitors", "Away Team"],
    "score": ["Score", "Result", "FT", "Tally"],
    "h": ["Home score", "HS"],
    "a": ["Away score", "AS"],
    "status": ["Status", "Notes", ""],
    "id": ["Match ID", "Ref"],
    "time": ["Time", ""],
}
NOTES = [
    ["Cards by Friday please"],
    ["Any queries, ring Bob, or Sue"],
    ["# Swan 9 Club 0"],
    ["Total", "", "", 41, 40],
    ["Highlights: A Ash 12, B Beech 11"],
    ["Well done Swan, and Club too"],
    [],
]
FOOTERS = [
    [[], ["Player", "Team", "180s"], ["Ann Ash", "Swan", 3], ["Bob Beech", "Club", 2]],
    [[], ["Team", "Owes"], ["Swan", 5]],
    [[], ["Knockout Cup"], ["Swan 9, Club 0"]],
    [["Team", "P", "W", "L", "Pts"], ["Swan", 1, 1, 0, 2], ["Club", 1, 0, 1, 0]],
    [["Top scorers"], ["A Ash 14, B Beech 12"]],
    [],
    [],
    [],
]


def season(rng):
    """Each match as date, home, away and the home side's games of nine, or None if unplayed."""
    pairs = list(permutations(rng.sample(TEAMS, rng.randint(4, 6)), 2))
    rng.shuffle(pairs)
    for at, pair in enumerate(pairs[: rng.randint(5, 20)]):
        date = dt.date(2025, 9, 2) + dt.timedelta(weeks=at // 2)
        yield date, *pair, rng.randint(0, 9) if at < 3 or rng.random() < 0.8 else None


def in_columns(matches, rng):
    score = rng.choice([["score"], ["h", "a"]])
    extras = rng.sample(["date", "status", "id", "time"], rng.randint(0, 4))
    columns = ["home", "away", *score, *extras]
    has_header = rng.random() < 0.85
    if has_header:
        rng.shuffle(columns)
    header = [rng.choice(HEADINGS[column]) for column in columns]
    form, dash = rng.choice(["%d/%m/%Y", "%a %d %b", "%Y-%m-%d"]), rng.choice(["-", " – ", ":"])
    rows = [header] * has_header
    for number, (date, home, away, won) in enumerate(matches):
        cells = {"date": f"{date:{form}}", "home": home, "away": away, "id": 5000 + number}
        if won is None:
            nil = "status" in columns and rng.random() < 0.5
            cells |= {"score": "0-0" if nil else "", "h": 0 if nil else "", "a": 0 if nil else ""}
            cells["status"] = rng.choice(["Postponed", "Scheduled", "snowed off"])
        else:
            cells |= {"score": f"{won}{dash}{9 - won}", "h": won, "a": 9 - won, "status": "Played"}
        rows.append([cells.get(column, "20:00") for column in columns])
        rows += [header] * (has_header and rng.random() < 0.05)
    return rows


def in_prose(matches, rng):
    form = rng.choice(
        ["{} {}, {} {}", "{0} {1}-{3} {2}", "{0} v {2} {1}-{3}", "{} {} (A Ash 140) {} {}"]
    )
    said = [
        form.format(home, won, away, 9 - won) for _, home, away, won in matches if won is not None
    ]
    size = rng.randint(1, 3)
    return [
        ["; ".join(said[at : at + size]) + rng.choice(["", "."])]
        for at in range(0, len(said), size)
    ]


def in_a_grid(matches, rng):
    teams = sorted({team for match in matches for team in match[1:3]})
    scores = {(home, away): f"{won}-{9 - won}" for _, home, away, won in matches if won is not None}
    top = teams if rng.random() < 0.5 else list(range(1, len(teams) + 1))
    return [
        ["", *top],
        *([home, *(scores.get((home, away), "") for away in teams)] for home in teams),
    ]


def written(matches, rng):
    layout = rng.choice([in_columns, in_columns, in_columns, in_prose, in_a_grid])
    rows = layout(matches, rng)
    for _ in range(rng.choice([0, 0, 1, 2]) * (layout is not in_a_grid)):
        rows.insert(rng.randint(0, len(rows)), rng.choice(NOTES))
    rows = [*rng.choice([[], [["Vale League 2025-26"], []]]), *rows, *rng.choice(FOOTERS)]
    if rng.random() < 0.15:
        return xlsx({"Results": [[None, *row] for row in rows]})
    if layout is in_prose:
        return "\n".join(" ".join(map(str, row)) for row in rows).encode()
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",;\t")).writerows(rows)
    return text.getvalue().encode(rng.choice(["utf-8", "utf-16", "cp1252"]))


def table_of(matches):
    """Two for a win, from the matches alone."""
    figures = Counter()
    for _, home, away, won in matches:
        for team, games in ((home, won), (away, 9 - won)) if won is not None else ():
            figures.update(
                {(team, "played"): 1, (team, "for"): games, (team, "points"): 2 * (games > 4)}
            )
    return +figures


def table_imported(data):
    with transaction.atomic():
        plan = import_file(Job(File("a", data), "Vale", "2025-26"), by=HOST).plan
        results = read_season(plan.season)
        [division] = results.divisions
        rows = standings(results, division, plan.season.rulebook.main_table).rows
        transaction.set_rollback(True)
    assert {row.entrant.name for row in rows} <= set(TEAMS)
    figures = Counter()
    for row in rows:
        own = {
            "played": row.record.played,
            "for": row.record.games_for,
            "points": row.record.points,
        }
        figures.update({(row.entrant.name, name): number for name, number in own.items()})
    return +figures


@pytest.mark.whole_system
def test_the_table_is_the_seasons_own_or_the_import_asks(db):
    imported = 0
    for seed in range(SEASONS):
        rng = Random(seed)
        matches = list(season(rng))
        try:
            table = table_imported(written(matches, rng))
        except Refusal:
            continue
        assert table == table_of(matches), seed
        imported += 1
    assert imported > SEASONS / 4  # so that it cannot pass by always asking


def test_every_cell_that_is_marked_as_left_out_is_also_named():
    for seed in range(SEASONS):
        rng = Random(seed)
        reading = reading_of(written(list(season(rng)), rng), Context("2025-26"))
        findings = reading.findings
        if findings.obstacles():
            continue
        said = [*findings.warnings, *findings.left_out]
        unread = [block for block in reading.blocks if block.kind == "nothing"]
        lines = {one.line for one in said}
        lines |= {row.line for b in unread for row in (*b.titles, *b.header_rows, *b.rows)}
        has_columns = any("the column" in one.text for one in said)
        for line, cells in reading.marked(reading.sheets[0]):
            fates = {cell.fate for cell in cells if cell.text}
            if fates & {Fate.LEFT_OUT, Fate.PARTLY}:
                assert line in lines or (has_columns and Fate.USED in fates), (seed, line)
