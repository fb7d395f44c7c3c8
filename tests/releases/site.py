"""A small site with every kind of entry in it."""

import datetime as dt
import io

from django.contrib.sessions.models import Session
from PIL import Image

from league.about.operations import attach_document, save_officer, save_page
from league.access.actors import HOST
from league.cards.operations import send_card
from league.cards.photos import attach_photo
from league.common.tokens import hash_secret
from league.cups.formats import formats_for
from league.cups.operations import Settings
from league.money import operations as money
from league.nights import door, results
from league.nights.operations import Plan, create_night
from league.nights.queries import Evening
from league.play.log import UNDO, Submission, correction
from league.scorer.models import TableGame
from league.scorer.operations import record_table_entry, start_game
from league.seasons.operations import adjust_points
from scoring import (
    Feat,
    GameResult,
    HandResult,
    LegResult,
    MoveEntry,
    MoveLog,
    Peg,
    Penalty,
    Terms,
    Visit,
    event_to_data,
    read_log,
)
from tests.builders import Night, signed_in
from tests.releases.remake import LINK_SECRET, MOVES, PDF, SESSION_KEY
from tests.tables.sharing.leagues import singles_cup

NEVER = dt.datetime(2200, 1, 1, tzinfo=dt.UTC)


def build_site():
    night = Night()
    play_the_card(night)
    night.result("Plough", "Swan", darts=(1, 4), doms=(2, 2))
    night.result("Crown B", "Plough", darts=(5, 0), doms=(1, 3))
    adjust_points(night.entrants["Swan"], -1, "Late card", table="darts", by=HOST)
    singles_cup(night)
    write_the_pages(night.league)
    keep_the_book(night)
    run_a_night(night)

    signed_in(night.home_captain)
    Session.objects.update(session_key=SESSION_KEY, expire_date=NEVER)
    night.away_captain.links.create(secret_hash=hash_secret(LINK_SECRET))

    terms = Terms(read_log(MOVES).rules, ("Ann Ash", "Eve Elm"), 1, 1, False)
    secret = start_game(terms, [["Ann Ash"], ["Eve Elm"]], "a pub")
    moves = Submission(event_to_data(MoveLog(1, MOVES, 0)), None)
    record_table_entry(TableGame.objects.get(), moves, secret=secret)
    return night.league


def play_the_card(night):
    """Red Lion A win the darts 3-2 and the doms 3-1."""
    night.line(1).appearances.create(side=0, seat=0, player=night.players["Ann Ash"])
    visits = [Visit(1, side, score) for side, score in [(0, 180), (1, 60), (0, 180), (1, 45)]]
    night.enter(1, *visits, Visit(1, 0, 141, darts=3), LegResult(2, 0))
    night.enter(2, GameResult(0, (2, 1)), Feat(0, "finish", 120))
    mistake = night.enter(3, GameResult(1))
    night.enter(3, correction(mistake, event_to_data(GameResult(0))))
    night.enter(4, GameResult(0), UNDO, GameResult(1))
    night.enter(5, GameResult(1, (0, 1), unplayed=True))
    night.enter(6, HandResult(1, None, (5, 12)), *[HandResult(1, 0, (50,))] * 2)
    night.enter(7, MoveEntry(1, 0, "6-6"), MoveEntry(1, 1, "6-3"), GameResult(1))
    night.enter(8, Peg(1, 0, 8), Peg(1, 1, 4), Penalty(1, 1, 2), GameResult(0))
    night.enter(9, HandResult(1, 1), *[HandResult(1, 0)] * 5)
    photo = io.BytesIO()
    Image.new("RGB", (8, 8), "green").save(photo, "PNG")
    attach_photo(night.card, photo, by=night.home_captain)
    send_card(night.match, by=night.home_captain)


def write_the_pages(league):
    page = save_page(league, None, "Rule book", "Supper is *at ten*.", captains_only=False, by=HOST)
    attach_document(page, "Minutes", io.BytesIO(PDF), captains_only=False, by=HOST)
    save_officer(league, None, job="Chair", name="Olive Oak", by=HOST)


def keep_the_book(night):
    """Crown B have paid £15 of their entry fee of £20."""
    money.set_up_book(night.league, "GBP", by=HOST)
    money.add_charge(night.league, "entry", 20_00, by=HOST)
    money.record(
        night.league, "payment", 15_00, payer=night.match.away.team, method="cash", by=HOST
    )


def run_a_night(night):
    """Eve Elm beats Zoe Yew, a walk-in, 2-1 in the only tie."""
    card = dict(formats_for(night.season, "singles"))["501"]
    settings, plan = Settings("Singles night", card, legs=3), Plan(night.league.today(), 1)
    singles = create_night(night.season, "singles", settings, plan, by=HOST)
    door.sign_in(singles, night.players["Eve Elm"].pk, by=HOST)
    door.sign_in_by_name(singles, "Zoe Yew", by=HOST)
    door.draw(singles, by=HOST)
    tie = Evening(singles).boards[0].tie
    legs = [2 if side.name == "Eve Elm" else 1 for side in tie.match.sides]
    results.record_legs(singles, tie.pk, 1, *legs, by=HOST)
