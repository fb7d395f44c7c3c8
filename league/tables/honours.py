"""Who leads or has won each trophy, and fixing the winners when a season closes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from django.contrib.humanize.templatetags.humanize import ordinal

from league.clubs.models import League, Player
from league.cups.queries import cup_winners
from league.seasons.models import Competition, Entrant, Season
from league.seasons.namesakes import distinct_names
from league.tables.averages import MEASURES
from league.tables.models import TITLE_LENGTH, Trophy, Winner
from league.tables.player_totals import Named, SeasonTallies, Tally, merged_players, total
from league.tables.results import SeasonResults, read_season
from league.tables.standings import contenders
from league.tables.trophies import Cabinet, Kind
from scoring.words import listed

CHASERS = 4  # how many are listed behind a leader, with any who are level with the last


@dataclass(frozen=True)
class Holder:
    """A side, or one of its players."""

    entrant: Entrant
    name: str
    player_id: int | None = None
    figure: str = ""

    def __str__(self) -> str:
        return self.name

    @property
    def played_for(self) -> str:
        """A player's team, unless their name has it already."""
        team = self.entrant.name if self.player_id and self.entrant.team_id else ""
        return "" if f"({team}" in self.name else team


Places = dict[int, list[Holder]]  # by position, the best first: 1, 1, 3 has no second


@dataclass(frozen=True)
class Honour:
    """One trophy of one division, or of the whole league."""

    title: str
    terms: str = ""
    winners: list[Holder] = field(default_factory=list)  # several, if they share it
    runners_up: list[Holder] = field(default_factory=list)
    chasers: list[Holder] = field(default_factory=list)  # behind those, while it is open
    why_not_won: str = ""
    subject: str = ""  # its trophy's: for a table, the key

    @property
    def winner_words(self) -> str:
        return listed(self.winners)

    @property
    def runner_up_words(self) -> str:
        first, *others = self.runners_up
        is_one = not others and (first.player_id or first.entrant.player_id)
        return "Runner-up" if is_one else "Runners-up"


class Race:
    """Works out how a season's trophies stand. Cups and players' games are read once, if needed."""

    def __init__(self, results: SeasonResults) -> None:
        self.results = results
        self.cabinet = Cabinet(results.season, results.competitions)
        self.entrants = {entrant.pk: entrant for entrant in results.entrants}
        self._in_league = {e.pk: e for d in results.divisions for e in results.entrants_in(d)}

    def honours(self, *kinds: str) -> list[Honour]:
        """Of these kinds, or of all. The tables' come division by division."""
        cabinet = self.cabinet
        wanted: list[tuple[Trophy, Competition | None]] = []
        for trophy in cabinet.trophies:
            if trophy.kind in (kinds or Kind.values):
                is_one = trophy.kind == Kind.CUP or trophy.overall
                wanted += [(trophy, None)] * is_one
                wanted += [(trophy, division) for division in cabinet.divisions_for(trophy)]
        wanted.sort(key=lambda w: (0, w[1].pk) if w[1] and w[0].kind == Kind.TABLE else (1, 0))
        found = ((trophy, self._honour(trophy, division)) for trophy, division in wanted)
        # The league may never record what a usual one is for, such as eights.
        return [each for trophy, each in found if each.winners or not _is_usual_for_players(trophy)]

    def _honour(self, trophy: Trophy, division: Competition | None) -> Honour:
        if trophy.kind == Kind.CUP:
            places, why = self._cups.get(trophy.subject, {}), "Not won yet."
        elif trophy.kind == Kind.TABLE and division:
            places, why = self.table_places(division, trophy.subject), "Nothing played yet."
        else:
            places, why = self._player_places(trophy, division), "Nobody yet."
        if places and trophy.place not in places:
            why = f"Nobody is {ordinal(trophy.place)}."
        runners_up = places.get(trophy.place + 1, []) if trophy.runner_up else []
        chasers: list[Holder] = []
        for position, level in places.items() if trophy.kind == Kind.PLAYER else ():
            if 1 < position <= 1 + CHASERS and level is not runners_up:
                chasers += level
        title, terms = self.cabinet.title(trophy, division), self.cabinet.terms(trophy)
        winners = places.get(trophy.place, [])
        runners_up = runners_up if winners else []
        return Honour(title, terms, winners, runners_up, chasers, why, trophy.subject)

    def table_places(self, division: Competition, key: str) -> Places:
        """Nobody wins a table that was not played, and a side that withdrew wins nothing."""
        tables = (table for table in division.rulebook.tables if table.key == key)
        places = (place for table in tables for place in contenders(self.results, division, table))
        levels = groupby(places, itemgetter(0))
        return _places([_side(entrant) for _, entrant in level] for _, level in levels)

    @cached_property
    def _cups(self) -> dict[str, Places]:
        return {
            cup.slug: _places([_side(side)] for side in (winner, runner_up) if side)
            for cup, winner, runner_up in cup_winners(self.results.season)
            if winner
        }

    def _player_places(self, trophy: Trophy, division: Competition | None) -> Places:
        measure = MEASURES[trophy.subject]
        if len(self.results.divisions) == 1:
            division = None  # it is the whole league's, so a cup's player needs no side to win it
        counted: dict[Named, list[Tally]] = defaultdict(list)
        for tally in self._tallies_in[division.pk] if division else self._tallies:
            if (
                trophy.discipline in ("", tally.discipline.casefold())
                and trophy.size in (None, tally.size)
                and (trophy.with_cups or tally.entrant_id in self._in_league)
            ):
                counted[tally.players[0]].append(tally)
        by_value = defaultdict(list)
        for player, theirs in counted.items():
            figures = total(theirs)
            value = getattr(figures, measure.figure)
            if value and measure.games(figures) >= trophy.least_games:
                by_value[value].append(player)

        def holder(player: Named) -> Holder:
            theirs = counted[player]
            side = self._side_of(player) or self.entrants[theirs[-1].entrant_id]
            return Holder(side, player.name, player.id, measure.reading(total(theirs)).shown)

        best = sorted(by_value, reverse=True)[: max(trophy.place, CHASERS) + 1]
        levels = (
            sorted(by_value[value], key=lambda p: (p.name.casefold(), p.id)) for value in best
        )
        return _places([holder(player) for player in level] for level in levels)

    @cached_property
    def _tallies(self) -> list[Tally]:
        trophies = [each for each in self.cabinet.trophies if each.kind == Kind.PLAYER]
        return SeasonTallies(
            self.results.season,
            with_cups=any(trophy.with_cups for trophy in trophies),
            columns={column for each in trophies for column in MEASURES[each.subject].columns},
            by_size=any(trophy.size for trophy in trophies),
        ).players

    @cached_property
    def _tallies_in(self) -> dict[int | None, list[Tally]]:
        """By division."""
        found = defaultdict(list)
        for tally in self._tallies:
            found[self._division_of(tally)].append(tally)
        return found

    def _division_of(self, tally: Tally) -> int | None:
        """A cup tie counts in the division of the player's own side."""
        side = self._in_league.get(tally.entrant_id) or self._side_of(tally.players[0])
        return side.competition_id if side else None

    def _side_of(self, player: Named) -> Entrant | None:
        """A player's side in the league: their team, or else the one they played most for."""
        if player.id in self._signed:
            return self._signed[player.id]
        games = self._league_games.get(player, {})
        return self._in_league.get(max(games, key=games.__getitem__, default=0))

    @cached_property
    def _signed(self) -> dict[int, Entrant]:
        teams = {entrant.team_id: entrant for entrant in self._in_league.values()}
        signings = self.results.season.registrations.filter(left_on=None).order_by("-pk")
        return {p: teams[t] for p, t in signings.values_list("player", "team") if t in teams}

    @cached_property
    def _league_games(self) -> dict[Named, dict[int, int]]:
        """How many each player has played for each side."""
        games: dict[Named, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for tally in self._tallies:
            if tally.entrant_id in self._in_league:
                games[tally.players[0]][tally.entrant_id] += tally.figures.played
        return games


def _is_usual_for_players(trophy: Trophy) -> bool:
    """Neither added nor named by the secretary."""
    return trophy.key.startswith(f"{Kind.PLAYER}:") and not trophy.name


def _side(entrant: Entrant) -> Holder:
    return Holder(entrant, entrant.name)


def _places(levels: Iterable[list[Holder]]) -> Places:
    places: Places = {}
    position = 1
    for level in levels:
        places[position] = level
        position += len(level)
    return places


def champions(results: SeasonResults) -> list[Honour]:
    """The tables' trophies that have a leader."""
    return won(Race(results).honours(Kind.TABLE))


def won(honours: Iterable[Honour]) -> list[Honour]:
    return [honour for honour in honours if honour.winners]


def honours_of(season: Season) -> list[Honour]:
    """As they were fixed when the season closed or, while it is open, as they stand."""
    if not season.closed_on:
        return Race(read_season(season)).honours()
    if winners := list(season.winners.select_related(*_WITH_NAMES)):
        return list(_fixed(season, winners))
    # It was closed before winners were kept, when only tables and cups had trophies.
    return won(Race(read_season(season)).honours(Kind.TABLE, Kind.CUP))


def honours_board(league: League) -> list[tuple[Season, list[Honour]]]:
    """Each closed season's winners, after those of any cups that an open one has finished."""
    board = []
    for season in league.seasons.all():
        if season.closed_on:
            board.append((season, honours_of(season)))
        elif any(winner for _, winner, _ in cup_winners(season)):
            results = read_season(season, only=lambda each: each.kind == Competition.Kind.CUP)
            if cups := won(Race(results).honours(Kind.CUP)):
                board.append((season, cups))
    return board


# A closed season's winners. They point at teams and players, so an erased name is erased here too.

_WITH_NAMES = ("player", "entrant__team", "entrant__player", "entrant__partner")


def fix_winners(season: Season) -> None:
    """The caller holds the lock, and has checked permission."""
    honours = won(Race(read_season(season)).honours())
    Winner.objects.bulk_create(
        Winner(
            season=season,
            number=number,
            title=honour.title[:TITLE_LENGTH],
            terms=honour.terms[:TITLE_LENGTH],
            is_runner_up=holder in honour.runners_up,
            figure=holder.figure,
            entrant=holder.entrant,
            player_id=holder.player_id,
        )
        for number, honour in enumerate(honours, 1)
        for holder in (*honour.winners, *honour.runners_up)
    )


def _fixed(season: Season, winners: Sequence[Winner]) -> Iterator[Honour]:
    """Someone who was entered twice, and has been merged since, has the name that was kept."""
    now = merged_players(season.league_id, renamed_too=False)
    labels = distinct_names((each.player for each in winners if each.player), season)

    def named(player: Player) -> Named:
        return now.get(player.pk) or Named(player.pk, labels.get(player.pk, player.name))

    def holder(winner: Winner) -> Holder:
        side = winner.entrant
        if winner.player:
            return Holder(side, *named(winner.player)[::-1], winner.figure)
        players = [player for player in (side.player, side.partner) if player]
        if any(player.pk in now for player in players):
            return replace(_side(side), name=" & ".join(named(each).name for each in players))
        return _side(side)

    for _, group in groupby(winners, lambda winner: winner.number):
        rows = list(group)
        honour, seen = Honour(rows[0].title, rows[0].terms), set()
        for row in rows:
            one = holder(row)
            if (who := one.player_id or one.entrant) not in seen:
                seen.add(who)
                (honour.runners_up if row.is_runner_up else honour.winners).append(one)
        yield honour
