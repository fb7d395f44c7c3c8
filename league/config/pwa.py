"""The manifest, icon and service worker, for the home screen and for use with no signal."""

import json
from pathlib import Path

from django.conf import settings
from django.core.validators import slug_re
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from league.common.release import release

WORKER = "service-worker.js"
FOR_CARDS = ("offline/", "forms.js", "keypad.js", "pages.js", "taps.js")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, as a worker looks after only the addresses below its own."""
    folder = Path(settings.STATICFILES_DIRS[0])
    names = [path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*.*"))]
    needed = [name for name in names if name.endswith((".css", ".js", ".svg")) and name != WORKER]
    for_cards = [name for name in needed if name.startswith(FOR_CARDS)]
    for_all = [name for name in needed if name not in for_cards]
    site = {
        "release": release(),
        "files": list(map(static, [*for_all, "django_htmx/htmx-2.min.js"])),
        "cardFiles": list(map(static, for_cards)),
        "noSignal": reverse("no-signal"),
    }
    code = (folder / WORKER).read_text(encoding="utf-8")
    return HttpResponse(f"const SITE = {json.dumps(site)};\n{code}", "text/javascript")


@require_safe
@cache_control(max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    """It opens at the page that asked for it: a league's table, or a captain's card."""
    league = request.GET.get("league", "")
    start = reverse("league", args=[league]) if slug_re.match(league) else reverse("my-home")
    details = {
        "name": "Chipout",
        "start_url": start,
        "scope": "/",
        "display": "standalone",
        "theme_color": "#12402b",
        "background_color": "#f5efdc",
        "icons": [
            {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
            for size in (192, 512)
        ],
    }
    return JsonResponse(details, content_type="application/manifest+json")


@require_safe
@cache_control(max_age=24 * 60 * 60)
def favicon(request: HttpRequest) -> HttpResponse:
    """A browser asks for this when it shows a picture or a PDF, which cannot name an icon."""
    return redirect(static("icon-192.png"))
