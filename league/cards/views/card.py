"""A captain's list of cards, and the card itself with its history and photos."""

from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from league.cards import replacements
from league.cards.card_sheet import CardSheet
from league.cards.confirmation import claim_on
from league.cards.decorators import (
    card_context,
    card_view,
    overruling_context,
    signer_view,
    unless_unchanged,
)
from league.cards.forms import MoveCardForm, PhotoForm, PutBackForm
from league.cards.held_entries import held_entries
from league.cards.history import (
    clear_card,
    history_of,
    is_blank,
    move_card,
    others_on,
    places_to_move_to,
    put_back,
    signature_words,
)
from league.cards.markers import match_being_marked
from league.cards.models import NOTE_LENGTH, Card, CardStatus
from league.cards.night_played import likely_night
from league.cards.permissions import may_sign_card
from league.cards.photos import attach_photo, remove_photo
from league.cards.queries import card_lists, has_token, reread
from league.cards.signatures import last_word, open_disputes, side_of, version, why_locked
from league.clubs.permissions import (
    is_host,
    may_act_for,
    may_start_league,
    role_of,
    treasurers_role,
)
from league.common.http import page_or_part


@require_safe
@never_cache
@login_required(redirect_field_name=None)
def my_home(request: HttpRequest) -> HttpResponse:
    """Where a sign-in link leads: straight to the job that its holder has."""
    role = role_of(request.user)
    if role is None:
        if is_host(request.user):
            return redirect("host")
        if treasurer := treasurers_role(request.user):
            return redirect("money", treasurer.league.slug)
        if may_start_league(request.user):
            return redirect("start-league")
        if match := match_being_marked(request.user):
            return redirect("card", match.pk)
        return redirect("sign-in-help")
    if role.team is None:
        return redirect("office", role.league.slug)
    return redirect(card_lists(role.league, role.team).to_open() or "my-cards")


@require_safe
@never_cache
@login_required(redirect_field_name=None)
def my_cards(request: HttpRequest) -> HttpResponse:
    role = role_of(request.user)
    if role is None or role.team is None:
        return redirect("my-home")
    league = role.league
    context = {
        "league": league,
        "season": league.seasons.first(),
        "team": role.team,
        "cards": card_lists(league, role.team),
    }
    return render(request, "cards/my_cards.html", context)


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    role = role_of(request.user)
    return render(request, "cards/guide.html", {"role": role, "league": role and role.league})


# The card itself. Most taps on it are answered with its changed parts.


def card_page(
    request: HttpRequest, card: Card, status: int = HTTPStatus.OK, **context: Any
) -> HttpResponse:
    match = card.match
    if request.method == "POST":
        card = reread(card)
    # Before the card is read: a captain must never confirm a version newer than the one shown.
    context |= _signing(request, card) if card.sent_at else {}
    shown = (request.POST or request.GET).getlist("shown")
    found = held_entries(card, request.user)
    sheet = CardSheet(
        card, locked=bool(context.get("locked")), held_entries=found, viewer=request.user
    )
    if not shown:
        sheet.read_every_log()
    changes = replacements.unseen(card, request.user)
    role = role_of(request.user)
    context |= card_context(card) | {
        "sheet": sheet,
        "shown": shown,
        "swap": "",
        "to_choose": next((each for each in found if each.may_take), None),
        "about_no_game": [each for each in found if each.game is None],
        "changes": changes,
        "changes_seen": max((change.id for change in changes), default=0),
        "may_sign": may_sign_card(request.user, match),
        "own_team": role and role.team,
        "played_on": likely_night(match),
        # A sent card is still watched while the other captain is likely to be answering it.
        "in_play": not card.sent_at or match.date in match.league.tonight(),
    }
    if not sheet.started and (latest := card.rewrites.last()) and latest.empties:
        context["emptied"] = latest
    return page_or_part(request, "cards/card.html", "cards/card.html#reply", context, status)


def _signing(request: HttpRequest, card: Card) -> dict[str, Any]:
    side, latest = side_of(request.user, card.match), last_word(card)
    is_sender = side is not None and side == card.sent_for
    other_side = 0 if side is None else 1 - side
    their_changes = replacements.unseen_by(card, other_side) if is_sender else []
    return {
        "has_disputed": card.status == CardStatus.DISPUTED and side in open_disputes(card),
        "their_changes": their_changes,
        "their_changes_seen": max((change.id for change in their_changes), default=0),
        "typed": {name: request.POST.get(name, "") for name in ("reason", "signed_by")},
        "card_version": version(card),
        "side": side,
        "other_side": None if side is None else card.match.sides[other_side],
        "locked": why_locked(card, request.user),
        "card_status": card.status_on(card.match.league.today()),
        "last_word": latest and signature_words(card, latest),
        "claim": claim_on(card) if side is None else None,
        "note_length": NOTE_LENGTH,
    }


@require_safe
@unless_unchanged(has_token)
@card_view
def card(request: HttpRequest, card: Card) -> HttpResponse:
    return card_page(request, card)


@require_http_methods(["GET", "HEAD", "POST"])
@signer_view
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
@signer_view
def photo(request: HttpRequest, card: Card, photo_id: int) -> HttpResponse:
    """Serve one of the card's photos or, on a POST, remove it."""
    found = get_object_or_404(card.photos, pk=photo_id)
    if request.method != "POST":
        return HttpResponse(bytes(found.jpeg), "image/jpeg")
    remove_photo(found, by=request.user)
    return redirect("card-photos", card.pk)


# A card's history, and the ways to take back much of it at once.


@require_http_methods(["GET", "HEAD", "POST"])
@signer_view
def history(request: HttpRequest, card: Card) -> HttpResponse:
    """Show the card's history or, on a POST, put the card back as it was."""
    form = PutBackForm(request.POST if request.method == "POST" else None)

    def save() -> None:
        data = form.cleaned_data
        put_back(card.match, data["before"], replacing=data["replacing"], by=request.user)

    if form.attempt(save):
        return redirect(card)
    context = card_context(card) | {"changes": history_of(card, request.user), "form": form}
    return render(request, "cards/history.html", context, status=form.status)


@require_http_methods(["GET", "HEAD", "POST"])
@signer_view
def wrong_match(request: HttpRequest, card: Card) -> HttpResponse:
    match, by, blank = card.match, request.user, is_blank(card)
    if blank and request.method == "POST":
        return redirect(card)  # a repeat: the card says what became of it
    others = [other for other in places_to_move_to(match) if may_sign_card(by, other)]
    form = MoveCardForm(others, request.POST if request.method == "POST" else None)

    def save() -> None:
        replacing = form.cleaned_data["replacing"]
        if to := form.cleaned_data["to"]:
            move_card(match, to, replacing=replacing, by=by)
        else:
            clear_card(match, replacing=replacing, by=by)

    if form.attempt(save):
        return redirect("card", (form.cleaned_data["to"] or match).pk)
    tonight = match.league.night()
    others.sort(key=lambda other: abs(((other.date or tonight) - tonight).days))
    context = card_context(card) | {
        "others": others,
        "is_blank": blank,
        "form": form,
        **overruling_context(card, lambda: others_on(card, by)),
    }
    return render(request, "cards/wrong_match.html", context, status=form.status)
