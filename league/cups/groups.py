"""A cup's groups: each one's table, under the league's tie-breaks, and who goes through."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from string import ascii_uppercase

from league.cards.scoreline import Part, Scoreline, worth
from league.fixtures.models import Match
from league.seasons.models import Entrant
from league.seasons.points import PointsScheme
from league.seasons.ranking import Meeting, Place, Played, rank, records
from league.seasons.rulebook import Rulebook
from league.seasons.tie_breaks import TIE_BREAKS, Record

MOST_GROUPS = len(ascii_uppercase)
LARGEST_GROUP = 12
PLAY_OFF_KEY = "group"  # in place of a table's key, on a `PlayOffPlace`
NEED_NO_SCORES = ("wins", "away-wins", "head-to-head", "play-off")  # tie-breaks


def group_name(number: int) -> str:
    return f"Group {ascii_uppercase[number]}"


@dataclass(frozen=True)
class Line:
    position: int
    entrant: Entrant
    record: Record
    split_by: str  # what put it below the side above, if they are level on points


@dataclass(frozen=True)
class Group:
    number: int
    lines: list[Line]
    qualifiers: int
    is_played: bool
    in_doubt: list[Match]  # those whose legs were not given, and could split level sides

    @property
    def name(self) -> str:
        return group_name(self.number)

    @property
    def level(self) -> list[Entrant]:
        """The sides that still share a place in the knockout when every match has been played."""
        for position, lines in groupby(self.lines, lambda line: line.position):
            sides = [line.entrant for line in lines]
            if self.is_played and position <= self.qualifiers and len(sides) > 1:
                return sides
        return []

    @property
    def legs_wanted(self) -> list[Match]:
        """The matches whose legs could settle those places with no play-off."""
        return [match for match in self.in_doubt if set(match.sides) & set(self.level)]

    @property
    def had_play_off(self) -> bool:
        return any(line.record.play_off for line in self.lines)

    def through(self, place: int) -> Entrant | None:
        """Who finished in this place, counted from 0. None until that is settled."""
        there = [line.entrant for line in self.lines if line.position == place + 1]
        return there[0] if self.is_played and len(there) == 1 else None


def rank_group(
    number: int,
    sides: Sequence[Entrant],
    matches: Sequence[tuple[Match, Scoreline | None]],
    rulebook: Rulebook,
    play_offs: Mapping[int, int],
    qualifiers: int,
) -> Group:
    """`play_offs` gives places by entrant. They split only sides that no tie-break does."""
    by_id = {side.pk: side for side in sides}
    played = [
        (match.home_id, match.away_id, _meeting(match, scoreline, rulebook))
        for match, scoreline in matches
        if scoreline
    ]
    unknown = [match for match, scoreline in matches if scoreline and not _has_legs(scoreline)]
    places, in_doubt = _rank(by_id, played, rulebook.main_table.tie_breaks, unknown)
    lines: list[Line] = []
    for _, sharing in groupby(places, lambda place: place.position):
        level = list(sharing)
        why = level[0].split_by.words if level[0].split_by else ""

        def play_off(team: int) -> tuple[bool, int]:
            return team not in play_offs, play_offs.get(team, 0)

        level.sort(key=lambda place: play_off(place.team))
        for _, same in groupby(level, lambda place: play_off(place.team)):
            position = len(lines) + 1
            for place in same:
                record = place.record._replace(play_off=play_offs.get(place.team, 0))
                lines.append(Line(position, by_id[place.team], record, why))
                why = ""
            why = "a play-off"
    return Group(number, lines, qualifiers, len(played) == len(matches), in_doubt)


def _has_legs(scoreline: Scoreline) -> bool:
    return all(score.legs for score in scoreline.sections.values())


def _rank(
    sides: Iterable[int], played: list[Played], tie_breaks: Sequence[str], unknown: list[Match]
) -> tuple[list[Place], list[Match]]:
    """Sides stay level at a tie-break that needs legs which one of their matches does not have.

    It also gives those of the `unknown` matches whose legs some tie-break needs.
    """
    in_legs = any(match.rulebook.format.scored_in_legs for match in unknown)

    def is_known(name: str) -> bool:
        return name in NEED_NO_SCORES if in_legs else not TIE_BREAKS[name].counts_legs

    totals, known = records(sides, played), list(takewhile(is_known, tie_breaks))
    places = rank(totals, played, tie_breaks)
    if not unknown or len(known) == len(tie_breaks):
        return places, []
    unsure, sure = {pk for m in unknown for pk in (m.home_id, m.away_id)}, []
    for position, sharing in groupby(rank(totals, played, known), lambda place: place.position):
        level = list(sharing)
        is_in_doubt = any(place.team in unsure for place in level)
        sure += level if is_in_doubt else places[position - 1 :][: len(level)]
    return sure, unknown


def _meeting(match: Match, scoreline: Scoreline, rulebook: Rulebook) -> Meeting:
    """Teams earn what they would in the league's main table. Players earn 2 for a win."""
    tables, sections = rulebook.parts(rulebook.main_table), tuple(scoreline.sections)
    as_in_league = tuple(Part(table.sections, table.scheme) for table in tables)
    is_teams = match.home.team_id is not None
    whole_card = Part(sections, tables[0].scheme if is_teams else PointsScheme())
    met = (is_teams and worth(as_in_league, scoreline)) or worth((whole_card,), scoreline)
    assert met
    # A match of one game is measured in its legs, as its score is given.
    home, away = met.home, met.away
    legs = None if home.legs is None or away.legs is None else (home.legs, away.legs)
    shown = match.rulebook.format.shown_score((home.games, away.games), legs)
    met = Meeting.of(home._replace(games=shown[0]), away._replace(games=shown[1]))
    if legs is None and match.rulebook.format.scored_in_legs:  # a win, by no known score
        blank = {"games_for": 0, "games_against": 0}
        return Meeting(home, away, *(each._replace(**blank) for each in met[2:]))
    return met
