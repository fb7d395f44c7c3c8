"""Sets handicaps, and works out the start that they give each side in a card's games."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from django.db import transaction
from django.db.models import Q

from league.access.actors import Actor
from league.cards.models import Card, CardGame, Side, line_ups
from league.clubs.permissions import require_own
from league.common.errors import Refusal
from league.common.tokens import new_token
from league.fixtures.models import Match
from league.play.models import Game
from league.play.operations import rebuild
from league.seasons.formats import MatchFormat, handicap_names
from league.seasons.models import Competition, Entrant, Handicap
from league.seasons.operations import begin_change
from scoring import Start, Terms
from scoring.words import counted

Given = tuple[int, int]  # points, and legs


class Starts:
    """The handicaps in one match. A player's comes first, then a team's, then a division's."""

    def __init__(self, match: Match) -> None:
        self.match, self.handicaps = match, match.competition.starts

    def for_game(self, terms: Terms, named: Sequence[Sequence[int]] = ((), ())) -> Start:
        """`terms.start` with the handicaps of these players, who are given by side and id."""
        if not self.handicaps:
            return replace(terms.start, points=(), legs=())
        names = handicap_names(terms.rules)  # the more exact one last, so that it prevails
        ours = [each for name in names for each in self.handicaps if each.game == name]
        home, away = (self._given(ours, self.match.sides[side], named[side]) for side in Side)
        points = [min(each, terms.rules.largest_start) for each in (home[0], away[0])]
        lead = home[1] - away[1]
        return replace(
            terms.start,
            points=() if points[0] == points[1] else tuple(points),
            legs=tuple(min(max(each, 0), terms.largest_leg_start) for each in (lead, -lead)),
        )

    def _given(self, handicaps: Sequence[Handicap], side: Entrant, named: Sequence[int]) -> Given:
        by_team, by_division, by_player = {}, {}, {}
        for each in handicaps:
            by_team[each.team_id] = by_division[each.division_id] = each.points, each.legs
            by_player[each.player_id] = each.points, each.legs
        teams = _average(
            by_team.get(team.pk) or by_division.get(self._divisions.get(team.pk, 0), (0, 0))
            for team in side.teams
        )
        players = list(filter(None, (side.player_id, side.partner_id))) or named
        return _average(by_player.get(each, teams) for each in players) if players else teams

    @cached_property
    def _divisions(self) -> dict[int | None, int]:
        """By team."""
        wanted = [each.division_id for each in self.handicaps if each.division_id]
        return dict(
            Entrant.objects.filter(competition__in=wanted).values_list("team", "competition")
        )


def _average(starts: Iterable[Given]) -> Given:
    points, legs = zip(*(list(starts) or [(0, 0)]), strict=True)
    return sum(points) // len(points), sum(legs) // len(legs)


def follow_line_ups(card: Card) -> None:
    """Give a locked card's unplayed games the starts of the players who are now named in them."""
    if any(each.player_id for each in card.match.competition.starts):
        restart_card(card)


def restart_card(card: Card) -> None:
    """Give a locked card's unplayed games the starts that they are due now."""
    lines = card.games.select_related("game").prefetch_related(line_ups())
    _restart((card.match, line) for line in lines)


def _restart(lines: Iterable[tuple[Match, CardGame]]) -> None:
    """A game with anything entered keeps its start. A secret line-up does not count yet."""
    starts: dict[int, Starts] = {}
    for match, line in lines:
        game, seats = line.game, [] if line.hidden else line.seated
        if not game.depth:
            named = [[seat.player_id for seat in seats if seat.side == side] for side in Side]
            start = starts.setdefault(match.pk, Starts(match)).for_game(game.terms, named)
            set_start(game, start)


def set_start(game: Game, start: Start) -> None:
    """For a game that has no result or play, though it may have entries that were undone."""
    if start.to_data() != game.start:
        game.start = start.to_data()
        game.save(update_fields=["start"])
        if game.head:
            rebuild(game, list(game.entries.all()))


# The secretary's changes. They reach the cards that have not begun.


@transaction.atomic
def set_handicap(handicap: Handicap, card: MatchFormat, *, by: Actor) -> None:
    """It replaces any that its holder has in that game. `card` is the competition's."""
    competition = handicap.competition
    begin_change(competition.season, by)
    require_own(competition.season.league, handicap.team, handicap.player)
    if handicap.division and handicap.division.season_id != competition.season_id:
        raise Refusal(f"{handicap.division} is not a division of {competition.season}.")
    _check_size(handicap, card)
    holder = {"team": handicap.team, "player": handicap.player, "division": handicap.division}
    competition.handicaps.filter(game=handicap.game, **holder).delete()
    handicap.save()
    restart_cards(competition)


def _check_size(handicap: Handicap, card: MatchFormat) -> None:
    """It must fit one of the card's games. In a shorter one it is cut to fit."""
    runs = [run for run in card.games if handicap.game in handicap_names(run.rules)]
    games = [run.terms(("Home", "Away")) for run in runs]
    if not games:
        raise Refusal(f"{handicap.game} is not on the card of {handicap.competition}.")
    limits = (
        (
            handicap.points,
            max(each.rules.largest_start for each in games),
            games[0].rules.point_name,
        ),
        (handicap.legs, max(each.largest_leg_start for each in games), "leg"),
    )
    for given, most, unit in limits:
        if given > most:
            allowed = f"can be {counted(most, unit)} at most" if most else f"cannot be in {unit}s"
            raise Refusal(f"On this card a start at {handicap.game} {allowed}.")


@transaction.atomic
def remove_handicap(competition: Competition, handicap_id: int, *, by: Actor) -> None:
    begin_change(competition.season, by)
    competition.handicaps.filter(pk=handicap_id).delete()
    restart_cards(competition)


def restart_cards(competition: Competition) -> None:
    """Apply its handicaps to the cards that have not begun. Call under the lock."""
    vars(competition).pop("starts", None)
    ours = Q(competition=competition) | Q(competition__plate_of__competition=competition)
    waiting = Match.objects.filter(ours, card__started=False)
    matches = waiting.with_names().in_bulk()
    for match in matches.values():
        match.competition.starts = competition.starts
    lines = CardGame.objects.filter(card__match__in=waiting).select_related("game")
    _restart((matches[line.card_id], line) for line in lines.prefetch_related(line_ups()))
    Card.objects.filter(pk__in=list(matches)).update(token=new_token())
