"""The secretary's page for a card's breaches of the line-up rules, and for forfeits."""

from collections.abc import Sequence
from typing import cast

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from league.cards import forfeits, signatures
from league.cards.card_sheet import CardSheet
from league.cards.confirmation import settle_card
from league.cards.decorators import card_context, card_view
from league.cards.eligibility import Breach, breaches
from league.cards.models import NOTE_LENGTH, Absent, Card, CardStatus, Signature
from league.cards.queries import reread
from league.clubs.decorators import chosen, posted, save_once
from league.clubs.permissions import require_secretary
from league.common.forms import OperationForm
from league.play.log import Conflict

LET_STAND = "The result stands, in spite of the line-up."
AS_CHANGED = "The result stands, as it was changed."


class ForfeitForm(OperationForm):
    """Who forfeits what, and why."""

    seen = forms.CharField(widget=forms.HiddenInput)
    side = forms.TypedChoiceField(label="Who forfeits?", coerce=int, widget=forms.RadioSelect)
    games = forms.TypedMultipleChoiceField(
        label="Which games?", coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    reason = forms.CharField(label="Your reason, for both captains", max_length=10 * NOTE_LENGTH)

    def __init__(self, sheet: CardSheet, data: QueryDict | None) -> None:
        super().__init__(data, initial={"seen": signatures.version(sheet.card)})
        choices = {
            "side": list(enumerate(map(str, sheet.match.sides))),
            "games": [(line.number, f"{line}: {line.title}") for line in sheet.games],
        }
        for name, offered in choices.items():
            self.fields[name].choices = offered  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.data.get("forfeit") == "match":
            self.cleaned_data["games"] = []
        elif not self.cleaned_data.get("games"):
            self.add_error("games", "Tick a game, or forfeit the match.")


@require_http_methods(["GET", "HEAD", "POST"])
@card_view
def forfeit(request: HttpRequest, card: Card) -> HttpResponse:
    league = card.match.league
    require_secretary(request.user, league)
    if request.method != "POST":
        return _page(request, card)
    return cast(HttpResponse, save_once(request, league, lambda: _page(request, card)))


def _page(request: HttpRequest, card: Card) -> HttpResponse:
    match, by = card.match, request.user
    if "undo" in request.POST:
        forfeits.undo_forfeit(match, chosen(request.POST, "undo"), by=by)
        return redirect(request.path)
    if "stand" in request.POST:
        if reread(card).status == CardStatus.DISPUTED:  # since the slate was drawn
            raise Conflict("This card has just been disputed. Read why, and then settle it.")
        reason = AS_CHANGED if request.POST["stand"] == "changed" else LET_STAND
        settle_card(match, reason, by=by)
        return redirect("office", match.league.slug)
    sheet = CardSheet(card)
    found = breaches(card, sheet.games)
    form = ForfeitForm(sheet, _answers(request, found))
    if form.attempt(lambda: forfeits.forfeit(match, **form.cleaned_data, by=by)):
        return redirect(request.path)
    step = forfeits.last_forfeit(card)
    rulings = card.signatures.filter(kind=Signature.Kind.SETTLED)
    context = {
        "sheet": sheet,
        "form": form,
        "seen": form.initial["seen"],
        "breaches": [each for each in found if not _is_paid_for(each, sheet)],
        "step": step,
        "ruling": rulings.filter(created_at__gte=step.created_at).first() if step else None,
    }
    return render(request, "cards/forfeit.html", card_context(card) | context, status=form.status)


def _answers(request: HttpRequest, found: Sequence[Breach]) -> QueryDict | None:
    """A breach's buttons give its side and games in the address, and the breach is the reason."""
    data = posted(request)
    if data is None or "side" not in request.GET:
        return data
    data = data.copy()
    data.update(request.GET)
    asked = data["side"], data.getlist("games")
    meant = (each for each in found if (f"{each.side:d}", [*map(str, each.games)]) == asked)
    data["reason"] = " ".join(each.words for each in meant)
    return data


def _is_paid_for(breach: Breach, sheet: CardSheet) -> bool:
    """Whether its side has forfeited the match already, or every game that it could cost."""
    games = [line.game for line in sheet.games if line.number in breach.games]
    conceded = bool(games) and all(game.unplayed and game.winner != breach.side for game in games)
    return conceded or sheet.absent in (breach.side.name.lower(), Absent.BOTH)
