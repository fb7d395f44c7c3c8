"""One run of the simulator: the model, everyone's phones, the clock, and the steps on offer."""

import datetime as dt
import random
import re
from collections import Counter
from collections.abc import Callable
from html import unescape
from itertools import product
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tests.simulator import site
from tests.simulator.model import SECRETARY, Pair
from tests.simulator.phone import Phone

STEPS = {}
ZONE = ZoneInfo("Europe/London")
FIRST_NIGHT = dt.date(2026, 10, 6)  # so that the clocks change during the season
WEEK = dt.timedelta(weeks=1)
DOUBLE_TAPS = 0.1

# All made up. No name is part of another, so that a page can be searched for one.
FIRST_NAMES = ["Alma", "Boris", "Cyril", "Dilys", "Edgar", "Freda", "Gwyn", "Hilda", "Ifor"]
SURNAMES = ["Ashby", "Birtle", "Cedric", "Dunnet", "Elwood", "Firth", "Gorse", "Hollis", "Ingram"]
NICKNAMES = ["Smudger", "Chalky", "Nobby", "Titch", "Dusty", "Ginge", "Spud", "Taffy"]
PLACES = [
    *("Anchor", "Bull's Head", "Cricketers", "Dog & Duck", "Eagle", "Fleece", "George"),
    *("Hop Pole", "Ivy House", "Jolly Sailor", "Lamb", "Mitre", "Navigation", "Old Oak"),
    *("Plough", "Queen's Arms", "Railway", "Swan", "Talbot", "Unicorn", "Volunteer", "Woolpack"),
    *("Black Horse", "Castle", "Drovers", "Ferry", "Griffin", "Harrow", "Kingfisher", "Magpie"),
]


class NotNow(Exception):
    """The season is in no state for this step. Raise it before changing anything."""


class Step(NamedTuple):
    function: Callable
    weight: float
    after: str | None


def step(weight=1, after=None):
    """Marks a function as something that may happen in a season. It is given the world.

    `after` names a step that makes it possible, for a run that must take it.
    """

    def register(function):
        STEPS[function.__name__] = Step(function, weight, after)
        return function

    return register


class World:
    def __init__(self, seed):
        self.seed, self.rng = seed, random.Random(seed)
        self._fumbles = random.Random(seed)
        self.clock = site.Clock(dt.datetime.combine(FIRST_NIGHT - WEEK, dt.time(20), ZONE))
        self.visitor, self.secretary = Phone("Visitor", self), Phone("Secretary", self)
        self.captains = {}

        self.league, self.season = "", None  # the league's slug, and the model of its season
        self.teams, self.players, self.boards = [], [], {}
        self.pairs, self.mentions = [], []
        self.past = {}  # what the pages of closed seasons showed, by address
        self.events = {}  # what calendars showed, by UID
        self.clashes = set()
        self.touched, self.clash_chosen = [], False  # by the step in hand

        self.ran, self.story, self.requests = Counter(), [], []
        self._names = {
            "player": self.shuffled(map(" ".join, product(FIRST_NAMES, SURNAMES))),
            "nickname": self.shuffled(NICKNAMES),
            "place": self.shuffled(PLACES),
        }

    def chance(self, likelihood):
        return self.rng.random() < likelihood

    def fumbles(self):
        return self._fumbles.random() < DOUBLE_TAPS

    def shuffled(self, things):
        things = list(things)
        return self.rng.sample(things, len(things))

    def pick(self, things):
        if not (things := list(things)):
            raise NotNow
        return self.rng.choice(things)

    def new_name(self, kind):
        if not self._names[kind]:
            raise NotNow
        return self._names[kind].pop()

    def note(self, words):
        """Add to the story of the step in hand, which is told if there is a fault."""
        self.story[-1] += f" {words}."

    @property
    def today(self):
        return self.clock.now.date()

    def wait_until(self, date):
        """Half past nine that evening, or a little later if it has come."""
        evening = dt.datetime.combine(date, dt.time(21, 30), ZONE)
        self.clock.now = max(evening, self.clock.now + dt.timedelta(minutes=1))

    def office(self, path=""):
        """Open one of the secretary's pages, and give their phone."""
        self.secretary.open(f"/office/{self.league}/{path}")
        return self.secretary

    def overrule_any_warning(self, button, fill=None):
        """The secretary presses this, and goes ahead even if told of a clash."""
        if not self.secretary.attempt(button, fill):
            self.secretary.tap(anyway="")
            self.clash_chosen = True

    def public(self, path=""):
        return f"/leagues/{self.league}/{self.season.slug}/{path}"

    def api(self, path):
        return f"/api/v1/leagues/{self.league}/{self.season.slug}/{path}"

    def captain(self, team):
        """The captain's phone. The secretary sends their link when it is first needed."""
        if team not in self.captains:
            self.captains[team] = self.send_link(team, "Captain")
        return self.captains[team]

    def send_link(self, team, name):
        secretary = self.office(f"teams/{team.slug}/link/")
        secretary.attempt(secretary.page.button("Make the link"), {"name": name}, once=True)
        return self.let_in(f"{name} of {team}", secretary.page, "Sign in")

    def let_in(self, who, page, button):
        """A new phone, which opens the link that this page offers to send."""
        phone = Phone(who, self)
        link = unescape(re.search(r"readonly>(.*?)</textarea>", page.html)[1])
        phone.attempt(phone.open(link).button(button), once=True)
        return phone

    def phone_of(self, match, who):
        return self.secretary if who == SECRETARY else self.captain(match.sides[who].teams[0])

    @property
    def entrants(self):
        """All who are in a division."""
        return self.teams + self.pairs

    @property
    def playing(self):
        return [team for team in self.teams if not team.withdrawn]

    @property
    def matches(self):
        """Those that a visitor can see."""
        return [match for match in self.season.matches.values() if match.stands]

    def pick_match(self, suits, *, cups=False):
        """One of two teams that have not withdrawn or, with `cups`, a tie or a match of pairs."""
        match = self.pick(
            match
            for match in self.matches
            if (cups or not (match.cup or isinstance(match.sides[0], Pair)))
            if match.cup or not any(team.withdrawn for team in match.sides)
            if suits(match)
        )
        self.touch(match)
        return match

    def touch(self, match):
        self.note(f"{match}, {match.date or 'no date'}")
        self.touched.append(match)

    def squad(self, team):
        return [player for player in self.players if player.team is team]
