"""The league's limits that a card's line-ups break. They warn, and never stop the night."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from league.cards import queries
from league.cards.models import Card, CardGame, Side
from league.clubs.models import Player, Team
from league.common.names import name_key
from league.seasons.formats import MatchFormat
from league.seasons.models import Registration, Season
from scoring.words import counted


def warnings(card: Card, games: Sequence[CardGame] | None = None) -> list[str]:
    """Give `games` where they have been read already, with their players."""
    if games is None:
        games = queries.lines_with_players(card)
    match = card.match
    named = [seat for line in games for seat in line.seated]
    if not named:
        return []
    found = list(_too_many_games(match.rulebook.format, games))
    signings = list(match.season.registrations.select_related("player", "team").order_by("pk"))
    night = match.date or match.league.night()
    for side in Side:
        if team := match.sides[side].team:
            players = {seat.player for seat in named if seat.side == side}
            found += _signing_faults(match.season, team, players, signings, night)
            if match.season.one_team_each:
                found += _other_teams(team, players, signings, night)
    return found


def is_laid_out_as(format: MatchFormat, games: Sequence[CardGame]) -> bool:
    """False for a card that was begun under other rules."""
    own = [(line.section, line.title, line.seats) for line in games]
    return own == [(run.section, run.title, run.players or 0) for run in format.card]


def _too_many_games(format: MatchFormat, games: Sequence[CardGame]) -> Iterator[str]:
    if not is_laid_out_as(format, games):
        return
    lines = iter(games)
    for run in format.games:
        played = Counter(seat.player for line in islice(lines, run.count) for seat in line.seated)
        for player, count in played.items():
            if run.most_each and count > run.most_each:
                kind = run.title.lower()
                yield f"{player} is in {count} {kind} games. The league allows {run.most_each}."


def _signing_faults(
    season: Season,
    team: Team,
    players: set[Player],
    signings: Sequence[Registration],
    night: dt.date,
) -> Iterator[str]:
    squad = [signing for signing in signings if signing.team == team and not signing.left_on]
    for size, signing in enumerate(squad, 1):
        player, signed_on = signing.player, signing.signed_on
        if player not in players or signed_on is None:
            continue
        # Approving a signing waives the deadline and the limit, but not the days of notice.
        if not signing.approved and season.signing_closes and signed_on > season.signing_closes:
            yield f"{player} signed on after the league’s deadline."
        if not signing.approved and season.squad_limit and size > season.squad_limit:
            yield f"{player} takes {team} past the league’s {season.squad_limit} players."
        if season.signing_days_ahead and (night - signed_on).days < season.signing_days_ahead:
            notice = counted(season.signing_days_ahead, "day")
            yield f"{player} did not sign on {notice} before the match, as the league asks."


def _other_teams(
    team: Team, players: set[Player], signings: Sequence[Registration], night: dt.date
) -> Iterator[str]:
    """Players who are in another squad too, and new signings who have the name of one that is."""
    ours = [each for each in signings if each.team == team]
    # Someone who has moved on since that night was this team's alone when they played.
    players = players - {each.player for each in ours if each.left_on and each.left_on >= night}
    new = {each.player for each in ours if not each.approved}
    namesakes = {name_key(player.name): player for player in new & players}
    for signing in signings:
        if signing.team == team or signing.left_on:
            continue
        if signing.player in players:
            yield f"{signing.player} is also signed for {signing.team}. The league allows one team."
        elif player := namesakes.get(name_key(signing.player.name)):
            yield f"{signing.team} also have a {player}. The league allows a player one team."
