"""The treasurer's pages, and a captain's statement."""

import uuid
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.access.operations import secret_for_form
from league.clubs.decorators import chosen, form_page, posted, saved, secretary_view
from league.clubs.forms import SecretaryForm
from league.clubs.links import invite_treasurer, revoke_link
from league.clubs.models import League, Meeting, Team
from league.clubs.permissions import role_of
from league.common.http import qr_code
from league.common.whatsapp import whatsapp_link
from league.cups.models import Cup
from league.money import forms, operations, queries, spreadsheet
from league.money.decorators import book_view, money_page, treasurer_view
from league.money.models import Attendance, Book, Charge, Line, Payer, payer_key
from league.money.prizes import prize_changes, prize_lists
from league.money.queries import Accounts, Statement
from league.seasons.decorators import current_season
from league.seasons.models import Season

Mark = Attendance.Mark


def _address(name: str, league: League, *args: object) -> str:
    return reverse(name, args=[league.slug, *args])


def _season(request: HttpRequest, league: League) -> Season:
    """The one in the address, or else the current one."""
    slug = request.GET.get("season")
    return get_object_or_404(league.seasons, slug=slug) if slug else current_season(league)


def _accounts(request: HttpRequest, book: Book) -> Accounts:
    return Accounts(book, _season(request, book.league))


def _seasons(accounts: Accounts) -> dict[str, Any]:
    seasons = accounts.seasons
    return {"accounts": accounts, "seasons": seasons, "is_current": accounts.season == seasons[0]}


@require_safe
@book_view
def home(request: HttpRequest, book: Book) -> HttpResponse:
    """Who owes what, with the largest debt first."""
    league = book.league
    accounts = Accounts(book, current_season(league))
    return money_page(
        request,
        league,
        "home",
        accounts=accounts,
        statements=sorted(accounts.balances.values(), key=lambda each: -each.balance),
        fines=len(queries.fines_to_decide(league, accounts.events)),
        has_charges=bool(accounts.events.charges),
    )


@form_page
@treasurer_view
def settings(request: HttpRequest, league: League) -> HttpResponse:
    book = getattr(league, "book", None)
    usual = {"currency": Book.Currency.EUR if league.time_zone == "Europe/Dublin" else None}
    form = forms.BookForm(posted(request), initial=vars(book) if book else usual)
    if form.attempt(lambda: operations.set_up_book(league, **form.cleaned_data, by=request.user)):
        return saved(request, _address("money" if book else "money-charges", league))
    return money_page(request, league, "settings", form=form)


@form_page
@secretary_view
def treasurers(request: HttpRequest, league: League) -> HttpResponse:
    if "revoke" in request.POST:
        roles = league.all_roles().filter(is_treasurer=True)
        revoke_link(get_object_or_404(roles, pk=chosen(request.POST, "revoke")), by=request.user)
        return saved(request, request.path, "That link no longer works.")
    form = SecretaryForm(posted(request))
    site, secret = request.build_absolute_uri("/"), secret_for_form(request)
    if form.attempt(
        lambda: invite_treasurer(
            league, **form.cleaned_data, site=site, secret=secret, by=request.user
        )
    ):
        role, link = form.outcome
        # No redirect: the link would have to be stored to outlast one.
        return money_page(
            request, league, "treasurer_link", role=role, link=link, code=qr_code(link)
        )
    live = league.all_roles().treasurers().select_related("account").order_by("pk")
    return money_page(request, league, "treasurers", roles=live, form=form)


# The list of charges.


@require_safe
@book_view
def charges(request: HttpRequest, book: Book) -> HttpResponse:
    listed = list(current_season(book.league).charges.select_related("competition"))
    taken = {charge.kind for charge in listed} - set(forms.ChargeForm.ANY_COMPETITION)
    free = [kind for kind in Charge.Kind if kind not in taken]
    offers = {
        "Add a fee": [kind for kind in free if kind in Charge.FEES],
        "Add a fine": [kind for kind in free if kind not in Charge.FEES],
    }
    return money_page(request, book.league, "charges", charges=listed, offers=offers)


@form_page
@book_view
def new_charge(request: HttpRequest, book: Book, kind: str) -> HttpResponse:
    if kind not in Charge.Kind.values:
        raise Http404
    league = book.league
    charge = Charge(season=current_season(league), kind=kind)
    form = forms.ChargeForm(posted(request), charge)
    if form.attempt(
        lambda: operations.add_charge(league, kind, **form.cleaned_data, by=request.user)
    ):
        return saved(request, _address("money-charges", league))
    return money_page(request, league, "charge", charge=charge, form=form)


@form_page
@book_view
def edit_charge(request: HttpRequest, book: Book, charge_id: int) -> HttpResponse:
    league = book.league
    charge = get_object_or_404(current_season(league).charges, pk=charge_id)
    if "remove" in request.POST:
        operations.remove_charge(charge, by=request.user)
        return saved(request, _address("money-charges", league), f"Removed “{charge}”.")
    form = forms.ChargeForm(posted(request), charge)
    if form.attempt(lambda: operations.change_charge(charge, **form.cleaned_data, by=request.user)):
        return saved(request, _address("money-charges", league))
    return money_page(request, league, "charge", charge=charge, form=form)


@form_page
@book_view
def fines(request: HttpRequest, book: Book) -> HttpResponse:
    league, causes = book.league, request.POST.get("fine", "").split()
    if "accept" in request.POST:
        operations.decide_fines(league, causes, by=request.user)
        return saved(request, request.path, "Accepted.")
    form = forms.ReasonForm(posted(request), auto_id=False)
    if form.attempt(
        lambda: operations.decide_fines(
            league, causes, waive_because=form.cleaned_data["reason"], by=request.user
        )
    ):
        return saved(request, request.path, "Waived.")
    found = queries.fines_to_decide(league)
    if "count" in request.GET:  # for the secretary's desk
        return render(request, "money/fines.html#count", {"fines": found})
    return money_page(request, league, "fines", fines=found, form=form, refused=causes)


# Statements and payments.


def _recorded(book: Book, line: Line) -> str:
    amount = book.written(line.amount)
    if line.kind == Line.Kind.PAYMENT:
        return f"{line.payer} paid {amount} by {line.method}."
    return f"Written in the book: {line.title}, {amount}."


def _reminder(request: HttpRequest, statement: Statement) -> str:
    payer, words, phone = statement.payer, statement.reminder(), ""
    if isinstance(payer, Team):
        words += f"\nYour statement: {request.build_absolute_uri(reverse('my-statement'))}"
        phone = payer.contact_phone
    return whatsapp_link(words, phone, payer.league.time_zone)


def _payer(league: League, key: str) -> Payer:
    if payer := queries.find_payer(league, key):
        return payer
    raise Http404


@form_page
@book_view
def statement(request: HttpRequest, book: Book, payer: str) -> HttpResponse:
    league, whose = book.league, _payer(book.league, payer)
    accounts = _accounts(request, book)
    found = accounts.statement(whose)
    due = {"amount": None if "in" in request.GET else abs(found.balance) or None}
    payment = forms.PaymentForm(posted(request, "method"), initial=due)
    by_hand = forms.ByHandForm(posted(request, "add"), prefix="hand")
    terms: dict[str, Any] = {"payer": found.payer, "by": request.user}
    # The page says which way the money goes, in case the balance has changed since it was drawn.
    is_owed = found.balance < 0 and "in" not in request.GET
    is_outgoing = "out" in request.POST if payment.is_bound else is_owed
    kind = Line.Kind.PAID_OUT if is_outgoing else Line.Kind.PAYMENT
    if payment.attempt(lambda: operations.record(league, kind, **payment.cleaned_data, **terms)):
        return saved(request, _address("money", league), _recorded(book, payment.outcome))
    if by_hand.attempt(lambda: operations.record(league, **by_hand.cleaned_data, **terms)):
        return saved(request, request.path, _recorded(book, by_hand.outcome))
    return money_page(
        request,
        league,
        "statement",
        statement=found,
        payment=payment,
        is_outgoing=is_outgoing,
        by_hand=by_hand,
        reminder=_reminder(request, found),
        **_seasons(accounts),
    )


@require_safe
@never_cache
@login_required(redirect_field_name=None)
def my_statement(request: HttpRequest) -> HttpResponse:
    """The address names no team, so a captain can ask for no other's."""
    role = role_of(request.user)
    if role is None or role.team is None or not hasattr(role.league, "book"):
        return redirect("my-home")
    league = role.league
    accounts = _accounts(request, league.book)
    context = {
        "league": league,
        "season": league.seasons.first(),
        "book": league.book,
        "statement": accounts.statement(role.team),
    }
    return render(request, "money/my_statement.html", context | _seasons(accounts))


@form_page
@book_view
def line(request: HttpRequest, book: Book, key: str) -> HttpResponse:
    """One line, with who wrote it and when, and the way to reverse it."""
    league = book.league
    found = queries.written_line(league, key) or queries.unwritten_line(league, key)
    if found is None:
        raise Http404
    back = _address("money-lines", league)
    if found.payer:
        back = _address("money-statement", league, payer_key(found.payer))
    form = forms.ReasonForm(posted(request))
    if form.attempt(
        lambda: operations.reverse_line(league, key, **form.cleaned_data, by=request.user)
    ):
        return saved(request, back, "Reversed. Both lines stay in the book.")
    return money_page(request, league, "line", line=found, form=form, back=back)


@form_page
@book_view
def cash_book(request: HttpRequest, book: Book) -> HttpResponse:
    league, form = book.league, forms.CashForm(posted(request))
    if form.attempt(lambda: operations.record(league, **form.cleaned_data, by=request.user)):
        return saved(request, request.path, _recorded(book, form.outcome))
    accounts = _accounts(request, book)
    return money_page(
        request,
        league,
        "cash_book",
        form=form,
        lines=accounts.cash_book[::-1],
        nights=queries.door_takings(accounts.season),
        **_seasons(accounts),
    )


@form_page
@book_view
def door(request: HttpRequest, book: Book, cup_id: int) -> HttpResponse:
    """A competition night's entry money."""
    league = book.league
    cups = Cup.objects.filter(competition__season__league=league)
    cup = get_object_or_404(cups, pk=cup_id)
    takings = queries.takings_of(cup)
    form = forms.DoorForm(posted(request), initial={"players": takings.players or None})

    def take() -> Line:
        players, each = form.cleaned_data["players"], form.cleaned_data["amount"]
        return operations.record(
            league,
            Line.Kind.DOOR,
            players * each,
            method=Line.Method.CASH,
            title=f"Entry money: {cup}",
            note=f"{players} at {book.written(each)} each",
            competition=cup.competition,
            token=form.cleaned_data["token"],
            by=request.user,
        )

    if form.attempt(take):
        return saved(request, _address("money-lines", league), _recorded(book, form.outcome))
    return money_page(request, league, "door", takings=takings, form=form)


# Meetings.


@form_page
@book_view
def meetings(request: HttpRequest, book: Book) -> HttpResponse:
    league = book.league
    form = forms.MeetingForm(posted(request), initial={"date": league.today()})
    if form.attempt(lambda: operations.add_meeting(league, **form.cleaned_data, by=request.user)):
        return redirect("money-register", league.slug, form.outcome.pk)
    held = league.meetings.filter(kind=Meeting.Kind.MEETING).annotate(marks=Count("attendances"))
    return money_page(request, league, "meetings", meetings=held.order_by("-date"), form=form)


@form_page
@book_view
def register(request: HttpRequest, book: Book, meeting_id: int) -> HttpResponse:
    league, by = book.league, request.user
    meeting = get_object_or_404(league.meetings, pk=meeting_id)
    marks = dict(meeting.attendances.values_list("team", "mark"))
    teams = queries.teams_expected(meeting)
    if "rest" in request.POST:
        rest = {team: Mark.ABSENT for team in teams if team.pk not in marks}
        operations.mark_register(meeting, rest, by=by)
        return saved(request, request.path, "The register is complete.")
    refused = {}
    if request.method == "POST":
        team = get_object_or_404(teams, pk=chosen(request.POST, "team"))
        here = f"{request.path}#{payer_key(team)}"
        if "mark" in request.POST:
            operations.mark_register(meeting, {team: request.POST["mark"]}, by=by)
            return redirect(here)
        form = forms.PaymentForm(request.POST)
        if form.attempt(
            lambda: operations.record(
                league, Line.Kind.PAYMENT, **form.cleaned_data, payer=team, by=by
            )
        ):
            if team.pk not in marks and form.outcome.method == Line.Method.CASH:
                operations.mark_register(meeting, {team: Mark.PRESENT}, by=by)
            return redirect(here)
        refused[team] = form
    balances, paid = Accounts(book, current_season(league)).balances, queries.paid_today(league)
    rows = [
        {
            "statement": balances.get(team) or Statement(book, team, 0, []),
            "marked": marks.get(team.pk),
            "paid": paid.get(team.pk, 0),
            "token": uuid.uuid4(),
            "refused": refused.get(team),
        }
        for team in teams
    ]
    return money_page(
        request,
        league,
        "register",
        meeting=meeting,
        rows=rows,
        marks=Mark.choices,
        unmarked=len(teams) - len(marks),
        taken=sum(paid.get(team.pk, 0) for team in teams),
        refused=next(iter(refused.values()), None),  # which gives the page its status
    )


# The end of the season.


@form_page
@book_view
def prizes(request: HttpRequest, book: Book) -> HttpResponse:
    league, by = book.league, request.user
    season = _season(request, league)
    if "credit" in request.POST:
        operations.credit_prizes(season, request.POST["credit"], by=by)
        return saved(request, _address("money", league), "The prizes are credited to the winners.")
    lists = prize_lists(season)
    form = forms.PrizesForm(posted(request), lists)
    if form.attempt(
        lambda: operations.set_prizes(
            season, {(e.competition, e.table_key): form.cleaned_data[e.key] for e in lists}, by=by
        )
    ):
        return saved(request, request.get_full_path())
    changes = prize_changes(season, lists)
    return money_page(
        request,
        league,
        "prizes",
        shown=season,
        seasons=league.seasons.all(),
        lists=[each for each in lists if each.amounts],
        version=operations.prizes_version(changes) if changes else "",
        form=form,
    )


@require_safe
@book_view
def balance_sheet(request: HttpRequest, book: Book) -> HttpResponse:
    accounts = _accounts(request, book)
    return money_page(
        request,
        book.league,
        "balance_sheet",
        leads_to=_address("money", book.league),
        unsettled=[each for each in accounts.balances.values() if each.balance],
        **_seasons(accounts),
    )


@require_safe
@book_view
def download(request: HttpRequest, book: Book) -> HttpResponse:
    response = HttpResponse(spreadsheet.spreadsheet(book), content_type=spreadsheet.CONTENT_TYPE)
    name = f"{book.league.slug}-money.xlsx"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response
