from django.urls import include, path

urlpatterns = [
    path("", include("league.office.setup.urls")),
    path("", include("league.office.rules.urls")),
    path("", include("league.office.signing_in.urls")),
    path("", include("league.office.scheduling.urls")),
    path("", include("league.office.people.urls")),
    path("", include("league.office.desk.urls")),
    path("", include("league.office.paper.urls")),
    path("", include("league.office.closing.urls")),
    path("", include("league.office.demo.urls")),
]
