"""Plans cards that a sheet gives game by game."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from league.cards import totals
from league.cards.models import Card, CardGame, line_ups
from league.cards.operations import blank_lines
from league.clubs.models import Player
from league.common.errors import Refusal, sentence
from league.fixtures.models import Match
from league.play.log import Payload
from league.play.totals import game_columns, tally
from league.seasons.models import Entrant
from league.sheets.match.plan import Meeting
from league.sheets.match.roster import Roster
from league.sheets.parse.headings import vocabulary_of
from league.sheets.parse.rows import GameRow, MatchRow
from scoring import GameResult, ScoringError, event_to_data
from scoring.match import StatedScore
from scoring.words import counted


class GamePlanner:
    def __init__(self, roster: Roster) -> None:
        self.plan, self.roster = roster.plan, roster

    @cached_property
    def lines(self) -> dict[int, list[CardGame]]:
        """The games that the season's cards have now, by match."""
        lines = CardGame.objects.filter(card__match__competition__season=self.plan.season)
        found = defaultdict(list)
        for line in lines.select_related("game").prefetch_related(line_ups()):
            found[line.card_id].append(line)
        return found

    def sign_players(self, rows: Sequence[MatchRow]) -> None:
        """Longest names first, so that `A Ash` finds the Ann Ash of a later row."""
        named = {
            (name, self.roster.teams[team]): game.line
            for row in reversed(rows)
            for game in reversed(row.games)
            for team, names in zip(row.pairing, game.players, strict=True)
            for name in names
        }
        for (name, team), line in sorted(named.items(), key=lambda one: (-len(one[0][0]), one[1])):
            with self.plan.findings.at(line):
                self.roster.squads.player(team, name, line)

    def add_up(self, row: MatchRow, match: Match) -> None:
        """Number a row's games as the card does, and score each section that has them all.

        Games may be numbered through the night, or within each discipline, or just be in order.
        """
        lines, words = blank_lines(Card(match=match)), vocabulary_of(match.rulebook.format.sections)
        games, seen = dict[int, GameRow](), Counter[str]()
        for game in row.games:
            is_named = len(words.sections) > 1 and game.discipline
            section = words.section(game.discipline) or game.discipline if is_named else ""
            places = [line.number for line in lines if section in ("", line.section)]
            fellows = (other.number for other in row.games if other.discipline == game.discipline)
            seen[section] += 1
            number = seen[section] if game.number is None else game.number
            if not all(each in places for each in fellows):
                number = places[number - 1] if 0 < number <= len(places) else 0
            with self.plan.findings.at(game.line):
                if not number:
                    raise Refusal(
                        f"The card has only {counted(len(places), f'{section} game'.strip())}. "
                        "Correct the game's number, or the league's rules."
                    )
                if number in games:
                    raise Refusal(f"Game {number} of {row} is also on line {games[number].line}.")
                line = lines[number - 1]
                for side, players in zip(match.sides, game.players, strict=True):
                    if 0 < line.seats < len(players):
                        raise Refusal(
                            f"This game is {line.title.lower()}, but {side} has {len(players)} "
                            "players in it. Correct the names, or the game's number."
                        )
                _referee(line, game)
                games[number] = replace(game, number=number)
        sums = {one.section.key: one.score for one in totals.add_up(match.rulebook, lines, [])}
        row.games = tuple(games.values())
        row.scores = {key: StatedScore(s.games, s.legs) for key, s in sums.items() if s.finished}

    def fill_in(self, row: MatchRow, met: Meeting) -> bool:
        """Put a row's games on the meeting's card. False if it has them all already."""
        match, games = met.match, {game.number: game for game in row.games}
        met.lines = met.lines or self.lines[match.pk] or blank_lines(Card(match=match))
        for line in (line for line in met.lines if line.number in games):
            game, before = games[line.number], vars(line.game).copy()
            players = [self._seated(match.sides[side], game, side)[: line.seats] for side in (0, 1)]
            seats = [(side, player) for side in (0, 1) for player in players[side]]
            if len({player for _, player in seats}) < len(seats):
                raise Refusal(f"The same player is named twice on line {game.line}. Correct one.")
            result = _referee(line, game)
            if not before["depth"]:
                self.plan.added["game"] += 1
            elif before == vars(line.game) and seats == [(s.side, s.player) for s in line.seated]:
                continue
            else:
                self.plan.changes.append(f"Corrected game {line.number} of {match}.")
            met.games[line.number] = result, players
        return bool(met.games)

    def _seated(self, entrant: Entrant, game: GameRow, side: int) -> list[Player]:
        if entrant.team is None:  # singles or pairs, where there is nobody to choose
            return [player for player in (entrant.player, entrant.partner) if player]
        squads = self.roster.squads
        return [squads.player(entrant.team, name, game.line) for name in game.players[side]]


def _referee(line: CardGame, game: GameRow) -> Payload:
    """Give a line the result of a row. In a game of one leg, 61-54 only says who won."""
    result = event_to_data(GameResult(game.winner, game.score if line.game.best_of > 1 else None))
    try:
        vars(line.game).update(game_columns(tally(line.game.terms, [result]).score))
    except ScoringError as error:
        raise Refusal(sentence(error)) from error
    return result
