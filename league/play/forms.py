"""Form fields for a game's house rules, made from the referee's own options."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms

from league.common.forms import CountField
from scoring import Option, Rules

PREFIX = "rule-"


def option_fields(rules: Rules, leave_out: Collection[Option[Any]] = ()) -> dict[str, forms.Field]:
    """Returns a form field for each of a game's options, starting on the value in force."""
    return {
        PREFIX + option.key: _field(option, rules.in_force.get(option.key))
        for option in rules.definition.defaults
        if option not in leave_out
    }


def _field(option: Option[Any], initial: str | None) -> forms.Field:
    if option.longest:
        return forms.CharField(
            label=option.label, max_length=option.longest, initial=initial, required=False
        )
    if option.span is None:
        choices = list(option.choices.items())
        return forms.ChoiceField(
            label=option.label,
            choices=choices,
            initial=initial,
            required=False,
            widget=forms.RadioSelect,
        )
    return CountField(
        label=option.label,
        min_value=option.span[0],
        max_value=option.span[-1],
        initial=initial,
        required=False,
        help_text=option.blank,
    )


def chosen_rules(preset: Rules, answers: Mapping[str, Any]) -> Rules:
    """Returns `preset` with the options that a form's answers change."""
    given = {
        name.removeprefix(PREFIX): str(answer)
        for name, answer in answers.items()
        if name.startswith(PREFIX) and answer not in (None, "")
    }
    return preset.with_options(
        {key: text for key, text in given.items() if text != preset.in_force.get(key)}
    )
