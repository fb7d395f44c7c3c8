"""Locks, opens, writes to and sends a card, and records results and walkovers."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import models, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from league.access.actors import Actor, account_of
from league.access.models import Account
from league.cards import (
    match_score,
    night_played,
    queries,
    replacements,
    secrecy,
    signatures,
    totals,
)
from league.cards.handicaps import Starts
from league.cards.logs import log_of
from league.cards.models import (
    MOST_REWRITES,
    Absent,
    Appearance,
    Card,
    CardEntry,
    CardGame,
    Rewrite,
    Signature,
    delete_games,
    require_room,
)
from league.cards.permissions import (
    has_marked,
    may_write_card,
    require_card_signer,
    require_card_writer,
)
from league.clubs.models import League
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.common.tokens import new_token
from league.fixtures.models import Match
from league.fixtures.queries import begun, matches_of
from league.play import log
from league.play.models import Entry, Game
from league.play.operations import record_entries
from league.seasons.models import Entrant, Season
from scoring.match import StatedScore
from scoring.words import counted


@contextmanager
def lock_card(
    match: Match,
    by: Actor,
    *,
    may_be_late: bool = False,
    restoring: Mapping[str, Any] | None = None,
    note: str = "",
) -> Iterator[Card]:
    """Take the league's lock, bring `match` up to date, check permission, and `change_card`.

    An entry made before the card was sent `may_be_late`. The caller must then see that it
    contradicts nothing on a card for which `is_closed_to` its sender.
    """
    with transaction.atomic():
        stored = lock_match(match)
        writer = _admit(by, match, may_be_late)
        card = stored or Card.objects.create(match=match)
        card.match, card.writer = match, writer
        with change_card(card, by, may_be_late=may_be_late, restoring=restoring, note=note):
            yield card


@contextmanager
def lock_line(match_id: int, number: int, by: Actor, *, may_be_late: bool) -> Iterator[CardGame]:
    """Take the league's lock, and only then read a game with its card, and check permission.

    It spares the commonest write from reading everything twice. Change it inside `change_card`.
    """
    with transaction.atomic():
        League.lock_where(seasons__competitions__matches=match_id)
        line = open_line(match_id, number, by)
        line.card.writer = _admit(by, line.card.match, may_be_late)
        yield line


def _admit(by: Actor, match: Match, may_be_late: bool) -> Actor | None:
    """The card's `writer`. None for a marker who may now only hand in what was waiting."""
    if may_write_card(by, match):
        return by
    if not (may_be_late and has_marked(by, match)):
        require_card_writer(by, match)
    return None


@contextmanager
def change_card(
    card: Card,
    by: Actor,
    *,
    may_be_late: bool = False,
    restoring: Mapping[str, Any] | None = None,
    note: str = "",
) -> Iterator[None]:
    """Goes round a change to a card that was read under the lock.

    Afterwards the card is added up, and a sent one that was changed needs confirming again. If
    `restoring` is a `signatures.snapshot`, it is signed as it was then instead, with this `note`.
    """
    card.match.season.require_open()
    night_played.forget_if_moved(card)
    was_sent = card.sent_at is not None
    sent_version = was_sent and not may_be_late and signatures.version(card)
    said = signatures.substance(card) if sent_version and card.sent_for is not None else None
    yield
    if restoring is not None:
        signatures.restore(card, restoring, note, by)
        night_played.restore_pub(card)
    elif card.sent_at and sent_version and sent_version != signatures.version(card):
        signatures.after_change(card, by, said)
    replacements.pause_deadline(card)
    if card.needs_adding_up:
        totals.rebuild(card, was_sent)
    else:
        card.token = new_token()
        card.save(update_fields=["token"])


def lock_match(match: Match) -> Card | None:
    """Take the league's lock, and read the match again, in place. It gives the card, if any."""
    match.league.lock()
    now = queries.stored_match(match)
    if now is None:
        raise log.Conflict(f"That was not saved: {match} is no longer in the fixtures.")
    if (now.home_id, now.away_id) != (match.home_id, match.away_id):
        raise log.Conflict(f"That was not saved: this match is now {now}.")
    for stale, fresh in zip(_rows_of(match), _rows_of(now), strict=True):
        _copy_fields(fresh, stale)
    vars(match).pop("_own_rulebook", None)
    vars(match.competition).pop("starts", None)
    vars(match.season).pop("rulebook", None)
    return getattr(now, "card", None)


def _rows_of(match: Match) -> Iterator[models.Model]:
    yield match
    yield from (match.competition, match.season, match.league, *match.sides)


def _copy_fields(fresh: models.Model, stale: models.Model) -> None:
    """Like `refresh_from_db`, with no query."""
    for field in fresh._meta.concrete_fields:
        setattr(stale, field.attname, getattr(fresh, field.attname))


def refresh_line(card: Card, line: CardGame) -> None:
    """Read a game again, in place, for a locked card. The rules may have changed."""
    now = queries.stored_line(card, line.number)
    if now is None:
        lay_out(card)
        now = queries.stored_line(card, line.number)
    if now is None:
        raise log.Conflict(f"The league has changed its games. There is no game {line.number} now.")
    now.require_fingerprint(line.fingerprint)
    game = line.game
    _copy_fields(now.game, game)
    _copy_fields(now, line)
    line.game = game


def is_closed_to(card: Card, actor: Actor) -> bool:
    """Whether a locked card has been sent, or this marker's time for it has run out."""
    return card.sent_at is not None or card.writer != actor


def open_card(match: Match, *, by: Actor) -> Card:
    """The match's card, with the season's games laid out on it the first time."""
    require_card_writer(by, match)
    ready = queries.stored_card(match)
    if ready and (queries.has_lines(ready) or not match.rulebook.format.card):
        return ready
    # Seating a tie's own players is no change to a score that was typed in and sent before.
    with lock_card(match, by, may_be_late=True) as card:
        lay_out(card)
    return card


def open_line(match_id: int, number: int, by: Actor) -> CardGame:
    """One game with its card and match. Permission is checked only if the card has to be opened."""
    line = queries.line_with_match(match_id, number)
    return line or queries.line_or_404(open_card(queries.match_or_404(match_id), by=by), number)


def lay_out(card: Card) -> None:
    """Give a locked card its games, if it has none. New rules remove a blank one's."""
    if not queries.has_lines(card):
        lines = blank_lines(card)
        Game.objects.bulk_create(line.game for line in lines)
        CardGame.objects.bulk_create(lines)
        _seat_entrants(card)


def blank_lines(card: Card) -> list[CardGame]:
    """The format's games with their starts, not yet saved."""
    sides, starts = (card.match.home.name, card.match.away.name), Starts(card.match)
    card_format = card.match.rulebook.format
    games = zip(card_format.card, card_format.starts, strict=True)
    return [
        CardGame(
            card=card,
            game=Game.from_terms(run.terms(sides, starts.for_game(run.terms(sides, first)))),
            number=number,
            section=run.section,
            title=run.title,
            seats=run.players or 0,
            worth=run.worth,
        )
        for number, (run, first) in enumerate(games, 1)
    ]


def _seat_entrants(card: Card) -> None:
    """Seat the entrants of a singles or pairs match, where there is nobody to choose."""
    Appearance.objects.bulk_create(
        Appearance(card_game=line, side=side, seat=seat, player=player)
        for side, entrant in enumerate(card.match.sides)
        if entrant.team is None
        for line in card.games.all()
        for seat, player in enumerate([entrant.player, entrant.partner][: line.seats])
        if player
    )


def record_game_entries(line: CardGame, *submissions: log.Submission, by: Actor) -> None:
    with lock_card(line.card.match, by) as card:
        refresh_line(card, line)
        append(card, line, submissions, account_of(by))


def record_card_entry(match: Match, submission: log.Submission, *, by: Actor) -> None:
    """State the match score, or undo that."""
    require_card_signer(by, match)
    with lock_card(match, by) as card:
        append(card, None, [submission], account_of(by))


def send_card(
    match: Match,
    *,
    scores_seen: str | None = None,
    played_on: dt.date | None = None,
    sent_on: dt.date | None = None,
    changes_seen: int | None = None,
    by: Actor,
) -> None:
    """Make the card count, if its scores are those that the sender saw. A repeat is harmless.

    `sent_on` is the night on which Send was tapped, for a card that has waited for a signal.
    `changes_seen` is the last of the other side's changes that the sender's page showed.
    """
    require_card_signer(by, match)
    with lock_card(match, by) as card:
        sections = totals.totals_of(card)
        if gaps := [total.gap for total in sections if total.gap]:
            raise Refusal(" ".join(["The card cannot be sent yet.", *gaps]))
        if scores_seen not in (None, scores := totals.in_words(sections)):
            raise log.Conflict(
                f"Not sent: the card has changed to {scores}. Check it, then send it."
            )
        if card.sent_at is None:
            replacements.require_seen(card, signatures.side_of(by, match), changes_seen, "sent")
            if not sections[0].absent:
                night = played_on or night_played.likely_night(match, sent_on)
                night_played.set_night(card, night)
            signatures.send(card, by)


@transaction.atomic
def record_result(
    match: Match,
    scores: Mapping[str, StatedScore],
    *,
    absent: str = "",
    played_on: dt.date | None = None,
    by: Actor,
) -> None:
    """State a match's score and send it in one step, as the secretary does from a paper card."""
    card = lock_match(match)
    require_secretary(by, match.league)
    games = queries.lines_of(card) if card else []
    totals.check_result(match.rulebook, games, scores, is_final=not absent)
    payload = match_score.walkover(absent, scores) if absent else match_score.to_payload(scores)
    state_and_send(match, payload, played_on=played_on, by=by)


def state_and_send(
    match: Match, payload: log.Payload, *, played_on: dt.date | None = None, by: Actor
) -> None:
    """State a score or a walkover, and send the card. A repeat is harmless."""
    require_card_signer(by, match)
    with lock_card(match, by) as card:
        entries = list(card.entries.all())
        is_new = match_score.latest(entries) != payload
        if is_new:
            stating = log.Submission(payload, log.head(entries))
            append(card, None, [stating], account_of(by), entries)
        if "absent" not in payload and (played_on or not card.played_on):
            night_played.set_night(card, played_on or night_played.likely_night(match))
        is_secretary = signatures.side_of(by, match) is None
        if card.sent_at is None or (
            is_secretary and (is_new or not signatures.has_just_ruled(card, "", by))
        ):
            signatures.send(card, by)


def take_back_result(match: Match, *, by: Actor) -> None:
    """Undo the latest stated score or walkover. Games that no captain sent go back to unsent."""
    require_card_signer(by, match)
    with lock_card(match, by) as card:
        entries = list(card.entries.all())
        if signatures.side_of(by, match) is None:
            if card.sent_at:
                signatures.rule(card, "", by)
        elif locked := signatures.why_locked(card, by):
            raise Refusal(locked)
        append(card, None, [log.Submission(log.UNDO, log.head(entries))], account_of(by))
        by_captains = card.signatures.filter(kind=Signature.Kind.SENT).exists()
        left = totals.totals_of(card)
        if not match_score.latest(card.entries.all()) and (
            not by_captains or any(total.gap for total in left)
        ):
            card.unsend()


def append(
    card: Card,
    line: CardGame | None,
    submissions: Sequence[log.Submission],
    author: Account | None,
    entries: Sequence[Any] | None = None,
) -> None:
    """Add to one of the logs of a locked card. Give its `entries`, if just read."""
    entries = [*(log_of(card, line) if entries is None else entries)]
    if line:
        secrecy.begin(card, line)
        record_entries(line.game, submissions, author, line.names_by_seat(), entries)
        return
    log.append(CardEntry, entries, submissions, card=card, author=author)
    check_scores(card, match_score.in_force(entries))


def rewrite_log(
    card: Card,
    line: CardGame | None,
    wanted: Sequence[log.Payload],
    author: Account | None,
    sources: Sequence[log.LogEntry] = (),
) -> None:
    """Add whatever entries make one of the logs say this.

    A payload that was taken from one of `sources` stays the word of whoever entered it there.
    """
    entries = log_of(card, line)
    submissions = log.Submission.chain(
        log.edits(log.current_payloads(entries), wanted), log.head(entries)
    )
    if not submissions:
        return
    append(card, line, submissions, author, entries)
    authors = {id(each.payload.get("to") or each.payload): each.author_id for each in sources}
    for account in set(authors.values()) - {author and author.pk}:
        theirs = [each.id for each in submissions if authors.get(id(each.payload), 0) == account]
        (Entry if line else CardEntry).objects.filter(pk__in=theirs).update(author=account)


def check_scores(card: Card, scores: Mapping[str, StatedScore]) -> None:
    """Refuse a match score that this card's games could not give."""
    lines = queries.lines_of(card)
    totals.check_result(card.match.rulebook, lines, scores)
    check_given_legs(card, lines, scores)


def check_given_legs(
    card: Card, lines: Sequence[CardGame], scores: Mapping[str, StatedScore]
) -> None:
    """Refuse a score in which a side has fewer legs than its handicap gave it."""
    stated = {key: score.legs for key, score in scores.items() if score.legs}
    # Only in a match of one game is it certain that the game was played, and not conceded.
    if stated and card.match.rulebook.format.scored_in_legs:
        line = (lines or blank_lines(card))[0]
        given, won = line.game.terms.start.legs, stated.get(line.section, ())
        for side, start, legs in zip(card.match.sides, given, won, strict=False):
            if legs < start:
                raise Refusal(f"{side} had a start of {counted(start, 'leg')}. Count that in.")


@contextmanager
def record_rewrite(card: Card, kind: Rewrite.Kind, by: Actor, **details: Any) -> Iterator[Rewrite]:
    """Keep all that is done inside as one step in the card's history."""
    require_room(card.rewrites.all(), MOST_REWRITES)
    signed = signatures.snapshot(card) if card.sent_at else None
    step = Rewrite(card=card, kind=kind, author=account_of(by), signed=signed, **details)
    step.began_at = timezone.now()
    yield step
    step.save()


def discard_blank_cards(matches: Iterable[Match]) -> None:
    """Delete these matches' unused cards. They are laid out again, with new names, when opened."""
    cards = Card.objects.filter(match__in=matches).exclude(pk__in=begun(matches))
    delete_games(cards)
    cards.delete()


def rename_sides(entrants: QuerySet[Entrant]) -> None:
    """A game keeps its own copy of the sides' names: bring those of these entrants up to date."""
    lines = CardGame.objects.filter(card__match__in=matches_of(entrants))
    for match in matches_of(entrants).filter(card__games__isnull=False).with_names().distinct():
        games = Game.objects.filter(pk__in=lines.filter(card=match.pk).values("game"))
        games.update(sides=[side.name for side in match.sides])
    refresh_cards(lines.values_list("card", flat=True))


def recheck_cards(season: Season, also: Iterable[int] = (), *, by: Actor) -> None:
    """Clear any flag whose cause has gone, as when a limit is lifted or a signing approved.

    The cards with the ids in `also` are checked too, flagged or not.
    """
    matches = Match.objects.filter(
        Q(card__flagged=True) | Q(pk__in=also), competition__season=season
    )
    for match in matches.exclude(card__sent_at=None).with_league():
        with lock_card(match, by, may_be_late=True):
            pass  # a card is added up afresh as its lock is released


def refresh_cards(match_ids: Iterable[int]) -> None:
    """Have the phones that show these cards fetch them again."""
    Card.objects.filter(pk__in=match_ids).update(token=new_token())


# A match that one side, or both, did not turn up for.


@transaction.atomic
def record_walkover(
    match: Match, absent: Absent, *, replacing: str | None = None, by: Actor
) -> None:
    """Record and send a walkover, over any games on the card. A captain's is provisional.

    For `replacing`, see `replacements.require_second_tap`.
    """
    card = lock_match(match)
    require_card_signer(by, match)
    if card and card.started and who_was_absent(match) != absent:
        card.match = match
        if signatures.side_of(by, match) is not None:
            signatures.require_unlocked(card, by)
        whose = replacements.others(card, replacements.overruled_in_logs(card, {}), by)
        replacements.require_second_tap(card, whose, replacing)
        replacements.tell(card, whose, by, entries_before=len(queries.score_entries(card)))
    state_and_send(match, match_score.walkover(absent), by=by)


@transaction.atomic
def take_back_walkover(match: Match, *, by: Actor) -> None:
    lock_match(match)
    require_card_signer(by, match)
    while who_was_absent(match):
        take_back_result(match, by=by)


def who_was_absent(match: Match) -> str:
    return str(match_score.latest(CardEntry.objects.filter(card__match=match)).get("absent", ""))
