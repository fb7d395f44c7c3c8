"""Changes and deletes divisions, and enters the players of a singles or pairs division."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction

from league.access.actors import Actor
from league.clubs.models import Player, Pub
from league.clubs.operations import add_pub
from league.clubs.permissions import require_own
from league.common.errors import Refusal
from league.common.names import checked_name, name_key, unused_name
from league.cups.entries import tell_namesakes_apart
from league.fixtures.models import Match
from league.fixtures.values import DIVISION_SIZES
from league.office import records
from league.seasons.models import Competition, Season
from league.seasons.namesakes import distinct_names
from league.seasons.operations import begin_change, joining_date, reread

MOST_MATCHES_A_NIGHT = 10


@dataclass(frozen=True)
class Arrangements:
    """When a division plays, and who. The last two are for singles and pairs only."""

    night: int | None = None  # None: the league's
    played_by: str = Competition.PlayedBy.TEAMS
    pub: Pub | str | None = None  # or the name of one, which may be new
    matches_a_night: int = 1


@transaction.atomic
def change_division(
    division: Competition,
    name: str,
    promoted: int,
    relegated: int,
    meetings: int | None = None,
    arrangements: Arrangements | None = None,
    *,
    by: Actor,
) -> None:
    begin_change(division.season, by)
    reread(division, "name")
    others = division.season.competitions.exclude(pk=division.pk)
    if 0 < (teams := division.entrants.count()) < promoted + relegated:
        raise Refusal(f"{division} has too few teams, {teams}, for that many to go up and down.")
    name = unused_name(name, others, "division")
    if name != division.name:
        division.matches.all().revise()
    division.name = name
    division.promoted, division.relegated, division.meetings = promoted, relegated, meetings
    division.save(update_fields=["name", "promoted", "relegated", "meetings"])
    if arrangements:
        _arrange(division, arrangements, by)


def _arrange(division: Competition, wanted: Arrangements, by: Actor) -> None:
    """Its matches keep their dates. Those still to come follow it to a new pub."""
    league, pub = division.season.league, wanted.pub
    reread(division, "played_by", "venue")
    if wanted.played_by != division.played_by and division.entrants.exists():
        noun = division.entrant_noun
        raise Refusal(f"{division} has {noun}s in it. Take them out before changing who plays.")
    if wanted.played_by == Competition.PlayedBy.TEAMS:
        pub = None
    elif isinstance(pub, str):
        known = {name_key(each.name): each for each in league.pubs.all()}
        pub = known.get(name_key(pub)) or add_pub(league, pub, by=by)
    require_own(league, pub)
    if pub and pub != division.venue:
        coming = division.matches.exclude(pk__in=Match.objects.past(league))
        Match.objects.filter(pk__in=coming, venue=division.venue).revise(venue=pub)
    division.night, division.played_by = wanted.night, wanted.played_by
    division.venue, division.matches_a_night = pub, wanted.matches_a_night
    division.save(update_fields=["night", "played_by", "venue", "matches_a_night"])


@transaction.atomic
def delete_division(division: Competition, *, by: Actor) -> None:
    begin_change(division.season, by)
    if division.entrants.exists():
        way_out = "Take them out" if division.of_players else "Move them to another division"
        raise Refusal(f"{division} still has {division.entrant_noun}s. {way_out} first.")
    division.delete()


@transaction.atomic
def enter_players(division: Competition, text: str, *, by: Actor) -> None:
    """One player or pair to a line. A name that the league lacks is a new player, with no team."""
    season = division.season
    begin_change(season, by)
    reread(division, "played_by")
    if not division.of_players:
        raise Refusal(f"{division} is for teams.")
    sides = list(division.entrants.values_list("player", "partner"))
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(sides) + len(lines) > DIVISION_SIZES[-1]:
        raise Refusal(f"A division can have {DIVISION_SIZES[-1]} {division.entrant_noun}s at most.")
    entered = {player for side in sides for player in side}
    known, joined_on = _players_by_name(season), joining_date(division)
    for number, line in lines:
        try:
            players = list(_players_on(line, division, known))
            for player in players:
                if player.pk in entered:
                    raise Refusal(f"{player} is already in {division}.")
                entered.add(player.pk)
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}") from refusal
        who = dict(zip(("player", "partner"), players, strict=False))
        division.entrants.create(joined_on=joined_on, **who)
    tell_namesakes_apart(season)


def _players_by_name(season: Season) -> dict[str, dict[Player, str]]:
    """By the key of a plain name, or of one such as "John Smith (Swan)": who has it."""
    players = list(season.league.players.filter(merged_into=None, erased=False))
    labels = distinct_names(players, season)
    found: dict[str, dict[Player, str]] = defaultdict(dict)
    for player in players:
        for name in (player.name, labels[player.pk]):
            found[name_key(name)][player] = labels[player.pk]
    return found


def _players_on(
    line: str, division: Competition, known: dict[str, dict[Player, str]]
) -> Iterator[Player]:
    names = [line]
    if division.played_by == Competition.PlayedBy.PAIRS:
        names = re.split(r"[&+/\t]| and ", line.strip())
        if len(names) != 2:
            raise Refusal("Give two names, like Ann Ash & Bob Birch.")
    for name in (checked_name(each, "player") for each in names):
        namesakes = known[name_key(name)]
        if len(namesakes) > 1:
            raise Refusal(f"Which {name}? Type {' or '.join(namesakes.values())}.")
        if not namesakes:
            namesakes[division.season.league.players.create(name=name)] = name
        yield from namesakes


@transaction.atomic
def remove_players(division: Competition, entrant_id: int, *, by: Actor) -> None:
    """Take a player or a pair out, with their fixtures."""
    begin_change(division.season, by)
    leaving = division.entrants.filter(pk=entrant_id, team=None)
    if records.has_results(leaving):
        raise Refusal(f"{leaving.get()} has results, so must be withdrawn instead.")
    records.delete_entrants(leaving)
    tell_namesakes_apart(division.season)
