"""Puts results on a night's cards, from the organiser or from a board. Each counts at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied

from league.access.actors import HOST, Actor, account_of
from league.cards import match_score, signatures, totals
from league.cards.logs import log_of, says
from league.cards.models import Absent, Card, CardGame, Side
from league.cards.operations import append, lay_out, lock_card, rewrite_log
from league.cards.queries import stored_line
from league.common.errors import Refusal, sentence
from league.cups.draws import PlayedOn
from league.cups.operations import decide_tie, settle_group
from league.nights.boards import GONE, find_tie
from league.nights.models import Call, Night
from league.nights.permissions import Organiser, board_of, lock_night
from league.nights.queries import NightTie
from league.play import log
from league.scorer.operations import require_within_limits
from scoring import EntryError, GameResult, event_to_data
from scoring.tally.reconcile import game_result_from_legs

ABSENCES = (Absent.HOME, Absent.AWAY, Absent.BOTH)  # by the number that a tap carries


@contextmanager
def _unless_played_on() -> Iterator[None]:
    try:
        yield
    except PlayedOn as error:
        later = error.tie.match
        raise Refusal(
            f"That was not saved: {later} has been played since, or begun. Undo that tie first."
        ) from error


@contextmanager
def _open_card(tie: NightTie, by: Actor) -> Iterator[Card]:
    """Lock a tie's card for a change, and send it afterwards if it is complete."""
    with _unless_played_on(), lock_card(tie.match, by) as card:
        lay_out(card)
        card.unsend()
        yield card
        if not any(total.gap for total in totals.totals_of(card)):
            signatures.send(card, by)


def _line(card: Card, number: int) -> CardGame:
    if line := stored_line(card, number):
        return line
    raise log.Conflict(f"That was not saved: this tie has no game {number} now.")


def _play(card: Card, line: CardGame) -> list[log.Payload]:
    """What was entered in a game, but for any statement of its result."""
    return [payload for payload in says(log_of(card, line)) if payload["type"] != "result"]


def _side(number: int) -> Side:
    if number not in Side.values:
        raise Refusal("Choose one of the two sides.")
    return Side(number)


def _state(tie: NightTie, card: Card, line: CardGame, result: GameResult, by: Actor) -> None:
    """Record the organiser's result. Play scored at the board is kept if it agrees with that."""
    author, stated = account_of(by), event_to_data(result)
    rewrite_log(card, None, [], author)
    rewrite_log(card, line, [*_play(card, line), stated], author)
    if line.game.contradictions or line.game.winner != result.winner:
        feats = [payload for payload in _play(card, line) if payload["type"] == "feat"]
        rewrite_log(card, line, [*feats, stated], author)
    _mark_settled(tie)


def _mark_settled(tie: NightTie) -> None:
    """The organiser has given its result, so players cannot change it from a board."""
    Call.objects.update_or_create(tie=tie.result.tie, defaults={"settled": True})


def record_winner(night: Night, tie_id: int, game: int, side: int, *, by: Organiser) -> None:
    """Record a game's winner, unless another result has come in first."""
    with lock_night(night, by):
        tie, side = find_tie(night, tie_id), _side(side)
        line = next((each for each in tie.lines if each.number == game), None)
        if line and line.game.finished and not tie.result.absent:
            winner = None if line.game.winner is None else tie.match.sides[line.game.winner]
        elif tie.result.score:
            winner = tie.result.winner
        else:
            correct_winner(night, tie_id, game, side, by=by)
            return
        if winner != tie.match.sides[side]:
            raise log.Conflict(
                f"That was not saved: {winner or 'nobody'} was already down as winning {tie}. "
                "If that is wrong, change it under Results."
            )


def correct_winner(night: Night, tie_id: int, game: int, side: int, *, by: Organiser) -> None:
    with lock_night(night, by) as actor:
        tie, side = find_tie(night, tie_id), _side(side)
        with _open_card(tie, actor) as card:
            line = _line(card, game)
            if line.game.winner != side or tie.result.absent or card.entries.exists():
                _state(tie, card, line, GameResult(side.value), actor)


def record_legs(
    night: Night, tie_id: int, game: int, home: int, away: int, *, by: Organiser
) -> None:
    with lock_night(night, by) as actor:
        tie = find_tie(night, tie_id)
        with _open_card(tie, actor) as card:
            line = _line(card, game)
            try:
                result = game_result_from_legs(line.game.terms, (home, away))
            except EntryError as error:
                raise Refusal(sentence(error)) from error
            if line.game.finished and line.game.winner != result.winner:
                raise log.Conflict(f"That was not saved: the winner of {tie} has been changed.")
            _state(tie, card, line, result, actor)


def record_decider(night: Night, tie_id: int, side: int, *, by: Organiser) -> None:
    with lock_night(night, by) as actor, _unless_played_on():
        decide_tie(find_tie(night, tie_id).match, side, by=actor)


def record_no_show(night: Night, tie_id: int, absent: int, *, by: Organiser) -> None:
    """`absent` is a side, or 2 for both. It is a walkover, in nobody's figures."""
    with lock_night(night, by) as actor:
        tie = find_tie(night, tie_id)
        if absent not in range(len(ABSENCES)):
            raise Refusal("Choose who is not here.")
        if tie.result.score and not tie.result.absent:
            raise log.Conflict(f"That was not saved: {tie} has been played. Undo it first.")
        with _open_card(tie, actor) as card:
            rewrite_log(card, None, [match_score.walkover(ABSENCES[absent])], account_of(actor))
            _mark_settled(tie)


def undo_result(night: Night, tie_id: int, *, by: Organiser) -> None:
    """Take back the last thing that decided a tie or a game of it. If none has, wipe its score."""
    with lock_night(night, by) as actor:
        tie, author = find_tie(night, tie_id), account_of(actor)
        if tie.result.decided_for is not None:
            with _unless_played_on():
                decide_tie(tie.match, None, by=actor)
            return
        with _open_card(tie, actor) as card:
            if says(log_of(card, None)):
                rewrite_log(card, None, [], author)
            elif finished := [line for line in tie.lines if line.game.finished]:
                line = finished[-1]
                _unfinish(card, line, _play(card, line), actor)
            else:
                for line in tie.lines:
                    rewrite_log(card, line, [], author)
        Call.objects.filter(tie=tie.pk).update(settled=False)


def _unfinish(card: Card, line: CardGame, play: Sequence[log.Payload], by: Actor) -> None:
    for kept in reversed(range(len(play) + 1)):
        rewrite_log(card, line, play[:kept], account_of(by))
        if not line.game.finished:
            return


def record_play_off(night: Night, entrant_id: int, undo: int, *, by: Organiser) -> None:
    """Record who won a group's play-off, or undo its play-offs."""
    with lock_night(night, by) as actor, _unless_played_on():
        if (entrant := night.cup.competition.entrants.filter(pk=entrant_id).first()) is None:
            raise log.Conflict(GONE)
        settle_group(night.cup, entrant, undo=bool(undo), by=actor)


# Entries from a scoring screen.


def score_as_organiser(
    night: Night, line: CardGame, submission: log.Submission, *, by: Organiser
) -> None:
    with lock_night(night, by) as actor:
        _enter(find_tie(night, line.card_id), line, submission, actor)


def score_at_board(night: Night, line: CardGame, submission: log.Submission, *, code: str) -> None:
    """Save an entry from a phone that has scanned a board's code."""
    with lock_night(night, HOST):
        if board_of(night, code) is None:
            raise PermissionDenied("This code no longer works. Ask the organiser for the new one.")
        tie = find_tie(night, line.card_id)
        is_repeat = line.game.entries.filter(pk=submission.id).exists()
        if not is_repeat and (why := why_closed_to_players(night, tie)):
            raise log.Conflict(f"That was not saved. {why}")
        _enter(tie, line, submission, HOST)


def why_closed_to_players(night: Night, tie: NightTie) -> str | None:
    """Players can score a tie once it is called, and mend it until the next one there is over."""
    call = tie.call
    if not call.finished:
        return None if call.board or tie.result.card.started else "This tie has not been called."
    tonight = Call.objects.filter(tie__round__competition__in=night.cup.competitions)
    since = tonight.filter(board=call.board, finished__gt=call.finished)
    if call.settled or call.board is None or since.exists():
        return "This tie is over. If its result is wrong, tell the organiser."
    return None


def _enter(tie: NightTie, line: CardGame, submission: log.Submission, by: Actor) -> None:
    with _open_card(tie, by) as card:
        stored = _line(card, line.number)
        stored.require_fingerprint(line.fingerprint)
        append(card, stored, [submission], account_of(by))
        require_within_limits(stored.game)
    line.game.refresh_from_db()
