"""The library's errors. Each message is written for the player who made the entry."""


class ScoringError(Exception):
    """The base of all the library's errors."""


class OptionError(ScoringError):
    """Rules or terms that cannot be played. `key` names the option at fault."""

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.key = key


class EntryError(ScoringError):
    """An entered result that cannot have happened. `index` is its place among the events."""

    def __init__(self, message: str, index: int | None = None) -> None:
        super().__init__(message)
        self.index = index


class TieNeedsTiles(EntryError):
    """A blocked hand is level between `sides`: enter it again with their lightest tiles."""

    def __init__(self, message: str, sides: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.sides = sides


class LogError(ScoringError):
    """A fault in a move, with its line when the move came from a log."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.line = line

    def __str__(self) -> str:
        return self.reason if self.line is None else f"Line {self.line}: {self.reason}"


class UnreadableError(LogError):
    """Text that is not in the notation."""


class IllegalMoveError(LogError):
    """A move that the rules forbid."""


class AmbiguousMoveError(LogError):
    """A tile that could have gone in places that lead to different games."""
