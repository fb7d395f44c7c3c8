"""The rulebook that an import starts a season with, and the changes that it may ask for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from league.common.errors import Refusal
from league.seasons import presets
from league.seasons.formats import Section
from league.seasons.presets import PRESETS, WHOLE_MATCH
from league.seasons.rulebook import Rulebook
from league.sheets.findings import Misfit
from league.sheets.reading.columns import discipline_of
from scoring.words import listed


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


def scores_only(sections: Sequence[str]) -> Rulebook:
    """For a new season whose sheet has these scores."""
    if len(set(sections) - {WHOLE_MATCH}) > 1:
        return presets.darts_and_doms()
    named = sections and sections[0] != WHOLE_MATCH
    return presets.one_table(sections[0].title() if named else "Overall")


def section_keys(sections: Sequence[str], rulebook: Rulebook) -> dict[str, str]:
    """The season's section for each of a sheet's scores."""
    ours = rulebook.format.sections
    keys = _keys(rulebook)
    if len(ours) == 1:
        keys[WHOLE_MATCH] = ours[0].key
    found = {section: keys[section] for section in sections if section in keys}
    if len(found) < len(sections):
        theirs, wanted = _headings(sections), _headings([section.key for section in ours])
        raise Misfit(
            f"The sheet has {theirs}, but the season has {wanted}. Change what its columns mean, "
            "or the season's rules."
        )
    return found


def _headings(sections: Sequence[str]) -> str:
    return "one score a match" if WHOLE_MATCH in sections else f"scores for {listed(sections)}"


def _preset(key: str, rulebook: Rulebook | None, scored: Sequence[str]) -> Rulebook:
    """Its games, points and tie-breaks, if it has a place for every score."""
    ours = [section.key for section in rulebook.format.sections] if rulebook else scored
    fitting = [
        name for name, preset in PRESETS.items() if set(ours) <= _keys(preset.rulebook).keys()
    ]
    if key not in fitting:
        raise Refusal(
            f'The card "{key}" does not fit a season with {_headings(sorted(ours))}. '
            f"Choose from: {', '.join(fitting) or 'none of the presets'}."
        )
    return PRESETS[key].rulebook


def _keys(rulebook: Rulebook) -> dict[str, str]:
    """Each section's key, by that and by its name."""
    sections = rulebook.format.sections
    named = {discipline_of(one.name) or one.key: one.key for one in reversed(sections)}
    return named | {section.key: section.key for section in sections}
