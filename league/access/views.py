from django.conf import settings
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from league.access.links import account_for


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sign_in(request: HttpRequest, secret: str) -> HttpResponse:
    """Only the button signs in: a chat app's preview opens the link before its owner does."""
    account = account_for(secret)
    if account is None:
        return render(request, "access/dead_link.html", status=404)
    if request.method == "POST":
        login(request, account)
    if request.user == account:
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "access/sign_in.html", {"account": account})


@require_safe
def sign_in_help(request: HttpRequest) -> HttpResponse:
    return render(request, "access/help.html")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("home")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "access/stale_form.html", status=403)
