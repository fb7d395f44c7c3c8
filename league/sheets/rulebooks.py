"""The rulebook that an import starts a season with, and the changes that it may ask for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from league.common.errors import Refusal
from league.seasons import presets
from league.seasons.formats import MatchFormat, Section
from league.seasons.presets import PRESETS, WHOLE_MATCH
from league.seasons.rulebook import OVERALL, Rulebook, Table
from league.sheets.match.results import scores_named
from league.sheets.parse.headings import GAMES, Vocabulary


@dataclass(frozen=True)
class RuleChanges:
    """Whatever is left out stays as it is."""

    points: Mapping[str, int] = field(default_factory=dict)  # fields of a PointsScheme
    tie_breaks: tuple[str, ...] | None = None
    card: str | None = None  # a key of PRESETS

    @property
    def sections(self) -> tuple[Section, ...]:
        return PRESETS[self.card].rulebook.format.sections if self.card else ()

    def applied_to(self, rulebook: Rulebook | None, scored: Sequence[str]) -> Rulebook:
        """A new season has no rulebook yet, only the sections that its sheet has scores for."""
        if self.card:
            rulebook = _preset(self.card, rulebook, scored)
        elif rulebook is None:
            rulebook = scores_only(scored)
        tables = (
            replace(
                table,
                scheme=replace(table.scheme, **self.points) if table.sections else table.scheme,
                tie_breaks=table.tie_breaks if self.tie_breaks is None else self.tie_breaks,
            )
            for table in rulebook.tables
        )
        return replace(rulebook, tables=tuple(tables))


def scores_only(games: Sequence[str]) -> Rulebook:
    """For a new season whose sheet has scores for these games: a table for each, and their sum."""
    usual = list(GAMES)
    named = sorted(set(games) - {WHOLE_MATCH}, key=lambda game: ([*usual, game].index(game), game))
    if len(named) < 2:
        return presets.one_table(named[0].title() if named else "Overall")
    sections = tuple(Section(game, game.title()) for game in named)
    tables = [Table(section.key, section.name, (section.key,)) for section in sections]
    return Rulebook(MatchFormat(sections), (*tables, Table(OVERALL, "Overall", adds=tuple(named))))


def _preset(key: str, rulebook: Rulebook | None, scored: Sequence[str]) -> Rulebook:
    """Its games, points and tie-breaks, if it has a place for every score."""
    ours = [section.key for section in rulebook.format.sections] if rulebook else scored
    fitting = [
        name
        for name, preset in PRESETS.items()
        if all(map(Vocabulary(preset.rulebook.format.sections).section, ours))
    ]
    if key not in fitting:
        raise Refusal(
            f'The card "{key}" does not fit a season with {scores_named(sorted(ours))}. '
            f"Choose from: {', '.join(fitting) or 'none of the presets'}."
        )
    return PRESETS[key].rulebook
