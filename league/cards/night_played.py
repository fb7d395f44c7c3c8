"""While a played result is sent, its match keeps the night and pub at which it was played."""

import datetime as dt
from collections.abc import Iterator

from league.cards.models import Card
from league.common.errors import Refusal
from league.fixtures.clashes import move_warnings
from league.fixtures.models import Match
from league.fixtures.operations import revise, set_date, to_todays_pub
from league.fixtures.values import day_and_year

MOST_EARLY = dt.timedelta(days=183)


def likely_night(match: Match, sent_on: dt.date | None = None) -> dt.date:
    """The match's own date, unless it has none or that had not come when its card was sent."""
    league = match.league
    if sent_on is None or not _earliest(match) <= sent_on < league.night():
        sent_on, latest = league.night(), league.today()
    else:
        latest = sent_on
    return match.date if match.date and match.date <= latest else sent_on


def set_night(card: Card, night: dt.date) -> None:
    """Record the night that a locked card was played. The match follows when it is added up."""
    match = card.match
    if night > match.league.today():
        raise Refusal("That night has not come yet. Give the night on which it was played.")
    if night != match.date and night < _earliest(match):
        raise Refusal(f"That night is before {match.season} began. Check the year.")
    if night != match.date or card.played_on:
        card.played_on = night


def forget_if_moved(card: Card) -> None:
    """Forget the card's own dates if the secretary has moved the match since."""
    if card.moved_from and card.played_on != card.match.date:
        card.played_on = card.moved_from = None


def update_match(card: Card, is_walkover: bool) -> None:
    """Move the match to the card's night, or back once the card has no played result."""
    match = card.match
    if card.played_on and card.sent_at and not is_walkover:
        if match.date != card.played_on:
            dates = {"date": match.date, "planned_for": match.planned_for}
            written = {name: date and date.isoformat() for name, date in dates.items()}
            card.moved_from = card.moved_from or written
            set_date(match, card.played_on)
    elif card.moved_from:
        revise(match, **card.moved_from)
        card.moved_from = None
    if card.sent_at is None:
        card.played_on = None


def update_pub(card: Card) -> None:
    """A match whose card is emptied is to be played after all, and so not at a former pub."""
    match = card.match
    is_in_play = card.started and match.date and match.date <= match.league.today()
    if card.sent_at:
        card.played_at = None
    elif not is_in_play and (changes := to_todays_pub(match, match.date)):
        card.played_at = match.venue
        revise(match, **changes)


def restore_pub(card: Card) -> None:
    """Undo `update_pub`, for a card that is being put back as it was sent."""
    if card.played_at:
        revise(card.match, venue=card.played_at, at_former_home=card.match.venue is None)


def _earliest(match: Match) -> dt.date:
    """A night before the season, and months before the match was due, has the wrong year."""
    start = match.season.starts_on
    due = min(match.planned_for or match.date or start, match.league.today())
    return min(start, due - MOST_EARLY)


def night_doubts(match: Match, night: dt.date, *, is_given: bool) -> Iterator[str]:
    """Reasons to think that the match was not played on this night."""
    if night != match.date:
        if match.date and not is_given:
            yield f"This match is not due until {day_and_year(match.date)}."
        yield from move_warnings(match, night)[:1]
