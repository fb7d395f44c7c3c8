from collections.abc import Mapping
from itertools import groupby
from typing import Any

from django import forms

from league.clubs.models import Player, Team
from league.common.forms import OperationForm
from league.cups.models import Cup
from league.cups.reading import entrants_of
from league.seasons.models import Competition, Season
from league.seasons.namesakes import distinct_names


def _squads(season: Season) -> list[tuple[str, list[Player]]]:
    signed = season.registrations.filter(left_on=None).select_related("team", "player")
    ordered = signed.order_by("team__name", "team", "player__name")
    return [
        (team.name, [registration.player for registration in squad])
        for team, squad in groupby(ordered, lambda registration: registration.team)
    ]


def _teams(season: Season, division: Competition) -> list[Team]:
    return list(Team.objects.filter(entrants__in=season.playing().filter(competition=division)))


class EntrantsForm(OperationForm):
    """Tick boxes for the teams by division, or for the players by team."""

    def __init__(self, cup: Cup, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        entered: list[Any] = [entrant.team or entrant.player for entrant in entrants_of(cup)]
        teams = cup.kind == Cup.Kind.TEAMS
        groups: list[tuple[str, list[Any]]] = (
            [(each.name, _teams(cup.season, each)) for each in cup.season.divisions()]
            if teams
            else _squads(cup.season)
        )
        listed = [each for _, group in groups for each in group]
        groups.append(("No longer in the league", [each for each in entered if each not in listed]))
        self.offered = {each.pk: each for _, group in groups for each in group}
        names = {} if teams else distinct_names(self.offered.values(), cup.season)
        ticked = entered or (listed if teams else [])
        for number, (label, group) in enumerate(groups):
            if group:
                self.fields[f"group-{number}"] = forms.TypedMultipleChoiceField(
                    label=label,
                    choices=[(each.pk, names.get(each.pk, each.name)) for each in group],
                    coerce=int,
                    initial=[each.pk for each in ticked if each in group],
                    required=False,
                    widget=forms.CheckboxSelectMultiple,
                )

    def chosen(self) -> list[Any]:
        return [self.offered[pk] for ticked in self.cleaned_data.values() for pk in ticked]


class PairForm(OperationForm):
    def __init__(self, cup: Cup, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        squads = _squads(cup.season)
        self.offered = {player.pk: player for _, squad in squads for player in squad}
        names = distinct_names(self.offered.values(), cup.season)
        choices = [(team, [(each.pk, names[each.pk]) for each in squad]) for team, squad in squads]
        for name in ("player", "partner"):
            self.fields[name] = forms.TypedChoiceField(
                label=name.capitalize(),
                choices=[("", "Choose"), *choices],
                coerce=int,
                error_messages={"required": "Choose a player."},
            )

    def pair(self) -> tuple[Player, Player]:
        return self.offered[self.cleaned_data["player"]], self.offered[self.cleaned_data["partner"]]
