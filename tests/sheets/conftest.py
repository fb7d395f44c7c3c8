import csv

import pytest
from django.apps import apps
from django.core.management import CommandError

from league.fixtures.models import Match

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
        before = self.everything()
        with pytest.raises(CommandError) as refusal:
            self.imports(content, *flags)
        assert self.everything() == before
        return str(refusal.value)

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

    def everything(self):
        models = (model for model in apps.get_models() if model.__module__.startswith("league."))
        return {model: list(model.objects.order_by("pk").values()) for model in models}


@pytest.fixture
def secretary(command, tmp_path):
    return Secretary(command, tmp_path)
