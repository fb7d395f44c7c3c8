"""The league in which the races are run, a captain's saves, and what anyone can see afterwards."""

import re
import uuid
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlencode

from django.apps import apps
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from league.access.actors import HOST
from league.cards import match_score, signatures
from league.cards.audit import card_faults
from league.cards.models import Appearance, Aside, Card, Naming, Signature
from league.cards.operations import open_card, record_card_entry, send_card, who_was_absent
from league.fixtures.models import Match
from league.play.log import Submission
from league.play.models import Entry
from league.seasons.models import Registration
from scoring.match import StatedScore
from tests.builders import Night, signed_in
from tests.config.test_routes import ROUTES
from tests.cups.knockouts import CROWN, PLOUGH, RED, TeamCup
from tests.remembering import remembered

SCORES = {"darts": StatedScore((3, 2)), "doms": StatedScore((3, 1))}


@dataclass(frozen=True)
class Post:
    """A form that has been filled in. Calling it sends it."""

    cookies: dict
    address: str
    fields: dict

    def __call__(self):
        client = Client()
        client.cookies.update(self.cookies)
        files = {
            name: SimpleUploadedFile(name, value)
            for name, value in self.fields.items()
            if isinstance(value, bytes)
        }
        return client.post(self.address, self.fields | files)


class Scene(Night):
    """`match` is Red Lion A v Crown B tonight. In a cup, Plough have a bye and await its winner."""

    def __init__(self, in_cup):
        super().__init__()
        if in_cup:
            self.cup = TeamCup(self, (RED, CROWN, PLOUGH)).cup
            self.cup.competition.matches.update(date=self.league.today())
            self.match = Match.objects.with_league().get(competition=self.cup.competition)
            assert str(self.match) == "Red Lion A v Crown B"
        people = (self.secretary, self.home_captain, self.away_captain)
        self.cookies = {account: signed_in(account).cookies for account in people}

    def form(self, account, route, *, query=None, **values):
        """The values that the route's address does not take are the form's fields."""
        usual = {"league": self.league.slug, "match_id": self.match.pk, "cup": "cup"}
        address = re.sub(
            r"<\w+:(\w+)>",
            lambda part: str(values.pop(part[1], usual.get(part[1]))),
            ROUTES[route],
        )
        fields = values | {"csrfmiddlewaretoken": uuid.uuid4().hex}
        return Post(self.cookies[account], f"{address}?{urlencode(query or {})}", fields)


@remembered
def league_scene():
    return Scene(in_cup=False)


@remembered
def cup_scene():
    return Scene(in_cup=True)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def was_saved(response):
    return response.status_code == 302


@dataclass(frozen=True)
class Save:
    """A captain's form, and whether what it says is on the card."""

    post: Post
    is_kept: Callable[[], bool]


def game_entry(scene):
    key = uuid.uuid4()
    fields = {"pad": "result", "result": 0, "id": key, "unsent": True}
    fields["fingerprint"] = scene.line(1).fingerprint
    return Save(
        scene.form(scene.home_captain, "card-game-result", number=1, **fields),
        lambda: any(log.objects.filter(pk=key).exists() for log in (Entry, Aside)),
    )


def line_up(scene):
    key = uuid.uuid4()
    open_card(scene.match, by=HOST)
    fields = {"game": 1, "seat": 0, "player": scene.players["Ann Ash"].pk, "id": key}
    return Save(
        scene.form(scene.home_captain, "card-players", side="home", unsent=True, **fields),
        lambda: Naming.objects.filter(pk=key).exists(),
    )


def walkover(scene):
    """On a card that nobody has opened, so the request first lays it out."""
    return Save(
        scene.form(scene.home_captain, "card-walkover", absent="away"),
        lambda: who_was_absent(scene.match) == "away",
    )


def send(scene):
    _fill_in(scene)
    return Save(
        scene.form(scene.home_captain, "card-send"),
        lambda: Card.objects.filter(match=scene.match, sent_at__isnull=False).exists(),
    )


def confirm(scene):
    _fill_in(scene)
    send_card(scene.match, by=scene.home_captain)
    return Save(
        scene.form(scene.away_captain, "card-confirm", version=signatures.version(scene.card)),
        lambda: Card.objects.get(match=scene.match).status in ("confirmed", "settled"),
    )


def _fill_in(scene):
    open_card(scene.match, by=HOST)
    entry = Submission(match_score.to_payload(SCORES), None)
    record_card_entry(scene.match, entry, by=scene.home_captain)


def state_of(scene):
    """The public's view and the cards, with no ids or times, which differ from run to run."""
    cache.clear()
    client, league = Client(), scene.league
    place = [league.slug, league.seasons.first().slug]
    matches = client.get(reverse("api-matches", args=place)).json()["matches"]
    cards = Card.objects.select_related(
        "match__competition__season__league", "match__home__team", "match__away__team"
    )
    assert [fault for card in cards for fault in card_faults(card)] == []

    def rows(model, *fields):
        return sorted(model.objects.values_list(*fields), key=repr)

    return {
        "matches": sorted(({**match, "id": None} for match in matches), key=repr),
        "standings": client.get(reverse("api-standings", args=place)).json(),
        "seasons": list(league.seasons.values_list("name", "closed_on")),
        "squads": rows(Registration, "team__name", "player__name", "left_on", "approved"),
        "cards": [
            (str(card.match), card.status, card.answer_by, card.flagged)
            for card in cards.order_by("pk")
            if card.started or card.flagged
        ],
        "entries": rows(Entry, "number", "payload", "author"),
        "held": rows(Aside, "payload", "fate"),
        "players": rows(Appearance, "card_game__number", "side", "seat", "player__name"),
        "signatures": rows(Signature, "kind", "side", "note", "cancelled"),
    }


def row_counts():
    tables = [model._meta.db_table for model in apps.get_models()]
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(f"SELECT '{t}', COUNT(*) FROM {t}" for t in tables))
        return dict(cursor.fetchall())
