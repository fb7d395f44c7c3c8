import datetime as dt
import hashlib
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from django import forms
from django.http import QueryDict
from openpyxl.utils import get_column_letter

from league.common.forms import OperationForm
from league.common.names import NAME_LENGTH
from league.fixtures.forms import DayField
from league.seasons.models import Season
from league.sheets.choices import LASTING, Choices
from league.sheets.findings import where
from league.sheets.parts import Part
from league.sheets.reading.kinds import Kind, meanings
from league.sheets.reading.rows import MOST_BYTES, File

PASTED = "Pasted cells"
FILE_TYPES = ".xlsx,.xls,.ods,.csv,.tsv,.txt"
MOST_ASKED = 30  # at once
MOST_COLUMNS_SHOWN = 40
SAMPLES = 3


class UploadForm(OperationForm):
    file = forms.FileField(
        label="Choose a spreadsheet",
        help_text="Excel, OpenOffice, CSV or text, just as you keep it.",
        required=False,
        widget=forms.FileInput(attrs={"accept": FILE_TYPES}),
    )
    pasted = forms.CharField(
        label="Or paste its cells",
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 4, "wrap": "off", "spellcheck": "false"}),
    )
    expects = forms.ChoiceField(choices=Kind, required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        given = [self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "").strip()]
        if all(given):
            raise forms.ValidationError("Choose a file or paste cells, but not both at once.")
        if not any(given) and not self.errors:
            raise forms.ValidationError("Choose a file, or paste some cells.")

    def chosen_file(self) -> File:
        if file := self.cleaned_data["file"]:
            return File(file.name, file.read(MOST_BYTES + 1))
        return File(PASTED, self.cleaned_data["pasted"].encode(errors="replace"))


@dataclass(frozen=True)
class SheetFields:
    part: Part
    kind: forms.BoundField
    columns: list[forms.BoundField]
    division: forms.BoundField | None
    understood: list[tuple[str, str]]  # each heading that is used, with its meaning


class PreviewForm(OperationForm):
    """Every choice about a file. Only those that differ from what was shown are kept."""

    def __init__(
        self, season: Season, parts: list[Part], choices: Choices, data: QueryDict | None = None
    ) -> None:
        super().__init__(data)
        self.choices = deepcopy(choices)
        self.asked: dict[str, tuple[str, str]] = {}  # the sheet and question of each field
        self.open: list[forms.BoundField] = []
        self.answered: list[forms.BoundField] = []
        self.sheets = [self._sheet(season, part, f"sheet{at}") for at, part in enumerate(parts)]
        for part in parts:
            self._questions(part)
        if any(part.kind == Kind.TOTALS and "up to" not in part.layout.columns for part in parts):
            self.fields["up_to"] = DayField(
                required=False,
                label="The totals count matches up to",
                help_text="Later results are added to them.",
                initial=choices.up_to or season.league.today() - dt.timedelta(days=1),
            )

    def _add(self, name: str, field: forms.Field) -> forms.BoundField:
        field.required = False
        self.fields[name] = field
        return self[name]

    def _sheet(self, season: Season, part: Part, prefix: str) -> SheetFields:
        labels = meanings(part.kind, season.rulebook.format.sections)
        labels |= {key: key.capitalize() for key in part.layout.columns if key not in labels}
        means = {at: meaning for meaning, at in part.layout.columns.items()}
        header = part.layout.header
        rows = [
            row
            for row in part.rows
            if not header or (row.line > header.line and row.cells != header.cells)
        ]
        full = [row for row in rows[:200] if len(row.filled) > 1] or rows[:200]
        width = max((len(row.cells) for row in full), default=0) if labels else 0
        columns, understood = [], []
        for at in range(max(min(width, MOST_COLUMNS_SHOWN), max(means, default=-1) + 1)):
            samples = list(dict.fromkeys(row.cell(at)[:30] for row in full if row.cell(at)))
            heading = (header and header.cell(at)[:40]) or f"Column {get_column_letter(at + 1)}"
            if at in means:
                understood.append((heading, labels[means[at]]))
            if samples or at in means:
                field = forms.ChoiceField(
                    label=heading,
                    help_text=" · ".join(samples[:SAMPLES]),
                    choices=[("", "Leave out"), *labels.items()],
                    initial=means.get(at, ""),
                )
                columns.append(self._add(f"{prefix}-{at}", field))
        kind = forms.ChoiceField(label="It holds", choices=Kind, initial=part.kind.value)
        division = forms.CharField(
            label="Division for new teams", max_length=NAME_LENGTH, initial=part.division
        )
        has_teams = part.kind not in (Kind.ADJUSTMENTS, Kind.PLAY_OFFS, Kind.TABLE, Kind.NOTHING)
        return SheetFields(
            part,
            self._add(f"{prefix}-kind", kind),
            columns,
            self._add(f"{prefix}-division", division) if has_teams else None,
            understood,
        )

    def _questions(self, part: Part) -> None:
        for line, question in sorted(part.findings.questions.values(), key=itemgetter(0)):
            key = question.key
            answer = part.findings.answers.get(key)
            among = self.answered if answer in question.options else self.open
            # Named for what it asks, so that an old page cannot answer another question.
            about = key if key.startswith(LASTING) else f"{part.name}:{key}"
            name = f"ask-{hashlib.sha256(about.encode()).hexdigest()[:12]}"
            if name not in self.fields and len(among) < MOST_ASKED:
                field = forms.ChoiceField(
                    label=question.text,
                    help_text=where(part.name, [line]),
                    choices=question.options.items(),
                    initial=answer if answer in question.options else question.likeliest,
                    widget=forms.RadioSelect,
                )
                among.append(self._add(name, field))
                self.asked[name] = part.name, key

    def has_ticks(self) -> bool:
        return any(field.initial for field in self.open)

    def chosen(self) -> Choices:
        choices, data = self.choices, self.cleaned_data
        for name, (sheet, question) in self.asked.items():
            if data[name]:
                choices.answer(sheet, question, data[name])
        if "up_to" in self.changed_data and data["up_to"]:
            choices.up_to = data["up_to"].isoformat()
        for fields in self.sheets:
            self._choose_for(fields, data)
        return choices

    def _choose_for(self, fields: SheetFields, data: Mapping[str, Any]) -> None:
        name = fields.part.name
        changed = {field for field in self.changed_data if field in self.data}
        if fields.division and fields.division.name in changed:
            self.choices.divisions[name] = data[fields.division.name]
        if fields.kind.name in changed and data[fields.kind.name]:
            self.choices.kinds[name] = data[fields.kind.name]
            self.choices.columns.pop(name, None)
        elif moved := [field.name for field in fields.columns if field.name in changed]:
            # A meaning given to one column is taken from any other that had it.
            given = {int(field.rpartition("-")[2]): data[field] for field in moved}
            kept = {key: at for key, at in fields.part.layout.columns.items() if at not in given}
            self.choices.kinds[name] = fields.part.kind.value
            self.choices.columns[name] = kept | {key: at for at, key in given.items() if key}
