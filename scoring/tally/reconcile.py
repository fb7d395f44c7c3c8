"""Checks results that are stated outright, and reconciles them with any play that was entered.

Complete play outranks a stated result. Until the play is complete, the stated result counts.
"""

from collections.abc import Sequence

from scoring.errors import EntryError
from scoring.game import leader
from scoring.options import FINISH, SCORE
from scoring.pegboard import tile_worth
from scoring.results import LegScore
from scoring.rules import Rules
from scoring.tally.events import Feat, GameResult, LegResult
from scoring.tally.terms import Terms, Winners, legs_in_a_whitewash
from scoring.tiles import total_pips
from scoring.words import counted, dashed


def game_result_from_legs(terms: Terms, legs: Sequence[int]) -> GameResult:
    """Returns the result of a game that ended on these legs. Raises EntryError if none can."""
    terms.check_one_each(legs)
    result = GameResult(leader(legs), tuple(legs))
    check_game_result(terms, result)
    return result


def unplayed_result(terms: Terms, winner: int | None) -> GameResult:
    """Returns the result of a game conceded to `winner` in straight legs, or void if None."""
    needed = legs_in_a_whitewash(terms.legs, terms.all_legs)
    legs = tuple(needed * (side == winner) for side in range(len(terms.sides)))
    return GameResult(winner, legs, unplayed=True)


def leg_result_from_scores(terms: Terms, leg: int, scores: Sequence[int]) -> LegResult:
    """Returns the result of a leg that ended on these scores. Raises EntryError if none can."""
    goal = terms.rules.definition.goal
    terms.check_one_each(scores, signed=goal.scores_fall)
    result = LegResult(leg, goal.winners(terms.rules, scores)[0], tuple(scores))
    check_leg_number(terms, leg)
    check_leg_result(terms, result)
    return result


def check_leg_number(terms: Terms, leg: int) -> None:
    if not 1 <= leg <= terms.series.legs:
        raise EntryError(f"There is no leg {leg} in a game of {_length(terms)}")


def _length(terms: Terms) -> str:
    start = f" from a start of {dashed(terms.start.legs)}" if terms.start.legs else ""
    return counted(terms.legs, "leg") + start


def check_game_result(terms: Terms, result: GameResult) -> None:
    """Raises EntryError unless a game on these terms can end with this result."""
    claim = outcome(terms, result.winner, "the game")
    if result.unplayed:
        if result != unplayed_result(terms, result.winner):
            raise EntryError("A game that was not played has a set score in legs")
        return
    if result.legs is not None:
        terms.check_one_each(result.legs)
        if result.legs not in terms.leg_scores:
            length = "game of" if terms.all_legs else "best of"
            raise EntryError(f"A {length} {_length(terms)} cannot end {dashed(result.legs)}")
        if leader(result.legs) != result.winner:
            raise EntryError(f"{claim}, but the legs are {dashed(result.legs)}")
    if result.winner is None and not terms.can_draw_game:
        raise EntryError("This game cannot be drawn")


def check_leg_result(terms: Terms, result: LegResult) -> None:
    """Raises EntryError unless a leg on these terms can end with this result."""
    claim = outcome(terms, result.winner, f"leg {result.leg}")
    if result.scores is not None:
        if not terms.rules.tiles:
            raise EntryError(f"A leg of {terms.rules.title.lower()} takes only its winner")
        goal = terms.rules.definition.goal
        terms.check_one_each(result.scores, signed=goal.scores_fall)
        if goal.on_peg_board:
            _check_final_pegs(terms, result.scores, result.winner, claim)
        elif fault := goal.final_fault(terms.rules, result.scores):
            raise EntryError(fault)
        elif result.winner not in goal.winners(terms.rules, result.scores):
            raise EntryError(f"{claim}, but the scores are {dashed(result.scores)}")
    if result.winner is None and not terms.can_draw_leg:
        raise EntryError("A leg cannot be drawn under these rules")


def _check_final_pegs(terms: Terms, scores: Sequence[int], winner: int | None, claim: str) -> None:
    target, most = terms.rules.target, highest_final_score(terms.rules)
    home = [side for side, score in enumerate(scores) if score >= target]
    if len(home) > 1:
        raise EntryError(f"Only one side can reach {target}: the leg ends there")
    if not home and (winner is not None or not terms.can_draw_leg):
        raise EntryError(f"Nobody has reached {target}, so the leg is not won")
    if home and home[0] != winner:
        raise EntryError(f"{claim}, but it is {terms.name(home[0])} that reached {target}")
    if max(scores) > most:
        limit = f"exactly {target}" if most == target else f"{most} at the most"
        raise EntryError(f"A leg cannot end on {max(scores)}: the winner finishes on {limit}")
    for name, score, least in zip(terms.sides, scores, lowest_final_scores(terms), strict=True):
        if score < least:
            raise EntryError(f"{name} started on {least}, so cannot end on {score}")


def lowest_final_scores(terms: Terms) -> tuple[int, ...]:
    """Returns the least that each side can end a leg on: its start, unless pegs can go back."""
    sides = len(terms.sides)
    return (0,) * sides if terms.rules.pegs_in_play else terms.start.scores(sides)


def highest_final_score(rules: Rules) -> int:
    """Returns the most that the winner of a leg on a peg board can end on."""
    if rules[FINISH] == "exact":
        return rules.target
    best_tile = tile_worth(rules, max(rules.peg_values, default=0), out=True)
    takes_pips = rules.counts_pips and rules[SCORE] != "hands"
    best_hand = rules.score_pips(total_pips(rules.tiles)) if takes_pips else 1
    return rules.target - 1 + max(best_tile, best_hand)


def check_feat(terms: Terms, feat: Feat) -> None:
    """Raises EntryError unless this feat can be thrown in this game."""
    terms.name(feat.side)
    possible = terms.rules.definition.feats.get(feat.kind)
    if possible is None:
        raise EntryError(f"There is no {feat.kind} to record in {terms.rules.title.lower()}")
    if feat.score not in possible:
        raise EntryError(f"{feat.score} is not a possible {feat.kind} with three darts")
    if feat.player is not None and not 0 <= feat.player < terms.players_a_side:
        raise EntryError(f"That player is not playing for {terms.name(feat.side)} in this game")


def thrower(terms: Terms, feat: Feat) -> str:
    """Returns the name of a feat's player, or of their side if the player is not known."""
    if feat.player is None:
        return terms.name(feat.side)
    return terms.player_names[feat.player * len(terms.sides) + feat.side]


def result_words(terms: Terms, result: GameResult) -> str:
    """Says how a game ended, such as "Crown B won the game, 2–1"."""
    if not result.unplayed:
        return outcome(terms, result.winner, "the game", result.legs)
    if result.winner is None:
        return "The game was void"
    return f"The game was conceded to {terms.name(result.winner)}"


def outcome(terms: Terms, winner: int | None, of: str, scores: Sequence[int] | None = None) -> str:
    """Says who won a leg or game, with the winner's score first: "Crown B won leg 2, 61–48"."""
    words = f"{of.capitalize()} was drawn" if winner is None else f"{terms.name(winner)} won {of}"
    if scores is None:
        return words
    if len(scores) == 2 and winner == 1:
        scores = scores[::-1]
    return f"{words}, {dashed(scores)}"


Legs = tuple[int, ...]  # won by each side


class Reconciliation:
    """Decides each leg and then the game, and lists where a stated result and the play disagree."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.contradictions: list[str] = []

    def leg(self, played: LegScore | None, result: LegResult | None) -> LegScore:
        """Returns a leg's score: from its play if that is finished, or else as it was stated."""
        if result is None:
            assert played is not None, "a leg has its play, its result or both"
            return played
        if played is None:
            return LegScore(result.leg, result.scores, True, result.winner)
        if not self._could_end_as(played, result):
            rules, scores = self.terms.rules, played.scores or ()
            claim = outcome(self.terms, result.winner, f"leg {result.leg}", result.scores)
            detail = "hands" if rules.tiles else "visits"
            score = self._score_words(scores, rules.definition.goal.ahead(scores))
            so_far = "" if played.finished else " so far"
            self._contradict(claim, f"its {detail} make it {score}{so_far}")
        if played.finished:
            return played
        return LegScore(
            result.leg, result.scores, True, result.winner, played.hands, played.running
        )

    def game(
        self, winners: Winners, decided: bool, reached: int, result: GameResult | None
    ) -> tuple[int | None, Legs | None]:
        """Returns the game's winner and, if they are known, its legs.

        `reached` is the last leg for which anything was entered.
        """
        series = self.terms.series
        so_far = series.legs_won(winners)
        if result is None:
            return leader(so_far) if decided else None, so_far
        if result.unplayed and not decided:
            return result.winner, result.legs
        fitting = _fitting(result, series.endings(winners, reached))
        if result.unplayed or not fitting:
            claim = result_words(self.terms, result)
            score = self._score_words(so_far, leader(so_far))
            more = "" if decided else f" with play entered as far as leg {reached}"
            self._contradict(claim, f"the legs make it {score}{more}")
            if decided:
                return leader(so_far), so_far
            fitting = _fitting(result, series.endings())
        return result.winner, fitting[0] if len(fitting) == 1 else None

    def _could_end_as(self, played: LegScore, result: LegResult) -> bool:
        if played.finished:
            return played.winner == result.winner and result.scores in (None, played.scores)
        rules = self.terms.rules
        can_fall = rules.peg_back or rules.definition.goal.scores_fall
        if result.scores is None or played.scores is None or can_fall:
            return True
        return all(now <= end for now, end in zip(played.scores, result.scores, strict=True))

    def _score_words(self, scores: Sequence[int], ahead: int | None) -> str:
        if ahead is None:
            return dashed(scores)
        best_first = sorted(scores, reverse=scores[ahead] == max(scores))
        return f"{dashed(best_first)} to {self.terms.name(ahead)}"

    def _contradict(self, claim: str, detail: str) -> None:
        self.contradictions.append(f'"{claim}" was entered, but {detail}')


def _fitting(result: GameResult, endings: Sequence[Legs]) -> list[Legs]:
    return [
        legs for legs in endings if leader(legs) == result.winner and result.legs in (None, legs)
    ]
