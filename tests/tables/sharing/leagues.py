"""What the tests of feeds and downloads have in common."""

import datetime as dt
import html
import re

from django.urls import reverse

from league.access.actors import HOST
from league.cards.models import Absent
from league.cards.operations import record_walkover
from league.clubs.operations import add_pub, add_team
from league.cups.draws import make_draw
from league.cups.entries import set_entrants
from league.cups.operations import Settings, create_cup
from league.fixtures.operations import move_match
from league.seasons.formats import MatchFormat, Section
from league.seasons.operations import add_division, enter_team

HOSTILE = """<b>O'Neill's</b>, "A"; =1+1"""
PLAYED_ON = dt.date(2025, 10, 7)


def address(night, route, *more):
    return reverse(route, args=[night.league.slug, night.season.slug, *more])


def enter(night, name, division=None):
    pub = add_pub(night.league, name, address="1 High St", by=HOST)
    team = add_team(night.league, name, pub=pub, by=HOST)
    night.entrants[name] = enter_team(division or night.division, team, by=HOST)
    return team


def second_division(night):
    """Section 4, of four teams, with a result and a fixture."""
    division = add_division(night.season, "Section 4", by=HOST)
    a, b, c, d = (enter(night, f"Team {n}", division).name for n in range(4, 8))
    night.result(a, b, PLAYED_ON, darts=(3, 2), doms=(2, 2))
    night.add_match(c, d)


def singles_cup(night):
    """Four players. The home side of the first tie has won it."""
    card = MatchFormat((Section("darts", "Darts"),), night.season.rulebook.format.games[:1])
    cup = create_cup(night.season, "singles", Settings("Singles Cup", card), by=HOST)
    set_entrants(cup, list(night.players.values())[:4], by=HOST)
    make_draw(cup, [each.pk for each in cup.competition.entrants.order_by("pk")], by=HOST)
    tie = cup.competition.matches.earliest("pk")
    move_match(tie, PLAYED_ON, by=HOST)
    record_walkover(tie, Absent.AWAY, by=HOST)
    return tie


def round_up(client, night, query=""):
    page = client.get(address(night, "round-up") + query).text
    return html.unescape(re.search(r"readonly>(.*)</textarea>", page, re.DOTALL)[1])
