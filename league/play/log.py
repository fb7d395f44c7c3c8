"""The entry log. Nothing in it is changed or deleted: undo and corrections are entries too.

A payload is something that happened, such as {"type": "peg", ...}, or one of

    {"type": "undo"}                                  takes back the latest entry not yet undone
    {"type": "correct", "entry": ID, "to": PAYLOAD}   replaces an entry, or removes it if null
"""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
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


def correction(entry: uuid.UUID, to: Payload | None) -> Payload:
    return {"type": "correct", "entry": str(entry), "to": to}


class Conflict(Refusal):
    """The log has moved on since the sender last saw it, in a way that disagrees with them."""

    status = HTTPStatus.CONFLICT


@dataclass(frozen=True)
class Submission:
    """An entry on its way in. The sender names it, so that sending it twice is harmless."""

    payload: Payload
    follows: uuid.UUID | None
    id: uuid.UUID = field(default_factory=uuid.uuid4)

    @classmethod
    def chain(cls, payloads: Iterable[Payload], follows: uuid.UUID | None = None) -> list[Self]:
        submissions = []
        for payload in payloads:
            submissions.append(cls(payload, follows))
            follows = submissions[-1].id
        return submissions


class LogEntry(models.Model):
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


def append(
    model: type[E], log: list[E], submissions: Iterable[Submission], **columns: Any
) -> list[E]:
    """Save and return the submissions that are new, adding them to `log` too.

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
    try:
        return model._default_manager.bulk_create(added)
    except IntegrityError as error:  # the id is in use
        raise Conflict("That was not saved: it belongs to another game. Try again.") from error


def _clash(earlier: LogEntry, submission: Submission) -> str:
    if earlier.id == submission.id:
        return SENT_ALREADY
    who = earlier.author or "someone else"
    return f"That was not saved: {who} has entered something else meanwhile. {_CHECK}"


def head(log: Sequence[LogEntry]) -> uuid.UUID | None:
    """The id that the next entry must follow."""
    return log[-1].id if log else None


def not_undone(log: Iterable[E]) -> list[E]:
    kept: list[E] = []
    for entry in log:
        if entry.payload != UNDO:
            kept.append(entry)
        elif kept:
            kept.pop()
        else:
            raise Refusal("There is nothing to undo.")
    return kept


def standing(log: Iterable[LogEntry]) -> dict[uuid.UUID, Payload]:
    """What the log says once undo and corrections are applied, by first entry and in its order."""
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
