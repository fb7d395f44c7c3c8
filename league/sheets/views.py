"""The secretary's pages for bringing a spreadsheet in."""

from functools import partial
from http import HTTPStatus
from typing import Any, cast

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from league.clubs.decorators import (
    form_page,
    locks_for_itself,
    office_page,
    posted,
    save_once,
    secretary_view,
)
from league.clubs.models import League
from league.common.errors import Refusal
from league.fixtures.models import Match, no_result
from league.seasons.decorators import season_view
from league.seasons.models import Entrant, Season
from league.sheets import operations
from league.sheets.findings import Choices, gathered
from league.sheets.forms import PreviewForm, UploadForm
from league.sheets.models import Import
from league.sheets.parse.files import read_sheets
from league.sheets.parse.headings import Kind


@season_view
@locks_for_itself
def upload(request: HttpRequest, season: Season) -> HttpResponse:
    expects = request.GET.get("for", "")
    expects = expects if expects in Kind.values else ""
    form = UploadForm(posted(request), request.FILES or None, initial={"expects": expects})

    def keep() -> HttpResponseBase:
        file, choices = form.given, Choices(form.cleaned_data["expects"])
        read_sheets(file)  # one that cannot be opened is not kept
        waiting = partial(operations.upload, season, file, choices, by=request.user)
        return save_once(request, season.league, lambda: redirect(waiting()))

    if form.attempt(keep):
        return cast(HttpResponse, form.outcome)
    imports = season.imports.defer("data", "journal", "choices")
    return office_page(
        request, season.league, "sheets/upload.html", form=form, expects=expects, imports=imports
    )


@form_page
@secretary_view
@locks_for_itself
def preview(request: HttpRequest, league: League, import_id: int) -> HttpResponse:
    imports = Import.objects.select_related("season__league")
    upload = get_object_or_404(imports, season__league=league, pk=import_id)
    if upload.saved_at:
        return _page(request, upload)
    try:
        shown = operations.preview(upload, by=request.user)
    except Refusal as refusal:
        return _page(request, upload, problems=[refusal], status=refusal.status)
    form = PreviewForm(shown, posted(request))

    def act() -> None:
        operations.choose(upload, choices := form.chosen(), by=request.user)
        # A changed answer changes the reading, so that is shown before it is saved.
        if "version" in request.POST and choices == shown.plan.findings.choices:
            operations.save_import(upload, shown, request.POST["version"], by=request.user)

    if form.attempt(act):
        return redirect(upload)
    if form.status == HTTPStatus.CONFLICT:  # show how things stand now
        shown = operations.preview(upload, by=request.user)
    found = vars(shown.plan.findings)
    said = {kind: gathered(found[kind]) for kind in ("faults", "warnings", "left_out")}
    return _page(request, upload, "preview", form=form, preview=shown, **said)


@require_POST
@secretary_view
def undo(request: HttpRequest, league: League, import_id: int, redo: bool = False) -> HttpResponse:
    """Take an import back or, to `redo` it, bring its file in for a new preview."""
    upload = get_object_or_404(Import, season__league=league, pk=import_id)
    try:
        if redo:
            choices = Choices.from_data(upload.choices)
            return redirect(operations.upload(upload.season, upload.file, choices, by=request.user))
        operations.undo_import(upload, by=request.user)
    except Refusal as refusal:
        return _page(request, upload, problems=[refusal], status=refusal.status)
    return redirect(upload)


@require_safe
@season_view
def season_started(request: HttpRequest, season: Season) -> HttpResponse:
    matches = Match.objects.filter(competition__in=season.divisions())
    entrants = Entrant.objects.filter(competition__in=season.divisions())
    return office_page(
        request,
        season.league,
        "sheets/season_started.html",
        teams=entrants.count(),
        matches=matches.count(),
        to_come=matches.filter(no_result(), date__gte=season.league.night()).count(),
        results=matches.filter(card__sent_at__isnull=False).count(),
        carried=entrants.exclude(carried_forward=None).count(),
        players=season.registrations.count(),
    )


def _page(request: HttpRequest, upload: Import, name: str = "saved", **shown: Any) -> HttpResponse:
    """Headed with the import's own season, which may not be the current one."""
    shown |= {"season": upload.season, "upload": upload}
    return office_page(request, upload.season.league, f"sheets/{name}.html", **shown)
