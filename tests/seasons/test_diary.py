import datetime as dt

from league.access.actors import HOST
from league.seasons.diary import events
from league.seasons.operations import create_season
from tests.builders import Night


def test_a_meeting_is_a_seasons_from_its_lead_up_until_the_next_season_starts(night):
    league, rules = night.league, night.season.rulebook
    seasons = [
        create_season(league, str(year), rules, starts_on=dt.date(year, 9, 1), by=HOST)
        for year in (2010, 2011, 2012)
    ]
    rival = Night(name="Rival League").league
    create_season(rival, "Theirs", rules, starts_on=dt.date(2011, 1, 1), by=HOST)
    rival.meetings.create(title="Theirs", date=dt.date(2011, 2, 1))
    for title, date in {
        "Later": dt.date(2012, 1, 5),
        "Opening": dt.date(2011, 9, 1),
        "AGM": dt.date(2011, 8, 31),
        "Spring": dt.date(2011, 3, 1),
    }.items():
        league.meetings.create(title=title, date=date)

    titles = [[event.title for event in events(season)] for season in seasons]

    assert titles == [["Spring", "AGM"], ["AGM", "Opening", "Later"], []]
