"""The addresses of the league's own pages, and of the secretary's pages that change them."""

from django.urls import include, path

from league.about.views import office, public

public_pages = [
    path("", public.about, name="about"),
    path("badge", public.badge, name="badge"),
    path("picture.png", public.picture, name="about-picture"),
    path("<int:document_id>.pdf", public.document, name="about-document"),
    path("<slug:page>/", public.page, name="about-page"),
]

office_pages = [
    path("", office.overview, name="edit-about"),
    path("badge/", office.badge, name="edit-badge"),
    path("pages/new/", office.page, name="new-page"),
    path("pages/<int:page_id>/", office.page, name="edit-page"),
    path("committee/new/", office.officer, name="new-officer"),
    path("committee/<int:officer_id>/", office.officer, name="edit-officer"),
    path("diary/new/", office.meeting, name="new-meeting"),
    path("diary/<int:meeting_id>/", office.meeting, name="edit-meeting"),
]

urlpatterns = [
    path("leagues/<slug:league>/about/", include(public_pages)),
    path("office/<slug:league>/about/", include(office_pages)),
]
