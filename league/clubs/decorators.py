"""`secretary_view`, and the helpers that all the secretary's pages share."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseRedirect,
    QueryDict,
)
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from league.clubs.models import League
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.common.forms import OperationForm

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

form_page = require_http_methods(["GET", "HEAD", "POST"])


def secretary_view(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Turn a league's slug into the league, for its secretary and nobody else.

    A POST runs under the league's lock, so all that the view reads is up to date, and a double
    tap is done once. A refusal that the view has no form to show is given a page of its own.
    """

    @never_cache
    @login_required(redirect_field_name=None)
    @wraps(view)
    def guarded(request: HttpRequest, league: str, **kwargs: Any) -> HttpResponseBase:
        found = get_object_or_404(League, slug=league)
        require_secretary(request.user, found)
        try:
            if request.method != "POST" or getattr(view, "locks_for_itself", False):
                return view(request, found, **kwargs)
            return save_once(
                request,
                found,
                lambda: view(request, get_object_or_404(League, pk=found.pk), **kwargs),
            )
        except Refusal as refusal:
            return office_page(
                request, found, "clubs/refused.html", refusal.status, refusal=refusal
            )

    return guarded


def locks_for_itself(view: View) -> View:
    """Marks a secretary's view that takes the lock itself, after slow work such as a preview."""
    vars(view)["locks_for_itself"] = True
    return view


@transaction.atomic
def save_once(
    request: HttpRequest, league: League, answer: Callable[[], HttpResponseBase]
) -> HttpResponseBase:
    """Answer under the league's lock. A repeat of this person's last form leads where that did.

    Each drawing of a page has its own CSRF token, so the same answers on a new page are no repeat.
    """
    league.lock()
    if "csrfmiddlewaretoken" not in request.POST:
        return answer()
    files = [(file.name, file.size) for _, each in request.FILES.lists() for file in each]
    sent = repr([request.get_full_path(), list(request.POST.lists()), files])
    form = salted_hmac("form", sent, algorithm="sha256").hexdigest()
    roles = league.all_roles().filter(account=request.user.pk)
    if repeat := roles.filter(last_form=form).first():
        return redirect(repeat.last_form_led_to)
    response = answer()
    if isinstance(response, HttpResponseRedirect):
        roles.update(last_form=form, last_form_led_to=response.url)
    return response


def office_page(
    request: HttpRequest, league: League, template: str, status: int = HTTPStatus.OK, **context: Any
) -> HttpResponse:
    """Render a secretary's page, with the HTTP status of any form on it that was refused."""
    statuses = [each.status for each in context.values() if isinstance(each, OperationForm)]
    usual = {"league": league, "season": context.get("season") or league.seasons.first()}
    return render(request, template, usual | context, status=max([status, *statuses]))


def saved(request: HttpRequest, address: str, message: str = "Saved.") -> HttpResponse:
    """Redirect after a change, with a message for the top of the next office page."""
    messages.success(request, message)
    return redirect(address)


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
