"""The page on which a player, with no account, says whether they can play."""

import datetime as dt
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from league.cards import availability
from league.cards.forms import AnswerForm, WhoForm
from league.cards.models import Answer
from league.clubs.decorators import form_page, posted
from league.clubs.models import Player, Team

REMEMBERED_FOR = dt.timedelta(days=400)  # the longest that browsers allow
COOKIE_PATH = "/can-play/"


def _cookie(team: Team) -> str:
    """It is the team's and not the link's, so a new link still knows the phone."""
    return f"player-{team.pk}"


def _remembered(request: HttpRequest, team: Team, squad: list[Player]) -> Player | None:
    pk = request.get_signed_cookie(_cookie(team), default=None)
    now = availability.id_now(team.league)(int(pk)) if pk else None
    return next((player for player in squad if player.pk == now), None)


@form_page
@never_cache
def can_play(request: HttpRequest, secret: str) -> HttpResponse:
    team = availability.team_with_link(secret)
    if team is None:
        return render(request, "cards/can_play.html", {"team": None}, status=HTTPStatus.NOT_FOUND)
    squad = availability.current_squad(team)
    who = WhoForm(squad, posted(request, "who"))
    if who.is_valid() and (player := who.cleaned_data["who"]):
        response = redirect(request.path)
        response.set_signed_cookie(
            _cookie(team),
            str(player.pk),
            max_age=REMEMBERED_FOR,
            path=COOKIE_PATH,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
        return response
    form = AnswerForm(squad, posted(request, "reply"))
    if form.attempt(lambda: availability.answer(secret, **form.cleaned_data)):
        return redirect(f"{request.path}#match-{form.cleaned_data['match_id']}")
    player = None if "someone-else" in request.GET else _remembered(request, team, squad)
    matches = availability.coming_matches(team)
    said = availability.replies(team, matches)
    context = {
        "team": team,
        "squad": squad,
        "player": player,
        "matches": [(match, player and said[match.pk].get(player.pk)) for match in matches],
        "choices": Answer.Reply.choices,
        "problems": form.problems() if form.is_bound else [],
    }
    return render(request, "cards/can_play.html", context, status=form.status)
