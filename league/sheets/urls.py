from django.urls import path

from league.sheets import views
from league.sheets.downloads import views as downloads

IMPORT = "office/<slug:league>/import/"
DOWNLOADS = "leagues/<slug:league>/<slug:season>/downloads/"

urlpatterns = [
    path(IMPORT, views.upload, name="import"),
    path(f"{IMPORT}<int:import_id>/", views.preview, name="import-preview"),
    path(f"{IMPORT}<int:import_id>/undo/", views.undo, name="undo-import"),
    path(f"{IMPORT}<int:import_id>/again/", views.undo, {"redo": True}, name="import-again"),
    path("office/<slug:league>/season-started/", views.season_started, name="season-started"),
    path(DOWNLOADS, downloads.downloads, name="downloads"),
    path(f"{DOWNLOADS}season.xlsx", downloads.whole_workbook, name="download-workbook"),
    path(f"{DOWNLOADS}move-logs.zip", downloads.move_logs, name="download-logs"),
    path(f"{DOWNLOADS}<slug:sheet>.csv", downloads.one_sheet, name="download-csv"),
]
