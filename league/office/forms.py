"""The forms for set-up and settings, teams, pubs, players, withdrawals and the next season."""

import datetime as dt
import re
import zoneinfo
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.forms import model_to_dict

from league.clubs.forms import NameForm
from league.clubs.models import PHONE_LENGTH, League, Pub, Team, Weekday
from league.clubs.operations import MOST_BOARDS
from league.common.errors import Refusal
from league.common.forms import CountField, OperationForm
from league.common.names import NAME_LENGTH, Named, unused_name
from league.fixtures.forms import DayField, WarningForm
from league.fixtures.values import ROUNDS
from league.office.models import Treatment
from league.office.season_end import TooEarly, first_night
from league.office.teams import (
    MOST_MATCHES_A_NIGHT,
    Arrangements,
    CannotMove,
    TeamDetails,
    place_of,
)
from league.seasons.models import Competition, Entrant, Season
from league.seasons.operations import LARGEST_SQUAD
from league.seasons.presets import PRESETS
from league.seasons.promotion import Finish, next_name, propose
from league.tables.forms import team_field, teams_of
from league.tables.results import SeasonResults
from league.tables.standings import standings

Data = Mapping[str, Any] | None
OWN_CARD = "own"
LONGEST_TEAM_LIST = 50_000
EXAMPLE_TEAMS = "Red Lion A, The Red Lion\nRed Lion B, The Red Lion\nPlough, The Plough"

LONGEST_PASTE = 10_000
MOVING_DIVISION = "Changing this deletes the team’s fixtures. A team with results cannot move."

A_YEAR_ON = dt.timedelta(weeks=52)
LATEST_START = dt.timedelta(days=3 * 365)


@cache  # listing them walks the disk
def _time_zones() -> list[tuple[str, str]]:
    places = (name for name in zoneinfo.available_timezones() if "/" in name)
    return [(name, name.replace("_", " ")) for name in sorted(places) if not name.startswith("Etc")]


def _default(field: str) -> Any:
    return getattr(League(), field)


def _unused(siblings: Iterable[Named], kind: str) -> Callable[[str], None]:
    def validate(name: str) -> None:
        try:
            unused_name(name, siblings, kind)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal

    return validate


class LeagueForm(OperationForm):
    name = forms.CharField(label="League’s name", max_length=NAME_LENGTH)
    season = forms.CharField(label="This season’s name", max_length=NAME_LENGTH)
    match_night = forms.TypedChoiceField(
        choices=Weekday.choices, coerce=int, initial=_default("match_night")
    )
    start_time = forms.TimeField(
        initial=_default("start_time"), widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    time_zone = forms.ChoiceField(choices=_time_zones, initial=_default("time_zone"))

    def __init__(self, data: Data, current: Season | None = None, **initial: Any) -> None:
        if current:
            initial = model_to_dict(current.league) | {"season": current.name}
        super().__init__(data, initial=initial)
        others = League.objects.exclude(seasons=current) if current else League.objects.all()
        self.fields["name"].validators.append(_unused(others, "league"))
        if current:
            earlier = current.league.seasons.exclude(pk=current.pk)
            self.fields["season"].validators.append(_unused(earlier, "season"))


class StartLeagueForm(LeagueForm):
    remove_demo = forms.BooleanField(
        label="Remove the made-up demo league, so that the site opens on mine", required=False
    )

    def __init__(self, data: Data, season: str, demo: bool) -> None:
        super().__init__(data, season=season)
        if not demo:
            del self.fields["remove_demo"]


class LimitsForm(OperationForm):
    signing_closes = DayField(
        label="Last day to sign a player",
        help_text="Leave it empty to allow signings all season.",
        required=False,
    )
    signing_days_ahead = CountField(
        label="Days between signing and playing",
        help_text="0 lets a player sign on the night.",
        max_value=60,
    )
    squad_limit = CountField(
        label="Most players in a squad",
        help_text="Leave it empty for no limit.",
        min_value=1,
        max_value=LARGEST_SQUAD,
        required=False,
    )
    one_team_each = forms.BooleanField(label="A player may play for only one team", required=False)
    random_order = forms.BooleanField(
        label="Captains can draw their order of play by lot", required=False
    )
    unseen_line_ups = forms.BooleanField(
        label="Each side’s line-up is hidden from the other until both are in", required=False
    )
    games_to_qualify = CountField(label="Games needed to be ranked in the averages", max_value=200)
    averages_by = forms.ChoiceField(
        label="Rank the averages by", choices=Season.AveragesBy, required=False
    )

    # The rest are behind "More".
    most_transfers = CountField(
        label="Most transfers for one player in a season",
        help_text="Leave it empty for no limit.",
        max_value=20,
        required=False,
    )
    most_borrowed = CountField(
        label="Players a team may borrow for a match",
        help_text="From its pub’s other teams. 0 if they cannot lend.",
        max_value=LARGEST_SQUAD,
        required=False,
    )
    pairs_in_order = forms.BooleanField(
        label="Pairs follow the order of the names: 1+2, 3+4, then 1+3, 2+4", required=False
    )
    opponents_draw = forms.BooleanField(
        label="Each captain draws the other side’s pairs", required=False
    )
    knockouts_open_to = forms.ChoiceField(
        label="A knockout is open to", choices=Season.KnockoutsOpenTo, required=False
    )
    matches_to_qualify = CountField(
        label="League matches that count as having played",
        min_value=1,
        max_value=60,
        required=False,
    )
    limited_game = forms.ChoiceField(
        label="Limit who plays",
        help_text="For a rule such as “only two of the darts players may also play doms”.",
        required=False,
    )
    shared_with = forms.ChoiceField(label="As well as", required=False)
    most_shared = CountField(
        label="Most players who may play both",
        help_text="Leave it empty for no limit.",
        max_value=LARGEST_SQUAD,
        required=False,
    )
    fewest_own = CountField(
        label="Fewest who play only the limited game", max_value=LARGEST_SQUAD, required=False
    )

    def __init__(self, season: Season, data: Any) -> None:
        super().__init__(data, initial=model_to_dict(season))
        runs = [run for rulebook in season.rulebooks() for run in rulebook.format.games]
        played = [*(run.rules.discipline for run in runs), season.limited_game, season.shared_with]
        games = [(game, game.capitalize()) for game in dict.fromkeys(filter(None, played))]
        for name, neither in (("limited_game", "No limit"), ("shared_with", "Any other game")):
            self.fields[name].choices = [("", neither), *games]  # type: ignore[attr-defined]
        if len(games) < 2:
            for name in ("limited_game", "shared_with", "most_shared", "fewest_own"):
                del self.fields[name]

    def usual(self) -> list[forms.BoundField]:
        return list(takewhile(lambda field: field.name != "most_transfers", self))

    def rarer(self) -> list[forms.BoundField]:
        return list(self)[len(self.usual()) :]

    def uses_rarer(self) -> bool:
        """Whether "More" has anything that was set, or anything to put right."""
        blank = Season()
        return any(f.errors or f.initial != getattr(blank, f.name) for f in self.rarer())

    def clean(self) -> None:
        answers, blank = self.cleaned_data, Season()
        for name, answer in answers.items():
            if answer in (None, ""):
                answers[name] = getattr(blank, name)
        answers["random_order"] |= answers["opponents_draw"]
        game = answers.get("limited_game")
        has_limit = answers.get("most_shared") is not None or answers.get("fewest_own")
        if has_limit and game == "":
            self.add_error("limited_game", "Choose the game that these limits are for.")
        elif game and game == answers.get("shared_with"):
            self.add_error("shared_with", "Choose a different game.")
        if answers["opponents_draw"] and answers["pairs_in_order"]:
            self.add_error("opponents_draw", "Pairs cannot be both drawn and fixed. Untick one.")


class PresetForm(OperationForm):
    preset = forms.ChoiceField(
        label="Choose the nearest",
        choices=[
            *((key, preset.name) for key, preset in PRESETS.items()),
            (OWN_CARD, "None of these: I will list our games myself"),
        ],
        widget=forms.RadioSelect,
        error_messages={"required": "Choose one of these."},
    )


class TeamsForm(OperationForm):
    teams = forms.CharField(
        label="Teams and their pubs",
        max_length=LONGEST_TEAM_LIST,
        strip=False,  # line numbers in messages must match the box
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "placeholder": EXAMPLE_TEAMS}),
        error_messages={"required": "Type or paste the teams, one to a line."},
    )

    def refuse(self, refusal: Refusal) -> None:
        self.add_error("teams", ValidationError(str(refusal).splitlines()))


class ConfirmingForm(OperationForm):
    days = CountField(
        label="Days to confirm or dispute a card",
        help_text="After that, saying nothing confirms it. Cards already sent keep their date.",
        max_value=60,
    )

    def __init__(self, league: League, data: Data, suggested: Collection[Team] = ()) -> None:
        """The `suggested` teams are ticked too."""
        super().__init__(data, initial={"days": league.days_to_confirm})
        teams = {str(team.pk): team for team in league.teams.all()}
        # Not a ModelMultipleChoiceField, which hands a number of any size to the database.
        self.fields["paper_only"] = forms.TypedMultipleChoiceField(
            choices=[(pk, team.name) for pk, team in teams.items()],
            coerce=teams.__getitem__,
            label="Teams that use only paper",
            help_text="Their opponents are asked to let them sign on their phone.",
            initial=[pk for pk, team in teams.items() if team.paper_only or team in suggested],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class NewCodeForm(OperationForm):
    replacing = forms.IntegerField(required=False, min_value=0, max_value=2**63 - 1)


class ContactForm(OperationForm):
    contact_name = forms.CharField(
        label="Captain’s name (optional)", max_length=NAME_LENGTH, required=False
    )
    contact_phone = forms.CharField(
        label="Captain’s mobile (optional)",
        help_text="The secretary sees it. With a name above, so do the other teams’ captains.",
        max_length=PHONE_LENGTH,
        required=False,
        widget=forms.TelInput({"autocomplete": "off"}),
    )

    def clean_contact_phone(self) -> str:
        phone: str = self.cleaned_data["contact_phone"]
        digits = re.sub("[^0-9]", "", phone)
        if phone and not (re.fullmatch(r"\+?[0-9 ().-]+", phone) and 7 <= len(digits) <= 15):
            raise forms.ValidationError("Type one number, like 07700 900123.")
        return phone


class PlayerNameForm(OperationForm):
    name = forms.CharField(
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocapitalize": "words", "autocomplete": "off"}),
        error_messages={"required": "Type their name."},
    )
    refusal_field = "name"


class TeamForm(ContactForm, NameForm):
    field_order = ["name", "pub", "division", "paper_only"]

    pub = forms.ModelChoiceField(Pub.objects.none(), required=False, empty_label="No pub yet")
    division = forms.ModelChoiceField(
        Competition.objects.none(), required=False, empty_label="Not playing this season"
    )
    paper_only = forms.BooleanField(label="They use only paper cards", required=False)
    contact_email = forms.EmailField(
        label="Captain’s e-mail address (optional)",
        help_text="For your reminders. Only secretaries see it.",
        max_length=254,
        required=False,
        widget=forms.EmailInput({"autocomplete": "off"}),
    )

    def __init__(self, season: Season, data: Any, team: Team | None = None) -> None:
        super().__init__(data)
        divisions = season.divisions().filter(played_by=Competition.PlayedBy.TEAMS)
        choices = {"pub": season.league.pubs.order_by("name"), "division": divisions}
        for name, queryset in choices.items():
            self.fields[name].queryset = queryset  # type: ignore[attr-defined]
        if team is None:
            self.initial = {"division": divisions.last()}
            return
        place = place_of(team, season)
        self.initial = forms.model_to_dict(team) | {"division": place and place.competition_id}
        if place and (place.home_matches.exists() or place.away_matches.exists()):
            self.fields["division"].help_text = MOVING_DIVISION

    def refuse(self, refusal: Refusal) -> None:
        self.add_error("division" if isinstance(refusal, CannotMove) else "name", str(refusal))

    def details(self) -> TeamDetails:
        return TeamDetails(**self.cleaned_data)


class DivisionForm(OperationForm):
    name = forms.CharField(max_length=NAME_LENGTH)
    promoted = CountField(label="Teams that go up", max_value=20, initial=0)
    relegated = CountField(label="Teams that go down", max_value=20, initial=0)
    meetings = CountField(
        label="Times that each two teams meet",
        help_text="Until this is known, nobody is marked as champions, promoted or relegated.",
        min_value=ROUNDS[0],
        max_value=ROUNDS[-1],
        required=False,
    )
    night = forms.TypedChoiceField(
        label="Its match night",
        choices=[("", "The league’s"), *Weekday.choices],
        coerce=int,
        empty_value=None,
        required=False,
    )
    played_by = forms.ChoiceField(
        label="Played by", choices=Competition.PlayedBy.choices, required=False
    )
    venue = forms.ModelChoiceField(
        Pub.objects.none(), label="Where it is played", empty_label="Choose a pub", required=False
    )
    new_pub = forms.CharField(
        label="Or a pub that is not listed", max_length=NAME_LENGTH, required=False
    )
    matches_a_night = CountField(
        label="Matches a night for each player or pair",
        help_text="They are played in turn, on one board.",
        min_value=1,
        max_value=MOST_MATCHES_A_NIGHT,
        required=False,
    )

    def __init__(self, division: Competition, data: Any) -> None:
        super().__init__(data, initial=forms.model_to_dict(division))
        self.division = division
        pubs = division.season.league.pubs.order_by("name")
        self.fields["venue"].queryset = pubs  # type: ignore[attr-defined]
        if not division.of_players:
            del self.fields["venue"], self.fields["new_pub"], self.fields["matches_a_night"]
            return
        if not pubs:
            del self.fields["venue"]
            self.fields["new_pub"].label = "The pub where it is played"
        for name in ("promoted", "relegated", "meetings"):
            noun = f"{division.entrant_noun}s"
            label = str(self.fields[name].label)
            self.fields[name].label = label.replace("Teams", noun.title()).replace("teams", noun)

    def usual(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("night", "played_by")]

    def arrangements(self) -> Arrangements:
        answers = self.cleaned_data
        return Arrangements(
            answers["night"],
            answers["played_by"] or self.division.played_by,
            answers.get("new_pub") or answers.get("venue"),
            answers.get("matches_a_night") or 1,
        )


class EntriesForm(OperationForm):
    """The players or pairs to add to a division."""

    refusal_field = "names"

    names = forms.CharField(
        max_length=LONGEST_TEAM_LIST,
        strip=False,  # line numbers in messages must match the box
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
        error_messages={"required": "Type the names first."},
    )

    def __init__(self, division: Competition, data: Any) -> None:
        super().__init__(data)
        self.fields["names"].label = f"Add {division.entrant_noun}s, one to a line"
        like = "Like Ann Ash & Bob Birch. " * (division.played_by == Competition.PlayedBy.PAIRS)
        self.fields["names"].help_text = f"{like}A name that the league does not have is added."


class PubForm(NameForm, forms.ModelForm):  # type: ignore[type-arg]
    boards = CountField(
        help_text="How many matches it can hold on one night.",
        min_value=1,
        max_value=MOST_BOARDS,
    )

    class Meta:
        model = Pub
        fields = ["name", "address", "boards"]
        labels = {"address": "Address (optional)"}
        help_texts = {"address": "Shown to visiting teams."}


class NamesForm(OperationForm):
    refusal_field = "names"

    names = forms.CharField(
        label="Add players",
        help_text="One name on each line. You can paste a list.",
        max_length=LONGEST_PASTE,
        strip=False,  # an error's line number must match the box
        widget=forms.Textarea({"rows": 4, "autocapitalize": "words", "spellcheck": "false"}),
        error_messages={"required": "Type or paste some names, one on each line."},
    )


class RenameForm(NameForm):
    in_the_past = forms.BooleanField(label="Correct it in closed seasons too", required=False)


class TransferForm(WarningForm):
    team = forms.ModelChoiceField(
        Team.objects.none(), label="New team", empty_label="Choose a team"
    )
    on = DayField(label="From")

    def __init__(self, season: Season, data: Any) -> None:
        super().__init__(data, initial={"on": season.league.today()})
        playing = season.league.teams.filter(entrants__competition__in=season.divisions())
        self.fields["team"].queryset = playing.distinct()  # type: ignore[attr-defined]


class EraseForm(OperationForm):
    photos = forms.BooleanField(required=False)
    contact = forms.BooleanField(required=False)
    theirs = forms.Field(required=False, widget=forms.MultipleHiddenInput)


class EditTeamForm(WarningForm, TeamForm):
    """A new pub may have no board free for the team's matches."""


class EditPubForm(WarningForm, PubForm):
    correction = forms.BooleanField(
        label="This corrects a mistake",
        help_text="Otherwise past matches keep the old name and address.",
        required=False,
    )


class WithdrawalForm(OperationForm):
    treatment = forms.TypedChoiceField(
        label="What do your rules say?",
        help_text="A half is one time round the division, playing each other team once.",
        choices=Treatment.choices,
        coerce=Treatment,
        widget=forms.RadioSelect,
        error_messages={"required": "Choose what happens to their matches."},
    )

    def __init__(self, season: Season, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.fields["team"] = team_field(teams_of(season).filter(withdrawn_on=None))
        self.order_fields(["team"])
        self.today = season.league.today()

    def answers(self) -> tuple[Entrant, Treatment, dt.date]:
        return self.cleaned_data["team"], self.cleaned_data["treatment"], self.today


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
