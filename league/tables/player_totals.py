"""Adds up what players did in the games that count. The database does the sums."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Sum

from league.cards.handicaps import Starts
from league.cards.models import CardGame, PlayerGame, Score
from league.cards.player_games import fewest_legs
from league.clubs.models import Player
from league.fixtures.models import Match
from league.seasons.formats import Games
from league.seasons.models import Competition, Entrant, Season
from league.seasons.namesakes import distinct_names
from league.seasons.rulebook import Rulebook
from scoring.chalkboard import three_dart_average


class Named(NamedTuple):
    id: int
    name: str


class Figures(NamedTuple):
    """A player's totals over some games. All but `played` are columns of `PlayerGame`."""

    played: int = 0
    won: int = 0
    drawn: int = 0
    legs: int = 0
    maximums: int = 0
    ton_forties: int = 0
    tons: int = 0
    high_finishes: int = 0
    chalked_games: int = 0
    scored: int = 0
    darts: int = 0
    games_with_hands: int = 0
    chip_outs: int = 0
    blocks_won: int = 0
    pegged_games: int = 0
    pegged_hands: int = 0
    pegs: int = 0
    eights: int = 0
    best_finish: int = 0  # last, as it alone is not a sum

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn

    @property
    def per_cent(self) -> float:
        return 100 * self.won / self.played if self.played else 0

    def merit(self, by: str) -> tuple[float, float, int]:
        """A sort key, highest first, for one of `Season.AveragesBy`."""
        first = {"won": self.won, "legs": self.legs, "average": self.average}.get(by, 0)
        return first, self.per_cent, self.won

    @property
    def average(self) -> float:
        return self.three_darts or self.pegs_a_hand

    @property
    def three_darts(self) -> float:
        return three_dart_average(self.scored, self.darts) or 0

    @property
    def pegs_a_hand(self) -> float:
        return self.pegs / self.pegged_hands if self.pegged_hands else 0


COLUMNS = Figures._fields[1:]
FOR_MERIT = ("won", "legs", "scored", "darts", "pegs", "pegged_hands")  # all that it reads


class Tally(NamedTuple):
    """The figures of one player, or one pair, in games of one kind for one side."""

    players: tuple[Named, ...]
    entrant_id: int
    discipline: str  # capitalised
    size: int  # players a side
    figures: Figures


def total(tallies: Sequence[Tally]) -> Figures:
    if len(tallies) < 2:
        return tallies[0].figures if tallies else Figures()
    *summed, finishes = zip(*(each.figures for each in tallies), strict=True)
    return Figures._make((*map(sum, summed), max(finishes)))


class Row(NamedTuple):
    """A `Tally` as it is read, before its players have their names."""

    player: int
    partner: int | None
    entrant_id: int
    discipline: str
    size: int
    figures: Figures
    night: dt.date | None = None  # these two are known only if it is from one match
    match: int = 0

    def named(self, names: dict[int, Named], *, as_pair: bool) -> Tally:
        partner = (names[self.partner],) if as_pair and self.partner else ()
        kind = self.discipline.capitalize(), self.size
        return Tally((names[self.player], *partner), self.entrant_id, *kind, self.figures)


class SeasonTallies:
    """A season's games, in every discipline or in one. Each part is read when first asked for.

    Any figure that is not among the `columns` is left at nought, which saves adding it up.
    Unless it is `by_size`, singles and pairs are added together, and have a size of nought.
    """

    def __init__(
        self,
        season: Season,
        discipline: str = "",
        *,
        with_cups: bool = False,
        columns: Collection[str] = COLUMNS,
        by_size: bool = True,
    ) -> None:
        self._columns, self._by_size = columns, by_size
        self.season, self._discipline = season, discipline.casefold()
        competitions = season.competitions.all() if with_cups else season.divisions()
        self._matches = Match.objects.filter(competition__in=competitions).not_struck_out()
        struck_out = Match.objects.filter(
            Q(struck_out=True) | Q(home__expunged=True) | Q(away__expunged=True),
            competition__season=season,
        )
        # By entrant, so that the rows come from their index already grouped.
        rows = PlayerGame.objects.filter(
            entrant__in=Entrant.objects.filter(competition__in=competitions)
        )
        self._every_row = rows.filter(discipline=self._discipline) if discipline else rows
        self._rows = self._every_row.exclude(card__in=struck_out.values("pk"))

    @cached_property
    def players(self) -> list[Tally]:
        """Of a player who has had several sides, the latest side's come last."""
        return self._named(self._players, as_pair=False)

    def pairs(self, columns: Collection[str] = COLUMNS) -> list[Tally]:
        rows = self._rows.filter(partner__gt=F("player"))
        typed = [each for each in self._typed if (each.partner or 0) > each.player]
        return self._named([*_added_up(rows, columns, as_pairs=True), *typed], as_pair=True)

    def has_any(self, size: int | None = None, *, as_pairs: bool = False) -> bool:
        """Whether there is anyone in these averages, without working them out."""
        size = 2 if as_pairs else size
        rows = self._every_row.filter(Exists(self._matches.filter(pk=OuterRef("card"))))
        rows = rows.filter(size=size) if size else rows
        rows = rows.exclude(partner=None) if as_pairs else rows
        return rows.exists() or any(size in (None, each.size) for each in self._typed)

    def disciplines_besides(self, known: Collection[str]) -> set[str]:
        others = self._rows.exclude(discipline__in=[name.casefold() for name in known])
        return {
            name.capitalize() for name in others.values_list("discipline", flat=True).distinct()
        }

    def matches_named(self) -> int:
        """How many matches this discipline's figures rest on."""
        rows = PlayerGame.objects.filter(card=OuterRef("pk"), discipline=self._discipline)
        carded = self._matches.filter(Exists(rows)).order_by().values_list("pk", flat=True)
        return len({*carded, *(each.match for each in self._typed)})

    def matches_scored(self) -> int:
        """How many matches were played, whether or not their cards name anyone."""
        return self._matches.filter(card__scores__absent="").values("pk").distinct().count()

    @cached_property
    def _players(self) -> list[Row]:
        return [*_added_up(self._rows, self._columns, by_size=self._by_size), *self._typed]

    @cached_property
    def _typed(self) -> list[Row]:
        typed = _typed_games(self._matches)
        return [each for each in typed if self._discipline in ("", each.discipline)]

    @cached_property
    def _names(self) -> dict[int, Named]:
        return _names({each.player for each in self._players}, self.season)

    @cached_property
    def _last_played(self) -> dict[tuple[int, int], tuple[dt.date, int]]:
        """The latest night and match, by player and side, of those who have had several sides."""
        sides = Counter(player for player, _ in {(r.player, r.entrant_id) for r in self._players})
        movers = self._rows.filter(player__in=[player for player in sides if sides[player] > 1])
        games = [*movers.values_list("player", "entrant", "card__match__date", "card")]
        games += ((row.player, row.entrant_id, row.night, row.match) for row in self._typed)
        began = self.season.starts_on
        dated = sorted(
            (night or began, match, player, side) for player, side, night, match in games
        )
        return {(player, side): (night, match) for night, match, player, side in dated}

    def _named(self, rows: Iterable[Row], *, as_pair: bool) -> list[Tally]:
        last, only = self._last_played, (dt.date.min, 0)
        in_order = sorted(rows, key=lambda row: last.get((row.player, row.entrant_id), only))
        return [row.named(self._names, as_pair=as_pair) for row in in_order]


def _added_up(
    rows: QuerySet[PlayerGame],
    columns: Collection[str],
    *,
    as_pairs: bool = False,
    by_size: bool = True,
) -> Iterator[Row]:
    who = ("entrant", "discipline", "player", *["size"] * by_size, *["partner"] * as_pairs)
    sums = (Max(name) if name == "best_finish" else Sum(name) for name in columns)
    read = (*who, "played", *columns)
    # Whatever was not read is taken from a nought on the end of the row.
    wanted = ("size", *Figures._fields)
    pick = itemgetter(*(read.index(name) if name in read else -1 for name in wanted))
    for row in rows.values_list(*who).annotate(Count("pk"), *sums):
        entrant, discipline, player = row[:3]
        picked, partner = pick((*row, 0)), row[len(who) - 1] if as_pairs else None
        yield Row(player, partner, entrant, discipline, picked[0], Figures._make(picked[1:]))


def games_played_by(ids: Collection[int], latest: Season) -> list[Tally]:
    """These players' league games in every season, oldest first, each with any partner.

    Partners of one name are told apart by their teams in the `latest` season.
    """
    matches = Match.objects.not_struck_out().filter(competition__kind=Competition.Kind.DIVISION)
    counts = Exists(matches.filter(pk=OuterRef("card")))
    rows = PlayerGame.objects.filter(counts, player__in=ids).order_by("pk")
    columns = ("player", "partner", "entrant", "discipline", "size", "card__match__date", "card")
    games = [
        Row(player, partner, entrant, discipline, size, Figures(1, *figures), night, match)
        for player, partner, entrant, discipline, size, night, match, *figures in rows.values_list(
            *columns, *COLUMNS
        )
    ]
    own = Entrant.objects.filter(Q(player__in=ids) | Q(partner__in=ids))
    typed = _typed_games(matches.filter(Q(home__in=own) | Q(away__in=own)))
    games += (each for each in typed if each.player in ids)

    names = _names({pk for game in games for pk in (game.player, game.partner) if pk}, latest)
    sides = Entrant.objects.filter(pk__in={game.entrant_id for game in games})
    began = dict(sides.values_list("pk", "competition__season__starts_on"))
    games.sort(key=lambda g: (began[g.entrant_id], g.night or began[g.entrant_id], g.match))
    return [game.named(names, as_pair=True) for game in games]


def _names(ids: Collection[int], season: Season) -> dict[int, Named]:
    players = Player.objects.filter(pk__in=ids).only("name")
    return {pk: Named(pk, name) for pk, name in distinct_names(players, season).items()}


def merged_players(league_id: int, *, renamed_too: bool = True) -> dict[int, Named]:
    """Who each merged or renamed entry is now. Closed seasons still name the old one."""
    former = Player.objects.filter(league=league_id, merged_into__isnull=False)
    rows = list(former.values_list("pk", "merged_into", "merged_into__name", "merge"))
    became = {old: Named(now, name) for old, now, name, _ in rows}
    for old in became:
        while later := became.get(became[old].id):
            became[old] = later
    return {old: became[old] for old, *_, merge in rows if merge or renamed_too}


def _typed_games(matches: QuerySet[Match]) -> Iterator[Row]:
    """Between two players or two pairs, a typed match score is enough to say who won which games.

    These are the sections of such matches in which no game has a result of its own.
    """
    entered = CardGame.objects.filter(
        card=OuterRef("card"), section=OuterRef("section"), game__finished=True
    )
    of_players = matches.filter(home__team=None).values("pk")
    scores = Score.objects.filter(~Exists(entered), card__in=of_players, absent="").order_by("pk")
    about = ("card", "card__match__date", "card__match__home", "card__match__away")
    rows = list(
        scores.values_list("section", "home", "away", "legs", "card__match__rulebook_data", *about)
    )
    entrants = Entrant.objects.in_bulk({side for row in rows for side in row[-2:]})
    ids = {entrant.competition_id for entrant in entrants.values()}
    competitions = Competition.objects.select_related("season").in_bulk(ids)
    for entrant in entrants.values():
        entrant.competition = competitions[entrant.competition_id]
    usual = cache(lambda competition: competition.rulebook)
    for section, home, away, legs, own_rules, pk, night, *sides in rows:
        hosts, visitors = (entrants[side] for side in sides)
        rulebook = Rulebook.from_data(own_rules) if own_rules else usual(hosts.competition)
        if not (home or away) or not (run := _one_kind_of_game(rulebook, section)):
            continue
        won, given = (home // run.worth, away // run.worth), _legs_given(hosts, visitors, run)
        for side, entrant in enumerate((hosts, visitors)):
            if legs:
                earned = legs[side] - given[side] * sum(won)
            else:
                earned = (fewest_legs(run.legs) - given[side]) * won[side]
            figures = Figures(sum(won), won[side], legs=max(earned, 0))
            ours = entrant.player_id, entrant.partner_id
            kind = run.rules.discipline, 1 + bool(entrant.partner_id)
            for player, partner in (ours, ours[::-1]):
                if player:
                    yield Row(player, partner, entrant.pk, *kind, figures, night, pk)


def _legs_given(home: Entrant, away: Entrant, run: Games) -> Sequence[int]:
    """Each side's start in each of these games."""
    if not any(handicap.legs for handicap in home.competition.starts):
        return 0, 0
    starts = Starts(Match(competition=home.competition, home=home, away=away))
    return starts.for_game(run.terms(("Home", "Away"))).legs or (0, 0)


def _one_kind_of_game(rulebook: Rulebook, section: str) -> Games | None:
    """The section's games, if each point of its score is one game of one discipline."""
    runs = [run for run in rulebook.format.games if run.section == section]
    return runs[0] if len({(run.rules.discipline, run.worth) for run in runs}) == 1 else None
