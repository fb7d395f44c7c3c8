import uuid

from league.access.actors import HOST
from league.cups.formats import formats_for
from league.cups.operations import Settings
from league.nights.door import sign_in_by_name
from league.nights.operations import Plan, create_night, cup_kind, take_tap
from league.nights.queries import Evening, nights


def start_night(league, names, kind="singles", boards=2, keep_apart=False, **settings):
    """Best of three at 501, in a league from `tests.builders`, with these players signed in."""
    card = dict(formats_for(league.season, cup_kind(kind)))["501"]
    plan = Plan(league.league.night(), boards, keep_apart=keep_apart)
    chosen = Settings("Open", card, **{"legs": 3} | settings)
    night = create_night(league.season, kind, chosen, plan, by=HOST)
    for name in names:
        sign_in_by_name(night, name, by=HOST)
    return night


def evening(night):
    return Evening(nights().get(pk=night.pk))


def tap(night, *parts, by=HOST):
    take_tap(night, uuid.uuid4(), ":".join(map(str, parts)), by=by)


def on_boards(night):
    return [board.tie for board in evening(night).boards]


def play_out(night, winner=lambda tie: 0):
    while ties := [tie for tie in on_boards(night) if tie]:
        tie = ties[0]
        if tie.result.needs_decider:
            tap(night, "decider", tie.pk, winner(tie))
        else:
            tap(night, "won", tie.pk, tie.game, winner(tie))
    return evening(night)
