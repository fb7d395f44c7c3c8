"""The addresses of the pages for links, secretaries, passwords and confirming cards."""

from django.urls import include, path

from league.clubs import views

office_pages = [
    path("links/", views.links, name="captain-links"),
    path("links/restored/", views.restored_links, name="restored-links"),
    path("links/<int:role_id>/revoke/", views.revoke, name="revoke-link"),
    path("teams/<slug:team>/link/", views.new_link, name="captain-link"),
    path("secretaries/", views.secretaries, name="secretaries"),
    path("secretaries/<int:role_id>/", views.secretary, name="edit-secretary"),
    path("confirming/", views.confirming, name="confirming"),
    path("password/", views.password, name="set-password"),
]

urlpatterns = [path("office/<slug:league>/", include(office_pages))]
