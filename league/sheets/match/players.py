"""Which of a team's players a name means. A name is only ever looked for within its own team."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import combinations, permutations

from league.clubs.models import Player, Team
from league.common.errors import Refusal
from league.common.names import APOSTROPHES, name_key, name_words
from league.seasons.models import Registration
from league.seasons.operations import LARGEST_SQUAD
from league.sheets.findings import Question
from league.sheets.match.names import NEW
from league.sheets.match.plan import Plan
from league.sheets.parse.rows import team_key
from scoring.words import listed, quoted

MOST_WORDS = 4
LIKENESS = 0.84


class Squads:
    """The season's squads as the plan has them so far."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.season = plan, plan.season
        self._former_names: dict[str, set[Player]] = defaultdict(set)
        self._players: dict[tuple[int, str], Player | None] = {}

    @cached_property
    def _squads(self) -> dict[tuple[int, bool], list[Player]]:
        """By team, and by whether they are signed this season."""
        signed = Registration.objects.filter(season__league=self.season.league)
        squads = defaultdict(list)
        for one in signed.order_by("season__starts_on", "pk"):
            squads[one.team_id, one.season_id == self.season.pk].append(self._selves[one.player_id])
        return squads

    @cached_property
    def _selves(self) -> dict[int, Player]:
        """By id, each entry of the league's players, or the one that it has been merged into."""
        everyone, selves = self.season.league.players.in_bulk(), {}
        for pk, player in everyone.items():
            while player.merged_into_id:
                player = everyone[player.merged_into_id]
            selves[pk] = player
            self._former_names[name_key(everyone[pk].name)].add(player)
        return selves

    def player(self, team: Team, name: str, line: int, others: Sequence[str] = ()) -> Player | None:
        """Signed on if new. None while in doubt. `others` are name keys that it cannot mean."""
        if (key := (team.pk, team_key(name))) not in self._players:
            self._players[key] = self._find(team, name, line, others)
        return self._players[key]

    def _find(self, team: Team, name: str, line: int, others: Sequence[str]) -> Player | None:
        squad = self._squads[team.pk, True]
        same = [player for player in squad if name_key(player.name) == name_key(name)]
        same = same or [one for one in squad if one in self._former_names[name_key(name)]]
        if len(same) == 1 or (same and others):
            return same[0]
        squad = [player for player in squad if name_key(player.name) not in others]
        fits = same or [player for player in squad if _shortens(name, player.name)]
        if len(fits) == 1 and not others:
            self.plan.findings.warn(line, f"{quoted(name)} of {team} was taken as {fits[0]}.")
            return fits[0]
        fits = fits or [player for player in squad if _resembles(name, player.name)]
        options, names = {}, [player.name for player in fits]
        for at, one in enumerate(names):
            which = f" (number {at + 1} to sign on)" if names.count(one) > 1 else ""
            options[f"{at}={one}"] = f"It is {one}{which}"
        question = Question(
            f"player:{name_key(team.name)}:{name_key(name)}",
            f"{quoted(name)} of {team} could be {listed(fits or ['nobody'], 'or')}.",
            options | {NEW: "It is someone else"},
            "Write the name as the squad has it.",
        )
        answer = self.plan.findings.ask(line, question) if fits else NEW
        if answer == NEW:
            return self._sign(team, name)
        return next((one for key, one in zip(options, fits, strict=True) if key == answer), None)

    def _sign(self, team: Team, name: str) -> Player:
        """One who played for the team in another season is the same person."""
        if len(self._squads[team.pk, True]) >= LARGEST_SQUAD:
            raise Refusal(
                f"{team} already has {LARGEST_SQUAD} players, the most that a squad holds."
            )
        earlier = self._former_names[name_key(name)].intersection(self._squads[team.pk, False])
        player = max(earlier, key=lambda one: one.pk, default=None)
        player = player or self.plan.add(Player(league=self.season.league, name=name))
        self.plan.add(Registration(season=self.season, team=team, player=player), "player")
        self._squads[team.pk, True].append(player)
        self.plan.new_players.append(f"{player} ({team})")
        return player


def _words(name: str) -> tuple[str, ...]:
    return name_words(APOSTROPHES.sub("", name))


def _shortens(short: str, name: str) -> bool:
    """`Ann`, `Ash`, `A. Ash`, `Ann A` and `Ash, Ann` are all ways of writing Ann Ash."""
    written, words = _words(short), _words(name)
    if len(words) > MOST_WORDS or not any(len(word) > 1 and word in words for word in written):
        return False
    orders = (permutations if "," in short else combinations)(words, len(written))
    return any(
        all(word == full or word == full[0] for word, full in zip(written, order, strict=True))
        for order in orders
    )


def _resembles(one: str, other: str) -> bool:
    """A slip in the spelling, or a fuller form of the name."""
    likeness = SequenceMatcher(None, " ".join(_words(one)), " ".join(_words(other))).ratio()
    return likeness >= LIKENESS or _shortens(other, one)
