"""Builds the demo league, with half a season and part of a cup already played."""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import cycle, product
from random import Random
from typing import Literal

from django.db import transaction

from league.access.actors import HOST, Actor
from league.cards import lineups, match_score
from league.cards.confirmation import confirm_card
from league.cards.models import Card, CardGame, Side
from league.cards.operations import (
    open_card,
    record_card_entry,
    record_game_entries,
    record_result,
    send_card,
)
from league.cards.signatures import version
from league.clubs.models import League, Pub
from league.clubs.operations import add_pub, add_team, appoint, create_league
from league.cups.draws import make_draw
from league.cups.entries import set_entrants
from league.cups.formats import formats_for
from league.cups.models import Cup, Round
from league.cups.operations import Arrangement, Settings, arrange_rounds, create_cup
from league.demo import names
from league.demo.about import add_demo_pages
from league.demo.models import Demo
from league.demo.money import add_demo_book
from league.fixtures.models import Match
from league.fixtures.operations import add_match
from league.fixtures.rounds import round_robin
from league.nights import door, results
from league.nights.models import Night
from league.nights.operations import Plan, create_night
from league.nights.queries import Evening
from league.play.log import Submission
from league.seasons.models import Entrant, Season
from league.seasons.operations import add_division, create_season, enter_team, sign_player
from league.seasons.presets import PRESETS
from scoring import (
    Event,
    GameResult,
    LegResult,
    MoveLog,
    Terms,
    event_to_data,
    score_game,
    write_log,
)
from scoring.match import CardedGame, StatedScore, score_match
from scoring.simulate import entered_events, random_leg, random_visits

WEEK = dt.timedelta(weeks=1)
SEED = 61

Depth = Literal["match", "game", "leg", "hand", "move"]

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

BETWEEN_ROUNDS = dt.timedelta(weeks=3)
NIGHT_PLAYERS = 21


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
    add_demo_night(season, rng)
    add_demo_book(season)
    add_demo_pages(league)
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


# Plays a match of legal games, and enters it as a captain would.


def play_night(match: Match, depth: Depth, rng: Random, *, by: Actor) -> None:
    if depth == "match":
        _type_the_score(match, rng, by)
    else:
        _fill_in_the_card(match, depth, rng, by)
    send_card(match, by=by)


def _type_the_score(match: Match, rng: Random, by: Actor) -> None:
    card = match.season.rulebook.format
    played: dict[str, list[CardedGame]] = {section.key: [] for section in card.sections}
    for run in card.card:
        terms = run.terms((match.home.name, match.away.name))
        seats = [f"Player {seat + 1}" for seat in range(terms.players)]
        _, winner = _play_game(terms, seats, "match", rng)
        played[run.section].append(CardedGame(run.worth, run.legs, True, winner))
    scores = {key: StatedScore(score_match(games).games) for key, games in played.items()}
    record_card_entry(match, Submission(match_score.to_payload(scores), follows=None), by=by)


def _fill_in_the_card(match: Match, depth: Depth, rng: Random, by: Actor) -> None:
    lines = list(open_card(match, by=by).games.select_related("game"))
    home, away = (_pick_side(match, side, lines, rng, by) for side in Side)
    for line in lines:
        pairs = zip(home[line.number], away[line.number], strict=True)
        seats = [name for pair in pairs for name in pair]
        events, _ = _play_game(line.game.terms, seats, depth, rng)
        payloads = map(event_to_data, events)
        record_game_entries(line, *Submission.chain(payloads), by=by)


def _pick_side(
    match: Match, side: Side, lines: Sequence[CardGame], rng: Random, by: Actor
) -> dict[int, list[str]]:
    squad = lineups.players_of(match, side)
    turn = cycle(rng.sample(squad, len(squad)))
    picked = {
        lineups.Place(line.number, seat): next(turn) for line in lines for seat in range(line.seats)
    }
    lineups.name_players(match, side, picked, by=by)
    return {
        line.number: [player.name for place, player in picked.items() if place.game == line.number]
        for line in lines
    }


def _play_game(
    terms: Terms, seats: Sequence[str], depth: Depth, rng: Random
) -> tuple[list[Event], int | None]:
    """What is entered for the game at this depth, and who won it."""
    events: list[Event] = []
    while number := (score := score_game(terms, events)).open_leg:
        events += _play_leg(terms, number, seats, depth, rng)
    return [GameResult(score.winner)] if depth == "game" else events, score.winner


def _play_leg(
    terms: Terms, number: int, seats: Sequence[str], depth: Depth, rng: Random
) -> Sequence[Event]:
    in_full = depth in ("hand", "move")
    if not terms.rules.tiles:
        visits = random_visits(terms, number, rng)
        return visits if in_full else [LegResult(number, visits[-1].side)]
    leg = random_leg(terms.rules, seats, rng)
    if depth == "move":
        return [MoveLog(number, write_log(leg), first_side=Side.HOME.value)]
    return (
        entered_events(terms, leg, number)
        if in_full
        else [LegResult(number, leg.winner, leg.scores)]
    )


# A made-up cup, part played.


def add_demo_cup(season: Season, rng: Random) -> Cup:
    """Every team is in it, and its first round is over. No tie falls on a league night."""
    league = season.league
    settings = Settings("Challenge Cup", plate_rounds=1, plate_name="Challenge Plate")
    cup = create_cup(season, Cup.Kind.TEAMS, settings, by=HOST)
    set_entrants(cup, list(league.teams.all()), by=HOST)
    hat = list(cup.competition.entrants.order_by("pk").values_list("pk", flat=True))
    make_draw(cup, rng.sample(hat, len(hat)), by=HOST)

    first_night, neutral = league.today() - dt.timedelta(days=12), league.pubs.first()
    plans = {
        each: Arrangement(
            first_night + BETWEEN_ROUNDS * (each.number - (each.competition == cup.competition)),
            neutral if each.name == "Final" else None,
        )
        for each in Round.objects.filter(competition__in=cup.competitions)
    }
    arrange_rounds(cup, plans, anyway=True, by=HOST)
    for match in Match.objects.with_league().filter(competition=cup.competition, date=first_night):
        card, scores = match.rulebook.format, {}
        for section in card.sections:
            games = sum(run.worth for run in card.card if run.section == section.key)
            home = rng.randint(1, games - 1)
            scores[section.key] = StatedScore((home, games - home))
        record_result(match, scores, by=HOST)
    return cup


def add_demo_night(season: Season, rng: Random) -> Night:
    """Tonight's singles on three boards, with half of its ties played."""
    league = season.league
    card = dict(formats_for(season, Cup.Kind.SINGLES))["501"]
    settings = Settings("Singles night", card, legs=3, round_legs={2: 5}, final_legs=7)
    hosts = {match.pub for match in Match.objects.with_names().filter(date=league.today())}
    pub = next((pub for pub in league.pubs.order_by("pk") if pub not in hosts), None)
    plan = Plan(league.today(), 3, league.start_time, pub, keep_apart=True)
    night = create_night(season, Night.Kind.SINGLES, settings, plan, by=HOST)
    for player in rng.sample(list(league.players.all()), NIGHT_PLAYERS):
        door.sign_in(night, player.pk, by=HOST)
    door.draw(night, rng=rng, by=HOST)
    for turn in range(NIGHT_PLAYERS // 2):
        if tie := Evening(night).boards[turn % plan.boards].tie:
            legs = rng.sample([2, rng.randint(0, 1)], 2)
            results.record_legs(night, tie.pk, 1, *legs, by=HOST)
    return night
