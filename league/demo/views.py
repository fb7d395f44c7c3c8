"""The views that sign a visitor in to the demo, and delete it."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import logout
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from league.access.sessions import sign_phone_in
from league.clubs.decorators import form_page, office_page, secretary_view
from league.clubs.models import League
from league.clubs.permissions import role_of
from league.demo.tonight import ROLES, demo_account
from league.office.setup import delete_demo


@require_POST
@csrf_exempt  # a token would put a cookie on the public page, so the origin is checked instead
def sign_in_as(request: HttpRequest, role: str) -> HttpResponse:
    origin = request.headers.get("Origin")
    if origin and origin != settings.SITE_URL and urlsplit(origin).netloc != request.get_host():
        raise PermissionDenied("Use the buttons on the demo's own home page.")
    if role not in ROLES:
        raise Http404
    real = role_of(request.user)
    if real and not real.league.is_demo and "sure" not in request.POST:
        return render(request, "demo/leave_for_demo.html", {"real": real})
    sign_phone_in(request, demo_account(get_object_or_404(League, is_demo=True), role))
    return redirect("my-home")


@form_page
@secretary_view
def delete(request: HttpRequest, league: League) -> HttpResponse:
    if not league.is_demo:
        raise Http404
    if request.method != "POST":
        return office_page(request, league, "demo/delete_demo.html")
    delete_demo(league, by=request.user)
    logout(request)
    return redirect("home")
