"""A week of paper cards, saved together or not at all."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from django.db import transaction

from league.access.actors import Actor
from league.cards import stated, totals
from league.cards.models import Absent, Card
from league.cards.night_played import likely_night
from league.cards.operations import record_result, take_back_result
from league.cards.typed_scores import written
from league.cards.walkovers import record_walkover
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.fixtures.checking import move_warnings
from league.fixtures.models import Match
from league.fixtures.values import day_and_year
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
    night: dt.date | None = None  # when it was played, if not on its own date
    warned: dt.date | None = None  # the night that the secretary has been warned of already


class OddNight(Refusal):
    """The night is in doubt. Saving again accepts it."""

    def __init__(self, night: dt.date, warnings: Sequence[str]) -> None:
        super().__init__(f"{' '.join(warnings)} Check the night played, then save again.")
        self.night = night


class WeekRefused(Refusal):
    def __init__(self, faults: Mapping[int, Refusal]) -> None:
        super().__init__(" ".join(map(str, faults.values())))
        self.faults = faults  # by match
        self.status = min(fault.status for fault in faults.values())


@transaction.atomic
def record_week(rows: Sequence[Typed], *, by: Actor) -> None:
    for league in {row.match.league for row in rows}:
        league.lock()
        require_secretary(by, league)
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
    result = row.result
    match = Match.objects.with_league().filter(pk=row.match.pk).first()
    if match is None or sides_of(match) != row.sides:
        # Its ground may have been swapped, or a corrected cup result has sent another team through.
        change = f"is now {match}" if match else "has been taken out of the fixtures"
        raise Conflict(f"This match {change}. Check the score, then save again.")
    card, _ = Card.objects.get_or_create(match=match)
    card.match = match
    now = in_words(match.rulebook, result_of(card))
    if now == in_words(match.rulebook, result) and row.night in (None, match.date):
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
        night = row.night or likely_night(match)
        # Correcting a result that was imported with no date does not give it one.
        is_kept = now and not isinstance(result_of(card), Absent) and not row.night
        warnings = [] if is_kept else list(_doubts(match, night, is_given=bool(row.night)))
        record_result(match, result, played_on=row.night, by=by)
        if warnings and row.warned != night:
            raise OddNight(night, warnings)
    else:
        # Every one: otherwise the score that the last one corrected would stand again.
        while stated.latest(card.entries.all()):
            take_back_result(match, by=by)


def _doubts(match: Match, night: dt.date, *, is_given: bool) -> Iterator[str]:
    if night != match.date:
        if match.date and not is_given:
            yield f"This match is not due until {day_and_year(match.date)}."
        yield from move_warnings(match, night)[:1]


def _require_agreement(card: Card, result: Result) -> None:
    """What has been entered on the card itself is changed there, by someone who can see it."""
    shown = card.match.rulebook.format.shown_score
    for total in totals.totals_of(card):
        name = total.section.name
        if total.stated and not card.sent_at:
            said = written(shown(total.stated.games, total.stated.legs))
            raise Conflict(f"This card already says {name} {said}, but has not been sent.")
        typed = None if isinstance(result, Absent) else result.get(total.section.key)
        games = totals.carded_games(card.match.rulebook, total.games, total.section.key)
        clash = score_match(games, typed).contradiction if typed else total.has_detail
        if clash and (result or not (total.stated or total.absent)):
            so_far = written(shown(score_match(games).games, score_match(games).legs))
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
    """Not where every game is one leg, nor where the score itself is given in legs."""
    if rulebook.format.scored_in_legs:
        return False
    games = totals.carded_games(rulebook, [], section)
    return rulebook.uses_legs(section) and score_match(games, StatedScore((1, 0))).legs is None


def in_words(rulebook: Rulebook, result: Result) -> str:
    if isinstance(result, Absent):
        return written(result)
    said = []
    for section in rulebook.format.sections:
        if score := result.get(section.key):
            legs = score.legs and asks_for_legs(rulebook, section.key)
            shown = rulebook.format.shown_score(score.games, score.legs)
            said.append(f"{section.name} {written(shown)}")
            said += [f"legs {written(score.legs)}"] if legs else []
    return ", ".join(said)
