"""The pages for picking tonight's players, and for naming them game by game."""

from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import replace_url

from league.cards import lineups
from league.cards.card_sheet import CardSheet
from league.cards.decorators import before_sending, card_context, card_view
from league.cards.forms import FillForm, NewPlayerForm, PickPlayerForm, PicksForm, PlaceForm
from league.cards.lineups import Place, Slot, draw_order, is_to_draw
from league.cards.models import Card, Fate, Side
from league.cards.offline_state import selection_part
from league.cards.picks import Selection, drop_player, pick_players
from league.cards.queries import reread
from league.cards.views.offline import receipt
from league.common.forms import OperationForm
from league.common.http import from_outbox, is_htmx, page_or_part


def _side(name: str) -> Side:
    if name not in ("home", "away"):
        raise Http404
    return Side[name.upper()]


@require_http_methods(["GET", "HEAD", "POST"])
@card_view
def picks(request: HttpRequest, card: Card, side: str) -> HttpResponse:
    match, which, by = card.match, _side(side), request.user
    squad = lineups.players_of(match, which)
    form = PicksForm(squad, request.POST if request.method == "POST" else None)

    def save() -> None:
        if dropped := form.cleaned_data["drop"]:
            drop_player(match, which, dropped, by=by)
        else:
            pick_players(match, which, form.cleaned_data["pick"], by=by)

    if (saved := form.attempt(save)) and not is_htmx(request):
        return redirect(request.path)
    selection = Selection(card, CardSheet(card, viewer=by).games, which, squad, by)
    labels = lineups.labels_for(match, squad)
    places = {player: place for place, player in enumerate(selection.picked, 1)}
    groups = {"Those who said yes": selection.said_yes, "Last week’s side": selection.played_last}
    context = card_context(card) | {
        "entrant": match.sides[which],
        "selection": selection,
        "groups": [
            (words, [player.pk for player in group])
            for words, group in groups.items()
            if set(group) - set(places)
        ],
        "squad": [
            (player, labels[player.pk], places.get(player, 0), selection.replies.get(player.pk))
            for player in squad
        ],
        "players_url": reverse("card-players", args=[card.pk, side]),
        "problems": form.problems() if form.is_bound else [],
        "saved": saved,
        "held": False,
    }
    page = "cards/picks.html"
    return page_or_part(request, page, f"{page}#screen", context, form.status)


@require_http_methods(["GET", "HEAD", "POST"])
@card_view
def players(request: HttpRequest, card: Card, side: str) -> HttpResponse:
    which = _side(side)
    if request.method != "POST":
        return _show(request, card, which, request.GET)
    form = _take(request, card, which)
    if from_outbox(request):
        return receipt(request, card, form.all_problems())
    if form.errors:
        return _show(request, card, which, request.POST, refused=form)
    after, held = QueryDict(), form.outcome == Fate.HELD
    if isinstance(form, PlaceForm):
        after = QueryDict(f"game={form.place.game}&seat={form.place.seat}&onward=1")
    address = f"{request.path}?{after.urlencode()}"
    if not is_htmx(request):
        return redirect(address)
    return replace_url(_show(request, card, which, after, saved=not held, held=held), address)


def _take(request: HttpRequest, card: Card, side: Side) -> OperationForm:
    match, by, data = card.match, request.user, request.POST
    unsent = before_sending(request)
    if data.get("pad") == "draw":
        drawing = OperationForm(data)
        seen = data.getlist("seen")
        drawing.attempt(lambda: draw_order(match, side, seen, before_sending=unsent, by=by))
        return drawing
    squad = lineups.players_of(match, side)
    if data.get("pad") == "fill":
        filling = FillForm(squad, data)
        filling.attempt(
            lambda: lineups.fill_open_places(
                match, side, **filling.cleaned_data, before_sending=unsent, by=by
            )
        )
        return filling
    form = NewPlayerForm(data) if "name" in data else PickPlayerForm(squad, data)
    form.attempt(
        lambda: lineups.name_player(match, form.choice(side), before_sending=unsent, by=by)
    )
    return form


def _slot_in_hand(slots: Sequence[Slot], asked: QueryDict) -> Slot | None:
    """The place that was asked for or, going `onward` from it, the next that is empty."""
    chosen = PlaceForm(asked)
    place = chosen.place if chosen.is_valid() else Place(0, 0)
    if chosen.is_valid() and "onward" not in asked:
        asked_for = (slot for slot in slots if slot.place == place and not slot.unseen)
        if slot := next(asked_for, None):
            return slot
    empty = [slot for slot in slots if slot.is_open]
    return min(empty, key=lambda slot: slot.place < place, default=None)


def _show(
    request: HttpRequest,
    card: Card,
    side: Side,
    asked: QueryDict,
    refused: OperationForm | None = None,
    saved: bool = False,
    held: bool = False,
) -> HttpResponse:
    match = card.match
    if request.method == "POST":
        card = reread(card)
    sheet = CardSheet(card, viewer=request.user)
    games = sheet.games
    slots = lineups.slots(games, side)
    players = lineups.players_of(match, side)
    labels = lineups.labels_for(match, [*players, *(slot.player for slot in slots if slot.player)])
    slots = [replace(slot, label=labels[slot.player.pk]) if slot.player else slot for slot in slots]
    selection = Selection(card, games, side, players, request.user)
    playing = {*selection.picked, *(slot.player for slot in slots)}
    offered = [p for p in players if p in playing or not selection.picked or "all" in asked]
    squad = [
        (player, labels[player.pk], [slot.line.number for slot in slots if slot.player == player])
        for player in offered
    ]
    other = Side(1 - side)
    context = card_context(card) | {
        "entrant": match.sides[side],
        "tabs": [(each.name.lower(), match.sides[each], each == side) for each in Side],
        "other": {
            "side": other.name.lower(),
            "entrant": match.sides[other],
            "unnamed": any(slot.is_open for slot in lineups.slots(games, other)),
        },
        "slots": slots,
        "in_hand": _slot_in_hand(slots, asked),
        "squad": squad,
        "has_more": len(offered) < len(players),
        "selection": selection,
        "selection_part": selection_part(selection),
        "any_hidden": any(line.hidden for line in games),
        "signing": "new" in asked or "name" in asked or not squad,
        "new_player": refused if isinstance(refused, NewPlayerForm) else NewPlayerForm(),
        "problems": refused.problems() if refused else [],
        "sheet": sheet,
        "side": side,
        "to_draw": not card.started and is_to_draw(card, side),
        "saved": saved,
        "held": held,
    }
    status = refused.status if refused else HTTPStatus.OK
    page = "cards/players.html"
    return page_or_part(request, page, f"{page}#screen", context, status)
