"""Entries that are held because two phones differ, and the choice of which is right.

A dispute over a card that has been sent is another thing: see `confirmation`.
"""

import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from league.access.actors import Actor, account_of
from league.cards import lineups, logs, match_score, queries, replacements, secrecy, signatures
from league.cards.logs import Version, held_versions, log_of, says
from league.cards.models import Aside, Card, CardGame, Fate, Naming
from league.cards.operations import append, lock_card, rewrite_log
from league.cards.replacements import SECRETARY, Authors, Party
from league.cards.sync import end_agreed
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.play import log
from league.play.totals import tally
from scoring import EntryError


class HeldLog(NamedTuple):
    """A log as the card has it, and a version of it that awaits a person."""

    line: CardGame | None
    entries: list[log.LogEntry]
    version: Version


@dataclass(frozen=True)
class HeldEntry:
    """A held entry beside what is on the card, worded for one viewer."""

    id: str
    seen: str  # the card's version of it, so that nobody chooses against what they never saw
    subject: str
    game: int | None
    on_card: list[str]
    theirs: list[str]
    only_adds: bool  # it replaces nothing, but came too late to go in by itself
    author: Party  # of what is held
    owners: set[Party]  # of what it would replace
    viewer: Party
    locked: bool  # the card has been sent, and the viewer cannot change it

    @property
    def is_own(self) -> bool:
        return self.author == self.viewer

    @property
    def whose(self) -> str:
        """Who entered what is on the card, where that is not the viewer."""
        named = self.owners - {self.viewer}
        return replacements.named(named) if named else ""

    @property
    def may_take(self) -> bool:
        return not self.locked and self.viewer.marker is None

    @property
    def may_drop(self) -> bool:
        return self.may_take or self.is_own or self.viewer == SECRETARY


def held_entries(card: Card, viewer: Actor) -> list[HeldEntry]:
    if not card.flagged:
        return []
    held_namings = card.namings.filter(fate=Fate.HELD).select_related("player")
    namings = secrecy.open_questions(card, held_namings, viewer)
    return [
        *(_over_entries(card, *held, viewer) for held in _held_versions(card)),
        *(_over_a_place(card, naming, viewer) for naming in namings),
    ]


def choose(match: Match, id: str, seen: str, *, theirs: bool, by: Actor) -> None:
    """Take the held version, or keep the card's. Whoever is overruled is told.

    What is passed over stays in the history. A repeat is harmless.
    """
    with lock_card(match, by) as card:
        found = next((each for each in held_entries(card, by) if each.id == id), None)
        if found is None and _was_chosen(card, id, theirs):
            return
        if found is None or found.seen != seen:
            raise log.Conflict("That has changed since you read it. Look again.")
        if not (found.may_take if theirs else found.may_drop):
            signatures.require_unlocked(card, by)
            raise Refusal("Only a captain or the secretary can say which is right.")
        overruled = found.owners if theirs else {found.author}
        told = {party for party in overruled - {found.viewer} if theirs or party.side is not None}
        if naming := card.namings.filter(pk=id).first():
            _choose_player(card, naming, theirs, told, by)
        else:
            _choose_entries(card, id, theirs, told, by)


def _was_chosen(card: Card, id: str, theirs: bool) -> bool:
    try:
        key = uuid.UUID(id)
    except ValueError:
        return False
    held = card.asides.filter(pk=key).first() or card.namings.filter(pk=key).first()
    return held is not None and held.fate in (Fate.AGREED, Fate.TAKEN if theirs else Fate.DROPPED)


def _choose_player(card: Card, naming: Naming, theirs: bool, told: set[Party], by: Actor) -> None:
    if theirs:
        place = lineups.Place(naming.game, naming.seat)
        made = lineups.seat(card, naming.side, {place: naming.player}, by)
        if made and made[0].replaced:
            replacements.tell(card, told, by, naming=made[0])
    else:
        replacements.tell(card, told, by, naming=naming)
    card.namings.filter(pk=naming.pk).update(fate=Fate.AGREED if theirs else Fate.DROPPED)


def _choose_entries(card: Card, id: str, theirs: bool, told: set[Party], by: Actor) -> None:
    line, entries, version = next(
        held for held in _held_versions(card) if str(log.head(held.version.entries)) == id
    )
    last = version.asides[-1]
    ours = says(entries)
    if not theirs:
        if card.sent_at is None:
            new = [aside.payload for aside in version.unheeded if aside.payload in version.payloads]
            rewrite_log(card, line, log.prefer(ours, new), account_of(by), version.entries)
        replacements.tell(card, told, by, line=line, aside=last)
    else:
        if last.follows == log.head(entries):  # as it was tapped, so that one Undo takes it back
            append(card, line, [log.Submission(last.payload, last.follows)], last.author, entries)
        else:
            wanted = _if_taken(line, version, ours)
            rewrite_log(card, line, wanted, account_of(by), version.entries)
        replacements.tell(card, told, by, line=line, entries_before=len(entries))
    version.settle(Fate.TAKEN if theirs else Fate.DROPPED)
    end_agreed(card, line, queries.asides_of(card, line))


def _if_taken(
    line: CardGame | None, version: Version, ours: list[log.Payload]
) -> list[log.Payload]:
    """What the log would say: both versions where they fit together, or else the held one."""
    if (both := version.added_to(ours)) is not None:
        with suppress(EntryError):
            if line is None or not tally(line.game.terms, both).score.contradictions:
                return both
    known = [entry.payload for entry in version.entries]
    # The card's feats stay, unless the held version took them off.
    return log.prefer(version.payloads, [each for each in ours if each not in known])


def _held_versions(card: Card) -> Iterator[HeldLog]:
    asides = list(card.asides.select_related("line__game", "author"))
    for line in dict.fromkeys(aside.line for aside in asides if aside.fate == Fate.HELD):
        own = [aside for aside in asides if aside.line == line]
        entries = log_of(card, line)
        yield from (HeldLog(line, entries, version) for version in held_versions(entries, own))


def _over_entries(
    card: Card, line: CardGame | None, entries: list[log.LogEntry], version: Version, viewer: Actor
) -> HeldEntry:
    asides = queries.asides_of(card, line)
    wanted = _if_taken(line, version, says(entries))
    owners = replacements.overruled_in_log(card, line, entries, asides, wanted)
    if_taken = [Aside(id=uuid.uuid4(), payload=payload) for payload in wanted]
    on_card, theirs = logs.differences(card, line, entries, if_taken)
    if owners and not on_card:  # it takes nothing off, but overrules how things stand
        typed = match_score.words(
            match_score.latest(log_of(card, None)), card.match.rulebook.format.sections
        )
        on_card = logs.words_of(card, line, entries)[-1:] or [typed]
    return _as_seen(
        card,
        version.asides[-1],
        owners,
        viewer,
        seen=str(len(entries)),
        subject=logs.subject(line),
        game=line.number if line else None,
        lines=(on_card, theirs),
    )


def _over_a_place(card: Card, naming: Naming, viewer: Actor) -> HeldEntry:
    place = lineups.Place(naming.game, naming.seat)
    there = lineups.seated(card, naming.side).get(place)
    labels = lineups.labels_for(card.match, filter(None, (there, naming.player)))
    return _as_seen(
        card,
        naming,
        {None, *replacements.named_by(card, naming.side, {place: there.pk})} if there else set(),
        viewer,
        seen=str(there and there.pk),
        subject=f"who plays game {naming.game} for {card.match.sides[naming.side]}",
        game=None,
        lines=(
            [labels[there.pk]] if there else [],
            [labels[naming.player.pk] if naming.player else "Nobody"],
        ),
    )


def _as_seen(
    card: Card,
    held: Aside | Naming,
    owners: Authors,
    viewer: Actor,
    *,
    seen: str,
    subject: str,
    game: int | None,
    lines: tuple[list[str], list[str]],
) -> HeldEntry:
    own = replacements.account_id(viewer)
    known = replacements.parties(card.match, {*owners, held.author_id, own})
    is_marker = known[own].marker is not None
    return HeldEntry(
        str(held.pk),
        seen,
        subject,
        game,
        *lines,
        only_adds=not owners,
        author=known[held.author_id],
        owners={known[owner] for owner in owners if owner},
        viewer=known[own],
        locked=bool(card.sent_at and (is_marker or signatures.why_locked(card, viewer))),
    )
