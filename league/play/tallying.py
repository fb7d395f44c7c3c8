"""A log's score. It is wanted to check an entry, to reply to it, and by each phone that watches."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from league.play.log import Payload
from scoring import Event, GameScore, Terms, event_from_data, score_game

LONGEST_USUAL = 20_000  # characters. Only a few longer logs are kept, which bounds the memory


class Tally(NamedTuple):
    events: tuple[Event, ...]
    score: GameScore


def tally(terms: Terms, payloads: Iterable[Payload]) -> Tally:
    """Remembered by all that it is given, so it is never out of date."""
    written = json.dumps(list(payloads), sort_keys=True)
    return (_remembered if len(written) <= LONGEST_USUAL else _remembered_long)(terms, written)


def _work_out(terms: Terms, written: str) -> Tally:
    events = tuple(map(event_from_data, json.loads(written)))
    return Tally(events, score_game(terms, events))


_remembered = lru_cache(maxsize=64)(_work_out)
_remembered_long = lru_cache(maxsize=2)(_work_out)
