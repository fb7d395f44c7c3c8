"""What a browser may do with a page, and addresses that no page should see."""

from collections.abc import Callable
from pathlib import Path

from django.core.exceptions import BadRequest, MiddlewareNotUsed
from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse

GetResponse = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
UNFRAMED = f"{POLICY}; frame-ancestors 'none'"


def content_security_policy(get_response: GetResponse) -> GetResponse:
    """Nothing inline and nothing from another site. Only `xframe_options_exempt` can be framed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        may_be_framed = getattr(response, "xframe_options_exempt", False)
        response.headers["Content-Security-Policy"] = POLICY if may_be_framed else UNFRAMED
        return response

    return middleware


def refuse_null_characters(get_response: GetResponse) -> GetResponse:
    """PostgreSQL cannot even search for one. Forms refuse them, but an address meets no form."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("The address holds a null character.")
        return get_response(request)

    return middleware


def same_database_file(get_response: GetResponse) -> GetResponse:
    """SQLite goes on writing to a file that has been deleted, and says that all is saved."""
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
