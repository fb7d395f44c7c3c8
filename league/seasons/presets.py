"""Rulebooks to start from. A season keeps its own copy, so changing these rewrites nothing."""

from dataclasses import dataclass, replace

from league.seasons.formats import Games, MatchFormat, Section
from league.seasons.points import PointsScheme
from league.seasons.rulebook import OVERALL, Rulebook, Table
from league.seasons.tie_breaks import DEFAULT_TIE_BREAKS
from scoring import Rules

DARTS = Section("darts", "Darts")
DOMS = Section("doms", "Doms")
# Every card with a single score uses this key, so its scores fit any other such card.
WHOLE_MATCH = "match"
TWO_FOR_A_WIN = PointsScheme()


@dataclass(frozen=True)
class Preset:
    name: str
    rulebook: Rulebook
    played_by: str = "teams"  # a Competition.PlayedBy


def darts_and_doms(
    *games: Games, tie_breaks: tuple[str, ...] = DEFAULT_TIE_BREAKS, also: tuple[Section, ...] = ()
) -> Rulebook:
    """A table for each, and for any further sections, and an overall one."""
    sections = (DARTS, DOMS, *also)
    tables = [Table(each.key, each.name, (each.key,), tie_breaks=tie_breaks) for each in sections]
    keys = tuple(table.key for table in tables)
    overall = Table(OVERALL, "Overall", adds=keys, tie_breaks=tie_breaks)
    return Rulebook(MatchFormat(sections, games), (*tables, overall))


def one_table(
    name: str,
    *games: Games,
    scheme: PointsScheme = TWO_FOR_A_WIN,
    walkover: tuple[int | None, int] = (None, 0),
    tie_breaks: tuple[str, ...] = DEFAULT_TIE_BREAKS,
) -> Rulebook:
    table = Table(name.lower(), name, (WHOLE_MATCH,), scheme, tie_breaks=tie_breaks)
    return Rulebook(MatchFormat((Section(WHOLE_MATCH, name, *walkover),), games), (table,))


def _darts(start: int, *, double_in: bool = False) -> Rules:
    return Rules.of("darts", {"start": str(start), "double-in": "yes" if double_in else "no"})


def _fives(target: int, options: dict[str, str] | None = None) -> Rules:
    return Rules.of("fives-and-threes", {"target": str(target)} | (options or {}))


def _with_beer_leg(rulebook: Rulebook) -> Rulebook:
    beer = Section("beer-leg", "Beer leg")
    leg = Games(beer.key, 1, _darts(1001), players=None, name=beer.name)
    table = Table(beer.key, beer.name, (beer.key,), PointsScheme(win=1, draw=0))
    card = MatchFormat((*rulebook.format.sections, beer), (*rulebook.format.games, leg))
    return replace(rulebook, format=card, tables=(*rulebook.tables, table))


_FIVE_CHALKS = Rules.of("block", {"score": "hands", "target": "5"})
_BY_LEGS = ("legs", "head-to-head")
_PEG_BACK = {"chip-point": "no", "peg-back": "8"}

PRESETS = {
    "darts-and-doms": Preset(
        "Darts & Doms: 5 darts games, then 4 of block and fives and threes",
        darts_and_doms(
            Games("darts", 4, _darts(501), legs=3),
            Games("darts", 1, _darts(701), players=2),
            Games("doms", 1, Rules.of("block")),
            Games("doms", 2, _fives(61)),
            Games("doms", 1, _FIVE_CHALKS, players=2),
        ),
    ),
    "seven-and-five": Preset(
        "Darts & Doms: 7 darts games and 5 of fives and threes",
        darts_and_doms(Games("darts", 7, _darts(501)), Games("doms", 5, _fives(61))),
    ),
    "darts-and-block-pairs": Preset(
        "Darts & Doms: 7 darts games and 3 pairs of block, split by legs",
        darts_and_doms(
            Games("darts", 5, _darts(501), legs=3),
            Games("darts", 2, _darts(1001), players=2),
            Games("doms", 3, _FIVE_CHALKS, players=2, legs=3),
            tie_breaks=_BY_LEGS,
        ),
    ),
    "darts-doms-and-crib": Preset(
        "Darts, doms and crib: 3 games of each, with a table for each",
        darts_and_doms(
            Games("darts", 3, _darts(501), legs=3),
            Games("doms", 3, _fives(121), players=2),
            Games("crib", 3, Rules.of("other", {"name": "Crib"}), players=2),
            also=(Section("crib", "Crib"),),
        ),
    ),
    "fives-point-a-game": Preset(
        "Fives and threes: 6 singles and 3 pairs, 1 point a game and 2 for the match",
        one_table(
            "Doms",
            Games(WHOLE_MATCH, 6, _fives(61, _PEG_BACK | {"deal": "9"})),
            Games(WHOLE_MATCH, 3, _fives(121, _PEG_BACK | {"deal": "6"}), players=2),
            scheme=PointsScheme(per_game=1),
            walkover=(5, 4),
        ),
    ),
    "fives-close-loss": Preset(
        "Fives and threes to 121: 3 points for a win, 1 for losing 4-5",
        one_table(
            "Doms",
            Games(WHOLE_MATCH, 6, _fives(121), most_each=1),
            Games(WHOLE_MATCH, 3, _fives(121), players=2, most_each=1),
            scheme=PointsScheme(win=3, close_loss=1),
        ),
    ),
    "doms-pairs": Preset(
        "Doms pairs: 4 games of block and 4 of fives and threes",
        one_table(
            "Doms",
            Games(WHOLE_MATCH, 4, _FIVE_CHALKS, players=2),
            Games(WHOLE_MATCH, 4, _fives(121), players=2),
            walkover=(6, 0),
        ),
    ),
    "darts-point-a-leg": Preset(
        "Darts: 3 pairs and 6 singles, double in, 1 point a leg",
        one_table(
            "Darts",
            Games(WHOLE_MATCH, 3, _darts(701, double_in=True), players=2),
            Games(WHOLE_MATCH, 6, _darts(501, double_in=True)),
            scheme=PointsScheme(win=0, draw=0, per_leg=1),
        ),
    ),
    "darts-with-bonuses": Preset(
        "Darts: 7 games, 1 point each, and a bonus for big visits and finishes",
        one_table(
            "Darts",
            Games(WHOLE_MATCH, 5, _darts(501), legs=3),
            Games(WHOLE_MATCH, 1, _darts(501), players=2, legs=3),
            Games(WHOLE_MATCH, 1, _darts(701), players=3, legs=3),
            scheme=PointsScheme(
                win=0, draw=0, per_game=1, per_feat=1, high_visit=171, high_finish=101
            ),
        ),
    ),
    "darts-with-beer-leg": Preset(
        "Darts: 6 singles and 3 pairs, and a beer leg with its own table",
        _with_beer_leg(
            one_table(
                "Darts",
                Games(WHOLE_MATCH, 6, _darts(501)),
                Games(WHOLE_MATCH, 3, _darts(501), players=2),
            )
        ),
    ),
    "darts-weighted": Preset(
        "Darts: singles worth 1, pairs worth 2 and a team leg worth 3",
        one_table(
            "Darts",
            Games(WHOLE_MATCH, 6, _darts(501)),
            Games(WHOLE_MATCH, 3, _darts(501), players=2, worth=2),
            Games(WHOLE_MATCH, 1, _darts(1001), players=None, worth=3),
        ),
    ),
    "singles-darts": Preset(
        "A singles league at darts: 501, best of 5",
        one_table("Darts", Games(WHOLE_MATCH, 1, _darts(501), legs=5), tie_breaks=_BY_LEGS),
        played_by="singles",
    ),
    "singles-fives": Preset(
        "A singles league at fives and threes: to 61, best of 3",
        one_table("Doms", Games(WHOLE_MATCH, 1, _fives(61), legs=3), tie_breaks=_BY_LEGS),
        played_by="singles",
    ),
}
