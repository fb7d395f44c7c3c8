"""Adds, changes and deletes pubs. Past matches keep the pub as it was."""

from contextlib import nullcontext

from django.db import transaction
from django.db.models import F, Q

from league.access.actors import Actor
from league.clubs.models import League, Meeting, Pub
from league.clubs.operations import add_pub, pub_details
from league.common.errors import Refusal
from league.common.names import name_key
from league.cups.models import Round
from league.fixtures.clashes import no_new_clashes
from league.fixtures.models import Match, MatchQuerySet
from league.fixtures.operations import forget_former_homes, keep_pubs
from league.nights.models import Night
from league.seasons.models import Competition, Entrant, Season
from league.seasons.operations import begin_league_change, reread
from scoring.words import listed

WITH_A_VENUE = (Match, Round)


@transaction.atomic
def create_pub(league: League, name: str, address: str, boards: int, *, by: Actor) -> Pub:
    league.lock()
    pub = add_pub(league, name, address=address, boards=boards, by=by)
    _require_own_name(pub, name)
    return pub


def _require_own_name(pub: Pub, name: str) -> None:
    """Refuse another pub's name, since lists and spreadsheets know a pub only by that."""
    for other in pub.league.pubs.exclude(pk=pub.pk):
        if name_key(other.name) == name_key(name):
            raise Refusal(f"There is already a pub called {other}. Add its village or street.")


@transaction.atomic
def change_pub(
    pub: Pub,
    name: str,
    address: str,
    boards: int,
    *,
    correction: bool = False,
    anyway: bool = False,
    by: Actor,
) -> None:
    """Change a pub's name, address or boards.

    Past matches keep the name and address that it had, unless this is a `correction`.

    Closed seasons always keep them.
    """
    league = pub.league
    begin_league_change(league, by)
    reread(pub)
    details = pub_details(name, address, boards)
    _require_own_name(pub, name)
    if (details["name"], details["address"]) != (pub.name, pub.address):
        _leave_copy(pub, with_past=not (correction or _is_only_tidied(pub, name, address)))
        Match.objects.filter(pk__in=[match.pk for match in _held_at(pub, _open(league))]).revise()
        _revise_diary(pub)
    season = league.seasons.first()
    with no_new_clashes(season, anyway) if season else nullcontext():
        Pub.objects.filter(pk=pub.pk).update(**details)
    pub.refresh_from_db()
    copies = Pub.with_copies.filter(became=pub)
    if not correction:
        copies = copies.filter(name=pub.name, address=pub.address)
    _open(league).filter(venue__in=copies).revise(venue=pub)
    forget_former_homes(league)


def _revise_diary(pub: Pub) -> None:
    """So that calendars take the new place."""
    for model in (Meeting, Night):
        model.objects.filter(pub=pub).update(revision=F("revision") + 1)


def has_past(pub: Pub) -> bool:
    """Whether a season that is still open has had a match there."""
    past = _open(pub.league).past(pub.league)
    return bool(_held_at(pub, past)) or past.filter(venue__became=pub).exists()


def _is_only_tidied(pub: Pub, name: str, address: str) -> bool:
    """Whether a change is only of capitals or spacing, or adds a first address."""
    same_address = not pub.address or name_key(address) == name_key(pub.address)
    return same_address and name_key(name) == name_key(pub.name)


def _open(league: League) -> MatchQuerySet:
    return Match.objects.filter(
        competition__season__league=league, competition__season__closed_on=None
    )


def _held_at(pub: Pub, matches: MatchQuerySet) -> list[Match]:
    likely = matches.filter(venue=pub) | matches.filter(venue=None).hosted_by(pub.teams.all())
    hosts = Entrant.objects.filter(Q(team__pub=pub) | Q(team=None))
    near = Match.objects.filter(Q(venue=pub) | Q(home__in=hosts))  # found by their indexes
    return [match for match in likely.filter(pk__in=near).with_names() if match.pub == pub]


def _leave_copy(pub: Pub, *, with_past: bool) -> None:
    """Point closed seasons, and perhaps the past matches of open ones, at the pub as it is now."""
    league = pub.league
    closed = Q(competition__season__league=league, competition__season__closed_on__isnull=False)
    past = _held_at(pub, Match.objects.filter(closed, home__team=None))
    past += _held_at(pub, _open(league).past(league)) if with_past else []
    keep_pubs(match for match in past if match.venue_id is None)
    entrants = Entrant.objects.filter(final_pub=pub)
    held_here = [
        *(model.objects.filter(closed, venue=pub) for model in WITH_A_VENUE),
        Match.objects.filter(pk__in=[match.pk for match in past]),
    ]
    if entrants.exists() or any(held_here):
        copy = Pub.objects.create(
            league=league, name=pub.name, address=pub.address, boards=pub.boards, became=pub
        )
        entrants.update(final_pub=copy)
        for rows in held_here:
            rows.update(venue=copy)


def use_current_pubs(season: Season) -> None:
    """Point a season that is being reopened at the pubs themselves, not their old copies.

    Its past matches stay where they were, and the rest go to the pubs as they are now.
    """
    matches = Match.objects.filter(competition__season=season)
    past = matches.past(season.league)
    at_home = past.filter(venue=None, home__final_pub__isnull=False).with_names()
    keep_pubs(match for match in at_home if match.home.team and match.pub != match.home.team.pub)
    to_come = [matches.exclude(pk__in=past), Round.objects.filter(competition__season=season)]
    ties = matches.exclude(pk__in=past).filter(home__team=None, at_former_home=True)
    ties.update(venue=None, at_former_home=False)
    for copy in Pub.with_copies.filter(league=season.league).exclude(became=None):
        for rows in to_come:
            rows.filter(venue=copy).update(venue=copy.became)


def why_pub_stays(pub: Pub) -> str | None:
    """The reason that a pub cannot be deleted, if there is one."""
    if teams := list(pub.teams.all()):
        return f"{pub} is home to {listed(teams)}, so it cannot be deleted."
    if division := Competition.objects.filter(venue=pub).first():
        return f"{division} is played at {pub}, so it cannot be deleted."
    ever = Pub.with_copies.filter(Q(pk=pub.pk) | Q(became=pub))
    hosted = any(model.objects.filter(venue__in=ever).exists() for model in WITH_A_VENUE)
    if hosted or Entrant.objects.filter(final_pub__in=ever).exists():
        return f"{pub} has matches, so it cannot be deleted."
    return None


@transaction.atomic
def delete_pub(pub: Pub, *, by: Actor) -> None:
    begin_league_change(pub.league, by)
    reread(pub)
    if reason := why_pub_stays(pub):
        raise Refusal(reason)
    _revise_diary(pub)
    pub.delete()
