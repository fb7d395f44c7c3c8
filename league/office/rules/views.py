"""The whole draft on one page, and the check before it is saved."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.clubs.guard import locks_for_itself, office_page
from league.common.errors import Refusal
from league.office.rules import drafts, wording
from league.office.rules.effects import effects_of
from league.office.rules.forms import DraftForm
from league.office.setup.progress import is_setting_up
from league.seasons.guard import season_view
from league.seasons.models import Season


@season_view
def overview(request: HttpRequest, season: Season) -> HttpResponse:
    """Its one action is to throw the draft away."""
    form = DraftForm(drafts.draft_of(season), request.POST or None)
    if form.attempt(lambda: drafts.keep_draft(season, season.rulebook, by=request.user)):
        return redirect(request.path)
    return overview_page(request, season, form)


def overview_page(request: HttpRequest, season: Season, form: DraftForm) -> HttpResponse:
    draft, card = form.draft, form.draft.format
    counted = {key for table in draft.tables for key in table.sections}
    sections = [
        {
            "name": section.name,
            "counted": section.key in counted,
            "walkover": wording.walkover_words(card, section),
            "runs": [
                (index, run, wording.run_words(run), wording.house_rules(run))
                for index, run in enumerate(card.games)
                if run.section == section.key
            ],
        }
        for section in card.sections
    ]
    tables = [
        {
            "name": table.name,
            "rules": [wording.table_words(draft, table), wording.tie_break_words(table)],
            "earnings": list(wording.earnings(draft, table)),
        }
        for table in draft.tables
    ]
    changed = draft != season.rulebook
    return office_page(
        request,
        season.league,
        "office/rules/rules.html",
        form=form,
        sections=sections,
        tables=tables,
        changed=changed,
        must_check=changed and drafts.has_results(season),
        saved="saved" in request.GET and not changed,
    )


@season_view
@locks_for_itself
def check(request: HttpRequest, season: Season) -> HttpResponse:
    league, draft = season.league, drafts.draft_of(season)
    form = DraftForm(draft, request.POST or None)
    rules_page = reverse("edit-rules", args=[league.slug])
    if form.attempt(lambda: drafts.adopt_draft(season, by=request.user)):
        setting_up = is_setting_up(league)
        return redirect("set-up", league.slug) if setting_up else redirect(f"{rules_page}?saved")
    if draft == season.rulebook:
        return redirect(rules_page)
    old, new = wording.statements(season.rulebook), wording.statements(draft)
    try:
        effects, refusal = effects_of(season, draft), None
    except Refusal as error:
        effects, refusal = None, error
    return office_page(
        request,
        season.league,
        "office/rules/check.html",
        form=form,
        dropped=[line for line in old if line not in new],
        added=[line for line in new if line not in old],
        new_card=draft.format.games != season.rulebook.format.games,
        effects=effects,
        refusal=refusal,
    )
