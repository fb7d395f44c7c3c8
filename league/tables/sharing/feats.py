"""Who hit the big visits and finishes in some matches."""

from collections import Counter
from collections.abc import Sequence

from league.cards.models import Appearance, CardGame
from league.clubs.models import Player
from league.play.feats import big_scores, feat_name
from league.seasons.models import Season
from league.seasons.namesakes import distinct_names
from league.tables.feats import thrower
from league.tables.results import Fixture
from scoring import Feat
from scoring.words import listed


def feat_lines(played: Sequence[Fixture], season: Season) -> dict[int, list[str]]:
    """By competition, such as "180: Ann Ash (Red Lion A) ×2", the highest first."""
    matches = {fixture.id: fixture for fixture in played if not fixture.absent}
    games = CardGame.objects.filter(card__in=matches, game__unplayed=False)
    seats = Appearance.objects.filter(card_game__card__in=matches).select_related("player")
    players: dict[tuple[int, int, int | None], Player]
    players = {(seat.card_game_id, seat.side, seat.seat): seat.player for seat in seats}
    names = distinct_names(players.values(), season)
    marks = season.rulebook.parts(season.rulebook.main_table)[0].scheme

    hits: dict[tuple[int, str, int], Counter[str]] = {}
    for game, match, size, feats in games.values_list("pk", "card", "seats", "game__feats"):
        fixture = matches[match]
        for feat in big_scores((Feat(**f) for f in feats), marks.high_visit, marks.high_finish):
            team = (fixture.home, fixture.away)[feat.side]
            player = players.get((game, *thrower(vars(feat), size)))
            what = (fixture.competition.pk, feat.kind, feat.score)
            who = names[player.pk] if player else team.name
            if player and team.team and who == player.name:
                who += f" ({team})"
            hits.setdefault(what, Counter())[who] += 1

    lines: dict[int, list[str]] = {}
    for (competition, kind, score), throwers in sorted(hits.items(), reverse=True):
        who = listed(f"{name} ×{n}" if n > 1 else name for name, n in sorted(throwers.items()))
        lines.setdefault(competition, []).append(f"{feat_name(kind, score)}: {who}")
    return lines
