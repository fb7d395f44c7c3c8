"""Functions that each give a rulebook with one part added, changed or removed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count
from typing import TypeVar

from django.utils.text import slugify

from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.formats import Games, MatchFormat, Section
from league.seasons.rulebook import OVERALL, Rulebook, Table
from scoring import Rules
from scoring.options import DEAL, NAME, ROUNDS, SCORE

MOST_PARTS = 8  # sections, or tables
KEY_LENGTH = 40
Part = TypeVar("Part", bound=Section | Table)


class NameTaken(Refusal):
    pass


def with_run(rulebook: Rulebook, index: int | None, run: Games) -> Rulebook:
    """With no index, it is added after the other games of its section."""
    games = list(rulebook.format.games)
    if index is None:
        keys = [section.key for section in rulebook.format.sections]
        earlier = keys[: keys.index(run.section) + 1]
        after = [place for place, other in enumerate(games, 1) if other.section in earlier]
        games.insert(max(after, default=0), run)
    else:
        games[index] = run
    return _with_games(rulebook, games)


def with_house_rules(rulebook: Rulebook, was: Rules, now: Rules) -> Rulebook:
    """Makes a change of house rules in every run of that game."""
    before, after = _house_rules(was), _house_rules(now)
    changes = {key: text for key, text in after.items() if text != before.get(key)}
    games = [
        replace(run, rules=_with_options(run.rules, changes))
        if changes and run.rules.title == was.title
        else run
        for run in rulebook.format.games
    ]
    return _with_games(rulebook, games)


def played_like(rules: Rules, other: Rules) -> Rules:
    """A game just chosen, with the house rules of another run of it.

    It keeps whatever its name in the list of games says, such as whether it is double in.
    """
    in_list = {key for options in rules.definition.presets.values() for key in options}
    for key, text in _house_rules(other).items():
        changed = _with_options(rules, {key: text})
        if key not in rules.options and (key not in in_list or changed.summary == rules.summary):
            rules = changed
    return rules


def _house_rules(rules: Rules) -> dict[str, str]:
    """The options in force, but for those in which singles and pairs usually differ."""
    own = {option.key for option in (rules.definition.target, DEAL, SCORE, ROUNDS, NAME)}
    return {key: text for key, text in rules.in_force.items() if key not in own}


def _with_options(rules: Rules, options: dict[str, str]) -> Rules:
    """An option that goes back to its default is no longer stored."""
    usual, wanted = Rules.of(rules.game).in_force, rules.options | options
    kept = {k: v for k, v in wanted.items() if k not in options or v != usual.get(k)}
    return Rules.of(rules.game, kept)


def without_run(rulebook: Rulebook, index: int) -> Rulebook:
    games = rulebook.format.games
    return _with_games(rulebook, games[:index] + games[index + 1 :])


def run_moved_up(rulebook: Rulebook, index: int) -> Rulebook:
    """It changes places with the run before it in its section."""
    games = list(rulebook.format.games)
    same = [place for place in range(index) if games[place].section == games[index].section]
    above = max(same, default=index)
    games[above], games[index] = games[index], games[above]
    return _with_games(rulebook, games)


def _with_games(rulebook: Rulebook, games: Sequence[Games]) -> Rulebook:
    """A walkover score that these games could not give goes back to being every game."""
    plain = tuple(Section(section.key, section.name) for section in rulebook.format.sections)
    card = MatchFormat(plain, tuple(games))
    sections = tuple(
        section if section.walkover_fits(card.played_for(section.key)) else whitewash
        for section, whitewash in zip(rulebook.format.sections, plain, strict=True)
    )
    return replace(rulebook, format=replace(card, sections=sections))


def with_section(rulebook: Rulebook, section: Section) -> Rulebook:
    """One with no key is new, and gets a table. A table named after a section follows its name."""
    sections = _with_part(rulebook.format.sections, section, "section")
    changed = replace(rulebook, format=replace(rulebook.format, sections=sections))
    if any(name_key(table.name) == name_key(section.name) for table in rulebook.tables):
        return changed
    if not section.key:
        return with_table(changed, Table("", section.name, (sections[-1].key,)))
    [was] = (old.name for old in rulebook.format.sections if old.key == section.key)
    tables = (
        replace(table, name=section.name)
        if (table.name, table.sections) == (was, (section.key,))
        else table
        for table in rulebook.tables
    )
    return replace(changed, tables=tuple(tables))


def without_section(rulebook: Rulebook, key: str) -> Rulebook:
    """Its games go too, and any table that counts nothing else."""
    sections = tuple(section for section in rulebook.format.sections if section.key != key)
    if not sections:
        raise Refusal("A card needs at least one section.")
    games = tuple(run for run in rulebook.format.games if run.section != key)
    tables = (
        replace(table, sections=tuple(each for each in table.sections if each != key))
        for table in rulebook.tables
        if table.sections != (key,)
    )
    return Rulebook(MatchFormat(sections, games), _adding_what_is_left(list(tables)))


def with_table(rulebook: Rulebook, table: Table) -> Rulebook:
    """One with no key is new. The first to add up others is the one that visitors see first."""
    if not table.key and table.adds and rulebook.main_table.key != OVERALL:
        table = replace(table, key=OVERALL)
    return replace(rulebook, tables=_with_part(rulebook.tables, table, "table"))


def without_table(rulebook: Rulebook, key: str) -> Rulebook:
    tables = [table for table in rulebook.tables if table.key != key]
    return replace(rulebook, tables=_adding_what_is_left(tables))


def with_tie_breaks(rulebook: Rulebook, tie_breaks: tuple[str, ...]) -> Rulebook:
    tables = tuple(replace(table, tie_breaks=tie_breaks) for table in rulebook.tables)
    return replace(rulebook, tables=tables)


def _adding_what_is_left(tables: Sequence[Table]) -> tuple[Table, ...]:
    keys = {table.key for table in tables}
    left = tuple(
        replace(table, adds=adds)
        for table in tables
        if (adds := tuple(key for key in table.adds if key in keys)) or table.sections
    )
    if not left:
        raise Refusal("That would leave the season with no table. Add another one first.")
    return left


def _with_part(parts: Sequence[Part], part: Part, kind: str) -> tuple[Part, ...]:
    """Results are stored by key, so a part keeps its key when it is renamed."""
    if any(old.key != part.key and name_key(old.name) == name_key(part.name) for old in parts):
        raise NameTaken(f"There is already a {kind} called {part.name}.")
    keys = [old.key for old in parts]
    if part.key in keys:
        return tuple(part if old.key == part.key else old for old in parts)
    if len(parts) >= MOST_PARTS:
        raise Refusal(f"A season can have {MOST_PARTS} {kind}s at most.")
    return (*parts, replace(part, key=part.key or _free_key(part.name, kind, keys)))


def _free_key(name: str, kind: str, taken: Sequence[str]) -> str:
    stem = slugify(name)[:KEY_LENGTH] or kind
    numbered = (f"{stem}-{number}" for number in count(2))
    return next(key for key in chain([stem], numbered) if key not in taken)
