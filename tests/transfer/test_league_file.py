import io
import re
import uuid
from collections import Counter

import pytest
from hypothesis import given
from PIL import Image

from league.access.actors import HOST
from league.access.models import Account
from league.access.operations import new_link
from league.cards.markers import make_marker_code
from league.cards.operations import send_card
from league.cards.photos import attach_photo
from league.play.log import correction
from league.play.score_sheet import ScoreSheet
from league.transfer import archive, league_file
from league.transfer.league_file import load_league
from scoring import GameResult, event_to_data
from tests.builders import Night
from tests.sheets.downloads.seasons import QUICK, every_table, played_season, seasons, undone
from tests.tables.sharing.leagues import singles_cup
from tests.transfer.files import edited, everything, file_of, later_migrations, members

UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
SECRET_SOUNDING = re.compile("secret|password|hash|token|_key|code")


@pytest.fixture
def played(night):
    """A sent card with a line-up, a corrected game and a photo."""
    night.line(1).appearances.create(side=0, seat=0, player=night.players["Ann Ash"])
    mistake = night.enter(9, GameResult(0))
    night.enter(9, correction(mistake, event_to_data(GameResult(1))))
    night.winners(0, 0, 0, 1, 1, 0, 0, 0)
    photo = io.BytesIO()
    Image.new("RGB", (8, 8), "green").save(photo, "PNG")
    attach_photo(night.card, photo, by=night.home_captain)
    send_card(night.match, by=night.home_captain)
    return night


def told(row, depth=3):
    """What a row says, with what it points at in place of every key."""
    said = []
    for field in row._meta.concrete_fields if row and depth else ():
        value = getattr(row, field.name)
        if field.is_relation:
            said.append(told(value, depth - 1) if field.name != "league" else "league")
        elif not field.primary_key and field.name in league_file.columns(type(row)):
            said.append(bytes(value) if field.name == "jpeg" else UUID.sub("id", repr(value)))
    return tuple(said)


def whole(league):
    tables = list(league_file.league_rows(league.pk).items())
    return {m: Counter(map(told, rows)) for m, rows in tables if m is not type(league)}


def test_every_model_is_carried_or_deliberately_left_out():
    carried = {archive.label(model) for model in league_file.league_rows(0)}
    every = {archive.label(model) for model in archive.our_models()}
    assert every - carried == set(league_file.LEFT_OUT)
    for model in league_file.league_rows(0):
        assert {archive.target_table(link) for link in archive.foreign_keys(model)} <= carried, (
            model
        )
        assert not list(filter(SECRET_SOUNDING.search, league_file.columns(model))), model


def test_a_copy_beside_its_original_says_the_same_and_shares_no_row(played):
    Night(name="Rival League").winners(0)
    singles_cup(played)
    before = everything()
    copy = load_league(file_of(played.league), "Copy", by=HOST)
    assert whole(copy) == whole(played.league)
    assert every_table(copy.seasons.get()) == every_table(played.season)
    after = everything()
    assert all(row in after[table] for table, rows in before.items() for row in rows)
    added = {table: len(after[table]) - len(before[table]) for table in before}
    some = ["clubs.team", "play.game", "play.entry", "cards.photo", "cups.tie", "clubs.role"]
    assert [added[table] for table in some] == [4, 9, 10, 1, 2, 0]


def test_a_log_still_hangs_together_under_its_new_ids(played):
    copy = load_league(file_of(played.league), "Copy", by=HOST)
    game = copy.seasons.get().competitions.get().matches.get().card.games.get(number=9).game
    first, second = game.entries.all()
    assert first.pk not in played.line(9).game.entries.values_list("pk", flat=True)
    assert (second.follows, uuid.UUID(second.payload["entry"])) == (first.pk, first.pk)
    assert (game.head, ScoreSheet(game, ()).score.winner) == (second.pk, 1)
    assert (first.author.name, first.author.is_active) == ("Red Lion A captain", False)


@QUICK
@given(seasons)
def test_every_table_comes_out_the_same(db, drawn):
    with undone():
        season = played_season(*drawn)
        copy = load_league(file_of(season.league), "Copy", by=HOST)
        assert every_table(copy.seasons.get()) == every_table(season)


def test_the_file_holds_no_way_in(played):
    captain = played.home_captain
    Account.objects.filter(pk=captain.pk).update(password="pbkdf2$abc", email="pat@example.org")
    new_link(captain)
    code = make_marker_code(played.add_match("Swan", "Plough"), by=HOST)
    text = b"".join(members(file_of(played.league)).values())
    assert b"Red Lion A captain" in text
    secrets = ["pbkdf2", "pat@", captain.username, captain.links.get().secret_hash, code.token]
    assert [secret for secret in secrets if secret.encode() in text] == []


def test_rows_that_point_at_later_ones_are_joined_up(night):
    night.league.players.filter(name="Ann Ash").update(merged_into=night.players["Ivy Ings"])
    copy = load_league(file_of(night.league), "Copy", by=HOST)
    kept = type(night.players["Ann Ash"])._base_manager.filter(league=copy)
    assert kept.get(name="Ann Ash").merged_into == kept.get(name="Ivy Ings")


@pytest.mark.whole_system
def test_a_file_from_an_earlier_release_goes_through_the_migrations_since(
    played, settings, tmp_path, monkeypatch
):
    later_migrations(settings, tmp_path, monkeypatch)

    def as_it_was(pubs):
        return [
            {k: v for k, v in pub.items() if k != "address"} | {"street": "1 Row"} for pub in pubs
        ]

    state = archive.latest_migrations() | {"clubs": "0900_then"}
    copy = load_league(
        edited(file_of(played.league), "clubs.pub", as_it_was, migrations=state), "Copy", by=HOST
    )
    assert set(copy.pubs.values_list("address", "boards")) == {("1 Row", 2)}
    assert set(played.league.pubs.values_list("address", "boards")) == {("", 1)}
    assert every_table(copy.seasons.get()) == every_table(played.season)
