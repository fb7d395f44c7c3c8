"""Plays a match of legal games, and enters it as a captain would."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import Literal

from league.access.actors import Actor
from league.cards import lineups, stated
from league.cards.models import CardGame, Side
from league.cards.operations import open_card, record_card_entry, record_game_entries, send_card
from league.fixtures.models import Match
from league.play.log import Submission
from scoring import (
    Event,
    GameResult,
    GameScore,
    LegResult,
    MoveLog,
    Terms,
    event_to_data,
    score_game,
    write_log,
)
from scoring.match import CardedGame, StatedScore, score_match
from scoring.simulate import entered_events, random_leg, random_visits

Depth = Literal["match", "game", "leg", "hand", "move"]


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
        _, score = _play_game(terms, seats, rng, logged=False)
        played[run.section].append(CardedGame(run.worth, run.legs, True, score.winner))
    scores = {key: StatedScore(score_match(games).games) for key, games in played.items()}
    record_card_entry(match, Submission(stated.to_payload(scores), follows=None), by=by)


def _fill_in_the_card(match: Match, depth: Depth, rng: Random, by: Actor) -> None:
    lines = list(open_card(match, by=by).games.select_related("game"))
    home, away = (_pick_side(match, side, lines, rng, by) for side in Side)
    for line in lines:
        pairs = zip(home[line.number], away[line.number], strict=True)
        seats = [name for pair in pairs for name in pair]
        events, score = _play_game(line.game.terms, seats, rng, logged=depth == "move")
        payloads = map(event_to_data, _as_entered(events, score, depth))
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
    terms: Terms, seats: Sequence[str], rng: Random, *, logged: bool
) -> tuple[list[Event], GameScore]:
    events: list[Event] = []
    while number := (score := score_game(terms, events)).open_leg:
        events += _play_leg(terms, number, seats, rng, logged)
    return events, score


def _play_leg(
    terms: Terms, number: int, seats: Sequence[str], rng: Random, logged: bool
) -> Iterator[Event]:
    if not terms.rules.tiles:
        yield from random_visits(terms, number, rng)
        return
    leg = random_leg(terms.rules, seats, rng)
    if logged:
        yield MoveLog(number, write_log(leg), first_side=Side.HOME.value)
    else:
        yield from entered_events(terms, leg, number)


def _as_entered(events: list[Event], score: GameScore, depth: Depth) -> Sequence[Event]:
    if depth == "game":
        return [GameResult(score.winner)]
    if depth == "leg":
        has_pegs = not score.chalkboards
        return [
            LegResult(leg.number, leg.winner, leg.scores if has_pegs else None)
            for leg in score.legs
        ]
    return events
