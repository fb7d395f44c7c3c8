"""Every change to a card. Each checks who is asking, and is saved whole or not at all."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from league.access.actors import Actor, account_of
from league.access.models import Account
from league.cards import fetching, signatures, stated, totals
from league.cards.models import Appearance, Card, CardEntry, CardGame, Signature
from league.cards.permissions import (
    has_marked,
    may_write_card,
    require_card_signer,
    require_card_writer,
)
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.common.tokens import new_token
from league.fixtures.models import Match
from league.play import log, merging
from league.play.models import Game
from league.play.operations import entries_of, record_entries
from scoring import EntryError
from scoring.match import StatedScore, check_stated, score_match


@contextmanager
def changing(match: Match, by: Actor, *, may_be_late: bool = False) -> Iterator[Card]:
    """Check permission, hold the card against other writers, and add it up afterwards.

    An entry made before the card was sent `may_be_late`. The caller must then see that it
    contradicts nothing on a card for which `is_closed_to` its sender.
    """
    with transaction.atomic():
        # Writing first takes the row's lock on PostgreSQL, and SQLite has only one writer.
        Card.objects.filter(match=match).update(token=new_token())
        # Under the lock, as sending ends a marker's right.
        if not may_write_card(by, match) and not (may_be_late and has_marked(by, match)):
            require_card_writer(by, match)
        match.season.require_open()
        card = fetching.stored_card(match) or Card.objects.get_or_create(match=match)[0]
        card.match = match
        was_sent = card.sent_at is not None
        sent_version = was_sent and not may_be_late and signatures.version(card)
        yield card
        if card.sent_at and sent_version and sent_version != signatures.version(card):
            signatures.after_change(card, by)
        totals.rebuild(card, was_sent)


def is_closed_to(card: Card, actor: Actor) -> bool:
    return card.sent_at is not None or not may_write_card(actor, card.match)


def open_card(match: Match, *, by: Actor) -> Card:
    """The match's card, with the season's games laid out on it the first time."""
    require_card_writer(by, match)
    ready = fetching.stored_card(match)
    if ready and (fetching.has_lines(ready) or not match.rulebook.format.card):
        ready.match = match
        return ready
    with changing(match, by) as card:
        if not card.games.exists():
            lines = blank_lines(card)
            Game.objects.bulk_create(line.game for line in lines)
            CardGame.objects.bulk_create(lines)
            _seat_entrants(card)
    return card


def blank_lines(card: Card) -> list[CardGame]:
    """The format's games, not yet saved."""
    sides = (card.match.home.name, card.match.away.name)
    return [
        CardGame(
            card=card,
            game=Game.from_terms(run.terms(sides)),
            number=number,
            section=run.section,
            title=run.title,
            seats=run.players or 0,
            worth=run.worth,
        )
        for number, run in enumerate(card.match.rulebook.format.card, 1)
    ]


def _seat_entrants(card: Card) -> None:
    """In a singles or pairs cup there is nobody to choose."""
    Appearance.objects.bulk_create(
        Appearance(card_game=line, side=side, seat=seat, player=player)
        for side, entrant in enumerate(card.match.sides)
        if entrant.team is None
        for line in card.games.all()
        for seat, player in enumerate([entrant.player, entrant.partner][: line.seats])
        if player
    )


def record_game_entries(line: CardGame, *submissions: log.Submission, by: Actor) -> None:
    with changing(line.card.match, by) as card:
        append(card, line, submissions, account_of(by))


def record_card_entry(match: Match, submission: log.Submission, *, by: Actor) -> None:
    """State the match score, or undo that."""
    require_card_signer(by, match)
    with changing(match, by) as card:
        append(card, None, [submission], account_of(by))


def send_card(match: Match, *, scores_seen: str | None = None, by: Actor) -> None:
    """Make the card count, if its scores are those that the sender saw. A repeat is harmless."""
    require_card_signer(by, match)
    with changing(match, by) as card:
        sections = totals.totals_of(card)
        if gaps := [total.gap for total in sections if total.gap]:
            raise Refusal(" ".join(["The card cannot be sent yet.", *gaps]))
        if scores_seen not in (None, scores := totals.scoreline(sections)):
            raise log.Conflict(
                f"Not sent: the card has changed to {scores}. Check it, then send it."
            )
        if card.sent_at is None:
            signatures.send(card, by)


def record_result(
    match: Match, scores: Mapping[str, StatedScore], *, absent: str = "", by: Actor
) -> None:
    """State a match's score and send it in one step, as the secretary does from a paper card."""
    require_secretary(by, match.league)
    for key, score in scores.items():
        if score.legs is None and not absent and match.rulebook.needs_legs(key):
            games = totals.carded_games(match.rulebook, [], key)
            if score_match(games, score).legs is None:
                raise Refusal("Legs earn points in this league, so a result must give them.")
    payload = stated.walkover(absent, scores) if absent else stated.to_payload(scores)
    state_and_send(match, payload, by=by)


def state_and_send(match: Match, payload: log.Payload, *, by: Actor) -> None:
    require_card_signer(by, match)
    with changing(match, by) as card:
        entries = list(card.entries.all())
        if stated.latest(entries) != payload:
            append(card, None, [log.Submission(payload, log.head(entries))], account_of(by))
        if card.sent_at is None or signatures.side_of(by, match) is None:
            signatures.send(card, by)


def take_back_result(match: Match, *, by: Actor) -> None:
    """Undo the latest stated score or walkover. Games that no captain sent go back to unsent."""
    require_card_signer(by, match)
    with changing(match, by) as card:
        entries = list(card.entries.all())
        if signatures.side_of(by, match) is None:
            if card.sent_at:
                signatures.rule(card, "", by)
        elif locked := signatures.why_locked(card, by):
            raise Refusal(locked)
        append(card, None, [log.Submission(log.UNDO, log.head(entries))], account_of(by))
        by_captains = card.signatures.filter(kind=Signature.Kind.SENT).exists()
        left = totals.totals_of(card)
        if not stated.latest(card.entries.all()) and (
            not by_captains or any(total.gap for total in left)
        ):
            card.unsend()


def log_of(card: Card, line: CardGame | None) -> list[log.LogEntry]:
    """A game's log or, with no game, the card's own."""
    return [*entries_of(line.game)] if line else [*fetching.score_entries(card)]


def append(
    card: Card,
    line: CardGame | None,
    submissions: Sequence[log.Submission],
    author: Account | None,
    entries: Sequence[Any] | None = None,
) -> None:
    """Add to one of the logs of a card that is `changing`. Give its `entries`, if just read."""
    entries = [*(log_of(card, line) if entries is None else entries)]
    if line:
        record_entries(line.game, submissions, author, line.player_names(), entries)
        return
    log.append(CardEntry, entries, submissions, card=card, author=author)
    check_scores(card, stated.in_force(entries))


def rewrite_log(
    card: Card, line: CardGame | None, wanted: Sequence[log.Payload], author: Account | None
) -> None:
    """Add whatever entries make one of the logs say this."""
    entries = log_of(card, line)
    if edits := merging.edits(log.standing(entries), wanted):
        append(card, line, log.Submission.chain(edits, log.head(entries)), author, entries)


def check_scores(card: Card, scores: Mapping[str, StatedScore]) -> None:
    """Refuse a match score that this card's games could not give."""
    rulebook = card.match.rulebook
    names = {section.key: section.name for section in rulebook.format.sections}
    games = list(card.games.select_related("game"))
    for key, score in scores.items():
        if key not in names:
            raise Refusal(f"This card has no {key} score.")
        try:
            check_stated(totals.carded_games(rulebook, games, key), score)
        except EntryError as error:
            raise Refusal(f"{names[key]}: {error}") from error
