from django.urls import include, path

from league.sheets.downloads import views

downloads = [
    path("", views.downloads, name="downloads"),
    path("season.xlsx", views.whole_workbook, name="download-workbook"),
    path("move-logs.zip", views.move_logs, name="download-logs"),
    path("<slug:sheet>.csv", views.one_sheet, name="download-csv"),
]

urlpatterns = [path("leagues/<slug:league>/<slug:season>/downloads/", include(downloads))]
