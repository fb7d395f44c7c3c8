"""What imports have stored, and undoing the latest."""

from league.access.actors import HOST
from league.cards.models import Card
from league.sheets.models import Import
from league.sheets.operations import undo_import
from tests.transfer.files import everything


def league_data():
    """Every row that an undo must put back. Tokens and revisions only go forwards."""
    return {
        table: [{k: v for k, v in row.items() if k not in ("token", "revision")} for row in rows]
        for table, rows in everything().items()
        if table != "sheets.import"
    }


def games():
    return [
        (line.player_names(), line.game.winner, line.game.legs_won)
        for line in Card.objects.get().games.all()
    ]


def undo():
    undo_import(Import.objects.filter(undone_at=None).first(), by=HOST)
