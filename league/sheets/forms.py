"""The form that takes a file, and the one that holds every question about it."""

import datetime as dt
from collections import defaultdict
from copy import deepcopy
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from openpyxl.utils import get_column_letter

from league.common.forms import OperationForm
from league.common.names import NAME_LENGTH, tidy
from league.fixtures.forms import DayField
from league.sheets.findings import LEAVE, Asked, Choices, code_of, where
from league.sheets.match.planner import Planner
from league.sheets.parse.blocks import NOTE, ROLES, Block, Fate, row_question
from league.sheets.parse.files import MOST_BYTES, File, Sheet
from league.sheets.parse.headings import Kind
from league.sheets.parse.reading import Cell

PASTED = "Pasted cells"
FILE_TYPES = ".xlsx,.xls,.ods,.csv,.tsv,.txt"
MOST_ASKED = 30  # at once
MOST_FIELDS = 700  # Django refuses a form of over 1,000
MOST_COLUMNS_SHOWN = 40
FIRST_ROWS_SHOWN = 60  # of a sheet. After them, only those that were not simply read
MOST_ROWS_SHOWN = 300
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
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "")
        if file and pasted.strip():
            raise forms.ValidationError("Choose a file or paste cells, but not both at once.")
        if not (file or pasted.strip() or self.errors):
            raise forms.ValidationError("Choose a file, or paste some cells.")
        data = file.read(MOST_BYTES + 1) if file else pasted.encode(errors="replace")
        self.given = File(tidy(file.name) if file else PASTED, data)


class BlockView(NamedTuple):
    block: Block
    settings: list[forms.BoundField]  # what it holds, and its table, game and division
    columns: list[forms.BoundField]
    meanings: list[tuple[str, str]]  # each column's heading, and what it was read as


class SheetView(NamedTuple):
    sheet: Sheet
    letters: list[str]
    rows: list[tuple[int, list[Cell], bool]]  # each with its line, and whether it is at fault
    blocks: list[BlockView]
    line: forms.BoundField
    role: forms.BoundField


class PreviewForm(OperationForm):
    """Every question about a file, open or not. Only the answers that were changed are kept."""

    def __init__(self, preview: Planner, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.reading, self.findings = preview.reading, preview.plan.findings
        self.asked: dict[str, Asked] = {}  # by field
        self.settled: dict[int | None, list[Asked]] = defaultdict(list)  # by block
        waiting: list[Asked] = []
        for one in sorted(self.findings.asked.values(), key=lambda one: one.place):
            (waiting if one.answer is None else self.settled[one.question.block]).append(one)
        self.open = list(map(self._ask, waiting[:MOST_ASKED]))
        self.answered = list(map(self._ask, self.settled[None][: 2 * MOST_ASKED]))
        self.sheets = [self._sheet(*each) for each in enumerate(self.reading.sheets)]
        if any(b.kind == Kind.TOTALS and "up to" not in b.columns for b in self.reading.blocks):
            yesterday = preview.plan.season.league.today() - dt.timedelta(days=1)
            self.fields["up_to"] = DayField(
                required=False,
                label="The totals count matches up to",
                help_text="Later results are added to them.",
                initial=self.findings.choices.up_to or yesterday,
            )

    def _ask(self, asked: Asked, help_text: str = "") -> forms.BoundField:
        """Its field is named for what it asks, so that an old page cannot answer another."""
        question, place = asked.question, asked.place
        is_open = asked.answer is None
        if is_open or question.block is None:
            tick = ". The likeliest answer is ticked." if is_open and question.likeliest else ""
            help_text = where(place.sheet, [place.line]) + tick
        details: dict[str, Any] = {"label": question.text, "help_text": help_text}
        details |= {"initial": question.likeliest if is_open else asked.answer, "required": False}
        options, name = list(question.options.items()), f"ask-{code_of(question.key)}"
        if not options:
            self.fields[name] = forms.CharField(max_length=NAME_LENGTH, **details)
        else:
            is_short = len(options) <= len(Kind) and (is_open or question.block is None)
            blank = [("", "Choose…")] if is_open and not is_short else []
            widget = forms.RadioSelect if is_short else forms.Select
            self.fields[name] = forms.ChoiceField(choices=blank + options, widget=widget, **details)
        self.asked[name] = asked
        return self[name]

    def _sheet(self, number: int, sheet: Sheet) -> SheetView:
        bad = {one.line for one in self.findings.obstacles() if one.sheet == sheet.name}
        bad -= {a.place.line for a in self.findings.asked.values() if a.question.block is not None}
        rows: list[tuple[int, list[Cell], bool]] = []
        for line, cells in self.reading.marked(sheet):
            fates = {cell.fate for cell in cells}
            is_plain = Fate.USED in fates and Fate.PARTLY not in fates and line not in bad
            if len(rows) < (FIRST_ROWS_SHOWN if is_plain else MOST_ROWS_SHOWN):
                rows.append((line, cells[:MOST_COLUMNS_SHOWN], line in bad))
        width = max((at + 1 for row in rows for at, c in enumerate(row[1]) if c.text), default=0)
        for _, cells, _ in rows:
            cells[:] = (cells + [Cell("", "")] * width)[:width]
        which, role = f"line-{number}", f"role-{number}"
        self.fields[which] = forms.IntegerField(label="Line", required=False)
        self.fields[role] = forms.ChoiceField(label="What it is", choices=ROLES, required=False)
        letters = [get_column_letter(at + 1) for at in range(width)]
        blocks = [self._block(one) for one in self.reading.blocks if one.sheet is sheet]
        return SheetView(sheet, letters, rows, blocks, self[which], self[role])

    def _block(self, block: Block) -> BlockView:
        shown, kind = BlockView(block, [], [], []), block.kind_question().key
        for one in sorted(self.settled[block.number], key=lambda one: one.question.key != kind):
            question, has_room = one.question, len(self.fields) < MOST_FIELDS
            if question.column is not None:
                shown.meanings.append((question.text, question.options[one.answer or LEAVE]))
                samples = " · ".join(text[:30] for text in block.values(question.column)[:SAMPLES])
                shown.columns.extend([self._ask(one, samples)] if has_room else [])
            elif has_room:
                answer = block.kind if question.key == kind else one.answer
                shown.settings.append(self._ask(one._replace(answer=answer)))
        return shown

    def clean(self) -> None:
        for view in self.sheets:
            line = self.cleaned_data.get(view.line.name)
            if line is not None and line not in view.sheet.lines:
                self.add_error(view.line.name, f"There is nothing on line {line}.")

    def chosen(self) -> Choices:
        """The choices so far, with these answers."""
        choices, data = deepcopy(self.findings.choices), self.cleaned_data
        changed = {
            name: asked.question
            for name, asked in self.asked.items()
            if name in self.data
            and data[name] != (asked.answer or "")
            and (name in self.changed_data or asked.answer is None)
        }
        for name, question in changed.items():
            choices.answer(question, data[name])
            if question.key.startswith("kind:"):  # to carry a table forward is for this file alone
                choices.passing[question.key] = data[name]
            elif question.column is not None and data[name] not in (LEAVE, NOTE):
                # A meaning given to one column is taken from any other that had it.
                for other, (_, rival, answer) in self.asked.items():
                    is_rival = rival.block == question.block and rival.column is not None
                    if is_rival and answer == data[name] and other not in changed:
                        choices.answer(rival, LEAVE)
        for view in self.sheets:
            if row := view.sheet.lines.get(data[view.line.name]):
                choices.answer(row_question(view.sheet, row), data[view.role.name])
        if "up_to" in self.changed_data and data["up_to"]:
            choices.up_to = data["up_to"].isoformat()
        return choices
