"""The rules editor's forms: one each for a section, a run of games, a table and a handicap."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.db.models import Model, Q

from league.clubs.models import Player, Team
from league.common.errors import Refusal
from league.common.forms import CountField, OperationForm
from league.common.names import tidy
from league.common.tokens import digest
from league.play.forms import PREFIX, chosen_rules, option_fields
from league.seasons import rulebook_edits
from league.seasons.formats import (
    MOST_GAMES,
    TEAM_SIZES,
    BadWalkover,
    Games,
    MatchFormat,
    Section,
    handicap_names,
)
from league.seasons.models import Competition, Handicap
from league.seasons.namesakes import distinct_names
from league.seasons.points import MOST_POINTS, PointsScheme
from league.seasons.rulebook import Rulebook, Table
from league.seasons.tie_breaks import TIE_BREAKS
from scoring import OptionError, Rules
from scoring.match import HIGHEST_SCORE
from scoring.options import PARTNERS
from scoring.start import LATER_LEGS, LEVEL
from scoring.tally.terms import MOST_LEGS
from scoring.words import listed

Data = Mapping[str, Any] | None
NAME_LENGTH = 30  # it heads a column or a tab on a phone
WHOLE_TEAM = 0
LARGEST_SIDE = 8

WHO_STARTS = {
    "": "The players decide",
    "home": "The home side",
    "away": "The away side",
    "home-then-away": "Home, away, home… by game",
    "away-then-home": "Away, home, away… by game",
}
GAME_NAME = f"{PREFIX}name"
FEWEST_TIE_BREAK_BOXES = 4
POINTS = {
    "win": "A win",
    "draw": "A draw",
    "loss": "A loss",
    "close_loss": "Losing by one",
    "per_game": "A game won",
    "per_leg": "A leg won",
}
BONUSES = {
    "per_feat": "Points for each big visit or finish",
    "high_visit": "A big visit is at least",
    "high_finish": "A big finish is at least",
}


class DraftForm(OperationForm):
    """Refuses a page that was drawn from an older draft, as a second tap on Remove would be."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, draft: Rulebook, data: Data, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.draft, self.version = draft, digest(draft.to_data())

    def clean(self) -> None:
        if self.cleaned_data.get("seen") != self.version:
            self.add_error(
                None, "The rules changed while this page was open. Check, and try again."
            )

    def refuse(self, refusal: Refusal) -> None:
        self.add_error(self.field_at_fault(refusal), str(refusal))

    def field_at_fault(self, refusal: Refusal) -> str | None:
        return "name" if isinstance(refusal, rulebook_edits.NameTaken) else None

    def edited(self) -> Rulebook:
        return self.draft


class SectionForm(DraftForm):
    name = forms.CharField(help_text="Such as Darts, Crib or Beer leg.", max_length=NAME_LENGTH)
    walkover_for = CountField(label="Winners", max_value=HIGHEST_SCORE, required=False)
    walkover_against = CountField(label="Absent side", max_value=HIGHEST_SCORE, required=False)

    def __init__(self, draft: Rulebook, data: Data, section: Section | None) -> None:
        initial = asdict(section) if section else {}
        if initial.get("walkover_for") is None:
            initial["walkover_against"] = None
        super().__init__(draft, data, initial)
        self.key = section.key if section else ""

    def field_at_fault(self, refusal: Refusal) -> str | None:
        return (
            "walkover_for" if isinstance(refusal, BadWalkover) else super().field_at_fault(refusal)
        )

    def edited(self) -> Rulebook:
        answers = self.cleaned_data
        walkover = (answers["walkover_for"], answers["walkover_against"] or 0)
        return rulebook_edits.with_section(
            self.draft, Section(self.key, tidy(answers["name"]), *walkover)
        )


class RunForm(DraftForm):
    count = CountField(label="How many?", min_value=1, max_value=MOST_GAMES)
    legs = CountField(
        label="Legs in a game",
        help_text="3 means the best of three.",
        min_value=1,
        max_value=MOST_LEGS,
    )
    all_legs = forms.BooleanField(label="Play every leg, even once the game is won", required=False)
    worth = CountField(
        label="What a game is worth in the match score", min_value=1, max_value=MOST_GAMES
    )
    most_each = CountField(
        label="Most of these that one player may play",
        help_text="Leave it empty for no limit.",
        min_value=1,
        max_value=MOST_GAMES,
        required=False,
    )
    name = forms.CharField(
        label="Name on the card",
        help_text="Only if it has one of its own, such as Captain’s game.",
        max_length=NAME_LENGTH,
        required=False,
    )

    def __init__(
        self, draft: Rulebook, data: Data, index: int | None, run: Games, rules: Rules
    ) -> None:
        """`rules` are the run's own, unless its game is being changed."""
        super().__init__(draft, data, vars(run) | {"players": run.players or WHOLE_TEAM})
        others = (each.rules for at, each in enumerate(draft.format.games) if at != index)
        if alike := next((each for each in others if each.title == rules.title), None):
            if index is None or rules != run.rules:
                rules = rulebook_edits.played_like(rules, alike)
            self.fields["everywhere"] = forms.BooleanField(
                label=f"Change the card’s other games of {rules.title.lower()} too, "
                "but not their target or deal",
                initial=True,
                required=False,
            )
        self.index, self.run, self.rules = index, run, rules
        most = rules.largest_side or LARGEST_SIDE
        sizes = [(size, TEAM_SIZES.get(size, f"{size} a side")) for size in range(1, most + 1)]
        self.fields["players"] = forms.TypedChoiceField(
            label="Played as", choices=[*sizes, (WHOLE_TEAM, "Whole team")], coerce=int
        )
        self.fields |= option_fields(rules, leave_out=[PARTNERS])
        if GAME_NAME in self.fields:
            self.fields[GAME_NAME].required = True
            if rules.title == Rules.of(rules.game).title:
                self.fields[GAME_NAME].initial = ""
        if not rules.definition.opener_is_dealt:
            self.fields["first"] = forms.ChoiceField(
                label=f"Who is to {rules.definition.starts_with} first?",
                choices=WHO_STARTS,
                required=False,
            )
            self.fields["later_legs"] = forms.ChoiceField(
                label="And in later legs?", choices=LATER_LEGS, required=False
            )

    def game_name(self) -> list[forms.BoundField]:
        return self.fields_named(GAME_NAME)

    def who_starts(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in ("first", "later_legs")]

    def house_rules(self) -> list[forms.BoundField]:
        """The target first, as it is the one that most leagues change."""
        target = PREFIX + self.rules.definition.target.key
        fields = (field for field in self.fields_named(PREFIX) if field.name != GAME_NAME)
        in_order = sorted(fields, key=lambda field: field.name != target)
        return in_order + self.fields_named("everywhere")

    def field_at_fault(self, refusal: Refusal) -> str | None:
        cause = refusal.__cause__
        rule = f"{PREFIX}{cause.key}" if isinstance(cause, OptionError) else None
        return rule if rule in self.fields else None

    def edited(self) -> Rulebook:
        answers = self.cleaned_data
        rules = chosen_rules(Rules.of(self.rules.game), answers)
        same = (rules.game, rules.in_force) == (self.run.rules.game, self.run.rules.in_force)
        first = answers.get("first", "")
        run = replace(
            self.run,
            first=first,
            later_legs=(first and answers["later_legs"]) or LEVEL.later_legs,
            rules=self.run.rules if same else rules,
            players=answers["players"] or None,
            name=tidy(answers["name"]),
            **{name: answers[name] for name in ("count", "legs", "all_legs", "worth", "most_each")},
        )
        draft = self.draft
        if answers.get("everywhere"):
            draft = rulebook_edits.with_house_rules(draft, self.rules, rules)
        return rulebook_edits.with_run(draft, self.index, run)


# The form for one table: what it counts, its points and its tie-breaks.


class TableForm(DraftForm):
    name = forms.CharField(max_length=NAME_LENGTH)

    def __init__(self, draft: Rulebook, data: Data, table: Table) -> None:
        """A new table has no key."""
        super().__init__(draft, data, {"name": table.name, "counts": table.sections or table.adds})
        self.table = table
        parts = (
            [each for each in draft.tables if each.sections]
            if table.adds
            else draft.format.sections
        )
        self.fields["counts"] = forms.MultipleChoiceField(
            label="It adds up the points from" if table.adds else "It counts the games of",
            choices=[(part.key, part.name) for part in parts],
            widget=forms.CheckboxSelectMultiple if len(parts) > 1 else forms.MultipleHiddenInput,
            error_messages={"required": "Tick at least one."},
        )
        for name, label in ({} if table.adds else POINTS | BONUSES).items():
            self.fields[name] = CountField(
                label=label,
                initial=getattr(table.scheme, name),
                min_value=0 if name in BONUSES else -MOST_POINTS,
                max_value=MOST_POINTS,
                required=name.startswith("high"),
            )
        rules = [
            ("", "Nothing more"),
            *((key, rule.words.capitalize()) for key, rule in TIE_BREAKS.items()),
        ]
        for place in range(max(FEWEST_TIE_BREAK_BOXES, len(table.tie_breaks) + 1)):
            self.fields[f"tie-break-{place}"] = forms.ChoiceField(
                label="Then by" if place else "First by",
                choices=rules,
                initial=table.tie_breaks[place : place + 1],
                required=False,
            )
        if any(each.key != table.key for each in draft.tables):
            self.fields["everywhere"] = forms.BooleanField(
                label="Split level teams this way in every table", required=False
            )

    def points(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in POINTS]

    def bonuses(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in BONUSES]

    def may_have_bonuses(self) -> bool:
        """Not if it is known to count no darts."""
        runs = [run for run in self.draft.format.games if run.section in self.table.sections]
        has_darts = any(run.rules.scorekeeping.entry == "visits" for run in runs)
        return has_darts or not runs or bool(self.table.scheme.per_feat)

    def tie_breaks(self) -> list[forms.BoundField]:
        return self.fields_named("tie-break-")

    def edited(self) -> Rulebook:
        answers = self.cleaned_data
        chosen = (answers[field.name] for field in self.tie_breaks())
        tie_breaks = tuple(dict.fromkeys(filter(None, chosen)))
        name, counts = tidy(answers["name"]), tuple(answers["counts"])
        if self.table.adds:
            table = Table(self.table.key, name, adds=counts, tie_breaks=tie_breaks)
        else:
            scheme = PointsScheme(**{name: answers[name] or 0 for name in POINTS | BONUSES})
            table = Table(self.table.key, name, counts, scheme, tie_breaks=tie_breaks)
        rulebook = rulebook_edits.with_table(self.draft, table)
        return (
            rulebook_edits.with_tie_breaks(rulebook, tie_breaks)
            if answers.get("everywhere")
            else rulebook
        )


class HandicapForm(OperationForm):
    """Offers only the games on the card that can have a start, and the units that they take."""

    def __init__(self, competition: Competition, card: MatchFormat, data: Data) -> None:
        super().__init__(data)
        self.competition = competition
        terms = [run.terms(("Home", "Away")) for run in card.games]
        units = sorted({f"{each.rules.point_name}s" for each in terms if each.rules.largest_start})
        names = {
            handicap_names(t.rules) for t in terms if t.rules.largest_start or t.largest_leg_start
        }
        lengths = Counter(game for game, _ in names)
        self.games = sorted({*lengths, *(exact for game, exact in names if lengths[game] > 1)})
        groups = _holders(competition)
        self.holders = {
            f"{kind}-{each.pk}": {kind: each} for kind in groups for each in groups[kind]
        }
        choices = {
            f"{kind.capitalize()}s": {f"{kind}-{each.pk}": name for each, name in group.items()}
            for kind, group in groups.items()
            if group
        }
        self.fields["holder"] = forms.ChoiceField(
            label="Who has the start?",
            choices={"": "Choose", **choices},
            error_messages={"required": "Choose who has the start."},
        )
        self.fields["game"] = forms.ChoiceField(
            label="In which game?",
            choices=[(game, game) for game in self.games],
            initial=next(iter(self.games), None),
            widget=forms.RadioSelect if len(self.games) > 1 else forms.HiddenInput,
        )
        if units:
            label = f"{listed(units, 'or').capitalize()} in each leg"
            self.fields["points"] = CountField(label=label, required=False)
        if any(each.largest_leg_start for each in terms):
            self.fields["legs"] = CountField(label="Legs in each game", required=False)

    def amounts(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in ("points", "legs")]

    def clean(self) -> None:
        if not self.errors and all(self.cleaned_data[f.name] is None for f in self.amounts()):
            self.add_error(None, "Type the start. A 0 is for someone who has less than their team.")

    def handicap(self) -> Handicap:
        answers = self.cleaned_data
        return Handicap(
            competition=self.competition,
            game=answers["game"],
            points=answers.get("points") or 0,
            legs=answers.get("legs") or 0,
            **self.holders[answers["holder"]],
        )


def _holders(competition: Competition) -> dict[str, dict[Model, str]]:
    """Whoever may be given a start in it, with their names, by the field of `Handicap`."""
    season, entrants = competition.season, competition.entrants
    is_cup = competition.kind == Competition.Kind.CUP
    divisions = season.divisions().filter(played_by=Competition.PlayedBy.TEAMS)
    teams = Team.objects.filter(entrants__competition__in=divisions if is_cup else [competition])
    signed = season.registrations.filter(team__in=teams, left_on=None)
    players = Player.objects.filter(
        Q(pk__in=signed.values("player"))
        | Q(pk__in=entrants.values("player"))
        | Q(pk__in=entrants.values("partner")),
        erased=False,
    ).order_by("name")
    names = distinct_names(players, season)
    return {
        "division": {each: each.name for each in divisions} if is_cup else {},
        "team": {team: team.name for team in teams.order_by("name")},
        "player": {player: names[player.pk] for player in players},
    }
