"""Text to a refereed leg."""

from collections.abc import Sequence

from scoring.errors import IllegalMoveError, LogError, OptionError, UnreadableError
from scoring.notation.header import Header
from scoring.notation.lines import Line, split_lines
from scoring.notation.statements import NumberedHand, Statement, StatementReader, TakeBack
from scoring.options import DEAL
from scoring.referee.leg import Leg
from scoring.referee.moves import Holds, Move, NewHand
from scoring.rules import Rules

# A line that cannot be read waits its turn, so that the first fault in the log is the one named.
_Said = Statement | UnreadableError
_NOT_MOVES = (TakeBack, NumberedHand, UnreadableError)


def log_players(text: str) -> tuple[str, ...]:
    """The players named in a log's header, in playing order."""
    return Header.read(split_lines(text)).players


def read_log(text: str, agreed: Rules | None = None, players: int | None = None) -> Leg:
    """Referee a log. Raises LogError, with the line, at the first fault.

    `agreed` rules fill in what the header leaves out, and the header may not contradict them,
    nor name any other number of `players` than is given.
    """
    lines = split_lines(text)
    header = Header.read(lines)
    body = lines[len(header.values) :]
    try:
        rules, names = header.rules(agreed), header.players
        if players not in (None, len(names)):
            raise OptionError(f"This game has {players} players, not {len(names)}", "players")
        rules.sides_for(len(names))
        reader = StatementReader(names)
        said = [_read(reader, line) for line in body]
        leg = Leg.start(_with_deal(rules, len(names), said), names, header.notes)
    except OptionError as error:
        raise UnreadableError(str(error), header.line_of(error.key)) from None
    return _replay(leg, body, said)


def _read(reader: StatementReader, line: Line) -> _Said:
    try:
        return reader.read(line)
    except UnreadableError as error:
        return error


def _with_deal(rules: Rules, players: int, said: Sequence[_Said]) -> Rules:
    """Unless the rules set the deal, the first tiles that anyone is shown to hold do."""
    first = next((each for each in said if isinstance(each, Holds)), None)
    if first is None or DEAL not in rules or rules[DEAL]:
        return rules
    if len(first.tiles) == rules.definition.deals[players]:
        return rules
    try:
        rules = rules.with_options({DEAL.key: str(len(first.tiles))})
        rules.deal_for(players)
    except OptionError as error:
        raise IllegalMoveError(str(error), first.line) from None
    return rules


def _replay(leg: Leg, lines: Sequence[Line], said: Sequence[_Said]) -> Leg:
    run: list[Move] = []  # moves that stand, and so can be refereed together
    withdrawn = False  # the last line was a wrong play, which this one takes back
    for place, statement in enumerate(said):
        following = said[place + 1] if place + 1 < len(said) else None
        if not isinstance(statement, _NOT_MOVES) and not isinstance(following, TakeBack):
            run.append(statement)
            continue
        leg, run = leg.play_all(run), []
        try:
            leg = leg if withdrawn else _apply(leg, statement, said[place - 1] if place else None)
            withdrawn = False
        except LogError as error:
            withdrawn = (
                isinstance(following, TakeBack)
                and following.player == _player(statement)
                and not isinstance(statement, TakeBack)
            )
            if not withdrawn:
                error.line = lines[place].number
                raise
    return leg.play_all(run)


def _player(statement: _Said | None) -> str | None:
    return getattr(statement, "player", None)


def _apply(leg: Leg, statement: _Said, previous: _Said | None) -> Leg:
    match statement:
        case UnreadableError():
            raise statement
        case TakeBack(player):
            if not _player(previous) == player == _player(leg.move):
                raise IllegalMoveError(
                    f"{player} cannot take back: only the latest move can be, by its own player"
                )
            return leg.take_back()
        case NumberedHand(number):
            leg = leg.play(NewHand())
            # A redeal may keep its hand's number or take the next, so only a slip is refused.
            if number != leg.hand.number and number != leg.hand.deals:
                raise IllegalMoveError(f"This is hand {leg.hand.number}, not hand {number}")
            return leg
    return leg.play(statement)
