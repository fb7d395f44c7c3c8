"""The season's divisions, teams and pubs as the plan has them, found or added by name."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from league.clubs.models import Pub, Team
from league.common.errors import Refusal
from league.common.names import checked_name, find, free_slug, name_key
from league.seasons.models import Competition, Entrant
from league.seasons.operations import FIRST_DIVISION
from league.sheets.match.names import ONE_LIST, Due, Mention, Names, Squads
from league.sheets.match.plan import Plan
from league.sheets.parse.headings import division_key
from league.sheets.parse.rows import TeamRow, team_key
from scoring.words import listed, quoted, suggestion

MOST_DIVISIONS, MOST_TEAMS = 200, 5000
PlayedBy = Competition.PlayedBy
BETWEEN_PARTNERS = re.compile(r"(?: ?[&+/] ?| and )(?![^(]*\))")  # but not inside brackets


class Roster:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.league, self.squads = plan, plan.season.league, Squads(plan)
        self.divisions = {division_key(one.name): one for one in plan.stored.divisions}
        self.rulebooks = [plan.season.rulebook, *plan.stored.rulebooks]
        self.pubs = {pub_key(pub.name): pub for pub in self.league.pubs.all()}
        self.teams = {team_key(team.name): team for team in self.league.teams.select_related("pub")}
        # By name. A team is in one division, but a player may be in several.
        self.entrants: dict[str, dict[Competition, Entrant]] = {}
        for division in plan.stored.divisions:
            for entrant in plan.stored.entrants_in(division):
                self._list(entrant)

    def _list(self, entrant: Entrant) -> Entrant:
        self.entrants.setdefault(team_key(entrant.name), {})[entrant.competition] = entrant
        if entrant.team:
            self.teams[team_key(entrant.team.name)] = entrant.team
        return entrant

    def _entered(self) -> list[Entrant]:
        return [one for entries in self.entrants.values() for one in entries.values()]

    def spelling(self, mentions: Sequence[Mention]) -> Callable[[str], str]:
        """Ask about the doubtful names. The function gives the name meant, or "" while in doubt."""
        known = dict.fromkeys(map(str, (*self.teams.values(), *self._entered())))
        meant = {team_key(name): name for name in known}
        if any(team_key(name) not in meant for one in mentions for name in one.names):
            meant = Names(mentions, known, self._due()).meant(self.plan.findings)
        return lambda name: meant[team_key(name)]

    def respelt(self, rows: Sequence[TeamRow], *, are_distinct: bool = False) -> list[TeamRow]:
        """The rows with the names that they mean, less any whose team is still in doubt."""
        occasion = ONE_LIST if are_distinct else None
        spelt = self.spelling([Mention(row.line, [row.team], occasion) for row in rows])
        return [replace(row, team=team) for row in rows if (team := spelt(row.team))]

    def _due(self) -> Due:
        """Whom each is due to play each night. Empty until the league has pubs or fixtures."""
        meetings = self.plan.every_meeting()
        if not self.pubs and all(one.scores for one in meetings):
            return {}
        due: Due = {entrant.name: set() for entrant in self._entered()}
        for match in (one.match for one in meetings if one.is_nights_only_match):
            due[match.home.name].add((team_key(match.away.name), match.date))
            due[match.away.name].add((team_key(match.home.name), match.date))
        return due

    def find(self, name: str, division: str = "") -> Entrant | None:
        """The entrant with this name. `division` settles it for a player who is in several."""
        entries = self.entrants.get(team_key(name), {})
        return entries[self._only(list(entries), division)] if entries else None

    def entrant(self, name: str, division: str = "") -> Entrant:
        """The entrant with this name or slug, which must be in the season already."""
        if entrant := self.find(name, division):
            return entrant
        if entrant := next((e for e in self._entered() if e.team and e.team.slug == name), None):
            return entrant
        hint = f" ({suggestion(name, map(str, self._entered()))})" if self.entrants else ""
        raise Refusal(f"{self.plan.season} has no team called {quoted(name)}{hint}.")

    def division(self, name: str, played_by: str = PlayedBy.TEAMS) -> Competition:
        key, others = division_key(name), self.plan.stored.competitions
        if division := self.divisions.get(key) or find(self.divisions.values(), name):
            return division
        if len(self.divisions) >= MOST_DIVISIONS:
            raise Refusal(f"A season can have {MOST_DIVISIONS} divisions at most.")
        name = checked_name(f"Division {name}" if name.isdecimal() else name, "division")
        if find(others, name):
            raise Refusal(f"{name} is a cup, and a cup's matches cannot be imported.")
        taken = [one.slug for one in (*others, *self.divisions.values())]
        slug = free_slug(name, Competition.objects.none(), "division", taken)
        division = Competition(season=self.plan.season, name=name, slug=slug, played_by=played_by)
        self.divisions[key] = self.plan.add(division, "division")
        return division

    def place(self, line: int, names: Sequence[str], named: str, usual: str) -> list[Entrant]:
        """Put these in one division: that named, else the one that they are in, else `usual`."""
        theirs = [entries for name in names if (entries := self.entrants.get(team_key(name)))]
        if named or (not theirs and (usual or not self.divisions)):
            division = self.division(named or usual or FIRST_DIVISION)
        elif theirs:
            shared = [one for one in theirs[0] if one in theirs[-1]]
            division = self._only(shared or list(theirs[0]), usual)
        else:
            division = self._only(list(self.divisions.values()), "")
        return [self._enter(name, division, line) for name in names]

    def _only(self, some: list[Competition], hint: str) -> Competition:
        hinted = self.divisions.get(division_key(hint)) if hint and some[1:] else None
        if len(some) == 1 or hinted in some:
            return hinted or some[0]
        raise Refusal('Say which division this row is for, or add a column headed "division".')

    def _enter(self, name: str, division: Competition, line: int) -> Entrant:
        entries = self.entrants.get(key := team_key(name), {})
        if division in entries:
            return entries[division]
        for other in entries.values():
            if other.team or not division.of_players:
                fault = f"{other} is in {other.competition}, but this row is for {division}"
                raise Refusal(f"{fault}. Correct the team or the division.")
        if division.of_players:
            return self._enter_players(name, division, line)
        if not (team := self.teams.get(key)):
            if len(taken := [one.slug for one in self.teams.values()]) >= MOST_TEAMS:
                raise Refusal(f"An import can give a league {MOST_TEAMS:,} teams at most.")
            slug = free_slug(name, Team.objects.none(), "team", taken)
            team = self.plan.add(Team(league=self.league, name=name, slug=slug))
        self.plan.new_teams.append(team.name)
        return self._list(self.plan.add(Entrant(competition=division, team=team), "team"))

    def _enter_players(self, name: str, division: Competition, line: int) -> Entrant:
        """A pair is the same pair whichever of them is named first."""
        is_pair = division.played_by == PlayedBy.PAIRS
        names = BETWEEN_PARTNERS.split(name) if is_pair else [name]
        marked = list(map(self.squads.without_mark, names))
        last = marked[-1][1]
        if is_pair and not marked[0][1]:  # a pair's one mark is for whichever of them needs it
            marked = [(one, last if self.squads.needs_mark(one) else "") for one, _ in marked]
        players = [self.squads.entering(one, mark, line) for one, mark in marked]
        if len(set(players)) != 1 + is_pair:
            raise Refusal(f"{division} is for pairs. Give two names, like Ann Ash & Bob Beech.")
        for other in (one for one in self._entered() if one.competition == division):
            if (theirs := {other.player, other.partner} - {None}) == set(players):
                return other
            if theirs.intersection(players):
                raise Refusal(f"{name} cannot enter {division}, as {other} are in it already.")
        entrant = Entrant(competition=division, player=players[0], partner=[*players, None][1])
        entrant.told_apart_by = marked[0][1] or last
        if division in self.entrants.get(team_key(entrant.name), ()):
            raise Refusal(f"{division} has another {entrant}. Add this one's team in brackets.")
        return self._list(self.plan.add(entrant, "entrant"))

    def add_team(self, row: TeamRow, division: str) -> None:
        """A row that says nothing of the pub, its boards or its address leaves them as they are."""
        plan, entered = self.plan, len(self.plan.new[Entrant])
        if row.played_by:
            if row.played_by not in PlayedBy.values:
                raise Refusal(f"A division is played by {listed(PlayedBy.values, 'or')}.")
            self.division(row.division or division or FIRST_DIVISION, row.played_by)
        [entrant] = self.place(row.line, [row.team], row.division, division)
        changed = entered < len(plan.new[Entrant])
        if row.date and not entrant.withdrawn_on:
            # A sheet does not say what should become of its matches.
            if any(entrant in one.match.sides for one in plan.every_meeting()):
                raise Refusal(f"{entrant} has matches here. Withdraw it on the Withdrawals page.")
            changed = plan.change(entrant, f"Marked {entrant} as withdrawn.", withdrawn_on=row.date)
        if row.venue and entrant.team:
            pub = self.pub(row.venue)
            boards = row.boards if row.boards > 1 else pub.boards
            words = f"Changed the boards or the address of {pub}."
            changed |= plan.change(pub, words, boards=boards, address=row.address or pub.address)
            changed |= self.give_pub(entrant.team, pub)
        plan.unchanged += not changed

    def add_squads(self, rows: Sequence[TeamRow], division: str) -> None:
        rolls, plan = defaultdict(set), self.plan
        for row in rows:
            rolls[row.team].add(name_key(row.player))
        for row in rows:
            with plan.findings.at(row.line):
                [entrant] = self.place(row.line, [row.team], row.division, division)
                if entrant.team is None:
                    raise Refusal(f"{entrant} is in {entrant.competition}, and has no squad.")
                signed = len(plan.new_players)
                self.squads.player(entrant.team, row.player, row.line, rolls[row.team])
                plan.unchanged += signed == len(plan.new_players)

    def pub(self, name: str) -> Pub:
        if (key := pub_key(name)) not in self.pubs:
            pub = Pub(league=self.league, name=checked_name(name, "pub"))
            self.pubs[key] = self.plan.add(pub, "pub")
        return self.pubs[key]

    def give_pub(self, team: Team, pub: Pub) -> bool:
        words = f"Moved {team} from {team.pub} to {pub}." if team.pub else f"{team} play at {pub}."
        return self.plan.change(team, words, pub=pub)


def pub_key(name: str) -> str:
    """The Crown and Crown are one pub."""
    return name_key(name.casefold().removeprefix("the "))
