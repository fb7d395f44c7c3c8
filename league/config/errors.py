"""The pages for a request that went wrong. None of them needs the database."""

import sys
from http import HTTPStatus
from wsgiref.types import StartResponse

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from league.common.outages import DISK_FULL, known_damage, note_if_damage, outage

RETRY_SECONDS = 30
BUSY = "The site is too busy."


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django calls a session that could not be saved a bad request, whatever the cause.
    if cause := outage(exception):
        return _unavailable(cause)
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return _too_large()
    wrong_name = isinstance(exception, DisallowedHost)
    return _page(HTTPStatus.BAD_REQUEST, right_address=wrong_name and settings.SITE_URL)


def server_error(request: HttpRequest) -> HttpResponse:
    note_if_damage(sys.exception())
    cause = outage(sys.exception())
    return _unavailable(cause) if cause else _page(HTTPStatus.INTERNAL_SERVER_ERROR)


def too_busy(start: StartResponse) -> HttpResponse:
    """The WSGI answer to a request that is turned away before it reaches Django."""
    response = _unavailable(BUSY)
    response.headers["Content-Length"] = len(response.content)
    start(f"{response.status_code} {response.reason_phrase}", list(response.items()))
    return response


def _too_large() -> HttpResponse:
    return _page(
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
        upload_mb=settings.LARGEST_REQUEST // 2**20,
        text_mb=settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20,
        fields=settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
    )


def _unavailable(cause: str) -> HttpResponse:
    response = _page(
        HTTPStatus.SERVICE_UNAVAILABLE,
        disk_is_full=cause == DISK_FULL,
        is_busy=cause == BUSY,
        is_damaged=bool(known_damage()),
    )
    response.headers["Retry-After"] = RETRY_SECONDS
    return response


def _page(status: HTTPStatus, **context: object) -> HttpResponse:
    page = render_to_string(f"{status.value}.html", context)
    return HttpResponse(page, status=status, headers={"Cache-Control": "no-store"})
