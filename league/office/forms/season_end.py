"""The form that starts the next season."""

import datetime as dt
from typing import Any, NamedTuple

from django import forms

from league.clubs.models import Team
from league.common.errors import Refusal
from league.common.forms import OperationForm
from league.common.names import NAME_LENGTH
from league.fixtures.forms import DayField
from league.office.season_end import TooEarly, first_night
from league.seasons.models import Competition
from league.seasons.promotion import Finish, next_name, propose
from league.tables.results import SeasonResults
from league.tables.standings import standings

A_YEAR_ON = dt.timedelta(weeks=52)
LATEST_START = dt.timedelta(days=3 * 365)


class Line(NamedTuple):
    team: Team
    field: forms.BoundField
    position: int | None
    note: str


class NextSeasonForm(OperationForm):
    """The new season's name and start, and a division for each team, with the moves proposed."""

    name = forms.CharField(label="The new season’s name", max_length=NAME_LENGTH)
    starts_on = DayField(label="It starts on", help_text="You choose the match dates next.")

    def __init__(self, results: SeasonResults, data: Any) -> None:
        self.last = results.season
        self.divisions = [division for division in results.divisions if not division.of_players]
        start = max(first_night(self.last) + A_YEAR_ON, self.last.league.today())
        name = next_name(self.last.name) or f"{self.last} {start.year}"
        super().__init__(data, initial={"name": name, "starts_on": start})
        self.groups: list[tuple[str, list[Line]]] = []
        finishes = [_finish(results, division) for division in self.divisions]
        moves = propose(finishes)
        teams = self.last.league.teams.in_bulk()
        for level, (division, finish) in enumerate(zip(self.divisions, finishes, strict=True)):
            lines = []
            for pk, position in finish.positions.items():
                move = moves[pk]
                note = (
                    "▲ Up" if move.division < level else "▼ Down" if move.division > level else ""
                )
                note = "Level: you decide" if move.undecided else note
                lines.append(self._line(teams[pk], move.division, position, note))
            self.groups.append((f"{division} in {self.last}", lines))
        withdrawn = {entrant.team_id for entrant in results.entrants if entrant.has_withdrawn}
        if others := [team for pk, team in teams.items() if pk not in moves]:
            lines = [self._line(t, None, None, "Withdrew" * (t.pk in withdrawn)) for t in others]
            self.groups.append(("Other teams", lines))

    def _line(self, team: Team, level: int | None, position: int | None, note: str) -> Line:
        choices = [(str(division.pk), division.name) for division in self.divisions]
        name = f"team-{team.pk}"
        self.fields[name] = forms.ChoiceField(
            choices=[*choices, ("none", "Not playing")],
            initial="none" if level is None else choices[level][0],
            error_messages={"required": "Choose a division."},
        )
        return Line(team, self[name], position, note)

    def clean_starts_on(self) -> dt.date:
        date: dt.date = self.cleaned_data["starts_on"]
        if date > self.last.league.today() + LATEST_START:
            raise forms.ValidationError("That is more than three years away. Check the year.")
        return date

    def refuse(self, refusal: Refusal) -> None:
        self.add_error("starts_on" if isinstance(refusal, TooEarly) else "name", str(refusal))

    def places(self) -> dict[Team, Competition]:
        divisions = {str(division.pk): division for division in self.divisions}
        return {
            line.team: division
            for _, lines in self.groups
            for line in lines
            if (division := divisions.get(self.cleaned_data[line.field.name]))
        }


def _finish(results: SeasonResults, division: Competition) -> Finish:
    rows = standings(results, division, division.rulebook.main_table).rows
    positions = {
        row.entrant.team_id: row.position
        for row in rows
        if row.entrant.team_id and not row.entrant.has_withdrawn
    }
    withdrawn = sum(e.has_withdrawn for e in results.entrants if e.competition_id == division.pk)
    is_apart = bool(division.rulebook_data) or division.night is not None
    return Finish(positions, division.promoted, division.relegated, withdrawn, is_apart)
