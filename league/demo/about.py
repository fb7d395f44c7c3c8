"""The demo league's made-up badge, pages, committee and diary."""

import datetime as dt
import io

from PIL import Image, ImageDraw

from league.about.operations import (
    attach_document,
    save_meeting,
    save_officer,
    save_page,
    set_badge,
)
from league.access.actors import HOST
from league.clubs.models import League, Meeting
from league.tables.picture import BAIZE, BRASS, INK, IVORY, font

PAGES = {
    "How to join": """\
New teams and players are always welcome. You need a pub with a board, a set of dominoes and \
six people who can spare a night a week.

1. Ask your landlord.
2. Write to secretary@example.org before the AGM.
3. Send someone to the AGM, where the divisions are agreed.

*This page is made up, like the rest of the demo.*""",
    "Rule book": """\
*These rules are made up for the demo.*

# Teams
1. A player may sign for one team in a season.
2. A new player must be signed **before** they play.

# Match night
3. The home side marks the first game.
4. The home pub lays on a supper.

# Cards
5. The home captain sends the card that night, and the away captain confirms it.

# Disputes
6. The committee hears any dispute at its next meeting. Its word is final.""",
    "Minutes": "Made-up minutes, to show how PDFs are attached.",
}
# Ofcom keeps these numbers for fiction.
COMMITTEE = (
    ("Chair", "Winifred Example", "01632 960101", ""),
    ("Secretary", "Stanley Sample", "01632 960102", "secretary@example.org"),
    ("Treasurer", "Olive Madeup", "", ""),
)
# Days from tonight. None is a match night.
DIARY = (
    (Meeting.Kind.MEETING, "Captains’ meeting", 6, "One from each team, please."),
    (Meeting.Kind.PRESENTATION, "Presentation night", 87, "Buffet and raffle."),
)


def add_demo_pages(league: League) -> None:
    set_badge(league, _badge(), by=HOST)
    *_, minutes = (
        save_page(league, None, title, text, captains_only=False, by=HOST)
        for title, text in PAGES.items()
    )
    for title, private in (("AGM (made up)", False), ("Committee meeting (made up)", True)):
        attach_document(minutes, title, _pdf(title), captains_only=private, by=HOST)
    for job, name, phone, email in COMMITTEE:
        contact = {"phone": phone, "email": email, "email_is_public": bool(email)}
        save_officer(league, None, job=job, name=name, **contact, by=HOST)
    for kind, title, days, note in DIARY:
        date, pub = league.today() + dt.timedelta(days), league.pubs.order_by("pk").first()
        details = {"kind": kind, "title": title, "starts_at": dt.time(19, 30), "note": note}
        save_meeting(league, None, date=date, pub=pub, **details, by=HOST)


def _badge() -> io.BytesIO:
    """A double one on a dartboard."""
    picture, file = Image.new("RGBA", (768, 768)), io.BytesIO()
    pen = ImageDraw.Draw(picture)
    pen.ellipse((0, 0, 767, 767), BAIZE, BRASS, 28)
    for bed in range(20):
        colour = "#a3261b" if bed % 2 else IVORY
        pen.arc((56, 56, 711, 711), 18 * bed + 9, 18 * bed + 27, colour, 56)
    pen.rounded_rectangle((174, 279, 594, 489), 30, IVORY)
    pen.line((384, 304, 384, 464), INK, 10)
    for across in (279, 489):
        pen.circle((across, 384), 32, INK)
    picture.save(file, "PNG")
    return file


def _pdf(title: str) -> io.BytesIO:
    sheet, file = Image.new("L", (827, 1169), "white"), io.BytesIO()
    words = f"Minutes: {title}\n\nThis meeting never took place."
    ImageDraw.Draw(sheet).text((80, 100), words, "black", font(28))
    sheet.save(file, "PDF", resolution=100)
    return file
