"""A season's list of trophies: the usual ones for its format, and the secretary's changes.

The usual ones are worked out afresh, so they follow new tables, games and cups by themselves. A
stored `Trophy` with the key of a usual one takes its place.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db import transaction

from league.access.actors import Actor
from league.common.errors import Refusal
from league.common.tokens import new_token
from league.seasons.formats import TEAM_SIZES
from league.seasons.models import Competition, Season
from league.seasons.operations import begin_change
from league.seasons.rulebook import Rulebook, Table
from league.tables.averages import MEASURES, measures_of
from league.tables.models import Trophy
from scoring import Rules
from scoring.words import counted

MOST_TROPHIES = 100  # that are stored for one season
USUAL_FEATS = ("180s", "finish", "eights")
Kind = Trophy.Kind


class Cabinet:
    """A season's trophies, with the tables, cups and games that they can be for."""

    def __init__(self, season: Season, competitions: Iterable[Competition] | None = None) -> None:
        self.season = season
        every = list(season.competitions.all() if competitions is None else competitions)
        self.divisions = {c.slug: c for c in every if c.kind == Competition.Kind.DIVISION}
        self.cups = {c.slug: c for c in every if c.kind == Competition.Kind.CUP}

    @cached_property
    def _rulebooks(self) -> list[Rulebook]:
        return [each.rulebook for each in self.divisions.values()] or [self.season.rulebook]

    @cached_property
    def tables(self) -> dict[str, Table]:
        """By key, the main one first."""
        found: dict[str, Table] = {}
        for rulebook in self._rulebooks:
            for table in (rulebook.main_table, *rulebook.tables):
                found.setdefault(table.key, table)
        return found

    @cached_property
    def games(self) -> dict[str, list[Rules]]:
        """By discipline: the ways in which it is played by named players."""
        found: dict[str, list[Rules]] = {}
        for run in (run for each in self._rulebooks for run in each.format.games if run.players):
            found.setdefault(run.rules.discipline, []).append(run.rules)
        return found

    @cached_property
    def _all(self) -> dict[str, Trophy]:
        usual = {trophy.key: trophy for trophy in self._usual()}
        every = usual | {trophy.key: trophy for trophy in self.season.trophies.all()}
        in_order = sorted(every.values(), key=lambda trophy: Kind.values.index(trophy.kind))
        return {trophy.key: trophy for trophy in in_order if self._has_its_subject(trophy)}

    @property
    def trophies(self) -> list[Trophy]:
        """Tables, then cups, then players."""
        return [trophy for trophy in self._all.values() if not trophy.removed]

    @property
    def removed(self) -> list[Trophy]:
        return [trophy for trophy in self._all.values() if trophy.removed]

    def find(self, key: str) -> Trophy:
        if key not in self._all:
            raise Refusal(f"That trophy is not one of {self.season}’s.")
        return self._all[key]

    def _usual(self) -> Iterator[Trophy]:
        def trophy(kind: str, subject: str, discipline: str = "", **details: Any) -> Trophy:
            key = ":".join(filter(None, (kind, subject, discipline)))
            details |= {"kind": kind, "subject": subject, "discipline": discipline}
            return Trophy(season=self.season, key=key, **details)

        yield from (trophy(Kind.TABLE, key, runner_up=True) for key in self.tables)
        yield from (trophy(Kind.CUP, slug, runner_up=True) for slug in self.cups)
        # In a singles league the table itself says who has won most.
        has_teams = not self.divisions or not all(d.of_players for d in self.divisions.values())
        for discipline, ways in self.games.items():
            if has_teams:
                yield trophy(Kind.PLAYER, "won", discipline)
            possible = {key for rules in ways for key in measures_of(rules)}
            for figure in (each for each in USUAL_FEATS if each in possible):
                yield trophy(Kind.PLAYER, figure, discipline, overall=True)

    def _has_its_subject(self, trophy: Trophy) -> bool:
        """One whose table, cup or division has gone is kept out of sight, in case it returns."""
        subjects: dict[str, Iterable[str]] = {Kind.TABLE: self.tables, Kind.CUP: self.cups}
        known = trophy.subject in subjects.get(trophy.kind, MEASURES)
        return known and trophy.division in ("", *self.divisions)

    def divisions_for(self, trophy: Trophy) -> list[Competition]:
        """Those that each have one of these. A cup's or an overall one has none."""

        def has_one(division: Competition) -> bool:
            if trophy.division:
                return division.slug == trophy.division
            rulebook = division.rulebook
            if trophy.kind == Kind.TABLE:
                return any(table.key == trophy.subject for table in rulebook.tables)
            played = {run.rules.discipline for run in rulebook.format.games}
            return trophy.discipline in played or trophy.discipline not in self.games

        if trophy.kind == Kind.CUP or trophy.overall:
            return []
        return list(filter(has_one, self.divisions.values()))

    # Trophies in words.

    def title(self, trophy: Trophy, division: Competition | None = None) -> str:
        """Such as "Division 1, Darts" or "Most 180s". With no division, it is for them all."""
        if trophy.division:
            division = self.divisions[trophy.division]
        if trophy.name:
            is_one_of_several = division and len(self.divisions_for(trophy)) > 1
            return f"{trophy.name}, {division}" if is_one_of_several else trophy.name
        if trophy.kind == Kind.CUP:
            return self.cups[trophy.subject].name
        if trophy.kind == Kind.PLAYER:
            title = self._figure_words(trophy)
            return f"{title}, {division}" if division and len(self.divisions) > 1 else title
        table = self.tables[trophy.subject].name
        if division is None:
            title = f"{table} table"
        else:
            title = f"{division}, {table}" if len(division.rulebook.tables) > 1 else division.name
        return title if trophy.place == 1 else f"{title}, {ordinal(trophy.place)} place"

    def _figure_words(self, trophy: Trophy) -> str:
        measure = MEASURES[trophy.subject]
        is_in_doubt = measure.in_any_game and len(self.games) > 1
        game = trophy.discipline if is_in_doubt else ""
        size = TEAM_SIZES[trophy.size].lower() if trophy.size else ""
        where = f"{game} {size}".strip()
        return f"{measure.prize} at {where}" if where else measure.prize

    def terms(self, trophy: Trophy) -> str:
        """What it is given for, where its title does not say."""
        said = []
        if trophy.kind == Kind.PLAYER:
            said += [f"{self._figure_words(trophy)}."] * bool(trophy.name)
            said += ["Cup ties count."] * trophy.with_cups
            said += [f"At least {counted(trophy.least_games, 'game')}."] * bool(trophy.least_games)
        elif trophy.name and trophy.kind == Kind.CUP:
            said.append(f"{self.cups[trophy.subject]}.")
        elif trophy.name:
            said.append(f"{ordinal(trophy.place)} in the {self.tables[trophy.subject].name} table.")
        return " ".join(said)

    def summary(self, trophy: Trophy) -> str:
        """For the secretary's list: its terms, its divisions, and any runner-up."""
        said = [self.terms(trophy)]
        if len(self.divisions) > 1 and trophy.kind != Kind.CUP:
            each = f"{self.divisions[trophy.division]} only." if trophy.division else ""
            said.append("All divisions together." if trophy.overall else each or "Each division.")
        said += ["With a runner-up."] * trophy.runner_up
        return " ".join(filter(None, said))


@transaction.atomic
def save_trophy(season: Season, key: str | None, *, by: Actor, **details: Any) -> Trophy:
    """Change the trophy with this key or, with none, add one. `removed` is one of its details."""
    begin_change(season, by)
    trophy = Cabinet(season).find(key) if key else Trophy(season=season, key=new_token())
    if trophy.pk is None and season.trophies.count() >= MOST_TROPHIES:
        raise Refusal(f"A season can have {MOST_TROPHIES} trophies of its own at most.")
    for name, value in details.items():
        setattr(trophy, name, value)
    trophy.save()
    return trophy


def carry_over(last: Season, season: Season) -> None:
    """Give a new season the last one's list. The caller checks permission."""
    trophies = list(last.trophies.all())
    for trophy in trophies:
        trophy.pk, trophy.season = None, season
    Trophy.objects.bulk_create(trophies)
