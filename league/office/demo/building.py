"""Makes the demo league, once, and deletes it."""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import cycle, product
from random import Random

from django.db import transaction

from league.access.actors import HOST, Actor
from league.access.models import Account
from league.cards.answering import confirm_card
from league.cards.models import Card, delete_games
from league.cards.signatures import version
from league.clubs.models import League, Pub
from league.clubs.operations import add_pub, add_team, appoint, create_league
from league.clubs.permissions import lock_as_secretary
from league.common.errors import Refusal
from league.cups.demo import add_demo_cup
from league.fixtures.models import Match
from league.fixtures.operations import add_match
from league.fixtures.rounds import round_robin
from league.office.demo import names
from league.office.demo.nights import Depth, play_night
from league.office.models import Demo
from league.seasons.models import Entrant, Season
from league.seasons.operations import add_division, create_season, enter_team, sign_player
from league.seasons.presets import PRESETS

WEEK = dt.timedelta(weeks=1)
SEED = 61
DEPTHS: Sequence[Depth] = (
    "game",
    "match",
    "match",
    "leg",
    "match",
    "hand",
    "match",
    "game",
    "match",
    "match",
)


def demo_league() -> League | None:
    return League.objects.filter(is_demo=True).first()


@transaction.atomic
def build_demo() -> League | None:
    """Only in a database that has no league and has never had the demo."""
    if Demo.objects.exists() or League.objects.exists():
        return None
    rng = Random(SEED)
    league = create_league(names.LEAGUE, is_demo=True, by=HOST)
    Demo.objects.create(league=league)
    today = league.today()
    first_night = today - len(round_robin(len(names.DIVISIONS["Division 1"]))) * WEEK
    rulebook = PRESETS["darts-and-doms"].rulebook
    season = create_season(league, names.SEASON, rulebook, starts_on=first_night, by=HOST)

    played: list[Match] = []
    for entrants in _enter_teams(season, rng):
        played += add_round(entrants, first_night)
        add_round(entrants, today, mirrored=True)
    captains = {team: appoint(league, team, by=HOST) for team in league.teams.all()}
    # Each division's last match was logged move by move, so the home page leads to one.
    finals = {match.competition: match for match in played}.values()
    for match, depth in zip(played, cycle(DEPTHS)):
        play_night(match, "move" if match in finals else depth, rng, by=captains[match.teams[0]])
        confirm_card(match, version(Card(match=match)), by=captains[match.teams[1]])
    add_demo_cup(season, rng)
    return league


def add_round(entrants: Sequence[Entrant], start: dt.date, mirrored: bool = False) -> list[Match]:
    matches = []
    for week, pairs in enumerate(round_robin(len(entrants))):
        for pair in pairs:
            home, away = reversed(pair) if mirrored else pair
            matches.append(add_match(entrants[home], entrants[away], start + week * WEEK, by=HOST))
    return matches


def _enter_teams(season: Season, rng: Random) -> Iterator[list[Entrant]]:
    league = season.league
    people = [" ".join(name) for name in product(names.FIRST_NAMES, names.SURNAMES)]
    rng.shuffle(people)
    pubs: dict[str, Pub] = {}
    for division_name, team_names in names.DIVISIONS.items():
        division = add_division(season, division_name, by=HOST)
        division.meetings = 2
        division.save()
        entrants = []
        for name in team_names:
            pub = f"The {name.removesuffix(' A').removesuffix(' B')}"
            if pub not in pubs:
                address = f"{rng.randint(1, 90)} {rng.choice(names.STREETS)}, Tapwell"
                boards = 1 + name.endswith(" A")  # the cup's draw may put both teams at home
                pubs[pub] = add_pub(league, pub, address=address, boards=boards, by=HOST)
            team = add_team(league, name, pub=pubs[pub], by=HOST)
            entrants.append(enter_team(division, team, by=HOST))
            for _ in range(names.SQUAD_SIZE):
                sign_player(season, team, people.pop(), by=HOST)
        yield entrants


@transaction.atomic
def delete_demo(league: League, *, by: Actor) -> None:
    lock_as_secretary(by, league)
    if not league.is_demo:
        raise Refusal(f"{league} is a real league. Only the demo can be deleted.")
    delete_games(Card.objects.filter(match__competition__season__league=league))
    # Accounts know no league, so they do not go with it by themselves.
    Account.objects.filter(roles__league=league).delete()
    marked_here = Account.objects.filter(marker_codes__match__competition__season__league=league)
    markers = list(marked_here.values_list("pk", flat=True))
    league.delete()
    Account.objects.filter(
        pk__in=markers, roles=None, marker_codes=None, may_start_league=False
    ).delete()
