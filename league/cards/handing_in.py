"""Taking an entry from a phone that may be behind the card. It goes in, agrees or is held."""

import uuid
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from django.db import transaction

from league.access.actors import Actor, account_of
from league.cards import fetching, signatures, stated, totals
from league.cards.models import Aside, Card, CardGame, Fate, Standing
from league.cards.operations import (
    append,
    changing,
    check_scores,
    is_closed_to,
    log_of,
    refresh_line,
    rewrite_log,
)
from league.cards.permissions import require_card_signer
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.play import log, merging
from league.play.operations import check_entries


@dataclass(frozen=True)
class Version:
    """A log as one phone has it: some of the card's, and then its own asides."""

    entries: list[log.LogEntry]

    @classmethod
    def up_to(
        cls, last: uuid.UUID | None, entries: Sequence[log.LogEntry], asides: Iterable[Aside]
    ) -> "Version":
        by_id, own = {aside.id: aside for aside in asides}, []
        while last and last in by_id:
            own.append(by_id.pop(last))
            last = own[-1].follows
        # None is shared if the log has lost the entry that they follow, as a restore can.
        shared = next((entry.number for entry in entries if entry.id == last), 0)
        return cls([*entries[:shared], *reversed(own)])

    @property
    def asides(self) -> list[Aside]:
        return [entry for entry in self.entries if isinstance(entry, Aside)]

    @property
    def unheeded(self) -> list[Aside]:
        """Those since the card last took this phone's entry, or agreed with it."""
        heeded = (Fate.TAKEN, Fate.AGREED)
        return list(takewhile(lambda aside: aside.fate not in heeded, self.asides[::-1]))[::-1]

    @property
    def payloads(self) -> list[log.Payload]:
        return says(self.entries)

    def merged_into(self, ours: list[log.Payload]) -> list[log.Payload] | None:
        """What the card's log should say, or None if the two clash."""
        first = self.unheeded[0]
        merge = merging.merge if first.line_id else stated.merge
        wanted = merge(self._before(first), self.payloads, ours)
        if wanted is None:
            return None

        def count(payloads: list[log.Payload], aside: Aside) -> int:
            counting = merging.in_effect(payloads) if aside.line_id else payloads[-1:]
            return counting.count(aside.payload)

        # Having agreed with another phone's entry gives no right to take it back.
        for aside in self.asides:
            if aside.fate == Fate.AGREED and count(wanted, aside) < count(ours, aside):
                return merge(self._before(aside), self.payloads, ours)
        return wanted

    def settle(self, fate: Fate) -> None:
        Aside.objects.filter(pk__in=[aside.pk for aside in self.unheeded]).update(fate=fate)

    def _before(self, aside: Aside) -> list[log.Payload]:
        return says(self.entries[: self.entries.index(aside)])


def held_versions(entries: Sequence[log.LogEntry], asides: Sequence[Aside]) -> list[Version]:
    """Of one log: each phone's version that awaits a person."""
    followed = {aside.follows for aside in asides}
    last = [each for each in asides if each.fate == Fate.HELD and each.id not in followed]
    return [Version.up_to(aside.id, entries, asides) for aside in last]


def says(entries: Iterable[log.LogEntry]) -> list[log.Payload]:
    return list(log.standing(entries).values())


def hand_in(
    match: Match,
    line: CardGame | None,
    submission: log.Submission,
    *,
    before_sending: bool = False,
    by: Actor,
) -> None:
    """Take an entry for a game or, with none, for the match score. A repeat is harmless.

    `before_sending` says that the card was unsent, as far as that phone knew.
    """
    if line is None:
        require_card_signer(by, match)
    with changing(match, by, may_be_late=before_sending) as card:
        if line:
            refresh_line(card, line)
        entries, asides = log_of(card, line), fetching.asides_of(card, line)
        if earlier := next((e for e in (*entries, *asides) if e.id == submission.id), None):
            if earlier.payload != submission.payload:
                raise log.Conflict(log.SENT_ALREADY)
            return
        in_step = submission.follows == log.head(entries)
        late = before_sending and is_closed_to(card, by)
        # The answer to a Send can be lost, so that its own sender does not know that it went.
        mending = card.standing == Standing.PROVISIONAL and card.sent_by == by
        if not in_step or (late and not mending):
            version = _set_aside(card, line, submission, entries, asides, by)
            if fate := _take(card, line, version, says(entries), late):
                version.settle(fate)
            return
        append(card, line, [submission], account_of(by), entries)
        if late:
            signatures.after_change(card, by)
        for version in held_versions(entries, asides):
            ours = says(log_of(card, line))
            if version.merged_into(ours) == ours:
                version.settle(Fate.AGREED)


def _set_aside(
    card: Card,
    line: CardGame | None,
    submission: log.Submission,
    entries: Sequence[log.LogEntry],
    asides: Sequence[Aside],
    by: Actor,
) -> Version:
    if len(asides) >= log.LONGEST_LOG:
        raise Refusal(f"That was not saved: {log.LONGEST_LOG} entries is the limit.")
    if Aside.objects.filter(pk=submission.id).exists():
        raise log.Conflict("That was not saved: it belongs to another game. Try again.")
    before = Version.up_to(submission.follows, entries, asides).entries
    details = {"card": card, "line": line, "author": account_of(by), "fate": Fate.HELD}
    aside = Aside.objects.create(number=len(before) + 1, **vars(submission), **details)
    version = Version([*before, aside])
    # A mistake on the phone's own terms goes back to it, to be mended there.
    if line:
        check_entries(line.game, version.entries, line.player_names())
    else:
        check_scores(card, stated.in_force(version.entries))
    return version


def _take(
    card: Card, line: CardGame | None, version: Version, ours: list[log.Payload], late: bool
) -> Fate | None:
    wanted = version.merged_into(ours)
    if wanted is None or wanted == ours:
        return None if wanted is None else Fate.AGREED
    only_adds = all(each in merging.in_effect(wanted) for each in merging.in_effect(ours))
    if late and not (card.sent_at and only_adds):
        return None
    with suppress(Refusal), transaction.atomic():
        before = totals.totals_of(card)
        rewrite_log(card, line, wanted, version.entries[-1].author)
        sections = zip(before, totals.totals_of(card), strict=True)
        if not any(_upsets(card, old, new, late) for old, new in sections):
            return Fate.TAKEN
        transaction.set_rollback(True)
    if line:
        line.game.refresh_from_db()
    return None


def _upsets(
    card: Card, before: totals.SectionTotal, after: totals.SectionTotal, late: bool
) -> bool:
    """A new contradiction does. So does all that a table could count, on a card that has gone."""
    if len(after.contradictions) > len(before.contradictions):
        return True
    old, new = before.stored_form(), after.stored_form()
    if old["legs"] is None and not card.match.rulebook.uses_legs(before.section.key):
        new["legs"] = None  # they count for nothing in this league
    return late and (old != new or bool(before.gap) != bool(after.gap))
