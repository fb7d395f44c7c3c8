"""Middleware: the content security policy, and checks on the address and the database's file."""

from collections.abc import Callable
from pathlib import Path

from django.core.exceptions import BadRequest, MiddlewareNotUsed
from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse

GetResponse = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
UNFRAMED = f"{POLICY}; frame-ancestors 'none'"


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
