from django.urls import include, path

from league.office.signing_in import captains, landing, passwords, recovery_code, secretaries

pages = [
    path("links/", captains.links, name="captain-links"),
    path("links/restored/", secretaries.restored_links, name="restored-links"),
    path("links/<int:role_id>/revoke/", captains.revoke, name="revoke-link"),
    path("teams/<slug:team>/link/", captains.new_link, name="captain-link"),
    path("secretaries/", secretaries.secretaries, name="secretaries"),
    path("secretaries/<int:role_id>/", secretaries.secretary, name="edit-secretary"),
    path("password/", passwords.password, name="set-password"),
    path("recovery-code/", recovery_code.recovery_code, name="recovery-code"),
]

urlpatterns = [
    path("me/", landing.my_home, name="my-home"),
    path("office/<slug:league>/", include(pages)),
]
