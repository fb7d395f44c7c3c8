"""The form that starts a game outside a league."""

from collections.abc import Mapping
from typing import Any

from django import forms

from league.common.errors import sentence
from league.common.forms import OperationForm
from league.common.names import name_key, tidy
from league.play.forms import PREFIX, chosen_rules, option_fields
from league.scorer.models import TableGame
from scoring import OptionError, Rules, Terms
from scoring.options import NAME, PARTNERS

LONGEST_NAME = 30
ALWAYS_SHOWN = 4


def answers_for(table: TableGame) -> dict[str, Any]:
    """Returns the answers that started this game, apart from its house rules."""
    in_order = (name for seats in zip(*table.players, strict=True) for name in seats)
    names = {f"player-{seat}": name for seat, name in enumerate(in_order)}
    return names | {"legs": table.game.best_of, "pairs": table.game.players_a_side == 2}


class NewGameForm(OperationForm):
    """Asks for the players, legs and house rules. Gives `terms` and `players`."""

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

    def first_players(self) -> list[forms.BoundField]:
        return self.fields_named("player-")[:ALWAYS_SHOWN]

    def more_players(self) -> list[forms.BoundField]:
        return self.fields_named("player-")[ALWAYS_SHOWN:]

    def house_rules(self) -> list[forms.BoundField]:
        return [field for field in self.fields_named(PREFIX) if field not in self.game_name()]

    def game_name(self) -> list[forms.BoundField]:
        """Returns the box for the name of another game, if this is one."""
        return self.fields_named(PREFIX + NAME.key)

    def clean(self) -> None:
        if self.errors:
            return
        pairs = self.cleaned_data.get("pairs", False)
        names = self._names(at_least=4 if pairs else min(self.preset.scorekeeping.players))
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
            self.terms = Terms(rules, sides, len(self.players[0]), self.cleaned_data["legs"] or 1)
        except OptionError as error:
            field = f"{PREFIX}{error.key}"
            self.add_error(field if field in self.fields else None, sentence(error))

    def _names(self, at_least: int) -> list[str]:
        """Returns the names in order. An empty box that the game needs is named by its label."""
        boxes = [(box, tidy(self.cleaned_data[box.name])) for box in self.fields_named("player-")]
        short = at_least - sum(bool(typed) for _, typed in boxes)
        names: list[str] = []
        for box, typed in boxes:
            if not typed and (short := short - 1) < 0:
                continue
            name = typed or str(box.label)
            if name_key(name) in map(name_key, names):
                self.add_error(box.name, f"There is already a {name}. Add an initial.")
            names.append(name)
        return names
