"""Every route states who may use it, and is tried by everyone."""

import re
from importlib import import_module
from pkgutil import iter_modules

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from league.access.hosts import host_account
from league.cards.markers import become_marker, make_marker_code
from league.clubs.links import invite_treasurer
from tests.builders import Night, signed_in
from tests.config import access
from tests.remembering import remembered

FEATURES = [
    import_module(f"{access.__name__}.{module.name}") for module in iter_modules(access.__path__)
]
RULES = {name: (who, feature) for feature in FEATURES for name, who in feature.RULES.items()}


def routes(patterns, prefix=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield pattern.name, f"/{prefix}{pattern.pattern}"


ROUTES = dict(routes(get_resolver().url_patterns))


def is_turned_away(response):
    return response.status_code == 403 or response.get("Location") == "/sign-in/"


def check_headers(response, may_be_framed):
    policy = response["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy
    assert ("frame-ancestors 'none'" not in policy) == may_be_framed
    assert response["Referrer-Policy"] == "same-origin"


@remembered
def night_and_phones():
    """With the cookies of everyone who might try a page."""
    night = Night()
    code = make_marker_code(night.match, by=night.home_captain)
    people = {
        "marker": become_marker(code, by=AnonymousUser()),
        "captain": night.away_captain,
        "secretary": night.secretary,
        "treasurer": invite_treasurer(night.league, "Tess", by=night.secretary).role.account,
        "another team's captain": night.other_captain,
        "another league's secretary": Night(name="Rival League").secretary,
        "host": host_account(),
    }
    return night, {"visitor": {}} | {who: signed_in(each).cookies for who, each in people.items()}


def address(name, night):
    feature = RULES[name][1]
    values = {
        "league": night.league.slug,
        "season": night.season.slug,
        "team": "swan",
        "match_id": night.match.pk,
        **(feature.values(name, night) if hasattr(feature, "values") else {}),
    }
    return re.sub(r"<\w+:(\w+)>", lambda part: str(values[part[1]]), ROUTES[name])


def test_every_route_has_a_rule():
    assert set(ROUTES) == set(RULES)


@pytest.mark.whole_system
@pytest.mark.parametrize("name", ROUTES)
def test_a_route_lets_in_just_those_that_its_rule_names(db, name):
    night, phones = night_and_phones()
    url = address(name, night)
    for person, cookies in phones.items():
        client = Client()
        client.cookies.update(cookies)
        for method in ("GET", "POST"):
            with transaction.atomic():
                response = client.generic(method, url)
                transaction.set_rollback(True)
            check_headers(response, may_be_framed=name == "embed" and method == "GET")
            if response.status_code != 405:
                allowed = person in RULES[name][0]
                assert is_turned_away(response) != allowed, (person, method, response.status_code)


def test_a_browser_that_shows_a_picture_is_given_the_sites_icon(client):
    assert client.get("/favicon.ico")["Location"] == "/static/icon-192.png"
