from functools import lru_cache

from django import template
from django.urls import reverse

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=8192)
def address(name: str, *arguments: str | int) -> str:
    """`{% url %}`, remembered: for the public pages that are drawn again after every entry."""
    return reverse(name, args=arguments)
