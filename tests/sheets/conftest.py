import csv
import datetime as dt
import html
import re

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from league.clubs.models import League
from league.fixtures.models import Match
from tests.builders import signed_in, words
from tests.transfer.files import everything

SEASON = ("--league", "Test League", "--season", "2026-27")


class Secretary:
    """Imports sheets into Test League's 2026-27, and looks at what came of them."""

    def __init__(self, command, folder):
        self.command, self.folder = command, folder

    def save(self, content, name="results.csv"):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def imports(self, content, *flags):
        return self.command("import_results", self.save(content), *SEASON, *flags)

    def is_refused(self, content, *flags):
        """The message, once it is certain that nothing was saved."""
        before = everything()
        with pytest.raises(CommandError) as refusal:
            self.imports(content, *flags)
        assert everything() == before
        return str(refusal.value)

    def answer(self, content, asked, answer, *flags):
        """The flag that answers the one question with these words in it."""
        [code] = re.findall(rf"{asked}.*--answer (\w+)=", self.is_refused(content, *flags))
        return f"--answer={code}={answer}"

    def points(self, *flags):
        table, _ = self.command("standings", *SEASON, "--format", "csv", *flags)
        return [(row["team"], int(row["points"])) for row in csv.DictReader(table.splitlines())]

    def matches(self):
        """Each as `Crown v Swan 06/10 6-3`, in the order in which they were added."""
        described = []
        for match in Match.objects.order_by("pk"):
            scores = match.card.scores.order_by("pk") if hasattr(match, "card") else []
            date = [f"{match.date:%d/%m}"] if match.date else []
            described.append(" ".join([str(match), *date, *(f"{s.home}-{s.away}" for s in scores)]))
        return described


@pytest.fixture
def season_over(monkeypatch):
    """The tests' scores are dated up to 2027, and a score on a future date is a question."""
    now = League.now
    monkeypatch.setattr(League, "now", lambda league: now(league) + dt.timedelta(weeks=104))


@pytest.fixture
def secretary(command, tmp_path):
    return Secretary(command, tmp_path)


class Desk:
    """Uses the pages by what is written on them."""

    def __init__(self, night):
        self.client, self.start = (
            signed_in(night.secretary),
            reverse("import", args=["test-league"]),
        )

    def brings(self, content, **more):
        given = {"pasted": content}
        if isinstance(content, bytes):
            given = {"file": SimpleUploadedFile("book.xlsx", content)}
        return self.post(self.start, given | more)

    def post(self, address, data=None):
        self.page = self.client.post(address, data, follow=True)
        self.address = self.page.request["PATH_INFO"]
        return words(self.page)

    def answers(self, label):
        choices = re.findall(r'name="(ask-\w+)" value="([^"]*)"[^>]*> <span>(.*?)<', self.page.text)
        [answer] = [{name: html.unescape(value)} for name, value, said in choices if said == label]
        return self.post(self.address, answer)

    def chooses(self, **answers):
        """Picks from the lists with these labels, and sends the whole form as a browser would."""
        page, data = BeautifulSoup(self.page.text, "html.parser"), {}
        for box in page.select("main select"):
            label = page.find("label", {"for": box["id"]}).text.replace(" ", "_")
            picked = box.find("option", selected=True) or box.option
            data[box["name"]] = answers.pop(label, picked["value"])
        for box in page.select("main input[type=text], main input[type=number]"):
            label = page.find("label", {"for": box["id"]}).text
            data[box["name"]] = answers.pop(label, box.get("value", ""))
        assert not answers
        return self.post(self.address, data)

    def saves(self):
        version = re.search(r'name="version" value="(\w+)"', self.page.text)[1]
        return self.post(self.address, {"version": version})

    def imports(self, content):
        self.brings(content)
        assert "Undo this import" in self.saves()
        return self.address

    def undoes(self, address=None):
        return self.post(f"{address or self.address}undo/")


@pytest.fixture
def desk(night):
    return Desk(night)
