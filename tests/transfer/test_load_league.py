import io
import zipfile

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.db import connections

from league.access.actors import HOST
from league.access.operations import new_account
from league.clubs.models import League, Pub
from league.common.errors import Refusal
from league.play.models import Game
from league.transfer.archive import Archive
from league.transfer.league_file import download_league, load_league
from tests.builders import Night, signed_in, words
from tests.transfer.backups.conftest import on_sqlite
from tests.transfer.files import edited, everything, file_of, members, with_values, zipped

BEFORE_YEAR_1 = "0001-01-01T00:00:00+10:00"
BAD_FILES = {
    "not a whole Chipout league file": lambda file: io.BytesIO(file.read()[:-200]),
    "from a later Chipout": lambda file: edited(file, "clubs.pub", list, version=2),
    "Upgrade this one": lambda file: edited(file, "clubs.pub", list, migrations={"clubs": "9_x"}),
    "unpacks to over": lambda file: zipped(members(file) | {"padding": bytes(20_000_000)}),
    "should have 4 rows": lambda file: zipped(members(file) | {"tables/clubs.team.jsonl": ""}),
    "should hold one league": lambda file: edited(file, "clubs.league", lambda rows: rows * 2),
    "have the same key": lambda file: with_values(file, "clubs.team", id=1),
    "cannot be stored together": lambda file: with_values(file, "clubs.team", slug="same"),
    "match.jsonl, line 1, date": lambda file: with_values(file, "fixtures.match", date="soon"),
    "team.jsonl, line 1, slug": lambda file: with_values(file, "clubs.team", slug="../x"),
    "team.jsonl, line 1, pub": lambda file: with_values(file, "clubs.team", pub=[1]),
    "line 1, name: It cannot hold": lambda file: with_values(file, "clubs.team", name="a\0"),
    "“[?]” value must be": lambda file: with_values(file, "clubs.team", paper_only="\ud800"),
    "Mars is not a time zone": lambda file: with_values(file, "clubs.league", time_zone="Mars"),
    "tables of 2026-27 cannot": lambda file: with_values(file, "seasons.season", rulebook_data=[]),
    "Game 1 of a card in 2026-27": lambda file: with_values(file, "play.entry", payload={"a": 1}),
    "line 1, created_at": lambda file: with_values(file, "play.entry", created_at=BEFORE_YEAR_1),
    "line 1, sides: It cannot hold": lambda file: with_values(file, "play.game", sides=["\0", "B"]),
    "line 1, darts: It cannot": lambda file: with_values(file, "play.game", darts=[{"\ud800": 1}]),
    "Use the .zip as it was": lambda file: zipped(members(file), zipfile.ZIP_BZIP2),
    "pub.jsonl, line 1, boards": lambda file: with_values(file, "clubs.pub", boards=40_000),
    "clubs.league table": lambda file: with_values(file, "clubs.league", is_demo=True),
    "access.account table": lambda file: with_values(file, "access.account", is_active=True),
    "clubs.role table": lambda file: edited(file, "clubs.role", lambda _: [{"id": 1}]),
}


def test_a_bad_file_is_explained_and_changes_nothing(night, subtests):
    night.winners(0)
    good, before = file_of(night.league).read(), everything()
    for cause, spoil in BAD_FILES.items():
        with subtests.test(cause), pytest.raises(Refusal, match=cause):
            load_league(spoil(io.BytesIO(good)), "Copy", by=HOST)
    assert everything() == before


def test_a_file_cannot_point_at_another_leagues_rows(night):
    rival = Night(name="Rival League")
    theirs, file = rival.entrants["Swan"], file_of(night.league)
    for table, values in {
        "fixtures.match": {"home": theirs.pk},
        "clubs.player": {"league": rival.league.pk},
        "clubs.team": {"pub": theirs.team.pub_id},
    }.items():
        with pytest.raises(Refusal, match=f"A row of {table} points at .* which is not in it"):
            load_league(with_values(file, table, **values), "Copy", by=HOST)


def test_only_a_secretary_downloads_and_only_a_founder_loads(night):
    with pytest.raises(PermissionDenied):
        download_league(night.league, io.BytesIO(), by=night.home_captain)
    with pytest.raises(PermissionDenied):
        load_league(file_of(night.league), "Copy", by=night.secretary)


def test_a_downloaded_league_loads_once_on_one_invitation(night):
    download = signed_in(night.secretary).get("/office/test-league/take-away/league.zip")
    data, founder = download.getvalue(), new_account("Newcomer", may_start_league=True)
    browser = signed_in(founder)

    def load(name):
        file = SimpleUploadedFile("league.zip", data)
        return browser.post("/start/from-a-file/", {"file": file, "name": name})

    assert "There is already a league called Test League." in words(load(""))
    assert "Vale is here" in words(load("Vale"))
    assert browser.get("/office/vale/").status_code == 200
    assert "Red Lion A" in browser.get("/leagues/vale/").text
    load("A second on one invitation")
    assert League.objects.count() == 2


def test_moving_a_league_by_command_keeps_its_address(night, command, tmp_path):
    path = tmp_path / "league.zip"
    command("export_league", path, "--league", "Test League")
    with pytest.raises(CommandError, match="is there already"):
        command("export_league", path, "--league", "Test League")
    with pytest.raises(CommandError, match="Use --name"):
        command("load_league", path)
    League.objects.update(name="Elsewhere", slug="elsewhere")
    assert command("load_league", path)[0] == "Loaded Test League.\n"
    assert League.objects.get(slug="test-league").teams.count() == 4


def test_names_in_a_file_are_cleaned_like_typed_ones(night):
    night.winners(0)
    file = with_values(file_of(night.league), "clubs.player", name="Ann\u202e\x1b\n Lee\uffff")
    file = with_values(file, "clubs.league", name="Vale\x07")
    file = with_values(file, "play.game", sides=["Swan\u202e", "Plough"])
    league = load_league(file, by=HOST)
    assert (league.name, {player.name for player in league.players.all()}) == ("Vale", {"Ann Lee"})
    assert Game.objects.latest("pk").sides == ["Swan", "Plough"]


@on_sqlite
def test_a_file_is_read_before_the_write_begins_while_others_save(
    transactional_db, night, monkeypatch
):
    night.winners(0)
    real, rows, read_in_a_write = connections["default"], Archive.rows, []

    def watched(archive, model, *args):
        read_in_a_write.append(real.in_atomic_block)
        if connections["default"] is real and model is Pub:
            night.league.pubs.create(name="Added meanwhile")
        return rows(archive, model, *args)

    monkeypatch.setattr(Archive, "rows", watched)
    league = load_league(file_of(night.league), "Copy", by=HOST)
    assert set(read_in_a_write) == {False}
    assert league.pubs.count() == night.league.pubs.exclude(name="Added meanwhile").count()
