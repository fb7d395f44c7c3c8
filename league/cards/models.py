"""A card, and all that is on it: games, line-ups, entries, signatures, scores and photos."""

import datetime as dt
import hashlib
import json
import uuid
from typing import Any, Self

from django.core.signing import BadSignature, Signer
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from league.access.actors import Actor
from league.access.models import Account
from league.clubs.models import Player, Pub, Team
from league.common.errors import Refusal
from league.common.names import NAME_LENGTH
from league.common.tokens import new_token
from league.fixtures.models import Match
from league.play.log import Conflict, LogEntry
from league.play.models import Game
from league.seasons.models import Entrant

NOTE_LENGTH = 300
MOST_SIGNATURES = 500  # by captains, on one card
MOST_REWRITES = 200
MOST_NAMINGS = 3000
IMPORTED = "Imported from a spreadsheet."  # the reason on the secretary's signature


class Side(models.IntegerChoices):
    HOME = 0
    AWAY = 1


class CardStatus(models.TextChoices):
    """How far a sent card has been agreed. It counts in the table whichever it is."""

    PROVISIONAL = "provisional"
    CONFIRMED = "confirmed"
    DISPUTED = "disputed"
    SETTLED = "settled"


class Absent(models.TextChoices):
    """Who did not turn up. They lose whatever the score, and no player's average counts it."""

    HOME = "home"
    AWAY = "away"
    BOTH = "both"


class Card(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="card")
    token = models.CharField(max_length=16, default=new_token, editable=False)
    sent_at = models.DateTimeField(null=True, blank=True)
    sent_by = models.ForeignKey(Account, models.SET_NULL, null=True, blank=True, related_name="+")
    sent_for = models.PositiveSmallIntegerField(choices=Side, null=True, blank=True)
    status = models.CharField(max_length=12, choices=CardStatus, blank=True)
    answer_by = models.DateField(null=True, blank=True)  # see `replacements.pause_deadline`
    played_on = models.DateField(null=True, blank=True, help_text="If not the match's own date.")
    moved_from = models.JSONField(null=True, blank=True, help_text="The match's dates till then.")
    played_at = models.ForeignKey(
        Pub,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="A former pub, kept in case emptying the card is undone.",
    )

    # Rebuilt, with the card's scores, after every change.
    started = models.BooleanField(default=False)
    flagged = models.BooleanField(default=False, help_text="A person should look at it.")
    forfeited = models.BooleanField(default=False, help_text="Played, but lost as a walkover is.")
    line_ups_passed = models.BooleanField(default=False, help_text="Sent, and broke no rule.")

    # Cleared, inside `lock_card`, by a change that cannot have altered those.
    needs_adding_up = True
    # Whoever holds its lock, if they may write to it and not just hand in what was waiting.
    writer: Actor | None = None

    def __str__(self) -> str:
        return f"Card for {self.match}"

    def get_absolute_url(self) -> str:
        return reverse("card", args=[self.pk])

    def unsend(self) -> None:
        self.sent_at = self.sent_by = self.sent_for = None
        self.status = ""

    def status_on(self, today: dt.date) -> str:
        """The status as at this day. A card that nobody answered by its deadline is confirmed."""
        unanswered = self.answer_by is not None and self.answer_by < today
        if self.status == CardStatus.PROVISIONAL and unanswered:
            return CardStatus.CONFIRMED
        return self.status


def require_room(rows: models.QuerySet[Any], most: int) -> None:
    """Refuse a change once a card's history has `most` such rows."""
    if rows.count() >= most:
        raise Refusal(f"That was not saved: this card has had {most} such changes, the limit.")


class Signature(models.Model):
    """What one side, or with no side the secretary, said of a card. Never deleted."""

    class Kind(models.TextChoices):
        SENT = "sent", "sent the card"
        CHANGED = "changed", "changed the card after sending it"
        CONFIRMED = "confirmed", "confirmed the card"
        DISPUTED = "disputed", "disputed the card"
        MATCHED = "matched", "agreed to the other side’s score"
        WITHDRAWN = "withdrawn", "withdrew their dispute"
        SETTLED = "settled", "settled the card"
        RESTORED = "restored", "put the card back as it had been signed"

    card = models.ForeignKey(Card, models.CASCADE, related_name="signatures")
    kind = models.CharField(max_length=10, choices=Kind)
    side = models.PositiveSmallIntegerField(choices=Side, null=True, blank=True)
    author = models.ForeignKey(Account, models.SET_NULL, null=True, blank=True, related_name="+")
    signed_by = models.CharField(max_length=NAME_LENGTH, blank=True)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    claim = models.JSONField(null=True, blank=True, help_text="A disputing side's own score.")
    before = models.JSONField(null=True, blank=True, help_text="The confirmed card, if changed.")
    cancelled = models.BooleanField(default=False, help_text="It is only history now.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.card}: {self.kind}"


class CardGame(models.Model):
    """One line of the card, copied from the season's format when the card is first opened."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="games")
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()
    section = models.SlugField()
    title = models.CharField(max_length=NAME_LENGTH)
    seats = models.PositiveSmallIntegerField(help_text="Players to name on each side.")
    worth = models.PositiveSmallIntegerField()
    skipped = models.JSONField(default=list, blank=True, help_text="Each side and seat left empty.")
    hidden = models.BooleanField(default=False, help_text="Its line-ups are secret as yet.")

    # The sides and seats that `secrecy.mask` has kept from whoever is looking, once it has run.
    unseen: frozenset[tuple[int, int]] | None = None

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["card", "number"], name="card_game_order")]

    def __str__(self) -> str:
        return f"Game {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("card-game", args=[self.card_id, self.number])

    @property
    def fingerprint(self) -> str:
        """A digest of the game's terms. An entry carries it, in case they change while it waits."""
        game = self.game
        terms = json.dumps([self.section, self.seats, game.rules, game.best_of], sort_keys=True)
        return hashlib.sha256(terms.encode()).hexdigest()[:8]

    def require_fingerprint(self, seen: str) -> None:
        if seen != self.fingerprint:
            now = f"{self.title.lower()} of {self.game.terms.rules.summary}"
            raise Conflict(f"The league has changed its games. {self} is now {now}.")

    @cached_property  # Django's own: prefetching into any other kind makes a query for each game
    def seated(self) -> list["Appearance"]:
        """Its line-up, as first read. For many games at once, prefetch `line_ups()`."""
        return list(self.appearances.select_related("player")) if self.pk else []

    @property
    def shown(self) -> list["Appearance"]:
        """Those who may be named on a page. Nobody in a hidden game is, until it is masked."""
        return [] if self.hidden and self.unseen is None else self.seated

    @property
    def taken(self) -> set[tuple[int, int]]:
        """The sides and seats that need no more naming: those that are filled or skipped."""
        filled = {(seat.side, seat.seat) for seat in self.seated}
        return filled | {(side, seat) for side, seat in self.skipped} | set(self.unseen or ())

    def player_names(self) -> list[list[str]]:
        """The players' names, by side."""
        return [[seat.label for seat in self.shown if seat.side == side] for side in Side]

    def names_by_seat(self) -> list[list[str]]:
        """By side, with "" for an empty seat. Visits and feats are credited by seat."""
        names = {(seat.side, seat.seat): seat.label for seat in self.shown}
        return [[names.get((side, seat), "") for seat in range(self.seats)] for side in Side]


def delete_games(cards: models.QuerySet[Card]) -> None:
    """Delete these cards' games, which do not cascade. The caller checks permission."""
    games = CardGame.objects.filter(card__in=cards).values_list("game", flat=True)
    Game.objects.filter(pk__in=list(games)).delete()


class Appearance(models.Model):
    card_game = models.ForeignKey(CardGame, models.CASCADE, related_name="appearances")
    side = models.PositiveSmallIntegerField(choices=Side)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="appearances")

    class Meta:
        ordering = ["side", "seat"]
        constraints = [
            models.UniqueConstraint(fields=["card_game", "side", "seat"], name="one_to_a_seat"),
            models.UniqueConstraint(fields=["card_game", "player"], name="one_seat_each"),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.card_game}"

    @cached_property
    def label(self) -> str:
        """The player's name, until `queries.tell_apart` finds a namesake."""
        return self.player.name


def line_ups() -> "models.Prefetch[str]":
    return models.Prefetch("appearances", Appearance.objects.select_related("player"), "seated")


class Pick(models.Model):
    """One of tonight's players for a side. They are in the order in which they were picked."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="picks")
    side = models.PositiveSmallIntegerField(choices=Side)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    own = models.BooleanField(help_text="By that side. The opponents keep a list apart.")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["card", "side", "own", "player"], name="picked_once")
        ]

    def __str__(self) -> str:
        return f"{self.player} for {self.card}"


class CardEntry(LogEntry):
    """The log of scores stated for the whole match. The latest stands."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="entries")

    class Meta(LogEntry.Meta):
        verbose_name_plural = "card entries"
        constraints = [models.UniqueConstraint(fields=["card", "number"], name="card_log_order")]


class Fate(models.TextChoices):
    """What became of something entered on a phone that was behind the card."""

    TAKEN = "taken"
    AGREED = "agreed"  # the card said so already
    HELD = "held"  # for a person to choose
    DROPPED = "dropped"


class Aside(LogEntry):
    """An entry that did not follow the latest in its log: a game's, or with none the card's.

    The entries that it follows, back into that log, are its sender's version.
    """

    card = models.ForeignKey(Card, models.CASCADE, related_name="asides")
    line = models.ForeignKey(CardGame, models.CASCADE, null=True, blank=True, related_name="+")
    fate = models.CharField(max_length=8, choices=Fate)


class Naming(models.Model):
    """One change to a line-up. With no player, the place was emptied."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    card = models.ForeignKey(Card, models.CASCADE, related_name="namings")
    side = models.PositiveSmallIntegerField(choices=Side)
    game = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    replaced = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    fate = models.CharField(max_length=8, choices=Fate, default=Fate.TAKEN)
    author = models.ForeignKey(Account, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return f"Game {self.game}: {self.player or 'nobody'}"


class Rewrite(models.Model):
    """One step that changed much of a card. It made every entry since `began_at`."""

    class Kind(models.TextChoices):
        DRAWN = "drawn", "The order was drawn at random"
        CLEARED = "cleared", "The card was cleared"
        MOVED_OUT = "moved-out", "The card was moved to"
        MOVED_IN = "moved-in", "The card was moved here from"
        PUT_BACK = "put-back", "The card was put back as it had been"
        FORFEIT = "forfeit", "A forfeit was recorded"
        UNFORFEIT = "unforfeit", "A forfeit was undone"

    card = models.ForeignKey(Card, models.CASCADE, related_name="rewrites")
    kind = models.CharField(max_length=10, choices=Kind)
    side = models.PositiveSmallIntegerField(choices=Side, null=True, blank=True)
    other = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="+")
    author = models.ForeignKey(Account, models.SET_NULL, null=True, blank=True, related_name="+")
    began_at = models.DateTimeField()
    signed = models.JSONField(null=True, blank=True, help_text="How the card was signed before.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        whose = "" if self.side is None else f" for {self.card.match.sides[self.side]}"
        return f"{self.get_kind_display()}{whose}{f' {self.other}' if self.other else ''}."

    @property
    def empties(self) -> bool:
        return self.kind in (self.Kind.CLEARED, self.Kind.MOVED_OUT)


class Replacement(models.Model):
    """Tells one side that someone has replaced what was entered, until they acknowledge it.

    It points at a naming, a rewrite, an entry that was passed over, or a place in a log: a game's
    or, with no `line`, the card's own.
    """

    card = models.ForeignKey(Card, models.CASCADE, related_name="replacements")
    side = models.PositiveSmallIntegerField(choices=Side, help_text="Who is told.")
    author = models.ForeignKey(Account, models.SET_NULL, null=True, blank=True, related_name="+")
    naming = models.ForeignKey(Naming, models.CASCADE, null=True, blank=True, related_name="+")
    rewrite = models.ForeignKey(Rewrite, models.CASCADE, null=True, blank=True, related_name="+")
    aside = models.ForeignKey(Aside, models.CASCADE, null=True, blank=True, related_name="+")
    line = models.ForeignKey(CardGame, models.CASCADE, null=True, blank=True, related_name="+")
    entries_before = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"A change to {self.card}"


class Score(models.Model):
    """A section's result as the tables count it: there only while it is finished and sent."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="scores")
    section = models.SlugField()
    home = models.PositiveSmallIntegerField()
    away = models.PositiveSmallIntegerField()
    legs = models.JSONField(null=True)
    feats = models.JSONField(default=list)
    absent = models.CharField(max_length=4, choices=Absent, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["card", "section"], name="one_score_each")]

    def __str__(self) -> str:
        return f"{self.home}–{self.away}"


class PlayerGame(models.Model):
    """What one player did in one game that counts, stored so that the database can add them up.

    In pairs, a hand counts for both partners.
    """

    card = models.ForeignKey(Card, models.CASCADE, related_name="player_games")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    partner = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    discipline = models.TextField()
    size = models.PositiveSmallIntegerField(help_text="Players a side.")

    won = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    legs = models.PositiveIntegerField(default=0, help_text="Won, and not given as a start.")

    maximums = models.PositiveIntegerField(default=0)
    ton_forties = models.PositiveIntegerField(default=0, help_text="Visits of 140 to 179.")
    tons = models.PositiveIntegerField(default=0, help_text="Visits of 100 to 139.")
    high_finishes = models.PositiveIntegerField(default=0, help_text="Of 100 or more.")
    best_finish = models.PositiveIntegerField(default=0)
    chalked_games = models.PositiveIntegerField(default=0, help_text="1 if the next two are known.")
    scored = models.PositiveIntegerField(default=0)
    darts = models.PositiveIntegerField(default=0)

    games_with_hands = models.PositiveIntegerField(default=0, help_text="Likewise.")
    chip_outs = models.PositiveIntegerField(default=0)
    blocks_won = models.PositiveIntegerField(default=0)
    pegged_games = models.PositiveIntegerField(default=0, help_text="1 if the rest are known.")
    pegged_hands = models.PositiveIntegerField(default=0)
    pegs = models.PositiveIntegerField(default=0)
    eights = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=[
                    *("entrant", "discipline", "player", "size", "partner"),
                    # So that the usual trophies are added up from the index alone.
                    *("card", "won", "maximums", "best_finish", "eights"),
                ],
                name="player_totals",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.card}"


class Photo(models.Model):
    card = models.ForeignKey(Card, models.CASCADE, related_name="photos")
    jpeg = models.BinaryField()
    author = models.ForeignKey(Account, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Photo of {self.card}"


# The code that lets a teammate or a marker score one match, for one night.


def _signer() -> Signer:
    return Signer(salt="marker-code", sep=".")


class MarkerCodeQuerySet(models.QuerySet["MarkerCode"]):
    def trusted(self) -> Self:
        """The codes whose maker's own link has not been revoked."""
        return self.filter(Q(made_by=None) | Q(made_by__is_active=True))

    def in_force(self) -> Self:
        return self.trusted().filter(expires_at__gt=timezone.now())

    def with_secret(self, secret: str) -> Self:
        try:
            return self.filter(token=_signer().unsign(secret))
        except BadSignature:
            return self.none()


class MarkerCode(models.Model):
    """Its secret is the token signed with the site's key, and is not stored. So a captain can
    show it again all night, and yet a copy of the database lets nobody in."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="marker_code")
    token = models.CharField(max_length=16, unique=True, default=new_token, editable=False)
    made_by = models.ForeignKey(Account, models.CASCADE, null=True, blank=True, related_name="+")
    expires_at = models.DateTimeField()
    markers = models.ManyToManyField(Account, blank=True, related_name="marker_codes")

    objects = MarkerCodeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Marker's code for {self.match}"

    def get_absolute_url(self) -> str:
        return reverse("mark", args=[_signer().sign(self.token)])


# Who can play.


class Answer(models.Model):
    """Whether a player can play in a match. Only their own team ever sees it."""

    class Reply(models.TextChoices):
        YES = "yes"
        NO = "no"
        MAYBE = "maybe"

    match = models.ForeignKey(Match, models.CASCADE, related_name="answers")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    reply = models.CharField(max_length=5, choices=Reply)
    night = models.DateField(help_text="The match's date when they answered. A new one asks again.")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["match", "team", "player"], name="one_answer_each")
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.reply}"


class SquadLink(models.Model):
    """Lets a team's players say whether they can play. Like a marker's code, it is signed."""

    team = models.OneToOneField(Team, models.CASCADE, related_name="squad_link")
    token = models.CharField(max_length=16, unique=True, default=new_token, editable=False)
    made_by = models.ForeignKey(Account, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Who can play for {self.team}?"
