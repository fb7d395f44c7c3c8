from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from league.cards import stated
from league.cards.answering import dispute_card
from league.cards.forms import DisputeForm, MatchScoreForm, UndoScoreForm
from league.cards.handing_in import hand_in
from league.cards.models import Card
from league.cards.reading import CardSheet
from league.cards.signatures import side_of, why_locked
from league.cards.views.guard import (
    before_sending,
    card_context,
    from_outbox,
    signer_view,
)
from league.cards.views.offline import receipt
from league.common.replies import go_to, page_or_part
from scoring.match import StatedScore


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
        scores = {total.section.key: StatedScore(total.score.games) for total in sheet.totals}
        form: MatchScoreForm = DisputeForm(match, scores, typed)
    else:
        form = MatchScoreForm(match, stated.in_force(sheet.entries), typed)
    posted = UndoScoreForm(request.POST) if undoing else form

    def save() -> None:
        if disputing and not undoing:
            dispute_card(match, form.scores(), form.cleaned_data["note"], by=by)
        else:
            hand_in(match, None, posted.submission(), before_sending=unsent, by=by)

    saved = posted.attempt(save)
    if from_outbox(request):
        return receipt(request, card, posted.all_problems())
    if saved:
        return go_to(request, f"{card.get_absolute_url()}#send")
    context = card_context(card) | {
        "sheet": sheet,
        "form": form,
        "posted": posted,
        "disputing": disputing,
        "pad_name": "dispute" if disputing else "score",
    }
    page = "cards/match_score.html"
    return page_or_part(request, page, f"{page}#screen", context, posted.status)
