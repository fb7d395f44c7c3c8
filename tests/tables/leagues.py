"""A league whose teams are letters, and whose results are written like "AB54"."""

import datetime as dt
import re
from dataclasses import replace
from itertools import permutations, product

from django.utils import timezone
from django.utils.text import slugify

from league.access.actors import HOST
from league.cards import player_games
from league.cards.models import Absent, Appearance, Card, CardGame, CardStatus, Score
from league.cards.operations import record_result, record_walkover
from league.clubs.models import Player
from league.clubs.operations import add_pub, add_team, create_league
from league.fixtures.models import Match
from league.fixtures.operations import add_match
from league.play.models import Game
from league.seasons.operations import add_division, create_season, enter_team
from league.seasons.points import PointsScheme
from league.seasons.presets import PRESETS, WHOLE_MATCH, one_table
from league.tables.results import read_season
from league.tables.standings import standings
from scoring.match import StatedScore

ABSENCES = {"-w": Absent.HOME, "w-": Absent.AWAY, "--": Absent.BOTH}
WEEK = dt.timedelta(weeks=1)


class Letters:
    def __init__(self, teams="ABCD", rulebook=None, name="Letters", **scheme):
        rulebook = rulebook or one_table("Doms", scheme=PointsScheme(**scheme))
        self.league = create_league(name, by=HOST)
        self.season = create_season(self.league, "2026-27", rulebook, by=HOST)
        self.division = add_division(self.season, by=HOST)
        self.address = self.season.get_absolute_url()
        self.entrants = {}
        for letter in teams:
            pub = add_pub(self.league, f"The {letter}", address="1 High St", by=HOST)
            team = add_team(self.league, letter, pub=pub, by=HOST)
            self.entrants[letter] = enter_team(self.division, team, by=HOST)

    def week(self, number):
        """Counted from tonight."""
        return self.league.today() + number * WEEK

    def play(self, results, week=-1):
        """ "AB" is still to play, "ABw-" a walkover to A, and "AB--" had neither side."""
        for home, away, *score in results.split():
            match = add_match(self.entrants[home], self.entrants[away], self.week(week), by=HOST)
            if absent := ABSENCES.get("".join(score)):
                record_walkover(match, absent, by=HOST)
            elif score:
                record_result(match, {WHOLE_MATCH: StatedScore(tuple(map(int, score)))}, by=HOST)
        return match

    def standings(self, as_at=None):
        table = self.season.rulebook.main_table
        return standings(read_season(self.season), self.division, table, as_at)

    def order(self, as_at=None):
        return " ".join(f"{row.position}{row.entrant}" for row in self.standings(as_at).rows)

    def row(self, letter):
        return next(row for row in self.standings().rows if row.entrant.name == letter)

    def line(self, letter):
        """Played, won, drawn, lost, for, against and points."""
        r = self.row(letter).record
        return r.played, r.won, r.drawn, r.lost, r.games_for, r.games_against, r.points


def grow(night, teams):
    """Add teams in twos, each two with a result and a return match. Half are in new divisions.

    The rows are made directly, as the operations would take most of the test's time.
    """
    league, today, game = night.league, night.league.today(), night.line(1).game
    for first in range(len(night.entrants), teams, 2):
        division = night.division
        if first % 4:
            division, _ = night.season.competitions.get_or_create(
                name=f"Section {first // 16}", slug=f"section-{first // 16}"
            )
        for name in (names := [f"Hare and Hounds {first + n}" for n in range(2)]):
            pub = league.pubs.create(name=name, address="1 High St")
            team = league.teams.create(name=name, slug=slugify(name), pub=pub)
            night.entrants[name] = division.entrants.create(team=team)
            player = league.players.create(name=name)
            night.season.registrations.create(team=team, player=player)
        home, away = (night.entrants[name] for name in names)
        division.matches.create(home=away, away=home, date=today + WEEK)
        match = division.matches.create(home=home, away=away, date=today)
        card = Card.objects.create(
            match=match, started=True, sent_at=timezone.now(), status=CardStatus.SETTLED
        )
        for section in night.season.rulebook.format.sections:
            card.scores.create(section=section.key, home=3, away=1)
        game.pk, game.finished, game.winner = None, True, 0
        game.save(force_insert=True)  # as a copy
        line = card.games.create(game=game, number=1, section="darts", seats=1, worth=1)
        line.appearances.create(side=0, seat=0, player=player)
    league.renew_token()


def add_divisions(season, count, teams=4, sent=True):
    """Whole divisions, made up in bulk. Everyone meets tonight, and each card names its players."""
    league, card = season.league, season.rulebook.format
    first = season.competitions.count()
    for name in (f"d{number}" for number in range(first, first + count)):
        division = season.competitions.create(name=name, slug=name)
        squads = {}
        for team in (
            league.teams.create(name=f"{name}-{n}", slug=f"{name}-{n}") for n in range(teams)
        ):
            players = (Player(league=league, name=f"{team} {letter}") for letter in "ABC")
            squads[division.entrants.create(team=team)] = Player.objects.bulk_create(players)
        matches = Match.objects.bulk_create(
            Match(competition=division, home=home, away=away, date=league.today())
            for home, away in permutations(squads, 2)
        )
        state = {"sent_at": timezone.now(), "status": CardStatus.SETTLED} if sent else {}
        cards = Card.objects.bulk_create(Card(match=m, started=True, **state) for m in matches)
        Score.objects.bulk_create(
            Score(card=each, section=section.key, home=card.played_for(section.key), away=0)
            for each in (cards if sent else ())
            for section in card.sections
        )
        slots = list(product(cards, enumerate(card.card, 1)))
        games = [Game.from_terms(run.terms(("Home", "Away"))) for _, (_, run) in slots]
        for game in games:
            game.finished, game.winner, game.depth = True, 0, "game"
        Game.objects.bulk_create(games)
        lines = CardGame.objects.bulk_create(
            CardGame(
                card=each, game=game, number=n, section=run.section, seats=run.players, worth=1
            )
            for (each, (n, run)), game in zip(slots, games, strict=True)
        )
        Appearance.objects.bulk_create(
            Appearance(card_game=line, side=side, seat=seat, player=squads[entrant][seat])
            for line in lines
            for side, entrant in enumerate(line.card.match.sides)
            for seat in range(line.seats)
        )
        player_games.store(each.pk for each in cards)
    league.renew_token()


def poll_address(response):
    return re.search(r'id="live" hx-get="([^"]*)"', response.text)[1].replace("&amp;", "&")


def nine_games(*tie_breaks, walkover=(None, 0), **scheme):
    book = PRESETS["fives-point-a-game"].rulebook
    section = replace(
        book.format.sections[0], walkover_for=walkover[0], walkover_against=walkover[1]
    )
    table = book.tables[0]
    table = replace(table, scheme=replace(table.scheme, **scheme), tie_breaks=tie_breaks)
    return replace(book, format=replace(book.format, sections=(section,)), tables=(table,))
