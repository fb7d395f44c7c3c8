"""Two screens: the dates, and then the preview to publish."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.clubs.guard import form_page, locks_for_itself, secretary_view
from league.clubs.models import League
from league.common.errors import Refusal
from league.common.replies import page_or_part
from league.office.scheduling import describing
from league.office.scheduling.drafting import Draft, draft_fixtures, present_plan
from league.office.scheduling.forms import PlanForm
from league.office.scheduling.publishing import publish_fixtures
from league.office.setup.progress import has_fixtures, is_setting_up
from league.seasons.models import Season

DATES = "office/scheduling/dates.html"


@require_safe
@secretary_view
def dates(request: HttpRequest, league: League) -> HttpResponse:
    if (season := league.seasons.first()) is None:
        return redirect("set-up", league.slug)
    return _dates_page(request, season, _form(request, season))


@form_page
@secretary_view
@locks_for_itself
def preview(request: HttpRequest, league: League) -> HttpResponse:
    """The plan is in the address, so the back button works and nothing is stored until the end."""
    if (season := league.seasons.first()) is None or not request.GET:
        return redirect("make-fixtures", league.slug)
    form, remaking = _form(request, season), has_fixtures(season)
    refusal = None
    if request.method == "POST" and form.is_valid():
        try:
            publish_fixtures(
                season, form.plan(), seen=request.POST.get("seen", ""), by=request.user
            )
        except Refusal as raised:
            refusal = raised
        else:
            if is_setting_up(league):
                return redirect("set-up", league.slug)
            return redirect(f"{reverse('edit-fixtures', args=[league.slug])}?published")
    if not form.attempt(lambda: draft_fixtures(season, form.plan())):
        return _dates_page(request, season, form)
    draft: Draft = form.outcome
    context = {
        "league": league,
        "season": season,
        "draft": draft,
        "remaking": remaking,
        "problems": [refusal] if refusal else [],
        "summary": describing.summary(draft),
        "notes": list(describing.notes(draft)),
        "nights": describing.nights(draft),
        "patterns": describing.patterns(draft),
        "next_seed": draft.plan.seed + 1,
    }
    status = refusal.status if refusal else form.status
    return render(request, "office/scheduling/preview.html", context, status=status)


def _form(request: HttpRequest, season: Season) -> PlanForm:
    sizes = season.divisions().annotate(size=Count("entrants")).values_list("size", flat=True)
    return PlanForm(present_plan(season), max(sizes, default=0), request.GET or None)


def _dates_page(request: HttpRequest, season: Season, form: PlanForm) -> HttpResponse:
    context = {"league": season.league, "season": season, "form": form}
    context["remaking"] = has_fixtures(season)
    return page_or_part(request, DATES, f"{DATES}#weeks", context, form.status)
