"""The append-only entry log: adding to it, reading it, and merging two versions of it.

A payload is something that happened, such as {"type": "peg", ...}, or one of

    {"type": "undo"}                                  takes back the latest entry not yet undone
    {"type": "correct", "entry": ID, "to": PAYLOAD}   replaces an entry, or removes it if null
"""

import json
import uuid
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from itertools import takewhile
from typing import Any, Self, TypeAlias, TypeVar

from django.db import IntegrityError, models

from league.access.models import Account
from league.common.errors import Refusal

Payload: TypeAlias = dict[str, Any]
UNDO: Payload = {"type": "undo"}
LONGEST_LOG = 3000
_CHECK = "Check what is shown now, and enter it again if need be."
OUT_OF_DATE = f"That was not saved: the page was out of date. {_CHECK}"
SENT_ALREADY = f"That was not saved: the entry before it had gone through after all. {_CHECK}"

_FEAT = "feat"
# Of these only the latest counts: what it says, then what it may add to that.
_STATED = {
    "result": (("winner", "unplayed"), ("legs",)),
    "leg": (("winner",), ("scores",)),
}


def correction(entry: uuid.UUID, to: Payload | None) -> Payload:
    """Returns the payload that replaces an earlier entry, or removes it if `to` is None."""
    return {"type": "correct", "entry": str(entry), "to": to}


class Conflict(Refusal):
    """An entry was refused because the log has changed since its sender last saw it."""

    status = HTTPStatus.CONFLICT


@dataclass(frozen=True)
class Submission:
    """An entry to be saved. The sender chooses its id, so sending it twice saves it once."""

    payload: Payload
    follows: uuid.UUID | None
    id: uuid.UUID = field(default_factory=uuid.uuid4)

    @classmethod
    def chain(cls, payloads: Iterable[Payload], follows: uuid.UUID | None = None) -> list[Self]:
        """Returns a submission for each payload, each following the one before."""
        submissions = []
        for payload in payloads:
            submissions.append(cls(payload, follows))
            follows = submissions[-1].id
        return submissions


class LogEntry(models.Model):
    """One entry of an append-only log. It names the entry that it `follows`."""

    id = models.UUIDField(primary_key=True, editable=False)
    follows = models.UUIDField(null=True, editable=False)
    # Unique within a log, so that two writers cannot both follow the same entry.
    number = models.PositiveIntegerField()
    author = models.ForeignKey(Account, models.SET_NULL, null=True, blank=True, related_name="+")
    payload = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        ordering = ["number"]

    def __str__(self) -> str:
        return f"{self.number}: {self.payload['type']}"


E = TypeVar("E", bound=LogEntry)


def append(model: type[E], log: list[E], submissions: Iterable[Submission], **columns: Any) -> None:
    """Save the submissions that are new, adding them to `log` too."""
    insert(model, extend(model, log, submissions, **columns))


def extend(
    model: type[E], log: list[E], submissions: Iterable[Submission], **columns: Any
) -> list[E]:
    """Add the submissions that are new to `log`, and return them, unsaved.

    One that is already there, or that someone else has just entered too, is passed over.
    """
    added = []
    by_id = {entry.id: entry for entry in log}
    by_follows = {entry.follows: entry for entry in log}
    for submission in submissions:
        if earlier := by_id.get(submission.id) or by_follows.get(submission.follows):
            # Once the log has moved past another's twin, the sender must see where it went.
            current = earlier.id in (submission.id, head(log))
            if earlier.payload != submission.payload or not current:
                raise Conflict(_clash(earlier, submission))
            continue
        if submission.follows != head(log):
            raise Conflict(OUT_OF_DATE)
        if len(log) >= LONGEST_LOG:
            raise Refusal(f"That was not saved: {LONGEST_LOG} entries is the limit.")
        entry = model(number=len(log) + 1, **vars(submission), **columns)
        log.append(entry)
        added.append(entry)
    return added


def insert(model: type[E], entries: list[E]) -> None:
    try:
        model._default_manager.bulk_create(entries)
    except IntegrityError as error:  # the id is in use
        raise Conflict("That was not saved: it belongs to another game. Try again.") from error


def _clash(earlier: LogEntry, submission: Submission) -> str:
    if earlier.id == submission.id:
        return SENT_ALREADY
    who = earlier.author or "someone else"
    return f"That was not saved: {who} has entered something else meanwhile. {_CHECK}"


def head(log: Sequence[LogEntry]) -> uuid.UUID | None:
    """Returns the id of the latest entry, which the next one must follow."""
    return log[-1].id if log else None


def not_undone(log: Iterable[E]) -> list[E]:
    """Returns the entries that have not been undone, without the undos themselves."""
    kept: list[E] = []
    for entry in log:
        if entry.payload != UNDO:
            kept.append(entry)
        elif kept:
            kept.pop()
        else:
            raise Refusal("There is nothing to undo.")
    return kept


def current_payloads(log: Iterable[LogEntry]) -> dict[uuid.UUID, Payload]:
    """Returns what a log says after its undos and corrections, by the id of each first entry."""
    payloads: dict[uuid.UUID, Payload] = {}
    for entry in not_undone(log):
        if entry.payload.get("type") != "correct":
            payloads[entry.id] = entry.payload
            continue
        target = uuid.UUID(entry.payload["entry"])
        if target not in payloads:
            raise Refusal("That entry has already been undone or removed.")
        if entry.payload["to"] is None:
            del payloads[target]
        else:
            payloads[target] = entry.payload["to"]
    return payloads


# Bringing together two versions of one log, made on phones that had not heard from each other.
#
# A log is read as strands that do not depend on one another: the stated result, each leg's stated
# result, each leg's play, and each feat. Two versions clash only where both changed one strand, and
# neither just took it further than the other.


def merge(
    base: Sequence[Payload], theirs: Sequence[Payload], ours: Sequence[Payload]
) -> list[Payload] | None:
    """Returns `ours` with the changes that `theirs` made to `base`, or None if the two clash."""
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
    """Returns the `chosen` version of a log, plus any feats that only the `other` has."""
    return [*chosen, *(each for each in other if each["type"] == _FEAT and each not in chosen)]


def in_effect(payloads: Sequence[Payload]) -> list[Payload]:
    """Returns the payloads without any result that has been stated again since."""
    latest = {_strand(payload): payload for payload in payloads}
    return [p for p in payloads if p["type"] not in _STATED or p is latest[_strand(p)]]


def is_statement(payload: Payload) -> bool:
    """Whether a payload states the result of a game or leg, which a later one replaces."""
    return payload["type"] in _STATED


def still_says(payloads: Sequence[Payload], payload: Payload) -> bool:
    """Whether a log holds this payload, or states the same result in more detail."""
    if not is_statement(payload):
        return payload in payloads
    return _extends(_gist(_strands(payloads)[_strand(payload)]), _gist([payload]))


def lost(before: Sequence[Payload], after: Sequence[Payload]) -> list[int]:
    """Returns the positions in `before` of entries that `after` removes or contradicts."""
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
    """Returns the positions of the entries that decide a leg or, if `leg` is None, the game."""
    return _statements(payloads, leg) or [
        position
        for position, payload in enumerate(payloads)
        if payload["type"] != _FEAT and leg in (None, payload.get("leg"))
    ]


def _statements(payloads: Sequence[Payload], leg: int | None) -> list[int]:
    """Returns the positions of the latest stated result, and of earlier ones that it extends."""
    strand = [n for n, payload in enumerate(payloads) if _strand(payload) == (True, leg)]
    latest = [payloads[position] for position in strand[-1:]]
    return list(takewhile(lambda position: still_says(latest, payloads[position]), strand[::-1]))


def edits(payloads: Mapping[uuid.UUID, Payload], wanted: Sequence[Payload]) -> list[Payload]:
    """Returns the entries that would make a log say `wanted`: removals, and then additions."""
    to_add, diverged, to_remove = list(wanted), set(), []
    for id, payload in payloads.items():
        strand = _strand(payload)
        due = next((each for each in to_add if _strand(each) == strand), None)
        if strand in diverged or due != payload:
            diverged.add(strand)
            to_remove.append(id)
        else:
            to_add.remove(payload)
    return [*(correction(id, None) for id in reversed(to_remove)), *to_add]


def _strand(payload: Payload) -> Hashable:
    """Returns a key that is equal for payloads of the same strand."""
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
    """Returns a strand as a list that a more detailed version of it would start with."""
    if not strand or strand[-1]["type"] not in _STATED:
        return strand
    said, *more = ([strand[-1].get(key) for key in keys] for keys in _STATED[strand[-1]["type"]])
    return [said, *(detail for detail in more if any(detail))]


def _extends(longer: Sequence[object], shorter: Sequence[object]) -> bool:
    return longer[: len(shorter)] == shorter
