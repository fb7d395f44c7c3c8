"""However a long season is cut into files, no result is lost or doubled without a word."""

import datetime as dt
from collections import defaultdict
from random import Random

import pytest

from league.fixtures.models import Match
from league.sheets.findings import Findings
from league.sheets.match.meetings import Assignment, list_matches
from league.sheets.match.plan import Meeting
from league.sheets.parse.rows import MatchRow
from scoring.match import StatedScore

ROUND = [("AB", "CD"), ("CA", "DB"), ("AD", "BC")]
FIRST_NIGHT = dt.date(2026, 9, 1)


def season(rng, dated):
    """Each match with its date on the fixture list. Some are played weeks late."""
    for week in range(12):
        for pair in ROUND[week % 3]:
            home, away = pair[:: -1 if week // 3 % 2 else 1]
            due, won = FIRST_NIGHT + dt.timedelta(weeks=week), rng.randint(3, 6)
            date = due + dt.timedelta(days=rng.choice([0, 0, 0, 2, 16, 37])) if dated else None
            yield due, MatchRow(0, home, away, {"match": StatedScore((won, 9 - won))}, date)


@pytest.mark.parametrize("fixtures_first", [False, True])
@pytest.mark.parametrize("dated", [True, False])
def test_no_run_of_partial_files_loses_or_doubles_a_result_without_a_word(dated, fixtures_first):
    quiet_imports = 0
    for seed in range(150):
        rng = Random(seed)
        due, rows = zip(*season(rng, dated), strict=True)
        known, brought = defaultdict(list), set()
        for line, (date, row) in enumerate(zip(due, rows, strict=True)):
            row.line = line
            if fixtures_first:
                match = Match(meeting=len(known[row.pairing]) + 1, date=date if dated else None)
                known[row.pairing].append(Meeting(match))
        for _ in range(4):
            start = rng.choice([0, rng.randrange(0, 24, 2)])
            listed = rows[start : rng.randrange(start + 2, 26, 2)]
            findings = Findings()
            found = Assignment(list_matches(listed, findings), known, findings).pairs()
            if findings.obstacles() or findings.warnings:
                continue
            for row, meeting in found:
                meetings = known[row.pairing]
                number = meeting.match.meeting if meeting else len(meetings) + 1
                match = Match(meeting=number, date=row.date)
                meetings[number - 1 : number] = [Meeting(match, scores=row.scores)]
            brought |= {row.line for row in listed}
            quiet_imports += 1
            held = [
                (pairing, met.scores["match"].games)
                for pairing in known
                for met in known[pairing]
                if met.scores
            ]
            meant = [(rows[line].pairing, rows[line].scores["match"].games) for line in brought]
            assert sorted(held) == sorted(meant), seed
    assert quiet_imports > 150
