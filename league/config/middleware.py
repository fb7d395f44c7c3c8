"""Middleware: repeated polls, the content security policy, and checks on each request."""

from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from django.conf import settings
from django.core.exceptions import BadRequest, MiddlewareNotUsed
from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

GetResponse = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
UNFRAMED = f"{POLICY}; frame-ancestors 'none'"
MOST_REPEATED = 1000


def repeat_polls(get_response: GetResponse) -> GetResponse:
    """Give a visitor's poll the answer that the same one last had, if that `still_holds`.

    Most of a match night's requests are the same few polls. This comes first, so that a repeat
    costs one query, and skips the other middleware and the view. See `tables.pages.repeatable`.
    """
    answers: dict[object, HttpResponse] = {}

    def middleware(request: HttpRequest) -> HttpResponse:
        if not _is_visitors_poll(request):
            return get_response(request)
        # A league's day and night both end on the minute.
        minute = timezone.now().replace(second=0, microsecond=0)
        key = minute, request.path, *map(request.META.get, ("HTTP_HOST", "QUERY_STRING"))
        if (last := answers.get(key)) and vars(last)["still_holds"]():
            return HttpResponse(last.content, status=last.status_code, headers=last.headers)
        response = get_response(request)
        if "still_holds" in vars(response) and response.status_code != HTTPStatus.NOT_MODIFIED:
            if len(answers) >= MOST_REPEATED:
                answers.clear()
            answers[key] = response
        return response

    return middleware


def _is_visitors_poll(request: HttpRequest) -> bool:
    asked = request.META
    return (
        request.method == "GET"
        and asked.get("HTTP_HX_REQUEST") == "true"
        and "gzip" in asked.get("HTTP_ACCEPT_ENCODING", "")
        and settings.SESSION_COOKIE_NAME not in asked.get("HTTP_COOKIE", "")
    )


def content_security_policy(get_response: GetResponse) -> GetResponse:
    """Forbid inline code, other sites' files, and framing unless `xframe_options_exempt`."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        may_be_framed = getattr(response, "xframe_options_exempt", False)
        response.headers["Content-Security-Policy"] = POLICY if may_be_framed else UNFRAMED
        return response

    return middleware


def refuse_null_characters(get_response: GetResponse) -> GetResponse:
    """Answer 400 to an address with a NUL in it, which PostgreSQL cannot search for."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("The address holds a null character.")
        return get_response(request)

    return middleware


def same_database_file(get_response: GetResponse) -> GetResponse:
    """Fail every request once the SQLite file is deleted. SQLite would go on saving to it."""
    path = Path(connection.settings_dict["NAME"])
    if connection.vendor != "sqlite" or (opened := _identity(path)) is None:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        if _identity(path) != opened:
            raise OperationalError(f"{path} has been removed or replaced. Restart Chipout.")
        return get_response(request)

    return middleware


def _identity(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
