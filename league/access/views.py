"""The pages for signing in and out."""

from http import HTTPStatus

from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from league.access.forms import PasswordSignInForm, PastedLinkForm, RecoveryForm
from league.access.operations import find_link, recover_account, use_link
from league.access.sessions import sign_phone_in
from league.access.throttle import from_one_address


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sign_in(request: HttpRequest, secret: str) -> HttpResponse:
    """Show a button that signs in. Opening the link must not, as chat apps preview links."""
    link = find_link(secret)
    if link is None or (request.method == "POST" and not use_link(link)):
        return render(request, "access/dead_link.html", status=404)
    if request.method == "POST":
        sign_phone_in(request, link.account)
    if request.user == link.account:
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "access/sign_in.html", {"link": link})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sign_in_help(request: HttpRequest) -> HttpResponse:
    form = PastedLinkForm(request.POST or None)
    if form.is_valid():
        return redirect(form.cleaned_data["link"])
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "access/help.html", {"form": form}, status=status)


@sensitive_post_parameters()
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def password_sign_in(request: HttpRequest) -> HttpResponse:
    form = PasswordSignInForm(request, request.POST or None)
    if form.attempt(lambda: sign_phone_in(request, form.get_user())):
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "access/password.html", {"form": form}, status=form.status)


@sensitive_post_parameters()
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request.POST or None)

    def sign_in_by_code() -> None:
        with from_one_address(request):
            sign_phone_in(request, recover_account(**form.cleaned_data))

    if form.attempt(sign_in_by_code):
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "access/recover.html", {"form": form}, status=form.status)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("home")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "access/stale_form.html", status=403)
