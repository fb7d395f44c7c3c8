"""The base form, which runs an operation and shows its refusal, and shared fields."""

from collections.abc import Callable
from copy import copy
from http import HTTPStatus
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.datastructures import MultiValueDict

from league.common.errors import Refusal
from league.common.names import clean_values


class Renderer(TemplatesSetting):
    """Every form shows its labels, help and errors the same way."""

    form_template_name = "common/form.html"
    field_template_name = "common/field.html"
    QUICKER = {
        "django/forms/widgets/text.html": "common/input.html",
        "django/forms/widgets/hidden.html": "common/input.html",
        "django/forms/widgets/select.html": "common/select.html",
    }

    def get_template(self, template_name: str) -> Any:
        return super().get_template(self.QUICKER.get(template_name, template_name))


class CountField(forms.IntegerField):
    """A small whole number. A text box, since a number box changes on a stray scroll."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off", "size": 3})
    default_error_messages = {"required": "Type a number.", "invalid": "Type a whole number."}

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"min_value": 0, "max_value": 9999, **options})


class OperationForm(forms.Form):
    """A form whose answers go to an operation, which may still refuse them."""

    status = HTTPStatus.OK
    outcome: Any = None  # what the operation returned
    refusal_field: str | None = None  # the box that a refusal is shown beside

    def full_clean(self) -> None:
        """Clean every typed text before any field checks it. A password is left as it was typed."""
        data: Any = copy(self.data)
        for name, field in self.fields.items():
            key = self.add_prefix(name)
            if key not in data or isinstance(field.widget, forms.PasswordInput):
                continue
            if isinstance(data, MultiValueDict):
                data.setlist(key, clean_values(data.getlist(key)))
            else:
                data[key] = clean_values(data[key])
        self.data = data
        super().full_clean()

    def attempt(self, operation: Callable[[], object]) -> bool:
        """Run the operation if the form is valid. A refusal becomes one of the form's errors."""
        if not self.is_valid():
            if self.is_bound and self.status == HTTPStatus.OK:
                self.status = HTTPStatus.UNPROCESSABLE_ENTITY
            return False
        try:
            self.outcome = operation()
        except Refusal as refusal:
            self.refuse(refusal)
            self.status = refusal.status
            return False
        return True

    def refuse(self, refusal: Refusal) -> None:
        self.add_error(self.refusal_field, str(refusal))

    def fields_named(self, prefix: str) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(prefix)]

    def all_problems(self) -> list[str]:
        """Every error as text, for a phone's outbox, which has no boxes to show them beside."""
        beside = [
            f"{field.label}: {error}" for field in self.visible_fields() for error in field.errors
        ]
        return [*self.problems(), *beside]

    def problems(self) -> list[str]:
        """The errors that have no box on the screen to sit beside."""
        unseen = [field for field in self.hidden_fields() if field.errors]
        stale = ["That was not saved: the page was out of date. Try again."] if unseen else []
        return [*map(str, self.non_field_errors()), *stale]
