"""The league's own pages, its badge and its PDFs, each for those who may read it."""

from collections.abc import Callable
from http import HTTPStatus

from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers, get_conditional_response
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from league.about.markdown import formatted
from league.about.models import Document
from league.clubs.models import League
from league.common.versions import live_file, live_page
from league.seasons import diary
from league.seasons.models import Season
from league.tables.pages import Context, current_season
from league.tables.picture import draw_banner

YEAR_SECONDS = 365 * 24 * 60 * 60


def _is_insider(request: HttpRequest, league: League) -> bool:
    """Whether this is one of the league's captains, or its secretary or treasurer."""
    return request.user.is_authenticated and (
        league.all_roles().filter(account=request.user.pk, account__is_active=True).exists()
    )


def _show(
    request: HttpRequest,
    template: str,
    season: Season,
    insider: bool,
    context: Callable[[], Context],
) -> HttpResponse:
    """What an insider is shown is kept in no cache, here or anywhere else."""
    league = season.league
    common = {"league": league, "season": season, "today": league.today(), "insider": insider}
    if insider:
        response = render(request, template, common | context())
        add_never_cache_headers(response)
        return response
    version = (league.token, season.pk, league.today(), league.night())
    return live_page(request, template, version, lambda: common | context())


def _not_here(request: HttpRequest, season: Season) -> HttpResponse:
    """The same for what is missing as for what is private, so that no title can be guessed."""
    context = {"league": season.league, "season": season}
    response = render(request, "about/not_here.html", context, status=HTTPStatus.NOT_FOUND)
    add_never_cache_headers(response)
    return response


@require_safe
def about(request: HttpRequest, league: str) -> HttpResponse:
    season = current_season(league)
    found = season.league
    insider = _is_insider(request, found)

    def context() -> Context:
        pages = found.pages.all() if insider else found.pages.filter(captains_only=False)
        readable = None if insider else Q(documents__captains_only=False)
        counted = pages.defer("text").annotate(pdfs=Count("documents", filter=readable))
        return {
            "pages": list(counted.order_by("place", "id")),
            "events": diary.to_come(season),
            "officers": list(found.officers.filter(erased=False)),
        }

    return _show(request, "about/about.html", season, insider, context)


@require_safe
def page(request: HttpRequest, league: str, page: str) -> HttpResponse:
    season = current_season(league)
    insider = _is_insider(request, season.league)
    found = season.league.pages.filter(slug=page).first()
    if found is None or (found.captains_only and not insider):
        return _not_here(request, season)

    def context() -> Context:
        documents = [each for each in found.documents.all() if insider or each.is_public]
        return {"page": found, "text": formatted(found.text), "documents": documents}

    return _show(request, "about/page.html", season, insider, context)


@require_safe
def document(request: HttpRequest, league: str, document_id: int) -> HttpResponse:
    """Always a download, so that nothing in the file can run as one of this site's pages."""
    season = current_season(league)
    ours = Document.objects.filter(page__league=season.league).select_related("page")
    found = ours.filter(pk=document_id).first()
    if found is None or not (found.is_public or _is_insider(request, season.league)):
        return _not_here(request, season)
    name = f"{slugify(found.title) or 'document'}.pdf"
    etag = f'W/"{season.league.token}-{found.pk}"'
    response = get_conditional_response(request, etag=etag) or HttpResponse(
        bytes(found.pdf), "application/pdf"
    )
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    if found.is_public:
        response["Cache-Control"], response["ETag"] = "no-cache, public", etag
    else:
        add_never_cache_headers(response)
    return response


@require_safe
def badge(request: HttpRequest, league: str) -> HttpResponse:
    """Pages ask for it by its version, so a phone fetches each badge once."""
    found = get_object_or_404(League, slug=league)
    if (png := found.badge_png()) is None:
        raise Http404
    is_current = request.GET.get("v") == found.badge_version
    keep = f"max-age={YEAR_SECONDS}, immutable" if is_current else "no-cache"
    return HttpResponse(png, "image/png", headers={"Cache-Control": f"public, {keep}"})


@require_safe
def picture(request: HttpRequest, league: str) -> HttpResponse:
    """The league's name and badge, for the preview of a shared link."""
    found = get_object_or_404(League, slug=league)
    version = (found.name, found.badge_version)
    return live_file(
        request, "image/png", version, lambda: draw_banner(found.name, found.badge_png())
    )
