"""Reads the book: balances, statements, the balance sheet, and fines to decide.

Saving a card never touches the book. Instead, each reading adds the *unwritten* lines: the fees
that have fallen due since the treasurer last wrote in it, and the reversals of those whose cause
has gone. `operations.write_up` saves those same lines, so no balance moves when it does.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice
from typing import Any, NamedTuple

from django.db.models import Exists, Min, OuterRef, Prefetch, Q, QuerySet, Sum

from league.clubs.models import League, Meeting, Player, Team
from league.clubs.queries import current_self
from league.common.names import name_key
from league.cups.models import Cup
from league.fixtures.models import PLAYERS, Match
from league.money.charges import Due, Events, EventsToCharge
from league.money.models import (
    CAUSE,
    Book,
    Charge,
    Line,
    Payer,
    cause_of,
    payer_key,
)
from league.nights.models import Arrival
from league.seasons.decorators import current_season
from league.seasons.models import Competition, Entrant, Season

Kind = Line.Kind

FINES_SHOWN = 40
PAPER_CARDS_SHOWN = 200
INCOME = (Kind.FEE, Kind.FINE, Kind.DOOR, Kind.INCOME)
SPENDING = (Kind.PRIZE, Kind.CREDIT, Kind.SPENDING)
HEADING = ("team", "player", "kind", "method", "title")  # lines alike in these are added up
COPIED = (
    *("league", "season", "team", "player", "kind", "method", "title"),
    *("charge", "entrant", "match", "meeting", "registration", "competition"),
)


def with_names(lines: QuerySet[Line]) -> QuerySet[Line]:
    return lines.select_related(
        *("team", "player__merged_into", "author", "reversal", "meeting", "registration__player"),
        *("entrant__player", "entrant__partner", "match__home__team", "match__away__team"),
        *(f"match__{player}" for player in PLAYERS),
    )


def name_matches(lines: list[Line]) -> list[Line]:
    """Give unsaved lines their matches, in one query."""
    # Prefetched, as a join would build the same season and league again for each.
    competitions = Competition.objects.select_related("season__league").order_by()
    named = Match.objects.select_related("home__team", "away__team", *PLAYERS).order_by()
    named = named.prefetch_related(Prefetch("competition", competitions))
    matches = named.in_bulk({line.match_id for line in lines} - {None})
    for line in lines:
        line.match = matches.get(line.match_id)
    return lines


class Written(NamedTuple):
    """A saved line, as far as totals and the following of fees need it."""

    pk: int
    cause: str
    heading: tuple[Any, ...]  # its `HEADING`
    amount: int
    is_fee: bool  # one that followed from what happened, and no reversal
    reversed_automatically: bool | None  # None if it has not been reversed


def read_lines(lines: QuerySet[Line]) -> list[Written]:
    columns = ("pk", "amount", "automatic", "reverses", "reversal__automatic")
    found = []
    for row in lines.values_list(*columns, "kind", "method", "title", *CAUSE):
        pk, amount, automatic, reverses, undone, kind, method, title, *cause = row
        heading = (*cause[-2:], kind, method, title)  # a cause ends with its team and player
        is_fee = automatic and not reverses
        found.append(Written(pk, cause_of(*cause), heading, amount, is_fee, undone))
    return found


def _in_order(lines: Iterable[Line]) -> list[Line]:
    # A fee of nothing is written only so that a later price does not reach back to it.
    return sorted((line for line in lines if line.amount), key=lambda line: line.date)


def reversal_of(line: Line, date: dt.date, note: str, *, automatic: bool = False) -> Line:
    """An unsaved line that cancels this one."""
    reversal = Line(amount=-line.amount, date=date, note=note, automatic=automatic, reverses=line)
    for name in COPIED:
        field: Any = Line._meta.get_field(name)
        setattr(reversal, field.attname, getattr(line, field.attname))
        if field.is_relation and field.is_cached(line):
            setattr(reversal, name, getattr(line, name))
    return reversal


def unwritten(events: Events, written: Sequence[Written] | None = None) -> list[Line]:
    """The lines that bring a season's fees, or one team's, into step with what has happened.

    A fee that comes back after a correction keeps its first price. One that a person reversed
    stays reversed.
    """
    season = events.season
    if written is None:
        written = read_lines(season.lines.all())
    fees = [line for line in written if line.is_fee]
    latest = {fee.cause: fee for fee in fees}
    called_for = {due.cause: due for due in events.fees()}
    gone = [f.pk for f in fees if f.cause not in called_for and f.reversed_automatically is None]
    today, why = season.league.today(), "What it was for was changed or taken back."
    standing = with_names(season.lines.filter(pk__in=gone)) if gone else ()
    found = [reversal_of(line, today, why, automatic=True) for line in standing]
    for cause, due in called_for.items():
        earlier = latest.get(cause)
        if (not earlier or earlier.reversed_automatically) and events.team in (None, due.team):
            found.append(line := events.dated(due).line())
            line.amount = earlier.amount if earlier else line.amount
    return found


def followed_seasons(seasons: Sequence[Season]) -> list[Season]:
    """Of a league's seasons, those whose fees can still change. The rest were written up."""
    still_open = [season.pk for season in seasons[1:] if not season.closed_on]
    if not still_open:
        return list(seasons[:1])
    charges = Charge.objects.filter(season=OuterRef("pk"))
    fees = Line.objects.filter(season=OuterRef("pk"), automatic=True)
    charging = Season.objects.filter(Exists(charges) | Exists(fees), pk__in=still_open)
    return [seasons[0], *charging.select_related("league")]


@dataclass(frozen=True)
class Statement:
    """One payer's season. A balance above nothing is owed to the league."""

    book: Book
    payer: Payer
    brought_forward: int
    lines: list[Line]  # in a list of everyone's, like lines are added into one

    @property
    def key(self) -> str:
        return payer_key(self.payer)

    @cached_property
    def balance(self) -> int:
        return self.brought_forward + sum(line.owed for line in self.lines)

    @property
    def rows(self) -> list[tuple[Line, int]]:
        """Newest first, each with the balance after it."""
        balances = accumulate((line.owed for line in self.lines), initial=self.brought_forward)
        return list(zip(self.lines, list(balances)[1:], strict=True))[::-1]

    @property
    def summary(self) -> str:
        amount = self.book.written(abs(self.balance))
        if not self.balance:
            return "Nothing to pay"
        return f"Owes {amount}" if self.balance > 0 else f"{amount} in credit"

    def reminder(self) -> str:
        league, amount = self.book.league, self.book.written(self.balance)
        asking = f"Hello {self.payer}. You have {amount} to pay to {league}."
        return "\n".join(filter(None, [asking, self.book.how_to_pay, "Thanks!"]))


class Accounts:
    """One season's part of the book, with all that earlier seasons carry into it."""

    def __init__(self, book: Book, season: Season) -> None:
        self.book, self.season = book, season
        self.seasons = list(book.league.seasons.all())  # the latest first
        self._followed = followed_seasons(self.seasons)

    @cached_property
    def events(self) -> Events:
        return Events(self.season)

    @cached_property
    def _teams(self) -> dict[int, Team]:
        return self.book.league.teams.in_bulk()

    def _as_lines(self, totals: dict[Any, int]) -> list[Line]:
        """An unsaved line for each `HEADING`'s total."""
        ids = {player for _, player, *_ in totals if player}
        players = Player.objects.select_related("merged_into").in_bulk(ids)
        return [
            Line(
                team=team and self._teams[team],
                player=players.get(player),
                kind=kind,
                method=method,
                title=title,
                amount=amount,
            )
            for (team, player, kind, method, title), amount in totals.items()
        ]

    @cached_property
    def earlier(self) -> list[Line]:
        """The totals of the seasons before."""
        before = self.seasons[self.seasons.index(self.season) + 1 :]
        found = [line for s in before if s in self._followed for line in self._totals_of(Events(s))]
        if ended := [season for season in before if season not in self._followed]:
            sums = Line.objects.filter(season__in=ended).order_by().values_list(*HEADING)
            found += self._as_lines({row[:-1]: row[-1] for row in sums.annotate(Sum("amount"))})
        return found

    @cached_property
    def totals(self) -> list[Line]:
        """The season's lines, with those that are written and alike added into one."""
        return self._totals_of(self.events)

    def _totals_of(self, whole: Events) -> list[Line]:
        # Each line is read or summed once, or a fee written meanwhile could be counted twice.
        season, events = whole.season, EventsToCharge(whole)
        written = read_lines(season.lines.filter(events.to_check))
        the_rest = season.lines.exclude(events.to_check).order_by().values_list(*HEADING)
        parts = [(line.pk, *line.heading, line.amount) for line in written]
        for *heading, first, amount in the_rest.annotate(Min("pk"), Sum("amount")):
            parts.append((first, *heading, amount))
        sums = Counter[Any]()
        for part in sorted(parts):  # so that headings come in the order of their first lines
            sums[part[1:-1]] += part[-1]
        new = unwritten(events, written) if season in self._followed else []
        return [line for line in self._as_lines(sums) + new if line.amount]

    def lines(self, team: Team | None = None) -> list[Line]:
        """Written or not, in date order: every line of the season, or one team's."""
        read = shown = self.season.lines.all()
        events = Events(self.season, team)
        if team:
            shown, ours = shown.filter(team=team), events.entrants
            read = read.filter(Q(team=team) | Q(entrant__in=ours) | Q(registration__team=team))
        written = read_lines(read)
        new = unwritten(events, written) if self.season in self._followed else []
        as_read = shown.filter(pk__lte=written[-1].pk if written else 0)
        lines = [*with_names(as_read), *name_matches(new)]
        return _in_order(line for line in lines if not team or line.team_id == team.pk)

    @cached_property
    def cash_book(self) -> list[Line]:
        """The lines that move money. No fee does, so all of them are written."""
        moving = self.season.lines.filter(kind__in=[*Line.RECEIVED, *Line.TO_BANK])
        return _in_order(with_names(moving))

    @cached_property
    def _forward(self) -> Counter[Payer]:
        forward: Counter[Payer] = Counter()
        for line in self.earlier:
            if line.payer:
                forward[line.payer] += line.owed
        return forward

    @cached_property
    def balances(self) -> dict[Payer, Statement]:
        """By name: of every team that is playing, and anyone else with a line or a balance."""
        lines: dict[Payer, list[Line]] = defaultdict(list)
        for line in self.totals:
            if line.payer:
                lines[line.payer].append(line)
        playing = self.book.league.teams.filter(entrants__competition__season=self.season)
        payers = {*playing.distinct(), *lines, *(each for each, n in self._forward.items() if n)}
        return {
            payer: Statement(self.book, payer, self._forward[payer], lines[payer])
            for payer in sorted(payers, key=lambda each: (name_key(each.name), payer_key(each)))
        }

    def statement(self, payer: Payer) -> Statement:
        """With every one of its lines."""
        lines = self.lines(payer if isinstance(payer, Team) else None)
        theirs = [line for line in lines if line.payer == payer]
        return Statement(self.book, payer, self._forward[payer], theirs)

    def _headings(self, kinds: Iterable[Kind]) -> list[tuple[str, int]]:
        totals: Counter[str] = Counter()
        for kind in kinds:
            for line in self.totals:
                if line.kind == kind:
                    totals[f"Fines: {line.title}" if kind == Kind.FINE else line.title] += (
                        line.amount
                    )
        return [(title, total) for title, total in totals.items() if total]

    @cached_property
    def income(self) -> list[tuple[str, int]]:
        return self._headings(INCOME)

    @cached_property
    def spending(self) -> list[tuple[str, int]]:
        return self._headings(SPENDING)

    @property
    def total_income(self) -> int:
        return sum(amount for _, amount in self.income)

    @property
    def total_spending(self) -> int:
        return sum(amount for _, amount in self.spending)

    @property
    def brought_forward(self) -> int:
        opening = sum(line.amount for line in self.totals if line.kind == Kind.OPENING)
        return opening + sum(line.owed + line.received for line in self.earlier)

    @property
    def carried_forward(self) -> int:
        """What the league is worth by its income and spending. It must equal `worth`."""
        return self.brought_forward + self.total_income - self.total_spending

    @property
    def _money_moved(self) -> list[Line]:
        # A balance sheet's figures must all come from one reading.
        return self.totals if "totals" in vars(self) else self.cash_book

    @property
    def cash(self) -> int:
        return sum(line.cash for line in (*self.earlier, *self._money_moved))

    @property
    def bank(self) -> int:
        return sum(line.bank for line in (*self.earlier, *self._money_moved))

    @property
    def owed_to_league(self) -> int:
        return sum(max(each.balance, 0) for each in self.balances.values())

    @property
    def owed_by_league(self) -> int:
        return sum(max(-each.balance, 0) for each in self.balances.values())

    @property
    def worth(self) -> int:
        """What the league is worth by what it holds and is owed."""
        return self.cash + self.bank + self.owed_to_league - self.owed_by_league

    def balance_sheet(self) -> dict[str, list[tuple[str, int]]]:
        """Each part's rows, of which the last is its total."""
        return {
            "Income": [*self.income, ("Total income", self.total_income)],
            "Spending": [*self.spending, ("Total spending", self.total_spending)],
            "The league’s funds": [
                ("Brought forward", self.brought_forward),
                ("Income less spending", self.total_income - self.total_spending),
                ("Carried forward", self.carried_forward),
            ],
            "Made up of": [
                ("Cash in hand", self.cash),
                ("At the bank", self.bank),
                ("Owed to the league", self.owed_to_league),
                ("Less owed by the league", -self.owed_by_league),
                ("Total", self.worth),
            ],
        }


def find_payer(league: League, key: str) -> Payer | None:
    """The reverse of `payer_key`."""
    kind, _, which = key.partition("-")
    if kind == "player" and which.isascii() and which.isdigit() and len(which) < 10:
        player = league.players.filter(pk=which).first()
        return player and current_self(player)
    return league.teams.filter(slug=which).first() if kind == "team" else None


def paid_today(league: League) -> dict[int | None, int]:
    """By team, less any payment that has been reversed."""
    paid = league.lines.filter(kind=Kind.PAYMENT, date=league.today(), reverses=None, reversal=None)
    return dict(paid.order_by().values_list("team").annotate(Sum("amount")))


def is_in_the_book(team: Team) -> bool:
    """Whether a person has written anything for it. Fees alone follow the team out."""
    return team.lines.filter(automatic=False).exists()


# Fines.


@dataclass(frozen=True)
class Fines:
    proposed: dict[str, Due]  # by cause, oldest first
    unproved: dict[str, Due]  # the same, for paper cards that may have been late
    unfounded: list[Line]  # accepted, but what they were for has since been corrected

    def __len__(self) -> int:
        return len(self.proposed) + len(self.unfounded)

    @cached_property
    def oldest(self) -> list[Line]:
        """As many of those proposed as a page shows."""
        return name_matches([due.line() for due in list(self.proposed.values())[:FINES_SHOWN]])

    @cached_property
    def paper_cards(self) -> list[tuple[str, Due]]:
        """The latest of those unproved, each with its cause."""
        return list(islice(reversed(self.unproved.items()), PAPER_CARDS_SHOWN))


def fines_to_decide(league: League, *read: Events) -> Fines:
    """Of this season and the last, whose final fines are often settled at the AGM.

    Give a season's events if they have been `read` already.
    """
    seasons, known = list(league.seasons.all()[:2]), {events.season: events for events in read}
    fines = (due for season in seasons for due in (known.get(season) or Events(season)).fines())
    called_for = {due.cause: due for due in fines}
    lines = league.lines.filter(kind__in=[Kind.FINE, Kind.WAIVED], charge__season__in=seasons)
    # Reversing a waiver reopens the question. Reversing a fine lets the team off.
    decided = read_lines(lines.filter(Q(kind=Kind.FINE) | Q(reversal=None), reverses=None))
    closed = {line.cause for line in decided}
    undecided = sorted(
        ((c, due) for c, due in called_for.items() if due.charge.amount and c not in closed),
        key=lambda each: each[1].date,
    )
    gone = [line.pk for line in decided if line.cause not in called_for]
    unfounded = lines.filter(pk__in=gone, kind=Kind.FINE, reversal=None)
    return Fines(
        {cause: due for cause, due in undecided if not due.unproved},
        {cause: due for cause, due in undecided if due.unproved},
        list(with_names(unfounded)) if gone else [],
    )


# Single lines, and registers.


def written_line(league: League, key: str) -> Line | None:
    """The saved line with this `Line.key`. A fee's key is its cause until it is written down."""
    lines = with_names(league.lines.all())
    number, is_a_cause, _ = key.partition("-")
    if not (number.isascii() and number.isdigit() and len(number) < 10):
        return None
    if not is_a_cause:
        return lines.filter(pk=number).first()
    fees = lines.filter(charge=int(number), automatic=True, reverses=None).order_by("-pk")
    return next((line for line in fees if line.cause == key), None)


def season_of(meeting: Meeting) -> Season:
    """The season in whose register it was first marked, or else the current one."""
    marked = meeting.attendances.select_related("season").first()
    return marked.season if marked else current_season(meeting.league)


def unwritten_line(league: League, key: str) -> Line | None:
    for season in followed_seasons(list(league.seasons.all())):
        for line in unwritten(Events(season)):
            if line.key == key:
                return line
    return None


def teams_expected(meeting: Meeting) -> QuerySet[Team]:
    """Those still playing, and any that are in its register already."""
    playing = Q(pk__in=season_of(meeting).playing().values("team"))
    return meeting.league.teams.filter(playing | Q(pk__in=meeting.attendances.values("team")))


# Entry money.


@dataclass(frozen=True)
class Takings:
    cup: Cup
    players: int  # who came or, if nobody signed in, who were entered
    taken: int


def door_takings(season: Season) -> list[Takings]:
    """Of each singles and pairs competition."""
    return _takings(Cup.objects.filter(competition__season=season).exclude(kind=Cup.Kind.TEAMS))


def takings_of(cup: Cup) -> Takings:
    return _takings(Cup.objects.filter(pk=cup.pk))[0]


def _takings(cups: QuerySet[Cup]) -> list[Takings]:
    ids = cups.values("pk")
    entered: Counter[int] = Counter()
    for cup, partner in Entrant.objects.filter(competition__in=ids).values_list(
        "competition", "partner"
    ):
        entered[cup] += 2 if partner else 1
    came = Counter(Arrival.objects.accepted().filter(night__in=ids).values_list("night", flat=True))
    lines = Line.objects.filter(kind=Kind.DOOR, competition__in=ids).order_by()
    taken = dict(lines.values_list("competition").annotate(Sum("amount")))
    return [
        Takings(cup, came[cup.pk] or entered[cup.pk], taken.get(cup.pk, 0))
        for cup in cups.select_related("competition")
    ]
