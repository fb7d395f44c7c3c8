"""Fills a data folder for the benchmarks, and lists its open cards in `cards.json`."""

import datetime as dt
import json
from dataclasses import replace
from itertools import cycle
from random import Random

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, models, transaction
from django.test import Client

from league.access.actors import HOST
from league.cards import lineups
from league.cards.confirmation import confirm_card
from league.cards.models import Card, Side
from league.cards.operations import open_card
from league.cards.signatures import version
from league.clubs.models import League, Player
from league.clubs.operations import add_pub, add_team, appoint, create_league
from league.demo.seed import WEEK, add_round, play_night
from league.fixtures.models import Match
from league.fixtures.operations import add_match
from league.office.rules import keep_draft
from league.seasons.models import Season
from league.seasons.operations import add_division, create_season, enter_team, sign_player
from league.seasons.presets import PRESETS

TEAMS, SQUAD, COPIES = 20, 8, 9
QUICK_CARDS = 100
KEY_GAP = 10**7  # between the keys of one copy and the next
SEASON_APPS = ("play", "seasons", "fixtures", "cards")
LEAGUE_APPS = ("access", "clubs", *SEASON_APPS)
# With the same players, one league's games would be scored from the memory of another's.
MADE_TO_DIFFER = {(Season, "slug"), (Player, "name")}


@transaction.atomic
def play_season(cards=TEAMS * (TEAMS - 1)):
    """Cards with every player, visit and hand, through the operations that the pages use."""
    league = create_league("Bench League", by=HOST)
    start = league.today() - 2 * (TEAMS - 1) * WEEK
    rulebook = PRESETS["darts-and-doms"].rulebook
    season = create_season(league, "This season", rulebook, starts_on=start, by=HOST)
    division = add_division(season, "Division 1", by=HOST)
    division.meetings = 2
    division.save()
    entrants, captains = [], {}
    for number in range(1, TEAMS + 1):
        pub = add_pub(league, f"The Railway {number}", by=HOST)
        team = add_team(league, f"Railway {number}", pub=pub, by=HOST)
        entrants.append(enter_team(division, team, by=HOST))
        captains[team] = appoint(league, team, by=HOST)
        for player in range(SQUAD):
            sign_player(season, team, f"Player {number}-{player}", by=HOST)

    rng = Random(1)
    second_half = start + (TEAMS - 1) * WEEK
    matches = add_round(entrants, start) + add_round(entrants, second_half, mirrored=True)
    Match.objects.filter(pk__in=[match.pk for match in matches[:-cards]]).delete()
    for match in matches[-cards:]:
        home, away = (captains[team] for team in match.teams)
        play_night(match, "hand", rng, by=home)
        confirm_card(match, version(Card(match=match)), by=away)
    for number in range(TEAMS // 2):  # one more night, about to be played
        name_players(add_match(entrants[number], entrants[-1 - number], league.today(), by=HOST))


def name_players(match):
    lines = open_card(match, by=HOST).games.all()
    places = [lineups.Place(line.number, seat) for line in lines for seat in range(line.seats)]
    for side in Side:
        squad = cycle(lineups.players_of(match, side))
        lineups.name_players(match, side, dict(zip(places, squad, strict=False)), by=HOST)


@transaction.atomic
def multiply(earlier_seasons=COPIES):
    """Nine more leagues like the first, and earlier seasons in the first."""
    originals = {model: model._base_manager.count() for model in models_of(LEAGUE_APPS)}
    for number in range(1, COPIES + 1):
        copy_rows(originals, number)
    for number in range(1, earlier_seasons + 1):
        copy_rows({model: originals[model] for model in models_of(SEASON_APPS)}, COPIES + number)
    earlier = Season.objects.filter(pk__gt=(COPIES + 1) * KEY_GAP)
    for years, season in enumerate(earlier, 1):
        season.name = f"Earlier season {years}"
        season.starts_on -= dt.timedelta(days=365 * years)
        season.save()


def quick_leagues():
    play_season(QUICK_CARDS)
    multiply(earlier_seasons=0)


def draft_points_for_legs(season):
    """A change of rules that has every card counted again, left ready for the secretary."""
    tables = tuple(
        replace(table, scheme=replace(table.scheme, per_leg=1)) if table.sections else table
        for table in season.rulebook.tables
    )
    keep_draft(season, replace(season.rulebook, tables=tables), by=HOST)


def models_of(labels):
    return [model for label in labels for model in apps.get_app_config(label).get_models()]


def copy_rows(copied, number):
    """The first so many rows of each model. In SQL, as playing them again would be slow."""

    def value(field):
        column = f'"{field.column}"'
        if field.related_model in copied or isinstance(field, models.AutoField):
            return f"{column} + {number * KEY_GAP}"
        if isinstance(field, models.UUIDField):
            # In place of the version digit, which is 4 in every original.
            return f"substr({column}, 1, 12) || '{number:02x}' || substr({column}, 15)"
        if field.unique or (field.model, field.name) in MADE_TO_DIFFER:
            return f"{column} || '-{number}'"
        return column

    with connection.cursor() as cursor:
        for model, count in copied.items():
            table, fields = model._meta.db_table, model._meta.concrete_fields
            columns = ", ".join(f'"{field.column}"' for field in fields)
            values = ", ".join(map(value, fields))
            rows = f"SELECT {values} FROM {table} ORDER BY rowid LIMIT {count}"
            cursor.execute(f"INSERT INTO {table} ({columns}) {rows}")


def session_of(league, team):
    client = Client()
    client.force_login(appoint(league, team, by=HOST))
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def open_cards(league):
    season, secretary = league.seasons.first(), session_of(league, None)
    matches = Match.objects.filter(competition__season=season, card__sent_at=None)
    return [
        {
            "table": league.get_absolute_url(),
            "season": season.get_absolute_url(),
            "office": f"/office/{league.slug}/",
            "secretary": secretary,
            "match": match.get_absolute_url(),
            "card": match.card.get_absolute_url(),
            "captains": [session_of(league, team) for team in match.teams],
        }
        for match in matches
    ]


def seed(shape):
    call_command("migrate", verbosity=0)
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_size = -500000")  # kB; for this connection alone
    {"season": play_season, "tenfold": multiply, "quick": quick_leagues}[shape]()
    if shape != "season":
        draft_points_for_legs(League.objects.earliest("pk").seasons.first())
    leagues = [open_cards(league) for league in League.objects.order_by("pk")]
    (settings.DATA_FOLDER / "cards.json").write_text(json.dumps(leagues))
    connection.close()
