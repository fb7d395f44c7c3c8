"""What a league should be, worked out from the manual. It imports nothing from the product."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

HOME, AWAY, SECRETARY, MARKER = 0, 1, "secretary", "marker"
SIDES = ("home", "away")
PLAY_OFF = "play-off"
DAYS_TO_CONFIRM = dt.timedelta(days=3)


class Unknown:
    """Where the rules allow several answers, or any. The next check takes the one that it sees."""

    def __init__(self, *allowed):
        self.allowed = () if any(isinstance(each, Unknown) for each in allowed) else allowed

    def allows(self, value):
        return not self.allowed or value in self.allowed

    def __repr__(self):
        return f"one of {self.allowed}"


class Game(NamedTuple):
    section: str
    name: str  # such as "darts" or "block"
    options: dict
    players: int | None = 1
    legs: int = 1
    all_legs: bool = False
    worth: int = 1
    most_each: int | None = None
    ahead: tuple = (0, 0)  # each side's start in points or pegs
    given: tuple = (0, 0)  # and in legs

    @property
    def discipline(self):
        return {"darts": "darts", "other": self.options.get("name")}.get(self.name, "doms")

    def with_starts(self, home, away):
        """Each is points and legs. Equal points cancel, and only the lead in legs counts."""
        ahead, lead = (home[0], away[0]), home[1] - away[1]
        given = tuple(min(max(each, 0), self.legs // 2) for each in (lead, -lead))
        return self._replace(ahead=(0, 0) if home[0] == away[0] else ahead, given=given)

    @property
    def straight_legs(self):
        return self.legs if self.all_legs else self.legs // 2 + 1


@dataclass
class Section:
    name: str
    walkover: tuple | None = None  # None: every game


@dataclass
class Table:
    name: str
    sections: tuple = ()
    adds: tuple = ()
    points: dict = field(default_factory=dict)
    tie_breaks: tuple = ()


@dataclass
class Rules:
    sections: dict
    runs: list  # how many, and of which game
    tables: dict

    @classmethod
    def from_preset(cls, data):
        sections = {
            each["key"]: Section(
                each["name"],
                each["walkover_for"] and (each["walkover_for"], each["walkover_against"]),
            )
            for each in data["format"]["sections"]
        }
        runs = []
        for run in data["format"]["games"]:
            sizes = ("players", "legs", "all_legs", "worth", "most_each")
            shape = {name: run[name] for name in sizes}
            game = Game(run["section"], run["rules"]["game"], run["rules"]["options"], **shape)
            runs.append((run["count"], game))
        tables = {
            t["key"]: Table(t["name"], t["sections"], t["adds"], t["scheme"], t["tie_breaks"])
            for t in data["tables"]
        }
        return cls(sections, runs, tables)

    @property
    def games(self):
        return [game for count, game in self.runs for _ in range(count)]

    @property
    def main_table(self):
        return "overall" if "overall" in self.tables else next(iter(self.tables))

    @property
    def uses_legs(self):
        return any(t.points.get("per_leg") or "legs" in t.tie_breaks for t in self.tables.values())


@dataclass(eq=False)
class Player:
    name: str
    team: "Team | None"
    id: int | None = None
    former_names: list = field(default_factory=list)
    former_teams: set = field(default_factory=set)

    def __repr__(self):
        return self.name


@dataclass(eq=False)
class Team:
    name: str
    pub: str
    division: str  # its slug
    slug: str = ""
    joined_on: dt.date | None = None  # for a late team
    withdrawn: str = ""  # the treatment
    withdrawn_on: dt.date | None = None
    starts: dict = field(default_factory=dict)  # by cup or division, and game: points and legs

    @property
    def teams(self):
        return [self]

    @property
    def division_name(self):
        return self.division.replace("-", " ").title()

    def __repr__(self):
        return self.name


@dataclass(eq=False, repr=False)
class Single(Team):
    """A player in a singles league."""

    @property
    def players(self):
        return [self]


@dataclass(eq=False, repr=False)
class Pair(Team):
    """Two players in a pairs division. They are in no squad, so they have no captain."""

    players: list = field(default_factory=list)


@dataclass(eq=False)
class Entry:
    """A player or a pair in a cup."""

    players: list

    @property
    def name(self):
        return " & ".join(player.name for player in self.players)

    @property
    def teams(self):
        return [player.team for player in self.players]

    def __repr__(self):
        return self.name


@dataclass(eq=False)
class Cup:
    name: str
    slug: str
    rules: Rules
    sides: list
    two_legs: str = ""
    groups: int = 0
    qualifiers: int = 2
    group_rules: Rules | None = None  # the season's, at the draw
    play_offs: list = field(default_factory=list)  # their winners, in order


@dataclass(eq=False)
class Night(Cup):
    """Its ties are kept apart from the season's matches, as they are on the site."""

    address: str = ""
    organiser: object = None  # their phone
    date: dt.date | None = None
    kind: str = ""
    is_drawn: bool = False
    had_latecomer: bool = False
    ties: list = field(default_factory=list)  # those that are over
    last_loser: dict = field(default_factory=dict)  # by board

    @property
    def left(self):
        out = [side for tie in self.ties for side in tie.losers()]
        return [side for side in self.sides if side not in out]


class Played(NamedTuple):
    """One game's result."""

    winner: int | None
    legs: tuple | None
    by: object = None
    unplayed: bool = False  # conceded, or void


class Feat(NamedTuple):
    game: int
    side: int
    seat: int
    kind: str
    score: int


class Score(NamedTuple):
    games: tuple
    legs: tuple | None


@dataclass
class Card:
    played: dict = field(default_factory=dict)  # by the game's number
    named: dict = field(default_factory=dict)  # by game, side and seat
    feats: tuple = ()
    visits: tuple = ()  # every one that was chalked, as a `Feat`
    eights: tuple = ()  # the game and side of each
    typed: dict = field(default_factory=dict)  # by section
    absent: str = ""
    forfeited: bool = False  # it was played, and then awarded
    sent_by: object = None
    came_on: dt.date | None = None  # when it was first sent
    came_from: object = None  # and by whom
    status: str = ""
    answer_by: dt.date | None = None
    claim: dict | None = None  # a disputing side's scores
    seconded: bool = False  # the other side entered one of its results too
    signed: bool = False  # a captain has had a say in it
    decided_for: int | None = None  # a level tie
    dates_before: tuple | None = None  # if sending it moved the match

    def copy(self):
        return replace(self, played=dict(self.played), named=dict(self.named))


@dataclass(eq=False)
class Match:
    id: int
    competition: str
    sides: tuple
    rules: Rules
    date: object
    planned_for: object
    pub: object
    cup: Cup | None = None
    round: str = ""
    first_leg: "Match | None" = None
    own_pub: bool | None = False  # the secretary chose its pub. None: before its sides were swapped
    card: Card = field(default_factory=Card)
    used: bool = False  # something has been entered, if only to be taken out again
    contested: bool = False  # someone has chosen between two phones' entries
    imported: bool = False  # a sheet has given it a result at some time
    kept_games: list | None = None  # from before a change of rules
    request: object = None  # who has asked for which date
    struck_by: set = field(default_factory=set)
    conceded_by: set = field(default_factory=set)

    def __repr__(self):
        return f"{self.title} (match {self.id})"

    @property
    def title(self):
        return f"{self.sides[HOME].name} v {self.sides[AWAY].name}"

    @property
    def night(self):
        """A walkover for a postponed match counts on the night for which it was planned."""
        return self.date or (self.planned_for if self.has_result else None)

    @property
    def games(self):
        """By number, with the sides' handicaps."""
        games, where = self.kept_games or self.rules.games, self.cup or self.competition
        starts = [getattr(side, "starts", {}) for side in self.sides]
        if any(starts):
            games = [
                game.with_starts(*(each.get((where, game.name), (0, 0)) for each in starts))
                for game in games
            ]
        return dict(enumerate(games, 1))

    @property
    def of_teams(self):
        return type(self.sides[HOME]) is Team

    @property
    def stands(self):
        """It has not been struck out."""
        wiped = not self.cup and any(team.withdrawn == "expunge" for team in self.sides)
        return not (wiped or self.struck_by)

    @property
    def absent(self):
        if len(self.conceded_by) == 2:
            return "both"
        gone = (SIDES[self.sides.index(team)] for team in self.conceded_by)
        return next(gone, self.card.absent)

    @property
    def is_walkover(self):
        return bool(self.absent) and not self.card.forfeited

    @property
    def has_result(self):
        return self.card.sent_by is not None or bool(self.conceded_by)

    @property
    def begun(self):
        return self.has_result or bool(self.card.played or self.card.named or self.card.typed)

    @property
    def in_legs(self):
        """A match of one game over several legs is typed and shown in legs."""
        return len(self.games) == 1 and self.games[1].legs > 1

    def status(self, today):
        card = self.card
        if not self.has_result:
            return "postponed" if self.planned_for and not self.date else "unplayed"
        if self.conceded_by or (card.status == "provisional" and today > card.answer_by):
            return "confirmed"
        return card.status

    def move(self, date):
        first = self.planned_for or self.date
        self.date, self.planned_for = date, None if first == date else first
        self.request = None
        if not self.of_teams or self.own_pub or self.pub != self.sides[HOME].pub:
            self.pub = self.pub if self.has_result else Unknown()  # it may leave a former pub

    def send(self, by, today, played_on=None):
        """A result that is sent before its date, or with none, was played today."""
        card = self.card
        if card.sent_by is None and not card.absent:
            night = played_on or (self.date if self.date and self.date <= today else today)
            if night != self.date:
                card.dates_before, pub = (self.date, self.planned_for), self.pub
                self.move(night)
                self.pub = pub
        if not card.came_on:
            card.came_on, card.came_from = today, by
        card.sent_by, card.answer_by, card.claim = by, today + DAYS_TO_CONFIRM, None
        card.status = "confirmed" if by == SECRETARY else "provisional"
        card.signed |= by != SECRETARY
        self.used, self.request = True, None

    def empty(self, today):
        """If it is now still to play, it leaves any former pub."""
        if self.card.dates_before:
            self.date, self.planned_for = self.card.dates_before
        if not self.date or self.date >= today:
            is_at_home = self.of_teams and not self.cup and self.own_pub is False
            self.pub = self.sides[HOME].pub if is_at_home else Unknown()
        self.card = Card(signed=self.card.signed)

    def scores(self):
        """For each section, once they count."""
        if not self.has_result:
            return {}
        if self.absent:
            return {key: self._walkover(key) for key in self.rules.sections}
        known = self.card.typed | self.add_up(self.card.played)
        for key, typed in self.card.typed.items():
            known[key] = known[key]._replace(legs=known[key].legs or typed.legs)
        return {key: known[key] for key in self.rules.sections}

    def add_up(self, played):
        """The scores of those sections in which these results are all the games."""
        scores = {}
        for key in self.rules.sections:
            games = {n: game for n, game in self.games.items() if game.section == key}
            if games and games.keys() <= played.keys():
                won = Counter()
                for number, game in games.items():
                    won[played[number].winner] += game.worth
                legs = [played[n].legs or _only_legs(games[n], played[n].winner) for n in games]
                scores[key] = Score((won[HOME], won[AWAY]), None if None in legs else _sum(legs))
        return scores

    def _walkover(self, key):
        if self.absent == "both":
            return Score((0, 0), (0, 0))
        games = [game for game in self.games.values() if game.section == key]
        given = self.rules.sections[key].walkover or (sum(game.worth for game in games) or 1, 0)
        # The games are handed out in order, each in straight legs, until the score is made up.
        legs, handed_out = [0, 0], 0
        for game in games:
            if handed_out < sum(given):
                legs[handed_out >= given[0]] += game.straight_legs
            handed_out += game.worth
        way = -1 if self.absent == "home" else 1
        return Score(given[::way], tuple(legs[::way]) if games else None)

    def shown_scores(self):
        """As a list of results prints them."""
        return [(self.in_legs and score.legs) or score.games for score in self.scores().values()]

    @property
    def in_group(self):
        return self.round.startswith("Group")

    @property
    def decides(self):
        """Whether it is a tie that puts a side out, as a group match or a first leg does not."""
        return bool(self.cup) and not self.in_group and not self.round.endswith("first leg")

    @property
    def legs(self):
        return [self.first_leg, self] if self.first_leg else [self]

    def losers(self):
        """Those whom this tie has put out of its cup."""
        if not self.decides or not all(leg.has_result for leg in self.legs):
            return []
        if all(leg.absent == "both" for leg in self.legs):
            return list(self.sides)
        if self.absent and not self.first_leg:
            return [self.sides[SIDES.index(self.absent)]]
        totals = Counter()
        in_legs = all(score.legs for leg in self.legs for score in leg.scores().values())
        for leg in self.legs:
            games = [score.games for score in leg.scores().values()]
            for score in leg.shown_scores() if in_legs else games:
                totals.update(dict(zip(leg.sides, score, strict=True)))
        home, away = (totals[side] for side in self.sides)
        winner = self.card.decided_for if home == away else int(away > home)
        return [] if winner is None else [self.sides[1 - winner]]


class Mention(NamedTuple):
    """A name that someone typed into a note, a signature, a notice or a link."""

    address: str  # of a page on which the secretary sees it
    name: str
    whose: Player | None
    teams: tuple = ()  # those that the text is about, if any


class Adjustment(NamedTuple):
    team: Team
    table: str
    points: int
    date: dt.date
    reason: str


class PlayOffPlace(NamedTuple):
    rivals: list  # all who took part
    place: int


@dataclass
class Season:
    name: str
    slug: str
    rules: Rules
    rounds: int = 2
    matches: dict = field(default_factory=dict)  # by id
    adjustments: list = field(default_factory=list)
    cups: list = field(default_factory=list)
    undrawn_cups: list = field(default_factory=list)  # whose sides are still entered
    nights: list = field(default_factory=list)
    closed: bool = False
    play_offs: dict = field(default_factory=dict)  # by team and table: its place in the last one
    own_rules: dict = field(default_factory=dict)  # by division. They have the season's keys
    moves: dict = field(default_factory=dict)  # by player: each of their teams, and from when

    def move(self, player, team, today):
        """To no team, if they have left. The first in their list has no date."""
        self.moves.setdefault(player, [(player.team, None)]).append((team, today))
        player.team = team

    def rules_of(self, division):
        return self.own_rules.get(division, self.rules)


def table(season, teams, key, as_at=None):
    """A row for each team, with its position. Teams that no rule can split share one."""
    rulebook = season.rules_of(teams[0].division)
    teams = [team for team in teams if team.withdrawn != "expunge"]
    whole = [
        match
        for match in season.matches.values()
        if not match.cup and match.stands and match.has_result and match.sides[HOME] in teams
    ]
    results = [match for match in whole if not (as_at and match.night > as_at)]
    rules = rulebook.tables[key]
    rows = _totals(rulebook, key, teams, results)
    for each in season.adjustments:
        counts = each.table in (key, *rules.adds) and not (as_at and each.date > as_at)
        if counts and each.team in rows:
            rows[each.team]["points"] += each.points
    for team in [team for team in teams if as_at and team.joined_on and team.joined_on > as_at]:
        if not rows[team]["played"]:
            teams.remove(team)
            del rows[team]

    def order(level, steps, among=None):
        """The level teams in groups, the best first."""
        if not steps or len(level) == 1:
            return [level]
        if steps[0].startswith("head-to-head"):
            among = among or _totals(rulebook, key, level, results)
        source = among if steps[0].startswith("head-to-head") else rows
        if steps[0] == PLAY_OFF:  # it comes after the last match
            merit = _play_off(season, key, level) if results == whole else dict.fromkeys(level, 0)
        else:
            merit = {team: MERIT[steps[0]](source[team]) for team in level}
        return [
            group
            for value in sorted(set(merit.values()), reverse=True)
            for group in order([t for t in level if merit[t] == value], steps[1:], among)
        ]

    position = 1
    for group in order(teams, ("points", *rules.tie_breaks)):
        for team in group:
            rows[team]["position"] = position
        position += len(group)
    return rows


def _play_off(season, key, level):
    """It splits them only if they were all in the same one."""
    placed = [season.play_offs.get((team, key)) for team in level]
    if None in placed or any(each.rivals is not placed[0].rivals for each in placed):
        return dict.fromkeys(level, 0)
    return {team: -each.place for team, each in zip(level, placed, strict=True)}


def level_before_a_play_off(season, teams, key):
    """Each set of teams that have played, and that the tie-breaks ahead of one leave level."""
    division = teams[0].division
    rules = season.rules_of(division)
    before = tuple(takewhile(lambda name: name != PLAY_OFF, rules.tables[key].tie_breaks))
    tables = rules.tables | {key: replace(rules.tables[key], tie_breaks=before)}
    rows = table(replace(season, own_rules={division: replace(rules, tables=tables)}), teams, key)
    places = {}
    for team, row in rows.items():
        places.setdefault(row["position"], []).append(team)
    return [each for each in places.values() if each[1:] and all(rows[t]["played"] for t in each)]


def group_places(cup, matches):
    """The sides of a group that has been played, the best first. Those still level are together."""
    # A team that has left the league, or changed division, plays on in a cup.
    teams = {side: Team(side.name, "", "") for match in matches for side in match.sides}
    ours = {m.id: replace(m, cup=None, sides=tuple(map(teams.get, m.sides))) for m in matches}
    rules, key = cup.group_rules, cup.group_rules.main_table

    def positions(tie_breaks):
        tables = rules.tables | {key: replace(rules.tables[key], tie_breaks=tie_breaks)}
        season = Season("", "", replace(rules, tables=tables), matches=ours)
        rows = table(season, list(teams.values()), key)
        return {side: rows[team]["position"] for side, team in teams.items()}

    # Legs split nobody while those of one of their matches are not known.
    tie_breaks = rules.tables[key].tie_breaks
    before_legs = positions(tuple(takewhile(lambda name: name != "legs", tie_breaks)))
    unknown = [m for m in matches if not all(score.legs for score in m.scores().values())]
    in_doubt = {before_legs[side] for match in unknown for side in match.sides}
    places = {}
    for side, position in positions(tie_breaks).items():
        place = before_legs[side] if before_legs[side] in in_doubt else position
        places.setdefault((place, [*cup.play_offs, side].index(side)), []).append(side)
    return [places[place] for place in sorted(places)]


MERIT = {
    "points": lambda row: row["points"],
    "difference": lambda row: row["for"] - row["against"],
    "for": lambda row: row["for"],
    "against": lambda row: -row["against"],
    "ratio": lambda row: (
        Fraction(row["for"], row["against"]) if row["against"] else 10**6 * bool(row["for"])
    ),
    "wins": lambda row: row["won"],
    "away-wins": lambda row: row["away wins"],
    "legs": lambda row: row["legs"],
    "head-to-head": lambda row: row["points"],
    "head-to-head-difference": lambda row: row["for"] - row["against"],
}


def outcome(rules, key, match, side):
    """What one side got from one match in one table."""
    parts = [rules.tables[each] for each in rules.tables[key].adds or [key]]
    night = _side_of(match, side, {section for part in parts for section in part.sections})
    for part in parts:
        got, points = _side_of(match, side, part.sections), part.points
        if match.absent == "both":
            continue
        narrowly = not match.absent and got["against"] - got["for"] == 1
        marks = {"visit": points["high_visit"], "finish": points["high_finish"]}
        feats = [
            feat
            for feat in match.card.feats
            if feat.side == side and match.games[feat.game].section in part.sections
            if feat.score >= marks[feat.kind] and not match.absent
        ]
        night["points"] += (
            points["win"] * got["won"]
            + points["draw"] * got["drawn"]
            + points["loss"] * got["lost"]
            + points["close_loss"] * narrowly
            + points["per_game"] * got["for"]
            + points["per_leg"] * got["legs"]
            + points["per_feat"] * len(feats)
        )
    return night


def _side_of(match, side, sections):
    scores = [score for key, score in match.scores().items() if key in sections]
    games, legs = _sum(score.games for score in scores), [score.legs for score in scores]
    ours, theirs = games[side], games[1 - side]
    result = "won" if ours > theirs else "lost" if ours < theirs or match.absent else "drawn"
    got = Counter({"played": 1, result: 1, "for": ours, "against": theirs})
    got["legs"] = 0 if None in legs else _sum(legs)[side]
    got["away wins"] = side == AWAY and result == "won"
    return got


def _totals(rules, key, teams, results):
    rows = {team: Counter() for team in teams}
    for match in results:
        if set(match.sides) <= set(teams):
            for side, team in enumerate(match.sides):
                rows[team].update(outcome(rules, key, match, side))
    return rows


def figures(matches):
    """By player, their totals in those of these matches that count."""
    totals = {}
    for match in matches:
        if match.stands and match.has_result and not match.absent:
            for player, got in (*_carded_figures(match), *_typed_figures(match)):
                total = totals.setdefault(player, Counter())
                total["finish"] = max(total["finish"], got.pop("finish", 0))
                total.update(got)
    for total in totals.values():
        total["share"] = Fraction(total["won"], total["played"])
        total["average"] = Fraction(total["scored"], total["visits"] or 1)
    return totals


def _carded_figures(match):
    card, games, named = match.card, match.games, match.card.named
    if not match.of_teams:
        named = {
            (number, side, seat): player
            for number, game in games.items()
            for side in (HOME, AWAY)
            for seat, player in enumerate(match.sides[side].players[: game.players or 0])
        }
    for place, player in named.items():
        number, side, _ = place
        if not (played := card.played.get(number)) or played.unplayed:
            continue
        won, game = int(played.winner == side), games[number]
        legs = played.legs[side] if played.legs else won * (game.legs // 2 + 1)
        feats = [feat for feat in card.feats if feat[:3] == place]
        big = [feat.score for feat in feats if feat.kind == "visit"]
        visits = [visit.score for visit in card.visits if visit[:3] == place]
        got = {
            "played": 1,
            "won": won,
            "legs": max(legs - game.given[side], 0),
            "180s": big.count(180),
            "140s": sum(140 <= score < 180 for score in big),
            "100s": sum(100 <= score < 140 for score in big),
            "finish": max((feat.score for feat in feats if feat.kind == "finish"), default=0),
            "games_chalked": int(bool(visits)),
            "visits": len(visits),
            "scored": sum(visits),
            "eights": card.eights.count((number, side)),
        }
        yield player, got


def _typed_figures(match):
    """Between players, a section's score says who won its games, if those are all alike."""
    entered = {match.games[number].section for number in match.card.played}
    for key, score in () if match.of_teams else match.scores().items():
        games = [game for game in match.rules.games if game.section == key]
        if key in entered or len({(game.discipline, game.worth) for game in games}) != 1:
            continue
        won = [each // games[0].worth for each in score.games]
        for side in (HOME, AWAY) if any(won) else ():
            legs = score.legs[side] if score.legs else won[side] * (games[0].legs // 2 + 1)
            for player in match.sides[side].players:
                yield player, {"played": sum(won), "won": won[side], "legs": legs}


def clashes(season, boards):
    """Each night on which a team has two matches, or a pub has more than it has boards."""
    booked = {}
    for match in season.matches.values():
        if match.stands and match.of_teams and match.date and not match.absent:
            for need in (*match.sides, match.pub):
                booked.setdefault((match.date, need), []).append(match)
    return {key: found for key, found in booked.items() if len(found) > boards.get(key[1], 1)}


def _only_legs(game, winner):
    """A loser who was given all the legs but the deciding one can have lost in only one way."""
    half = game.legs // 2
    if winner is not None and half and game.legs % 2 and game.given[1 - winner] == half:
        return (half + 1, half) if winner == HOME else (half, half + 1)
    return None


def _sum(pairs):
    return tuple(map(sum, zip(*pairs, strict=True)))
