"""The form for one table: what it counts, its points and its tie-breaks."""

from django import forms

from league.common.forms import CountField
from league.common.names import tidy
from league.office.rules import edits
from league.office.rules.forms import NAME_LENGTH, Data, DraftForm
from league.seasons.points import MOST_POINTS, PointsScheme
from league.seasons.rulebook import Rulebook, Table
from league.seasons.tie_breaks import TIE_BREAKS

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
        rulebook = edits.with_table(self.draft, table)
        return (
            edits.with_tie_breaks(rulebook, tie_breaks) if answers.get("everywhere") else rulebook
        )
