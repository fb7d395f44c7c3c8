"""The board queue: which tie is called next, to which board, and who chalks it. Plain values."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

NEXT, HELD = "next", "held"  # what the organiser can ask for a tie


@dataclass(frozen=True)
class Turn:
    """A tie whose sides are known. It is waiting, on a board, or finished."""

    tie: int
    players: frozenset[int]
    order: tuple[int, ...] = ()  # its place in the bracket: earlier rounds are lower
    board: int | None = None  # where it is being played, or was
    finished: int = 0  # 1 for the night's first result, and so on
    losers: frozenset[int] = frozenset()  # none for a walkover
    after: int | None = None  # a first leg, which must finish before it starts
    wish: str = ""

    @property
    def is_on(self) -> bool:
        return self.board is not None and not self.finished


def busy(turns: Iterable[Turn]) -> set[int]:
    """The players who are on a board."""
    return {player for turn in turns if turn.is_on for player in turn.players}


def waiting(turns: Collection[Turn]) -> list[Turn]:
    """The ties that could be called, in the order in which they would be.

    Those whose players have rested longest go first, so nobody goes straight back on while
    another tie could go. Only the organiser's wish comes before that.
    """
    done = sorted((turn for turn in turns if turn.finished), key=lambda turn: turn.finished)
    came_off = {player: turn.finished for turn in done for player in turn.players}
    over, playing = {None, *(turn.tie for turn in done)}, busy(turns)

    def place(turn: Turn) -> tuple[object, ...]:
        last_played = max(came_off.get(player, 0) for player in turn.players)
        return bool(turn.players & playing), turn.wish != NEXT, last_played, turn.order, turn.tie

    unplayed = (turn for turn in turns if turn.board is None and not turn.finished)
    return sorted((t for t in unplayed if t.wish != HELD and t.after in over), key=place)


def ready(turns: Collection[Turn]) -> Iterator[Turn]:
    """The waiting ties that could all start now, in order. Nobody is in two at once."""
    playing = busy(turns)
    for turn in waiting(turns):
        if not turn.players & playing:
            playing |= turn.players
            yield turn


def calls(turns: Collection[Turn], boards: Iterable[int]) -> dict[int, int]:
    """By tie, the free board that it should go to now."""
    free = sorted(set(boards) - {turn.board for turn in turns if turn.is_on})
    return {turn.tie: board for board, turn in zip(free, ready(turns), strict=False)}


def chalkers(turns: Collection[Turn]) -> dict[int, Turn]:
    """By board, the last tie lost there. Its losers chalk, unless they are wanted to play."""
    lost = sorted((t for t in turns if t.finished and t.losers), key=lambda turn: turn.finished)
    latest = {turn.losers: turn for turn in lost}  # two boards cannot have the same chalker
    last = {turn.board: turn for turn in lost if turn.board is not None}
    playing = busy(turns)
    return {
        board: turn
        for board, turn in last.items()
        if latest[turn.losers] is turn and not turn.losers & playing
    }
