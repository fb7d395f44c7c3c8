"""Writing, changing and taking down the notices on the league's home page."""

import datetime as dt

from django.db import transaction

from league.access.actors import Actor
from league.clubs.models import League
from league.common.errors import Refusal
from league.common.names import clean_text
from league.seasons.operations import begin_league_change, reread
from league.tables.models import NOTICE_LENGTH, Notice


@transaction.atomic
def put_up_notice(notice: Notice, text: str, last_day: dt.date | None, *, by: Actor) -> None:
    """Pin up a new notice, or a new wording of an old one."""
    league = notice.league
    begin_league_change(league, by)
    if not 0 < len(text := clean_text(text).strip()) <= NOTICE_LENGTH:
        raise Refusal(f"Write the notice, in {NOTICE_LENGTH} characters or fewer.")
    if notice.pk is None and _is_up_already(league, text):
        raise Refusal("That notice is up already.")
    notice.text, notice.last_day, notice.taken_down = text, last_day, False
    notice.posted_on = league.today()
    notice.save()


@transaction.atomic
def set_taken_down(notice: Notice, taken_down: bool, *, by: Actor) -> None:
    begin_league_change(notice.league, by)
    reread(notice, "last_day")
    notice.taken_down = taken_down
    if notice.has_lapsed and not taken_down:
        notice.last_day = None
    notice.save(update_fields=["taken_down", "last_day"])


def _is_up_already(league: League, text: str) -> bool:
    return any(notice.is_up for notice in league.notices.filter(text=text))
