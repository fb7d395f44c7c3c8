"""A card's contents as plain data, in the parts that a phone keeps and sends separately.

Each page carries the parts that it shows, so a phone that loses its signal knows all it has seen.
"""

import time
from collections.abc import Sequence
from typing import Any

from league.access.actors import Actor
from league.cards import lineups
from league.cards.card_sheet import CardSheet
from league.cards.held_entries import held_entries
from league.cards.lineups import is_to_draw
from league.cards.models import Card, CardGame, Side
from league.cards.picks import Selection
from league.cards.replacements import unseen
from league.play import log
from league.play.models import Leg
from scoring import LegScore

Parts = dict[str, dict[str, Any]]


def stamped(parts: Parts, read_at: float | None = None) -> Parts:
    """Add the time to each part, so that a phone can keep the later of two copies."""
    return {key: part | {"at": read_at or time.time()} for key, part in parts.items()}


def game_part(
    line: CardGame, entries: Sequence[log.LogEntry], legs: Sequence[Leg | LegScore]
) -> Parts:
    ended = [
        {"type": "leg", "leg": leg.number, "winner": leg.winner, "scores": leg.scores}
        for leg in legs
        if leg.finished
    ]
    return {f"game-{line.number}": _log(entries) | {"legs": ended}}


def players_part(sheet: CardSheet, side: Side) -> Parts:
    slots = lineups.slots(sheet.games, side)
    squad = sheet.squad_of(side)
    labels = lineups.labels_for(
        sheet.match, [*squad, *(slot.player for slot in slots if slot.player)]
    )
    part = {
        "squad": [[player.pk, labels[player.pk]] for player in squad],
        "seats": {
            f"{slot.line.number}:{slot.seat}": labels[slot.player.pk] if slot.player else ""
            for slot in slots
        },
        "marks": {f"{slot.line.number}:{slot.seat}": slot.mark for slot in slots if slot.mark},
        "toDraw": is_to_draw(sheet.card, side),
    }
    return {f"players-{side.name.lower()}": part}


def selection_part(selection: Selection) -> Parts:
    """It comes only with the kit and the players' page, as it takes several queries."""
    part = {
        "picked": [player.pk for player in selection.picked],
        "shortcuts": [{"words": each.words, "value": each.value} for each in selection.shortcuts],
    }
    return {f"selection-{Side(selection.side).name.lower()}": part}


def selection_parts(sheet: CardSheet, viewer: Actor) -> Parts:
    parts: Parts = {}
    for side in Side:
        selection = Selection(sheet.card, sheet.games, side, sheet.squad_of(side), viewer)
        parts |= selection_part(selection)
    return stamped(parts, sheet.read_at)


def card_parts(sheet: CardSheet) -> Parts:
    """All but the games."""
    return {
        "score": _log(sheet.entries),
        "send": {"sent": sheet.card.sent_at is not None, "locked": sheet.locked},
        **players_part(sheet, Side.HOME),
        **players_part(sheet, Side.AWAY),
    }


def notices_part(card: Card, viewer: Actor) -> Parts:
    """The viewer's entries that are held for a person, and changes to theirs not yet seen."""
    own = [each for each in held_entries(card, viewer) if each.is_own]
    part = {
        "held": [{"game": each.game, "subject": each.subject} for each in own],
        "unseen": [{"id": each.id, "words": each.words} for each in unseen(card, viewer)],
    }
    return {"notices": part}


def all_parts(sheet: CardSheet, viewer: Actor) -> Parts:
    sheet.read_every_log()
    parts = card_parts(sheet) | notices_part(sheet.card, viewer)
    for row in sheet.rows.values():
        parts |= game_part(row.line, row.entries, row.legs)
    return stamped(parts, sheet.read_at)


def _log(entries: Sequence[log.LogEntry]) -> dict[str, Any]:
    kept = [{"id": entry.id, "payload": entry.payload} for entry in log.not_undone(entries)]
    return {"head": log.head(entries), "entries": kept}
