"""Scores a game's log, and stores its totals with a row for each leg and hand."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, TypeVar

from django.db import models

from league.common.errors import sentence
from league.play.log import Payload
from league.play.models import Game, Hand, Leg
from scoring import Event, GameScore, LegScore, Terms, event_from_data, score_game

LONGEST_USUAL = 20_000  # characters. Only a few longer logs are kept, which bounds the memory

Columns: TypeAlias = dict[str, Any]
Row = TypeVar("Row", Leg, Hand)


class Tally(NamedTuple):
    """A log's events, and the score that they give."""

    events: tuple[Event, ...]
    score: GameScore


def tally(terms: Terms, payloads: Iterable[Payload]) -> Tally:
    """Returns the score of these payloads. The cache is keyed by them, so it is never stale."""
    written = json.dumps(list(payloads), sort_keys=True)
    return (_remembered if len(written) <= LONGEST_USUAL else _remembered_long)(terms, written)


def _work_out(terms: Terms, written: str) -> Tally:
    events = tuple(map(event_from_data, json.loads(written)))
    return Tally(events, score_game(terms, events))


_remembered = lru_cache(maxsize=64)(_work_out)
_remembered_long = lru_cache(maxsize=2)(_work_out)


# What is stored of a game's score: its totals, and a row for each leg and hand.


def store(game: Game, score: GameScore) -> None:
    """Saves a game's totals, and a row for each of its legs and hands."""
    totals = game_columns(score)
    vars(game).update(totals)
    game.save(update_fields=["head", *totals])

    stored_legs, stored_hands = _stored_rows(game)
    legs = _bring_into_line(Leg, stored_legs, map(leg_columns, score.legs), game=game)
    for row, leg in zip(legs, score.legs, strict=True):
        hands = [hand for hand in stored_hands if hand.leg_id == row.pk]
        _bring_into_line(Hand, hands, hand_columns(leg), leg=row)


def _stored_rows(game: Game) -> tuple[list[Leg], list[Hand]]:
    """Returns a game's legs and its hands, each in order, from one query."""
    of_leg = [field.attname for field in Leg._meta.concrete_fields]
    of_hand = [f"hands__{field.attname}" for field in Hand._meta.concrete_fields]
    rows = Leg.objects.filter(game=game).order_by("number", "hands__number")
    legs, hands = {}, []
    for row in rows.values_list(*of_leg, *of_hand):
        leg, hand = row[: len(of_leg)], row[len(of_leg) :]
        if leg[0] not in legs:
            legs[leg[0]] = Leg(*leg)
        if hand[0] is not None:
            hands.append(Hand(*hand))
    return list(legs.values()), hands


def _bring_into_line(
    model: type[Row], rows: list[Row], columns: Iterable[Columns], **owner: models.Model
) -> list[Row]:
    """Updates, adds and deletes rows to match `columns`, writing only what differs."""
    wanted = list(columns)
    for row, values in zip(rows, wanted, strict=False):
        if changed := [name for name, value in values.items() if getattr(row, name) != value]:
            vars(row).update(values)
            row.save(update_fields=changed)
    if spare := rows[len(wanted) :]:
        model.objects.filter(pk__in=[row.pk for row in spare]).delete()
    new = model.objects.bulk_create(model(**owner, **values) for values in wanted[len(rows) :])
    return rows[: len(wanted)] + new


def game_columns(score: GameScore) -> Columns:
    return {
        "depth": score.depth,
        "finished": score.finished,
        "winner": score.winner,
        "unplayed": score.unplayed,
        "legs_won": _listed(score.legs_won),
        "darts": _darts_thrown(score),
        "feats": [asdict(feat) for feat in score.feats],
        "contradictions": list(map(sentence, score.contradictions)),
    }


def leg_columns(leg: LegScore) -> Columns:
    return {
        "number": leg.number,
        "scores": _listed(leg.scores),
        "finished": leg.finished,
        "winner": leg.winner,
    }


def hand_columns(leg: LegScore) -> Iterator[Columns]:
    for number, hand in enumerate(leg.hands, 1):
        yield {
            "number": number,
            "ending": hand.ending,
            "winner": hand.winner,
            "chipped_out": hand.out,
            "points": _listed(hand.points),
            "pips_left": _listed(hand.pips_left),
            "pegs": [list(peg) for peg in hand.pegs],
        }


def _listed(values: Sequence[int | None] | None) -> list[int | None] | None:
    """Returns a tuple as a list, so that it compares equal with a value read from JSON."""
    return None if values is None else list(values)


def _darts_thrown(score: GameScore) -> list[dict[str, int]]:
    """Returns each player's total score and number of darts."""
    thrown: dict[tuple[int, int], dict[str, int]] = {}
    for board in score.chalkboards.values():
        for visit in board.visits:
            blank = {"side": visit.side, "player": visit.player, "scored": 0, "darts": 0}
            total = thrown.setdefault((visit.side, visit.player), blank)
            total["scored"] += visit.score
            total["darts"] += visit.darts
    return list(thrown.values())
