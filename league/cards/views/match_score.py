from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_http_methods

from league.cards import stated
from league.cards.answering import dispute_card
from league.cards.forms import DisputeForm, MatchScoreForm, UndoScoreForm
from league.cards.handing_in import hand_in
from league.cards.models import Card, Fate
from league.cards.reading import CardSheet
from league.cards.signatures import open_disputes, side_of, why_locked
from league.cards.views.guard import (
    before_sending,
    card_context,
    from_outbox,
    signer_view,
)
from league.cards.views.offline import receipt
from league.common.replies import go_to, page_or_part
from scoring.match import StatedScore


def _dispute_form(request: HttpRequest, sheet: CardSheet, typed: QueryDict | None) -> DisputeForm:
    """It starts from this side's own dispute, if they have one, and else from the card."""
    in_legs = sheet.match.rulebook.format.scored_in_legs
    scores = {
        total.section.key: StatedScore(total.score.games, total.score.legs if in_legs else None)
        for total in sheet.totals
    }
    side = side_of(request.user, sheet.match)
    own = None if side is None else open_disputes(sheet.card).get(side)
    claimed = stated.from_payload(own.claim or {}) if own else {}
    form = DisputeForm(sheet.match, scores | claimed, typed)
    form.initial["note"] = own.note if own else ""
    return form


@require_http_methods(["GET", "HEAD", "POST"])
@signer_view
def match_score(request: HttpRequest, card: Card) -> HttpResponse:
    """A captain's score for a card that is no longer theirs to change is a dispute."""
    match, by = card.match, request.user
    pad, unsent = request.POST.get("pad"), before_sending(request)
    shut_out = bool(why_locked(card, by)) and side_of(by, match) is not None
    disputing, undoing = pad == "dispute" or (shut_out and not unsent), pad == "undo"
    typed = request.POST if request.method == "POST" and not undoing else None
    sheet = CardSheet(card)
    if disputing:
        form: MatchScoreForm = _dispute_form(request, sheet, typed)
    else:
        form = MatchScoreForm(match, stated.in_force(sheet.entries), typed)
    posted = UndoScoreForm(request.POST) if undoing else form

    def save() -> Fate | None:
        if disputing and not undoing:
            dispute_card(match, form.scores(), form.cleaned_data["note"], by=by)
            return None
        return hand_in(match, None, posted.submission(), before_sending=unsent, by=by)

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
