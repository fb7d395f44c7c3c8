"""The forms for a cup's settings, entrants, dates, draws and deciders."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import fields
from itertools import groupby
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms import model_to_dict

from league.clubs.models import Player
from league.common.forms import CountField, OperationForm
from league.common.names import NAME_LENGTH
from league.cups.bracket import ROUND_SIZES
from league.cups.formats import describe, formats_for
from league.cups.groups import LARGEST_GROUP, MOST_GROUPS
from league.cups.models import HOW_LENGTH, Cup, Round, TablePlaces
from league.cups.operations import SHAPE, Arrangement, Settings
from league.cups.queries import TieResult, entrants_of
from league.fixtures.forms import DayField, WarningForm
from league.seasons.formats import MatchFormat
from league.seasons.models import Competition, Season
from league.seasons.namesakes import distinct_names

LENGTHS = [(1, "One leg"), *((legs, f"Best of {legs}") for legs in range(3, 14, 2))]

# Wide enough for any season, and narrow enough to catch a mistyped year.
FURTHEST = dt.timedelta(days=730)


def _length(label: str, blank: str | None) -> forms.Field:
    choices = [("", blank), *LENGTHS] if blank else LENGTHS
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, required=False
    )


class SettingsForm(OperationForm):
    name = forms.CharField(max_length=NAME_LENGTH, label="Name of the cup")
    fresh_draw = forms.TypedChoiceField(
        label="The draw",
        choices=[(0, "One draw, for the whole bracket"), (1, "A fresh draw each round")],
        coerce=lambda choice: choice == "1",
        widget=forms.RadioSelect,
        initial=0,
    )
    plate_rounds = forms.TypedChoiceField(
        label="A plate, as a second chance",
        choices=[
            (0, "No plate"),
            (1, "For first-round losers"),
            (2, "For first- and second-round losers"),
        ],
        coerce=int,
        widget=forms.RadioSelect,
        initial=0,
    )
    plate_name = forms.CharField(
        max_length=NAME_LENGTH,
        required=False,
        label="Name of the plate",
        help_text="Leave it empty to name it after the cup.",
    )
    two_legs = forms.ChoiceField(
        label="Each knockout tie is",
        choices=Cup.TwoLegs,
        required=False,
        initial="",
    )
    groups = CountField(
        label="How many groups?",
        help_text="Leave it empty for a straight knockout.",
        max_value=MOST_GROUPS,
        required=False,
    )
    qualifiers = CountField(
        label="How many go through from each?",
        min_value=1,
        max_value=LARGEST_GROUP,
        initial=2,
        required=False,
    )

    def __init__(
        self, season: Season, kind: str, cup: Cup | None, data: Mapping[str, Any] | None
    ) -> None:
        # Keyed by name, so a choice means the same if the season's rules change meanwhile.
        self.formats = dict(formats_for(season, kind))
        super().__init__(data, initial=self._initial(cup) if cup else {})
        named = [(name, name) for name in self.formats]
        teams = kind == Cup.Kind.TEAMS
        self.fields |= {
            "format": forms.ChoiceField(
                label="What is played",
                choices=[("", "The league’s card"), *named] if teams else named,
                required=not teams,
            ),
            "legs": _length("Length of each game", "As on that card" if teams else None),
            "final_format": forms.ChoiceField(
                label="What is played in the final",
                choices=[("", "As in the other rounds"), *named],
                required=False,
            ),
            "final_legs": _length("Length of each game in the final", "As in the round before"),
        } | {
            f"legs-{size}": _length(f"Length from the {name}", "As in the round before")
            for size, name in ROUND_SIZES.items()
        }
        self.order_fields(["name", "format", "legs", "final_format", "final_legs"])
        is_drawn = bool(cup and cup.is_drawn)
        for name in SHAPE:
            self.fields[name].disabled = is_drawn

    def round_lengths(self) -> list[forms.BoundField]:
        return self.fields_named("legs-")

    def _initial(self, cup: Cup) -> dict[str, Any]:
        return {
            "name": cup.competition.name,
            "format": self._name_of(cup.format_data),
            "legs": cup.legs,
            "final_format": self._name_of(cup.final_format_data),
            "final_legs": cup.final_legs,
            "fresh_draw": str(int(cup.fresh_draw)),
            "plate_rounds": cup.plate_rounds,
            "plate_name": cup.plate.name if cup.plate else "",
            "two_legs": cup.two_legs,
            "groups": cup.groups or None,
            "qualifiers": cup.qualifiers,
            **{f"legs-{size}": legs for size, legs in cup.round_legs.items()},
        }

    def _name_of(self, data: dict[str, Any] | None) -> str:
        """A format that is no longer on offer stays a choice for the cup that has it."""
        if data is None:
            return ""
        card = MatchFormat.from_data(data)
        offered = (name for name, each in self.formats.items() if each == card)
        name = next(offered, f"As it is now: {describe(card)}")
        self.formats[name] = card
        return name

    def settings(self) -> Settings:
        chosen: dict[str, Any] = {
            field: self.formats.get(self.cleaned_data[field])
            for field in ("format", "final_format")
        }
        data = self.cleaned_data
        lengths = {size: data[f"legs-{size}"] for size in ROUND_SIZES}
        chosen |= {
            "round_legs": {size: legs for size, legs in lengths.items() if legs},
            "groups": data["groups"] or 0,
            "qualifiers": data["qualifiers"] or Settings.qualifiers,
        }
        given = {each.name: data[each.name] for each in fields(Settings) if each.name in data}
        return Settings(**given | chosen)


class TablePlacesForm(OperationForm):
    from_bottom = forms.TypedChoiceField(
        label="Take the teams at the",
        choices=[(0, "Top"), (1, "Bottom")],
        coerce=lambda choice: choice == "1",
        widget=forms.RadioSelect,
        initial=1,
    )
    count = CountField(label="How many?", min_value=1, max_value=99, initial=4)
    date = DayField(label="As the table stands at the end of", help_text="It may be still to come.")

    def __init__(self, cup: Cup, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        season = cup.season
        if places := TablePlaces.objects.filter(cup=cup).first():
            self.initial = model_to_dict(places) | {"from_bottom": int(places.from_bottom)}
        self.fields["division"] = forms.ModelChoiceField(
            season.divisions().filter(played_by=Competition.PlayedBy.TEAMS),
            label="Of",
            empty_label="Each division",
            required=False,
        )
        tables = {table.key: table.name for rules in season.rulebooks() for table in rules.tables}
        if len(tables) > 1:
            self.fields["table"] = forms.ChoiceField(
                label="Table", choices=[("", "The main table"), *tables.items()], required=False
            )
        self.order_fields(["from_bottom", "count", "division", "table", "date"])

    def places(self) -> TablePlaces:
        return TablePlaces(**self.cleaned_data)


def _squads(season: Season) -> list[tuple[str, list[Player]]]:
    signed = season.registrations.filter(left_on=None).select_related("team", "player")
    ordered = signed.order_by("team__name", "team", "player__name")
    return [
        (team.name, [registration.player for registration in squad])
        for team, squad in groupby(ordered, lambda registration: registration.team)
    ]


def _teams(season: Season) -> list[tuple[str, list[Any]]]:
    """Each division's name, with its teams."""
    playing = season.playing().exclude(team=None).select_related("team").order_by("team__name")
    return [
        (division.name, [each.team for each in playing if each.competition_id == division.pk])
        for division in season.divisions()
    ]


class EntrantsForm(OperationForm):
    """Tick boxes for the teams by division, or for the players by team."""

    def __init__(self, cup: Cup, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        entered: list[Any] = [entrant.team or entrant.player for entrant in entrants_of(cup)]
        teams = cup.kind == Cup.Kind.TEAMS
        groups: list[tuple[str, list[Any]]] = _teams(cup.season) if teams else _squads(cup.season)
        listed = {each for _, group in groups for each in group}
        groups.append(("No longer in the league", [each for each in entered if each not in listed]))
        self.offered = {each.pk: each for _, group in groups for each in group}
        names = {} if teams else distinct_names(self.offered.values(), cup.season)
        ticked = set(entered) or (listed if teams else set())
        for number, (label, group) in enumerate(groups):
            if group:
                self.fields[f"group-{number}"] = forms.TypedMultipleChoiceField(
                    label=label,
                    choices=[(each.pk, names.get(each.pk, each.name)) for each in group],
                    coerce=int,
                    initial=[each.pk for each in group if each in ticked],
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


class DatesForm(WarningForm):
    def __init__(self, cup: Cup, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        rounds = Round.objects.filter(competition__in=cup.competitions)
        self.rounds = list(rounds.select_related("competition", "venue"))
        start, far = cup.season.starts_on, "That is years from this season. Check the year."
        pubs = cup.season.league.pubs.order_by("name")
        venues = [("", "At home"), *((pub.pk, str(pub)) for pub in pubs)]
        for each in self.rounds:
            self.fields[f"date-{each.pk}"] = DayField(
                label="When",
                initial=each.date,
                required=False,
                validators=[
                    MinValueValidator(start - FURTHEST, far),
                    MaxValueValidator(start + FURTHEST, far),
                ],
            )
            venue = forms.ModelChoiceField(pubs, label="Where", initial=each.venue, required=False)
            venue.choices = venues  # or each round would read the pubs again
            self.fields[f"venue-{each.pk}"] = venue

    def rows(self) -> list[tuple[Round, forms.BoundField, forms.BoundField]]:
        return [(each, self[f"date-{each.pk}"], self[f"venue-{each.pk}"]) for each in self.rounds]

    def plans(self) -> dict[Round, Arrangement]:
        """Only for the rounds that were on the page, which a new plate's may not have been."""
        return {
            each: Arrangement(self.cleaned_data[date.name], self.cleaned_data[venue.name])
            for each, date, venue in self.rows()
            if date.name in self.data
        }


class HatForm(OperationForm):
    """A number for each name: the order in which they came out."""

    def __init__(
        self, hat: Mapping[int, str], draw: Sequence[int] | None, data: Mapping[str, Any] | None
    ) -> None:
        super().__init__(data)
        places = {key: place for place, key in enumerate(draw or (), 1)}
        for key in sorted(hat, key=lambda key: places.get(key, 0)):
            self.fields[f"name-{key}"] = CountField(
                label=hat[key], initial=places.get(key), min_value=1, max_value=len(hat)
            )

    def clean(self) -> None:
        taken: dict[int, str] = {}
        for name, place in list(self.cleaned_data.items()):
            if place in taken:
                self.add_error(name, f"{self[taken[place]].label} is number {place} too.")
            taken.setdefault(place, name)

    def order(self) -> list[int]:
        names = sorted(self.cleaned_data, key=self.cleaned_data.__getitem__)
        return [int(name.removeprefix("name-")) for name in names]


class DeciderForm(OperationForm):
    def __init__(self, result: TieResult, data: Mapping[str, Any] | None) -> None:
        decided = result.decided_for is not None
        super().__init__(data, initial={"how": result.tie.how if decided else ""})
        self.fields["winner"] = forms.TypedChoiceField(
            label="Who won the decider?" if result.is_level else "Award the tie to",
            choices=list(enumerate(side.name for side in result.match.sides)),
            coerce=int,
            initial=result.decided_for,
            widget=forms.RadioSelect,
            error_messages={"required": "Choose a side."},
        )
        self.fields["how"] = forms.CharField(
            label="How? (optional)" if result.is_level else "Why?",
            help_text="Such as “one leg of 1001”." if result.is_level else "Everyone sees this.",
            max_length=HOW_LENGTH,
            required=not result.is_level,
            error_messages={"required": "Give a reason."},
        )
