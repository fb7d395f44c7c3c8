"""Steps that many tests of a card start from."""

from django.contrib.auth.models import AnonymousUser

from league.cards.markers import become_marker, make_marker_code
from league.cards.operations import send_card


def home_win(night, games=9):
    """The home captain enters every game as won, and sends the card."""
    night.winners(*[0] * games)
    send_card(night.match, by=night.home_captain)


def marker_of(match, giver):
    """A stranger who has taken up the code that `giver` shows for this match."""
    return become_marker(make_marker_code(match, by=giver), by=AnonymousUser())
