"""The week's sheet: a small form for each match, checked and saved as one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from league.cards.finding import card_of
from league.cards.models import Absent, Card, CardGame
from league.cards.totals import carded_games
from league.cards.typed_scores import UNSAID, read_score, written
from league.common.errors import Refusal, sentence
from league.fixtures.forms import DayField
from league.fixtures.models import Match
from league.office.desk import week
from league.play.log import Conflict
from scoring import EntryError
from scoring.match import Pair, StatedScore, check_stated

LEGS = "_legs"
BOX = {"autocomplete": "off", "autocapitalize": "none", "inputmode": "decimal", "size": 8}


def read_box(typed: str, out_of: int | None = None) -> Pair | Absent | None:
    """A score, or who was absent. `63` is read as 6-3 only where there are `out_of` 9 games."""
    score = read_score(typed, out_of)
    if score.postponed:
        raise Refusal("Leave a postponed match empty, and give it a new date.")
    if score.absent == UNSAID:
        raise Refusal("Say who gets the walkover: home w/o, away w/o or neither.")
    if score.absent and score.games:
        just = written(Absent(score.absent))
        raise Refusal(f"The league’s rules set a walkover’s score, so type just {just}.")
    return Absent(score.absent) if score.absent else score.games


class ScoreField(forms.Field):
    widget = forms.TextInput(attrs=BOX | {"maxlength": 20})

    def __init__(self, label: str, initial: str, out_of: int | None = None) -> None:
        super().__init__(label=label, initial=initial, required=False)
        self.out_of = out_of

    def to_python(self, value: Any) -> Pair | Absent | None:
        try:
            return read_box(value or "", self.out_of)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class MatchRow(forms.Form):
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    sides = forms.CharField(required=False, widget=forms.HiddenInput)
    warned = forms.DateField(required=False, widget=forms.HiddenInput)
    night = DayField(label="Played on", required=False)

    def __init__(
        self, match: Match, lines: Sequence[CardGame], data: Mapping[str, Any] | None
    ) -> None:
        """`lines` are its card's own games, if it has any: the format may have changed since."""
        self.match, self.card, self.rulebook = match, card_of(match), match.rulebook
        self.current = week.result_of(self.card)
        self.scores = {} if isinstance(self.current, Absent) else self.current
        self.standing = week.in_words(self.rulebook, self.current)
        self.typed: week.Typed | None = None  # once it is found to hold a change
        shown_now = {"seen": self.standing, "sides": week.sides_of(match)}
        super().__init__(data, prefix=f"m{match.pk}", initial=shown_now)
        # Boxes that were typed in are kept, even if a captain has signed the card since.
        self.locked = week.is_signed(self.card) and not self.is_bound
        card = self.rulebook.format
        self.games = {s.key: carded_games(self.rulebook, lines, s.key) for s in card.sections}
        self.in_legs = card.scored_in_legs and len(lines) <= 1
        for section in card.sections:
            key, score = section.key, self.scores.get(section.key)
            shown = written(card.shown_score(score.games, score.legs) if score else None)
            self.fields[self._box(key)] = (
                ScoreField(f"{section.name} legs", shown, card.games[0].legs)
                if self.in_legs
                else ScoreField(section.name, shown, self._out_of(key))
            )
            if week.asks_for_legs(self.rulebook, key):
                shown = written(score.legs if score else None)
                self.fields[key + LEGS] = ScoreField(f"{section.name} legs", shown)
        if isinstance(self.current, Absent):
            self.score_boxes()[0].field.initial = self.standing

    def _box(self, section: str) -> str:
        """A league names its own sections, so a key may be the name of another field."""
        is_taken = section in self.base_fields or section.endswith(LEGS)
        return f"{section}.games" if is_taken else section

    def _out_of(self, section: str) -> int:
        return sum(game.worth for game in self.games.get(section, ()))

    def score_boxes(self) -> list[forms.BoundField]:
        return [box for box in self if isinstance(box.field, ScoreField)]

    def shortfalls(self) -> list[str]:
        """Void games are allowed, but a score that falls short is more often a slip."""
        return [
            f"{written(score.games)} is only {sum(score.games)} of the {self._out_of(key)}."
            for key, score in self.scores.items()
            if sum(score.games) < self._out_of(key) and not self.in_legs
        ]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        seen, sides, night, warned = (data[name] for name in ("seen", "sides", "night", "warned"))
        boxes = {box.name: data[box.name] for box in self.score_boxes() if data[box.name]}
        result = self._result(boxes)
        if self.errors:
            return
        is_played = result and not isinstance(result, Absent)
        if night and not is_played and not (warned and night == warned):
            self.add_error("night", "Type the score too, or empty this box.")
            return
        if week.in_words(self.rulebook, result) == seen and not (night and is_played):
            return
        if not boxes and week.is_signed(self.card):
            return
        if result and not isinstance(result, Absent):
            for key in self.games:
                self._check(key, result.get(key))
        self.typed = week.Typed(self.match, result, seen, sides, night, warned)

    def _result(self, boxes: Mapping[str, Any]) -> week.Result:
        if walkover := next((box for box in boxes.values() if isinstance(box, Absent)), None):
            for name in (name for name, box in boxes.items() if box != walkover):
                self.add_error(name, "A walkover is for the whole match, so empty this box.")
            return walkover
        scores = {}
        for key in self.games:
            name, legs = self._box(key), boxes.get(key + LEGS)
            if name in boxes:
                try:
                    scores[key] = self._score(key, boxes[name], legs)
                except EntryError as error:
                    self.add_error(name, sentence(error))
            elif legs:
                self.add_error(name, "Type this score too.")
        return scores

    def _score(self, key: str, typed: Pair, legs: Pair | None) -> StatedScore:
        card, stored = self.rulebook.format, self.scores.get(key)
        if not self.in_legs:
            return StatedScore(typed, legs)
        if stored and typed == card.shown_score(stored.games, stored.legs):
            return stored  # left as it was, though it may be a draw, which cannot be typed
        return card.typed_score(typed)

    def _check(self, key: str, score: StatedScore | None) -> None:
        box = self._box(key)
        if score is None:
            self.add_error(box, "Type this score too.")
            return
        legs_box = key + LEGS if key + LEGS in self.fields else box
        try:
            check_stated(self.games[key], StatedScore(score.games))
            box = legs_box
            check_stated(self.games[key], score)
        except EntryError as error:
            self.add_error(box, str(error))
        if score.legs is None and key + LEGS in self.fields and self.rulebook.needs_legs(key):
            self.add_error(legs_box, "Legs earn points in this league, so type them too.")

    def refuse(self, refusal: Refusal) -> None:
        """Show it. Where it says what is in doubt, a second save is made knowing that."""
        self.add_error(None, str(refusal))
        known: Mapping[str, Any] = {}
        if isinstance(refusal, Conflict):
            known = self.initial
        elif isinstance(refusal, week.OddNight):
            known = dict.fromkeys(("night", "warned"), refusal.night.isoformat())
        self.data = dict(self.data.items()) | {self.add_prefix(n): v for n, v in known.items()}


@dataclass(frozen=True)
class Slip:
    """A row as the template sees it.

    A template looks a name up among a form's fields first, and a league names those fields. So it
    is never given the form itself.
    """

    prefix: str
    match: Match
    card: Card
    standing: str
    absent: str
    locked: bool
    hidden: list[forms.BoundField]
    boxes: list[forms.BoundField]
    night: forms.BoundField
    asks_night: bool  # otherwise that box is folded away, out of the way of Tab
    faulty: bool
    problems: list[str]
    shortfalls: list[str]

    @classmethod
    def of(cls, row: MatchRow) -> "Slip":
        match, night = row.match, row["night"]
        undated = match.date is None and not row.current
        return cls(
            prefix=str(row.prefix),
            match=match,
            card=row.card,
            standing=row.standing,
            absent=row.current if isinstance(row.current, Absent) else "",
            locked=row.locked,
            hidden=[box for box in row.hidden_fields() if box.name != "warned" or box.value()],
            boxes=row.score_boxes(),
            night=night,
            asks_night=undated or bool(night.value()),
            faulty=bool(row.errors),
            problems=[str(problem) for problem in row.non_field_errors()],
            shortfalls=row.shortfalls(),
        )
