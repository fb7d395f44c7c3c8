"""Singles and pairs divisions import like any other."""

import pytest

from league.cards.models import Card
from league.clubs.models import Player
from league.fixtures.models import Match
from league.seasons.models import Competition
from league.seasons.presets import PRESETS
from tests.sheets.sheets import sheet
from tests.sheets.stored import league_data, undo

BY_DIVISION = "date,division,home,away,score"


@pytest.fixture
def divisions(night):
    """Two of singles and one of pairs, each match one game of five legs."""
    rules = PRESETS["singles-darts"].rulebook.to_data()
    for name, played_by in (("Open", "singles"), ("Veterans", "singles"), ("Doubles", "pairs")):
        details = {"slug": name.lower(), "played_by": played_by, "rulebook_data": rules}
        night.season.competitions.create(name=name, **details)


pytestmark = pytest.mark.usefixtures("divisions")


def test_a_player_may_be_in_two_divisions_and_is_one_person(secretary):
    before, people = league_data(), Player.objects.count()
    content = sheet(
        "06/10/2026,Open,Ann Ash,Zoe Zinc,3-1",
        "06/10/2026,Veterans,Ann Ash,Zoe Zinc,0-3",
        header=BY_DIVISION,
    )
    assert secretary.imports(content)[0] == "Added 4 entrants, 1 player, 2 results.\n"
    assert Player.objects.count() == people + 1
    assert secretary.points("--division=Open") == [("Ann Ash", 2), ("Zoe Zinc", 0)]
    assert secretary.points("--division=Veterans") == [("Zoe Zinc", 2), ("Ann Ash", 0)]
    assert secretary.imports(content)[0].startswith("Nothing changed.")
    assert "Say which division" in secretary.is_refused(sheet("13/10/2026,Zoe Zinc,Ann Ash,3-2"))
    undo()
    assert league_data() == before


def test_a_pair_is_the_same_whoever_is_named_first(secretary):
    rows = [
        "06/10/2026,Doubles,Ann Ash & Bob Beech,Eve Elm & Fred Fir,3-1",
        "13/10/2026,Doubles,Fred Fir and Eve Elm,Bob Beech & Ann Ash,2-3",
    ]
    secretary.imports(sheet(*rows, header=BY_DIVISION))
    table = secretary.points("--division=Doubles")
    assert table == [("Ann Ash & Bob Beech", 4), ("Eve Elm & Fred Fir", 0)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Open,A Ash,Eve Elm", '"A Ash" could be Ann Ash'),
        ("Open,Swan,Eve Elm", "Swan is in Division 1"),
        ("Doubles,Ann Ash,Eve Elm & Fred Fir", "Give two names"),
        ("Doubles,Ann Ash & Eve Elm,Eve Elm & Fred Fir", "Ann Ash & Eve Elm are in it already"),
    ],
)
def test_a_doubtful_entrant_is_not_entered(secretary, row, message):
    assert message in secretary.is_refused(sheet(f"06/10/2026,{row},3-1", header=BY_DIVISION))


def test_a_singles_card_seats_its_entrants(secretary):
    header = "division,home,away,home player,away player,legs"
    secretary.imports(sheet("Open,Ann Ash,Eve Elm,Ann,Eve,1-3", header=header))
    [line] = Card.objects.get().games.all()
    assert (line.player_names(), line.game.legs_won) == ([["Ann Ash"], ["Eve Elm"]], [1, 3])


def test_a_second_match_on_one_night_does_not_replace_the_first(secretary):
    secretary.imports(sheet("06/10/2026,Open,Ann Ash,Eve Elm,3-1", header=BY_DIVISION))
    Competition.objects.update(matches_a_night=2)
    secretary.imports(sheet("06/10/2026,Open,Ann Ash,Fred Fir,3-1", header=BY_DIVISION))
    assert secretary.points("--division=Open")[0] == ("Ann Ash", 4)


def test_a_team_in_brackets_says_which_player_of_that_name(secretary):
    secretary.imports("team,player\nSwan,John Smith\nPlough,John Smith")
    people = Player.objects.count()
    content = sheet("6/10/26,Open,John Smith (Swan),John Smith (Plough),3-1", header=BY_DIVISION)
    secretary.imports(content)
    assert secretary.points("--division=Open")[0] == ("John Smith (Swan)", 2)
    assert Match.objects.get(competition__name="Open").home.teams[0].name == "Swan"
    assert Player.objects.count() == people
    assert secretary.imports(content)[0].startswith("Nothing changed.")
    stranger = sheet("13/10/26,Veterans,John Smith (Star),Eve Elm,3-1", header=BY_DIVISION)
    assert "could be John Smith" in secretary.is_refused(stranger)
