"""Versions and ETags: public pages and files are built once for each version, then cached.

A version is a digest of all that the thing depends on, chiefly tokens from the database. It is the
ETag, and what an open page polls with, so nothing is ever invalidated. Read the tokens before the
data that they stand for, so that a page is never older than its version.
"""

import gzip
import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from contextlib import nullcontext
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response
from django.utils.text import compress_string

from league.common.http import is_htmx, nothing_new, public_address
from league.common.release import release
from league.common.tokens import digest

KEEP_SECONDS = 24 * 60 * 60

_being_built: dict[str, Future[bytes]] = {}  # by version
_heavy_build = threading.Lock()


def version_of(*depends_on: object) -> str:
    """A short digest of these values and of the code. Each needs a `repr` that shows its value."""
    return digest((release(), depends_on))


def live_page(
    request: HttpRequest,
    template: str,
    depends_on: Iterable[object],
    context: Callable[[], Mapping[str, Any]],
    *,
    same_for_all: bool = False,
) -> HttpResponse:
    """Serve a page, and render it only if something in `depends_on` has changed.

    htmx gets the template's `live` partial, and polls with `?seen=<version>`: quickly if the
    context sets `in_play`. A page that is the `same_for_all` never looks at who is signed in.
    """
    reader = None if same_for_all else request.user.pk
    address = public_address(request, request.path)
    version = version_of(address, reader, *depends_on)
    partial = is_htmx(request)
    if partial and request.GET.get("seen") == version:
        return nothing_new()

    def render() -> str:
        values = {"in_play": False, "live_query": "", **context(), "version": version}
        return render_to_string(f"{template}#live" if partial else template, values, request)

    tag = f"{version}-live" if partial else version
    headers = {
        "Cache-Control": f"no-cache, {'private' if reader else 'public'}",
        "Vary": "HX-Request, Accept-Encoding",
    }

    def body() -> bytes:
        query = [item for item in request.GET.items() if item[0] != "seen"]
        return build_once(version_of(address, query, reader, partial), tag, render)

    return _serve(request, tag, headers, body)


def live_file(
    request: HttpRequest,
    content_type: str,
    depends_on: Iterable[object],
    build: Callable[[], str | bytes],
    *,
    choices: Iterable[str] = (),
    heavy: bool = True,
) -> HttpResponse:
    """Serve a feed, picture or download, which is the same whoever asks.

    The query string is ignored. Pass what it selects as `choices`, once they are known to exist.
    """
    name = version_of(request.path, *choices)
    version = version_of(name, *depends_on)
    headers = {"Cache-Control": "no-cache, public", "Vary": "Accept-Encoding"}

    def body() -> bytes:
        return build_once(name, version, build, heavy=heavy)

    return _serve(request, version, headers, body, content_type)


def build_once(
    name: str, version: str, build: Callable[[], str | bytes], *, heavy: bool = False
) -> bytes:
    """What `build` gives, gzipped. Of several requests for a version, one builds and the rest wait.

    It replaces the last version built under this `name`. `heavy` builds take turns, so together
    they need no more memory than the largest. `serve` limits how many requests can be waiting here.
    """
    packed: bytes | None = cache.get(f"body:{version}")
    if packed:
        return packed
    ours: Future[bytes] = Future()
    first = _being_built.setdefault(version, ours)
    if first is ours:
        try:
            with _heavy_build if heavy else nullcontext():
                # Another request may have finished it since the first look.
                ours.set_result(cache.get(f"body:{version}") or _keep(name, version, build()))
        except BaseException as error:
            ours.set_exception(error)
        finally:
            del _being_built[version]
    return first.result()


def _keep(name: str, version: str, body: str | bytes) -> bytes:
    """Cache a body gzipped, with random padding as Django's middleware adds, and give it back."""
    plain = body.encode() if isinstance(body, str) else body
    packed = compress_string(plain, max_random_bytes=GZipMiddleware.max_random_bytes)
    if outdated := cache.get(f"latest:{name}"):
        cache.delete(f"body:{outdated}")
    cache.set_many({f"body:{version}": packed, f"latest:{name}": version}, KEEP_SECONDS)
    return packed


def _serve(
    request: HttpRequest,
    version: str,
    headers: Mapping[str, str],
    packed: Callable[[], bytes],
    content_type: str | None = None,
) -> HttpResponse:
    etag = f'W/"{version}"'
    response = get_conditional_response(request, etag=etag)
    if response is None:
        body = packed()
        if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            response = HttpResponse(body, content_type, headers={"Content-Encoding": "gzip"})
        else:
            response = HttpResponse(gzip.decompress(body), content_type)
    for header, value in {**headers, "ETag": etag}.items():
        response[header] = value
    return response
