"""A whole match's stated score or walkover, as the payloads of the card's own log.

{"type": "score", "sections": {"darts": {"games": [4, 3], "legs": [9, 8] or null}, ...}}
{"type": "walkover", "absent": "home", "away" or "both", "sections": {...}}

A walkover takes the league's set score in any section that it gives none for. One that the
secretary awarded for a match that was played also has "forfeit": true.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

from league.cards.models import Absent
from league.play import log
from league.seasons.formats import Section
from scoring.match import StatedScore
from scoring.words import dashed


def to_payload(scores: Mapping[str, StatedScore]) -> log.Payload:
    sections = {
        key: {"games": list(score.games), "legs": list(score.legs) if score.legs else None}
        for key, score in scores.items()
    }
    return {"type": "score", "sections": sections}


def from_payload(payload: log.Payload) -> dict[str, StatedScore]:
    return {
        key: StatedScore(tuple(score["games"]), score["legs"] and tuple(score["legs"]))
        for key, score in payload.get("sections", {}).items()
    }


def walkover(absent: str, scores: Mapping[str, StatedScore] | None = None) -> log.Payload:
    return to_payload(scores or {}) | {"type": "walkover", "absent": Absent(absent).value}


def latest(entries: Iterable[log.LogEntry]) -> log.Payload:
    return next(reversed(log.current_payloads(entries).values()), {})


def in_force(entries: Iterable[log.LogEntry]) -> dict[str, StatedScore]:
    return from_payload(latest(entries))


def words(payload: log.Payload, sections: Iterable[Section]) -> str:
    if absent := payload.get("absent"):
        both = absent == Absent.BOTH
        if payload.get("forfeit"):
            return f"{'Both sides' if both else f'The {absent} side'} forfeited the match"
        return "Neither side turned up" if both else f"The {absent} side did not turn up"
    scores = from_payload(payload)
    said = [
        f"{section.name} {dashed(score.games)}"
        + (f" (legs {dashed(score.legs)})" if score.legs else "")
        for section in sections
        if (score := scores.get(section.key))
    ]
    return ", ".join(said) or "No score"


def mirrored(payload: log.Payload) -> log.Payload:
    """The same result, with home and away changed over."""
    scores = {
        key: StatedScore(score.games[::-1], score.legs and score.legs[::-1])
        for key, score in from_payload(payload).items()
    }
    if absent := payload.get("absent"):
        other: dict[str, str] = {Absent.HOME: Absent.AWAY, Absent.AWAY: Absent.HOME}
        return walkover(other.get(absent, Absent.BOTH), scores)
    return to_payload(scores)


def is_statement(payload: log.Payload) -> bool:
    return "sections" in payload


def still_says(payloads: Sequence[log.Payload], payload: log.Payload) -> bool:
    """Whether a log's latest result is this one, perhaps with more sections or with its legs."""
    if not payloads or payloads[-1].get("absent") != payload.get("absent"):
        return False
    now = from_payload(payloads[-1])
    return all(
        key in now and score in (now[key], StatedScore(now[key].games))
        for key, score in from_payload(payload).items()
    )


def lost(before: Sequence[log.Payload], after: Sequence[log.Payload]) -> list[int]:
    """As for a game's log: the positions in `before` of what counted, and does not in `after`."""
    counted = takewhile(lambda n: still_says(before, before[n]), reversed(range(len(before))))
    return [position for position in counted if not still_says(after, before[position])]


def merge(
    base: Sequence[log.Payload], theirs: Sequence[log.Payload], ours: Sequence[log.Payload]
) -> list[log.Payload] | None:
    """As for a game's log. One phone may type the darts and another the doms."""
    old, new, current = (said[-1] if said else {} for said in (base, theirs, ours))
    if new in (old, current):
        return list(ours)
    if current == old:
        return list(theirs)
    if any("absent" in each or not each for each in (new, current)):
        return None
    was, sections = old.get("sections", {}), dict(current["sections"])
    for key in {*was, *new["sections"]}:
        if (score := new["sections"].get(key)) != was.get(key):
            if sections.get(key) not in (was.get(key), score):
                return None
            sections[key] = score
    merged = current | {"sections": {key: score for key, score in sections.items() if score}}
    return list(ours) if merged == current else [*ours, merged]
