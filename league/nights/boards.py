"""Calls ties to the boards as they come free, and lets the organiser overrule that."""

from league.access.actors import HOST
from league.cards.operations import open_card
from league.common.errors import Refusal
from league.cups.models import Cup
from league.nights import queue
from league.nights.models import Call, Night
from league.nights.permissions import Organiser, lock_night
from league.nights.queries import NightTie, nights, players_of, read_ties
from league.play.log import Conflict

GONE = "That was not saved: that tie is no longer in the draw."


def follow_cup(cup: Cup) -> None:
    """Called as a night's ties or results change, in the same transaction."""
    if night := nights().filter(cup=cup).first():
        call_ties(night)


def call_ties(night: Night) -> None:
    """Bring the queue into line with the results, and fill each free board. Call under the lock."""
    ties = read_ties(night)
    before = {tie.pk: tie.turn for tie in ties}
    latest = max((tie.call.finished for tie in ties), default=0)
    for tie in ties:
        call = tie.call
        if tie.result.is_over and not call.finished:
            call.finished, call.wish = (latest := latest + 1), ""
        elif not tie.result.is_over and (call.board or 0) > night.boards:
            call.board, call.wish = None, queue.NEXT
    for tie in ties:
        if tie.call.finished and not tie.result.is_over:
            _reopen(night, tie, ties)
    called = queue.calls([tie.turn for tie in ties], night.open_boards)
    for tie in ties:
        if tie.pk in called:
            tie.call.board, tie.call.wish = called[tie.pk], ""
        if tie.turn != before[tie.pk]:
            tie.call.save()
        if tie.turn.is_on and not tie.lines:
            open_card(tie.match, by=HOST)  # so that the board shows its game and any handicap
    night.renew_token()


def _reopen(night: Night, tie: NightTie, ties: list[NightTie]) -> None:
    """Give a tie whose result was undone its board back, unless that would stop a game."""
    call, turn = tie.call, tie.turn
    on = [other for other in ties if other.turn.is_on]
    in_the_way = [o for o in on if o.call.board == call.board or o.turn.players & turn.players]
    call.finished, call.settled = 0, False
    if call.board in night.open_boards and not any(o.result.card.started for o in in_the_way):
        for other in in_the_way:
            other.call.board = None
    elif call.board:
        call.board, call.wish = None, queue.NEXT


def find_tie(night: Night, tie_id: int) -> NightTie:
    if found := read_ties(night, pk=tie_id):
        return found[0]
    raise Conflict(GONE)


def _unfinished(night: Night, tie_id: int) -> NightTie:
    tie = find_tie(night, tie_id)
    if tie.call.finished:
        raise Conflict(f"That was not saved: {tie} is over.")
    return tie


def move_tie(night: Night, tie_id: int, board: int, *, by: Organiser) -> None:
    """Put a tie on this board. One that is there changes places with it, or goes next."""
    with lock_night(night, by):
        tie, word = _unfinished(night, tie_id), night.board_word.lower()
        if board not in night.open_boards:
            raise Refusal(f"There is no {word} {board} in use.")
        others = [other for other in read_ties(night) if other.turn.is_on and other.pk != tie.pk]
        for other in others:
            if other.call.board == board:
                other.call.board = tie.call.board
                other.call.wish = "" if tie.call.board else queue.NEXT
                other.call.save()
            elif other.turn.players & tie.turn.players:
                raise Refusal(f"One of them is playing on {word} {other.call.board}, in {other}.")
        tie.call.board, tie.call.wish = board, ""
        tie.call.save()
        call_ties(night)


def hold_tie(night: Night, tie_id: int, *, by: Organiser) -> None:
    """Take a tie off its board, and out of the queue until it is asked for."""
    with lock_night(night, by):
        call = _unfinished(night, tie_id).call
        call.board, call.wish = None, queue.HELD
        call.save()
        call_ties(night)


def play_next(night: Night, tie_id: int, *, by: Organiser) -> None:
    with lock_night(night, by):
        call = _unfinished(night, tie_id).call
        if call.board is None:
            call.wish = queue.NEXT
            call.save()
            call_ties(night)


def name_chalker(night: Night, tie_id: int, entrant_id: int, *, by: Organiser) -> None:
    """Choose who chalks a tie. With 0 for the entrant, it is the last loser there again."""
    with lock_night(night, by):
        tie = _unfinished(night, tie_id)
        chalker = night.cup.competition.entrants.filter(pk=entrant_id).first()
        if entrant_id and chalker is None:
            raise Conflict("That was not saved: they are no longer in the draw.")
        playing = queue.busy(each.turn for each in read_ties(night)) | tie.turn.players
        if chalker and players_of(chalker) & playing:
            raise Refusal(f"{chalker} cannot chalk while playing.")
        Call.objects.filter(chalker=entrant_id).update(chalker=None)
        tie.call.chalker = chalker
        tie.call.save()


def use_board(night: Night, board: int, in_use: int, *, by: Organiser) -> None:
    """Open or close a board. A tie that is on a closed one plays on to its end."""
    with lock_night(night, by):
        if not 1 <= board <= night.boards:
            raise Refusal(f"There is no {night.board_word.lower()} {board}.")
        closed = set(night.closed_boards)
        night.closed_boards = sorted(closed - {board} if in_use else closed | {board})
        night.save(update_fields=["closed_boards"])
        call_ties(night)
