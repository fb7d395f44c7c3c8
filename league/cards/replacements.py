"""Asks before one side's entries are replaced, and tells that side afterwards.

An entry is the word of the party that made it: a side, the secretary, or one marker. This finds
whose word a change would replace, so that it can wait for a second tap, and then tells the sides.
"""

import datetime as dt
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from league.access.actors import Actor, account_of
from league.cards import logs, match_score, queries, secrecy, signatures, totals
from league.cards.models import Aside, Card, CardGame, CardStatus, Fate, Replacement, Rewrite, Side
from league.common.errors import sentence
from league.fixtures.models import Match
from league.play import log
from league.play.totals import game_columns, tally
from scoring import EntryError, GameScore
from scoring.words import listed

Authors = set[int | None]  # accounts; None is an import's, or one since deleted


class Party(NamedTuple):
    name: str
    side: int | None = None
    marker: int | None = None


SECRETARY = Party("the secretary")


def parties(match: Match, accounts: Iterable[int | None]) -> dict[int | None, Party]:
    """Whom each account speaks for in this match."""
    wanted = {account for account in accounts if account}
    roles: set[tuple[int, int | None]]
    roles = set(match.league.roles.filter(account__in=wanted).values_list("account", "team"))

    def party(account: int) -> Party:
        if (account, None) in roles:
            return SECRETARY
        for side, entrant in enumerate(match.sides):
            if any((account, team.pk) in roles for team in entrant.teams):
                return Party(entrant.name, side)
        return Party("the marker", marker=account)

    return {None: SECRETARY, **{account: party(account) for account in wanted}}


def account_id(actor: Actor) -> int | None:
    account = account_of(actor)
    return account.pk if account else None


def others(card: Card, authors: Authors, by: Actor) -> set[Party]:
    """The parties of these authors, less the actor's own.

    There are none for the secretary on a sent card, who gives both sides a reason instead.
    """
    own = account_id(by)
    if not (authors := authors - {None, own}):
        return set()
    known = parties(card.match, {*authors, own})
    if card.sent_at and known[own] == SECRETARY:
        return set()
    return {known[author] for author in authors} - {known[own]}


def named(some: Iterable[Party]) -> str:
    return listed(sorted({party.name for party in some}))


def overruled_in_log(
    card: Card,
    line: CardGame | None,
    entries: Sequence[log.LogEntry],
    asides: Sequence[Aside],
    wanted: Sequence[log.Payload],
) -> Authors:
    """Whose entries would no longer count if a game's log, or the card's own, said `wanted`.

    Where `wanted` holds the very payloads of `entries`, two entries that are alike are told apart.
    """
    now, rules = logs.says(entries), log if line else match_score
    authors = _authors(entries, rules.still_says)
    lost = set(rules.lost(now, wanted))
    found = _removers(entries, wanted)
    if line:
        terms = line.game.terms_for(line.names_by_seat())
        with suppress(EntryError):  # the entry is refused when it is saved
            after = tally(terms, wanted).score
            found |= _typed_score_overruled(card, line, after)
            lost |= _outcomes_overruled(now, tally(terms, now).score, after)
    if not lost:
        return found
    # To have entered the same thing second is to have said it too.
    made_at = {entry.id: entry.created_at for entry in entries}
    times = [made_at[id] for id in log.current_payloads(entries)]
    for aside in (aside for aside in asides if aside.fate == Fate.AGREED):
        said = aside.payload
        if rules.is_statement(said):
            if rules.still_says(now, said) and not rules.still_says(wanted, said):
                found.add(aside.author_id)
        elif any(now[each] == said and times[each] < aside.created_at for each in lost):
            found.add(aside.author_id)
    return found.union(*(authors[position] for position in lost))


def _removers(entries: Sequence[log.LogEntry], wanted: Sequence[log.Payload]) -> Authors:
    """Who had removed one of these very entries that `wanted` brings back."""
    coming_back = set(map(id, wanted))
    payloads = {str(entry.id): entry.payload for entry in entries}
    found = Authors()
    for entry in log.not_undone(entries):
        if entry.payload["type"] != "correct":
            continue
        if entry.payload["to"]:
            payloads[entry.payload["entry"]] = entry.payload["to"]
        elif id(payloads[entry.payload["entry"]]) in coming_back:
            found.add(entry.author_id)
    return found


def _authors(
    entries: Sequence[log.LogEntry], still_says: Callable[[list[log.Payload], log.Payload], bool]
) -> list[Authors]:
    """For each thing that a log says. A correction takes an entry over, unless it only adds."""
    said: dict[str, tuple[log.Payload, Authors]] = {}
    for entry in log.not_undone(entries):
        payload = entry.payload
        if payload["type"] != "correct":
            said[str(entry.id)] = payload, {entry.author_id}
        elif payload["to"] is None:
            del said[payload["entry"]]
        else:
            old, authors = said[payload["entry"]]
            kept = authors if still_says([payload["to"]], old) else set()
            said[payload["entry"]] = payload["to"], {*kept, entry.author_id}
    return [authors for _, authors in said.values()]


def _outcomes_overruled(
    payloads: Sequence[log.Payload], before: GameScore, after: GameScore
) -> set[int]:
    """The positions of entries that stay in the log, but no longer decide their game or leg."""
    old, new = _outcomes(before), _outcomes(after)
    changed = [leg for leg in old.keys() & new.keys() if old[leg] != new[leg]]
    if after.unplayed and not before.unplayed:
        changed.append(None)
    return {position for leg in changed for position in log.deciding(payloads, leg)}


def _outcomes(score: GameScore) -> dict[int | None, object]:
    """By leg, and under None the whole game's."""
    outcomes: dict[int | None, object]
    outcomes = {leg.number: leg.winner for leg in score.legs if leg.finished}
    if score.finished:
        outcomes[None] = score.winner, score.unplayed
    return outcomes


def _typed_score_overruled(card: Card, line: CardGame, after: GameScore) -> Authors:
    """A section's last game overrules a match score that was typed."""
    game = line.game
    if not after.finished or (game.finished and game.winner == after.winner):
        return set()
    typed = queries.score_entries(card)
    if (said := match_score.in_force(typed).get(line.section)) is None:
        return set()
    lines = queries.lines_of(card)

    def counts_as_typed() -> bool:
        sections = totals.add_up(card.match.rulebook, lines, typed)
        return any(t.section.key == line.section and t.score.games == said.games for t in sections)

    counted = counts_as_typed()
    vars(next(each.game for each in lines if each.pk == line.pk)).update(game_columns(after))
    if not counted or counts_as_typed():
        return set()
    return overruled_in_log(card, None, typed, queries.asides_of(card, None), [])


def overruled_in_logs(card: Card, wanted: Mapping[int | None, Sequence[log.Payload]]) -> Authors:
    """For all of a card's logs at once, by game number. One that is not given would be emptied."""
    asides, found = list(card.asides.all()), Authors()
    for line in (*queries.lines_of(card), None):
        if line is None or line.game.head:
            own = [aside for aside in asides if aside.line_id == (line and line.pk)]
            payloads = wanted.get(line.number if line else None, [])
            found |= overruled_in_log(card, line, logs.log_of(card, line), own, payloads)
    return found


def named_by(card: Card, side: int, seats: Mapping[Any, int]) -> Authors:
    """Who named the players that are in these places: a game and a seat, to a player's id."""
    if not seats:
        return set()
    namings = list(card.namings.filter(side=side, fate__in=(Fate.TAKEN, Fate.AGREED)))
    if card.rewrites.filter(side=side, kind=Rewrite.Kind.DRAWN).exists():  # so they have moved
        return {naming.author_id for naming in namings if naming.player_id in seats.values()}
    found = Authors()
    for place, player in seats.items():
        for naming in (each for each in namings[::-1] if (each.game, each.seat) == place):
            if naming.player_id == player:
                found.add(naming.author_id)
            elif naming.player_id and naming.fate == Fate.TAKEN:
                break  # but not at an empty place, as a card may have been cleared and put back
    return found


class NeedsSecondTap(log.Conflict):
    """The step would replace another party's entries. To go ahead, repeat it with `replacing`."""

    def __init__(self, whose: set[Party], replacing: str) -> None:
        super().__init__(f"Not done yet: that would replace what {named(whose)} entered.")
        self.replacing = replacing


def require_second_tap(card: Card, whose: set[Party], replacing: str | None) -> None:
    """Refuse to replace others' entries unless `replacing` has each card's present version."""
    if whose and replacing is not None and (now := signatures.version(card)) not in replacing:
        raise NeedsSecondTap(whose, f"{replacing} {now}".strip())


def tell(card: Card, whose: set[Party], by: Actor, **what: Any) -> None:
    """Leave each side a notice of a change to its own entries, or to those of neither side."""
    if whose:
        told = {side for side in Side for party in whose if party.side in (side, None)}
        Replacement.objects.bulk_create(
            Replacement(card=card, side=side, author=account_of(by), **what)
            for side in told
            if side != signatures.side_of(by, card.match)
        )


@dataclass(frozen=True)
class Notice:
    id: int
    game: int | None
    words: str


def unseen(card: Card, viewer: Actor) -> list[Notice]:
    """The changes that a captain's side has yet to acknowledge."""
    if not queries.has_replacements(card):
        return []
    side = signatures.side_of(viewer, card.match)
    return [] if side is None else unseen_by(card, side)


def unseen_by(card: Card, side: int) -> list[Notice]:
    related = ("naming__player", "naming__replaced", "rewrite", "aside", "line__game")
    rows = list(card.replacements.filter(side=side).select_related(*related))
    who = parties(card.match, (row.author_id for row in rows)) if rows else {}
    return [
        Notice(row.pk, row.line.number if row.line else None, words[0].upper() + words[1:])
        for row in rows
        if (words := _words(card, row, who[row.author_id].name))
    ]


def _words(card: Card, row: Replacement, who: str) -> str | None:
    """None for a change that has since been undone."""
    if row.rewrite:
        return f"{who} changed the whole card. {row.rewrite}"
    if naming := row.naming:
        place = f"game {naming.game} for {card.match.sides[naming.side]}"
        if naming.game in secrecy.hidden_games(card):
            return f"{who} chose someone else to play {place}."
        if naming.fate != Fate.TAKEN:
            return f"{who} kept who plays {place}. You had {naming.player or 'nobody'}."
        return f"{who} named {naming.player or 'nobody'} in {place}, in place of {naming.replaced}."
    line, subject = row.line, logs.subject(row.line)
    entries = logs.log_of(card, line)
    if row.aside:
        yours = logs.Version.up_to(row.aside.id, entries, queries.asides_of(card, line)).entries
        _, left_out = logs.differences(card, line, entries, yours)
        kept = f"{who} kept {subject} as it was."
        return f"{kept} You had: {_joined(left_out)}" if left_out else kept
    was, now = logs.differences(card, line, entries[: row.entries_before], entries)
    if not (was or now):
        return None
    parts = [f"{label}: {_joined(lines)}" for label, lines in (("Was", was), ("Now", now)) if lines]
    return " ".join([f"{who} {'changed' if now else 'undid an entry in'} {subject}.", *parts])


def _joined(lines: Sequence[str]) -> str:
    return sentence("; ".join(lines))


def acknowledge(card: Card, side: int, up_to: int, game: int | None = None) -> None:
    """Clear a side's notices on a locked card: all of them, or one `game`'s."""
    shown = card.replacements.filter(side=side, pk__lte=up_to)
    (shown.filter(line__number=game) if game else shown).delete()


def pause_deadline(card: Card) -> None:
    """Silence must not confirm a change that the silent side has never seen.

    So a locked, provisional card has no deadline until that side has acknowledged its notices.
    """
    if card.status != CardStatus.PROVISIONAL or card.sent_for is None:
        return
    league = card.match.league
    if card.status_on(league.today()) == CardStatus.CONFIRMED:
        return
    if unseen_by(card, 1 - card.sent_for):
        card.answer_by = None
    elif card.answer_by is None:
        card.answer_by = league.today() + dt.timedelta(league.days_to_confirm)


def left_unseen(card: Card) -> list[Notice]:
    """The changes that have kept a card from being confirmed for longer than the league allows."""
    is_paused = card.status == CardStatus.PROVISIONAL and card.answer_by is None
    if not is_paused or card.sent_at is None or card.sent_for is None:
        return []
    league = card.match.league
    waited = league.today() - card.sent_at.astimezone(league.now().tzinfo).date()
    return unseen_by(card, 1 - card.sent_for) if waited.days > league.days_to_confirm else []


def require_seen(card: Card, side: int | None, up_to: int | None, verb: str) -> None:
    """Refuse to sign while a side has changes newer than `up_to`, the last that it was shown."""
    if side is None or up_to is None:
        return
    if missed := [notice.words for notice in unseen_by(card, side) if notice.id > up_to]:
        raise log.Conflict(" ".join([f"Not {verb} yet.", *missed, "Check that, then tap again."]))
    card.replacements.filter(side=side).delete()
