"""A league that a secretary sets up through the forms, and nights played in it."""

from io import StringIO

from django.core.management import call_command

from league.cards.operations import open_card, record_game_entries, send_card
from league.clubs.models import League
from league.fixtures.operations import add_match
from league.play.log import Submission
from league.seasons.models import Entrant, Season
from league.tables.results import read_season
from league.tables.standings import standings
from scoring import GameResult, event_to_data
from tests.visitor import Visitor, founder

HOME, AWAY = GameResult(0), GameResult(1)


class NewLeague:
    def __init__(self, first_section=None, preset=None, **walkover):
        self.secretary = founder()
        if preset:
            self.secretary.tap("Next", preset=preset)
            return
        self.secretary.tap("Next", preset="own")
        self.change("Name and walkover", name=first_section, **walkover)
        self.section = first_section

    def change(self, link, **typed):
        self.secretary.tap(link)
        self._done(typed)

    def _done(self, typed):
        self.secretary.tap("Done", **typed)
        assert "Add a section" in self.secretary.text, self.secretary.errors

    def add_section(self, name):
        self.change("Add a section", name=name)
        self.section = name

    def add_games(self, count, game, **typed):
        self.secretary.tap(f"Add games to {self.section}")
        self.secretary.tap(game)
        self._done({"count": count, **typed})

    def open(self, teams="Anchor\nBell\nCrown"):
        self.secretary.tap("Save and carry on")
        self.add_teams(teams)

    def add_teams(self, teams):
        self.secretary.tap("Check the list", teams=teams)
        self.secretary.tap("Yes, add them")
        self.find()

    def find(self):
        self.season = League.objects.get().seasons.get()
        self.by = self.season.league.roles.get().account
        self.runs = self.season.rulebook.format.games

    def go(self, path=""):
        self.secretary.open(f"/office/quay-league/{path}")
        return self.secretary

    def public(self, path=""):
        return Visitor(self.season.get_absolute_url() + path).text

    def match(self, home="Anchor", away="Bell"):
        sides = (Entrant.objects.get(team__name=name) for name in (home, away))
        return add_match(*sides, self.season.league.today(), by=self.by)

    def play(self, *games, **sides):
        """Each game is one event, or a list of them."""
        return self.score(self.match(**sides), *games)

    def score(self, match, *games):
        for line, events in zip(open_card(match, by=self.by).games.all(), games, strict=True):
            payloads = map(event_to_data, events if isinstance(events, list) else [events])
            record_game_entries(line, *Submission.chain(list(payloads), None), by=self.by)
        send_card(match, by=self.by)
        return [line.game for line in open_card(match, by=self.by).games.select_related("game")]

    def command(self, name, *args, **options):
        """Runs a management command on its season, and gives back what that prints."""
        out, whose = StringIO(), {"league": "Quay League", "season": self.season.name}
        call_command(name, *args, **whose, **options, stdout=out)
        return out.getvalue()

    def rows(self, name=None, division=0):
        results = read_season(Season.objects.get(pk=self.season.pk))
        found = results.divisions[division]
        return standings(results, found, found.table(name)).rows

    def table(self, name=None, division=0):
        """Games won and points, in order, for the teams that have played."""
        played = (row for row in self.rows(name, division) if row.record.played)
        return [(row.entrant.name, row.record.games_for, row.record.points) for row in played]
