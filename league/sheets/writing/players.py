"""Squads, and the players named on cards. A name is only ever matched within its own team."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from league.clubs.models import Player, Team
from league.common.names import name_key
from league.seasons.models import Registration
from league.seasons.operations import register_player
from league.sheets.findings import Findings, Question
from league.sheets.matching.near_misses import Mention
from league.sheets.matching.players import resembles, shortens
from league.sheets.reading.squads import PlayerRow
from league.sheets.writing.roster import Roster
from league.sheets.writing.spelling import NEW, spelling
from scoring.words import listed, quoted


class Squads:
    def __init__(self, roster: Roster, findings: Findings) -> None:
        self.roster, self.findings, self.season = roster, findings, roster.season
        self.squads: dict[int, list[Player]] = defaultdict(list)
        self.earlier: dict[tuple[int, str], Player] = {}
        self.settled: dict[tuple[int, str], Player | None] = {}
        signed = Registration.objects.filter(season__league=self.season.league)
        for one in signed.select_related("player").order_by("season__starts_on", "pk"):
            if one.season_id == self.season.pk:
                self.squads[one.team_id].append(one.player)
            else:
                self.earlier[one.team_id, name_key(one.player.name)] = one.player

    def player(
        self, team: Team, name: str, line: int, others: Collection[str] = ()
    ) -> Player | None:
        """Signed on if new. None while in doubt. `others` are name keys that it cannot mean."""
        key = team.pk, name_key(name)
        if key not in self.settled:
            self.settled[key] = self._find(team, name, line, others)
        return self.settled[key]

    def _find(self, team: Team, name: str, line: int, others: Collection[str]) -> Player | None:
        squad = self.squads[team.pk]
        same = [player for player in squad if name_key(player.name) == name_key(name)]
        if len(same) == 1 or (same and others):
            return same[0]
        squad = [player for player in squad if name_key(player.name) not in others]
        fits = same or [player for player in squad if shortens(name, player.name)]
        if len(fits) == 1 and not others:
            self.findings.warn(line, f"{quoted(name)} of {team} was taken as {fits[0]}.")
            return fits[0]
        fits = fits or [player for player in squad if resembles(name, player.name)]
        answer = self.findings.ask(line, _question(team, name, fits)) if fits else NEW
        if answer == NEW:
            return self._sign(team, name)
        return next((one for at, one in enumerate(fits) if _option(at, one) == answer), None)

    def _sign(self, team: Team, name: str) -> Player:
        """One who played for the team in another season is the same person."""
        journal, report = self.roster.journal, self.roster.report
        if player := self.earlier.get((team.pk, name_key(name))):
            self.season.registrations.get_or_create(team=team, player=player)
        else:
            player = journal.add(register_player(self.season, team, name))
        journal.add(self.season.registrations.get(team=team, player=player))
        self.squads[team.pk].append(player)
        report.added["player"] += 1
        report.new_players.append(f"{player} ({team})")
        return player


def _option(at: int, player: Player) -> str:
    """Not the player's id, which a preview only borrows."""
    return f"{at}={player}"


def _question(team: Team, name: str, fits: Sequence[Player]) -> Question:
    names = [player.name for player in fits]
    options = {
        _option(at, player): f"It is {player}"
        + (f" (number {at + 1} to sign on)" if names.count(player.name) > 1 else "")
        for at, player in enumerate(fits)
    }
    return Question(
        f"player:{name_key(team.name)}:{name_key(name)}",
        f"{quoted(name)} of {team} could be {listed(names, 'or')}.",
        options | {NEW: "It is someone else"},
        "Write the name as the squad has it, or import the file at the desk and answer there.",
    )


def write_squads(rows: list[PlayerRow], roster: Roster, division: str, findings: Findings) -> None:
    spelt = spelling(roster, [Mention(row.line, [row.team]) for row in rows], findings)
    squads, listed_for = Squads(roster, findings), defaultdict(set)
    for row in rows:
        listed_for[name_key(spelt(row.team))].add(name_key(row.name))
    for row in rows:
        if team := spelt(row.team):
            with findings.at(row.line):
                roster.place([team], row.division, division)
                key, signed = name_key(team), len(roster.report.new_players)
                squads.player(roster.teams[key], row.name, row.line, listed_for[key])
                roster.report.unchanged += signed == len(roster.report.new_players)
