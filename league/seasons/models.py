"""Seasons, competitions, entrants, squads, handicaps, and points that no match gave."""

import datetime as dt
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse

from league.clubs.models import League, Player, Pub, Team, Weekday, validate_time_zone
from league.common.errors import Refusal
from league.common.names import NAME_LENGTH, SLUG_LENGTH
from league.seasons.rulebook import Rulebook, Table

REASON_LENGTH = 200


class Season(models.Model):
    """A league's first season, in their default order, is its current one."""

    class KnockoutsOpenTo(models.TextChoices):
        ANYONE = "", "Anyone"
        PLAYED = "played", "Those who have played in the league"
        SIGNED = "signed", "Those who signed before it began"
        EITHER = "either", "Those who have done either"

    class AveragesBy(models.TextChoices):
        SHARE = "share", "The share of their games that they have won"
        WON = "won", "Games won"
        LEGS = "legs", "Legs won"
        AVERAGE = "average", "Three-dart average, or pegs a hand"

    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=SLUG_LENGTH)
    starts_on = models.DateField()
    closed_on = models.DateField(null=True, blank=True)
    rulebook_data = models.JSONField()
    # The league's, as they were when this season closed.
    final_start_time = models.TimeField(null=True, blank=True)
    final_time_zone = models.CharField(max_length=64, blank=True, validators=[validate_time_zone])

    # Breaking a limit warns the captains and flags the card. It never stops the night.
    signing_closes = models.DateField(null=True, blank=True)
    signing_days_ahead = models.PositiveSmallIntegerField(default=0)
    squad_limit = models.PositiveSmallIntegerField(null=True, blank=True)
    one_team_each = models.BooleanField(default=True)
    most_transfers = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A player.")
    most_borrowed = models.PositiveSmallIntegerField(
        default=0, help_text="In one match, from the other teams of a side's pub."
    )
    knockouts_open_to = models.CharField(max_length=6, choices=KnockoutsOpenTo, blank=True)

    # Of a side's players at `limited_game`, such as doms, `most_shared` may also play `shared_with`
    # (or, if that is empty, any other game) that night, and `fewest_own` must not.
    limited_game = models.CharField(max_length=NAME_LENGTH, blank=True)
    shared_with = models.CharField(max_length=NAME_LENGTH, blank=True)
    most_shared = models.PositiveSmallIntegerField(null=True, blank=True)
    fewest_own = models.PositiveSmallIntegerField(default=0)

    # How a side's order of play is settled.
    random_order = models.BooleanField(default=False)
    opponents_draw = models.BooleanField(default=False, help_text="Each draws the other's pairs.")
    pairs_in_order = models.BooleanField(default=False, help_text="1+2, 3+4, then 1+3, 2+4.")
    unseen_line_ups = models.BooleanField(default=True, help_text="Shown once both are in.")

    games_to_qualify = models.PositiveSmallIntegerField(default=3, help_text="For the averages.")
    averages_by = models.CharField(max_length=8, choices=AveragesBy, default=AveragesBy.SHARE)

    class Meta:
        ordering = ["-starts_on", "-id"]
        constraints = [models.UniqueConstraint(fields=["league", "slug"], name="season_slug")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.league.slug, self.slug])

    @cached_property
    def rulebook(self) -> Rulebook:
        """The league's usual rules. A division may have its own: see `Competition.rulebook`."""
        return Rulebook.from_data(self.rulebook_data)

    def rulebooks(self) -> list[Rulebook]:
        """Its own rules, and then those of each division that has different ones."""
        divisions = self.divisions().filter(rulebook_data__isnull=False)
        return [self.rulebook, *(division.rulebook for division in divisions)]

    @property
    def start_time(self) -> dt.time:
        return self.final_start_time or self.league.start_time

    @property
    def time_zone(self) -> str:
        return self.final_time_zone or self.league.time_zone

    def divisions(self) -> models.QuerySet["Competition"]:
        return self.competitions.filter(kind=Competition.Kind.DIVISION)

    def playing(self) -> models.QuerySet["Entrant"]:
        still_in = Q(withdrawn_on=None, expunged=False)
        return Entrant.objects.filter(still_in, competition__in=self.divisions())

    def teams_with_no_pub(self) -> models.QuerySet[Team]:
        return self.league.teams.filter(entrants__in=self.playing(), pub=None)

    def withdrawn(self) -> models.QuerySet["Entrant"]:
        gone = Q(withdrawn_on__isnull=False) | Q(expunged=True)
        return Entrant.objects.filter(gone, competition__in=self.divisions())

    def require_open(self) -> None:
        if self.closed_on:
            raise Refusal(f"{self} is closed, so nothing in it can change.")


class Competition(models.Model):
    class Kind(models.TextChoices):
        DIVISION = "division"
        CUP = "cup"

    class PlayedBy(models.TextChoices):
        TEAMS = "teams"
        SINGLES = "singles"
        PAIRS = "pairs"

    season = models.ForeignKey(Season, models.CASCADE, related_name="competitions")
    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=SLUG_LENGTH)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.DIVISION)
    promoted = models.PositiveSmallIntegerField(default=0, help_text="How many teams go up.")
    relegated = models.PositiveSmallIntegerField(default=0, help_text="How many teams go down.")
    meetings = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="How often each two teams meet, if that is known."
    )

    one_night = models.BooleanField(
        default=False, help_text="A cup played in one evening. Only its own pages list its ties."
    )

    # The rest are for a division only.
    rulebook_data = models.JSONField(null=True, blank=True, help_text="If not the season's.")
    night = models.PositiveSmallIntegerField(
        choices=Weekday, null=True, blank=True, help_text="If not the league's."
    )
    played_by = models.CharField(max_length=8, choices=PlayedBy, default=PlayedBy.TEAMS)
    venue = models.ForeignKey(
        Pub,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Where a singles or pairs division plays.",
    )
    matches_a_night = models.PositiveSmallIntegerField(
        default=1, help_text="For each player or pair."
    )

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["season", "slug"], name="competition_slug")]

    def __str__(self) -> str:
        return self.name

    @property
    def rulebook(self) -> Rulebook:
        """The card and tables that it plays to: its own, or else the season's."""
        own = self.rulebook_data
        return Rulebook.from_data(own) if own else self.season.rulebook

    def table(self, key: str | None) -> Table:
        """Its table with this key or name, or with none its main one. Refuses any other."""
        return self.rulebook.table(key, self.name if self.rulebook_data else "This season")

    @cached_property
    def starts(self) -> list["Handicap"]:
        """Its handicaps, as first read. A plate has its cup's."""
        ours = Q(competition=self.pk) | Q(competition__cup__plate=self.pk)
        return list(Handicap.objects.filter(ours))

    @property
    def match_night(self) -> int:
        return self.season.league.match_night if self.night is None else self.night

    @property
    def entrant_noun(self) -> str:
        return {"singles": "player", "pairs": "pair"}.get(self.played_by, "team")

    @property
    def of_players(self) -> bool:
        """Whether it is a singles or pairs division, whose entrants are not teams."""
        return self.played_by != self.PlayedBy.TEAMS


class Entrant(models.Model):
    """A team, or one or two players, in one competition."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="entrants")
    team = models.ForeignKey(Team, models.RESTRICT, null=True, blank=True, related_name="entrants")
    player = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    partner = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    expunged = models.BooleanField(default=False, help_text="Its results are kept but not counted.")
    joined_on = models.DateField(null=True, blank=True, help_text="If there were fixtures by then.")
    withdrawn_on = models.DateField(null=True, blank=True)
    final_name = models.CharField(
        max_length=NAME_LENGTH, blank=True, help_text="The team's name when its season closed."
    )
    told_apart_by = models.CharField(
        max_length=100, blank=True, help_text="Such as its team, if another entrant has its name."
    )
    final_pub = models.ForeignKey(Pub, models.RESTRICT, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["competition", "team"], name="team_enters_once"),
            models.CheckConstraint(
                condition=Q(team__isnull=False, player=None, partner=None)
                | Q(team=None, player__isnull=False),
                name="entrant_is_team_or_players",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """Its team's page, or else its first player's."""
        season = self.competition.season
        if self.team:
            return reverse("team", args=[season.league.slug, season.slug, self.team.slug])
        return reverse("player", args=[season.league.slug, self.player_id])

    def had_joined_by(self, date: dt.date | None) -> bool:
        return not (date and self.joined_on and self.joined_on > date)

    @property
    def name(self) -> str:
        if team := self.team:
            return self.final_name or team.name
        names = " & ".join(player.name for player in (self.player, self.partner) if player)
        return self.final_name or (
            f"{names} ({self.told_apart_by})" if self.told_apart_by else names
        )

    @property
    def team_slug(self) -> str:
        return self.team.slug if self.team else ""

    @property
    def has_withdrawn(self) -> bool:
        return self.expunged or self.withdrawn_on is not None

    @property
    def pub(self) -> Pub | None:
        return self.final_pub if self.final_name else self.team.pub if self.team else None

    @cached_property
    def teams(self) -> list[Team]:
        """Those whose captains speak for it: itself, or its players' teams, in their order."""
        if self.team:
            return [self.team]
        signings = Registration.objects.filter(
            season=self.competition.season_id,
            player__in=[self.player_id, self.partner_id],
            left_on=None,
        )
        signed = signings.select_related("team").order_by("pk")
        in_order = sorted(signed, key=lambda each: each.player_id != self.player_id)
        return list(dict.fromkeys(each.team for each in in_order))


class Registration(models.Model):
    """A player's place in a team's squad for one season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="registrations")
    team = models.ForeignKey(Team, models.CASCADE, related_name="registrations")
    player = models.ForeignKey(Player, models.CASCADE, related_name="registrations")
    signed_on = models.DateField(null=True, blank=True, help_text="Empty if from the start.")
    left_on = models.DateField(null=True, blank=True)
    approved = models.BooleanField(default=True)
    back_on = models.DateField(
        null=True, blank=True, help_text="When they came back, after an approved spell here."
    )
    transfer = models.PositiveSmallIntegerField(
        default=0, help_text="Which of their season's transfers brought them here, if any."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "team", "player"], name="registered_once")
        ]

    def __str__(self) -> str:
        return f"{self.player} for {self.team}"

    def approved_for(self, night: dt.date) -> bool:
        """A return that is not approved casts no doubt on the spell before it."""
        return self.approved or (self.back_on is not None and night < self.back_on)


class Handicap(models.Model):
    """A start that a team, a player or a division's entrants have in one competition's games."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="handicaps")
    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    division = models.ForeignKey(
        Competition, models.CASCADE, null=True, blank=True, related_name="+"
    )
    game = models.CharField(max_length=NAME_LENGTH, help_text="One of its handicap_names.")
    points = models.PositiveSmallIntegerField(default=0, help_text="Or pegs, in every leg.")
    legs = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(team__isnull=False, player=None, division=None)
                | Q(team=None, player__isnull=False, division=None)
                | Q(team=None, player=None, division__isnull=False),
                name="handicap_has_one_holder",
            )
        ]

    def __str__(self) -> str:
        return f"{self.holder}’s start at {self.game}"

    @property
    def holder(self) -> Team | Player | Competition | None:
        return self.team or self.player or self.division


class Adjustment(models.Model):
    """Points given or taken away in one table, and so in any table that adds it."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="adjustments")
    table = models.SlugField()
    points = models.IntegerField()
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    date = models.DateField(null=True, blank=True, help_text="Empty if it counts from the start.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.entrant} {self.points:+}"


class CarriedForward(models.Model):
    """A team's totals in one table, from matches that were played before the league came here."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="carried_forward")
    table = models.SlugField()
    won = models.PositiveSmallIntegerField(default=0)
    drawn = models.PositiveSmallIntegerField(default=0)
    lost = models.PositiveSmallIntegerField(default=0)
    games_for = models.PositiveSmallIntegerField(default=0)
    games_against = models.PositiveSmallIntegerField(default=0)
    points = models.IntegerField(default=0)
    up_to = models.DateField(null=True, blank=True, help_text="It covers matches to this date.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "table"], name="carried_once")]

    def __str__(self) -> str:
        return f"{self.entrant}: {self.points} carried forward"


class PlayOffPlace(models.Model):
    """Where a team came in a play-off among teams that were level in one table."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="play_off_places")
    table = models.SlugField()
    place = models.PositiveSmallIntegerField()
    number = models.PositiveIntegerField(
        default=0, help_text="Shared by the places of one play-off, or 0 if that is not known."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "table"], name="one_play_off")]

    def __str__(self) -> str:
        return f"{self.entrant}: {self.place} in the play-off"
