"""What the tables need from a season's cards. A card is read again only when its token is new."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from league.cards.models import Card, Standing
from league.seasons.models import Season
from league.tables.scorelines import Scoreline, Stored, scoreline

MARKED = (Standing.PROVISIONAL, Standing.DISPUTED)
NO_SCORES = scoreline(())

COLUMNS = (
    *("pk", "token", "started", "standing", "answer_by"),
    *("scores__section", "scores__home", "scores__away", "scores__absent"),
    Cast("scores__legs", TextField()),
)


class StoredCard(NamedTuple):
    token: str | None = None
    started: bool = False
    standing: str = ""
    answer_by: dt.date | None = None
    scoreline: Scoreline = NO_SCORES

    def mark(self, today: dt.date) -> str:
        standing = Card(standing=self.standing, answer_by=self.answer_by).standing_on(today)
        return standing if standing in MARKED else ""


NO_CARD = StoredCard()


def stored_cards(season: Season, tokens: Mapping[int, str | None]) -> dict[int, StoredCard]:
    """By match. Each is at least as new as its token. `cards.totals.rebuild` renews those."""
    with_feats = any(table.scheme.per_feat for table in season.rulebook.tables)
    kept = _kept(season.pk, with_feats)
    cards = {match: kept.get(match, NO_CARD) for match in tokens}
    if stale := [match for match, card in cards.items() if card.token != tokens[match]]:
        read = _read(season, min(stale), max(stale), with_feats)
        cards |= {match: read.get(match, NO_CARD) for match in stale}
        kept.update(cards)
    return cards


@lru_cache(maxsize=128)
def _kept(season: int, with_feats: bool) -> dict[int, StoredCard]:
    return {}


def _read(season: Season, first: int, last: int, with_feats: bool) -> dict[int, StoredCard]:
    """In one query, so that a token is kept with the very scores that it stands for."""
    cards = Card.objects.filter(match__competition__season=season, pk__gte=first, pk__lte=last)
    feats = [Cast("scores__feats", TextField())] if with_feats else []
    stored = cards.order_by("scores__pk").values_list(*COLUMNS, *feats)
    rows: dict[tuple[int, str, bool, str, dt.date | None], list[Stored]] = defaultdict(list)
    for match, token, started, standing, due, *score in stored:
        rows[match, token, started, standing, due] += [tuple(score)] if score[0] else []
    return {
        match: StoredCard(token, started, standing, due, scoreline(tuple(scores)))
        for (match, token, started, standing, due), scores in rows.items()
    }
