"""The payload of a card's own log: the match score as someone stated it.

{"type": "score", "sections": {"darts": {"games": [4, 3], "legs": [9, 8] or null}, ...}}
"""

from collections.abc import Iterable, Mapping

from league.cards.models import CardEntry
from league.play import log
from league.seasons.formats import Section
from scoring.match import StatedScore


def to_payload(scores: Mapping[str, StatedScore]) -> log.Payload:
    sections = {
        key: {"games": list(score.games), "legs": list(score.legs) if score.legs else None}
        for key, score in scores.items()
    }
    return {"type": "score", "sections": sections}


def from_payload(payload: log.Payload) -> dict[str, StatedScore]:
    return {
        key: StatedScore(tuple(score["games"]), score["legs"] and tuple(score["legs"]))
        for key, score in payload["sections"].items()
    }


def in_force(entries: Iterable[CardEntry]) -> dict[str, StatedScore]:
    payloads = list(log.standing(entries).values())
    return from_payload(payloads[-1]) if payloads else {}


def words(payload: log.Payload, sections: Iterable[Section]) -> str:
    scores = from_payload(payload)
    said = [
        f"{section.name} {score.games[0]}–{score.games[1]}"
        for section in sections
        if (score := scores.get(section.key))
    ]
    return ", ".join(said) or "No score"
