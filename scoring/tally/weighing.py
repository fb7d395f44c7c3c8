"""A stated result against the detail beneath it. The deepest complete record decides."""

from collections.abc import Sequence

from scoring.goals import leader
from scoring.results import LegScore
from scoring.tally import stated
from scoring.tally.events import GameResult, LegResult
from scoring.tally.series import Winners
from scoring.tally.terms import Terms
from scoring.words import dashed

Legs = tuple[int, ...]  # won by each side


class Weighing:
    """Decides each leg and then the game, and notes where the records disagree."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.contradictions: list[str] = []

    def leg(self, played: LegScore | None, result: LegResult | None) -> LegScore:
        if result is None:
            assert played is not None, "a leg has its play, its result or both"
            return played
        if played is None:
            return LegScore(result.leg, result.scores, True, result.winner)
        if not self._could_end_as(played, result):
            rules, scores = self.terms.rules, played.scores or ()
            claim = stated.outcome(self.terms, result.winner, f"leg {result.leg}", result.scores)
            detail = "hands" if rules.tiles else "visits"
            standing = self._standing(scores, rules.definition.goal.ahead(scores))
            so_far = "" if played.finished else " so far"
            self._contradict(claim, f"its {detail} make it {standing}{so_far}")
        if played.finished:
            return played
        return LegScore(
            result.leg, result.scores, True, result.winner, played.hands, played.running
        )

    def game(
        self, winners: Winners, decided: bool, reached: int, result: GameResult | None
    ) -> tuple[int | None, Legs | None]:
        """The winner and, if known, the legs. `reached` is the last leg with anything entered."""
        series = self.terms.series
        so_far = series.legs_won(winners)
        if result is None:
            return leader(so_far) if decided else None, so_far
        if result.unplayed and not decided:
            return result.winner, result.legs
        fitting = _fitting(result, series.endings(winners, reached))
        if result.unplayed or not fitting:
            claim = stated.result_words(self.terms, result)
            standing = self._standing(so_far, leader(so_far))
            more = "" if decided else f" with play entered as far as leg {reached}"
            self._contradict(claim, f"the legs make it {standing}{more}")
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

    def _standing(self, scores: Sequence[int], ahead: int | None) -> str:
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
