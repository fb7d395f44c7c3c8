"""`treasurer_view` and `book_view`, which guard the book's pages."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from league.clubs.decorators import office_page, save_once
from league.clubs.models import League
from league.clubs.permissions import may_act_for, require_treasurer
from league.common.errors import Refusal
from league.money.models import Book

View = Callable[..., HttpResponseBase]


def treasurer_view(view: View) -> View:
    """As `secretary_view`, but the treasurer is let in too."""

    @never_cache
    @login_required(redirect_field_name=None)
    @wraps(view)
    def guarded(request: HttpRequest, league: str, **kwargs: Any) -> HttpResponseBase:
        found = get_object_or_404(League, slug=league)
        require_treasurer(request.user, found)
        if request.method != "POST":
            return view(request, found, **kwargs)
        try:
            return save_once(request, found, lambda: view(request, found, **kwargs))
        except Refusal as refusal:
            return money_page(request, found, "refused", refusal.status, refusal=refusal)

    return guarded


def book_view(view: View) -> View:
    """Give the view the league's book, or lead to the page that starts one."""

    @treasurer_view
    @wraps(view)
    def with_book(request: HttpRequest, league: League, **kwargs: Any) -> HttpResponseBase:
        if not hasattr(league, "book"):
            return redirect("money-settings", league.slug)
        return view(request, league.book, **kwargs)

    return with_book


def money_page(
    request: HttpRequest, league: League, name: str, status: int = HTTPStatus.OK, **context: Any
) -> HttpResponse:
    book: Book | None = getattr(league, "book", None)
    usual = {"book": book, "is_secretary": may_act_for(request.user, league)}
    return office_page(request, league, f"money/{name}.html", status, **usual | context)
