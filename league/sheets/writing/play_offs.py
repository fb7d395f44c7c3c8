"""Gives teams the play-off places that a sheet lists."""

from collections.abc import Iterable

from league.seasons.tie_breaks import PLAY_OFF
from league.sheets.findings import Findings
from league.sheets.reading.play_offs import PlaceRow
from league.sheets.writing.roster import Roster


def write_places(rows: Iterable[PlaceRow], roster: Roster, findings: Findings) -> None:
    for row in rows:
        with findings.at(row.line):
            entrant, table = roster.entrant(row.team), roster.season.rulebook.table(row.table)
            held, is_new = entrant.play_off_places.get_or_create(
                table=table.key, defaults={"place": row.place}
            )
            if is_new:
                roster.journal.add(held)
                roster.report.added["play-off place"] += 1
            elif roster.journal.change(held, place=row.place):
                roster.report.changes.append(f"Changed the play-off place of {entrant}.")
            if PLAY_OFF not in table.tie_breaks:
                findings.warn(row.line, "It will count once a play-off is one of the tie-breaks.")
