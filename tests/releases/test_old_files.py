"""Each folder here was written by a release. If one fails to open, mend the code, not the file."""

import gzip
import io
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.urls import reverse
from PIL import Image

from league.about.models import Document, Page
from league.access.actors import HOST
from league.cards.models import Card, CardGame, Photo, PlayerGame
from league.clubs.models import League, SetUp
from league.clubs.operations import appoint
from league.demo.models import Demo
from league.fixtures.models import Proposal
from league.play.score_sheet import ScoreSheet
from league.scorer.models import TableGame
from league.tables.averages import averages
from scoring import read_log
from tests.builders import signed_in, words
from tests.releases.remake import LINK_SECRET, PDF, SECRET_KEY, SESSION_KEY

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)

# Red Lion A 3-2 and 3-1 Crown B, Plough 1-4 and 2-2 Swan, Crown B 5-0 and 1-3 Plough.
# Two points for a win and one for a draw, and Swan lose one in the darts.
# position, team, played, won, drawn, lost, for, against, points
DARTS = """
1,Crown B,2,1,0,1,7,3,2
2,Red Lion A,1,1,0,0,3,2,2
3,Swan,1,1,0,0,4,1,1
4,Plough,2,0,0,2,1,9,0
"""
DOMS = """
1,Plough,2,1,1,0,5,3,3
2,Red Lion A,1,1,0,0,3,1,2
3,Swan,1,0,1,0,2,2,1
4,Crown B,2,0,0,2,2,6,0
"""
OVERALL_POINTS = [("Red Lion A", "4"), ("Plough", "3"), ("Swan", "2"), ("Crown B", "2")]


def assert_the_league_is_whole(command):
    def table(key):
        season = ["--league", "Test League", "--season", "2026-27"]
        text = command("standings", *season, "--table", key, "--format", "csv")[0]
        return [line.split(",")[:9] for line in text.splitlines()[1:]]

    for key, expected in {"darts": DARTS, "doms": DOMS}.items():
        assert table(key) == [line.split(",") for line in expected.strip().splitlines()]
    assert [(row[1], row[8]) for row in table("overall")] == OVERALL_POINTS

    card = Photo.objects.get().card
    replayed = [ScoreSheet(line.game, ()).score for line in CardGame.objects.filter(card=card)]
    assert [game.winner for game in replayed] == [0, 0, 0, 1, 1, 0, 1, 0, 0]
    [ann] = averages(card.match.season)  # the only player who was named: 180, 180, 141
    assert (ann.name, ann.figures.maximums, ann.figures.best_finish) == ("Ann Ash", 2, 141)
    assert Image.open(io.BytesIO(card.photos.get().jpeg)).size == (8, 8)
    ann = PlayerGame.objects.get(card=card)  # who took the first leg with 180, 180 and 141
    assert (ann.player.name, ann.won, ann.maximums, ann.best_finish) == ("Ann Ash", 1, 2, 141)
    assert "Every total is right." in command("check_totals")[0]


@each_release
def test_a_league_file_loads(release, command):
    command("load_league", release / "league.zip")
    assert_the_league_is_whole(command)


@each_release
@pytest.mark.parametrize("name", ["backup.sqlite3.gz", "backup.zip"])
@pytest.mark.django_db(transaction=True)
def test_either_databases_backup_restores(release, name, command, client, settings, tmp_path):
    settings.DATA_FOLDER, settings.SECRET_KEY = tmp_path, SECRET_KEY
    data = (release / name).read_bytes()
    (tmp_path / "backup").write_bytes(gzip.decompress(data) if name.endswith(".gz") else data)
    assert "secret key" not in command("restore", tmp_path / "backup")[1]

    assert_the_league_is_whole(command)
    assert ScoreSheet(TableGame.objects.get().game, ()).pegs == (10, 23)
    assert "Crown B" in words(client.get(f"/sign-in/{LINK_SECRET}/"))
    client.cookies[settings.SESSION_COOKIE_NAME] = SESSION_KEY
    photos = client.get(reverse("card-photos", args=[1]))
    assert photos.context["user"].name == "Red Lion A captain"


@pytest.mark.django_db(transaction=True)
def test_rows_are_kept_whose_table_or_column_has_been_renamed(command, settings, tmp_path):
    settings.DATA_FOLDER, backup = tmp_path, tmp_path / "backup"
    backup.write_bytes(gzip.decompress((RELEASES[0] / "backup.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(backup)) as old:
        old.executescript("""
            INSERT INTO office_demo (league_id) VALUES (NULL);
            INSERT INTO office_setup (format_chosen, league_id) SELECT 1, id FROM clubs_league;
            INSERT INTO office_proposal (date, revision, declined, match_id, team_id)
                SELECT '2027-01-05', revision, 1, id, (SELECT min(id) FROM clubs_team)
                FROM fixtures_match WHERE id IN (1, 5);
            UPDATE cards_card SET standing = 'disputed' WHERE match_id = 1;
        """)
    command("restore", backup)

    assert Demo.objects.get().league is None
    assert SetUp.objects.get(format_chosen=True).league.name == "Test League"
    assert str(Proposal.objects.get(match=1, declined=True).date) == "2027-01-05"
    # Naming a tie raises its revision, which must not make its request look lapsed.
    assert Proposal.objects.get(match=5).match.round_name == "Semi-final"
    assert Card.objects.get(pk=1).status == "disputed"


@each_release
def test_a_move_log_reads(release):
    """Ann pegs 4 + 4, then 2. Eve pegs 8, then 2 + 4 + 8 and one for chipping out."""
    assert read_log((release / "leg.dom").read_text(encoding="utf-8")).scores == (10, 23)


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_a_league_file_brings_its_pages_its_book_and_its_competition_night(
    release, command, client
):
    command("load_league", release / "league.zip")
    league = League.objects.get()

    assert "Supper is at ten" in words(client.get(Page.objects.get().get_absolute_url()))
    assert client.get(Document.objects.get().get_absolute_url()).content == PDF
    assert "Olive Oak" in words(client.get(reverse("about", args=[league.slug])))

    secretary = signed_in(appoint(league, None, by=HOST))
    statement = secretary.get(reverse("money-statement", args=[league.slug, "team-crown-b"]))
    assert "Owes £5" in words(statement)

    honours = words(client.get(reverse("honours", args=[league.slug])))
    assert "Singles night" in honours
    assert "Eve Elm" in honours
