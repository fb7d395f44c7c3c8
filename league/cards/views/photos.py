from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from league.cards.forms import PhotoForm
from league.cards.models import Card
from league.cards.photos import attach_photo, remove_photo
from league.cards.views.guard import card_context, card_view
from league.clubs.permissions import may_act_for


@require_http_methods(["GET", "HEAD", "POST"])
@card_view
def photos(request: HttpRequest, card: Card) -> HttpResponse:
    form = PhotoForm(request.POST, request.FILES) if request.method == "POST" else PhotoForm()
    if form.attempt(lambda: attach_photo(card, form.cleaned_data["photo"], by=request.user)):
        return redirect(request.path)
    context = card_context(card) | {
        "form": form,
        "photos": card.photos.defer("jpeg").select_related("author"),
        "is_secretary": may_act_for(request.user, card.match.league),
    }
    return render(request, "cards/photos.html", context, status=form.status)


@require_http_methods(["GET", "HEAD", "POST"])
@card_view
def photo(request: HttpRequest, card: Card, photo_id: int) -> HttpResponse:
    """A POST removes it."""
    found = get_object_or_404(card.photos, pk=photo_id)
    if request.method != "POST":
        return HttpResponse(bytes(found.jpeg), "image/jpeg")
    remove_photo(found, by=request.user)
    return redirect("card-photos", card.pk)
