"""Every form of the secretary's, with the captains' saves that it could cross.

Each function sets the stage, and gives what is posted. Add a new page's form here.
"""

import datetime as dt
import io
import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace

from django.test import Client
from django.utils import timezone
from PIL import Image

from league.access.actors import HOST
from league.cards import signatures
from league.cards.held_entries import held_entries
from league.cards.markers import make_marker_code
from league.cards.week import sides_of
from league.clubs.operations import add_pub
from league.fixtures.drafts import draft_fixtures
from league.fixtures.values import Plan
from league.office.duplicates import merge_players
from league.office.models import Treatment
from league.office.rearrangements import propose_date
from league.office.rules import keep_draft
from league.office.season_end import close_season
from league.office.withdrawals import withdraw_team
from league.seasons.forms import DraftForm
from league.seasons.models import Season
from league.seasons.operations import add_division, adjust_points, create_season, register_player
from scoring import GameResult
from tests.races.scene import confirm, cup_scene, game_entry, league_scene, line_up, send, walkover

EVERY_SAVE = (game_entry, line_up, send, walkover, confirm)
WEEK = dt.timedelta(weeks=1)

# Forms that neither read nor write anything that a captain's save does, and why.
APART = {
    "The draft of the rules counts for nothing until `check-rules` adopts it": """
        edit-rules add-section edit-section add-games edit-games add-table edit-table
    """,
    "They only add something that has no match yet": "teams new-team pubs new-cup cup-from-a-table",
    "No card reads a notice, or how far the set-up has got": """
        notices edit-notice pin-notice set-up
    """,
    "They are about secretaries' own links and passwords, or make a new link": """
        secretaries edit-secretary set-password recovery-code restored-links captain-link
    """,
    "They take a POST, and do nothing with it": "league-settings",
    "No card reads the list of trophies": "trophy-list edit-trophy",
    "It records only that an e-mail went": "email-reminder",
    "They do nothing for the secretary, who speaks for neither side": "card-confirm card-seen",
    "It only orders teams that are level when all is played": "play-offs",
    "They set up the book, under the lock, and the later of two saves stands": """
        money-settings money-treasurers money-charge money-meetings money-register
    """,
    "It only narrows the names that a card offers": "card-picks",
    "No card reads the league's own pages": """
        edit-about edit-badge new-page edit-page new-officer edit-officer new-meeting edit-meeting
    """,
    "It only puts off a reminder": "download-not-now",
    "Only the made-up demo can be deleted": "delete-demo",
}


@dataclass(frozen=True)
class Operation:
    route: str
    fields: Callable
    saves: tuple
    scene: Callable
    reads_first: bool  # it does some of its work before it takes the lock

    def form(self, scene):
        return scene.form(scene.secretary, self.route, **self.fields(scene))


OPERATIONS = {}


def posts(route, *saves, scene=league_scene, reads_first=False):
    """The first of `saves` is one that leaves the operation something to do."""

    def register(fields):
        OPERATIONS[fields.__name__] = Operation(route, fields, saves, scene, reads_first)
        return fields

    return register


def _team(scene, name="Red Lion A"):
    return scene.entrants[name].team


def _page(scene, address):
    client = Client()
    client.cookies.update(scene.cookies[scene.secretary])
    return client.get(address).text


# Fixtures


@posts("move-match", game_entry, line_up, walkover, reads_first=True)
def swap(scene):
    return {"action": "swap", "uid": scene.match.uid, "anyway": ""}


@posts("move-match", send, walkover, reads_first=True)
def postpone(scene):
    return {"action": "postpone", "anyway": ""}


@posts("move-match", send, confirm)
def new_date(scene):
    return {"action": "date", "date": scene.league.today() + WEEK, "anyway": ""}


@posts("move-match", send)
def new_venue(scene):
    return {"action": "venue", "pub": _team(scene, "Swan").pub_id, "anyway": ""}


@posts("move-match", game_entry, walkover)
def accept_a_new_date(scene):
    proposal = propose_date(scene.match, scene.league.today() + WEEK, by=scene.away_captain)
    return {"action": "accept", "proposal_id": proposal.pk}


@posts("preview-fixtures", game_entry, line_up, walkover, reads_first=True)
def remake_fixtures(scene):
    plan = Plan(scene.league.today() + WEEK, rounds=1)
    seen = draft_fixtures(scene.season, plan).digest
    return {"query": {"start": plan.start, "rounds": plan.rounds}, "seen": seen}


@posts("pub-closures", send)
def close_a_pub(scene):
    return {"pub": _team(scene).pub_id, "first": scene.league.today()}


# Rules and settings


def _adopt(scene, **changes):
    rules = scene.season.rulebook
    draft = replace(rules, format=replace(rules.format, **changes))
    keep_draft(scene.season, draft, by=HOST)
    return {"seen": DraftForm(draft, None).version}


@posts("check-rules", walkover, send, reads_first=True)
def new_walkover_score(scene):
    sections = scene.season.rulebook.format.sections
    return _adopt(scene, sections=tuple(replace(each, walkover_for=3) for each in sections))


@posts("check-rules", *EVERY_SAVE, reads_first=True)
def more_games(scene):
    singles, *others = scene.season.rulebook.format.games
    return _adopt(scene, games=(replace(singles, count=6), *others))


@posts("choose-format", game_entry, line_up, walkover)
def another_preset(scene):
    return {"preset": "seven-and-five"}


@posts("confirming", send)
def days_to_confirm(scene):
    return {"days": 9}


@posts("season-limits", line_up, send)
def smaller_squads(scene):
    return {"signing_days_ahead": 7, "squad_limit": 2, "games_to_qualify": 1}


@posts("league-details", send)
def rename_the_league(scene):
    times = {"match_night": 2, "start_time": "19:30", "time_zone": scene.league.time_zone}
    return {"name": "New League", "season": "Winter", **times}


# The desk


def _withdraw(scene, treatment):
    return {"team": scene.match.away_id, "treatment": treatment, "confirm": ""}


@posts("withdrawals", *EVERY_SAVE)
def withdraw(scene):
    return _withdraw(scene, Treatment.WALKOVERS)


@posts("withdrawals", game_entry, send)
def withdraw_and_expunge(scene):
    return _withdraw(scene, Treatment.EXPUNGE)


@posts("withdrawals", send, walkover)
def withdraw_by_halves(scene):
    return _withdraw(scene, Treatment.HALVES)


@posts("reinstate", game_entry, send, walkover)
def reinstate(scene):
    away = scene.division.entrants.get(pk=scene.match.away_id)
    withdraw_team(away, Treatment.WALKOVERS, scene.league.today(), by=HOST)
    return {"entrant_id": away.pk, "anyway": ""}


@posts("week-of-cards", game_entry, send, walkover)
def type_in_a_result(scene):
    row = {"seen": "", "sides": sides_of(scene.match), "darts": "0-5", "doms": "1-3"}
    return {f"m{scene.match.pk}-{name}": value for name, value in row.items()}


@posts("paper-card", game_entry, line_up, send, walkover)
def type_in_a_whole_card(scene):
    page = _page(scene, f"/office/{scene.league.slug}/paper/{scene.match.pk}/")
    shown = dict(re.findall(r'name="(seen|layout|night)" value="(.*?)"', page))
    return shown | {f"result-{number}": "a" for number in range(1, 10)} | {"home-2-0": "+Zoe Zed"}


@posts("card-photo-and-score", game_entry, send, walkover)
def send_a_photo_and_score(scene):
    scene.card.photos.create(jpeg=b"")
    score = {"darts_home": 3, "darts_away": 2, "doms_home": 1, "doms_away": 3}
    return {"id": uuid.uuid4(), **score}


@posts("adjustments", send)
def deduct_points(scene):
    table = scene.season.rulebook.main_table.key
    return {"team": scene.match.home_id, "sign": -1, "points": 2, "reason": "Late", "table": table}


@posts("remove-adjustment", send)
def give_points_back(scene):
    return {"adjustment_id": adjust_points(scene.match.home, -2, "Late", by=HOST).pk}


# The end of a season


@posts("season-end", *EVERY_SAVE)
def close(scene):
    return {"season": scene.season.slug, "close": ""}


@posts("close-season", send)
def reopen(scene):
    close_season(Season.objects.get(), by=HOST)
    return {"reopen": ""}


@posts("season-end", send)
def start_the_next_season(scene):
    close_season(Season.objects.get(), by=HOST)
    places = {f"team-{each.team_id}": scene.division.pk for each in scene.entrants.values()}
    details = {"name": "Next", "starts_on": scene.league.today() + 30 * WEEK}
    return {"season": scene.season.slug, "start": "", **details, **places}


@posts("season-end", game_entry, line_up, walkover)
def delete_the_season(scene):
    start = scene.season.starts_on - 52 * WEEK
    create_season(scene.league, "Last", scene.season.rulebook, starts_on=start, by=HOST)
    return {"season": scene.season.slug, "delete": ""}


# Teams, pubs and players


def _edit_team(scene, **changes):
    team = _team(scene)
    now = {"name": team.name, "pub": team.pub_id, "division": scene.division.pk}
    return {"team": team.slug, "save": "", "anyway": "", **now, **changes}


@posts("edit-team", game_entry, walkover)
def rename_a_team(scene):
    return _edit_team(scene, name="Lions")


@posts("edit-team", send)
def give_a_team_a_new_pub(scene):
    return _edit_team(scene, pub=add_pub(scene.league, "The Star", by=HOST).pk)


@posts("edit-team", game_entry, line_up, walkover)
def move_a_team_down(scene):
    return _edit_team(scene, division=add_division(scene.season, "Division 2", by=HOST).pk)


@posts("edit-team", game_entry, line_up, walkover)
def delete_a_team(scene):
    return {"team": _team(scene).slug, "delete": ""}


@posts("paste-teams", send)
def paste_teams(scene):
    teams = "Red Lion A, The Star\nStar, The Star"
    shown = scene.form(scene.secretary, "paste-teams", teams=teams)()
    return {"teams": teams, "agreed": shown.context["digest"]}


@posts("edit-division", send)
def rename_a_division(scene):
    places = {"promoted": 1, "relegated": 1}
    return {"division_id": scene.division.pk, "save": "", "name": "Premier", **places}


@posts("handicaps", line_up, walkover)
def give_a_start(scene):
    start = {"holder": f"team-{_team(scene).pk}", "game": "Darts", "points": 100}
    return {"competition": scene.division.slug, **start}


@posts("edit-pub", send)
def rename_a_pub(scene):
    return {"pub_id": _team(scene).pub_id, "save": "", "name": "The Lion", "boards": 1}


def _ann(scene, **fields):
    """She is the one whom the captain names."""
    return {"player_id": scene.players["Ann Ash"].pk, **fields}


@posts("squad", line_up)
def add_players(scene):
    return {"team": _team(scene).slug, "add": "", "names": "Zoe New"}


@posts("players", line_up)
def release_a_player(scene):
    return {"release": scene.players["Ann Ash"].registrations.get().pk}


@posts("approve-from-desk", line_up, send)
def approve_a_signing(scene):
    signing = scene.players["Ann Ash"].registrations
    signing.update(approved=False)
    return {"registration_id": signing.get().pk}


@posts("edit-player", line_up)
def rename_a_player(scene):
    return _ann(scene, rename="", name="Ann Oak")


@posts("edit-player", line_up)
def transfer_a_player(scene):
    return _ann(scene, transfer="", team=_team(scene, "Swan").pk, on=scene.league.today())


@posts("edit-player", line_up)
def delete_a_player(scene):
    return _ann(scene, delete="")


@posts("merge-players", line_up)
def merge(scene):
    kept = register_player(scene.season, _team(scene), "Annie Ash")
    return _ann(scene, query={"with": kept.pk}, keep=kept.pk)


@posts("edit-player", line_up)
def undo_a_merge(scene):
    other = register_player(scene.season, _team(scene), "Annie Ash")
    merged = merge_players(scene.season, scene.players["Ann Ash"], other, by=HOST)
    return _ann(scene, unmerge=merged.pk)


@posts("erase-player", line_up, confirm)
def erase(scene):
    return _ann(scene, erase="", photos="on")


@posts("revoke-link", game_entry, send)
def revoke_the_captains_link(scene):
    scene.home_captain.roles.update(link_name="Pat")
    return {"role_id": scene.home_captain.roles.get().pk}


# Cups


@posts("office-cup", game_entry, line_up, walkover, scene=cup_scene)
def undo_a_draw(scene):
    return {"action": "undo-draw"}


@posts("office-cup", game_entry, walkover, scene=cup_scene)
def delete_a_cup(scene):
    return {"action": "delete"}


@posts("cup-draw", game_entry, line_up, walkover, scene=cup_scene)
def draw_again(scene):
    first = scene.match.tie.round
    places = {f"name-{key}": place for place, key in enumerate(reversed(first.draw), 1)}
    return {"round_id": first.pk, **places}


@posts("cup-settings", game_entry, line_up, walkover, scene=cup_scene)
def longer_cup_games(scene):
    return {"name": "Cup", "legs": 5, "fresh_draw": 0, "plate_rounds": 0}


@posts("cup-entrants", send, scene=cup_scene)
def late_cup_entry(scene):
    return {"group-0": [each.team_id for each in scene.entrants.values()]}


@posts("cup-dates", send, scene=cup_scene)
def date_the_rounds(scene):
    rounds, today = scene.cup.competition.rounds.all(), scene.league.today()
    return {f"date-{each.pk}": today + each.number * WEEK for each in rounds}


@posts("cup-tie", confirm, send, scene=cup_scene, reads_first=True)
def award_a_tie(scene):
    return {"action": "award", "winner": 1, "how": "An unregistered player"}


# Spreadsheets

RESULT = "home,away,darts,doms\nRed Lion A,Crown B,0-5,1-3"


def _uploaded(scene):
    address = scene.form(scene.secretary, "import", pasted=RESULT)().url
    version = re.search(r'name="version" value="(\w+)"', _page(scene, address))
    return {"import_id": scene.season.imports.get().pk, "version": version[1]}


def _imported(scene):
    upload = _uploaded(scene)
    scene.form(scene.secretary, "import-preview", **upload)()
    return {"import_id": upload["import_id"]}


@posts("import", send, reads_first=True)
def upload_a_sheet(scene):
    return {"pasted": RESULT}


@posts("import-preview", walkover, game_entry, line_up, reads_first=True)
def import_a_result(scene):
    return _uploaded(scene)


@posts("undo-import", game_entry, walkover)
def undo_an_import(scene):
    return _imported(scene)


@posts("import-again", walkover)
def import_again(scene):
    upload = _imported(scene)
    scene.form(scene.secretary, "undo-import", **upload)()
    return upload


# The card itself, on which the secretary can do all that a captain can


def _entry(**fields):
    return {"id": uuid.uuid4(), "unsent": True, **fields}


def _replacing(scene, **fields):
    return {"replacing": signatures.version(scene.card), **fields}


def photo():
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "green").save(picture, "PNG")
    return picture.getvalue()


@posts("card-game-result", game_entry, send, reads_first=True)
def say_who_won(scene):
    return _entry(number=1, pad="result", result=1)


@posts("card-game", game_entry, reads_first=True)
def concede_a_game(scene):
    return _entry(number=1, pad="unplayed", result="to-1")


@posts("card-players", line_up, reads_first=True)
def name_a_player(scene):
    return _entry(side="home", game=1, seat=0, player=scene.players["Bob Beech"].pk)


@posts("card-score", game_entry, walkover, reads_first=True)
def state_the_score(scene):
    return _entry(darts_home=0, darts_away=5, doms_home=1, doms_away=3)


@posts("card-send", send, reads_first=True)
def send_the_card(scene):
    return {}


@posts("card-settle", confirm, reads_first=True)
def settle(scene):
    return {"reason": "As on the paper card"}


@posts("card-forfeit", confirm, reads_first=True)
def forfeit_the_match(scene):
    seen = signatures.version(scene.card)
    return {"seen": seen, "side": 0, "reason": "Not signed on", "forfeit": "match"}


@posts("card-walkover", game_entry, send, walkover, reads_first=True)
def give_a_walkover(scene):
    return _replacing(scene, absent="home")


@posts("card-wrong-match", send, reads_first=True)
def clear_the_card(scene):
    return _replacing(scene)


@posts("card-wrong-match", send, reads_first=True)
def move_the_card(scene):
    return _replacing(scene, to=scene.add_match("Crown B", "Red Lion A").pk)


@posts("card-history", send, reads_first=True)
def put_the_card_back(scene):
    return _replacing(scene, before=timezone.now() - WEEK)


@posts("card-photos", send, reads_first=True)
def add_a_photo(scene):
    return {"photo": photo()}


@posts("card-photo", send, reads_first=True)
def remove_a_photo(scene):
    return {"photo_id": scene.card.photos.create(jpeg=b"", author=scene.home_captain).pk}


@posts("marker-code", send, reads_first=True)
def make_a_marker_code(scene):
    return {}


@posts("revoke-marker-code", game_entry)
def revoke_a_marker_code(scene):
    make_marker_code(scene.match, by=scene.home_captain)
    return {}


@posts("card-choose", game_entry, reads_first=True)
def choose_a_version(scene):
    scene.enter(2, GameResult(0))
    held = _entry(number=2, pad="result", result=1)
    scene.form(scene.away_captain, "card-game-result", **held)()
    [found] = held_entries(scene.card, scene.secretary)
    return {"over": found.id, "seen": found.seen, "take": "theirs"}
