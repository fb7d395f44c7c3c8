"""One tie, for its captains and the secretary: its decider, and what else can be done with it."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from league.cards.permissions import require_card_signer
from league.cards.signatures import side_of
from league.clubs.guard import form_page
from league.common.forms import OperationForm
from league.cups.deciders import decide_tie, why_closed
from league.cups.forms.rounds import DeciderForm
from league.cups.models import Cup
from league.cups.results import TieResult, ties_with_cards


@form_page
@never_cache
@login_required(redirect_field_name=None)
def tie(request: HttpRequest, match_id: int) -> HttpResponse:
    result = TieResult(get_object_or_404(ties_with_cards(), pk=match_id))
    match, by, action = result.match, request.user, request.POST.get("action")
    require_card_signer(by, match)
    cup = Cup.of(match.competition)
    assert cup
    decider = DeciderForm(result, request.POST if action in ("decide", "award") else None)
    undo = OperationForm(request.POST if action == "undo" else None)
    if decider.attempt(
        lambda: decide_tie(match, **decider.cleaned_data, award=action == "award", by=by)
    ) or undo.attempt(lambda: decide_tie(match, None, by=by)):
        return redirect(result.tie)
    speaker = side_of(by, match)
    context = {
        "league": match.league,
        "season": match.season,
        "cup": cup,
        "match": match,
        "result": result,
        "is_secretary": speaker is None,
        "closed": why_closed(result, speaker),
        "decider": decider,
        "undo": undo,
    }
    status = max(decider.status, undo.status)
    return render(request, "cups/tie.html", context, status=status)
