"""A season's teams and divisions, as a sheet names them."""

from collections.abc import Sequence

from django.utils.text import slugify

from league.access.actors import Actor
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.common.names import NAME_LENGTH, find, free_slug, name_key
from league.seasons.models import Competition, Entrant, Season
from league.seasons.operations import FIRST_DIVISION, add_division
from league.sheets.reading.matches import Pairing, ResultRow
from league.sheets.reading.notes import division_key
from league.sheets.report import Report
from scoring.words import listed, quoted, suggestion

MOST_DIVISIONS = 200


def pub_key(name: str) -> str:
    """The Crown and Crown are one pub."""
    return name_key(name.casefold().removeprefix("the "))


class Roster:
    """It keeps every name in hand, so that each row of a long sheet costs no query."""

    def __init__(self, season: Season, report: Report, by: Actor) -> None:
        require_secretary(by, season.league)
        season.require_open()
        self.season, self.report, self.journal, self.by = season, report, report.journal, by
        # By meeting, the first sheet and row of this file to give its score.
        self.stated: dict[tuple[Pairing, int], tuple[str, ResultRow]] = {}
        self.teams = {name_key(team.name): team for team in season.league.teams.all()}
        self.slugs = {team.slug for team in self.teams.values()}
        self.pubs = {pub_key(pub.name): pub for pub in season.league.pubs.all()}
        self.divisions = {division_key(one.name): one for one in season.divisions()}
        self.entrants = {
            name_key(entrant.name): entrant
            for division in season.divisions()
            for entrant in division.entrants.select_related("team")
        }

    def entrant(self, name: str) -> Entrant:
        """The entrant with this name or slug, which must be in the season already."""
        by_slug = (one for one in self.entrants.values() if one.team and one.team.slug == name)
        if entrant := self.entrants.get(name_key(name)) or next(by_slug, None):
            return entrant
        names = [entrant.name for entrant in self.entrants.values()]
        hint = f": {suggestion(name, names)}" if names else ""
        end = "" if hint.endswith("?") else "."
        raise Refusal(f"{self.season} has no team called {quoted(name)}{hint}{end}")

    def division(self, name: str) -> Competition:
        key = division_key(name)
        if division := self.divisions.get(key) or find(self.divisions.values(), name):
            return division
        if len(self.divisions) >= MOST_DIVISIONS:
            raise Refusal(f"A season can have {MOST_DIVISIONS} divisions at most.")
        in_full = f"Division {name}" if name.isdecimal() else name
        self.divisions[key] = self.journal.add(add_division(self.season, in_full, by=self.by))
        self.report.added["division"] += 1
        return self.divisions[key]

    def place(self, names: Sequence[str], division: str, fallback: str) -> list[Entrant]:
        """Put teams in one division: that named, else the one that they are in, else `fallback`."""
        placed = [entrant for name in names if (entrant := self.entrants.get(name_key(name)))]
        if placed and not division:
            competition = placed[0].competition
        elif division or fallback or not self.divisions:
            competition = self.division(division or fallback or FIRST_DIVISION)
        elif len(self.divisions) == 1:
            [competition] = self.divisions.values()
        else:
            who = f"Neither {listed(names, 'nor')} is" if names[1:] else f"{names[0]} is not"
            raise Refusal(f'{who} in a division yet. Say which, or add a column headed "division".')
        for entrant in placed:
            if entrant.competition_id != competition.pk:
                raise Refusal(
                    f"{entrant} is in {entrant.competition}, but this row is for {competition}. "
                    "Correct the team or the division."
                )
        return [self._enter(name, competition) for name in names]

    def _enter(self, name: str, division: Competition) -> Entrant:
        key, teams = name_key(name), self.season.league.teams
        if key not in self.teams:
            slug = slugify(name)[:NAME_LENGTH]
            if not slug or slug in self.slugs:
                slug = free_slug(name, teams.all(), "team")
            self.slugs.add(slug)
            self.teams[key] = self.journal.add(teams.create(name=name, slug=slug))
        if key not in self.entrants:
            self.entrants[key] = self.journal.add(division.entrants.create(team=self.teams[key]))
            self.report.added["team"] += 1
            self.report.new_teams.append(self.teams[key].name)
        return self.entrants[key]
