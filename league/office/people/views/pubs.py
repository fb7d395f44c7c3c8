from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from league.clubs.guard import form_page, office_page, posted, secretary_view
from league.clubs.models import League
from league.common.forms import OperationForm
from league.fixtures.forms import WarningForm
from league.office.people.forms import PubForm
from league.office.people.pubs import change_pub, create_pub, delete_pub, has_past, why_pub_stays


class EditPubForm(WarningForm, PubForm):
    correction = forms.BooleanField(
        label="This corrects a mistake",
        help_text="Otherwise past matches keep the old name and address.",
        required=False,
    )


@form_page
@secretary_view
def pubs(request: HttpRequest, league: League) -> HttpResponse:
    form = PubForm(request.POST or None)
    if form.attempt(lambda: create_pub(league, **form.cleaned_data, by=request.user)):
        return redirect(f"{request.path}?saved")
    listed = league.pubs.order_by("name").prefetch_related("teams")
    return office_page(request, league, "office/people/pubs.html", pubs=listed, form=form)


@form_page
@secretary_view
def edit_pub(request: HttpRequest, league: League, pub_id: int) -> HttpResponse:
    pub = get_object_or_404(league.pubs, pk=pub_id)
    listing = reverse("pubs", args=[league.slug])
    form = EditPubForm(posted(request, "save"), initial=forms.model_to_dict(pub))
    if not has_past(pub):
        del form.fields["correction"]
    anyway = "anyway" in request.POST
    if form.attempt(lambda: change_pub(pub, **form.cleaned_data, anyway=anyway, by=request.user)):
        return redirect(f"{listing}?saved")
    deleting = OperationForm(posted(request, "delete"))
    if deleting.attempt(lambda: delete_pub(pub, by=request.user)):
        return redirect(f"{listing}?deleted")
    stays = why_pub_stays(pub)
    return office_page(
        request, league, "office/people/pub.html", pub=pub, stays=stays, form=form, action=deleting
    )
