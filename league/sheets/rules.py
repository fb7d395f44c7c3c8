"""The rulebook that an import starts a season with, and the changes that it may ask for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from league.common.errors import Refusal
from league.seasons import presets
from league.seasons.presets import PRESETS, WHOLE_MATCH
from league.seasons.rulebook import Rulebook
from scoring.words import listed


@dataclass(frozen=True)
class RuleChanges:
    """Whatever is left out stays as it is."""

    points: Mapping[str, int] = field(default_factory=dict)  # fields of a PointsScheme
    tie_breaks: tuple[str, ...] | None = None
    card: str | None = None  # a key of PRESETS

    def applied_to(self, rulebook: Rulebook) -> Rulebook:
        if "play-off" in (self.tie_breaks or ()):
            raise Refusal(
                "The play-off tie-break is not available yet. Leave it out, and teams that are "
                "still level will share a place."
            )
        if self.card:
            rulebook = _with_card(rulebook, self.card)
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
    if len(sections) > 1:
        return presets.darts_and_doms()
    return presets.one_table("Overall" if sections[0] == WHOLE_MATCH else sections[0].title())


def section_keys(sections: Sequence[str], rulebook: Rulebook) -> dict[str, str]:
    """The season's section for each of a sheet's scores."""
    ours = rulebook.format.sections
    keys = {word: section.key for section in ours for word in (section.name.lower(), section.key)}
    found = {section: keys[section] for section in sections if section in keys}
    if len(found) < len(sections):
        theirs, wanted = _headings(sections), _headings([section.key for section in ours])
        raise Refusal(
            f"The sheet has {theirs}, but the season has {wanted}. Change the sheet's headings, "
            "or import it into another season."
        )
    return found


def _headings(sections: Sequence[str]) -> str:
    return "one score a match" if WHOLE_MATCH in sections else f"scores for {listed(sections)}"


def _with_card(rulebook: Rulebook, key: str) -> Rulebook:
    """The preset's games under the season's own tables, and a table for any section they add."""
    ours = _sections(rulebook)
    fitting = [name for name, preset in PRESETS.items() if ours <= _sections(preset.rulebook)]
    if key not in fitting:
        raise Refusal(
            f'The card "{key}" does not fit a season with {_headings(sorted(ours))}. '
            f"Choose from: {', '.join(fitting) or 'none of the presets'}."
        )
    preset = PRESETS[key].rulebook
    added = [table for table in preset.tables if table.sections and ours.isdisjoint(table.sections)]
    return Rulebook(preset.format, (*rulebook.tables, *added))


def _sections(rulebook: Rulebook) -> set[str]:
    return {section.key for section in rulebook.format.sections}
