"""The secretary's forms for deductions and bonuses, play-offs, notices and trophies."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal
from django.core import signing
from django.db.models import QuerySet
from django.forms import model_to_dict
from django.http import QueryDict

from league.common.forms import CountField, OperationForm
from league.common.names import NAME_LENGTH
from league.fixtures.forms import DayField
from league.seasons.models import REASON_LENGTH, Adjustment, Entrant, PlayOffPlace, Season
from league.seasons.points import MOST_POINTS
from league.seasons.rulebook import Table, tables_in
from league.seasons.tie_breaks import one_play_off
from league.tables.averages import MEASURES, measures_of
from league.tables.models import Notice, Trophy
from league.tables.operations import EVERY_TABLE, Level
from league.tables.trophies import Cabinet
from scoring.words import listed

DEDUCT, ADD = -1, 1


def teams_of(season: Season) -> QuerySet[Entrant]:
    """The entrants that are in a division's table."""
    entrants = Entrant.objects.filter(competition__in=season.divisions(), expunged=False)
    named = entrants.select_related("team", "player", "partner")
    return named.order_by("team__name", "player__name")


def team_field(teams: QuerySet[Entrant]) -> forms.Field:
    return forms.ModelChoiceField(
        teams,
        label="Team",
        empty_label="Choose a team",
        error_messages={
            "required": "Choose a team.",
            "invalid_choice": "That team has withdrawn, or is not in this season.",
        },
    )


class AdjustmentForm(OperationForm):
    sign = forms.TypedChoiceField(
        label="Deduction or bonus?",
        choices=[(DEDUCT, "Deduct points"), (ADD, "Give a bonus")],
        coerce=int,
        initial=DEDUCT,
        widget=forms.RadioSelect,
    )
    points = CountField(label="How many points?", min_value=1, max_value=MOST_POINTS)
    reason = forms.CharField(
        help_text="Everyone sees this under the table.",
        max_length=REASON_LENGTH,
        error_messages={"required": "Say why, such as: Late card, 6 October."},
    )
    date = DayField(
        label="Counts from", help_text="Earlier weeks’ tables stay as they were.", required=False
    )

    def __init__(
        self, season: Season, data: Mapping[str, Any] | None, initial: dict[str, Any]
    ) -> None:
        super().__init__(data, initial=initial)
        tables = _table_choices(tables_in(season.rulebooks()))
        self.fields["team"] = team_field(teams_of(season))
        self.fields["table"] = forms.ChoiceField(
            label="In which table?",
            choices=tables,
            initial=tables[0][0] if len(tables) == 1 else None,
            widget=forms.HiddenInput if len(tables) == 1 else forms.RadioSelect,
            error_messages={"required": "Choose a table."},
        )
        self.order_fields(["team", "sign", "points", "table", "reason", "date"])


def _table_choices(tables: Sequence[Table]) -> list[tuple[str, str]]:
    totals = [table for table in tables if table.adds]
    every = [table for table in tables if table.sections]

    def label(key: str, name: str) -> str:
        keys = {table.key for table in every} if key == EVERY_TABLE else {key}
        also = [total.name for total in totals if keys & set(total.adds)]
        return f"{name} (carried into {listed(also)})" if also else name

    choices = [
        (table.key, f"{table.name} only" if table.adds else label(table.key, table.name))
        for table in tables
    ]
    if len(every) > 1:
        names = listed(table.name for table in every)
        choices.append((EVERY_TABLE, label(EVERY_TABLE, f"Each of {names}")))
    return choices


class UndoForm(forms.Form):
    """Carries a removed adjustment, signed so that it comes back just as it was."""

    undo = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, season: Season, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.season = season

    @staticmethod
    def signed(removed: Adjustment) -> str:
        fields = forms.model_to_dict(removed) | {"date": removed.date and str(removed.date)}
        return signing.dumps(fields, salt="adjustment")

    def clean_undo(self) -> Adjustment:
        try:
            fields = signing.loads(self.cleaned_data["undo"], salt="adjustment")
            entrants = Entrant.objects.filter(competition__season=self.season)
            return Adjustment(**fields | {"entrant": entrants.get(pk=fields["entrant"])})
        except (signing.BadSignature, Entrant.DoesNotExist) as error:
            raise forms.ValidationError("That can no longer be undone.") from error


class PlayOffForm(OperationForm):
    def __init__(
        self, level: Level, recorded: Iterable[PlayOffPlace], posted: Mapping[str, Any]
    ) -> None:
        teams = {team.pk for team in level.teams}
        theirs = [each for each in recorded if each.entrant_id in teams]
        together = one_play_off(each.number for each in theirs)
        placed = {each.entrant_id: each.place for each in theirs if together}
        self.level = level
        self.key = ".".join(str(team.pk) for team in level.teams)
        self.decided = all(team.pk in placed for team in level.teams)
        super().__init__(posted if posted.get("level") == self.key else None)
        places = [(place, ordinal(place)) for place in range(1, len(level.teams) + 1)]
        for team in level.teams:
            self.fields[f"place-{team.pk}"] = forms.TypedChoiceField(
                label=f"{team} came",
                choices=[("", "Choose"), *places],
                coerce=int,
                initial=placed.get(team.pk),
                error_messages={"required": "Say where they came."},
            )

    @property
    def places(self) -> dict[int, int]:
        return {team.pk: self.cleaned_data[f"place-{team.pk}"] for team in self.level.teams}


class LinesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and then sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NoticeForm(OperationForm, forms.ModelForm):  # type: ignore[type-arg]
    refusal_field = "text"

    class Meta:
        model = Notice
        fields = ["text", "last_day"]
        field_classes = {"text": LinesField, "last_day": DayField}
        widgets = {"text": forms.Textarea({"rows": 4, "class": "prose"})}
        labels = {"text": "What should everyone know?", "last_day": "Show it until"}
        help_texts = {"last_day": "Leave this empty to keep it up until you take it down."}
        error_messages = {"text": {"required": "Write the notice first."}}

    def __init__(self, notice: Notice, data: Mapping[str, Any] | None) -> None:
        super().__init__(data, initial=forms.model_to_dict(notice))
        self.today = notice.league.today()

    def clean_last_day(self) -> dt.date | None:
        day: dt.date | None = self.cleaned_data["last_day"]
        if day and day < self.today:
            raise forms.ValidationError("That day has passed, so nobody would see the notice.")
        return day


class TrophyForm(OperationForm):
    """Adds or changes a trophy, asking only what its kind and this league need."""

    OVERALL = "*"

    def __init__(self, cabinet: Cabinet, trophy: Trophy, data: QueryDict | None) -> None:
        where = self.OVERALL if trophy.overall else trophy.division
        super().__init__(data, initial=model_to_dict(trophy) | {"where": where})
        self.kind, self.games = trophy.kind, cabinet.games
        if trophy.kind == Trophy.Kind.TABLE:
            self._choose("subject", "Table", {k: t.name for k, t in cabinet.tables.items()})
            self.fields["place"] = CountField(help_text="1 for the top.", min_value=1, max_value=99)
        elif trophy.kind == Trophy.Kind.PLAYER:
            self._ask_about_players(cabinet, trophy)
        if trophy.kind != Trophy.Kind.CUP and len(cabinet.divisions) > 1:
            places = {"": "One in each division"}
            if trophy.kind == Trophy.Kind.PLAYER:
                places[self.OVERALL] = "One for all the divisions together"
            places |= {slug: f"{each} only" for slug, each in cabinet.divisions.items()}
            self._choose("where", "Divisions", places)
        self.fields["runner_up"] = forms.BooleanField(
            label="The runner-up gets one", required=False
        )
        self.fields["name"] = forms.CharField(
            help_text="Only if it has one of its own, such as The Jubilee Shield.",
            max_length=NAME_LENGTH,
            required=False,
        )

    def _ask_about_players(self, cabinet: Cabinet, trophy: Trophy) -> None:
        ways = [rules for each in cabinet.games.values() for rules in each]
        offered = {trophy.subject, *(key for rules in ways for key in measures_of(rules))}
        prizes = {k: m.prize for k, m in MEASURES.items() if m.in_any_game or k in offered}
        self._choose("subject", "It goes to the player with", prizes)
        games = [*dict.fromkeys(filter(None, [*cabinet.games, trophy.discipline]))]
        if len(games) > 1:
            choices = {game: game.capitalize() for game in games} | {"": "All of them together"}
            self._choose("discipline", "Game", choices)
            self.initial["discipline"] = trophy.discipline if trophy.key else games[0]
        self._choose("size", "Games that count", {"": "All", "1": "Singles", "2": "Pairs"})
        self.fields["least_games"] = CountField(
            label="Games needed to qualify", help_text="0 if anyone can win it.", max_value=200
        )
        if not trophy.key:
            self.initial["least_games"] = cabinet.season.games_to_qualify
        self.fields["with_cups"] = forms.BooleanField(
            label="Cup ties and competition nights count too", required=False
        )

    def _choose(self, name: str, label: str, choices: Mapping[str, str]) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, choices=list(choices.items()), required="" not in choices
        )

    def clean(self) -> None:
        figure, game = self.cleaned_data.get("subject"), self.cleaned_data.get("discipline", "")
        if figure and game in self.games:
            known = {key for rules in self.games[game] for key in measures_of(rules)}
            if not (measure := MEASURES[figure]).in_any_game and figure not in known:
                self.add_error("discipline", f"“{measure.prize}” cannot be won at {game}.")

    def details(self) -> dict[str, Any]:
        """The fields of the `Trophy`."""
        details = self.cleaned_data | {"kind": self.kind}
        if (where := details.pop("where", None)) is not None:
            is_overall = where == self.OVERALL
            details |= {"overall": is_overall, "division": "" if is_overall else where}
        if "size" in details:
            details["size"] = int(details["size"]) if details["size"] else None
        return details
