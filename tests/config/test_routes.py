"""Every route states who may use it, and is tried by everyone."""

import re

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from league.access.links import new_link
from league.cards.markers import MarkerCode
from league.cards.marking import become_marker, make_marker_code
from league.scorer.models import TableGame
from league.scorer.operations import start_game
from scoring import Rules, Terms
from tests.builders import Night, signed_in

SECRETARY = {"secretary"}
SIGNERS = SECRETARY | {"captain"}
WRITERS = SIGNERS | {"marker"}
SIGNED_IN = WRITERS | {"another team's captain", "another league's secretary"}
ANYONE = SIGNED_IN | {"visitor"}

# Routes for anyone either change nothing, or have a secret in their address.
RULES = {
    **dict.fromkeys(
        """
        home health league season results fixtures tonight team match game replay move-log
        season-rules season-game-rules sign-in sign-in-help password-sign-in mark demo-role
        score new-game game-rules table-game share-game watch watch-rules watch-replay
        watch-move-log sign-out
        """.split(),  # noqa: SIM905
        ANYONE,
    ),
    **dict.fromkeys(["my-home", "my-cards", "start-league"], SIGNED_IN),
    **dict.fromkeys(["card", "card-players", "card-game", "card-game-result"], WRITERS),
    **dict.fromkeys(
        """
        card-score card-send card-confirm card-history card-photos card-photo marker-code
        withdraw-marker-code
        """.split(),  # noqa: SIM905
        SIGNERS,
    ),
    **dict.fromkeys(
        """
        card-settle office confirming set-password captain-links captain-link revoke-link
        delete-demo
        """.split(),  # noqa: SIM905
        SECRETARY,
    ),
}


def routes(patterns, prefix=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield pattern.name, f"/{prefix}{pattern.pattern}"


ROUTES = dict(routes(get_resolver().url_patterns))


def is_turned_away(response):
    return response.status_code == 403 or response.get("Location") == "/sign-in/"


@pytest.fixture
def people(night):
    code = make_marker_code(night.match, by=night.home_captain)
    return {
        "visitor": None,
        "marker": become_marker(code, by=AnonymousUser()),
        "captain": night.away_captain,
        "secretary": night.secretary,
        "another team's captain": night.other_captain,
        "another league's secretary": Night(name="Rival League").secretary,
    }


def address(name, night):
    table_secret = start_game(Terms(Rules.of("block"), ("A", "B")), [["A"], ["B"]], "")
    secrets = {
        "sign-in": new_link(night.home_captain).split("/")[-2],
        "mark": MarkerCode.objects.get().get_absolute_url().split("/")[-2],
    }
    values = {
        "league": night.league.slug,
        "season": night.season.slug,
        "team": "swan",
        "match_id": night.match.pk,
        "number": 1,
        "leg": 1,
        "side": "home",
        "game": "block",
        "preset": "block-to-100",
        "role": "home",
        "role_id": night.home_captain.roles.get().pk,
        "photo_id": night.card.photos.create(jpeg=b"", author=night.away_captain).pk,
        "key": TableGame.objects.get().watch_key,
        "secret": secrets.get(name, table_secret),
    }
    return re.sub(r"<\w+:(\w+)>", lambda part: str(values[part[1]]), ROUTES[name])


def test_every_route_has_a_rule():
    assert set(ROUTES) == set(RULES)


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_lets_in_just_those_that_its_rule_names(night, people, name):
    url = address(name, night)
    for person, account in people.items():
        for method in ("GET", "POST"):
            with transaction.atomic():
                response = (signed_in(account) if account else Client()).generic(method, url)
                transaction.set_rollback(True)
            if response.status_code != 405:
                allowed = person in RULES[name]
                assert is_turned_away(response) != allowed, (person, method, response.status_code)
