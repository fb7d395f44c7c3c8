"""Plays a match of legal games, and enters it as a captain would."""

from collections.abc import Sequence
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
        _, winner = _play_game(terms, seats, "match", rng)
        played[run.section].append(CardedGame(run.worth, run.legs, True, winner))
    scores = {key: StatedScore(score_match(games).games) for key, games in played.items()}
    record_card_entry(match, Submission(stated.to_payload(scores), follows=None), by=by)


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
