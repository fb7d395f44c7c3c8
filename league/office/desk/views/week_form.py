"""The week's sheet: a small form for each match, checked and saved as one."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms

from league.cards.finding import card_of
from league.cards.models import Absent
from league.cards.totals import carded_games
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.office.desk import week
from league.office.desk.score_boxes import read_box, written
from league.play.log import Conflict
from scoring import EntryError
from scoring.match import Pair, StatedScore, check_stated

LEGS = "_legs"
BOX = {"autocomplete": "off", "autocapitalize": "none", "inputmode": "decimal", "size": 8}


class ScoreField(forms.Field):
    widget = forms.TextInput(attrs=BOX | {"maxlength": 20})

    def __init__(self, label: str, initial: str, out_of: int | None = None) -> None:
        super().__init__(label=label, initial=initial, required=False)
        self.out_of = out_of

    def to_python(self, value: Any) -> Pair | Absent | None:
        try:
            return read_box(value, self.out_of) if value and value.strip() else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class MatchRow(forms.Form):
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    sides = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, match: Match, data: Mapping[str, Any] | None) -> None:
        self.match, self.card, self.rulebook = match, card_of(match), match.rulebook
        self.current = week.result_of(self.card)
        self.standing = week.in_words(self.rulebook, self.current)
        self.typed: week.Typed | None = None  # once it is found to hold a change
        shown_now = {"seen": self.standing, "sides": week.sides_of(match)}
        super().__init__(data, prefix=f"m{match.pk}", initial=shown_now)
        # Boxes that were typed in are kept, even if a captain has signed the card since.
        self.locked = week.is_signed(self.card) and not self.is_bound
        self.games = {
            section.key: carded_games(self.rulebook, [], section.key)
            for section in self.rulebook.format.sections
        }
        scores = {} if isinstance(self.current, Absent) else self.current
        for section in self.rulebook.format.sections:
            key, score = section.key, scores.get(section.key)
            shown = written(score.games if score else None)
            self.fields[key] = ScoreField(section.name, shown, self._out_of(key))
            if week.asks_for_legs(self.rulebook, key):
                shown = written(score.legs if score else None)
                self.fields[key + LEGS] = ScoreField(f"{section.name} legs", shown)
        if isinstance(self.current, Absent):
            self.visible_fields()[0].field.initial = self.standing

    def _out_of(self, section: str) -> int:
        return sum(game.worth for game in self.games[section])

    @cached_property
    def shortfalls(self) -> list[str]:
        """Void games are allowed, but a score that falls short is more often a slip."""
        scores = {} if isinstance(self.current, Absent) else self.current
        return [
            f"{written(score.games)} is only {sum(score.games)} of the {self._out_of(key)}."
            for key, score in scores.items()
            if key in self.games and sum(score.games) < self._out_of(key)
        ]

    def clean(self) -> None:
        if self.errors:
            return
        seen, sides = self.cleaned_data.pop("seen"), self.cleaned_data.pop("sides")
        boxes = {name: value for name, value in self.cleaned_data.items() if value}
        result = self._result(boxes)
        if self.errors or week.in_words(self.rulebook, result) == seen:
            return
        if not boxes and week.is_signed(self.card):
            return
        if result and not isinstance(result, Absent):
            for key in self.games:
                self._check(key, result.get(key))
        self.typed = week.Typed(self.match, result, seen, sides)

    def _result(self, boxes: Mapping[str, Any]) -> week.Result:
        if walkover := next((box for box in boxes.values() if isinstance(box, Absent)), None):
            for name in (name for name, box in boxes.items() if box != walkover):
                self.add_error(name, "A walkover is for the whole match, so empty this box.")
            return walkover
        for key in (key for key in self.games if key + LEGS in boxes and key not in boxes):
            self.add_error(key, "Type this score too.")
        return {
            key: StatedScore(boxes[key], boxes.get(key + LEGS))
            for key in self.games
            if key in boxes
        }

    def _check(self, key: str, score: StatedScore | None) -> None:
        if score is None:
            self.add_error(key, "Type this score too.")
            return
        box = key
        try:
            check_stated(self.games[key], StatedScore(score.games))
            box = key + LEGS
            check_stated(self.games[key], score)
        except EntryError as error:
            self.add_error(box, str(error))
        if score.legs is None and key + LEGS in self.fields and self.rulebook.needs_legs(key):
            self.add_error(key + LEGS, "Legs earn points in this league, so type them too.")

    def refuse(self, refusal: Refusal) -> None:
        self.add_error(None, str(refusal))
        if isinstance(refusal, Conflict):
            # The message has shown what changed, so a second save is made knowing it.
            known = {self.add_prefix(name): value for name, value in self.initial.items()}
            self.data = dict(self.data.items()) | known
