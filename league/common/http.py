"""Responses that suit both htmx and plain browsers, public addresses, and QR codes."""

from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.utils.safestring import SafeString, mark_safe
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")


def is_htmx(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))


def nothing_new() -> HttpResponse:
    """The answer to a poll. A 304 would reach htmx as a 200, and be swapped in again."""
    return HttpResponse(status=HTTPStatus.NO_CONTENT, headers={"Cache-Control": "no-store"})


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    """Send the whole browser there. htmx would follow a plain redirect inside the page."""
    return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)


def page_or_part(
    request: HttpRequest,
    page: str,
    part: str,
    context: Mapping[str, Any],
    status: int = HTTPStatus.OK,
) -> HttpResponse:
    """Render `part` for htmx, and the whole `page` for anything else."""
    response = render(request, part if is_htmx(request) else page, context, status=status)
    patch_vary_headers(response, ["HX-Request"])
    return response


# Entries that wait in a phone's outbox.


def from_outbox(request: HttpRequest) -> bool:
    return request.method == "POST" and "From-Outbox" in request.headers


def acknowledge(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Name the entry that was posted, so that the phone can forget it.

    A status alone would not do: a pub's wifi can answer 200 too.
    """
    if (entry := request.POST.get("id", "")).replace("-", "").isalnum() and entry.isascii():
        response["Entry-Received"] = entry
    return response


def page_receipt(request: HttpRequest, page: HttpResponse, problems: Iterable[str]) -> HttpResponse:
    """Acknowledge an entry made on a page other than a card. The outbox gets the page as JSON."""
    if from_outbox(request):
        page = JsonResponse({"problem": " ".join(problems), "html": page.text})
    return acknowledge(request, page)


# Addresses to hand to someone else.


def public_address(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def qr_code(address: str) -> SafeString:
    parts = urlsplit(address)
    if settings.SHARED_ADDRESS and parts.hostname in LOOPBACK_HOSTS:  # which no phone can reach
        site = urlsplit(settings.SHARED_ADDRESS)
        address = parts._replace(scheme=site.scheme, netloc=site.netloc).geturl()
    # The drawing holds only the code's squares, none of the address's text.
    code = segno.make_qr(address)
    return mark_safe(code.svg_inline(light="#fff", omitsize=True, svgclass="qr", lineclass=None))
