"""Players' figures: their averages, the lists of leaders, and each one's career."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, TypeVar

from django.db.models import Exists, OuterRef, Q

from league.clubs.models import Player
from league.seasons.formats import TEAM_SIZES
from league.seasons.models import Competition, Entrant, Registration, Season
from league.tables.player_games import (
    EIGHT,
    Named,
    PlayerGame,
    games_in_season,
    games_played_by,
    merged_players,
)
from scoring import Rules
from scoring.chalkboard import three_dart_average
from scoring.dartboard import MAXIMUM, TON

TON_FORTY = 140

SHOWN = 5

K = TypeVar("K", bound=Hashable)
RECENT = 5


@dataclass
class Figures:
    """A player's totals over some games. In pairs, a hand counts for both partners."""

    played: int = 0
    won: int = 0
    drawn: int = 0
    legs: int = 0  # won
    form: str = ""  # W, D and L, oldest first

    maximums: int = 0
    ton_forties: int = 0  # visits of 140 to 179
    tons: int = 0  # visits of 100 to 139
    finishes: list[int] = field(default_factory=list)
    chalked_games: int = 0  # the games that the next two rest on
    scored: int = 0
    darts: int = 0

    games_with_hands: int = 0  # the games that the next two rest on
    chip_outs: int = 0
    blocks_won: int = 0
    pegged_games: int = 0  # the games that the next three rest on
    pegged_hands: int = 0
    pegs: int = 0
    eights: int = 0

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn

    @property
    def per_cent(self) -> float:
        return 100 * self.won / self.played if self.played else 0

    def merit(self, by: str) -> tuple[float, Fraction, int]:
        """A sort key, highest first, for one of `Season.AveragesBy`."""
        first = {"won": self.won, "legs": self.legs, "average": self.average}.get(by, 0)
        return first, Fraction(self.won, self.played or 1), self.won

    @property
    def average(self) -> float:
        return self.three_darts or self.pegs_a_hand

    @property
    def best_finish(self) -> int:
        return max(self.finishes, default=0)

    @property
    def high_finishes(self) -> int:
        return sum(finish >= TON for finish in self.finishes)

    @property
    def three_darts(self) -> float:
        return three_dart_average(self.scored, self.darts) or 0

    @property
    def pegs_a_hand(self) -> float:
        return self.pegs / self.pegged_hands if self.pegged_hands else 0


def figures(games: Sequence[PlayerGame]) -> Figures:
    form = "".join([game.outcome for game in games])
    feats = [feat for game in games for feat in game.feats]
    visits = [score for kind, score in feats if kind == "visit"]
    chalked = [game for game in games if game.darts]
    hands = [game.hands for game in games if game.hands]
    pegged = [game.hands for game in games if game.hands and game.rules.pegs_in_play]
    return Figures(
        played=len(games),
        won=form.count("W"),
        drawn=form.count("D"),
        legs=sum(game.legs for game in games),
        form=form,
        maximums=visits.count(MAXIMUM),
        ton_forties=sum(TON_FORTY <= score < MAXIMUM for score in visits),
        tons=sum(TON <= score < TON_FORTY for score in visits),
        finishes=[score for kind, score in feats if kind == "finish"],
        chalked_games=len(chalked),
        scored=sum(game.scored for game in chalked),
        darts=sum(game.darts for game in chalked),
        games_with_hands=len(hands),
        chip_outs=sum(each.chip_outs for each in hands),
        blocks_won=sum(each.blocks_won for each in hands),
        pegged_games=len(pegged),
        pegged_hands=sum(each.played for each in pegged),
        pegs=sum(each.pegs for each in pegged),
        eights=sum(each.eights for each in pegged),
    )


# Players and pairs in order of merit.


@dataclass(frozen=True)
class Average:
    position: int | None  # within the discipline; None with too few games to qualify
    players: tuple[Named, ...]  # one, or a pair
    entrant: Entrant  # the team that they last played for
    discipline: str
    figures: Figures

    @property
    def name(self) -> str:
        return " & ".join(player.name for player in self.players)


def averages(season: Season) -> list[Average]:
    """Every player's league figures, by discipline and then the best first."""
    return in_order(games_in_season(season), entrants_of(season), season)


def entrants_of(season: Season) -> dict[int, Entrant]:
    entrants = Entrant.objects.filter(competition__in=season.divisions())
    return entrants.select_related("team", "player", "partner").in_bulk()


def by_division(
    player_games: Iterable[PlayerGame], entrants: Mapping[int, Entrant]
) -> dict[int, list[PlayerGame]]:
    found = defaultdict(list)
    for player_game in player_games:
        found[entrants[player_game.entrant_id].competition_id].append(player_game)
    return found


def in_order(
    player_games: Iterable[PlayerGame],
    entrants: Mapping[int, Entrant],
    season: Season,
    *,
    as_pairs: bool = False,
) -> list[Average]:
    """The players or pairs in these games, ranked in each discipline by the season's rule."""
    games: dict[str, dict[tuple[Named, ...], list[PlayerGame]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for player_game in player_games:
        if not as_pairs:
            games[player_game.discipline][player_game.player,].append(player_game)
        elif (
            player_game.size == 2
            and player_game.partners
            and player_game.player < player_game.partners[0]
        ):
            games[player_game.discipline][player_game.player, *player_game.partners].append(
                player_game
            )
    return [
        average
        for discipline in sorted(games)
        for average in _ranked(discipline, games[discipline], entrants, season)
    ]


def _ranked(
    discipline: str,
    games: Mapping[tuple[Named, ...], Sequence[PlayerGame]],
    entrants: Mapping[int, Entrant],
    season: Season,
) -> list[Average]:
    totals = {players: figures(theirs) for players, theirs in games.items()}
    least, by = season.games_to_qualify, season.averages_by
    merit = {who: (f.played >= least, *f.merit(by)) for who, f in totals.items()}
    by_name = sorted(totals, key=lambda players: [(p.name.casefold(), p.id) for p in players])
    positions: dict[object, int] = {}
    ranked = []
    for place, players in enumerate(sorted(by_name, key=merit.__getitem__, reverse=True), 1):
        position = positions.setdefault(merit[players], place) if merit[players][0] else None
        entrant = entrants[games[players][-1].entrant_id]
        ranked.append(Average(position, players, entrant, discipline, totals[players]))
    return ranked


# The lists of who has most 180s, the highest finishes, the most chip-outs and so on.


@dataclass(frozen=True)
class Measure:
    title: str
    prize: str  # the usual name of a trophy for it
    figure: str  # which of `Figures`
    rests_on: str = "played"
    is_rate: bool = False  # so a player must have qualified to be listed
    in_any_game: bool = False  # unlike 180s or eights. The averages' own columns show these
    unit: str = ""
    more: Callable[[Figures], str] = lambda figures: ""

    def games(self, figures: Figures) -> int:
        """How many games count towards a trophy's minimum."""
        return int(getattr(figures, self.rests_on)) if self.is_rate else figures.played

    def reading(self, figures: Figures) -> "Reading":
        value, games = getattr(figures, self.figure), getattr(figures, self.rests_on)
        basis = f"from {games} of {figures.played} games" if games < figures.played else ""
        shown = f"{value:.1f}{self.unit}" if self.is_rate else str(value)
        return Reading(self.title, value, shown, basis or self.more(figures))


class Reading(NamedTuple):
    title: str
    value: float
    shown: str
    remark: str


def _high_finishes(figures: Figures) -> str:
    many = figures.high_finishes
    return f"{many} finishes of {TON} or more" if many > 1 else ""


# Trophies store these keys.
MEASURES = {
    "won": Measure("Games won", "Most games won", "won", in_any_game=True),
    "legs": Measure("Legs won", "Most legs won", "legs", in_any_game=True),
    "share": Measure(
        "Share won", "Best share of games won", "per_cent", is_rate=True, in_any_game=True, unit="%"
    ),
    "180s": Measure("180s", "Most 180s", "maximums"),
    "140s": Measure("140s", "Most 140s", "ton_forties"),
    "100s": Measure("100s", "Most 100s", "tons"),
    "finish": Measure("Highest finish", "Highest finish", "best_finish", more=_high_finishes),
    "average": Measure(
        "Three-dart average",
        "Best three-dart average",
        "three_darts",
        "chalked_games",
        is_rate=True,
    ),
    "pegs": Measure("Pegs a hand", "Most pegs a hand", "pegs_a_hand", "pegged_games", is_rate=True),
    "chip-outs": Measure("Chip-outs", "Most chip-outs", "chip_outs", "games_with_hands"),
    "blocks": Measure("Blocks won", "Most blocks won", "blocks_won", "games_with_hands"),
    "eights": Measure("Eights", "Most eights", "eights", "pegged_games"),
}
FEATS = [measure for measure in MEASURES.values() if not measure.in_any_game]


def measures_of(rules: Rules) -> list[str]:
    """The keys of the `MEASURES` that these rules can give, besides games and legs."""
    if rules.scorekeeping.entry == "visits":
        return ["180s", "140s", "100s", "finish", "average"]
    if not rules.tiles:
        return []
    pegging = ["pegs", *["eights"] * (EIGHT in rules.peg_values)] if rules.pegs_in_play else []
    return ["chip-outs", "blocks", *pegging]


def readings(figures: Figures) -> list[Reading]:
    """A player's 180s, highest finish and so on, leaving out any that are nought."""
    return [reading for measure in FEATS if (reading := measure.reading(figures)).value]


def leaders(averages: Sequence[Average]) -> Iterator[tuple[str, list[tuple[Average, Reading]]]]:
    """The best few at each measure, with any who are level with the last of them."""
    for measure in FEATS:
        eligible = [each for each in averages if each.position or not measure.is_rate]
        read = [(each, measure.reading(each.figures)) for each in eligible]
        best = sorted((pair for pair in read if pair[1].value), key=lambda pair: -pair[1].value)
        if best:
            least = best[:SHOWN][-1][1].value
            yield measure.title, [pair for pair in best if pair[1].value >= least]


# One player's record, across their teams and seasons.


class Spell(NamedTuple):
    """A season with one team."""

    entrant: Entrant
    records: list[tuple[str, Figures]]  # such as "Darts singles"
    readings: list[Reading]


@dataclass(frozen=True)
class Career:
    spells: list[Spell]  # the latest first
    form: list[tuple[str, str]]  # by discipline
    records: list[tuple[str, Figures]]
    readings: list[Reading]
    partners: list[tuple[Named, str, Figures]]


def career(player: Player, season: Season) -> Career:
    merged = merged_players(player.league_id)
    selves = [player.pk, *(former for former, now in merged.items() if now.id == player.pk)]
    player_games = games_played_by(selves, season)
    by_entrant = _grouped(player_games, lambda player_game: player_game.entrant_id)
    last_played = {player_game.entrant_id: order for order, player_game in enumerate(player_games)}
    entrants = sorted(
        _teams(selves, by_entrant),
        key=lambda e: (e.competition.season.starts_on, last_played.get(e.pk, len(player_games))),
        reverse=True,
    )
    disciplines = _grouped(player_games, lambda player_game: player_game.discipline)
    in_pairs = (
        player_game
        for player_game in player_games
        if player_game.size == 2 and player_game.partners
    )
    pairs = _grouped(
        in_pairs, lambda o: (merged.get(o.partners[0].id, o.partners[0]), o.discipline)
    )
    partners = [(*who, figures(games)) for who, games in pairs.items()]
    return Career(
        [Spell(e, _records(by_entrant[e.pk]), _readings(by_entrant[e.pk])) for e in entrants],
        [(name, figures(disciplines[name]).form[-RECENT:]) for name in sorted(disciplines)],
        _records(player_games),
        _readings(player_games),
        sorted(partners, key=lambda each: (each[2].won, -each[2].played), reverse=True),
    )


def _teams(selves: list[int], played_for: Iterable[int]) -> list[Entrant]:
    """The sides that a player has played for, or has signed for and not left."""
    signed = Registration.objects.filter(
        player__in=selves,
        left_on=None,
        season=OuterRef("competition__season"),
        team=OuterRef("team"),
    )
    wanted = Q(pk__in=list(played_for)) | Q(Exists(signed))
    entrants = Entrant.objects.filter(wanted, competition__kind=Competition.Kind.DIVISION)
    return list(entrants.select_related("team", "player", "partner", "competition__season"))


def _records(player_games: Iterable[PlayerGame]) -> list[tuple[str, Figures]]:
    kinds = _grouped(player_games, lambda player_game: (player_game.discipline, player_game.size))
    return [
        (f"{discipline} {TEAM_SIZES.get(size, f'{size} a side').lower()}", figures(games))
        for (discipline, size), games in sorted(kinds.items(), key=lambda kind: kind[0])
    ]


def _readings(player_games: Iterable[PlayerGame]) -> list[Reading]:
    disciplines = _grouped(player_games, lambda player_game: player_game.discipline)
    return [each for name in sorted(disciplines) for each in readings(figures(disciplines[name]))]


def _grouped(
    player_games: Iterable[PlayerGame], key: Callable[[PlayerGame], K]
) -> dict[K, list[PlayerGame]]:
    groups: dict[K, list[PlayerGame]] = defaultdict(list)
    for player_game in player_games:
        groups[key(player_game)].append(player_game)
    return groups
