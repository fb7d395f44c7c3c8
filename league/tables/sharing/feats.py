"""Who hit the big visits and finishes in some matches."""

from collections import Counter
from collections.abc import Sequence

from league.cards.models import Appearance, CardGame
from league.clubs.models import Player
from league.seasons.points import PointsScheme
from league.tables.feats import feat_name, thrower
from league.tables.results import Fixture
from scoring.words import listed


def feat_lines(played: Sequence[Fixture], marks: PointsScheme) -> dict[int, list[str]]:
    """By competition, such as "180: Ann Ash (Red Lion A) ×2", the highest first."""
    matches = {fixture.id: fixture for fixture in played}
    games = CardGame.objects.filter(card__in=matches, game__unplayed=False)
    seats = Appearance.objects.filter(card_game__card__in=matches).select_related("player")
    players: dict[tuple[int, int, int | None], Player]
    players = {(seat.card_game_id, seat.side, seat.seat): seat.player for seat in seats}
    lowest = {"visit": marks.high_visit, "finish": marks.high_finish}

    hits: dict[tuple[int, str, int], Counter[str]] = {}
    for game, match, size, feats in games.values_list("pk", "card", "seats", "game__feats"):
        fixture = matches[match]
        for feat in feats:
            if feat["score"] >= lowest[feat["kind"]] and not fixture.absent:
                team = (fixture.home, fixture.away)[feat["side"]]
                player = players.get((game, *thrower(feat, size)))
                what = (fixture.competition.pk, feat["kind"], feat["score"])
                hits.setdefault(what, Counter())[f"{player} ({team})" if player else str(team)] += 1

    lines: dict[int, list[str]] = {}
    for (competition, kind, score), who in sorted(hits.items(), reverse=True):
        names = listed(f"{name} ×{n}" if n > 1 else name for name, n in sorted(who.items()))
        lines.setdefault(competition, []).append(f"{feat_name(kind, score)}: {names}")
    return lines
