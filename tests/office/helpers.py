import datetime as dt

from django.urls import reverse

from league.access.actors import HOST
from league.cards.lineups import Place, name_players
from league.cards.operations import open_card
from league.office.models import Treatment
from league.office.season_end import close_season, start_next_season
from league.office.withdrawals import withdraw_team
from league.seasons.models import Competition
from league.seasons.operations import squad
from tests.builders import signed_in

DAY = dt.timedelta(days=1)


class Office:
    """The secretary, using pages by their routes' names."""

    def __init__(self, night):
        self.slug, self.client = night.league.slug, signed_in(night.secretary)

    def url(self, route, *args):
        return reverse(route, args=[self.slug, *args])

    def get(self, route, *args, **query):
        return self.client.get(self.url(route, *args), query, follow=True)

    def post(self, route, *args, query="", **data):
        return self.client.post(self.url(route, *args) + query, data, follow=True)


def team(night, name):
    return night.league.teams.get(name=name)


def names(night, team_name, season=None):
    return [player.name for player in squad(season or night.season, team(night, team_name))]


def seat(match, side, game, *players):
    open_card(match, by=HOST)
    places = {Place(game, number): player for number, player in enumerate(players)}
    name_players(match, side, places, by=HOST)


def singles_cup(season, *players):
    cup = season.competitions.create(name="Singles", slug="singles", kind=Competition.Kind.CUP)
    return [cup.entrants.create(player=player) for player in players]


def withdraw(night, team_name, treatment):
    entrant, today = night.entrants[team_name], night.league.today()
    return withdraw_team(entrant, Treatment(treatment), today, by=HOST)


def roll_over(night):
    """Close the season, and start the next with the same teams."""
    close_season(night.season, by=HOST)
    places = {entrant.team: night.division for entrant in night.entrants.values()}
    start = night.season.starts_on + 364 * DAY
    return start_next_season(night.season, "2027-28", start, places, by=HOST)
