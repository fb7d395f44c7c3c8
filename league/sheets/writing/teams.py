"""Teams and their pubs."""

import datetime as dt

from league.clubs.models import Pub, Team
from league.clubs.operations import add_pub
from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.models import Entrant
from league.sheets.findings import Findings
from league.sheets.matching.near_misses import ONE_LIST, Mention
from league.sheets.reading.teams import TeamRow
from league.sheets.writing.roster import Roster, pub_key
from league.sheets.writing.spelling import spelling


def write_teams(rows: list[TeamRow], roster: Roster, division: str, findings: Findings) -> None:
    spelt = spelling(roster, [Mention(row.line, [row.team], ONE_LIST) for row in rows], findings)
    for row in rows:
        if name := spelt(row.team):
            with findings.at(row.line):
                write_team(name, row, roster, division)


def write_team(name: str, row: TeamRow, roster: Roster, division: str) -> None:
    is_new = name_key(name) not in roster.entrants
    [entrant] = roster.place([name], row.division, division)
    if row.withdrawn_on and not entrant.withdrawn_on:
        _mark_withdrawn(entrant, row.withdrawn_on, roster)
    team = roster.teams[name_key(name)]
    changed = row.venue and give_pub(team, _pub(row, roster), roster)
    roster.report.unchanged += not (is_new or changed)


def _mark_withdrawn(entrant: Entrant, on: dt.date, roster: Roster) -> None:
    """Only before it has matches: a sheet does not say what should become of them."""
    if entrant.home_matches.exists() or entrant.away_matches.exists():
        raise Refusal(
            f"{entrant} has matches here. Withdraw it on the Withdrawals page, or empty this cell."
        )
    roster.journal.change(entrant, withdrawn_on=on)
    roster.report.changes.append(f"Marked {entrant} as withdrawn.")


def give_pub(team: Team, pub: Pub, roster: Roster) -> bool:
    if team.pub and team.pub != pub:
        roster.report.changes.append(f"Moved {team} from {team.pub} to {pub}.")
    elif team.pub is None and team.name not in roster.report.new_teams:
        roster.report.changes.append(f"Gave {team} its pub, {pub}.")
    changed = roster.journal.change(team, pub_id=pub.pk)
    team.pub = pub
    return changed


def pub_called(name: str, roster: Roster) -> Pub:
    key = pub_key(name)
    if key not in roster.pubs:
        roster.pubs[key] = roster.journal.add(add_pub(roster.season.league, name, by=roster.by))
        roster.report.added["pub"] += 1
    return roster.pubs[key]


def _pub(row: TeamRow, roster: Roster) -> Pub:
    """A row that says nothing of the boards or the address leaves them as they are."""
    is_new = pub_key(row.venue) not in roster.pubs
    pub = pub_called(row.venue, roster)
    boards = row.boards if row.boards > 1 else pub.boards
    changed = roster.journal.change(pub, boards=boards, address=row.address or pub.address)
    if changed and not is_new:
        roster.report.changes.append(f"Changed the boards or the address of {pub}.")
    return pub
