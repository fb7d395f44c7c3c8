"""Describes a rulebook, a division's night and handicaps in plain sentences."""

from collections.abc import Iterator

from django.db.models import QuerySet

from league.seasons.formats import FIRST_SIDES, Games, MatchFormat, Section, handicap_names
from league.seasons.models import Competition, Handicap
from league.seasons.rulebook import Rulebook, Table
from league.seasons.tie_breaks import TIE_BREAKS
from scoring import Rules, presets
from scoring.options import PARTNERS
from scoring.start import LATER_LEGS
from scoring.words import counted, listed

USUAL_CARD = 9  # for examples, where a section lists no games


def run_words(run: Games) -> str:
    limit = f", {counted(run.most_each, 'game')} a player" if run.most_each else ""
    return run.summary + limit


def house_rules(run: Games) -> list[str]:
    """Those that differ from the game's usual ones, and that its summary does not give."""
    rules, usual = run.rules, Rules.of(run.rules.game)
    changed = [
        option.sentence(rules) or f"{option.label}: {text}."
        for key, text in rules.options.items()
        if (option := rules.option(key)) is not PARTNERS
        and text != usual.in_force.get(key)
        and usual.with_options({key: text}).summary == usual.summary
    ]
    return [*changed, *_first_words(run)]


def _first_words(run: Games) -> Iterator[str]:
    """Such as "The away side is to drop first", and then what happens in later legs."""
    if not run.first:
        return
    verb, side = run.rules.definition.starts_with, FIRST_SIDES[run.first][0]
    theirs = [place + 1 for place in range(run.count) if run.start(place).first_side == side]
    others = [number for number in range(1, run.count + 1) if number not in theirs]
    names = ("home", "away")
    words = f"The {names[side]} side is to {verb} first"
    if others:
        games = f"game{'s' * (len(theirs) > 1)} {listed(theirs)}"
        words += f" in {games} of these, and the {names[1 - side]} side in {listed(others)}"
    yield f"{words}."
    if run.legs > 1:
        yield f"{LATER_LEGS[run.later_legs]}."


def night_words(division: Competition) -> str:
    """When and where it plays, if that is not as the rest of the league does."""
    when = "" if division.night is None else f" on {division.get_night_display()}s"
    if not division.of_players:
        return f"{division} plays{when}." if when else ""
    where = f" at {division.venue}" if division.venue else ""
    each = "1 match" if division.matches_a_night == 1 else f"{division.matches_a_night} matches"
    return (
        f"{division} is played{when}{where}, in turn on one board. "
        f"Each {division.entrant_noun} has {each} a night."
    )


def _point_name(handicap: Handicap) -> str:
    """What its game counts: points, pegs or chalks."""
    ours = [run.rules for run in handicap.competition.rulebook.format.games]
    known = (*ours, *presets().values())
    games = (rules for rules in known if handicap.game.partition(" (")[0] in handicap_names(rules))
    return next((rules.point_name for rules in games), "point")


def handicap_lines(handicaps: QuerySet[Handicap]) -> list[tuple[Handicap, str]]:
    """Each with its sentence, such as "Darts, a start of 1 leg in each game for Crown"."""
    lines = []
    for each in handicaps.select_related("competition__season", "team", "player", "division"):
        given = [f"{counted(each.legs, 'leg')} in each game"] if each.legs else []
        given += [f"{counted(each.points, _point_name(each))} in each leg"] if each.points else []
        start = f"a start of {listed(given)}" if given else "no start"
        lines.append((each, f"{each.game}, {start} for {each.holder}."))
    return lines


def walkover_words(card: MatchFormat, section: Section) -> str:
    won, lost = card.walkover(section)
    return f"A walkover is {won}–{lost}."


def table_words(rulebook: Rulebook, table: Table) -> str:
    if table.adds:
        return f"Adds up the points from {listed(part.name for part in rulebook.parts(table))}."
    sections = rulebook.format.sections
    names = listed(section.name for section in sections if section.key in table.sections)
    counts = f"Counts {names}. " if len(sections) > 1 else ""
    return f"{counts}Points: {str(table.scheme) or 'none'}."


def tie_break_words(table: Table) -> str:
    rules = ", then ".join(TIE_BREAKS[rule].words for rule in table.tie_breaks)
    return f"Level teams are split by {rules}." if rules else "Level teams share their place."


def earnings(rulebook: Rulebook, table: Table) -> Iterator[str]:
    """What a 6-3 win would earn, or its like on this card. Then any result that pays otherwise."""
    if table.adds:
        return
    scheme = table.scheme
    runs = [run for run in rulebook.format.games if run.section in table.sections]
    total = rulebook.format.played_for(*table.sections) or USUAL_CARD
    a_leg_a_game = bool(runs) and all(run.legs == run.worth == 1 for run in runs)

    def earned(won: int) -> int:
        return scheme.points(won, total - won, legs=won * a_leg_a_game)

    narrowest = total // 2 + 1
    wins = [max(narrowest, round(total * 2 / 3))]
    if scheme.close_loss and total % 2 and narrowest not in wins:
        wins.append(narrowest)
    for won in wins:
        yield (
            f"Winning {won}–{total - won} earns {counted(earned(won), 'point')}, "
            f"and the losers get {earned(total - won)}."
        )
    if total % 2 == 0:
        half = total // 2
        yield f"Drawing {half}–{half} earns {counted(earned(half), 'point')} each."
    if scheme.per_leg and not a_leg_a_game:
        yield f"Both sides add {scheme.per_leg} for each leg that they win."
    if scheme.per_feat:
        yield f"Both sides add {scheme.per_feat} for {scheme.feats}."


def statements(rulebook: Rulebook) -> list[str]:
    """Every rule as a line, so that two rulebooks can be compared."""
    card, lines = rulebook.format, []
    for section in card.sections:
        runs = [run for run in card.games if run.section == section.key]
        first = 1
        for run in runs:
            last = first + run.count - 1
            numbers = f"games {first} to {last}" if last > first else f"game {first}"
            named = f" ({run.players or 'all'} a side)" if run.name else ""
            words = f"{section.name}, {numbers}: {run.title}{named}, {run_words(run)}."
            lines.append(" ".join([words, *house_rules(run)]))
            first = last + 1
        lines.append(f"{section.name}: {walkover_words(card, section)}")
    for table in rulebook.tables:
        lines.append(f"{table.name} table: {table_words(rulebook, table)}")
        lines.append(f"{table.name} table: {tie_break_words(table)}")
    return lines
