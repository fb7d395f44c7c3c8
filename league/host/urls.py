"""The addresses of the host's page, and of the health check."""

from django.urls import path

from league.host import views

urlpatterns = [
    path("host/", views.home, name="host"),
    path("host/claim/", views.claim, name="claim-site"),
    path("host/new-league/", views.new_league_link, name="host-new-league"),
    path("host/leagues/<slug:league>/", views.secretary_link, name="host-secretary"),
    path("host/replace-link/", views.replace_link, name="host-replace-link"),
    path("host/site.backup", views.download_backup, name="host-backup"),
    path("host/recovery-file/", views.download_recovery_file, name="host-recovery-file"),
    path("healthz", views.healthz, name="health"),
]
