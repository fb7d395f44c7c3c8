"""The pages for downloading a league's file and starting a league from one."""

import tempfile
from contextlib import suppress

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import Error
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.clubs.decorators import form_page, office_page, secretary_view
from league.clubs.models import League
from league.clubs.permissions import may_start_league
from league.common.errors import Refusal
from league.common.forms import OperationForm
from league.common.names import NAME_LENGTH
from league.transfer.archive import MB
from league.transfer.league_file import NameTaken, download_league, load_league, put_off_reminder

LARGEST_UPLOAD_MB = 60
TOO_BIG = f"Over {LARGEST_UPLOAD_MB} MB? Send it to whoever hosts this site, who can load it."


class LoadForm(OperationForm):
    file = forms.FileField(
        label="The league’s file", help_text=TOO_BIG, widget=forms.FileInput({"accept": ".zip"})
    )
    name = forms.CharField(
        label="New name for the league",
        help_text="Leave this empty to keep its name.",
        max_length=NAME_LENGTH,
        required=False,
    )

    def clean_file(self) -> object:
        file = self.cleaned_data["file"]
        if file.size > LARGEST_UPLOAD_MB * MB:
            raise forms.ValidationError(f"That file is over {LARGEST_UPLOAD_MB} MB.")
        return file

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, NameTaken):
            self.add_error("name", f"{refusal} Then choose the file again.")
        else:
            self.add_error("file", str(refusal))


@require_safe
@secretary_view
def league_file(request: HttpRequest, league: League) -> HttpResponse:
    return office_page(request, league, "transfer/league_file.html", seasons=league.seasons.all())


@require_safe
@secretary_view
def download(request: HttpRequest, league: League) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    download_league(league, file, by=request.user)
    with suppress(Error, OSError):  # a site that cannot save is when a copy is most wanted
        put_off_reminder(league, by=request.user)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{league.slug}-{league.today()}.zip")


@require_POST
@secretary_view
def not_now(request: HttpRequest, league: League) -> HttpResponse:
    put_off_reminder(league, by=request.user)
    return redirect("office", league.slug)


@form_page
@never_cache
@login_required(redirect_field_name=None)
def load(request: HttpRequest) -> HttpResponse:
    if not may_start_league(request.user):
        return redirect("my-home")
    form = LoadForm(request.POST, request.FILES) if request.method == "POST" else LoadForm()
    if form.attempt(lambda: load_league(**form.cleaned_data, by=request.user)):
        return office_page(request, form.outcome, "transfer/loaded.html")
    return render(request, "transfer/load.html", {"form": form}, status=form.status)
