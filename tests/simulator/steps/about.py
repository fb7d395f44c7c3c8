"""The league's own pages and its diary, with a model of who may read what."""

import datetime as dt
import re
from dataclasses import dataclass

from tests.simulator import checks
from tests.simulator.phone import expect, expect_same
from tests.simulator.world import step

# Made up, and in no other text.
TITLES = ["Bylaws", "Chronicle", "Enrolment", "Proceedings"]
OCCASIONS = ["Conclave", "Jamboree", "Moot", "Symposium"]


@dataclass
class Entry:
    date: dt.date
    changes: int = 0
    uid: str = ""


def pages_of(world):
    """Whether each is for captains only, by its title."""
    return vars(world).setdefault("own_pages", {})


def diary_of(world):
    return vars(world).setdefault("diary", {})


@checks.view
def own_pages(world):
    address, pages, diary = f"/leagues/{world.league}/about/", pages_of(world), diary_of(world)
    insider, stranger = world.secretary.open(address).text, world.visitor.open(address).text
    expect_same("The secretary's pages", {t for t in TITLES if t in insider}, set(pages))
    public = {title for title, private in pages.items() if not private}
    expect_same("A visitor's pages", {t for t in TITLES if t in stranger}, public)
    for title in set(pages) - public:
        status = world.visitor.client.get(f"{address}{title.lower()}/").status_code
        expect_same(f"What a visitor gets for {title}", status, 404)

    coming = {title for title, entry in diary.items() if entry.date >= world.today}
    expect_same("The diary", {title for title in OCCASIONS if title in stranger}, coming)
    if not world.season.closed:
        fixtures = world.visitor.open(world.public("fixtures/")).text
        expect_same("The fixtures' diary", {t for t in OCCASIONS if t in fixtures}, coming)

    feed = world.visitor.open(world.public("fixtures.ics")).html.replace("\r\n ", "")
    blocks = feed.split("BEGIN:VEVENT")[1:]
    events = [dict(re.findall(r"^([A-Z]+)[^:\r]*:(.*)\r$", block, re.M)) for block in blocks]
    by_title = {event["SUMMARY"]: event for event in events if event["SUMMARY"] in OCCASIONS}
    expect(coming <= set(by_title) <= set(diary), f"The calendar has {list(by_title)} of {diary}")
    for title, event in by_title.items():
        entry = diary[title]
        entry.uid = entry.uid or event["UID"]
        shown = (event["UID"], int(event["SEQUENCE"]), event["DTSTART"])
        expected = (entry.uid, entry.changes, f"{entry.date:%Y%m%d}")
        expect_same(f"{title} in the calendar", shown, expected)


@step(0.5)
def write_a_page(world):
    title, private = world.pick(TITLES), world.chance(0.5)
    world.note(f"{title}, for {'captains' if private else 'everyone'}")
    secretary = world.office("about/")
    secretary.follow(title if title in pages_of(world) else "Another page")
    secretary.tap(
        "Save the page", {"title": title, "text": "# Hello", "captains_only": str(private)}
    )
    pages_of(world)[title] = private
    own_pages(world)


@step(0.5)
def change_the_diary(world):
    # A Sunday, since one on a match night would change which weeks the scheduler offers.
    date = world.today + dt.timedelta(6 - world.today.weekday() + 7 * world.rng.randint(0, 3))
    title, diary = world.pick(OCCASIONS), diary_of(world)
    world.note(f"{title}, {date}")
    secretary = world.office("about/")
    secretary.follow(title if title in diary else "Add a date")
    if title in diary and world.chance(0.3):
        secretary.tap("Delete it for good")
        del diary[title]
    else:
        secretary.tap("Save", {"title": title, "date": date})
        entry = diary.setdefault(title, Entry(date))
        entry.changes, entry.date = entry.changes + (entry.date != date), date
    own_pages(world)
