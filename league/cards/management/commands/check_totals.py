"""The `check_totals` command, which checks stored totals against the entries."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.management import CommandParser
from django.db import models, transaction

from league.cards import audit
from league.cards.models import Card
from league.common.commands import ChipoutCommand
from league.common.errors import Refusal
from league.scorer.models import TableGame
from scoring.words import counted

Owner = TypeVar("Owner", Card, TableGame)


class Command(ChipoutCommand):
    help = "Check every stored game, leg, hand and score against a rebuild from the entries."
    only_reads = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--mend", action="store_true", help="store the rebuilt totals")

    def handle(self, *args: Any, mend: bool, **options: Any) -> None:
        self.mending, self.wrong, self.mended = mend, 0, 0
        cards = Card.objects.select_related("match__competition__season__league")
        checked = (
            counted(self._check(cards, audit.card_faults, audit.mend_card), "card"),
            counted(
                self._check(
                    TableGame.objects.all(), audit.table_game_faults, audit.mend_table_game
                ),
                "other game",
            ),
        )
        self.stdout.write(f"Checked {' and '.join(checked)}.")
        if left := self.wrong - self.mended:
            advice = "Restore a backup." if mend else "Nothing was changed: --mend rebuilds them."
            raise Refusal(f"The totals of {left} differ from the entries. {advice}")
        self.stdout.write(f"Mended {self.mended}." if self.mended else "Every total is right.")

    def _check(
        self,
        owners: models.QuerySet[Owner],
        faults_of: Callable[[Owner], list[str]],
        mend: Callable[[Owner], None],
    ) -> int:
        keys = list(owners.order_by("pk").values_list("pk", flat=True))
        for key in keys:
            if not any(map(faults_of, owners.filter(pk=key))):
                continue
            # An entry that arrived between two reads looks like a fault: look again, holding it.
            with transaction.atomic():
                for card in owners.filter(pk=key):
                    if isinstance(card, Card):
                        card.match.league.lock()
                for owner in owners.select_for_update(of=("self",)).filter(pk=key):
                    self._report(owner, faults_of(owner), mend)
        return len(keys)

    def _report(self, owner: Owner, faults: list[str], mend: Callable[[Owner], None]) -> None:
        if not faults:
            return
        self.wrong += 1
        self.stdout.write("\n  ".join([_heading(owner), *faults]))
        if not self.mending:
            return
        try:
            with transaction.atomic():
                mend(owner)
            self.mended += 1
        except Refusal as refusal:
            self.stdout.write(f"  Not mended. {refusal}")


def _heading(owner: Card | TableGame) -> str:
    if isinstance(owner, TableGame):
        return f"{owner}, outside any league:"
    return f"{owner.match.league}, {owner.match.season}, {owner.match}:"
