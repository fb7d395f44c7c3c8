"""Small leagues for tests, made through the real operations."""

import html
import re
import uuid

from django.test import Client

from league.access.actors import HOST
from league.cards.operations import (
    append,
    lock_card,
    lock_line,
    open_card,
    record_game_entries,
    record_result,
)
from league.cards.queries import lines_of
from league.cards.rule_changes import RuleChange
from league.cards.sync import hand_in_game, hand_in_score
from league.clubs.operations import add_pub, add_team, appoint, create_league
from league.fixtures.operations import add_match
from league.office.models import Treatment
from league.office.withdrawals import withdraw_team
from league.play.log import Submission
from league.seasons.operations import add_division, create_season, enter_team, sign_player
from league.seasons.presets import PRESETS
from league.tables.results import read_season
from league.tables.standings import standings
from scoring import GameResult, event_to_data
from scoring.match import StatedScore
from tests.remembering import remembered

HTMX = {"HX-Request": "true"}
SQUADS = {
    "Red Lion A": ["Ann Ash", "Bob Beech", "Cath Cedar", "Des Damson"],
    "Crown B": ["Eve Elm", "Fred Fir", "Gail Gorse", "Hal Holly"],
    "Plough": ["Ivy Ings"],
    "Swan": [],
}


def expunge(entrant, *, by):
    withdraw_team(entrant, Treatment.EXPUNGE, entrant.competition.season.league.today(), by=by)


def signed_in(account):
    client = Client()
    client.force_login(account)
    return client


class Night:
    """Red Lion A v Crown B tonight. On the default card, games 1-4 are darts over three legs,
    5 is darts pairs, 6 block to 100, 7 and 8 fives and threes to 61, and 9 block pairs to 5."""

    def __init__(self, rulebook=PRESETS["darts-and-doms"].rulebook, name="Test League"):
        self.league = create_league(name, by=HOST)
        self.season = create_season(self.league, "2026-27", rulebook, by=HOST)
        self.division = add_division(self.season, by=HOST)
        self.entrants, self.players = {}, {}
        for team_name, squad in SQUADS.items():
            pub = add_pub(self.league, f"The {team_name.removesuffix(' A')}", by=HOST)
            team = add_team(self.league, team_name, pub=pub, by=HOST)
            self.entrants[team_name] = enter_team(self.division, team, by=HOST)
            for player in squad:
                self.players[player] = sign_player(self.season, team, player, by=HOST)
        self.match = self.add_match("Red Lion A", "Crown B")
        self.secretary = appoint(self.league, None, by=HOST)
        self.home_captain = appoint(self.league, self.match.home.team, by=HOST)
        self.away_captain = appoint(self.league, self.match.away.team, by=HOST)
        self.other_captain = appoint(self.league, self.entrants["Plough"].team, by=HOST)

    def add_match(self, home, away, date=None):
        date = date or self.league.today()
        return add_match(self.entrants[home], self.entrants[away], date, by=HOST)

    def result(self, home, away, date=None, **scores):
        match = self.add_match(home, away, date)
        record_result(match, {key: StatedScore(games) for key, games in scores.items()}, by=HOST)
        return match

    @property
    def card(self):
        return open_card(self.match, by=HOST)

    def line(self, number):
        return self.card.games.select_related("game").get(number=number)

    def enter(self, number, *events, by=None):
        """Add events, or raw payloads, to one game."""
        line = self.line(number)
        payloads = [event if isinstance(event, dict) else event_to_data(event) for event in events]
        submissions = Submission.chain(payloads, line.game.head)
        record_game_entries(line, *submissions, by=by or self.home_captain)
        return submissions[-1].id

    def winners(self, *sides):
        """The home captain enters who won the first few games, all in one save."""
        with lock_card(self.card.match, self.home_captain) as card:
            lines = lines_of(card)
            assert len(sides) <= len(lines)
            for line, side in zip(lines, sides, strict=False):
                entry = Submission.chain([event_to_data(GameResult(side))], line.game.head)
                append(card, line, entry, self.home_captain)

    def standings(self, key=None):
        return standings(read_season(self.season), self.division, self.season.rulebook.table(key))

    def table(self, key=None):
        """Each team's played, won, drawn, lost, for, against and points."""
        return {
            row.entrant.name: (
                r.played,
                r.won,
                r.drawn,
                r.lost,
                r.games_for,
                r.games_against,
                r.points,
            )
            for row in self.standings(key).rows
            for r in [row.record]
        }


@remembered
def usual_night():
    return Night()


def change_rulebook(season, rulebook, division=None, *, by):
    RuleChange(season, rulebook, division).save(by=by)


def hand_in(match, line, entry, *, before_sending=False, by):
    """A phone's entry, for a game as that phone last saw it or, with none, the match score."""
    if line is None:
        return hand_in_score(match, entry, before_sending=before_sending, by=by)
    with lock_line(match.pk, line.number, by, may_be_late=before_sending) as now:
        now.require_fingerprint(line.fingerprint)
        return hand_in_game(now, entry, before_sending=before_sending, by=by)


def post_entry(client, line, pad, htmx=True, **fields):
    """Post one pad of the scoring screen, as its form would."""
    line.game.refresh_from_db()
    data = {"pad": pad, "id": uuid.uuid4(), "follows": line.game.head or "", "leg": 1, **fields}
    return client.post(line.get_absolute_url(), data, headers=HTMX if htmx else {})


def words(response):
    """A page's text, as it reads."""
    text = re.sub(r"<[^>]*>", " ", response.content.decode())
    return " ".join(html.unescape(text).split())


def shown_link(response):
    """The link that a page offers to be sent on."""
    return re.search(r"readonly>(.*)</textarea>", response.text)[1]


def lands_on(response):
    """The path at which followed redirects ended."""
    return response.request["PATH_INFO"]
