"""Changing a season's rules under the cards that it already has."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Q, QuerySet

from league.access.actors import Actor
from league.cards import stated, totals
from league.cards.models import Card, CardGame, Score, delete_games
from league.cards.operations import changing, check_scores, open_card
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.seasons.models import Adjustment, CarriedForward, PlayOffPlace, Season
from league.seasons.operations import begin_change
from league.seasons.rulebook import Rulebook
from scoring import EntryError
from scoring.match import check_stated

KEPT_BY_TABLE = {
    Adjustment: "points added or deducted",
    CarriedForward: "totals carried forward",
    PlayOffPlace: "a play-off",
}


@transaction.atomic
def change_rulebook(season: Season, rulebook: Rulebook, *, by: Actor) -> None:
    """New points and walkover scores apply to the whole season, and new games to the cards not
    yet begun. A change that would lose a result is refused."""
    begin_change(season, by)
    old = season.rulebook
    matches = Match.objects.filter(
        competition__season=season, rulebook_data__isnull=True, card__isnull=False
    ).with_names()
    _check_removed_tables(season, rulebook)
    _check_still_counted(matches, old, rulebook)
    changed = _keep_games_played(season, matches, rulebook, by)

    season.rulebook_data, season.rulebook = rulebook.to_data(), rulebook
    season.save(update_fields=["rulebook_data"])
    if _needs(rulebook) == _needs(old):
        walkovers = Score.objects.exclude(absent="").values("card")
        matches = matches.filter(Q(pk__in=changed) | Q(pk__in=walkovers))
    for match in matches:
        match.competition.season = season
        try:
            _recount(match, old, by)
        except Refusal as refusal:
            raise _misfit(match, refusal) from refusal


def _needs(rulebook: Rulebook) -> dict[str, bool]:
    """The scores that a card must have, and whether each must give its legs."""
    return {section.key: rulebook.needs_legs(section.key) for section in rulebook.format.sections}


def _misfit(match: Match, reason: object) -> Refusal:
    return Refusal(f"{match} does not fit the new rules. {reason}")


def _check_removed_tables(season: Season, rulebook: Rulebook) -> None:
    kept = {table.key for table in rulebook.tables}
    for table in (table for table in season.rulebook.tables if table.key not in kept):
        for model, what in KEPT_BY_TABLE.items():
            if model._default_manager.filter(
                entrant__competition__season=season, table=table.key
            ).exists():
                raise Refusal(f"The {table.name} table has {what}, so it cannot be removed.")


def _check_still_counted(matches: QuerySet[Match], old: Rulebook, new: Rulebook) -> None:
    """A table passes over a match that lacks the score of any section that it counts."""
    scored: dict[int, set[str]] = defaultdict(set)
    for card, section in Score.objects.filter(card__match__in=matches, absent="").values_list(
        "card", "section"
    ):
        scored[card].add(section)
    counted = {table.key: set(table.sections) for table in old.tables if table.sections}
    for table in (table for table in new.tables if table.key in counted):
        for card, sections in scored.items():
            if counted[table.key] <= sections and not set(table.sections) <= sections:
                reason = f"It lacks a score that the {table.name} table would need."
                raise _misfit(matches.get(pk=card), reason)


def _keep_games_played(
    season: Season, matches: QuerySet[Match], rulebook: Rulebook, by: Actor
) -> list[int]:
    """Lay the old games out on each typed card that the new ones would read differently.

    It gives back those that have no old games to keep, and so must be counted again.
    """
    if rulebook.format.games == season.rulebook.format.games:
        return []
    _clear_unused_cards(matches)
    typed = matches.filter(card__started=True, card__games=None).prefetch_related("card__entries")
    differing = [
        match for match in typed if not _reads_the_same(match.card, season.rulebook, rulebook)
    ]
    if not season.rulebook.format.games:
        return [match.pk for match in differing]
    for match in differing:
        match.competition.season = season
        open_card(match, by=by)
    return []


def _clear_unused_cards(matches: QuerySet[Match]) -> None:
    """They are laid out afresh when they are next opened."""
    used = CardGame.objects.filter(Q(game__head__isnull=False) | Q(appearances__isnull=False))
    unstarted = Card.objects.filter(match__in=matches, started=False)
    delete_games(unstarted.exclude(pk__in=used.values("card")))


def _reads_the_same(card: Card, old: Rulebook, rulebook: Rulebook) -> bool:
    """Whether a card with only a typed score or a walkover can take the new games."""
    entries = list(card.entries.all())
    if not stated.in_force(entries):
        return True  # a walkover takes the season's set score, whatever the games
    try:
        for key, score in stated.in_force(entries).items():
            check_stated(totals.carded_games(rulebook, [], key), score)
    except EntryError:
        return False
    before, after = (
        {total.section.key: total.score for total in totals.add_up(each, [], entries)}
        for each in (old, rulebook)
    )
    return all(after.get(key, score) == score for key, score in before.items())


def _recount(match: Match, old: Rulebook, by: Actor) -> None:
    with changing(match, by) as card:
        entries, lines = list(card.entries.all()), list(card.games.select_related("game"))
        kept = {section.key for section in match.rulebook.format.sections}
        for total in totals.add_up(old, lines, entries):
            if total.section.key not in kept and (total.stated or total.games):
                raise Refusal(f"Its card has {total.section.name} on it, which would be lost.")
        check_scores(card, stated.in_force(entries))
        counting = set(card.scores.values_list("section", flat=True))
        for total in totals.add_up(match.rulebook, lines, entries):
            if total.gap and total.section.key in counting:
                raise Refusal(total.gap)
