"""The parts of a form's boxes that are too many to leave to a template."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import template
from django.utils.formats import localize
from django.utils.html import conditional_escape, format_html_join
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.filter
def as_attributes(attrs: Mapping[str, Any]) -> SafeString:
    """A box's attributes, in the order given. A paper card has dozens of boxes, each with many."""
    parts = (
        f" {name}" if value is True else f' {name}="{conditional_escape(value)}"'
        for name, value in attrs.items()
        if value is not False
    )
    return mark_safe("".join(parts))


@register.filter
def as_options(options: Iterable[Mapping[str, Any]]) -> SafeString:
    """A drop-down's choices, which may be every player or every time zone."""
    parts = (
        (each["value"], as_attributes(each["attrs"]), localize(each["label"])) for each in options
    )
    return format_html_join("", '\n  <option value="{}"{}>{}</option>', parts)
