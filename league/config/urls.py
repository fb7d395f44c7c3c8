"""The root addresses, which include each feature's own."""

from django.urls import include, path

from league.config import errors
from league.config.pwa import favicon, manifest, service_worker

handler400 = errors.bad_request
handler500 = errors.server_error

urlpatterns = [
    path("", include("league.about.urls")),  # or `about` would be taken for a season
    # These two next, as they have nearly all the traffic.
    path("", include("league.tables.urls")),
    path("", include("league.cards.urls")),
    path("", include("league.access.urls")),
    path("", include("league.clubs.urls")),
    path("", include("league.fixtures.urls")),
    path("", include("league.cups.urls")),
    path("", include("league.nights.urls")),
    path("", include("league.money.urls")),
    path("", include("league.sheets.urls")),
    path("", include("league.transfer.urls")),
    path("", include("league.office.urls")),
    path("", include("league.demo.urls")),
    path("", include("league.host.urls")),
    path("score/", include("league.scorer.urls")),
    path("service-worker.js", service_worker, name="service-worker"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("favicon.ico", favicon, name="favicon"),
]
