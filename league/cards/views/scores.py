"""The views that take an entry for one game, or the score of the whole match."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from league.cards import secrecy
from league.cards.card_sheet import CardSheet
from league.cards.confirmation import dispute_card
from league.cards.decorators import (
    answers_phones,
    before_sending,
    card_context,
    card_view,
    signer_view,
    unless_unchanged,
)
from league.cards.forms import DisputeForm, MatchScoreForm, UndoScoreForm
from league.cards.match_score import from_payload, in_force
from league.cards.models import Card, CardGame, Fate
from league.cards.operations import lock_line, open_line
from league.cards.permissions import require_card_writer
from league.cards.queries import (
    asides_of,
    is_latest_entry,
    line_or_404,
    match_or_404,
    read_players,
)
from league.cards.signatures import open_disputes, side_of, why_locked
from league.cards.sync import follow_phones_start, hand_in_game, hand_in_score, require_start
from league.cards.views.card import card_page
from league.cards.views.offline import receipt
from league.common.http import from_outbox, go_to, is_htmx, nothing_new, page_or_part
from league.play.log import Submission
from league.play.pads.base import Pad
from league.play.screen import Desk, answer_entry, scoring_screen, take_entry
from scoring.match import StatedScore


def _version(line: CardGame) -> str:
    """What a game's screen polls with. It changes with that game's entries, held ones too."""
    asides = asides_of(line.card, line) if line.card.flagged else []
    held = sum(aside.fate == Fate.HELD for aside in asides)
    return f"{line.game.head}-{held}"


def _is_unchanged(match_id: int, number: int, version: str) -> bool:
    return is_latest_entry(match_id, number, version.removesuffix("-0"))


def _handicap_seen(request: HttpRequest) -> str | None:
    """What a waiting entry was scored from. None for one that means the same from any start."""
    data = request.POST
    is_plain = data.get("pad") in ("feat", "undo", "unplayed") or data.get("result", "").isdigit()
    return data.get("handicap", "") if from_outbox(request) and not is_plain else None


def _desk(request: HttpRequest, line: CardGame) -> Desk:
    card, number = line.card, line.number
    back = f"{card.get_absolute_url()}#game-{number}"
    place = [card.match.league.slug, card.match.season.slug]
    read_players(line)
    secrecy.mask(card, [line], request.user)

    def record(entry: Submission) -> bool:
        line.require_fingerprint(request.POST.get("fingerprint", line.fingerprint))
        if (seen := _handicap_seen(request)) is not None:
            require_start(line, seen)
        fate = hand_in_game(line, entry, before_sending=before_sending(request), by=request.user)
        return fate in (Fate.HELD, Fate.DROPPED)

    return Desk(
        line.game,
        line.names_by_seat(),
        record=record,
        page="cards/game.html",
        context=card_context(card)
        | {
            "line": line,
            "back_url": back,
            "owners_part": "cards/game.html#part",
            "game_version": lambda: _version(line),
        },
        links=[
            (reverse("game", args=[*place, card.pk, number]), "The score sheet, and replays"),
            (reverse("season-game-rules", args=[*place, line.game.rules["game"]]), "The rules"),
        ],
        afterwards=(back, "Back to the card"),
        locked=why_locked(card, request.user),
    )


def _take(request: HttpRequest, match_id: int, number: int) -> tuple[Card, Desk, Pad]:
    """Save a game's entry. Gives the card and the desk as they then are, and the posted pad."""
    if request.user.is_anonymous:  # refused without holding up those who may write
        require_card_writer(request.user, match_or_404(match_id))
    may_be_late = from_outbox(request) and before_sending(request)
    with lock_line(match_id, number, request.user, may_be_late=may_be_late) as line:
        if (seen := _handicap_seen(request)) is not None:
            follow_phones_start(line, seen)
        desk = _desk(request, line)
        pad = take_entry(request, desk)
        if pad.errors:
            transaction.set_rollback(True)
    # What is in memory will do, unless it was rolled back or the entry has revealed the players.
    if pad.errors or pad.outcome or line.hidden:
        line = open_line(match_id, number, request.user)
        desk = _desk(request, line)
    return line.card, desk, pad


@require_http_methods(["GET", "HEAD", "POST"])
@unless_unchanged(_is_unchanged)
def game(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    view = _enter_game if request.method == "POST" else _show_game
    return view(request, match_id, number=number)


@card_view
def _show_game(request: HttpRequest, card: Card, number: int) -> HttpResponse:
    line = line_or_404(card, number)
    if is_htmx(request) and request.GET.get("seen") == _version(line):
        return nothing_new()
    return scoring_screen(request, _desk(request, line))


@answers_phones
def _enter_game(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    card, desk, pad = _take(request, match_id, number)
    if from_outbox(request):
        return receipt(request, card, pad.all_problems())
    return answer_entry(request, desk, pad)


@require_POST
@answers_phones
def game_result(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    """An entry made on the card itself, without opening the game."""
    card, desk, pad = _take(request, match_id, number)
    if from_outbox(request):
        return receipt(request, card, pad.all_problems())
    if not pad.errors and not is_htmx(request):
        return redirect(desk.context["back_url"])
    return card_page(
        request,
        card,
        pad.status,
        changed=number,
        problems=pad.all_problems(),
        refused_feat=pad.data if pad.errors and pad.name == "feat" else None,
        saved=not (pad.errors or pad.outcome),
        held=pad.outcome,
    )


def _dispute_form(request: HttpRequest, sheet: CardSheet, typed: QueryDict | None) -> DisputeForm:
    """It starts from this side's own dispute, if they have one, and else from the card."""
    in_legs = sheet.match.rulebook.format.scored_in_legs
    scores = {
        total.section.key: StatedScore(total.score.games, total.score.legs if in_legs else None)
        for total in sheet.totals
    }
    side = side_of(request.user, sheet.match)
    own = None if side is None else open_disputes(sheet.card).get(side)
    claimed = from_payload(own.claim or {}) if own else {}
    form = DisputeForm(sheet.match, scores | claimed, typed)
    form.initial["note"] = own.note if own else ""
    return form


@require_http_methods(["GET", "HEAD", "POST"])
@signer_view
def match_score(request: HttpRequest, card: Card) -> HttpResponse:
    """Type the match score. On a card that is no longer a captain's to change, it is a dispute."""
    match, by = card.match, request.user
    pad, unsent = request.POST.get("pad"), before_sending(request)
    shut_out = bool(why_locked(card, by)) and side_of(by, match) is not None
    disputing, undoing = pad == "dispute" or (shut_out and not unsent), pad == "undo"
    typed = request.POST if request.method == "POST" and not undoing else None
    sheet = CardSheet(card)
    if disputing:
        form: MatchScoreForm = _dispute_form(request, sheet, typed)
    else:
        form = MatchScoreForm(match, in_force(sheet.entries), typed)
    posted = UndoScoreForm(request.POST) if undoing else form

    def save() -> Fate | None:
        if disputing and not undoing:
            dispute_card(match, form.scores(), form.cleaned_data["note"], by=by)
            return None
        return hand_in_score(match, posted.submission(), before_sending=unsent, by=by)

    saved = posted.attempt(save)
    if from_outbox(request):
        return receipt(request, card, posted.all_problems())
    if saved:
        part = "above" if posted.outcome == Fate.HELD else "send"
        return go_to(request, f"{card.get_absolute_url()}#{part}")
    context = card_context(card) | {
        "sheet": sheet,
        "form": form,
        "posted": posted,
        "disputing": disputing,
        "pad_name": "dispute" if disputing else "score",
    }
    page = "cards/match_score.html"
    return page_or_part(request, page, f"{page}#screen", context, posted.status)
