"""Whether the database is still there, and sound."""

from http import HTTPStatus
from pathlib import Path

from django.core.exceptions import MiddlewareNotUsed
from django.db import Error, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.clubs.models import League
from league.common.outages import known_damage
from league.config.security import GetResponse


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    failing = HTTPStatus.SERVICE_UNAVAILABLE
    try:
        League.objects.exists()
    except Error:
        return HttpResponse("The database does not answer.\n", "text/plain", failing)
    if known_damage():
        return HttpResponse("The database is damaged. Restore a backup.\n", "text/plain", failing)
    return HttpResponse("ok\n", "text/plain")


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
