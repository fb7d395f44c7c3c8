"""The secretary's changes to the badge, pages, PDFs, committee and diary."""

import datetime as dt
import io
from typing import IO, Any

from django.db import transaction
from django.db.models import Count, Max, RestrictedError, Sum
from PIL import Image

from league.about.models import (
    ALL_DOCUMENTS_MB,
    DOCUMENT_MB,
    MB,
    MOST_DOCUMENTS,
    MOST_OFFICERS,
    MOST_PAGES,
    PAGE_LENGTH,
    Document,
    Officer,
    Page,
)
from league.access.actors import Actor
from league.cards.photos import converted
from league.clubs.models import Badge, League, Meeting
from league.clubs.permissions import lock_as_secretary, require_own, require_secretary
from league.common.errors import Refusal
from league.common.names import checked_name, free_slug, name_key
from league.common.tokens import digest
from league.fixtures.values import YEARS

BADGE_EDGE = 384
MOST_MEETINGS_AHEAD = 100
PDF_MARK = b"%PDF-"


def _begin(league: League, by: Actor) -> None:
    lock_as_secretary(by, league)
    league.renew_token()


# The badge.


def set_badge(league: League, upload: IO[bytes], *, by: Actor) -> None:
    require_secretary(by, league)
    png = converted(upload, _as_badge)  # slow, so it comes before the lock
    with transaction.atomic():
        _begin(league, by)
        Badge.objects.update_or_create(league=league, defaults={"png": png})
        league.badge_version = digest(png)
        league.save(update_fields=["badge_version"])


def _as_badge(picture: Image.Image) -> bytes:
    """Drawn afresh, whole and centred in a clear square, so only its pixels are kept."""
    fitted = picture.crop(picture.getbbox())
    scale = BADGE_EDGE / max(fitted.size)
    width, height = (max(1, round(edge * scale)) for edge in fitted.size)
    square, png = Image.new("RGBA", (BADGE_EDGE, BADGE_EDGE)), io.BytesIO()
    square.paste(
        fitted.resize((width, height), Image.Resampling.LANCZOS),
        ((BADGE_EDGE - width) // 2, (BADGE_EDGE - height) // 2),
    )
    square.quantize(method=Image.Quantize.FASTOCTREE).save(png, "PNG")  # it is on every page
    return png.getvalue()


@transaction.atomic
def remove_badge(league: League, *, by: Actor) -> None:
    _begin(league, by)
    Badge.objects.filter(league=league).delete()
    league.badge_version = ""
    league.save(update_fields=["badge_version"])


# Pages and their PDFs.


def version_of(page: Page) -> str:
    return digest([page.title, page.text, page.captains_only])


@transaction.atomic
def save_page(
    league: League,
    page: Page | None,
    title: str,
    text: str,
    *,
    captains_only: bool,
    seen: str = "",
    by: Actor,
) -> Page:
    """Change this page or, given none, add one. `seen` is the `version_of` it that was edited."""
    _begin(league, by)
    require_own(league, page)
    if page and seen not in ("", version_of(page)):
        raise Refusal(
            "That was not saved: this page has been changed since you opened it. "
            "Copy your words, and open it again."
        )
    title, others = checked_name(title, "page"), league.pages.exclude(pk=page.pk if page else 0)
    if name_key(title) in map(name_key, others.values_list("title", flat=True)):
        raise Refusal(f"There is already a page called {title}.")
    if len(text) > PAGE_LENGTH:
        raise Refusal(f"A page can have {PAGE_LENGTH:,} characters. Split it, or attach a PDF.")
    if page is None:
        if others.count() >= MOST_PAGES:
            raise Refusal(f"A league can have {MOST_PAGES} pages. Delete one first.")
        page = Page(league=league, slug=free_slug(title, others, "page"), place=_last_place(others))
    page.title, page.text, page.captains_only = title, text, captains_only
    page.changed_on = league.today()
    page.save()
    return page


def attach_document(
    page: Page, title: str, upload: IO[bytes], *, captains_only: bool, by: Actor
) -> Document:
    league = page.league
    require_secretary(by, league)
    upload.seek(0)
    pdf = upload.read(DOCUMENT_MB * MB + 1)
    _require_pdf(pdf)
    with transaction.atomic():
        _begin(league, by)
        if not Page.objects.filter(pk=page.pk).update(changed_on=league.today()):
            raise Refusal("This page has just been deleted, so the PDF was not added.")
        _require_room(league, len(pdf), 1)
        return page.documents.create(
            title=checked_name(title, "PDF"),
            captains_only=captains_only,
            added_on=league.today(),
            size=len(pdf),
            pdf=pdf,
        )


def _require_pdf(pdf: bytes) -> None:
    if len(pdf) > DOCUMENT_MB * MB:
        raise Refusal(f"That file is over {DOCUMENT_MB} MB. Save or scan it at a smaller size.")
    if not pdf.startswith(PDF_MARK):
        raise Refusal("That is not a PDF. In Word, choose Save As, and then PDF.")


def _require_room(league: League, size: int, count: int) -> None:
    ours = Document.objects.filter(page__league=league)
    held = ours.aggregate(size=Sum("size", default=0), count=Count("pk"))
    if held["size"] + size > ALL_DOCUMENTS_MB * MB or held["count"] + count > MOST_DOCUMENTS:
        raise Refusal(
            f"A league can keep {MOST_DOCUMENTS} PDFs, of {ALL_DOCUMENTS_MB} MB in all. "
            "Remove an old one first."
        )


@transaction.atomic
def set_readers(document: Document, *, captains_only: bool, by: Actor) -> None:
    _begin(document.page.league, by)
    document.captains_only = captains_only
    document.save(update_fields=["captains_only"])


# The committee.


@transaction.atomic
def save_officer(league: League, officer: Officer | None, *, by: Actor, **details: Any) -> Officer:
    """Change this member of the committee or, given none, add one."""
    _begin(league, by)
    require_own(league, officer)
    if officer is None:
        if league.officers.count() >= MOST_OFFICERS:
            raise Refusal(f"A committee can have {MOST_OFFICERS} members.")
        officer = Officer(league=league, place=_last_place(league.officers.all()))
    for field, value in details.items():
        setattr(officer, field, value)
    officer.name, officer.erased = checked_name(officer.name, "committee member"), False
    officer.save()
    return officer


# The diary.


@transaction.atomic
def save_meeting(
    league: League, meeting: Meeting | None, *, date: dt.date, by: Actor, **details: Any
) -> Meeting:
    """Change this date in the diary or, given none, add one."""
    _begin(league, by)
    require_own(league, meeting, details.get("pub"))
    details["date"] = date
    if meeting is None:
        if league.meetings.filter(date__gte=league.today()).count() >= MOST_MEETINGS_AHEAD:
            raise Refusal(f"The diary can have {MOST_MEETINGS_AHEAD} dates to come.")
        meeting = Meeting(league=league)
    elif any(getattr(meeting, field) != value for field, value in details.items()):
        meeting.revision += 1
    for field, value in details.items():
        setattr(meeting, field, value)
    meeting.title = checked_name(meeting.title, "date in the diary")
    meeting.save()
    return meeting


# Any of them.


@transaction.atomic
def remove(thing: Page | Document | Officer | Meeting, *, by: Actor) -> None:
    _begin(thing.page.league if isinstance(thing, Document) else thing.league, by)
    if isinstance(thing, Page):
        thing.documents.all().delete()  # or each would be read whole, only to be deleted
    try:
        thing.delete()
    except RestrictedError as error:
        raise Refusal(f"The register of {thing} has been taken, so it stays.") from error


@transaction.atomic
def move_up(thing: Page | Officer, *, by: Actor) -> None:
    _begin(thing.league, by)
    manager: Any = type(thing).objects
    listed = list(manager.filter(league=thing.league).only("place"))
    at = listed.index(thing)
    listed.insert(max(at - 1, 0), listed.pop(at))
    for place, each in enumerate(listed):
        each.place = place
    manager.bulk_update(listed, ["place"])


def _last_place(siblings: Any) -> int:
    """Ties go by id, so a new row that shares the highest place comes last."""
    return int(siblings.aggregate(last=Max("place", default=0))["last"])


def check_loaded(league: League) -> None:
    """Hold what a league file has brought to the same limits as an upload."""
    if league.pages.count() > MOST_PAGES or league.officers.count() > MOST_OFFICERS:
        raise Refusal("It has too many pages, or too large a committee.")
    if league.meetings.exclude(date__year__range=(YEARS[0], YEARS[-1])).exists():
        raise Refusal("A date in the diary is in an impossible year.")
    _require_room(league, 0, 0)
    documents = Document.objects.filter(page__league=league).values_list("pdf", "size")
    for pdf, size in documents.iterator(1):
        _require_pdf(bytes(pdf))
        if len(pdf) != size:
            raise Refusal("A PDF is not of the size that is given for it.")
    png = league.badge_png()
    if Badge.objects.filter(league=league).exists() != bool(league.badge_version):
        raise Refusal("Its badge is missing.")
    if png is not None and not (
        png.startswith(b"\x89PNG")
        and len(png) <= MB
        and converted(io.BytesIO(png), lambda badge: badge.size) == (BADGE_EDGE, BADGE_EDGE)
    ):
        raise Refusal("Its badge is not one that Chipout made.")
