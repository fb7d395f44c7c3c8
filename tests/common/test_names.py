"""Control characters and their kind are kept out of names, and like names are noticed."""

import io
import sys
import unicodedata
from importlib import import_module

import pytest
from django import forms
from django.apps import apps
from django.urls import reverse
from icalendar import Calendar
from openpyxl import load_workbook

from league.access.actors import HOST
from league.common.errors import Refusal
from league.common.forms import OperationForm
from league.common.names import alike, checked_name, clean_text, name_key, tidy
from league.play.models import Game
from league.seasons.models import Adjustment
from league.seasons.operations import adjust_points
from league.tables.operations import give_adjustment
from tests.builders import signed_in, words

NASTY = "\x1b\x07\u202e\uffff"
ENGLAND = "🏴\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"


def test_no_control_override_or_non_character_in_all_of_unicode_survives():
    kept = set(clean_text("".join(map(chr, range(sys.maxunicode + 1)))))
    assert {c for c in kept if unicodedata.category(c) in ("Cc", "Cs")} == set("\t\r\n")
    turning = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    assert not [c for c in kept if unicodedata.bidirectional(c) in turning]
    assert not [c for c in kept if ord(c) & 0xFFFE == 0xFFFE or "\ufdd0" <= c <= "\ufdef"]


@pytest.mark.parametrize(
    "name",
    [
        "Zoë O’Neill",
        "علی\u200cرضا",
        "ലക്ഷ്മണന്\u200d",
        "Lads 👨\u200d👨\u200d👦",
        "❤️\u200d🔥",
        ENGLAND,
    ],
)
def test_a_real_name_keeps_its_joiners_and_flags(name):
    assert tidy(name) == name


@pytest.mark.parametrize(
    "typed",
    ["Red\0 Lion", "Red \ud83d Lion", "\u200dRed L\u200cion", "Red\vLion", "Red Lion\U000e0067"],
    ids=ascii,
)
def test_what_cannot_be_seen_does_not_make_another_name(typed):
    assert tidy(typed) == "Red Lion"


def test_a_persian_name_is_the_same_with_or_without_its_joiner():
    assert name_key("علی\u200cرضا") == name_key("علیرضا")


def test_a_name_with_nothing_to_see_is_no_name():
    with pytest.raises(Refusal, match="needs a name"):
        checked_name(NASTY, "team")


def test_a_form_cleans_its_text_before_checking_it_but_leaves_a_password_alone():
    class Form(OperationForm):
        note = forms.CharField(max_length=5)
        name = forms.CharField()
        secret = forms.CharField(widget=forms.PasswordInput)

    form = Form({"note": f"a\tb{NASTY}\0\nc", "name": NASTY, "secret": "a\u200bb"})
    assert list(form.errors) == ["name"]
    assert form.cleaned_data == {"note": "a\tb\nc", "secret": "a\u200bb"}


def typed_in(night, team):
    data = {"name": f"Red {NASTY} Dragon", "division": night.division.pk, "pub": team.pub_id}
    address = reverse("edit-team", args=[night.league.slug, team.slug])
    assert signed_in(night.secretary).post(address, data | {"save": ""}).status_code == 302
    give_adjustment(night.match.home, -2, f"Late{NASTY} card", "*", by=HOST)


def already_stored(night, team):
    night.league.teams.filter(pk=team.pk).update(name=f"Red {NASTY} Dragon")
    adjust_points(night.match.home, -2, "Late card", by=HOST)
    Adjustment.objects.update(reason=f"Late{NASTY} card")
    night.winners(0)
    Game.objects.update(sides=[f"Red{NASTY} Dragon", "Crown B"])
    import_module("league.clubs.migrations.0003_stored_rows").clean_stored_text(apps, None)
    assert night.line(1).game.sides == ["Red Dragon", "Crown B"]


@pytest.mark.parametrize("arrive", [typed_in, already_stored])
def test_the_workbook_calendar_table_and_command_get_clean_text(night, client, command, arrive):
    arrive(night, night.match.home.team)
    season = [night.league.slug, night.season.slug]

    book = load_workbook(
        io.BytesIO(client.get(reverse("download-workbook", args=season)).getvalue())
    )
    cells = {cell for sheet in book for row in sheet.values for cell in row}
    assert {"Red Dragon", "Late card"} <= cells
    calendar = Calendar.from_ical(client.get(reverse("season-calendar", args=season)).content)
    assert "Red Dragon v Crown B" in calendar.events[0]["summary"]
    page = words(client.get(night.season.get_absolute_url(), follow=True))
    printed = command("standings", "--league", night.league.slug, "--season", night.season.slug)[0]
    for text in (page, printed):
        assert "Red Dragon" in text
        assert not set(NASTY) & set(text)
    assert "Late card" in page


@pytest.mark.parametrize(
    "other", ["Robert Beech", "B. Beech", "Bob B", "Bob Beach", "bob", "Beech, Bob", "BobBeech"]
)
def test_a_nickname_initial_or_misspelling_is_alike_either_way_round(other):
    assert alike("Bob Beech", other)
    assert alike(other, "Bob Beech")


@pytest.mark.parametrize("other", ["Sue Beech", "Bob Holly", "Ann", "?"])
def test_sharing_only_part_of_a_name_or_none_is_not_alike(other):
    assert not alike("Bob Beech", other)
