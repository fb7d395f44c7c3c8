import pytest

from league.clubs.models import Team
from league.sheets.findings import Findings
from league.sheets.match.names import Mention, Names, Spelling
from tests.sheets.sheets import sheet


def misses(name, known):
    findings = Findings()
    Names([Mention(2, [name, "Visitors"])], [known], {}).meant(findings)
    return [asked.question.text for asked in findings.asked.values()]


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("Red Loin A", "Red Lion A"),
        ("Red Lon A", "Red Lion A"),
        ("Red Lion", "Red Lion A"),
        ("Red Lion A", "Red Lion"),
        ("Red Lion 'A'", "Red Lion A"),
        ("The Crown", "Crown"),
        ("Kings Head", "King's Head"),
        ("Rose and Crown", "Rose & Crown"),
        ("Cafe Royal", "Café Royal"),
        ("Crown (replay)", "Crown"),
        ("Red Lion A conceded", "Red Lion A"),
        ("Sawn", "Swan"),
    ],
)
def test_a_near_miss_is_asked_about(name, known):
    assert misses(name, known) == [f'"{name}" is very like "{known}".']


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("Red Lion B", "Red Lion A"),
        ("LegionB", "LegionA"),
        ("Legion 12", "Legion 11"),
        ("Legion III", "Legion II"),
        ("White Lion", "White Horse"),
        ("Rose & Crown", "Crown"),
        ("Queen's Head", "King's Head"),
        ("Manchester City", "Manchester United"),
    ],
)
def test_a_name_that_is_plainly_another_teams_is_not_asked_about(name, known):
    assert misses(name, known) == []


@pytest.mark.parametrize(
    "rows",
    [
        ["06/10/2026,Barrow,Harrow,6-3"],
        ["06/10/2026,Bell,Swan,6-3", "06/10/2026,Bull,Plough,6-3"],
        ["06/10/2026,Crown,Swan,6-3", "06/10/2026,Crown B,Plough,6-3"],
    ],
)
def test_the_fixtures_can_show_that_like_names_are_two_teams(secretary, rows):
    secretary.imports(sheet(*rows))
    assert Team.objects.count() == 2 * len(rows)


def test_case_spacing_and_apostrophes_make_no_new_team(secretary):
    secretary.imports(sheet("06/10/2026,Red Lion A,King's Head,6-3"))
    secretary.imports(sheet("13/10/2026,KING’S  HEAD,red lion a,2-7"))
    assert secretary.points() == [("Red Lion A", 4), ("King's Head", 0)]


def test_the_rarer_spelling_is_reported_until_it_is_vouched_for(secretary):
    results = sheet(
        "06/10/2026,Red Loin A,Swan,6-3",
        "13/10/2026,Red Lion A,Plough,6-3",
        "20/10/2026,Crown,Red Lion A,6-3",
    )
    message = secretary.is_refused(results)
    assert 'line 2: "Red Loin A" is very like "Red Lion A"' in message
    assert '--new-team "Red Loin A"' in message

    secretary.imports(results, "--new-team", "red loin a")
    assert Team.objects.filter(name__startswith="Red").count() == 2
    assert secretary.imports(results)[0].startswith("Nothing changed.")


@pytest.mark.parametrize(
    ("short", "full", "fits"),
    [
        ("RBL", "Royal British Legion", True),
        ("Legion", "Royal British Legion", True),
        ("W&H", "Waggon & Horses", True),
        ("Kings Hd", "The King's Head", True),
        ("R Lion B", "Red Lion B", True),
        ("WMC A", "Holme Working Men's Club A", True),
        ("R Lion B", "Red Lion A", False),
        ("Legion 1", "Legion 12", False),
        ("White Lion", "White Horse", False),
        ("A", "Red Lion A", False),
    ],
)
def test_a_short_form_fits_only_the_name_that_it_shortens(short, full, fits):
    assert Spelling.of(short).is_short_for(Spelling.of(full)) == fits


FIXTURES = sheet("06/10/2026,Rose & Crown,Swan,", "13/10/2026,Swan,Royal British Legion,")


@pytest.mark.parametrize(
    ("row", "asked"),
    [
        ("20/10/2026,RBL,Swan,6-3", '"RBL" could be "Royal British Legion".'),
        ("06/10/2026,Top House,Swan,6-3", '"Top House" could be "Rose & Crown".'),
    ],
)
def test_a_short_form_or_nickname_is_not_a_new_team_once_there_are_fixtures(secretary, row, asked):
    secretary.imports(FIXTURES)
    assert asked in secretary.is_refused(sheet(row))


def test_a_team_that_plays_on_the_same_night_is_not_the_one_meant(secretary):
    secretary.imports(FIXTURES)
    secretary.imports(sheet("06/10/2026,Rose & Crown,Swan,6-3", "06/10/2026,Crown,Star,6-3"))
    assert Team.objects.count() == 5


def test_a_new_team_takes_its_commonest_spelling(secretary):
    secretary.imports("Home,Away,Score\nSWAN,Bell,6-3\nBell,Swan,\nSwan,Star,")
    assert secretary.points()[0] == ("Swan", 2)
