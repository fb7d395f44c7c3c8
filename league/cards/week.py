"""The secretary's week of match scores: a form for each match, saved together or not at all."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from django import forms
from django.db import transaction

from league.access.actors import Actor
from league.cards import match_score, totals
from league.cards.models import Absent, Card, CardGame
from league.cards.night_played import likely_night, night_doubts
from league.cards.operations import record_result, record_walkover, take_back_result
from league.cards.queries import card_of
from league.cards.scoreline import sent_scoreline
from league.cards.totals import carded_games
from league.cards.typed_scores import UNSAID, read_score, written
from league.clubs.permissions import lock_as_secretary
from league.common.errors import Refusal, sentence
from league.fixtures.forms import DayField
from league.fixtures.models import Match
from league.play.log import Conflict
from league.seasons.rulebook import Rulebook
from scoring import EntryError
from scoring.match import Pair, StatedScore, score_match

# Who was absent, or a score for each section. No scores means no result.
Result: TypeAlias = Absent | Mapping[str, StatedScore]

LEGS = "_legs"
BOX = {"autocomplete": "off", "autocapitalize": "none", "inputmode": "decimal", "size": 8}


class Typed(NamedTuple):
    match: Match
    result: Result
    seen: str  # the result that the page showed, in words
    sides: str  # and who it showed as home and away
    night: dt.date | None = None  # when it was played, if not on its own date
    warned: dt.date | None = None  # the night that the secretary has been warned of already


class OddNight(Refusal):
    """The night is in doubt. Saving again accepts it."""

    def __init__(self, night: dt.date, warnings: Sequence[str]) -> None:
        super().__init__(f"{' '.join(warnings)} Check the night played, then save again.")
        self.night = night


class WeekRefused(Refusal):
    def __init__(self, faults: Mapping[int, Refusal]) -> None:
        super().__init__(" ".join(map(str, faults.values())))
        self.faults = faults  # by match
        self.status = min(fault.status for fault in faults.values())


@transaction.atomic
def record_week(rows: Sequence[Typed], *, by: Actor) -> None:
    for league in {row.match.league for row in rows}:
        lock_as_secretary(by, league)
    faults = {}
    for row in rows:
        try:
            _record(row, by)
        except Refusal as refusal:
            faults[row.match.pk] = refusal
    if faults:
        raise WeekRefused(faults)


@transaction.atomic
def _record(row: Typed, by: Actor) -> None:
    result = row.result
    match = Match.objects.with_league().filter(pk=row.match.pk).first()
    if match is None or sides_of(match) != row.sides:
        # Its ground may have been swapped, or a corrected cup result has sent another team through.
        change = f"is now {match}" if match else "has been taken out of the fixtures"
        raise Conflict(f"This match {change}. Check the score, then save again.")
    card, _ = Card.objects.get_or_create(match=match)
    card.match = match
    now = in_words(match.rulebook, result_of(card))
    if now == in_words(match.rulebook, result) and row.night in (None, match.date):
        return
    if is_signed(card):
        raise Conflict(
            f"A captain has sent this card, with {now or 'no score'}. It stands unless you change "
            "the card itself. Empty this row to save the others."
        )
    if now != row.seen:
        raise Conflict(
            f"Since you opened this page, the result has changed to {now or 'none'}. "
            "Save again to replace that with yours."
        )
    if match.struck_out or match.home.expunged or match.away.expunged:
        raise Refusal("A withdrawal has taken this match out of the season. Empty this row.")
    _require_agreement(card, result)
    if isinstance(result, Absent):
        record_walkover(match, result, by=by)
    elif result:
        night = row.night or likely_night(match)
        # Correcting a result that was imported with no date does not give it one.
        is_kept = now and not isinstance(result_of(card), Absent) and not row.night
        warnings = [] if is_kept else list(night_doubts(match, night, is_given=bool(row.night)))
        record_result(match, result, played_on=row.night, by=by)
        if warnings and row.warned != night:
            raise OddNight(night, warnings)
    else:
        # Every one: otherwise the score that the last one corrected would stand again.
        while match_score.latest(card.entries.all()):
            take_back_result(match, by=by)


def _require_agreement(card: Card, result: Result) -> None:
    """What has been entered on the card itself is changed there, by someone who can see it."""
    shown = card.match.rulebook.format.shown_score
    for total in totals.totals_of(card):
        name = total.section.name
        if total.stated and not card.sent_at:
            said = written(shown(total.stated.games, total.stated.legs))
            raise Conflict(f"This card already says {name} {said}, but has not been sent.")
        typed = None if isinstance(result, Absent) else result.get(total.section.key)
        games = totals.carded_games(card.match.rulebook, total.games, total.section.key)
        clash = score_match(games, typed).contradiction if typed else total.has_detail
        if clash and (result or not (total.stated or total.absent)):
            so_far = written(shown(score_match(games).games, score_match(games).legs))
            raise Conflict(f"This card's own games make it {name} {so_far}. Change those first.")


def sides_of(match: Match) -> str:
    return f"{match.home_id}v{match.away_id}"


def is_signed(card: Card) -> bool:
    """Whether it was sent, and a captain has had a say in it."""
    return bool(card.sent_at) and any(each.side is not None for each in card.signatures.all())


def result_of(card: Card) -> Result:
    sent = sent_scoreline(card)
    if sent.absent:
        return Absent(sent.absent)
    return {key: StatedScore(score.games, score.legs) for key, score in sent.sections.items()}


def asks_for_legs(rulebook: Rulebook, section: str) -> bool:
    """Not where every game is one leg, nor where the score itself is given in legs."""
    if rulebook.format.scored_in_legs:
        return False
    games = totals.carded_games(rulebook, [], section)
    return rulebook.uses_legs(section) and score_match(games, StatedScore((1, 0))).legs is None


def in_words(rulebook: Rulebook, result: Result) -> str:
    if isinstance(result, Absent):
        return written(result)
    said = []
    for section in rulebook.format.sections:
        if score := result.get(section.key):
            legs = score.legs and asks_for_legs(rulebook, section.key)
            shown = rulebook.format.shown_score(score.games, score.legs)
            said.append(f"{section.name} {written(shown)}")
            said += [f"legs {written(score.legs)}"] if legs else []
    return ", ".join(said)


# The week's sheet: a small form for each match, checked and saved as one.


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
        self.current = result_of(self.card)
        self.scores = {} if isinstance(self.current, Absent) else self.current
        self.result_words = in_words(self.rulebook, self.current)
        self.typed: Typed | None = None  # once it is found to hold a change
        shown_now = {"seen": self.result_words, "sides": sides_of(match)}
        super().__init__(data, prefix=f"m{match.pk}", initial=shown_now)
        # Boxes that were typed in are kept, even if a captain has signed the card since.
        self.locked = is_signed(self.card) and not self.is_bound
        card = self.rulebook.format
        self.lines = lines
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
            if asks_for_legs(self.rulebook, key):
                shown = written(score.legs if score else None)
                self.fields[key + LEGS] = ScoreField(f"{section.name} legs", shown)
        if isinstance(self.current, Absent):
            self.score_boxes()[0].field.initial = self.result_words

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
        if in_words(self.rulebook, result) == seen and not (night and is_played):
            return
        if not boxes and is_signed(self.card):
            return
        if result and not isinstance(result, Absent):
            for key in self.games:
                self._check(key, result.get(key))
        self.typed = Typed(self.match, result, seen, sides, night, warned)

    def _result(self, boxes: Mapping[str, Any]) -> Result:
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
        try:
            totals.check_result(self.rulebook, self.lines, {key: score}, is_final=True)
        except Refusal as refusal:
            label = self.fields[box].label  # the page puts it before each fault
            self.add_error(box, str(refusal).removeprefix(f"{label}: "))

    def refuse(self, refusal: Refusal) -> None:
        """Show it. Where it says what is in doubt, a second save is made knowing that."""
        self.add_error(None, str(refusal))
        known: Mapping[str, Any] = {}
        if isinstance(refusal, Conflict):
            known = self.initial
        elif isinstance(refusal, OddNight):
            known = dict.fromkeys(("night", "warned"), refusal.night.isoformat())
        self.data = dict(self.data.items()) | {self.add_prefix(n): v for n, v in known.items()}


def example_score(rows: Iterable[MatchRow]) -> Pair:
    """A home win that the first box would take: 6-3 of nine games, or 2-1 of three."""
    boxes = (box for row in rows for box in row.fields.values() if isinstance(box, ScoreField))
    games = next((box.out_of for box in boxes if box.out_of), 9)
    lost = games // 3
    return games - lost, lost


@dataclass(frozen=True)
class Slip:
    """A row as the template sees it.

    A template looks a name up among a form's fields first, and a league names those fields. So it
    is never given the form itself.
    """

    prefix: str
    match: Match
    card: Card
    result_words: str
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
            result_words=row.result_words,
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
