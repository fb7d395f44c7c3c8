"""The forms of a card's pages: scores, players, sending, walkovers and photos."""

import datetime as dt
import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import BigIntegerField, Model

from league.cards import match_score
from league.cards.lineups import Choice, Place
from league.cards.models import NOTE_LENGTH, Absent, Answer
from league.cards.replacements import NeedsSecondTap
from league.clubs.models import Player
from league.common.errors import Refusal, sentence
from league.common.forms import CountField, OperationForm
from league.common.names import NAME_LENGTH
from league.fixtures.models import Match
from league.play import log
from league.play.pads.base import EntryForm
from league.seasons.formats import MOST_GAMES
from scoring import EntryError
from scoring.match import Pair, StatedScore

SIDES = ("home", "away")


class MatchScoreForm(EntryForm):
    """A pair of boxes for each section's games, and for its legs where the league uses them."""

    def __init__(
        self, match: Match, said: Mapping[str, StatedScore], data: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(data)
        rulebook = match.rulebook
        self.section_keys = [section.key for section in rulebook.format.sections]
        self.legends: dict[str, str] = {}
        self.format, self.said = rulebook.format, said
        for section in rulebook.format.sections:
            score, in_legs = said.get(section.key), self.format.scored_in_legs
            shown = self.format.shown_score(score.games, score.legs) if score else None
            counted = "legs" if in_legs else "games"
            self._add_pair(match, section.key, f"{section.name}: {counted} won", shown)
            if rulebook.uses_legs(section.key):
                prefix, legend = f"{section.key}_legs", f"{section.name}: legs won"
                self._add_pair(match, prefix, legend, score.legs if score else None)
                if in_legs:  # not shown, but an entry that waits on a phone may have them
                    del self.legends[prefix]

    def _add_pair(self, match: Match, prefix: str, legend: str, initial: Pair | None) -> None:
        self.legends[prefix] = legend
        for side, entrant in enumerate(match.sides):
            self.fields[f"{prefix}_{SIDES[side]}"] = CountField(
                label=entrant.name, required=False, initial=initial and initial[side]
            )

    def pairs(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (legend, [self[f"{prefix}_{side}"] for side in SIDES])
            for prefix, legend in self.legends.items()
        ]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        for prefix in self.legends:
            # Legs mean nothing without their games, and one side nothing without the other.
            group = [f"{name}_{side}" for name in (prefix, f"{prefix}_legs") for side in SIDES]
            if any(data.get(name) is not None for name in group):
                for name in group[:2]:
                    if data.get(name) is None:
                        self.add_error(name, "Type this score too.")
        try:
            self.scores()
        except EntryError as error:
            raise forms.ValidationError(sentence(error)) from error

    def _pair(self, prefix: str) -> Pair | None:
        home, away = (self.cleaned_data.get(f"{prefix}_{side}") for side in SIDES)
        return None if home is None or away is None else (home, away)

    def _legs(self, key: str, games: Pair) -> Pair | None:
        """Legs that the form no longer asks for stay with the score that they were given for."""
        if f"{key}_legs_{SIDES[0]}" in self.fields or self.format.scored_in_legs:
            return self._pair(f"{key}_legs")
        before = self.said.get(key)
        return before.legs if before and before.games == games else None

    def scores(self) -> dict[str, StatedScore]:
        return {
            key: self.format.typed_score(games, self._legs(key, games))
            for key in self.section_keys
            if (games := self._pair(key))
        }

    def payload(self) -> log.Payload:
        return match_score.to_payload(self.scores())


class DisputeForm(MatchScoreForm):
    note = forms.CharField(
        label="What is wrong?",
        max_length=NOTE_LENGTH,
        required=False,
        widget=forms.Textarea(attrs={"rows": 3}),
    )


class UndoScoreForm(EntryForm):
    def payload(self) -> log.Payload:
        return log.UNDO


def one_of(rows: Sequence[Model]) -> forms.Field:
    """A button's choice among these, or None."""
    by_id = {str(row.pk): row for row in rows}
    return forms.TypedChoiceField(
        choices=[(id, id) for id in by_id],
        coerce=by_id.__getitem__,
        empty_value=None,
        required=False,
        widget=forms.HiddenInput,
    )


class SeenForm(OperationForm):
    """`changes_seen` is the last change to their entries that a captain's page showed."""

    changes_seen = forms.IntegerField(
        widget=forms.HiddenInput, required=False, min_value=0, max_value=BigIntegerField.MAX_BIGINT
    )
    game = forms.IntegerField(
        widget=forms.HiddenInput, required=False, min_value=1, max_value=MOST_GAMES
    )

    def clean_changes_seen(self) -> int:
        return self.cleaned_data["changes_seen"] or 0


class SendForm(SeenForm):
    played_on = forms.DateField(label="Played on", required=False)
    sent_on = forms.DateField(widget=forms.HiddenInput, required=False)


class ReplacingForm(OperationForm):
    """For a step that may replace what others have entered, and so need a second tap."""

    replacing = forms.CharField(widget=forms.HiddenInput, required=False)
    second_tap: list[tuple[str, Any]] | None = None  # the fields that it would post

    def refuse(self, refusal: Refusal) -> None:
        super().refuse(refusal)
        if isinstance(refusal, NeedsSecondTap):
            answers = {name: self.data.get(name, "") for name in self.fields}
            self.second_tap = list((answers | {"replacing": refusal.replacing}).items())


class MoveCardForm(ReplacingForm):
    """No match clears the card."""

    def __init__(self, matches: Sequence[Match], data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.fields["to"] = one_of(matches)


class PutBackForm(ReplacingForm):
    before = forms.DateTimeField(
        widget=forms.HiddenInput,
        validators=[
            MinValueValidator(dt.datetime(2000, 1, 1, tzinfo=dt.UTC)),
            MaxValueValidator(dt.datetime(2200, 1, 1, tzinfo=dt.UTC)),
        ],
    )


class WalkoverForm(ReplacingForm):
    absent = forms.ChoiceField(choices=Absent, required=False, widget=forms.HiddenInput)


class PlaceForm(OperationForm):
    game = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=MOST_GAMES)
    seat = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=MOST_GAMES)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)  # the name shown there
    id = forms.UUIDField(widget=forms.HiddenInput, required=False)
    skip = forms.BooleanField(widget=forms.HiddenInput, required=False)

    @property
    def place(self) -> Place:
        return Place(self.cleaned_data["game"], self.cleaned_data["seat"])

    def choice(self, side: int) -> Choice:
        data = self.cleaned_data
        who = data.get("name") or data.get("player")
        id = data["id"] or uuid.uuid4()
        return Choice(side, self.place, who, data["seen"], id, data["skip"] and not who)


class PickPlayerForm(PlaceForm):
    """No player empties the place."""

    def __init__(self, squad: Sequence[Player], data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields["player"] = one_of(squad)


class NewPlayerForm(PlaceForm):
    name = forms.CharField(
        label="New player’s name",
        max_length=NAME_LENGTH,
        widget=forms.TextInput(attrs={"autocapitalize": "words", "autocomplete": "off"}),
        error_messages={"required": "Type their name."},
    )


class SquadForm(OperationForm):
    """A form whose buttons carry the ids of some of these players."""

    def __init__(self, squad: Sequence[Player], data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.squad = {str(player.pk): player for player in squad}

    def player(self, id: str) -> Player:
        if id not in self.squad:
            raise forms.ValidationError("That was not saved: a player is no longer in the squad.")
        return self.squad[id]

    def problems(self) -> list[str]:
        return [str(error) for error in self.non_field_errors()] or super().problems()


class FillForm(SquadForm):
    """`places` are a game, a seat and a player's id, as in "1:0:17 2:0:12"."""

    id = forms.UUIDField(widget=forms.HiddenInput)
    places = forms.RegexField(
        r"^([0-9]{1,2}:[0-9]{1,2}:[0-9]+( |\Z))+\Z", max_length=20_000, widget=forms.HiddenInput
    )

    def clean(self) -> None:
        places = (each.split(":") for each in self.cleaned_data.pop("places", "").split())
        self.cleaned_data["players"] = {
            Place(int(game), int(seat)): self.player(id) for game, seat, id in places
        }


class PicksForm(SquadForm):
    pick = forms.CharField(widget=forms.HiddenInput, required=False)
    drop = forms.CharField(widget=forms.HiddenInput, required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        data["pick"] = [self.player(id) for id in data.get("pick", "").split()]
        data["drop"] = data.get("drop") and self.player(data["drop"])


class WhoForm(OperationForm):
    def __init__(self, squad: Sequence[Player], data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.fields["who"] = one_of(squad)


class AnswerForm(SquadForm):
    match_id = forms.IntegerField(widget=forms.HiddenInput)
    night = forms.DateField(widget=forms.HiddenInput)
    reply = forms.ChoiceField(widget=forms.HiddenInput, choices=Answer.Reply)

    def clean(self) -> None:
        self.cleaned_data["player"] = self.player(self.data.get("player", ""))


class PhotoForm(OperationForm):
    photo = forms.FileField(
        label="Take or choose a photo",
        widget=forms.FileInput(attrs={"accept": "image/jpeg,image/png,image/webp"}),
        error_messages={"required": "Choose a photo first."},
    )
