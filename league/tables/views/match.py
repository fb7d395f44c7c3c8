"""A match, and its games down to their moves."""

from collections import defaultdict
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from league.cards import secrecy
from league.cards.card_sheet import CardSheet
from league.cards.models import Card, CardGame
from league.cards.permissions import may_write_card
from league.cards.player_games import Thrower, thrower
from league.cards.queries import card_of, line_or_404, match_or_404, tell_apart
from league.fixtures.models import Match
from league.play.replay import download, replay_context, step_asked
from league.play.score_sheet import ScoreSheet, big_scores, feat_name
from league.tables.pages import Context, repeatable, season_and_card_token, season_page
from scoring import Feat
from scoring.dartboard import TON


def _match(league: str, season: str, match_id: int) -> Match:
    found = match_or_404(match_id)
    if (found.league.slug, found.season.slug) != (league, season):
        raise Http404
    return found


def _is_in_play(card: Card) -> bool:
    """Whether a card is begun and not sent, and its night has not passed."""
    date = card.match.date
    return card.started and not card.sent_at and not (date and date < card.match.league.night())


@require_safe
def match(request: HttpRequest, league: str, season: str, match_id: int) -> HttpResponse:
    its_season, token = season_and_card_token(league, match_id, slug=season)
    may_write = request.user.is_authenticated and may_write_card(
        request.user, match_or_404(match_id)
    )

    def context() -> Context:
        # Drawn after every hand, so it joins only what a match between teams shows.
        matches = Match.objects.select_related(
            "card", "competition", "home__team__pub", "away__team"
        )
        found = get_object_or_404(matches, pk=match_id, competition__season=its_season)
        found.competition.season = its_season
        card = card_of(found)
        sheet = CardSheet(card)
        return {
            "match": found,
            "sheet": sheet,
            "sections": [
                (total, [(row, _feats_in(row.line)) for row in rows])
                for total, rows in sheet.sections
            ],
            "absent": next((total.absent for total in sheet.totals if total.absent), ""),
            "may_write": may_write,
            "in_play": _is_in_play(card),
            "card_status": card.status_on(found.league.today()),
        }

    page = season_page(request, "tables/match.html", its_season, context, token, may_write)
    return repeatable(page, its_season, match_id, token)


def _feats_in(line: CardGame) -> list[tuple[str, list[str]]]:
    """A game's big scores by thrower, or by team where the card does not say who threw."""
    names: dict[Thrower, str] = {(seat.side, seat.seat): seat.label for seat in line.seated}
    thrown: dict[Thrower, list[str]] = defaultdict(list)
    # Every chalked leg has a finish, but one that was typed in was thought worth noting.
    least = TON if line.game.darts else 0
    big = big_scores((Feat(**feat) for feat in line.game.feats), least, least)
    for feat in sorted(big, key=lambda feat: (feat.side, feat.kind == "finish")):
        thrown[thrower(vars(feat), line.seats)].append(feat_name(feat.kind, feat.score))
    return [
        (names.get((side, seat), line.game.sides[side]), feats)
        for (side, seat), feats in thrown.items()
    ]


def _game_context(match: Match, number: int) -> Context:
    line = line_or_404(card_of(match), number)
    secrecy.mask(line.card, [line], None)
    tell_apart(match, [line])
    sheet = ScoreSheet(line.game, line.names_by_seat())
    return {"match": match, "line": line, "sheet": sheet, "in_play": _is_in_play(card_of(match))}


@require_safe
def game(request: HttpRequest, number: int, **place: Any) -> HttpResponse:
    found = _match(**place)
    context = partial(_game_context, found, number)
    return season_page(request, "tables/game.html", found.season, context, card_of(found).token)


@require_safe
def replay(request: HttpRequest, number: int, leg: int, **place: Any) -> HttpResponse:
    found, step = _match(**place), step_asked(request)

    def context() -> Context:
        game = _game_context(found, number)
        return game | replay_context(game["sheet"], leg, step)

    token = card_of(found).token
    return season_page(request, "tables/replay.html", found.season, context, token, step)


@require_safe
def move_log(request: HttpRequest, number: int, leg: int, **place: Any) -> HttpResponse:
    return download(_game_context(_match(**place), number)["sheet"], leg)
