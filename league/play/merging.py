"""Bringing together two versions of one log, made on phones that had not heard from each other.

A log is read as strands that do not depend on one another: the stated result, each leg's stated
result, each leg's play, and each feat. Two versions clash only where both changed one strand,
and neither just took it further than the other.
"""

import json
import uuid
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import takewhile

from league.play.log import Payload, correction

_FEAT = "feat"
# Of these only the latest counts: what it says, then what it may add to that.
_STATED = {
    "result": (("winner", "unplayed"), ("legs",)),
    "leg": (("winner",), ("scores",)),
}


def merge(
    base: Sequence[Payload], theirs: Sequence[Payload], ours: Sequence[Payload]
) -> list[Payload] | None:
    """Our version with the changes that they made to `base`, or None if the two clash."""
    was, sent, held = _strands(base), _strands(theirs), _strands(ours)
    taken = set()
    for strand in {*was, *sent}:
        old, new, current = _gist(was[strand]), _gist(sent[strand]), _gist(held[strand])
        if new in (old, current) or (_extends(new, old) and _extends(current, new)):
            continue
        if current != old and not (_extends(current, old) and _extends(new, current)):
            return None
        taken.add(strand)
    return [
        *(payload for payload in ours if _strand(payload) not in taken),
        *(payload for payload in theirs if _strand(payload) in taken),
    ]


def prefer(chosen: Sequence[Payload], other: Sequence[Payload]) -> list[Payload]:
    """One version, with any feats that only the other has: nobody was choosing between those."""
    return [*chosen, *(each for each in other if each["type"] == _FEAT and each not in chosen)]


def in_effect(payloads: Sequence[Payload]) -> list[Payload]:
    """Less the results that have been stated again since."""
    latest = {_strand(payload): payload for payload in payloads}
    return [p for p in payloads if p["type"] not in _STATED or p is latest[_strand(p)]]


def is_statement(payload: Payload) -> bool:
    """Whether it states a result, so that a later one for the same game or leg takes its place."""
    return payload["type"] in _STATED


def still_says(payloads: Sequence[Payload], payload: Payload) -> bool:
    """Whether a log says this, or the same result in more detail."""
    if not is_statement(payload):
        return payload in payloads
    return _extends(_gist(_strands(payloads)[_strand(payload)]), _gist([payload]))


def lost(before: Sequence[Payload], after: Sequence[Payload]) -> list[int]:
    """The positions in `before` of what counted, and is gone from `after` or contradicted by it."""
    old, new = set(map(id, before)), set(map(id, after))
    added = [payload for payload in after if id(payload) not in old]
    found = [
        position
        for leg in {payload.get("leg") for payload in before if is_statement(payload)}
        for position in _statements(before, leg)
        if before[position] not in after or not still_says(after, before[position])
    ]
    for position, payload in enumerate(before):
        if is_statement(payload) or id(payload) in new:
            continue
        if payload in added:
            added.remove(payload)
        else:
            found.append(position)
    return found


def deciding(payloads: Sequence[Payload], leg: int | None) -> list[int]:
    """The positions of what says how a leg ends or, with none, the game."""
    return _statements(payloads, leg) or [
        position
        for position, payload in enumerate(payloads)
        if payload["type"] != _FEAT and leg in (None, payload.get("leg"))
    ]


def _statements(payloads: Sequence[Payload], leg: int | None) -> list[int]:
    """The positions of the latest stated result, and of those before it that it only adds to."""
    strand = [n for n, payload in enumerate(payloads) if _strand(payload) == (True, leg)]
    latest = [payloads[position] for position in strand[-1:]]
    return list(takewhile(lambda position: still_says(latest, payloads[position]), strand[::-1]))


def edits(standing: Mapping[uuid.UUID, Payload], wanted: Sequence[Payload]) -> list[Payload]:
    """The entries that would make a log say `wanted`: removals from its end, then additions."""
    to_add, diverged, to_remove = list(wanted), set(), []
    for id, payload in standing.items():
        strand = _strand(payload)
        due = next((each for each in to_add if _strand(each) == strand), None)
        if strand in diverged or due != payload:
            diverged.add(strand)
            to_remove.append(id)
        else:
            to_add.remove(payload)
    return [*(correction(id, None) for id in reversed(to_remove)), *to_add]


def _strand(payload: Payload) -> Hashable:
    kind = payload["type"]
    if kind == _FEAT:
        return json.dumps(payload, sort_keys=True)
    return kind in _STATED, payload.get("leg")


def _strands(payloads: Iterable[Payload]) -> dict[Hashable, list[Payload]]:
    strands = defaultdict(list)
    for payload in payloads:
        strands[_strand(payload)].append(payload)
    return strands


def _gist(strand: list[Payload]) -> Sequence[object]:
    if not strand or strand[-1]["type"] not in _STATED:
        return strand
    said, *more = ([strand[-1].get(key) for key in keys] for keys in _STATED[strand[-1]["type"]])
    return [said, *(detail for detail in more if any(detail))]


def _extends(longer: Sequence[object], shorter: Sequence[object]) -> bool:
    return longer[: len(shorter)] == shorter
