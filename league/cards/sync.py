"""Takes an entry from a phone: it goes in, agrees with the card, or is held for a person.

It is held if it clashes with what another phone entered meanwhile, if it would replace another
party's word, or if it arrives after the card was sent and would change what counts.
"""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.db import transaction

from league.access.actors import Actor, account_of
from league.cards import match_score, queries, replacements, secrecy, signatures, totals
from league.cards.confirmation import dispute_card
from league.cards.handicaps import set_start
from league.cards.logs import Version, held_versions, log_of, says
from league.cards.models import Aside, Card, CardGame, CardStatus, Fate
from league.cards.operations import (
    append,
    change_card,
    check_scores,
    is_closed_to,
    lock_card,
    lock_match,
    rewrite_log,
    send_card,
)
from league.cards.permissions import require_card_signer
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.play import log
from league.play.operations import check_entries
from scoring import ScoringError


def hand_in_score(
    match: Match, submission: log.Submission, *, before_sending: bool = False, by: Actor
) -> Fate:
    """Take an entry for the match score. A repeat is harmless.

    `before_sending` says that the card was unsent, as far as that phone knew.
    """
    require_card_signer(by, match)
    with lock_card(match, by, may_be_late=before_sending) as card:
        return _decide(card, None, submission, before_sending, by)


def hand_in_game(
    line: CardGame, submission: log.Submission, *, before_sending: bool, by: Actor
) -> Fate:
    """Likewise for a game, inside `lock_line`. If it is refused, the caller must roll that back."""
    with change_card(line.card, by, may_be_late=before_sending):
        return _decide(line.card, line, submission, before_sending, by)


def follow_phones_start(line: CardGame, handicap_code: str) -> None:
    """Give a locked game the handicap from which a phone with no signal scored it.

    That is how it was played, whatever has changed since. Play that is already in it keeps its own.
    """
    secrecy.begin(line.card, line)
    line.hidden, terms = False, line.game.terms
    if terms.start.handicap_code == handicap_code:
        return
    if not any("leg" in each or each.get("legs") for each in says(log_of(line.card, line))):
        with suppress(ValueError, ScoringError):  # then `require_start` refuses the entry
            played = replace(terms, start=terms.start.with_handicap_code(handicap_code))
            set_start(line.game, played.start)


def require_start(line: CardGame, handicap_code: str) -> None:
    terms = line.game.terms
    if terms.start.handicap_code != handicap_code:
        now = ". ".join(terms.handicap_words) or "Neither side has a start"
        raise log.Conflict(f"This phone had another handicap for game {line.number}. {now}.")


def _decide(
    card: Card, line: CardGame | None, submission: log.Submission, before_sending: bool, by: Actor
) -> Fate:
    entries, asides = log_of(card, line), queries.asides_of(card, line)
    if earlier := next((e for e in (*entries, *asides) if e.id == submission.id), None):
        if earlier.payload != submission.payload:
            raise log.Conflict(log.SENT_ALREADY)
        return Fate(earlier.fate) if isinstance(earlier, Aside) else Fate.TAKEN

    def replaces(wanted: Sequence[log.Payload]) -> bool:
        authors = replacements.overruled_in_log(card, line, entries, asides, wanted)
        return bool(replacements.others(card, authors, by))

    late = before_sending and is_closed_to(card, by)
    # The answer to a Send can be lost, so that its own sender does not know that it went.
    mending = card.status == CardStatus.PROVISIONAL and card.sent_by == by
    if submission.follows == log.head(entries) and (mending or not late):
        if not replaces(says([*entries, Aside(**vars(submission))])):
            is_routine = card.started and not (card.sent_at or card.flagged or late)
            before = _result(line) if line and is_routine else None
            append(card, line, [submission], account_of(by), entries)
            if line and before == _result(line):  # as after most hands and visits
                card.needs_adding_up = False
            if late:
                signatures.after_change(card, by)
            if line and not line.game.depth:  # its section may not have begun after all
                secrecy.update(card)
            end_agreed(card, line, asides)
            return Fate.TAKEN
        signatures.require_unlocked(card, by)

    version = _set_aside(card, line, submission, entries, asides, by)
    ours = says(entries)
    wanted = version.added_to(ours)
    if version.merged_into(ours) == ours:
        fate = Fate.AGREED
    elif wanted is None or replaces(wanted):
        return Fate.HELD
    elif _take(card, line, version, wanted, ours, late):
        fate = Fate.TAKEN
    else:
        return Fate.HELD
    version.settle(fate)
    if fate == Fate.TAKEN:
        end_agreed(card, line, queries.asides_of(card, line))
    return fate


def _result(line: CardGame) -> tuple[object, ...]:
    """All that adding up an unsent card takes from one of its games."""
    game = line.game
    return game.depth, game.finished, game.winner, game.legs_won, game.contradictions


def end_agreed(card: Card, line: CardGame | None, asides: Sequence[Aside]) -> None:
    """Release any held version that the log now agrees with, since nobody need choose."""
    if any(aside.fate == Fate.HELD for aside in asides):
        entries = log_of(card, line)
        for version in held_versions(entries, asides):
            if version.merged_into(ours := says(entries)) == ours:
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
        check_entries(line.game, version.entries, line.names_by_seat())
    else:
        check_scores(card, match_score.in_force(version.entries))
    for earlier in held_versions(entries, asides):  # the same tap again asks its question once
        last = earlier.asides[-1]
        is_same = last.author_id == aside.author_id and earlier.payloads == version.payloads
        if is_same and last.id != aside.follows:
            earlier.settle(Fate.DROPPED)
    return version


def _take(
    card: Card,
    line: CardGame | None,
    version: Version,
    wanted: list[log.Payload],
    ours: list[log.Payload],
    late: bool,
) -> bool:
    only_adds = all(each in log.in_effect(wanted) for each in log.in_effect(ours))
    if late and not (card.sent_at and only_adds):
        return False
    with suppress(Refusal), transaction.atomic():
        before = totals.totals_of(card)
        rewrite_log(card, line, wanted, version.entries[-1].author, version.entries)
        sections = zip(before, totals.totals_of(card), strict=True)
        if not any(_upsets(card, old, new, late) for old, new in sections):
            return True
        transaction.set_rollback(True)
    if line:
        line.game.refresh_from_db()
    return False


def _upsets(
    card: Card, before: totals.SectionTotal, after: totals.SectionTotal, late: bool
) -> bool:
    """Whether a merged entry adds a contradiction or, if late, changes what a table counts."""
    if len(after.contradictions) > len(before.contradictions):
        return True
    rulebook = card.match.rulebook
    old, new = before.stored_form(), after.stored_form()
    if old["legs"] is None and not rulebook.uses_legs(before.section.key):
        new["legs"] = None  # they count for nothing in this league
    lowest = {
        "visit": min(table.scheme.high_visit for table in rulebook.tables),
        "finish": min(table.scheme.high_finish for table in rulebook.tables),
    }
    for form in (old, new):  # every chalked leg has a finish, and few are high
        form["feats"] = [feat for feat in form["feats"] if feat["score"] >= lowest[feat["kind"]]]
    return late and (old != new or bool(before.gap) != bool(after.gap))


@transaction.atomic
def send_score(match: Match, score: log.Submission, night: dt.date | None, *, by: Actor) -> None:
    """Send a card as just its match score, which goes with a photo of it.

    If the other side has sent another score, this disputes it. If it would replace their entry,
    or they have replaced one of this side's, the card stays unsent and shows the question.
    """
    card = lock_match(match) or Card(match=match)
    require_card_signer(by, match)
    card.match = match
    if signatures.why_locked(card, by) and signatures.side_of(by, match) is not None:
        if not signatures.agrees(score.payload, totals.stored_scores(card)):
            dispute_card(match, match_score.from_payload(score.payload), "", by=by)
        return
    if hand_in_score(match, score, by=by) in (Fate.HELD, Fate.DROPPED):
        return
    if any(total.score.contradiction for total in totals.totals_of(card)):
        raise Refusal("That score does not fit the games already entered on this card.")
    if not replacements.unseen(card, by):
        send_card(match, played_on=night, by=by)
