"""The form that starts a game outside a league."""

from collections.abc import Mapping
from typing import Any

from django import forms

from league.common.errors import sentence
from league.common.forms import CountField, OperationForm
from league.common.names import name_key, tidy
from league.play.forms import PREFIX, chosen_rules, option_fields
from league.scorer.models import TableGame
from scoring import OptionError, Rules, Start, Terms
from scoring.options import NAME, PARTNERS

LONGEST_NAME = 30
ALWAYS_SHOWN = 4


def answers_for(table: TableGame) -> dict[str, Any]:
    """Returns the answers that started this game, apart from its house rules."""
    in_order = (name for seats in zip(*table.players, strict=True) for name in seats)
    names = {f"player-{seat}": name for seat, name in enumerate(in_order)}
    answers = names | {"legs": table.game.best_of, "pairs": table.game.players_a_side == 2}
    start = table.game.terms.start
    if given := start.points or start.legs:
        answers |= {
            "start_for": f"player-{given.index(max(given))}",
            "start_points": max(start.points, default=None),
            "start_legs": max(start.legs, default=None),
        }
    return answers


class NewGameForm(OperationForm):
    """Asks for the players, legs, house rules and any handicap. Gives `terms` and `players`."""

    legs = forms.TypedChoiceField(
        label="How many legs?",
        help_text="A leg is one whole game. Play several to make a longer contest.",
        choices=[(1, "One"), *((legs, f"Best of {legs}") for legs in (3, 5, 7, 9))],
        coerce=int,
        required=False,
    )

    def __init__(
        self, preset: Rules, data: Mapping[str, Any] | None, initial: dict[str, Any] | None
    ) -> None:
        super().__init__(data, initial=initial)
        self.preset = preset
        most = max(*preset.scorekeeping.players, 4 * preset.scorekeeping.pairs)
        for seat in range(most):
            self.fields[f"player-{seat}"] = forms.CharField(
                label=f"Player {seat + 1}",
                max_length=LONGEST_NAME,
                required=False,
                widget=forms.TextInput(attrs={"autocapitalize": "words", "autocomplete": "off"}),
            )
        if preset.scorekeeping.pairs:
            self.fields["pairs"] = forms.BooleanField(
                label="In pairs: 1 and 3 against 2 and 4", required=False, initial=preset[PARTNERS]
            )
        self.fields |= option_fields(preset, leave_out=[PARTNERS])
        self._add_start_fields()

    def _add_start_fields(self) -> None:
        boxes = [(box.name, box.label) for box in self.fields_named("player-")]
        self.fields["start_for"] = forms.ChoiceField(
            label="Who gets it?", choices=[("", "Nobody"), *boxes], required=False
        )
        if self.preset.largest_start:
            self.fields["start_points"] = CountField(
                label="How far ahead, in each leg?", required=False
            )
        self.fields["start_legs"] = CountField(label="How many legs up?", required=False)

    def first_players(self) -> list[forms.BoundField]:
        return self.fields_named("player-")[:ALWAYS_SHOWN]

    def more_players(self) -> list[forms.BoundField]:
        return self.fields_named("player-")[ALWAYS_SHOWN:]

    def house_rules(self) -> list[forms.BoundField]:
        return [field for field in self.fields_named(PREFIX) if field not in self.game_name()]

    def game_name(self) -> list[forms.BoundField]:
        """Returns the box for the name of another game, if this is one."""
        return self.fields_named(PREFIX + NAME.key)

    def start_fields(self) -> list[forms.BoundField]:
        return self.fields_named("start_")

    def clean(self) -> None:
        if self.errors:
            return
        pairs = self.cleaned_data.get("pairs", False)
        by_box = self._names(at_least=4 if pairs else min(self.preset.scorekeeping.players))
        names = list(by_box.values())
        if pairs and len(names) != 4:
            self.add_error("pairs", "Pairs need just four players.")
        if self.errors:
            return
        self.players = [names[0::2], names[1::2]] if pairs else [[name] for name in names]
        sides = tuple(" & ".join(side) for side in self.players)
        try:
            rules = chosen_rules(self.preset, self.cleaned_data)
            if PARTNERS in rules:
                rules = rules.with_options({PARTNERS.key: "yes" if pairs else "no"})
            legs, start = self.cleaned_data["legs"] or 1, self._start(list(by_box), len(sides))
            self.terms = Terms(rules, sides, len(self.players[0]), legs, start=start)
        except OptionError as error:
            field = f"{PREFIX}{error.key}"
            fields = (name for name in (field, f"start_{error.key}") if name in self.fields)
            self.add_error(next(fields, None), sentence(error))

    def _start(self, boxes: list[str], sides: int) -> Start:
        """Returns the handicap. `boxes` are those of the people who are playing, in order."""
        data = self.cleaned_data
        points, legs = data.get("start_points") or 0, data["start_legs"] or 0
        if not (points or legs):
            return Start()
        if data["start_for"] not in boxes:
            raise OptionError("Choose which of the players gets the start", "for")
        given = [side == boxes.index(data["start_for"]) % sides for side in range(sides)]
        return Start(points=tuple(points * g for g in given), legs=tuple(legs * g for g in given))

    def _names(self, at_least: int) -> dict[str, str]:
        """Returns the names by box. An empty box that the game needs is named by its label."""
        boxes = [(box, tidy(self.cleaned_data[box.name])) for box in self.fields_named("player-")]
        short = at_least - sum(bool(typed) for _, typed in boxes)
        names: dict[str, str] = {}
        for box, typed in boxes:
            if not typed and (short := short - 1) < 0:
                continue
            name = typed or str(box.label)
            if name_key(name) in map(name_key, names.values()):
                self.add_error(box.name, f"There is already a {name}. Add an initial.")
            names[box.name] = name
        return names
