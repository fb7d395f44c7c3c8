"""Cached `{% url %}` and `{% include %}`, for pages that are rendered after every result."""

from dataclasses import fields, is_dataclass
from functools import lru_cache

from django import template
from django.db.models import Model
from django.template.loader import render_to_string
from django.urls import reverse

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=8192)
def address(name: str, *arguments: str | int) -> str:
    """`{% url %}`, remembered."""
    return reverse(name, args=arguments)


@register.simple_tag
@lru_cache(maxsize=8192, typed=True)  # a page with more pieces than this would find none kept
def piece(template_name: str, **values: object) -> str:
    """`{% include ... only %}`, remembered by all that it is given, so it is never out of date."""
    _require_plain(tuple(values.values()))
    return render_to_string(template_name, values)


def _require_plain(value: object) -> None:
    if isinstance(value, Model):
        raise TypeError(f"A piece cannot show {value!r}: a model equals its older self.")
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    for each in value if isinstance(value, tuple) else ():
        _require_plain(each)
