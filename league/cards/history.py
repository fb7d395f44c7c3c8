"""Everything that was entered on a card or said of it, in order."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Prefetch
from django.urls import reverse

from league.access.models import Account
from league.cards import stated
from league.cards.logs import Version, log_of, words_of
from league.cards.models import Card, Fate, Signature, line_ups
from league.play import log
from league.play.models import Entry
from league.play.sheet import ScoreSheet


@dataclass(frozen=True)
class Change:
    at: dt.datetime
    author: Account | None
    words: str
    mend_at: str | None = None  # the page on which it can be changed
    can_put_back: bool = True


def history_of(card: Card) -> list[Change]:
    """The newest first. A rewrite stands for all the entries that it made."""
    rewrites = list(card.rewrites.select_related("author", "other"))
    entered = [
        change
        for change in (*_typed_scores(card), *_game_entries(card), *_namings(card))
        if not any(each.began_at <= change.at <= each.created_at for each in rewrites)
    ]
    rewritten = [Change(each.began_at, each.author, str(each)) for each in rewrites]
    said = [
        Change(each.created_at, each.author, signature_words(card, each), can_put_back=False)
        for each in card.signatures.select_related("author")
    ]
    changes = [*entered, *rewritten, *_passed_over(card), *said]
    return sorted(changes, key=lambda change: change.at)[::-1]


def signature_words(card: Card, signature: Signature) -> str:
    who = "The secretary" if signature.side is None else card.match.sides[signature.side]
    words = f"{who} {signature.get_kind_display()}"
    if signature.signed_by:
        words += f", signed by {signature.signed_by} on the other side’s phone"
    if signature.claim and signature.claim["sections"]:
        sections = card.match.rulebook.format.sections
        words += f", and make it {stated.words(signature.claim, sections)}"
    return f"{words}: “{signature.note}”" if signature.note else f"{words}."


def _typed_scores(card: Card) -> Iterator[Change]:
    sections = card.match.rulebook.format.sections
    entries = list(card.entries.select_related("author"))
    latest = list(log.standing(entries))[-1:]
    for entry in entries:
        taken_back = entry.payload["type"] in ("undo", "correct")
        words = "undone" if taken_back else stated.words(entry.payload, sections)
        page = reverse("card-score", args=[card.pk]) if entry.id in latest else None
        yield Change(entry.created_at, entry.author, f"Match score: {words}.", page)


def _game_entries(card: Card) -> Iterator[Change]:
    for line in card.games.select_related("game").prefetch_related(
        line_ups(), Prefetch("game__entries", Entry.objects.select_related("author"))
    ):
        sheet = ScoreSheet(line.game, line.names_by_seat())
        for entry, words in sheet.history():
            page = f"{line.get_absolute_url()}?fix={entry.id}" if entry.id in sheet.lines else None
            yield Change(entry.created_at, entry.author, f"{line}: {words}.", page)


def _namings(card: Card) -> Iterator[Change]:
    for naming in card.namings.exclude(fate=Fate.AGREED).select_related(
        "author", "player", "replaced"
    ):
        team, taken = card.match.sides[naming.side], naming.fate == Fate.TAKEN
        words = f"{naming} for {team}"
        if not taken:
            words += " (from a phone that disagreed)"
        elif naming.replaced:
            words += f", in place of {naming.replaced}"
        yield Change(naming.created_at, naming.author, f"{words}.", can_put_back=taken)


def _passed_over(card: Card) -> Iterator[Change]:
    asides = list(card.asides.select_related("line__game", "author"))
    for aside in asides:
        if aside.fate in (Fate.HELD, Fate.DROPPED):
            version = Version.up_to(aside.id, log_of(card, aside.line), asides)
            said = (
                "Undo"
                if aside.payload == log.UNDO
                else "".join(words_of(card, aside.line, version.entries)[-1:])
            )
            words = f"{aside.line or 'Match score'}: {said} (from a phone that disagreed)."
            yield Change(aside.created_at, aside.author, words, can_put_back=False)
