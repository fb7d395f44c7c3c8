"""The secretary forfeits some of a side's games, or its whole match, and can undo that.

A forfeited game is conceded, and a forfeited match is lost by the league's walkover score. What
was played stays in the card's history.
"""

import datetime as dt
from collections.abc import Collection, Sequence

from django.db import transaction

from league.access.actors import Actor, account_of
from league.cards import history, match_score, queries, signatures
from league.cards.logs import log_of, says
from league.cards.models import NOTE_LENGTH, Absent, Card, CardGame, Rewrite, Side
from league.cards.operations import lock_card, lock_match, record_rewrite, rewrite_log
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.common.names import tidy
from league.fixtures.models import Match
from league.play.log import Conflict, Payload
from scoring import GameResult, event_to_data
from scoring.match import Pair, StatedScore
from scoring.tally.reconcile import unplayed_result
from scoring.words import listed

Kind = Rewrite.Kind


def games_words(numbers: Collection[int]) -> str:
    """Such as "games 6 and 9". With none, it is the match."""
    return f"game{'s' * (len(numbers) > 1)} {listed(sorted(numbers))}" if numbers else "the match"


def forfeit(
    match: Match, side: int, games: Collection[int], reason: str, *, seen: str, by: Actor
) -> None:
    """With no `games` it is the match. `seen` is the `signatures.version` that was looked at."""
    require_secretary(by, match.league)
    with lock_card(match, by) as card:
        if card.sent_at is None:
            raise Refusal("This card has not been sent, so there is nothing to forfeit yet.")
        if seen != signatures.version(card):
            raise Conflict("Nothing was forfeited: the card has changed. Read it again.")
        with record_rewrite(card, Kind.FORFEIT, by):
            if games:
                _forfeit_games(card, side, games, by)
            else:
                _forfeit_match(card, side, by)
        if seen == signatures.version(card):
            raise Refusal(f"{match.sides[side]} have lost {games_words(games)} already.")
        note = f"{match.sides[side]} forfeit {games_words(games)}. {tidy(reason)}"
        signatures.rule(card, note.strip()[:NOTE_LENGTH], by)


def _forfeit_match(card: Card, side: int, by: Actor) -> None:
    """If the other side has forfeited it too, both lose."""
    absent, ours = match_score.latest(card.entries.all()).get("absent"), Side(side).name.lower()
    if absent not in (ours, Absent.BOTH):
        _state(card, match_score.walkover(Absent.BOTH if absent else ours) | {"forfeit": True}, by)


def _forfeit_games(card: Card, side: int, numbers: Collection[int], by: Actor) -> None:
    latest = match_score.latest(card.entries.all())
    if latest.get("absent"):
        raise Refusal("The whole match has been awarded, so its games do not count.")
    lines = [line for line in queries.lines_with_players(card) if line.number in numbers]
    if len(lines) < len(set(numbers)):
        raise Refusal("This card has no such game.")
    typed = match_score.from_payload(latest)
    for line in lines:
        game = line.game
        if not game.finished:
            raise Refusal(f"{line} has no result. Enter who won it, and then forfeit it.")
        took_no_leg = not (game.legs_won and game.legs_won[side])
        if game.winner != side and (game.unplayed or (game.winner is not None and took_no_leg)):
            continue  # they lost it anyway, and their opponents keep the win in their averages
        # One that the other side had conceded, or has forfeited too, is void.
        result = unplayed_result(game.terms, None if game.unplayed else 1 - side)
        if line.section in typed:
            typed[line.section] = _with_result(typed[line.section], line, result)
        earned = [
            each
            for each in says(log_of(card, line))
            if each["type"] == "feat" and each["side"] != side
        ]
        rewrite_log(card, line, [*earned, event_to_data(result)], account_of(by))
    if typed != match_score.from_payload(latest):
        _state(card, match_score.to_payload(typed), by)


def _with_result(typed: StatedScore, line: CardGame, result: GameResult) -> StatedScore:
    """A typed match score, once one of the games that it took in has a new result."""

    def changed(score: Pair, was: Sequence[int], now: Sequence[int]) -> Pair:
        home, away = (max(score[side] - was[side] + now[side], 0) for side in Side)
        return home, away

    game = line.game
    was, now = ([line.worth * (s == won) for s in Side] for won in (game.winner, result.winner))
    legs = None
    if typed.legs and game.legs_won and result.legs:
        legs = changed(typed.legs, game.legs_won, result.legs)
    return StatedScore(changed(typed.games, was, now), legs)


def _state(card: Card, payload: Payload, by: Actor) -> None:
    rewrite_log(card, None, [*says(log_of(card, None)), payload], account_of(by))


def last_forfeit(card: Card) -> Rewrite | None:
    """The latest that has not been undone."""
    in_force: list[Rewrite] = []
    for step in card.rewrites.filter(kind__in=[Kind.FORFEIT, Kind.UNFORFEIT]):
        in_force = [*in_force, step] if step.kind == Kind.FORFEIT else in_force[:-1]
    return in_force[-1] if in_force else None


@transaction.atomic
def undo_forfeit(match: Match, step_id: int, *, by: Actor) -> None:
    """The card is again as it was, and signed as it was. Undoing it twice is harmless."""
    card = lock_match(match)
    require_secretary(by, match.league)
    step = last_forfeit(card) if card else None
    if card is None or step is None or step.pk < step_id:
        return
    card.match = match
    just_after = history.contents_at(card, step.created_at + dt.timedelta(microseconds=1))
    if step.pk != step_id or not history.is_as(card, just_after):
        raise Conflict("The card has been changed since that forfeit. Mend it from its history.")
    before = history.contents_at(card, step.began_at)
    with (
        lock_card(match, by, restoring=step.signed, note="The forfeit is undone") as card,
        record_rewrite(card, Kind.UNFORFEIT, by),
    ):
        history.put_logs(card, before, by)
