"""Every leg that was recorded tile by tile, as text that the referee can replay."""

import io
import zipfile

from django.db.models import QuerySet
from django.utils.text import slugify

from league.cards.models import CardGame, line_ups
from league.play.score_sheet import ScoreSheet
from league.seasons.models import Season
from scoring import write_log

GAMES_AT_ONCE = 50  # each may have hundreds of entries


def logged_games(season: Season) -> QuerySet[CardGame]:
    games = CardGame.objects.filter(card__match__competition__season=season, game__depth="move")
    return games.order_by("card", "number")


def zipped_logs(season: Season) -> bytes:
    """A folder for each match, and a file for each leg."""
    lines = logged_games(season).select_related("game", "card__match")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for line in lines.prefetch_related(line_ups(), "game__entries").iterator(GAMES_AT_ONCE):
            match = line.card.match
            folder = slugify(f"{match.date or ''} {line.game} {match.pk}")
            sheet = ScoreSheet(line.game, line.names_by_seat(), list(line.game.entries.all()))
            for leg, record in sheet.score.records.items():
                archive.writestr(f"{folder}/game-{line.number}-leg-{leg}.dom", write_log(record))
    return file.getvalue()
