"""A week of paper cards, saved together or not at all."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from django.db import transaction

from league.access.actors import Actor
from league.cards import stated, totals
from league.cards.models import Absent, Card
from league.cards.operations import record_result, take_back_result
from league.cards.walkovers import record_walkover
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.office.desk.score_boxes import written
from league.play.log import Conflict
from league.seasons.rulebook import Rulebook
from scoring.match import StatedScore, score_match

# Who was absent, or a score for each section. No scores means no result.
Result: TypeAlias = Absent | Mapping[str, StatedScore]


class Typed(NamedTuple):
    match: Match
    result: Result
    seen: str  # the result that the page showed, in words
    sides: str  # and who it showed as home and away


class WeekRefused(Refusal):
    def __init__(self, faults: Mapping[int, Refusal]) -> None:
        super().__init__(" ".join(map(str, faults.values())))
        self.faults = faults  # by match
        self.status = min(fault.status for fault in faults.values())


@transaction.atomic
def record_week(rows: Iterable[Typed], *, by: Actor) -> None:
    faults = {}
    for row in rows:
        try:
            _record(row, by)
        except Refusal as refusal:
            faults[row.match.pk] = refusal
    if faults:
        raise WeekRefused(faults)


@transaction.atomic
def _record(row: Typed, by: Actor) -> None:
    match, result = row.match, row.result
    require_secretary(by, match.league)
    latest = Match.objects.with_names().filter(pk=match.pk).first()
    if latest is None or sides_of(latest) != row.sides:
        # Its ground may have been swapped, or a corrected cup result has sent another team through.
        change = f"is now {latest}" if latest else "has been taken out of the fixtures"
        raise Conflict(f"This match {change}. Check the score, then save again.")
    card, _ = Card.objects.select_for_update().get_or_create(match=match)
    card.match = match
    now = in_words(match.rulebook, result_of(card))
    if now == in_words(match.rulebook, result):
        return
    if is_signed(card):
        raise Conflict(
            f"A captain has sent this card, with {now or 'no score'}. It stands unless you change "
            "the card itself. Empty this row to save the others."
        )
    if now != row.seen:
        raise Conflict(
            f"Since you opened this page, the result has changed to {now or 'none'}. "
            "Save again to replace that with yours."
        )
    if match.struck_out or match.home.expunged or match.away.expunged:
        raise Refusal("A withdrawal has taken this match out of the season. Empty this row.")
    _require_agreement(card, result)
    if isinstance(result, Absent):
        record_walkover(match, result, by=by)
    elif result:
        record_result(match, result, by=by)
    else:
        # Every one: otherwise the score that the last one corrected would stand again.
        while stated.latest(card.entries.all()):
            take_back_result(match, by=by)


def _require_agreement(card: Card, result: Result) -> None:
    """What has been entered on the card itself is changed there, by someone who can see it."""
    for total in totals.totals_of(card):
        name = total.section.name
        if total.stated and not card.sent_at:
            said = written(total.stated.games)
            raise Conflict(f"This card already says {name} {said}, but has not been sent.")
        typed = None if isinstance(result, Absent) else result.get(total.section.key)
        games = totals.carded_games(card.match.rulebook, total.games, total.section.key)
        clash = score_match(games, typed).contradiction if typed else total.has_detail
        if clash and (result or not (total.stated or total.absent)):
            so_far = written(score_match(games).games)
            raise Conflict(f"This card's own games make it {name} {so_far}. Change those first.")


def sides_of(match: Match) -> str:
    return f"{match.home_id}v{match.away_id}"


def is_signed(card: Card) -> bool:
    """Whether it was sent, and a captain has had a say in it."""
    return bool(card.sent_at) and any(each.side is not None for each in card.signatures.all())


def result_of(card: Card) -> Result:
    scores = list(card.scores.all()) if card.sent_at else []
    if scores and scores[0].absent:
        return Absent(scores[0].absent)
    return {
        score.section: StatedScore((score.home, score.away), score.legs and tuple(score.legs))
        for score in scores
    }


def asks_for_legs(rulebook: Rulebook, section: str) -> bool:
    """Not where every game is one leg, since the games are then the legs."""
    games = totals.carded_games(rulebook, [], section)
    return rulebook.uses_legs(section) and score_match(games, StatedScore((1, 0))).legs is None


def in_words(rulebook: Rulebook, result: Result) -> str:
    if isinstance(result, Absent):
        return written(result)
    said = []
    for section in rulebook.format.sections:
        if score := result.get(section.key):
            legs = score.legs and asks_for_legs(rulebook, section.key)
            said.append(f"{section.name} {written(score.games)}")
            said += [f"legs {written(score.legs)}"] if legs else []
    return ", ".join(said)
