"""Compares every stored total with a rebuild from the entries, and mends those that differ."""

from collections.abc import Iterable, Iterator

from django.db import models

from league.cards import player_games, totals
from league.cards.models import Card
from league.common.errors import Refusal
from league.common.tokens import new_token
from league.play import log, operations
from league.play.models import Game
from league.play.totals import Columns, game_columns, hand_columns, leg_columns
from league.scorer.models import TableGame


def card_faults(card: Card) -> list[str]:
    detail = ("game__entries", "game__legs__hands")
    lines = list(card.games.select_related("game").prefetch_related(*detail))
    found = [f"{line}: {fault}" for line in lines for fault in _game_faults(line.game)]
    sections = totals.add_up(card.match.rulebook, lines, list(card.entries.all()))
    found += _differences(card, {"started": any(section.started for section in sections)})
    found += _compare("score for", card.scores.all(), totals.counting(card, sections), "section")
    return found or list(_player_faults(card))


def _player_faults(card: Card) -> Iterator[str]:
    """The players' figures follow from the other totals, so are worth checking only after them."""
    stored = list(card.player_games.order_by("pk"))
    wanted = list(player_games.work_out(card.games.all()))
    if len(stored) != len(wanted):
        yield f"the averages have {len(stored)} players’ games, but should have {len(wanted)}"
        return
    for row, columns in zip(stored, wanted, strict=True):
        yield from (f"the averages: {fault}" for fault in _differences(row, columns))


def table_game_faults(table: TableGame) -> list[str]:
    return _game_faults(
        Game.objects.prefetch_related("entries", "legs__hands").get(pk=table.game_id)
    )


def mend_card(card: Card) -> None:
    """Rebuild a locked card's stored totals. No entry changes, so its signatures stand."""
    for line in card.games.select_related("game"):
        operations.rebuild(line.game, list(line.game.entries.all()), line.names_by_seat())
    totals.rebuild(card, was_sent=True)


def mend_table_game(table: TableGame) -> None:
    operations.rebuild(table.game, list(table.game.entries.all()), table.players)
    table.token = new_token()
    table.save(update_fields=["token"])


def _game_faults(game: Game) -> list[str]:
    """Where a game's stored totals differ from its log. It corrects `game` in memory only."""
    entries = list(game.entries.all())
    try:
        score = operations.check_entries(game, entries)
    except Refusal as refusal:
        return [f"its entries cannot be scored. {refusal}"]
    wanted: Columns = game_columns(score) | {"head": log.head(entries)}
    if not entries and game.legs_won is None:
        del wanted["legs_won"]  # nobody has touched it
    if len(score.contradictions) == len(game.contradictions):
        del wanted["contradictions"]  # their words may name a player who has since changed
    found = list(_differences(game, wanted))
    vars(game).update(wanted)

    legs = {leg.number: leg for leg in game.legs.all()}
    found += _compare("leg", game.legs.all(), map(leg_columns, score.legs))
    for leg in score.legs:
        if row := legs.get(leg.number):
            found += _compare(f"leg {leg.number}, hand", row.hands.all(), hand_columns(leg))
    return found


def _compare(
    kind: str, rows: Iterable[models.Model], wanted: Iterable[Columns], key: str = "number"
) -> Iterator[str]:
    unmet = {columns[key]: columns for columns in wanted}
    for row in rows:
        name = getattr(row, key)
        if columns := unmet.pop(name, None):
            yield from (f"{kind} {name}: {fault}" for fault in _differences(row, columns))
        else:
            yield f"{kind} {name} is stored, but should not be"
    yield from (f"{kind} {name} is missing" for name in unmet)


def _differences(row: models.Model, wanted: Columns) -> Iterator[str]:
    for name, value in wanted.items():
        if (stored := getattr(row, name)) != value:
            yield f"{name} is {stored}, but should be {value}"
