"""The page for moving a match, and the page for the nights on which a pub is closed."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from league.cards.permissions import card_is_sent, require_card_signer
from league.clubs.decorators import chosen, form_page, office_page, save_once
from league.common.http import public_address
from league.fixtures.clashes import coming_clashes, free_dates, move_warnings
from league.fixtures.forms import (
    AnswerForm,
    ClosureForm,
    DateForm,
    LinesForm,
    ReopenedForm,
    SwapForm,
    VenueForm,
)
from league.fixtures.models import Closure, Match, Proposal
from league.fixtures.operations import close_pub, reopen_pub
from league.fixtures.values import day
from league.office import rearrangements
from league.office.rearrangements import displaced, night_taken, put_back
from league.seasons.decorators import season_view
from league.seasons.models import Season


@form_page
@never_cache
@login_required(redirect_field_name=None)
def move(request: HttpRequest, match_id: int) -> HttpResponseBase:
    match = _find(request, match_id)
    if request.method != "POST":
        return _page(request, match, LinesForm())
    return save_once(request, match.league, lambda: _save(request, match_id))


def _find(request: HttpRequest, match_id: int) -> Match:
    match = _swapped_already(request, match_id) or get_object_or_404(
        Match.objects.with_league(), pk=match_id
    )
    require_card_signer(request.user, match)
    return match


def _save(request: HttpRequest, match_id: int) -> HttpResponse:
    match = _find(request, match_id)  # again, now that the lock is held
    if match.pk != match_id:
        return _done(request, match, "swap")
    action = request.POST.get("action", "")
    form, operation = _action(request, match, action)
    if form.attempt(lambda: operation(**form.cleaned_data, by=request.user)):
        return _done(request, match, action)
    return _page(request, _find(request, match_id), form)  # as it was before the refused change


def _page(request: HttpRequest, match: Match, form: LinesForm) -> HttpResponse:
    context = _context(request, match) | {"tried": form}
    if form.is_bound:
        context[f"{request.POST['action']}_form"] = form
    return render(request, "office/rearrangements/move.html", context, status=form.status)


def _swapped_already(request: HttpRequest, match_id: int) -> Match | None:
    """Answer a second tap on Swap.

    A swap gives the match a new id, so a second tap on its button comes to the old one.
    """
    try:
        uid = UUID(request.POST.get("uid", ""))
    except ValueError:
        return None
    return Match.objects.with_league().filter(uid=uid).exclude(pk=match_id).first()


def _done(request: HttpRequest, match: Match, action: str) -> HttpResponse:
    """A captain's proposal needs no message, since the page then shows it."""
    is_captain = bool(rearrangements.team_of(request.user, match))
    if action == "decline":
        offer = " You can offer another date below." if is_captain else ""
        messages.success(request, f"You have said no.{offer}")
    elif action == "drop":
        messages.success(request, "The request is cancelled.")
    elif action == "accept" or not is_captain:
        news = "Saved. The fixtures and calendars now show it as above."
        messages.success(request, news, extra_tags="moved")
    return redirect("move-match", match.pk)


def _action(request: HttpRequest, match: Match, name: str) -> tuple[LinesForm, Callable[..., Any]]:
    """The form that was sent, and the operation that takes its answers."""
    data, anyway = request.POST, "anyway" in request.POST
    set_date: Callable[..., Any] = partial(rearrangements.change_date, match, anyway=anyway)
    if rearrangements.team_of(request.user, match):
        set_date = partial(rearrangements.propose_date, match)
    match name:
        case "date":
            return DateForm(data), set_date
        case "postpone":
            return LinesForm(data), partial(set_date, None)
        case "venue":
            return VenueForm(match.league, data), partial(
                rearrangements.change_pub, match, anyway=anyway
            )
        case "swap":
            return SwapForm(data), partial(rearrangements.swap_sides, match, anyway=anyway)
        case "accept" | "decline":
            return AnswerForm(data), partial(
                rearrangements.answer_proposal, match, accept=name == "accept"
            )
        case "drop":
            return AnswerForm(data), partial(rearrangements.drop_proposal, match)
    return LinesForm(), set_date


def _news(request: HttpRequest, match: Match) -> str:
    where = f", at {match.pub}" if match.pub else ""
    change = f"is now on {day(match.date)}{where}" if match.date else "is postponed"
    return f"{match} {change}. {public_address(request, match.get_absolute_url())}"


def _context(request: HttpRequest, match: Match) -> dict[str, Any]:
    team = rearrangements.team_of(request.user, match)
    proposal = Proposal.objects.current().filter(match=match).first()
    context: dict[str, Any] = {
        "league": match.league,
        "season": match.season,
        "match": match,
        "team": team,
        "proposal": proposal,
        "played": card_is_sent(match),
        "barred": team and rearrangements.why_not_propose(match),
        "free_dates": free_dates(match),
        "warnings": [] if team else move_warnings(match, match.date),
        "date_form": DateForm(),
        "news": _news(request, match),
    }
    if team is None:
        context |= {
            "venue_form": VenueForm(match.league, None, initial={"pub": match.venue_id}),
            "swap_form": SwapForm(),
            "no_swap": rearrangements.why_not_swap(match),
            "return_match": rearrangements.return_match(match),
        }
    elif proposal and proposal.team == team:
        wish = f"play {match} on {day(proposal.date)}" if proposal.date else f"postpone {match}"
        link = public_address(request, request.path)
        context["message"] = f"Can we {wish}? Say yes or no here: {link}"
    return context


@season_view
def closures(request: HttpRequest, season: Season) -> HttpResponse:
    """List, add and remove pubs' closures. The query string holds any fixtures in preview."""
    league = season.league
    ours = Closure.objects.filter(pub__league=league).select_related("pub")
    reopened = ReopenedForm(league, request.GET)
    matches = displaced(season, **reopened.cleaned_data) if reopened.is_valid() else []
    if "remove" in request.POST:
        return _remove(request, season, ours.filter(pk=chosen(request.POST, "remove")).first())
    if "put-back" in request.POST:
        wanted = [match for match in matches if str(match.pk) in request.POST.getlist("match")]
        if wanted:
            put_back(season, wanted, reopened.cleaned_data["pub"], by=request.user)
        return redirect(request.get_full_path())
    form = ClosureForm(league, request.POST or None)

    def close() -> None:
        data = form.cleaned_data
        close_pub(data["pub"], data["first"], data["last"] or data["first"], by=request.user)

    if form.attempt(close):
        return redirect(request.get_full_path())
    return office_page(
        request,
        league,
        "office/rearrangements/closures.html",
        form=form,
        closures=ours.filter(last__gte=min(league.night(), season.starts_on)),
        clashes=coming_clashes(season),
        **_offer(reopened, matches),
    )


def _remove(request: HttpRequest, season: Season, closure: Closure | None) -> HttpResponse:
    query = dict(request.GET.lists())
    if closure:
        days = {"pub": closure.pub_id, "first": closure.first, "last": closure.last}
        query |= {f"{ReopenedForm.prefix}-{name}": [str(value)] for name, value in days.items()}
        reopen_pub(closure, by=request.user)
    return redirect(reverse("pub-closures", args=[season.league.slug], query=query))


def _offer(reopened: ReopenedForm, matches: list[Match]) -> dict[str, Any]:
    pub = reopened.cleaned_data.get("pub")
    checked = [(match, night_taken(match, pub)) for match in matches if pub]
    return {
        "reopened": pub,
        "can_return": [match for match, warnings in checked if not warnings],
        "cannot_return": [(match, warnings) for match, warnings in checked if warnings],
    }
