"""A leg of darts, chalked visit by visit."""

from collections.abc import Iterable, Iterator

from scoring.dartboard import TON
from scoring.darts.chalkboard import Chalkboard, Chalked
from scoring.errors import EntryError
from scoring.results import LegScore
from scoring.tally.events import Feat, PlayEvent, Visit
from scoring.tally.terms import Terms


class ChalkedPlay:
    def __init__(self, terms: Terms, number: int) -> None:
        self.terms = terms
        self.number = number
        sides = len(terms.sides)
        names = (terms.player_names[side::sides] for side in range(sides))
        self.chalkboard = Chalkboard.start(terms.rules, names)

    def enter(self, event: PlayEvent) -> str:
        if not isinstance(event, Visit):
            raise EntryError(f"{self.terms.rules.title} has no hands, pegs or moves to enter")
        self.terms.name(event.side)
        before = self.chalkboard
        if before.winner is not None:
            raise self.terms.leg_is_over(self.number, before.winner)
        self.chalkboard = before.throw(
            event.side, event.score, event.darts, event.bust, event.player
        )
        visit = self.chalkboard.visits[-1]
        player = before.names[visit.side][visit.player]
        if visit.bust:
            why = f", as {visit.left} cannot end on a double" if _no_way_out(event, visit) else ""
            return f"{player} bust{why}: stays on {visit.left}"
        if visit.left:
            return f"{player} scored {visit.score}: {visit.left} left"
        return f"{player} checked out {visit.score}. {self.terms.leg_ending(event.side)}"

    def score(self) -> LegScore:
        board = self.chalkboard
        scored = tuple(self.terms.rules.target - left for left in board.left)
        return LegScore(self.number, scored, board.winner is not None, board.winner, (), scored)


def _no_way_out(event: Visit, visit: Chalked) -> bool:
    return event.score == visit.left and not event.bust


def all_feats(typed: Iterable[Feat], visits: Iterable[Chalked]) -> tuple[Feat, ...]:
    """The chalked feats, then the typed. A chalked one stands for one typed that matches it."""
    chalked = list(_feats_in(visits))
    unmatched, extra = list(chalked), list(typed)
    # Those that name their player go first, or one that does not could take their match.
    for feat in sorted(extra, key=lambda feat: feat.player is None):
        if twin := next((each for each in unmatched if _is_same(feat, each)), None):
            unmatched.remove(twin)
            extra.remove(feat)
    return (*chalked, *extra)


def _feats_in(visits: Iterable[Chalked]) -> Iterator[Feat]:
    for visit in visits:
        if visit.score >= TON:
            yield Feat(visit.side, "visit", visit.score, visit.player)
        if not visit.left:
            yield Feat(visit.side, "finish", visit.score, visit.player)


def _is_same(typed: Feat, chalked: Feat) -> bool:
    return typed in (chalked, Feat(chalked.side, chalked.kind, chalked.score))
