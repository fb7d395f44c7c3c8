from league.access.actors import HOST
from league.cards.operations import record_result
from league.clubs.operations import add_team
from league.cups.draws import make_draw
from league.cups.entries import set_entrants
from league.cups.formats import formats_for
from league.cups.operations import Settings, create_cup
from league.cups.queries import cup_winners
from league.fixtures.models import Match
from scoring.match import StatedScore

RED, CROWN, PLOUGH, SWAN = FOUR = ("Red Lion A", "Crown B", "Plough", "Swan")
HOME_WIN, AWAY_WIN, LEVEL = ((4, 1), (2, 2)), ((2, 3), (1, 3)), ((2, 2), (2, 2))


class TeamCup:
    """These teams, drawn in this order, on the league's card of five darts and four doms."""

    def __init__(self, night, names=FOUR, **settings):
        self.night, league = night, night.league
        teams = [
            league.teams.filter(name=name).first() or add_team(league, name, by=HOST)
            for name in names
        ]
        self.cup = create_cup(night.season, "teams", Settings("Cup", **settings), by=HOST)
        set_entrants(self.cup, teams, by=HOST)
        entered = {entrant.team: entrant.pk for entrant in self.cup.competition.entrants.all()}
        make_draw(self.cup, [entered[team] for team in teams], by=HOST)

    def matches(self):
        return Match.objects.with_league().filter(competition__in=self.cup.competitions)

    def match(self, home, away):
        return self.matches().get(home__team__name=home, away__team__name=away)

    def play(self, home, away, result=HOME_WIN, match=None):
        scores = dict(zip(("darts", "doms"), map(StatedScore, result), strict=True))
        record_result(match or self.match(home, away), scores, by=HOST)

    def ties(self, round_name):
        """Such as "Cup, Final"."""
        return [str(m) for m in self.matches().order_by("pk") if str(m.tie.round) == round_name]

    def honours(self):
        return [tuple(each and each.name for each in row) for row in cup_winners(self.night.season)]


def singles_final(night, home, away, legs):
    """The one tie of a darts cup for these two players."""
    card = dict(formats_for(night.season, "singles"))["501"]
    cup = create_cup(night.season, "singles", Settings("Singles Cup", card, legs), by=HOST)
    set_entrants(cup, [home, away], by=HOST)
    make_draw(cup, [each.pk for each in cup.competition.entrants.order_by("pk")], by=HOST)
    return cup.competition.matches.get()
