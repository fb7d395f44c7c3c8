import re
import uuid

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client

from league.access.actors import HOST
from league.cards.confirmation import confirm_card, settle_card
from league.cards.models import Fate
from league.cards.operations import open_card, send_card
from league.cards.signatures import version
from league.clubs.links import invite_captain
from league.fixtures.operations import add_match
from league.office.duplicates import merge_players
from league.office.players import rename_player
from league.play.log import correction
from league.seasons.operations import adjust_points, register_player
from league.transfer.erasure import (
    NameFinder,
    doubtful_texts,
    erase_again,
    erase_player,
    erasures,
    scrub_payload,
)
from scoring import GameResult, MoveLog, Rules, Terms, event_to_data, read_log
from tests.builders import words
from tests.office.helpers import names, roll_over, seat, singles_cup, team

LOG = """game: fives-and-threes
players: Ann, Evie
event: Eve Elm's birthday
Ann 5-5
EVIE: 5-4  # well played, Elmy
Ann 5-1 on 5
"""


def rows_holding(pattern):
    """Every row in the database, of any model, that has a match."""
    return [
        (model.__name__, row)
        for model in apps.get_models()
        for row in model._base_manager.values_list()
        if re.search(pattern, repr(row), re.IGNORECASE) and model.__name__ != "Session"
    ]


def test_the_name_leaves_the_whole_database_and_every_result_stays(night, office):
    eve, crown = night.players["Eve Elm"], team(night, "Crown B")
    evelyn = register_player(night.season, crown, "Evelyn Elm")
    merge_players(night.season, eve, evelyn, by=HOST)
    seat(night.match, 1, 7, eve)
    first = night.enter(7, MoveLog(1, LOG, 0))
    night.enter(7, correction(first, event_to_data(MoveLog(1, LOG + "Evie 4-4\n", 0))))
    held = {"id": uuid.uuid4(), "number": 1, "payload": event_to_data(MoveLog(1, LOG, 0))}
    night.card.asides.create(line=night.line(7), fate=Fate.DROPPED, **held)
    night.winners(0, 0, 1, 1, 1, 0, 1, 0, 0)
    send_card(night.match, by=night.home_captain)
    confirm_card(night.match, version(night.card), signed_by="Eve", by=night.home_captain)
    settle_card(night.match, "eve  elm agreed, and so did Ann Ash", by=HOST)
    open_card(
        add_match(*singles_cup(night.season, eve, night.players["Ann Ash"]), None, by=HOST), by=HOST
    )
    adjust_points(night.entrants["Crown B"], -1, "Evelyn Elm was not signed on", by=HOST)
    night.league.notices.create(text="Well done, Eve Elm!", posted_on=night.league.today())
    night.season.imports.create(name="squads.csv", data=b"Crown B,Eve Elm")
    invite_captain(crown, "Eve Elm", by=HOST)
    link = invite_captain(crown, "Eve", by=HOST).role
    night.card.photos.create(jpeg=b"card")
    night.league.teams.update(contact_email="captain@example.org")
    eve = rename_player(roll_over(night), eve, "Eve Oak", by=HOST)
    table, pegs = night.table(), list(night.line(7).game.legs.values_list("scores"))
    replay = f"{night.match.get_absolute_url()}games/7/legs/1/log.dom"
    assert "Evie" in Client().get(replay).text

    asking = words(office.get("erase-player", eve.pk))
    assert "Delete the 1 photo" in asking
    assert "Backups" in asking
    assert "can no longer be undone" in asking
    assert "The name of a link for Crown B: “Eve”" in asking
    ticked = {"photos": "on", "contact": "on", "theirs": f"role-{link.pk}-link_name"}
    page = office.post("erase-player", eve.pk, erase="", **ticked)

    assert "Their games now show as Former player 1" in words(page)
    assert rows_holding(r"(?<![\w-])(eve|evie|evelyn|elm|elmy|oak)(?![\w-])") == []
    assert (night.table(), list(night.line(7).game.legs.values_list("scores"))) == (table, pegs)
    # 5-5 pegs 2; then 4 and 1 peg 1 for Ann; then 8 and 1 peg 3.
    assert read_log(Client().get(replay).text).scores == (3, 3)
    assert "Former player 1" in words(Client().get(night.match.get_absolute_url()))
    assert night.card.signatures.last().note == "[name removed] agreed, and so did Ann Ash"
    assert not night.card.photos.exists()
    assert not night.season.imports.exists()
    assert night.league.teams.get(contact_email="") == crown
    assert len(names(night, "Crown B", night.league.seasons.first())) == 3


def test_photos_stay_unless_asked_and_a_namesake_keeps_their_name(night):
    register_player(night.season, team(night, "Swan"), "Eve Elm")
    theirs = night.result("Swan", "Plough", darts=(3, 2))
    settle_card(theirs, "Eve Elm rang", by=HOST)
    night.enter(1, GameResult(0))
    night.card.photos.create(jpeg=b"card")
    erase_player(night.players["Eve Elm"], by=HOST)
    assert names(night, "Swan") == ["Eve Elm"]
    assert theirs.card.signatures.last().note == "Eve Elm rang"
    assert night.card.photos.exists()


@pytest.mark.parametrize(
    ("text", "scrubbed"),
    [
        ("WILL O’NEIL's card", "X's card"),
        ("will oneil", "X"),
        ("Will said he will", "X said he will"),
        ("Will O'Neil-Jones, at Will's Bar", "Will O'Neil-Jones, at Will's Bar"),
        ("Will Smith and William O'Neill", "Will Smith and William O'Neill"),
    ],
)
def test_a_name_is_found_however_it_is_typed_and_no_other_is(text, scrubbed):
    assert NameFinder(["Will O'Neil", "Will"], ["Will’s Bar"]).replace(text, "X") == scrubbed


@pytest.mark.parametrize(
    "names", [("Jo", "Jo Ann"), ("Jo Ann", "Jo"), ("hand", "Player A"), ("6", "on")]
)
def test_a_scrubbed_log_has_the_same_moves_whatever_the_names(names):
    one, other = names
    moves = f"{one}: 5-5\n{other}: 5-4\n{one}: 5-1 on 5"
    text = f"game: fives-and-threes\nplayers: {one}, {other}\ntarget: 61\nvenue: Here\n{moves}"
    terms = Terms(Rules.of("fives-and-threes"), ("Home", "Away"))
    entry = event_to_data(MoveLog(1, text, 0))
    payload = scrub_payload(entry, terms, NameFinder([]), lambda name, side: side == 0)
    leg = read_log(payload["text"])
    assert leg.players[0].startswith("Player ")
    assert (leg.players[1], leg.scores) == (other, (3, 0))


def notice(night, text):
    return night.league.notices.create(text=text, posted_on=night.league.today())


def fresh(*rows):
    for row in rows:
        row.refresh_from_db()
    return [str(getattr(row, "reason", row)) for row in rows]


def test_a_one_word_name_and_every_former_name_go(night):
    player = register_player(night.season, team(night, "Swan"), "Smudger")
    adjust_points(night.entrants["Plough"], 1, "smudger was not signed on", by=HOST)
    posted = notice(night, "SMUDGER WINS! Jane Quill, now Jane Zed, thanks Ann Ash.")
    for name in ("Jane Quill", "Jane Zed"):
        rename_player(night.season, player, name, by=HOST)
    erase_player(player, by=HOST)
    assert rows_holding("smudger|jane|quill") == []
    gone = "[name removed]"
    assert fresh(posted) == [f"{gone} WINS! {gone}, now {gone}, thanks Ann Ash."]


def test_a_namesakes_name_stays_wherever_it_could_be_theirs(night, office):
    john, other = (
        register_player(night.season, team(night, name), "John Smith")
        for name in ("Swan", "Plough")
    )
    register_player(night.season, team(night, "Swan"), "John Smith Jr")
    rows = [
        adjust_points(night.entrants["Swan"], -1, "John Smith swore at John Smith Jr", by=HOST),
        adjust_points(night.entrants["Plough"], -1, "John Smith was late", by=HOST),
        invite_captain(team(night, "Plough"), "John Smith", by=HOST).role.account,
        notice(night, "John Smith is our new chairman"),
        notice(night, "John Smith has left the Swan"),
    ]
    between = night.result("Swan", "Plough", darts=(3, 2))
    settle_card(between, "John Smith rang", by=HOST)
    assert sorted(text.words for text in doubtful_texts(john)) == [
        "John Smith has left the Swan",
        "John Smith is our new chairman",
        "John Smith rang",
    ]
    office.post("erase-player", john.pk, erase="", theirs=f"notice-{rows[-1].pk}-text")
    assert fresh(*rows, other) == [
        "[name removed] swore at John Smith Jr",
        "John Smith was late",
        "John Smith (Plough)",
        "John Smith is our new chairman",
        "[name removed] has left the Swan",
        "John Smith",
    ]
    assert between.card.signatures.last().note == "John Smith rang"


@pytest.mark.parametrize(("name", "links_team"), [("Dave Smith", "Swan"), ("Dave", "Plough")])
def test_a_link_with_only_a_first_name_may_be_anyones_and_stays(night, name, links_team):
    link = invite_captain(team(night, links_team), "Dave", by=HOST).role
    erase_player(register_player(night.season, team(night, "Swan"), name), by=HOST)
    link.refresh_from_db()
    assert (link.link_name, link.account.name) == ("Dave", f"Dave ({links_team})")


def test_a_log_keeps_the_names_of_their_partner_and_of_an_opponent_with_their_first_name(night):
    ann, bob, fred = (night.players[name] for name in ("Ann Ash", "Bob Beech", "Fred Fir"))
    seat(night.match, 0, 9, ann, bob)
    seat(night.match, 1, 9, register_player(night.season, team(night, "Crown B"), "Ann Yew"), fred)
    night.enter(9, MoveLog(1, "game: block\nplayers: Ashy, Ann, Bob, Fred\nAshy 6-6\n", 0))
    erase_player(ann, by=HOST)
    assert "players: Player A, Ann, Bob, Fred\n" in night.line(9).game.entries.get().payload["text"]


def test_an_erasure_is_done_again_on_a_restored_database_and_to_nobody_else(night):
    eve, posted = night.players["Eve Elm"], notice(night, "Well done, Eve Elm")
    link = invite_captain(team(night, "Crown B"), "Eve", by=HOST).role
    night.card.photos.create(jpeg=b"card")
    with transaction.atomic():
        erase_player(eve, photos=True, theirs=[f"role-{link.pk}-link_name"], by=HOST)
        since = register_player(night.season, team(night, "Swan"), "New Since")
        erase_player(since, by=HOST)
        done = erasures()
        transaction.set_rollback(True)
    night.league.players.create(pk=since.pk, name="Same Number")

    erase_again(done)
    assert rows_holding(r"(?<![\w-])(eve|elm)(?![\w-])") == []
    assert fresh(posted, since) == ["Well done, [name removed]", "Same Number"]
    assert not night.card.photos.exists()
    night.card.photos.create(jpeg=b"later")
    erase_again(done)
    assert night.card.photos.exists()


@pytest.mark.parametrize("name", ["Smudger", "Block"])
def test_other_peoples_log_loses_the_name_and_keeps_its_players_and_moves(night, name):
    night.enter(6, MoveLog(1, f"game: block\nplayers: Ann, Eve\nAnn 6-6  # {name} watched\n", 0))
    erase_player(register_player(night.season, team(night, "Swan"), name), by=HOST)
    text = night.line(6).game.entries.get().payload["text"]
    assert name not in text
    assert (read_log(text).players, "Ann 6-6" in text) == (("Ann", "Eve"), True)


def test_an_erased_captains_number_goes_with_their_name(night):
    night.league.teams.update(contact_name="Pat Pine", contact_phone="07700 900123")
    night.league.teams.filter(name="Crown B").update(contact_name="Eve Elm")
    erase_player(night.players["Eve Elm"], by=night.secretary)
    assert [team.name for team in night.league.teams.filter(contact_phone="")] == ["Crown B"]
