from django.urls import include, path

from league.config import errors
from league.config.health import health
from league.config.installing import manifest, service_worker

handler400 = errors.bad_request
handler500 = errors.server_error

urlpatterns = [
    # These two first, as they have nearly all the traffic.
    path("", include("league.tables.urls")),
    path("cards/", include("league.cards.urls")),
    path("", include("league.access.urls")),
    path("", include("league.cups.urls")),
    path("", include("league.tables.sharing.urls")),
    path("", include("league.sheets.urls")),
    path("", include("league.sheets.downloads.urls")),
    path("", include("league.office.archive.urls")),
    path("", include("league.office.urls")),
    path("score/", include("league.scorer.urls")),
    path("service-worker.js", service_worker, name="service-worker"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("healthz", health, name="health"),
]
