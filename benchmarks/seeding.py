"""Fills a data folder for the benchmarks, and lists its open cards in `cards.json`."""

import datetime as dt
import json
from collections import defaultdict
from copy import copy
from dataclasses import replace
from io import BytesIO
from itertools import cycle, product
from random import Random

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, models, transaction
from django.test import Client
from PIL import Image

from benchmarks.phones import BLOCK_GAME
from league.about.operations import attach_document, save_officer, save_page, set_badge
from league.access.actors import HOST
from league.cards import lineups, player_games
from league.cards.availability import squad_link
from league.cards.confirmation import confirm_card
from league.cards.models import Appearance, Card, CardGame, Score, Side, Signature
from league.cards.operations import open_card
from league.cards.signatures import version
from league.clubs.links import invite_captain
from league.clubs.models import League, Player, Pub, Team
from league.clubs.operations import add_pub, add_team, appoint, create_league
from league.cups.draws import make_draw
from league.cups.entries import set_entrants
from league.cups.formats import formats_for
from league.cups.models import Cup, Round
from league.cups.operations import Settings, create_cup
from league.demo import names
from league.demo.seed import WEEK, add_round, play_night
from league.fixtures.models import Match
from league.fixtures.operations import add_match
from league.money.models import Book, Charge, Line, payer_key
from league.money.operations import add_charge, add_meeting, record, set_up_book
from league.nights import door
from league.nights.models import Call, Night
from league.nights.operations import Plan, create_night
from league.nights.permissions import board_code
from league.office.rules import keep_draft
from league.play.models import Game, Hand, Leg
from league.seasons.models import Competition, Registration, Season
from league.seasons.operations import add_division, create_season, enter_team, sign_player
from league.seasons.presets import PRESETS
from league.tables.models import Notice
from league.tables.operations import put_up_notice

TEAMS, SQUAD, COPIES = 20, 8, 9
QUICK_CARDS = 100
NIGHT_PLAYERS, BOARDS = 32, 4
DIVISIONS = {"usual": 1, "large": 10}
KEY_GAP = 10**7  # between the keys of one copy and the next
SEASON_APPS = ("play", "seasons", "fixtures", "cards")
LEAGUE_APPS = ("access", "clubs", *SEASON_APPS)
# With the same players, one league's games would be scored from the memory of another's.
MADE_TO_DIFFER = {
    (Season, "slug"),
    *product((Team, Competition), ("name", "slug")),
    *product((Pub, Player), ["name"]),
}


@transaction.atomic
def play_season(cards=TEAMS * (TEAMS - 1), copying=False):
    """Cards with every player, visit and hand, through the operations that the pages use.

    With `copying`, only the last night's are played. The rest are copies, without their logs.
    """
    league = create_league("Bench League", by=HOST)
    start = league.today() - 2 * (TEAMS - 1) * WEEK
    rulebook = PRESETS["darts-and-doms"].rulebook
    season = create_season(league, "This season", rulebook, starts_on=start, by=HOST)
    division = add_division(season, "Division 1", by=HOST)
    division.meetings = 2
    division.save()
    entrants, captains, rng = [], {}, Random(1)
    people = rng.sample(list(product(names.FIRST_NAMES, names.SURNAMES)), TEAMS * SQUAD)
    for number in range(1, TEAMS + 1):
        pub = add_pub(league, f"The Railway {number}", by=HOST)
        team = add_team(league, f"Railway {number}", pub=pub, by=HOST)
        entrants.append(enter_team(division, team, by=HOST))
        captains[team] = appoint(league, team, by=HOST)
        for _ in range(SQUAD):
            sign_player(season, team, " ".join(people.pop()), by=HOST)

    second_half = start + (TEAMS - 1) * WEEK
    matches = add_round(entrants, start) + add_round(entrants, second_half, mirrored=True)
    Match.objects.filter(pk__in=[match.pk for match in matches[:-cards]]).delete()
    played = matches[-(TEAMS // 2 if copying else cards) :]
    for match in played:
        home, away = (captains[team] for team in match.teams)
        play_night(match, "move" if match is matches[-1] else "hand", rng, by=home)
        confirm_card(match, version(Card(match=match)), by=away)
    copy_cards({match: rng.choice(played[:-1]) for match in matches[-cards : -len(played)]})
    for number in range(TEAMS // 2):  # one more night, about to be played
        name_players(add_match(entrants[number], entrants[-1 - number], league.today(), by=HOST))


def copy_cards(originals):
    """Give each match a copy of another's card, with its own teams' players in the seats."""
    squads = defaultdict(list)
    for team, player in Registration.objects.values_list("team", "player"):
        squads[team].append(player)
    rows = defaultdict(list)
    for model, card in (
        (Card, "pk"),
        (Score, "card"),
        (Signature, "card"),
        (CardGame, "card"),
        (Appearance, "card_game__card"),
    ):
        for row in model.objects.annotate(of=models.F(card)):
            rows[model, row.of].append(row)
    card_of_game = dict(CardGame.objects.values_list("game", "card"))
    for model, game in ((Game, "pk"), (Leg, "game"), (Hand, "leg__game")):
        for row in model.objects.annotate(of=models.F(game)):
            rows[model, card_of_game[row.of]].append(row)

    # By match, what each of the original's rows has become. A row comes after those it points to.
    keys = {match: {(Match, original.pk): match.pk} for match, original in originals.items()}
    for model in (Card, Score, Signature, Game, CardGame, Appearance, Leg, Hand):
        links = [field for field in model._meta.concrete_fields if field.is_relation]
        made = []
        for match, original in originals.items():
            for row in rows[model, original.pk]:
                new = copy(row)
                new.id = None
                for link in links:
                    old = getattr(row, link.attname)
                    setattr(new, link.attname, keys[match].get((link.related_model, old), old))
                if model is Appearance:
                    theirs, ours = (squads[each.teams[row.side].pk] for each in (original, match))
                    new.player_id = ours[theirs.index(row.player_id)]
                made.append((match, row, new))
        model.objects.bulk_create(new for *_, new in made)
        for match, row, new in made:
            keys[match][model, row.pk] = new.pk
    player_games.store(match.pk for match in originals)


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


@transaction.atomic
def one_league(divisions):
    """A season of so many divisions like the first, and something for every other page."""
    play_season(copying=True)
    copied = {Pub, Team, Player, *models_of(SEASON_APPS)} - {Season}
    originals = {model: model._base_manager.count() for model in copied}
    for number in range(1, divisions):
        copy_rows(originals, number)
    season = Season.objects.get()
    cup = create_cup(season, Cup.Kind.TEAMS, Settings("Cup"), by=HOST)
    set_entrants(cup, list(Team.objects.all()), by=HOST)
    make_draw(cup, list(cup.competition.entrants.values_list("pk", flat=True)), by=HOST)
    add_night(season)
    add_book(season.league)
    add_own_pages(season.league)
    # A player who is entered twice, as looking into such pairs has queries of its own.
    signing = season.registrations.earliest("pk")
    initial, surname = signing.player.name[0], signing.player.name.split()[-1]
    sign_player(season, signing.team, f"{initial}. {surname}", by=HOST)


def add_night(season):
    """A singles night, drawn and with its first ties called."""
    league, card = season.league, dict(formats_for(season, Cup.Kind.SINGLES))["501"]
    chosen, plan = Settings("Open", card, legs=3), Plan(league.night(), BOARDS)
    night = create_night(season, Night.Kind.SINGLES, chosen, plan, by=HOST)
    for player in league.players.order_by("pk")[:NIGHT_PLAYERS]:
        door.sign_in(night, player.pk, by=HOST)
    door.draw(night, rng=Random(1), by=HOST)


def add_book(league):
    """Every fee is written up, and every card has a fine proposed, as all were sent today."""
    set_up_book(league, Book.Currency.values[0], by=HOST)
    for kind in (Charge.Kind.ENTRY, Charge.Kind.MATCH, Charge.Kind.LATE):
        add_charge(league, kind, 500, by=HOST)
    add_meeting(league, "Captains' meeting", league.today(), by=HOST)
    payer = league.teams.earliest("pk")
    record(league, Line.Kind.PAYMENT, 2000, payer=payer, method=Line.Method.CASH, by=HOST)


def add_own_pages(league):
    put_up_notice(Notice(league=league), "Cards are due by Friday.", None, by=HOST)
    text = "Matches start at eight, and the home side provides the food.\n\n" * 40
    page = save_page(league, None, "Rules", text, captains_only=False, by=HOST)
    attach_document(page, "Rules", BytesIO(b"%PDF-1.4"), captains_only=False, by=HOST)
    save_officer(league, None, job="Chair", name="Ann Ash", by=HOST)
    Image.new("RGB", (200, 200), "green").save(badge := BytesIO(), "PNG")
    badge.seek(0)
    set_badge(league, badge, by=HOST)


def samples():
    """What fills each part of an address: the usual values, and then some pages' own."""
    season, cup = Season.objects.get(), Cup.objects.get(kind=Cup.Kind.TEAMS)
    league, night = season.league, Night.objects.get()
    page = league.pages.get()
    division = season.divisions().earliest("pk")
    tonights = division.matches.filter(card__sent_at=None).first()
    played = division.matches.filter(card__sent_at__isnull=False).latest("pk")
    team = tonights.home.team
    player, other = team.registrations.values_list("player", flat=True)[:2]
    usual = {
        "league": season.league.slug,
        "season": season.slug,
        "division": division.slug,
        "division_id": division.pk,
        "team": team.slug,
        "pub_id": team.pub_id,
        "player_id": player,
        "match_id": tonights.pk,
        "number": BLOCK_GAME,
        "leg": 1,
        "side": "home",
        "game": "block",
        "preset": "block-to-100",
        "competition": division.slug,
        "round_id": Round.objects.earliest("pk").pk,
        "index": 0,
        "sheet": "averages",
        "kind": cup.kind,
        "cup": cup.competition.slug,
        "notice_id": Notice.objects.get().pk,
        "role_id": season.league.roles.secretaries().first().pk,
        "night_id": night.pk,
        "cup_id": night.pk,
        "code": board_code(night, 1),
        "tie_id": Call.objects.get(board=1).pk,
        "payer": payer_key(team),
        "meeting_id": league.meetings.get().pk,
        "page": page.slug,
        "page_id": page.pk,
        "document_id": page.documents.get().pk,
        "officer_id": league.officers.get().pk,
    }
    finished = ("match", "game", "replay", "move-log", "card-history")
    return {
        "usual": usual,
        **{name: {"match_id": played.pk} for name in finished},
        "revoke-link": {"role_id": invite_captain(team, "Captain", by=HOST).role.pk},
        "preview-fixtures": {"query": f"?start={season.league.today() + WEEK}&rounds=2"},
        "money-charge": {"charge_id": Charge.objects.earliest("pk").pk},
        "money-new-charge": {"kind": Charge.Kind.SIGNING},
        "money-line": {"key": Line.objects.latest("pk").key},
        **{name: {"number": 1} for name in ("night-score", "board-score")},
        **{name: {"kind": night.kind} for name in ("new-night", "pub-night")},
        "can-play": {"secret": squad_link(team, by=HOST).split("/")[-2]},
        "find": {"query": "?q=ann"},
        "merge-players": {"query": f"?with={other}"},
        "cup-tie": {"match_id": cup.competition.matches.first().pk},
    }


def draft_points(season, **points):
    """A change of rules, left ready for the secretary."""
    tables = tuple(
        replace(table, scheme=replace(table.scheme, **points)) if table.sections else table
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
    matches = season.divisions().earliest("pk").matches.filter(card__sent_at=None)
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
    if shape in DIVISIONS:
        one_league(DIVISIONS[shape])
    else:
        {"season": play_season, "tenfold": multiply, "quick": quick_leagues}[shape]()
    if shape != "season":
        # Points for legs have every card counted again, but a result typed without legs bars them.
        points = {"win": 3} if shape in DIVISIONS else {"per_leg": 1}
        draft_points(League.objects.earliest("pk").seasons.first(), **points)
    leagues = [open_cards(league) for league in League.objects.order_by("pk")]
    if shape in DIVISIONS:
        (settings.DATA_FOLDER / "samples.json").write_text(json.dumps(samples()))
    (settings.DATA_FOLDER / "cards.json").write_text(json.dumps(leagues))
    connection.close()
