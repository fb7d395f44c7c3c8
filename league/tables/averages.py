"""Players' figures: their averages, the lists of leaders, and each one's career."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple, TypeVar

from django.db.models import Exists, OuterRef, Q

from league.cards.player_games import EIGHT
from league.clubs.models import Player
from league.seasons.formats import TEAM_SIZES
from league.seasons.models import Competition, Entrant, Registration, Season
from league.tables.player_totals import (
    Figures,
    Named,
    SeasonTallies,
    Tally,
    games_played_by,
    merged_players,
    total,
)
from scoring import Rules
from scoring.dartboard import TON

SHOWN = 5  # in a list of leaders
RECENT = 5  # games in a player's form

RATES = {  # what each of these `Figures` is worked out from
    "per_cent": ("won",),
    "three_darts": ("scored", "darts", "chalked_games"),
    "pegs_a_hand": ("pegs", "pegged_hands", "pegged_games"),
}

K = TypeVar("K", bound=Hashable)


# Players and pairs in order of merit.


@dataclass(frozen=True)
class Average:
    position: int | None  # within the discipline; None with too few games to qualify
    shared: bool  # whether somebody else has that position
    players: tuple[Named, ...]  # one, or a pair
    entrant: Entrant  # the team that they last played for
    discipline: str
    figures: Figures

    @property
    def name(self) -> str:
        return " & ".join(player.name for player in self.players)


def averages(season: Season) -> list[Average]:
    """Every player's league figures, by discipline and then the best first."""
    return in_order(SeasonTallies(season).players, entrants_of(season), season)


def entrants_of(season: Season) -> dict[int, Entrant]:
    entrants = Entrant.objects.filter(competition__in=season.divisions())
    return entrants.select_related("team", "player", "partner").in_bulk()


def by_division(
    tallies: Iterable[Tally], entrants: Mapping[int, Entrant]
) -> dict[int, list[Tally]]:
    return _grouped(tallies, lambda tally: entrants[tally.entrant_id].competition_id)


def in_order(
    tallies: Iterable[Tally], entrants: Mapping[int, Entrant], season: Season
) -> list[Average]:
    """These players or pairs, ranked in each discipline by the season's rule."""
    disciplines = _grouped(tallies, attrgetter("discipline"))
    return [
        average
        for name in sorted(disciplines)
        for average in _ranked(name, disciplines[name], entrants, season)
    ]


def _ranked(
    discipline: str, tallies: Sequence[Tally], entrants: Mapping[int, Entrant], season: Season
) -> list[Average]:
    games = _grouped(tallies, attrgetter("players"))
    totals = {players: total(theirs) for players, theirs in games.items()}
    least, by = season.games_to_qualify, season.averages_by
    merit = {who: (f.played >= least, *f.merit(by)) for who, f in totals.items()}
    by_name = sorted(totals, key=lambda players: [(p.name.casefold(), p.id) for p in players])
    positions: dict[object, int] = {}
    level = Counter(merit.values())
    ranked = []
    for place, players in enumerate(sorted(by_name, key=merit.__getitem__, reverse=True), 1):
        position = positions.setdefault(merit[players], place) if merit[players][0] else None
        entrant = entrants[games[players][-1].entrant_id]
        shared = position is not None and level[merit[players]] > 1
        ranked.append(Average(position, shared, players, entrant, discipline, totals[players]))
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

    @property
    def columns(self) -> set[str]:
        """The stored figures that its value, and its count of `games`, come from."""
        return set(RATES.get(self.figure, [self.figure]))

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
        figure = attrgetter(f"figures.{measure.figure}")
        eligible = (each for each in averages if each.position or not measure.is_rate)
        if best := sorted(filter(figure, eligible), key=figure, reverse=True):
            least = figure(best[:SHOWN][-1])
            shown = (each for each in best if figure(each) >= least)
            yield measure.title, [(each, measure.reading(each.figures)) for each in shown]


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
    games = games_played_by(selves, season)
    by_entrant = _grouped(games, attrgetter("entrant_id"))
    last_played = {game.entrant_id: order for order, game in enumerate(games)}
    entrants = sorted(
        _teams(selves, by_entrant),
        key=lambda e: (e.competition.season.starts_on, last_played.get(e.pk, len(games))),
        reverse=True,
    )
    disciplines = _grouped(games, attrgetter("discipline"))
    pairs = _grouped(
        (game for game in games if len(game.players) == 2),
        lambda game: (merged.get(game.players[1].id, game.players[1]), game.discipline),
    )
    partners = [(*who, total(together)) for who, together in pairs.items()]
    return Career(
        [Spell(e, _records(by_entrant[e.pk]), _readings(by_entrant[e.pk])) for e in entrants],
        [(name, _form(disciplines[name])) for name in sorted(disciplines)],
        _records(games),
        _readings(games),
        sorted(partners, key=lambda each: (each[2].won, -each[2].played), reverse=True),
    )


def _form(games: Sequence[Tally]) -> str:
    """W, D and L, oldest first. A typed score does not give its games' order."""
    latest = (game.figures for game in games[-RECENT:])
    return "".join("L" * f.lost + "D" * f.drawn + "W" * f.won for f in latest)[-RECENT:]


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


def _records(tallies: Iterable[Tally]) -> list[tuple[str, Figures]]:
    kinds = _grouped(tallies, attrgetter("discipline", "size"))
    return [
        (f"{discipline} {TEAM_SIZES.get(size, f'{size} a side').lower()}", total(games))
        for (discipline, size), games in sorted(kinds.items(), key=lambda kind: kind[0])
    ]


def _readings(tallies: Iterable[Tally]) -> list[Reading]:
    disciplines = _grouped(tallies, attrgetter("discipline"))
    return [each for name in sorted(disciplines) for each in readings(total(disciplines[name]))]


def _grouped(tallies: Iterable[Tally], key: Callable[[Tally], K]) -> dict[K, list[Tally]]:
    groups: dict[K, list[Tally]] = defaultdict(list)
    for tally in tallies:
        groups[key(tally)].append(tally)
    return groups
