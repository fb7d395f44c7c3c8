"""The rules editor's forms: one each for a section, a run of games and a table."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django import forms

from league.common.errors import Refusal
from league.common.forms import CountField, OperationForm
from league.common.names import tidy
from league.play.forms import PREFIX, chosen_rules, option_fields
from league.seasons import rulebook_edits
from league.seasons.formats import MOST_GAMES, TEAM_SIZES, BadWalkover, Games, Section
from league.seasons.points import MOST_POINTS, PointsScheme
from league.seasons.rulebook import Rulebook, Table
from league.seasons.tie_breaks import TIE_BREAKS
from scoring import OptionError, Rules
from scoring.match import HIGHEST_SCORE
from scoring.options import PARTNERS
from scoring.tally.terms import MOST_LEGS

Data = Mapping[str, Any] | None
NAME_LENGTH = 30  # it heads a column or a tab on a phone
WHOLE_TEAM = 0
LARGEST_SIDE = 8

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


def draft_version(rulebook: Rulebook) -> str:
    return hashlib.sha256(json.dumps(rulebook.to_data()).encode()).hexdigest()[:16]


class DraftForm(OperationForm):
    """Refuses a page that was drawn from an older draft, as a second tap on Remove would be."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, draft: Rulebook, data: Data, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.draft, self.version = draft, draft_version(draft)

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
    name = forms.CharField(help_text="Such as Darts, Doms or Beer leg.", max_length=NAME_LENGTH)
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
        self.index, self.run, self.rules = index, run, rules
        most = rules.largest_side or LARGEST_SIDE
        sizes = [(size, TEAM_SIZES.get(size, f"{size} a side")) for size in range(1, most + 1)]
        self.fields["players"] = forms.TypedChoiceField(
            label="Played as", choices=[*sizes, (WHOLE_TEAM, "Whole team")], coerce=int
        )
        self.fields |= option_fields(rules, leave_out=[PARTNERS])

    def house_rules(self) -> list[forms.BoundField]:
        """The target first, as it is the one that most leagues change."""
        target = PREFIX + self.rules.definition.target.key
        return sorted(self.fields_named(PREFIX), key=lambda field: field.name != target)

    def field_at_fault(self, refusal: Refusal) -> str | None:
        cause = refusal.__cause__
        rule = f"{PREFIX}{cause.key}" if isinstance(cause, OptionError) else None
        return rule if rule in self.fields else None

    def edited(self) -> Rulebook:
        answers = self.cleaned_data
        rules = chosen_rules(Rules.of(self.rules.game), answers)
        same = (rules.game, rules.in_force) == (self.run.rules.game, self.run.rules.in_force)
        run = Games(
            self.run.section,
            rules=self.run.rules if same else rules,
            players=answers["players"] or None,
            name=tidy(answers["name"]),
            **{name: answers[name] for name in ("count", "legs", "all_legs", "worth", "most_each")},
        )
        return rulebook_edits.with_run(self.draft, self.index, run)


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
