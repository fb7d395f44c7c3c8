"""Which player a name means. A team's player is only ever looked for within that team."""

from collections import defaultdict
from collections.abc import Collection

from league.clubs.models import Player, Team
from league.common.errors import Refusal
from league.common.names import alike, checked_name, name_key, name_words
from league.seasons.models import Registration
from league.seasons.operations import LARGEST_SQUAD
from league.sheets.findings import Question
from league.sheets.match.names import NEW
from league.sheets.match.plan import Plan
from scoring.words import listed, quoted


class Squads:
    """The season's squads as the plan has them so far. No team stands for the whole league."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.season = plan, plan.season
        self.found: dict[tuple[Team | None, str], Player] = {}
        self.called: dict[str, set[Player]] = defaultdict(set)  # now, or before a merge
        everyone, selves = self.season.league.players.in_bulk(), {}
        for pk, player in everyone.items():
            while player.merged_into_id:
                player = everyone[player.merged_into_id]
            selves[pk] = player
            self.called[name_key(everyone[pk].name)].add(player)
        self.squads: dict[int | None, list[Player]] = defaultdict(list)  # by team
        self.squads[None] = [one for one in dict.fromkeys(selves.values()) if not one.erased]
        self.past: dict[int, set[Player]] = defaultdict(set)  # in other seasons
        signed = Registration.objects.filter(player__in=self.season.league.players.all())
        for season, team, pk in signed.order_by("pk").values_list("season", "team", "player"):
            if pk in selves and season == self.season.pk:
                self.squads[team].append(selves[pk])
            elif pk in selves:
                self.past[team].add(selves[pk])

    def player(self, team: Team | None, name: str, line: int, roll: Collection[str] = ()) -> Player:
        """Signed on if new. A `roll` is the name keys of a list, who are all different people."""
        if (key := (team, name)) not in self.found:
            self.found[key] = self._find(team, name, line, roll) or self._sign(team, name)
        return self.found[key]

    def _find(
        self, team: Team | None, name: str, line: int, roll: Collection[str]
    ) -> Player | None:
        squad, key = self.squads[team.pk if team else None], name_key(name)
        same = [one for one in squad if name_key(one.name) == key]
        same = same or [one for one in squad if one in self.called[key]]
        if len(same) == 1 or (same and roll):
            return same[0]
        squad = [one for one in squad if name_key(one.name) not in roll]
        fits = same or [one for one in squad if _shortens(name, one.name)]
        who = f"{quoted(name)} of {team}" if team else quoted(name)
        if team and not roll and len(fits) == 1 and ("," in name or alike(name, fits[0].name)):
            self.plan.findings.warn(line, f"{who} was taken as {fits[0]}.")
            return fits[0]
        if not (fits := fits or [one for one in squad if alike(name, one.name)]):
            return None
        players = {f"{at}={one}": one for at, one in enumerate(fits)}
        options = {
            answer: f"It is {one}" + f" (number {at} to sign on)" * bool(same)
            for at, (answer, one) in enumerate(players.items(), 1)
        }
        question = Question(
            f"player:{name_key(str(team or ''))}:{key}",
            f"{who} could be {listed(fits, 'or')}.",
            options | {NEW: "It is someone else"},
            "Write the name as the squad has it.",
        )
        return players.get(self.plan.findings.settle(line, question))

    def _sign(self, team: Team | None, name: str) -> Player:
        """One who played for the team in another season is the same person."""
        if team and len(self.squads[team.pk]) >= LARGEST_SQUAD:
            raise Refusal(f"{team} already has {LARGEST_SQUAD} players, the most in a squad.")
        earlier = self.called[name_key(name)] & self.past[team.pk] if team else ()
        if not (player := max(earlier, key=lambda one: one.pk, default=None)):
            player = Player(league=self.season.league, name=checked_name(name, "player"))
            self.squads[None].append(self.plan.add(player))
        if team:
            self.plan.add(Registration(season=self.season, team=team, player=player))
            self.squads[team.pk].append(player)
        self.plan.added["player"] += 1
        self.plan.new_players.append(f"{player} ({team})" if team else player.name)
        return player


def _shortens(short: str, name: str) -> bool:
    """`Ann`, `Ash`, `A. Ash`, `Ann A` and `Ash, Ann` are all ways of writing Ann Ash."""
    written, words = set(name_words(short)), set(name_words(name))
    initials = {word[0] for word in words - written}
    return any(len(word) > 1 for word in written & words) and written - words <= initials
