"""The score of a match: added up from its games, or as stated where some are missing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from scoring.errors import EntryError
from scoring.tally.terms import legs_in_a_whitewash
from scoring.words import dashed

Pair: TypeAlias = tuple[int, int]  # home, away
HIGHEST_SCORE = 999


@dataclass(frozen=True)
class CardedGame:
    """One game of a match: what it is worth, its length, and its result so far."""

    worth: int = 1
    legs: int = 1
    finished: bool = False
    winner: int | None = None
    legs_won: Pair | None = None
    all_legs: bool = False

    @property
    def legs_to_win(self) -> int:
        """The legs won by a side that loses none."""
        return legs_in_a_whitewash(self.legs, self.all_legs)


@dataclass(frozen=True)
class StatedScore:
    """A match score that somebody typed, in games and perhaps in legs."""

    games: Pair
    legs: Pair | None = None


@dataclass(frozen=True)
class MatchScore:
    """The score that counts, with any contradiction between the games and a stated score."""

    games: Pair  # the running score until `finished`
    legs: Pair | None  # None where they are not all known
    finished: bool
    contradiction: str | None = None


def score_match(games: Sequence[CardedGame], stated: StatedScore | None = None) -> MatchScore:
    """Returns the score of the games if all are finished, and otherwise any stated score."""
    won = _games_won(games)
    if games and all(game.finished for game in games):
        legs = _legs_won(games)
        if stated is None:
            return MatchScore(won, legs, True)
        if stated.games != won:
            return MatchScore(won, legs, True, _differs("games", won, stated.games))
        if legs and stated.legs and stated.legs != legs:
            return MatchScore(won, legs, True, _differs("legs", legs, stated.legs))
        return MatchScore(won, legs or stated.legs, True)
    if stated is None:
        return MatchScore(won, None, False)

    to_find = [stated.games[side] - won[side] for side in (0, 1)]
    unplayed = sum(game.worth for game in games if not game.finished)
    contradiction = None
    if games and (min(to_find) < 0 or sum(to_find) > unplayed):
        contradiction = (
            f"The games entered so far ({dashed(won)}) cannot lead to the score that was typed "
            f"({dashed(stated.games)}). The typed score counts until one of them is changed."
        )
    a_leg_a_game = games and all(game.legs == game.worth == 1 for game in games)
    legs = stated.legs or (stated.games if a_leg_a_game else None)
    return MatchScore(stated.games, legs, True, contradiction)


def score_walkover(games: Sequence[CardedGame], winner: int | None, set_score: Pair) -> MatchScore:
    """Returns the score of a match that only `winner` came to or, if that is None, nobody did.

    `set_score` has the winners' games first. Each game is won in straight legs.
    """
    if winner is None:
        return MatchScore((0, 0), (0, 0), True)
    awarded, conceded = set_score
    # What each point of the score is worth in legs: a game's legs go with its first point.
    legs = [game.legs_to_win * (point == 0) for game in games for point in range(game.worth)]
    legs_won = (sum(legs[:awarded]), sum(legs[awarded:][:conceded])) if games else None
    if winner == 0:
        return MatchScore((awarded, conceded), legs_won, True)
    return MatchScore((conceded, awarded), legs_won and legs_won[::-1], True)


def check_stated(games: Sequence[CardedGame], stated: StatedScore) -> None:
    """Raises EntryError for a score that these games cannot give.

    It may add up to less than they are worth, as some may have been void.
    """
    for number in (*stated.games, *(stated.legs or ())):
        if not 0 <= number <= HIGHEST_SCORE:
            raise EntryError(f"A score is from 0 to {HIGHEST_SCORE}, so it cannot be {number}.")
    if not games:
        return
    score, most = dashed(stated.games), sum(game.worth for game in games)
    if sum(stated.games) > most:
        raise EntryError(f"{score} adds up to {sum(stated.games)}, but only {most} are played for.")
    if not any(stated.games):
        raise EntryError("0–0 means that nothing was played. Leave the score empty instead.")
    if stated.legs is None:
        return
    legs, most_legs = dashed(stated.legs), sum(game.legs for game in games)
    if sum(stated.legs) > most_legs:
        raise EntryError(f"{legs} is {sum(stated.legs)} legs, but only {most_legs} are played.")
    heaviest = max(game.worth for game in games)
    if any(stated.legs[side] * heaviest < stated.games[side] for side in (0, 1)):
        raise EntryError(f"{legs} in legs is too few for {score} in games.")


def _games_won(games: Sequence[CardedGame]) -> Pair:
    home, away = (
        sum(game.worth for game in games if game.finished and game.winner == side)
        for side in (0, 1)
    )
    return home, away


def _legs_won(games: Sequence[CardedGame]) -> Pair | None:
    known = [game.legs_won for game in games if game.legs_won is not None]
    if len(known) < len(games):
        return None
    return sum(legs[0] for legs in known), sum(legs[1] for legs in known)


def _differs(what: str, worked_out: Pair, stated: Pair) -> str:
    return (
        f"The {what} add up to {dashed(worked_out)}, but {dashed(stated)} was typed as the "
        f"score. The {what} count until one of them is changed."
    )
