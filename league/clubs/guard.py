"""What the secretary's pages share. Each takes its forms' answers at its own address."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from league.clubs.models import League
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.common.forms import OperationForm

form_page = require_http_methods(["GET", "HEAD", "POST"])


def secretary_view(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Turn a league's slug into the league, for its secretary and nobody else.

    A refusal that the view has no form to show is given a page of its own.
    """

    @never_cache
    @login_required(redirect_field_name=None)
    @wraps(view)
    def guarded(request: HttpRequest, league: str, **kwargs: Any) -> HttpResponseBase:
        found = get_object_or_404(League, slug=league)
        require_secretary(request.user, found)
        try:
            return view(request, found, **kwargs)
        except Refusal as refusal:
            return office_page(
                request, found, "office/refused.html", refusal.status, refusal=refusal
            )

    return guarded


def office_page(
    request: HttpRequest, league: League, template: str, status: int = HTTPStatus.OK, **context: Any
) -> HttpResponse:
    """It takes the status of any form on it that was refused."""
    statuses = [each.status for each in context.values() if isinstance(each, OperationForm)]
    usual = {"league": league, "season": league.seasons.first(), "saved": "saved" in request.GET}
    return render(request, template, usual | context, status=max([status, *statuses]))


def posted(request: HttpRequest, button: str | None = None) -> QueryDict | None:
    """A form's data, if it was sent by that button. Tick boxes alone may send nothing at all."""
    was_sent = button in request.POST if button else request.method == "POST"
    return request.POST if was_sent else None


def chosen(data: QueryDict, key: str) -> int:
    """The id that a button or a link carries."""
    value = data.get(key, "")
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise Http404
    return int(value)
