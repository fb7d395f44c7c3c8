"""Changing a season's or a division's rules under the cards that it already has.

New points and set walkover scores apply to every match. New games apply only to the cards
not yet begun. A change that would lose a result is refused.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from league.access.actors import Actor
from league.cards import match_score, player_games, totals
from league.cards.models import Card, CardEntry, CardGame, Score, delete_games
from league.cards.operations import blank_lines
from league.common.errors import Refusal
from league.common.tokens import new_token
from league.play.models import Game
from league.seasons.models import Adjustment, CarriedForward, Competition, PlayOffPlace, Season
from league.seasons.operations import begin_change, reread
from league.seasons.rulebook import Rulebook

BATCH = 200  # cards in one query
KEPT_BY_TABLE = {
    Adjustment: "points added or deducted",
    CarriedForward: "totals carried forward",
    PlayOffPlace: "a play-off",
}


@dataclass(frozen=True)
class Recount:
    """What the new rules do to one card, as it was when it had this token."""

    token: str
    old_games: list[CardGame]  # unsaved: a typed score needs them, to keep its format
    scores: list[dict[str, Any]] | None  # None if they stay as they are
    flagged: bool | None  # likewise


class RuleChange:
    """A change of rules, worked out on creation, which may refuse it. Only `save` writes."""

    def __init__(
        self, season: Season, rulebook: Rulebook, division: Competition | None = None
    ) -> None:
        """With no division, the rules are the season's, for all that have none of their own."""
        self.season, self.division = season, division
        self.old, self.new = (division or season).rulebook, rulebook
        ours = Q(pk=division.pk) if division else Q(rulebook_data__isnull=True)
        self._competitions = Competition.objects.filter(ours, season=season)
        self._cards = Card.objects.filter(
            match__competition__in=self._competitions, match__rulebook_data__isnull=True
        )
        self._recounts: dict[int, Recount] = {}
        self._catch_up()

    @property
    def scores(self) -> dict[int, list[dict[str, Any]]]:
        """By match: the stored scores that would change."""
        return {pk: each.scores for pk, each in self._recounts.items() if each.scores is not None}

    def cards_to_flag(self, flagged: bool = True) -> list[int]:
        return [pk for pk, each in self._recounts.items() if each.flagged is flagged]

    @transaction.atomic
    def save(self, *, by: Actor) -> None:
        season = self.season
        begin_change(season, by)
        if self.division:
            self.division.season = season
            reread(self.division, "rulebook_data")
        if (self.division or Season.objects.get(pk=season.pk)).rulebook not in (self.old, self.new):
            raise Refusal("Someone else has just changed the rules. Check, and try again.")
        self._catch_up()
        if self.new.format.games != self.old.format.games:
            self._clear_unused_cards()
        lines = [line for each in self._recounts.values() for line in each.old_games]
        Game.objects.bulk_create(line.game for line in lines)
        CardGame.objects.bulk_create(lines)
        scores = self.scores
        for cards in _batches(list(scores)):
            Score.objects.filter(card__in=cards).delete()
        Score.objects.bulk_create(Score(card_id=pk, **row) for pk in scores for row in scores[pk])
        player_games.store(scores)
        for flagged in (True, False):
            for cards in _batches(self.cards_to_flag(flagged)):
                Card.objects.filter(pk__in=cards).update(flagged=flagged)
        self._cards.update(token=new_token())
        if self.division:  # with the season's very rules, it goes back to following them
            self.division.rulebook_data = (
                None if self.new == season.rulebook else self.new.to_data()
            )
        else:
            season.rulebook_data, season.rulebook = self.new.to_data(), self.new
        (self.division or season).save(update_fields=["rulebook_data"])

    def _catch_up(self) -> None:
        """Count the cards that have changed since they were last counted: at first, all of them."""
        self._check_removed_tables()
        if _demands(self.old) == _demands(self.new):
            return
        tokens = dict(self._may_change().values_list("pk", "token"))
        self._recounts = {
            pk: each for pk, each in self._recounts.items() if each.token == tokens.get(pk)
        }
        competitions = self._competitions.in_bulk()
        for competition in competitions.values():
            competition.season = self.season
        for batch in _batches([pk for pk in tokens if pk not in self._recounts]):
            # The cards first, so that one which changes meanwhile is left with an old token.
            cards = list(
                Card.objects.filter(pk__in=batch).select_related(
                    "match__home__team", "match__away__team"
                )
            )
            lines, entries = defaultdict(list), defaultdict(list)
            for line in CardGame.objects.filter(card__in=batch).select_related("game"):
                lines[line.card_id].append(line)
            for entry in CardEntry.objects.filter(card__in=batch):
                entries[entry.card_id].append(entry)
            for card in cards:
                card.match.competition = competitions[card.match.competition_id]
                try:
                    self._recounts[card.pk] = self._recount(card, lines[card.pk], entries[card.pk])
                except Refusal as reason:
                    raise Refusal(f"{card.match} does not fit the new rules. {reason}") from reason

    def _may_change(self) -> QuerySet[Card]:
        """Under the same format, a card that counts in full, with its legs, has all it needs."""
        started = self._cards.filter(started=True)
        if self.old.format != self.new.format:
            return started
        scores = Score.objects.filter(card=OuterRef("pk"), legs__isnull=False)
        return started.exclude(Exists(scores[len(self.old.format.sections) - 1 :]))

    def _recount(self, card: Card, lines: list[CardGame], entries: list[CardEntry]) -> Recount:
        keeps_old_games = not lines and any(
            totals.carded_games(self.old, [], key) != totals.carded_games(self.new, [], key)
            for key in (section.key for section in self.old.format.sections)
        )
        old_games = blank_lines(card) if keeps_old_games else []
        before = totals.add_up(self.old, lines, entries)
        after = totals.add_up(self.new, lines or old_games, entries)
        self._check_nothing_is_lost(card, before, after)
        totals.check_result(self.new, lines or old_games, match_score.in_force(entries))
        scores = totals.counting(card, after)
        flagged = card.flagged
        if _problems(before) != _problems(after):
            flagged = totals.is_flagged(card, after)
        return Recount(
            card.token,
            old_games,
            None if scores == totals.counting(card, before) else scores,
            None if flagged == card.flagged else flagged,
        )

    def _check_nothing_is_lost(
        self,
        card: Card,
        before: Sequence[totals.SectionTotal],
        after: Sequence[totals.SectionTotal],
    ) -> None:
        kept = {total.section.key for total in after}
        for total in before:
            if total.section.key not in kept and (total.stated or total.games):
                raise Refusal(f"Its card has {total.section.name} on it, which would be lost.")
        counted, counts = (
            {score["section"] for score in totals.counting(card, each)} for each in (before, after)
        )
        for total in after:
            if total.gap and total.section.key in counted:
                raise Refusal(total.gap)
        # A table passes over a match that lacks the score of any section that it counts.
        old_tables = {table.key: set(table.sections) for table in self.old.tables if table.sections}
        for table in (table for table in self.new.tables if table.key in old_tables):
            if old_tables[table.key] <= counted and not set(table.sections) <= counts:
                raise Refusal(f"It lacks a score that the {table.name} table would need.")

    def _check_removed_tables(self) -> None:
        kept = {table.key for table in self.new.tables}
        for table in (table for table in self.old.tables if table.key not in kept):
            for model, what in KEPT_BY_TABLE.items():
                if model._default_manager.filter(
                    entrant__competition__in=self._competitions, table=table.key
                ).exists():
                    raise Refusal(f"The {table.name} table has {what}, so it cannot be removed.")

    def _clear_unused_cards(self) -> None:
        """They are laid out afresh when they are next opened."""
        unstarted = self._cards.filter(started=False)
        used = CardGame.objects.filter(
            Q(game__head__isnull=False) | Q(appearances__isnull=False), card__in=unstarted
        )
        delete_games(unstarted.exclude(pk__in=used.values("card")))


def _demands(rulebook: Rulebook) -> object:
    """All that a rulebook asks of a card. Any other change is to the tables alone."""
    legs = [rulebook.needs_legs(section.key) for section in rulebook.format.sections]
    return rulebook.format, legs, [(table.key, table.sections) for table in rulebook.tables]


def _problems(sections: Sequence[totals.SectionTotal]) -> tuple[bool, bool]:
    return any(total.gap for total in sections), any(total.contradictions for total in sections)


def _batches(keys: list[int]) -> Iterator[list[int]]:
    return (keys[start : start + BATCH] for start in range(0, len(keys), BATCH))
