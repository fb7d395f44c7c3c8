"""The host's page, what its buttons do, and the health check."""

import shutil
import socket
import tempfile
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Prefetch
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from league import __version__
from league.access.hosts import claim_site, unclaimed_account
from league.access.operations import new_link, secret_for_form
from league.access.sessions import change_account, sign_phone_in
from league.access.throttle import from_one_address
from league.clubs.decorators import chosen, form_page, posted, saved
from league.clubs.models import League, Role
from league.common.errors import Refusal
from league.common.http import qr_code
from league.common.release import release
from league.host import health, operations
from league.host.forms import ClaimForm, TestEmailForm
from league.transfer import offsite
from league.transfer.backups import take_backup

FAULTS_SHOWN = 10


def host_view(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Let in the host alone, and give a refusal a page of its own."""

    @login_required(redirect_field_name=None)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        operations.require_host(request.user)
        try:
            return view(request, **kwargs)
        except Refusal as refusal:
            return render(request, "host/refused.html", {"refusal": refusal}, status=refusal.status)

    @never_cache
    @wraps(view)
    def unless_unclaimed(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        return redirect("claim-site") if unclaimed_account() else guarded(request, **kwargs)

    return unless_unclaimed


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    if cause := health.why_saving_fails():
        return HttpResponse(f"{cause}\n", "text/plain", HTTPStatus.SERVICE_UNAVAILABLE)
    return HttpResponse("ok\n", "text/plain")


@form_page
@host_view
def home(request: HttpRequest) -> HttpResponse:
    form = TestEmailForm(posted(request) if settings.SENDS_EMAIL else None)
    if form.attempt(lambda: operations.send_test_email(**form.cleaned_data, by=request.user)):
        return saved(
            request, f"{request.path}#e-mail", "The mail server took it. Check that it arrives."
        )
    secretaries = Role.objects.secretaries().select_related("account").order_by("pk")
    leagues = League.objects.annotate(team_count=Count("teams")).order_by("name")
    report = health.report()
    context = {
        "leagues": leagues.prefetch_related(Prefetch("roles", secretaries, "secretaries")),
        "report": report,
        "faults": report.faults[:FAULTS_SHOWN],
        "version": __version__,
        "build": release(),
        "machine": socket.gethostname(),
        "sends_email": settings.SENDS_EMAIL,
        "form": form,
    }
    return render(request, "host/home.html", context, status=form.status)


@sensitive_post_parameters()
@never_cache
@form_page
def claim(request: HttpRequest) -> HttpResponse:
    form = ClaimForm(posted(request))

    def sign_in_by_phrase() -> str:
        with from_one_address(request):
            account = claim_site(form.cleaned_data["phrase"])
        sign_phone_in(request, account)
        return new_link(account, request.build_absolute_uri("/"))

    if form.attempt(sign_in_by_phrase):
        return _show_link(request, "own", form.outcome)
    if not form.is_bound and not unclaimed_account():
        return redirect("host")
    return render(request, "host/claim.html", {"form": form}, status=form.status)


@require_POST
@host_view
def new_league_link(request: HttpRequest) -> HttpResponse:
    return _show_link(request, "new-league", operations.invite_new_league(**_link_terms(request)))


@require_POST
@host_view
def secretary_link(request: HttpRequest, league: str) -> HttpResponse:
    found = get_object_or_404(League, slug=league)
    role_id = chosen(request.POST, "role") if "role" in request.POST else None
    link = operations.let_secretary_in(found, role_id, **_link_terms(request))
    return _show_link(request, "secretary", link, found.name)


@require_POST
@host_view
def replace_link(request: HttpRequest) -> HttpResponse:
    account, link = operations.replace_host(**_link_terms(request))
    change_account(request, account)
    return _show_link(request, "own", link)


@require_safe
@host_view
def download_backup(request: HttpRequest) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with tempfile.TemporaryDirectory(prefix="chipout-") as folder:
        take_backup(backup := Path(folder) / "site.backup")
        with backup.open("rb") as taken:
            shutil.copyfileobj(taken, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"chipout-{timezone.localdate()}.backup")


@require_POST
@host_view
def download_recovery_file(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, "chipout-recovery.conf")}
    return HttpResponse(offsite.take_recovery_file(), "application/octet-stream", headers=headers)


def _link_terms(request: HttpRequest) -> dict[str, Any]:
    site = request.build_absolute_uri("/")
    return {"site": site, "secret": secret_for_form(request), "by": request.user}


def _show_link(request: HttpRequest, kind: str, link: str, league_name: str = "") -> HttpResponse:
    """Not a redirect: the link would have to be stored to outlast one."""
    context = {"kind": kind, "link": link, "code": qr_code(link), "league_name": league_name}
    return render(request, "host/link.html", context)
