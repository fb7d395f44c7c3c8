"""Plans cards that a sheet gives game by game."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from league.cards import totals
from league.cards.models import Card, CardEntry, CardGame
from league.cards.operations import blank_lines
from league.clubs.models import Player
from league.common.errors import Refusal, sentence
from league.fixtures.models import Match
from league.play.totals import game_columns
from league.seasons.formats import Games
from league.sheets.match.plan import CardChange, GameLine, Plan
from league.sheets.match.players import Squads
from league.sheets.parse.headings import vocabulary_of
from league.sheets.parse.rows import GameRow, MatchRow
from scoring import (
    Event,
    GameResult,
    GameScore,
    ScoringError,
    Terms,
    event_from_data,
    event_to_data,
    score_game,
)
from scoring.match import CardedGame, StatedScore, score_match
from scoring.words import counted


class GamePlanner:
    def __init__(self, plan: Plan, squads: Squads) -> None:
        self.plan, self.squads = plan, squads

    @cached_property
    def lines(self) -> dict[int, list[CardGame]]:
        """The games that the season's cards have now, by match."""
        return self.read_lines()

    def read_lines(self, **which: object) -> dict[int, list[CardGame]]:
        lines = CardGame.objects.filter(card__match__competition__season=self.plan.season, **which)
        found = defaultdict(list)
        for line in lines.select_related("game").prefetch_related("appearances"):
            found[line.card_id].append(line)
        return found

    def sign_players(self, rows: Sequence[MatchRow]) -> None:
        """Longest names first, so that `A Ash` finds the Ann Ash of a later row."""
        named = {
            (name, team): game.line
            for row in reversed(rows)
            for game in reversed(row.games)
            for team, names in zip(row.pairing, game.players, strict=True)
            for name in names
        }
        for (name, team), line in sorted(named.items(), key=lambda one: (-len(one[0][0]), one[1])):
            with self.plan.findings.at(line):
                self.squads.player(self.plan.teams[team], name, line)

    def put_on_card(self, row: MatchRow) -> None:
        """Number a row's games as the card does, and score each section that has them all.

        Games may be numbered through the night, or within each discipline, or just be in order.
        """
        own = self.plan.entrants[row.pairing[0]].competition.rulebook.format
        card, words = own.card, vocabulary_of(own.sections)
        games, seen = dict[int, GameRow](), Counter[str]()
        played: dict[str, list[CardedGame]] = defaultdict(list)
        for game in row.games:
            is_named = len(words.sections) > 1 and game.discipline
            section = words.section(game.discipline) or game.discipline if is_named else ""
            places = [at for at, run in enumerate(card, 1) if section in ("", run.section)]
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
                run = card[number - 1]
                for side, players in zip((row.home, row.away), game.players, strict=True):
                    if run.players and len(players) > run.players:
                        raise Refusal(
                            f"This game is {run.title.lower()}, but {side} has {len(players)} "
                            "players in it. Correct the names, or the game's number."
                        )
                score = _refereed(run, _game_result(game, run))
                legs = (score.legs_won[0], score.legs_won[1]) if score.legs_won else None
                games[number] = replace(game, number=number)
                carded = CardedGame(run.worth, run.legs, True, score.winner, legs, run.all_legs)
                played[run.section].append(carded)
        sizes = Counter(run.section for run in card)
        whole = {k: score_match(played[k]) for k in sizes if len(played[k]) == sizes[k]}
        row.games = tuple(games.values())
        row.scores = {key: StatedScore(score.games, score.legs) for key, score in whole.items()}

    def changed_games(self, row: MatchRow, match: Match) -> dict[int, GameLine]:
        card, games = match.rulebook.format.card if row.games else [], {}
        there = {line.number: line for line in self.lines[match.pk]} if row.games else {}
        for game in row.games:
            number = game.number or 0
            run, old = card[number - 1], there.get(number)
            players = tuple(self._seated(row, game, side, run.players or 0) for side in (0, 1))
            seats = [(side, player.pk) for side in (0, 1) for player in players[side]]
            if len({pk for _, pk in seats}) < len(seats):
                raise Refusal(f"The same player is named twice on line {game.line}. Correct one.")
            result = _game_result(game, run)
            line = GameLine(event_to_data(result), players, _refereed(run, result))
            if old is None or not old.game.depth:
                self.plan.added["game"] += 1
            elif seats == [(seat.side, seat.player_id) for seat in old.appearances.all()] and all(
                getattr(old.game, name) == value for name, value in game_columns(line.score).items()
            ):
                continue
            else:
                self.plan.changes.append(f"Corrected game {number} of {match}.")
            games[number] = line
        return games

    def _seated(self, row: MatchRow, game: GameRow, side: int, seats: int) -> list[Player]:
        team, names = self.plan.teams[row.pairing[side]], game.players[side][:seats]
        found = (self.squads.player(team, name, game.line) for name in names)
        return [player for player in found if player]

    def fill_in(self, change: CardChange, games: dict[int, GameLine]) -> None:
        match = change.match
        change.games |= games
        change.lines = change.lines or self.lines[match.pk] or blank_lines(Card(match=match))
        for line in change.lines:
            if game := games.get(line.number):
                if line.game.start:  # legs that were given are part of the score
                    score = _scored(line.game.terms, event_from_data(game.result))
                    game = change.games[line.number] = game._replace(score=score)
                vars(line.game).update(game_columns(game.score))
        stated = CardEntry(payload=change.result.payload)
        sums = totals.add_up(match.rulebook, change.lines, [stated])
        if clashes := [words for total in sums for words in total.contradictions]:
            raise Refusal(f"{match} does not add up. {clashes[0].partition('. ')[0]}.")


def _game_result(game: GameRow, run: Games) -> GameResult:
    """In a game of one leg, a score like 61-54 only says who won."""
    return GameResult(game.winner, game.score if run.legs > 1 else None)


@lru_cache(256)  # a season of cards has only a few different results
def _refereed(run: Games, result: GameResult) -> GameScore:
    return _scored(run.terms(("Home", "Away")), result)


def _scored(terms: Terms, result: Event) -> GameScore:
    try:
        return score_game(terms, [result])
    except ScoringError as error:
        raise Refusal(sentence(error)) from error
