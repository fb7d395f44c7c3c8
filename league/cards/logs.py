"""Reading a card's logs: each game's, the card's own, and another phone's version of one."""

import uuid
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from league.cards import match_score, queries
from league.cards.models import Aside, Card, CardGame, Fate
from league.play import log
from league.play.operations import entries_of
from league.play.score_sheet import ScoreSheet

LINES_SHOWN = 3


def log_of(card: Card, line: CardGame | None) -> list[log.LogEntry]:
    """A game's log or, with no game, the card's own."""
    return [*entries_of(line.game)] if line else [*queries.score_entries(card)]


def subject(line: CardGame | None) -> str:
    return f"game {line.number}" if line else "the match score"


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
        """This phone's entries since the card last took one of them, or agreed with one."""
        heeded = (Fate.TAKEN, Fate.AGREED)
        return list(takewhile(lambda aside: aside.fate not in heeded, self.asides[::-1]))[::-1]

    @property
    def payloads(self) -> list[log.Payload]:
        return says(self.entries)

    def merged_into(self, ours: list[log.Payload]) -> list[log.Payload] | None:
        """What the card's log should say, or None if the two clash."""
        first = self.unheeded[0]
        merge = log.merge if first.line_id else match_score.merge
        wanted = merge(self._before(first), self.payloads, ours)
        if wanted is None:
            return None

        def count(payloads: list[log.Payload], aside: Aside) -> int:
            counting = log.in_effect(payloads) if aside.line_id else payloads[-1:]
            return counting.count(aside.payload)

        # Having agreed with another phone's entry gives no right to take it back.
        for aside in self.asides:
            if aside.fate == Fate.AGREED and count(wanted, aside) < count(ours, aside):
                return merge(self._before(aside), self.payloads, ours)
        return wanted

    def added_to(self, ours: list[log.Payload]) -> list[log.Payload] | None:
        """As `merged_into`. A result that this only adds to stays too, as its author's word."""
        if (wanted := self.merged_into(ours)) is None:
            return None
        results = (each for each in ours if log.is_statement(each) and each not in wanted)
        return [*(each for each in results if log.still_says(wanted, each)), *wanted]

    def settle(self, fate: Fate) -> None:
        Aside.objects.filter(pk__in=[aside.pk for aside in self.unheeded]).update(fate=fate)

    def _before(self, aside: Aside) -> list[log.Payload]:
        return says(self.entries[: self.entries.index(aside)])


def held_versions(entries: Sequence[log.LogEntry], asides: Sequence[Aside]) -> list[Version]:
    """Each phone's version of one log that is waiting for a person to choose."""
    followed = {aside.follows for aside in asides}
    last = [each for each in asides if each.fate == Fate.HELD and each.id not in followed]
    return [Version.up_to(aside.id, entries, asides) for aside in last]


def says(entries: Iterable[log.LogEntry]) -> list[log.Payload]:
    return list(log.current_payloads(entries).values())


def words_of(card: Card, line: CardGame | None, entries: Sequence[log.LogEntry]) -> list[str]:
    """The entries that count, in words."""
    if line is None:
        sections = card.match.rulebook.format.sections
        return [match_score.words(payload, sections) for payload in says(entries)[-1:]]
    sheet = ScoreSheet(line.game, line.names_by_seat(), entries)
    payloads = log.current_payloads(entries)
    counting = set(map(id, log.in_effect(list(payloads.values()))))
    return [sheet.lines[key].words for key, said in payloads.items() if id(said) in counting]


def differences(
    card: Card, line: CardGame | None, one: Sequence[log.LogEntry], other: Sequence[log.LogEntry]
) -> tuple[list[str], list[str]]:
    """What each of two versions of a log says that the other does not, cut to a few lines."""
    first, second = words_of(card, line, one), words_of(card, line, other)
    if Counter(first) == Counter(second) and first != second:  # only their order differs
        return _shortened(first), _shortened(second)
    return _shortened(_less(first, second)), _shortened(_less(second, first))


def _less(lines: list[str], other: list[str]) -> list[str]:
    left = list(lines)
    for shared in (Counter(lines) & Counter(other)).elements():
        left.remove(shared)
    return left


def _shortened(lines: list[str]) -> list[str]:
    if len(lines) > LINES_SHOWN:
        return [lines[0], f"…{len(lines) - 2} more…", lines[-1]]
    return lines
