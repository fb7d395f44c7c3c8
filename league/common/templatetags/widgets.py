"""The parts of a form's boxes that are too many to leave to a template."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.utils.formats import localize
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def as_options(options: Iterable[Mapping[str, Any]]) -> SafeString:
    """A drop-down's choices. A paper card has a whole squad in each of its boxes."""
    parts = (
        (each["value"], flatatt(each["attrs"]) if each["attrs"] else "", localize(each["label"]))
        for each in options
    )
    return format_html_join("", '\n  <option value="{}"{}>{}</option>', parts)
