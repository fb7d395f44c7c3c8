"""The secretary's pages for the badge, the written pages, the committee and the diary."""

from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html

from league.about import operations
from league.about.forms import BadgeForm, DocumentForm, MeetingForm, OfficerForm, PageForm
from league.about.markdown import formatted
from league.about.models import Officer, Page
from league.clubs.decorators import (
    chosen,
    form_page,
    locks_for_itself,
    office_page,
    posted,
    saved,
    secretary_view,
)
from league.clubs.models import League, Meeting
from league.common.names import NAME_LENGTH, name_key
from league.fixtures.models import Match, no_result

USUAL_PAGES = ("How to join", "Rule book", "History", "Minutes")


def _done(request: HttpRequest, league: League, message: str) -> HttpResponse:
    return saved(request, reverse("edit-about", args=[league.slug]), message)


def _removed(request: HttpRequest, thing: Page | Officer | Meeting) -> HttpResponse:
    operations.remove(thing, by=request.user)
    return _done(request, thing.league, f"Removed {thing}.")


@form_page
@secretary_view
def overview(request: HttpRequest, league: League) -> HttpResponse:
    if data := posted(request, "page_up"):
        moved = get_object_or_404(league.pages, pk=chosen(data, "page_up"))
        operations.move_up(moved, by=request.user)
        return redirect(f"{request.path}#pages")
    if data := posted(request, "officer_up"):
        member = get_object_or_404(league.officers, pk=chosen(data, "officer_up"))
        operations.move_up(member, by=request.user)
        return redirect(f"{request.path}#officers")
    pages, night = list(league.pages.defer("text")), league.night()
    titles = {name_key(each.title) for each in pages}
    meetings = league.meetings.select_related("pub")
    return office_page(
        request,
        league,
        "about/office/overview.html",
        pages=pages,
        ideas=[title for title in USUAL_PAGES if name_key(title) not in titles],
        officers=list(league.officers.all()),
        coming=list(meetings.filter(date__gte=night)),
        past=list(meetings.filter(date__lt=night).reverse()),
    )


@form_page
@secretary_view
@locks_for_itself
def badge(request: HttpRequest, league: League) -> HttpResponse:
    if posted(request, "remove"):
        operations.remove_badge(league, by=request.user)
        return _done(request, league, "The badge is removed.")
    form = BadgeForm(posted(request), request.FILES or None)
    if form.attempt(
        lambda: operations.set_badge(league, form.cleaned_data["picture"], by=request.user)
    ):
        return _done(request, league, "The badge is on the site, its prints and its pictures.")
    return office_page(request, league, "about/office/badge.html", form=form)


@form_page
@secretary_view
def page(request: HttpRequest, league: League, page_id: int | None = None) -> HttpResponse:
    found = None if page_id is None else get_object_or_404(league.pages, pk=page_id)
    if found and posted(request, "remove"):
        return _removed(request, found)
    if found and "pdfs" in request.GET:
        return _documents(request, league, found)

    initial: dict[str, Any] = {"title": request.GET.get("title", "")[:NAME_LENGTH]}
    if found:
        initial = model_to_dict(found) | {"seen": operations.version_of(found)}
    form = PageForm(posted(request, "save") or posted(request, "preview"), initial=initial)
    preview = None
    if posted(request, "preview") and form.is_valid():
        preview = formatted(form.cleaned_data["text"])
    elif form.attempt(
        lambda: operations.save_page(league, found, **form.cleaned_data, by=request.user)
    ):
        address = reverse("edit-page", args=[league.slug, form.outcome.pk])
        see = format_html('Saved. <a href="{}">See the page</a>', form.outcome.get_absolute_url())
        return saved(request, address + "?pdfs" * (request.POST["save"] == "pdfs"), see)
    pdfs = found.documents.count() if found else 0
    template = "about/office/page.html"
    return office_page(request, league, template, page=found, form=form, preview=preview, pdfs=pdfs)


def _documents(request: HttpRequest, league: League, page: Page) -> HttpResponse:
    """A screen of their own, so that changing them cannot lose words that are being typed."""
    data = posted(request, "attach")
    upload = DocumentForm(
        data, request.FILES if data else None, initial={"captains_only": page.captains_only}
    )
    if message := _change_documents(request, page, upload):
        return saved(request, request.get_full_path(), message)
    context: dict[str, Any] = {"page": page, "upload": upload, "documents": page.documents.all()}
    return office_page(request, league, "about/office/documents.html", **context)


def _change_documents(request: HttpRequest, page: Page, upload: DocumentForm) -> str:
    """Do what was asked of the page's PDFs, if anything, and say what that was."""
    for button in ("detach", "make_public", "make_private"):
        if data := posted(request, button):
            document = get_object_or_404(page.documents, pk=chosen(data, button))
            if button == "detach":
                operations.remove(document, by=request.user)
                return f"Removed {document}."
            private = button == "make_private"
            operations.set_readers(document, captains_only=private, by=request.user)
            return f"{document} is for {'captains only' if private else 'everyone'}."

    def attach() -> None:
        file, private = upload.cleaned_data["file"], upload.cleaned_data["captains_only"]
        title = upload.chosen_title()
        operations.attach_document(page, title, file, captains_only=private, by=request.user)

    return f"Attached {upload.chosen_title()}." if upload.attempt(attach) else ""


@form_page
@secretary_view
def officer(request: HttpRequest, league: League, officer_id: int | None = None) -> HttpResponse:
    found = None if officer_id is None else get_object_or_404(league.officers, pk=officer_id)
    if found and posted(request, "remove"):
        return _removed(request, found)
    form = OfficerForm(posted(request), initial=model_to_dict(found) if found else {})
    if form.attempt(
        lambda: operations.save_officer(league, found, **form.cleaned_data, by=request.user)
    ):
        return _done(request, league, f"Saved {form.outcome}.")
    return office_page(request, league, "about/office/officer.html", form=form, officer=found)


@form_page
@secretary_view
def meeting(request: HttpRequest, league: League, meeting_id: int | None = None) -> HttpResponse:
    found = None if meeting_id is None else get_object_or_404(league.meetings, pk=meeting_id)
    if found and posted(request, "remove"):
        return _removed(request, found)
    form = MeetingForm(league, posted(request), initial=model_to_dict(found) if found else {})
    if form.attempt(
        lambda: operations.save_meeting(league, found, **form.cleaned_data, by=request.user)
    ):
        _warn_of_matches(request, form.outcome)
        return _done(request, league, f"{form.outcome} is in the diary.")
    return office_page(request, league, "about/office/meeting.html", form=form, meeting=found)


def _warn_of_matches(request: HttpRequest, meeting: Meeting) -> None:
    league = meeting.league
    matches = Match.objects.not_struck_out().filter(competition__season__league=league)
    if count := matches.filter(no_result(), date=meeting.date).count():
        words = format_html(
            '{} {} that night too. <a href="{}">Change the fixtures</a>',
            count,
            pluralize(count, "match is,matches are"),
            reverse("edit-fixtures", args=[league.slug]),
        )
        messages.warning(request, words)
