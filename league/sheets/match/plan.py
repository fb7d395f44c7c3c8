"""What an import would change, as values. Making a plan only reads the database.

The plan holds its own copy of the season's teams, pubs and divisions, and edits that. A row that
it would add is an unsaved model with a negative id, so later rows can point to it meanwhile.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model
from django.utils.text import slugify

from league.cards.bulk import Result
from league.cards.models import Card, CardGame
from league.cards.scoreline import scoreline_of
from league.clubs.models import Player, Pub, Team
from league.common.errors import Refusal
from league.common.names import NAME_LENGTH, checked_name, find, name_key
from league.common.tokens import digest
from league.fixtures.models import Match, no_result
from league.play.log import Payload
from league.seasons.models import Competition, Entrant, Season
from league.seasons.operations import FIRST_DIVISION
from league.sheets.findings import Findings
from league.sheets.match import names
from league.sheets.match.comparisons import Comparison
from league.sheets.match.names import ONE_LIST, Mention
from league.sheets.parse.blocks import Block
from league.sheets.parse.headings import division_key
from league.sheets.parse.rows import TeamRow, team_key
from league.tables.results import Fixture, SeasonResults, read_season
from scoring import GameScore
from scoring.words import counted, listed, quoted, suggestion

M = TypeVar("M", bound=Model)
MOST_DIVISIONS = 200


class GameLine(NamedTuple):
    """What one line of a card is to say."""

    result: Payload
    players: tuple[list[Player], ...]  # by side
    score: GameScore


@dataclass(slots=True)
class CardChange:
    match: Match
    result: Result  # all that the card is to state
    is_restated: bool = False  # and that is not what it states now
    games: dict[int, GameLine] = field(default_factory=dict)  # by number, those that change
    lines: Sequence[CardGame] = ()  # all its lines as they would be, if any game changes
    has_card: bool = False
    was_imported: bool = False
    is_replaceable: bool = False  # its card has only an imported score, so may be made afresh


def stamp_of(season: Season) -> list[object]:
    """Differs if anything that a plan is made from has changed."""
    league, matches = season.league, Match.objects.filter(competition__season=season)
    held = (
        Season.objects.filter(pk=season.pk).values_list("rulebook_data", "league__token"),
        season.competitions.values_list("pk", "rulebook_data"),
        league.teams.values_list("pk", "name", "pub"),
        league.pubs.values_list("pk", "name", "address", "boards"),
        matches.values_list("pk", "revision"),
        Card.objects.filter(match__competition__season=season).values_list("pk", "token"),
        season.registrations.values_list("pk", "player__name"),
        season.imports.exclude(saved_at=None).values_list("pk", "undone_at"),
    )
    return [hash(repr(list(rows.order_by("pk")))) for rows in held]


class Plan:
    def __init__(self, season: Season, findings: Findings) -> None:
        self.season, self.findings, self.stamp = season, findings, stamp_of(season)
        # What to write
        self.new: dict[type[Model], list[Any]] = defaultdict(list)
        self.edited: dict[Model, dict[str, Any]] = {}  # with what those columns held before
        self.cards: dict[int, CardChange] = {}  # by match
        self.dropped_matches: list[Match] = []
        self.dropped_cards: list[Match] = []
        self.listed: list[Match] = []  # those that the file has a row for
        # What to say of it
        self.added: Counter[str] = Counter()  # by noun: team, result...
        self.new_teams: list[str] = []
        self.new_players: list[str] = []
        self.changes: list[str] = []  # each is worth a person's glance
        self.unchanged = 0
        self.comparisons: list[Comparison] = []
        # The season as it would be
        league, self._ids = season.league, count(-1, -1)
        pubs = {pub.pk: pub for pub in league.pubs.all()}
        teams = {team.pk: team for team in league.teams.all()}
        competitions = {one.pk: one for one in season.competitions.all()}
        entered = Entrant.objects.filter(competition__in=season.divisions())
        entrants = list(entered.select_related("player", "partner").order_by("pk"))
        for team in teams.values():
            team.pub = pubs.get(team.pub_id or 0)
        for entrant in entrants:
            entrant.team = teams.get(entrant.team_id or 0)
            entrant.competition = competitions[entrant.competition_id]
        self.pubs = {pub_key(pub.name): pub for pub in pubs.values()}
        self.teams = {team_key(team.name): team for team in teams.values()}
        self.entrants = {team_key(entrant.name): entrant for entrant in entrants}
        self.competitions = list(competitions.values())
        divisions = (one for one in self.competitions if one.kind == Competition.Kind.DIVISION)
        self.divisions = {division_key(one.name): one for one in divisions}
        self.rulebooks = [season.rulebook, *(one.rulebook for one in self.divisions.values())]
        self._team_slugs = {team.slug for team in teams.values()}

    def __bool__(self) -> bool:
        dropped = self.dropped_matches or self.dropped_cards
        return bool(any(self.new.values()) or self.edited or self.cards or dropped)

    def turn_to(self, block: Block) -> Findings:
        """Whatever is found from now on is said of this block's sheet."""
        self.findings = self.findings.on(block.sheet.source, block.sheet.name)
        return self.findings

    def add(self, row: M, noun: str = "") -> M:
        row.pk = next(self._ids)
        self.new[type(row)].append(row)
        self.added.update([noun] * bool(noun))
        return row

    def change(self, row: Model, **values: object) -> bool:
        """Give a row these values. False if it had them all."""
        differing = [name for name, value in values.items() if getattr(row, name) != value]
        for name in differing:
            column = row._meta.get_field(name).attname  # type: ignore[union-attr]
            if row.pk > 0:
                self.edited.setdefault(row, {}).setdefault(column, getattr(row, column))
            setattr(row, name, values[name])
        return bool(differing)

    @property
    def additions(self) -> str:
        return ", ".join(counted(number, noun) for noun, number in self.added.items())

    def summary(self) -> list[str]:
        lines = [*self.changes, *[f"Added {self.additions}."] * bool(self.additions)]
        unchanged = f"Already up to date: {counted(self.unchanged, 'row')}."
        return [*(lines or ["Nothing changed."]), *[unchanged] * bool(self.unchanged)]

    @property
    def version(self) -> str:
        """What is saved must be what was shown, though the season may change in between."""
        shown = (self.summary(), self.new_teams, self.new_players, sorted(self.findings.warnings))
        return digest(shown)

    @cached_property
    def stored(self) -> SeasonResults:
        """The season as it is. Its adjustments and the like are edited in place by the plan."""
        return read_season(self.season)

    def outcome(self) -> SeasonResults:
        """The season as it would be."""
        stored, blank = self.stored, scoreline_of([])
        entrants = {one.pk: one for one in (*stored.entrants, *self.entrants.values())}
        fixtures = {fixture.id: fixture for fixture in stored.fixtures}
        for match in self.new[Match]:
            sides, card = (
                (match.home_id, match.away_id, match.home, match.away),
                match.rulebook.format,
            )
            fixtures[match.pk] = Fixture(
                match.pk, None, *sides, None, None, card, blank, False, False
            )
        changes: dict[int, dict[str, Any]] = defaultdict(dict)
        for row in (*self.new[Match], *self.edited):
            if isinstance(row, Match):
                changes[row.pk].update(date=row.date, planned_for=row.planned_for)
        results = {pk: change.result.counting for pk, change in self.cards.items()}
        results |= {match.pk: [] for match in self.dropped_cards}
        for pk, scores in results.items():
            changes[pk].update(scoreline=scoreline_of(scores), played=bool(scores), mark="")
        dropped = {match.pk for match in self.dropped_matches}
        kept = (
            replace(one, home=entrants[one.home_id], away=entrants[one.away_id], **changes[pk])
            for pk, one in fixtures.items()
            if pk not in dropped
        )
        return replace(
            stored,
            competitions=[*stored.competitions, *self.new[Competition]],
            entrants=sorted(entrants.values(), key=lambda entrant: entrant.name.casefold()),
            fixtures=sorted(kept, key=lambda fixture: fixture.night or dt.date.max),
        )

    # Teams, pubs and divisions

    def respelt(self, rows: Sequence[TeamRow], *, are_distinct: bool = False) -> list[TeamRow]:
        """The rows with the names that they mean, less any whose team is still in doubt."""
        occasion = ONE_LIST if are_distinct else None
        spelt = self.spelling([Mention(row.line, [row.team], occasion) for row in rows])
        return [replace(row, team=team) for row in rows if (team := spelt(row.team))]

    def spelling(self, mentions: Sequence[Mention]) -> Callable[[str], str]:
        """See `names.spelling`."""
        players = {key: one for key, one in self.entrants.items() if one.team is None}
        known = {key: one.name for key, one in (self.teams | players).items()}
        if all(team_key(name) in known for one in mentions for name in one.names):
            return lambda name: name
        teams = [entrant.name for entrant in self.entrants.values()]
        found = () if (due := self._opponents()) is None else names.guesses(mentions, teams, due)
        guessed = {name: guess for name, guess in found if team_key(name) not in known}
        return names.spelling(mentions, list(known.values()), guessed, self.findings)

    def _opponents(self) -> dict[tuple[str, object], str] | None:
        """Whom each team is due to play each night. None while new names are usual."""
        matches = Match.objects.filter(competition__in=self.season.divisions())
        new = self.new[Match]
        waiting = any(match.pk not in self.cards for match in new)
        if not (self.pubs or waiting or matches.filter(no_result()).exists()):
            return None
        by_id = {entrant.pk: entrant.name for entrant in self.entrants.values()}
        nights = [(match.home_id, match.away_id, match.date) for match in new]
        return {
            (team_key(by_id[side]), date): by_id[other]
            for home, away, date in (*matches.values_list("home", "away", "date"), *nights)
            for side, other in ((home, away), (away, home))
            if date and side in by_id and other in by_id
        }

    def entrant(self, name: str) -> Entrant:
        """The entrant with this name or slug, which must be in the season already."""
        by_slug = (one for one in self.entrants.values() if one.team and one.team.slug == name)
        if entrant := self.entrants.get(team_key(name)) or next(by_slug, None):
            return entrant
        known = [entrant.name for entrant in self.entrants.values()]
        hint = f": {suggestion(name, known)}" if known else ""
        end = "" if hint.endswith("?") else "."
        raise Refusal(f"{self.season} has no team called {quoted(name)}{hint}{end}")

    def division(self, name: str) -> Competition:
        key = division_key(name)
        if division := self.divisions.get(key) or find(self.divisions.values(), name):
            return division
        if len(self.divisions) >= MOST_DIVISIONS:
            raise Refusal(f"A season can have {MOST_DIVISIONS} divisions at most.")
        name = checked_name(f"Division {name}" if name.isdecimal() else name, "division")
        if find(self.competitions, name):
            raise Refusal(f"{name} is a cup, and a cup's matches cannot be imported.")
        slug = _free_slug(name, {one.slug for one in self.competitions}, "division")
        division = self.divisions[key] = Competition(season=self.season, name=name, slug=slug)
        self.competitions.append(self.add(division, "division"))
        return division

    def place(self, teams: Sequence[str], division: str, fallback: str) -> list[Entrant]:
        """Put teams in one division: that named, else the one that they are in, else `fallback`."""
        placed = [entrant for name in teams if (entrant := self.entrants.get(team_key(name)))]
        if placed and not division:
            competition = placed[0].competition
        elif division or fallback or not self.divisions:
            competition = self.division(division or fallback or FIRST_DIVISION)
        elif len(self.divisions) == 1:
            [competition] = self.divisions.values()
        else:
            who = f"Neither {listed(teams, 'nor')} is" if teams[1:] else f"{teams[0]} is not"
            raise Refusal(f'{who} in a division yet. Say which, or add a column headed "division".')
        for entrant in placed:
            if entrant.competition_id != competition.pk:
                raise Refusal(
                    f"{entrant} is in {entrant.competition}, but this row is for {competition}. "
                    "Correct the team or the division."
                )
        return [self._enter(name, competition) for name in teams]

    def _enter(self, name: str, division: Competition) -> Entrant:
        key = team_key(name)
        if key in self.entrants:
            return self.entrants[key]
        if division.of_players:
            raise Refusal(f"{name} is not in {division}. Enter them on its page first.")
        if key not in self.teams:
            slug = _free_slug(name, self._team_slugs, "team")
            self._team_slugs.add(slug)
            self.teams[key] = self.add(Team(league=self.season.league, name=name, slug=slug))
        self.entrants[key] = self.add(Entrant(competition=division, team=self.teams[key]), "team")
        self.new_teams.append(self.teams[key].name)
        return self.entrants[key]

    def team_of(self, entrant: Entrant) -> Team:
        if entrant.team is None:
            raise Refusal(
                f"{entrant} is in {entrant.competition}, and is not a team. "
                "Only its fixtures and match scores can be imported."
            )
        return entrant.team

    def pub(self, name: str) -> Pub:
        if (key := pub_key(name)) not in self.pubs:
            pub = Pub(league=self.season.league, name=checked_name(name, "pub"))
            self.pubs[key] = self.add(pub, "pub")
        return self.pubs[key]

    def give_pub(self, team: Team, pub: Pub) -> bool:
        if team.pub and team.pub != pub:
            self.changes.append(f"Moved {team} from {team.pub} to {pub}.")
        elif team.pub is None and team.name not in self.new_teams:
            self.changes.append(f"Gave {team} its pub, {pub}.")
        return self.change(team, pub=pub)

    def add_team(self, row: TeamRow, division: str) -> None:
        """A row that says nothing of the pub, its boards or its address leaves them as they are."""
        changed = team_key(row.team) not in self.entrants
        [entrant] = self.place([row.team], row.division, division)
        self.team_of(entrant)
        if row.date and not entrant.withdrawn_on:
            # A sheet does not say what should become of its matches.
            if entrant.home_matches.exists() or entrant.away_matches.exists():
                raise Refusal(
                    f"{entrant} has matches here. Withdraw it on the Withdrawals page, or empty "
                    "this cell."
                )
            self.change(entrant, withdrawn_on=row.date)
            self.changes.append(f"Marked {entrant} as withdrawn.")
        if row.venue:
            pub = self.pub(row.venue)
            boards = row.boards if row.boards > 1 else pub.boards
            if self.change(pub, boards=boards, address=row.address or pub.address) and pub.pk > 0:
                self.changes.append(f"Changed the boards or the address of {pub}.")
            changed |= self.give_pub(self.teams[team_key(row.team)], pub)
        self.unchanged += not changed


def pub_key(name: str) -> str:
    """The Crown and Crown are one pub."""
    return name_key(name.casefold().removeprefix("the "))


def _free_slug(name: str, taken: set[str], fallback: str) -> str:
    stem = slugify(name)[:NAME_LENGTH] or fallback
    return next(slug for n in count(1) if (slug := f"{stem}-{n}" if n > 1 else stem) not in taken)
