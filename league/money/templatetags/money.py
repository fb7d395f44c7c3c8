"""Shows amounts of money in templates."""

from django import template

from league.money.amounts import plain_amount
from league.money.models import Book

register = template.Library()
register.filter("plain_amount", plain_amount)


@register.filter
def money(pence: int, book: Book) -> str:
    return book.written(pence)
