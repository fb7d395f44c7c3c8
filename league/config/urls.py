from django.urls import include, path

urlpatterns = [
    path("", include("league.access.urls")),
]
