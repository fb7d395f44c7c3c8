"""The league's rules on who may play, and where a card's line-ups breach them.

A breach warns the captains and flags the card for the secretary. It never stops the night.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from django.db.models import Min, Q

from league.cards import playing_order, queries
from league.cards.models import Appearance, Card, CardGame, Side
from league.clubs.models import Player, Team
from league.common.names import name_key
from league.fixtures.models import Match
from league.seasons.formats import Games, MatchFormat
from league.seasons.models import Competition, Registration, Season
from scoring.words import counted, listed


@dataclass(frozen=True)
class Breach:
    side: Side
    words: str
    games: tuple[int, ...]  # the numbers of those that it could cost


@dataclass(frozen=True)
class LineUp:
    """One side of a card."""

    match: Match
    side: Side
    games: Sequence[CardGame]

    def named_in(self, line: CardGame) -> list[Player]:
        return [seat.player for seat in line.seated if seat.side == self.side]

    def players(self, games: Iterable[CardGame] | None = None) -> list[Player]:
        """In the order in which they first appear, in these games or on the whole card."""
        lines = self.games if games is None else games
        return list(dict.fromkeys(player for line in lines for player in self.named_in(line)))

    def games_of(
        self, players: Collection[Player], games: Iterable[CardGame] | None = None
    ) -> tuple[int, ...]:
        lines = self.games if games is None else games
        return tuple(line.number for line in lines if set(self.named_in(line)) & set(players))

    def breach(self, player: Player, words: str) -> Breach:
        """For a player who should not be playing at all."""
        return Breach(self.side, words, self.games_of([player]))

    @property
    def night(self) -> dt.date:
        return self.match.date or self.match.league.night()


def warnings(card: Card, games: Sequence[CardGame] | None = None) -> list[str]:
    return [breach.words for breach in breaches(card, games)]


def breaches(
    card: Card,
    games: Sequence[CardGame] | None = None,
    signings: Sequence[Registration] | None = None,
) -> list[Breach]:
    """Give `games`, with their players, and the season's `signings` if they have been read."""
    if games is None:
        games = queries.lines_with_players(card)
    match, season = card.match, card.match.season
    line_ups = [each for side in Side if (each := LineUp(match, side, games)).players()]
    if not line_ups:
        return []
    if signings is None:
        signings = _signings(match, [player for each in line_ups for player in each.players()])
    found = list(_knockout_faults(match, line_ups))
    for line_up in line_ups:
        if team := match.sides[line_up.side].team:
            found += _too_many_games(line_up)
            found += _too_many_in_both(line_up, team)
            found += _pairs_out_of_order(line_up)
            found += _signing_faults(line_up, team, signings)
            found += _loan_faults(line_up, team, signings)
            if season.one_team_each:
                found += _other_teams(line_up, team, signings)
    return found


def barred(match: Match, team: Team, players: Sequence[Player]) -> dict[int, list[str]]:
    """By id, why any of these players may not play for the team in this match, in whatever game."""
    side = Side.HOME if match.home.team == team else Side.AWAY
    # A made-up card with a game for each player, so that a breach's games say whose it is.
    games = [CardGame(number=number) for number in range(len(players))]
    for line, player in zip(games, players, strict=True):
        line.seated = [Appearance(side=side, seat=0, player=player)]
    line_up = LineUp(match, side, games)
    signings = _signings(match, players)
    faults = [*_knockout_faults(match, [line_up]), *_signing_faults(line_up, team, signings)]
    if match.season.one_team_each:
        faults += _other_teams(line_up, team, signings)
    found = defaultdict(list)
    for breach in faults:
        found[players[breach.games[0]].pk].append(breach.words)
    return dict(found)


def _signings(match: Match, named: Sequence[Player]) -> list[Registration]:
    """Those of the two teams and of these players. Only a new name is looked for in every squad."""
    everyone = match.season.registrations.select_related("player", "team").order_by("pk")
    ours = list(everyone.filter(Q(team__in=match.teams) | Q(player__in=named)))
    has_new_name = any(not each.approved and each.player in named for each in ours)
    return list(everyone) if has_new_name and match.season.one_team_each else ours


# Who plays in which games.


def is_laid_out_as(format: MatchFormat, games: Sequence[CardGame]) -> bool:
    """False for a card that was begun under other rules."""
    own = [(line.section, line.title, line.seats) for line in games]
    return own == [(run.section, run.title, run.players or 0) for run in format.card]


def _runs(format: MatchFormat, games: Sequence[CardGame]) -> list[tuple[Games, list[CardGame]]]:
    """Each run of like games with its lines, if the card follows this format."""
    lines = iter(games)
    runs = format.games if is_laid_out_as(format, games) else ()
    return [(run, list(islice(lines, run.count))) for run in runs]


def most_each(format: MatchFormat, games: Sequence[CardGame]) -> dict[int, int]:
    """By game number: how many games of its section and size one player may play, if limited."""
    limits: dict[tuple[str, int], list[int]] = defaultdict(list)
    for run, _ in _runs(format, games):
        limits[run.section, run.players or 0].append(run.most_each or run.count)
    return {line.number: most for line in games if (most := sum(limits[line.section, line.seats]))}


def _too_many_games(line_up: LineUp) -> Iterator[Breach]:
    for run, lines in _runs(line_up.match.rulebook.format, line_up.games):
        for player in line_up.players(lines):
            games = line_up.games_of([player], lines)
            if run.most_each and len(games) > run.most_each:
                kind = f"{len(games)} {run.title.lower()} games"
                words = f"{player} is in {kind}. The league allows {run.most_each}."
                yield Breach(line_up.side, words, games[run.most_each :])


def _too_many_in_both(line_up: LineUp, team: Team) -> Iterator[Breach]:
    """Such as a third darts player at doms, or fewer than four who play only doms."""
    season, by_game = line_up.match.season, defaultdict(list)
    if not (limited := season.limited_game):
        return
    for line in line_up.games:
        by_game[line.game.terms.rules.discipline].append(line)
    lines = by_game.pop(limited, [])
    if season.shared_with:
        by_game = defaultdict(list, {season.shared_with: by_game[season.shared_with]})
    elsewhere = [line for others in by_game.values() for line in others]
    if not (lines and elsewhere):
        return
    players, busy = line_up.players(lines), line_up.players(elsewhere)
    in_both = [player for player in players if player in busy]
    if season.most_shared is not None and len(in_both) > season.most_shared:
        others = listed(
            (game for game in by_game if line_up.games_of(in_both, by_game[game])), "or"
        )
        words = (
            f"{team} have {counted(len(in_both), 'player')} at both {others} and {limited}: "
            f"{listed(in_both)}. The league allows {season.most_shared or 'none'}."
        )
        yield Breach(line_up.side, words, line_up.games_of(in_both[season.most_shared :], lines))
        return
    # An empty seat may yet be filled, and a side that is short has conceded the games already.
    empty = sum(line.seats - len(line_up.named_in(line)) for line in lines)
    own = len(players) - len(in_both)
    if players and own + empty < min(season.fewest_own, sum(line.seats for line in lines)):
        words = (
            f"{team} have {counted(own, 'player')} at {limited} only. "
            f"The league asks for {season.fewest_own}."
        )
        yield Breach(line_up.side, words, line_up.games_of(in_both[-1:], lines))


def _pairs_out_of_order(line_up: LineUp) -> Iterator[Breach]:
    """The order is that in which the names first appear. Only whole sets of pairs are checked."""
    if not line_up.match.season.pairs_in_order:
        return
    sections = defaultdict(list)
    for line in line_up.games:
        if line.seats == 2:
            sections[line.section].append(line)
    for lines in sections.values():
        if any(len(line_up.named_in(line)) < 2 for line in lines):
            continue
        seats = playing_order.fill(lines, line_up.players(lines))
        due = {line: [seats[line.number, 0], seats[line.number, 1]] for line in lines}
        if wrong := [line for line in lines if set(due[line]) != set(line_up.named_in(line))]:
            first = wrong[0]
            words = f"The order of the names pairs {listed(due[first])} in game {first.number}."
            yield Breach(line_up.side, words, tuple(line.number for line in wrong))


# Who may play for a team.


def _signing_faults(
    line_up: LineUp, team: Team, signings: Sequence[Registration]
) -> Iterator[Breach]:
    season, players = line_up.match.season, line_up.players()
    ours = [signing for signing in signings if signing.team == team]
    for signing in (each for each in ours if each.left_on):
        if (player := signing.player) in players and not signing.approved_for(line_up.night):
            yield line_up.breach(player, f"{player}’s signing was turned down.")
    for size, signing in enumerate((each for each in ours if not each.left_on), 1):
        player, signed_on = signing.player, signing.signed_on
        if player not in players:
            continue
        # Approving a signing waives the deadline and the limits, but not the days of notice.
        most, awaits = season.most_transfers, not signing.approved_for(line_up.night)
        if awaits and most is not None and signing.transfer > most:
            had = counted(signing.transfer, "transfer")
            words = f"{player} has had {had} this season. The league allows {most or 'none'}."
            yield line_up.breach(player, words)
        if signed_on is None:
            continue
        if awaits and season.signing_closes and signed_on > season.signing_closes:
            yield line_up.breach(player, f"{player} signed on after the league’s deadline.")
        if awaits and season.squad_limit and size > season.squad_limit:
            words = f"{player} takes {team} past the league’s {season.squad_limit} players."
            yield line_up.breach(player, words)
        days = season.signing_days_ahead
        if days and (line_up.night - signed_on).days < days:
            notice = counted(days, "day")
            words = f"{player} did not sign on {notice} before the match, as the league asks."
            yield line_up.breach(player, words)


def _loan_faults(line_up: LineUp, team: Team, signings: Sequence[Registration]) -> Iterator[Breach]:
    """Those who were in another team's squad that night, and not in this one's."""
    match, night = line_up.match, line_up.night
    current = [each for each in signings if each.left_on is None or each.left_on >= night]
    own = {each.player for each in current if each.team == team}
    teams = {each.player: each.team for each in current if each.player not in own}
    borrowed = [player for player in line_up.players() if player in teams]
    most = match.season.most_borrowed
    if not most:
        for player in borrowed:
            yield line_up.breach(player, f"{player} is signed for {teams[player]}, not {team}.")
    elif borrowed:
        if len(borrowed) > most:
            words = f"{team} have borrowed {listed(borrowed)}. The league allows {most}."
            yield Breach(line_up.side, words, line_up.games_of(borrowed[most:]))
        # Even a match that has since been struck out was played.
        that_night = Match.objects.filter(competition__season=match.season, date=night)
        others = that_night.exclude(pk=match.pk)
        twice = set(borrowed).intersection(
            Player.objects.filter(appearances__card_game__card__match__in=others)
        )
        for player in (each for each in borrowed if each in twice):
            yield line_up.breach(player, f"{player} is on loan, but is on another card that night.")


def _other_teams(line_up: LineUp, team: Team, signings: Sequence[Registration]) -> Iterator[Breach]:
    """A transfer is the secretary's own doing. A shared name is only a reason to ask."""
    players = line_up.players()
    ours = [s for s in signings if s.team == team and not s.left_on and s.player in players]
    signed = {each.player for each in ours}
    namesakes = {name_key(each.player.name): each.player for each in ours if not each.approved}
    for signing in signings:
        if signing.team == team or signing.left_on:
            continue
        if (player := signing.player) in signed:
            words = f"{player} is also signed for {signing.team}. The league allows one team."
            yield line_up.breach(player, words)
        elif new := namesakes.get(name_key(player.name)):
            words = f"{signing.team} also have a {new}. The league allows a player one team."
            yield line_up.breach(new, words)


def lenders(match: Match, side: int) -> list[Team]:
    """The other teams of a side's pub, if the league lets it borrow and it is not playing one."""
    team, other, season = match.sides[side].team, match.sides[1 - side].team, match.season
    if not (season.most_borrowed and team and team.pub_id) or (
        other and other.pub_id == team.pub_id
    ):
        return []
    at_pub = Team.objects.filter(pub=team.pub_id, entrants__in=season.playing())
    return list(at_pub.exclude(pk=team.pk).distinct())


# Who may play in a knockout.


def not_qualified(
    season: Season, players: Iterable[Player], on: dt.date, began: dt.date | None = None
) -> dict[int, str]:
    """By id, why each of these players may not play in a knockout on this night.

    `began` is the knockout's first night, if earlier. A reason follows the player's name, as in
    "Ann Ash has not played in the league". It makes two queries at most.
    """
    rule, rules = season.knockouts_open_to, Season.KnockoutsOpenTo
    if not rule:
        return {}
    ids = [player.pk for player in players]
    played = _have_played(season, ids, on) if rule != rules.SIGNED else set()
    signed: set[int] = set()
    if rule != rules.PLAYED:
        in_time = Q(signed_on=None) | Q(signed_on__lt=began or on)
        signings = season.registrations.filter(in_time, player__in=ids)
        singles = season.playing().filter(team=None).values_list("player", "partner")
        signed = {
            pk for row in signings.values_list("player", "player").union(singles) for pk in row
        }
    late, absent = "had not signed before the knockout began", "has not played in the league"
    reasons: dict[str, str] = {rules.SIGNED: late, rules.PLAYED: absent}
    reason = reasons.get(rule, f"{absent}, and {late}")
    return {pk: reason for pk in ids if pk not in signed and pk not in played}


def _have_played(season: Season, players: Collection[int], up_to: dt.date) -> set[int]:
    """Those who are named on a sent league card, but for walkovers and conceded games."""
    matches = Match.objects.filter(competition__in=season.divisions()).exclude(date__gt=up_to)
    seats = Appearance.objects.filter(
        player__in=players,
        card_game__card__match__in=matches,
        card_game__card__scores__absent="",
        card_game__game__unplayed=False,
    )
    return set(seats.order_by().values_list("player", flat=True).distinct())


def _knockout_faults(match: Match, line_ups: Sequence[LineUp]) -> Iterator[Breach]:
    season, cup = match.season, match.competition
    if not season.knockouts_open_to or cup.kind != Competition.Kind.CUP:
        return
    # A plate began when its cup did.
    ties = Match.objects.filter(Q(competition=cup) | Q(competition__cup__plate=cup))
    began = ties.aggregate(first=Min("date"))["first"]
    everyone = [player for line_up in line_ups for player in line_up.players()]
    reasons = not_qualified(season, everyone, line_ups[0].night, began)
    for line_up in line_ups:
        for player in line_up.players():
            if reason := reasons.get(player.pk):
                yield line_up.breach(player, f"{player} {reason}, so is not qualified for {cup}.")
