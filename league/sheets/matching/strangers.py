"""Which of a season's teams is meant by a name that none of them has."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from league.common.names import name_key
from league.sheets.matching.near_misses import MOST_OFFERED, Mention, Spelling

MOST_COMPARED = 200  # each is set against every team


class Guess(NamedTuple):
    by_letters: list[str]  # the teams that the name is short for
    by_fixtures: list[str]  # those that its opponents were due to play on those nights


def guesses(
    mentions: Sequence[Mention],
    teams: Collection[str],
    opponent_due: Mapping[tuple[str, object], str],
) -> Iterator[tuple[str, Guess]]:
    """For each unknown name. `opponent_due` is by a team's name key and the date."""
    spellings = {name_key(team): Spelling.of(team) for team in teams}
    rows: defaultdict[str, list[Mention]] = defaultdict(list)
    written: dict[str, str] = {}
    for mention in mentions:
        for name in mention.names:
            rows[name_key(name)].append(mention)
            written.setdefault(name_key(name), name)

    def occasions(key: str) -> set[object]:
        return {mention.occasion or mention.line for mention in rows.get(key, ())}

    for key in [key for key in rows if key not in spellings][:MOST_COMPARED]:
        short, ours = Spelling.of(written[key]), occasions(key)
        # A team that is named in full on the same night, or in the same list, is another team.
        free = [full for team, full in spellings.items() if ours.isdisjoint(occasions(team))]
        nights = ((name_key(name), one.occasion) for one in rows[key] for name in one.names)
        due = set(map(opponent_due.get, nights))
        guess = Guess(
            [full.name for full in free if short.is_short_for(full)][:MOST_OFFERED],
            [full.name for full in free if full.name in due][:MOST_OFFERED],
        )
        if any(guess):
            yield written[key], guess
