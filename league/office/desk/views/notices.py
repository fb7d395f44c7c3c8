import datetime as dt
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from league.clubs.guard import office_page
from league.common.forms import OperationForm
from league.fixtures.forms import DayField
from league.office.desk.notices import put_up_notice, set_taken_down
from league.seasons.guard import season_view
from league.seasons.models import Season
from league.tables.models import NOTICE_LENGTH, Notice


class LinesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and then sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NoticeForm(OperationForm):
    refusal_field = "text"

    text = LinesField(
        label="What should everyone know?",
        max_length=NOTICE_LENGTH,
        widget=forms.Textarea(attrs={"rows": 4, "class": "prose"}),
        error_messages={"required": "Write the notice first."},
    )
    last_day = DayField(
        label="Show it until",
        help_text="Leave this empty to keep it up until you take it down.",
        required=False,
    )

    def __init__(self, notice: Notice, data: Mapping[str, Any] | None) -> None:
        super().__init__(data, initial={"text": notice.text, "last_day": notice.last_day})
        self.today = notice.league.today()

    def clean_last_day(self) -> dt.date | None:
        day: dt.date | None = self.cleaned_data["last_day"]
        if day and day < self.today:
            raise forms.ValidationError("That day has passed, so nobody would see the notice.")
        return day


@season_view
def notices(request: HttpRequest, season: Season, notice_id: int | None = None) -> HttpResponse:
    league = season.league
    board = league.notices.all()
    notice = Notice(league=league) if notice_id is None else get_object_or_404(board, pk=notice_id)
    form = NoticeForm(notice, request.POST or None)
    if form.attempt(lambda: put_up_notice(notice, **form.cleaned_data, by=request.user)):
        return redirect("notices", league.slug)
    up, down = ([each for each in board if each.is_up == wanted] for wanted in (True, False))
    return office_page(
        request,
        season.league,
        "office/desk/notices.html",
        form=form,
        editing=notice.pk,
        up=up,
        down=down,
    )


@require_POST
@season_view
def pin(request: HttpRequest, season: Season, notice_id: int) -> HttpResponse:
    notice = get_object_or_404(season.league.notices, pk=notice_id)
    set_taken_down(notice, "down" in request.POST, by=request.user)
    return redirect("notices", season.league.slug)
