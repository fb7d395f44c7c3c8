from http import HTTPStatus

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.clubs.models import League


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        League.objects.exists()
    except DatabaseError:
        status = HTTPStatus.SERVICE_UNAVAILABLE
        return HttpResponse("The database does not answer.\n", "text/plain", status)
    return HttpResponse("ok\n", "text/plain")
