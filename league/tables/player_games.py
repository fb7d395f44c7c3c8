"""Reads who played in each game that counts, and what they did in it."""

import datetime as dt
import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.db.models.lookups import In

from league.cards.models import Appearance, CardGame, Score
from league.clubs.models import Player
from league.fixtures.models import Match
from league.play.models import Hand
from league.play.score_sheet import big_scores, feat_name
from league.seasons.formats import Games
from league.seasons.models import Competition, Entrant, Season
from league.seasons.namesakes import distinct_names
from scoring import Feat, Rules, Start
from scoring.dartboard import TON
from scoring.pegboard import tile_worth

EIGHT = 8
STORED_RULES = Cast("game__rules", TextField())

Thrower = tuple[int, int | None]  # side, and seat if known
# Its game, ending, winner, who chipped out, and the side and points of each tile that pegged.
StoredHand = tuple[int, str, int | None, int | None, list[list[int]]]


class Named(NamedTuple):
    id: int
    name: str


class Hands(NamedTuple):
    """One side's totals over the finished hands of one game."""

    played: int
    chip_outs: int
    blocks_won: int
    pegs: int
    eights: int


class PlayerGame(NamedTuple):
    """One player's part in one game."""

    player: Named
    partners: tuple[Named, ...]
    match_id: int
    entrant_id: int
    size: int  # players a side
    rules: Rules
    discipline: str  # capitalised
    when: tuple[dt.date, dt.date, int]  # the season's start, the match's night, and its id
    outcome: str  # W, D or L
    legs: int  # won, and not given as a start
    feats: Sequence[tuple[str, int]] = ()  # kind and score
    scored: int = 0  # by these darts, where the game was chalked
    darts: int = 0
    hands: Hands | None = None  # where they were recorded


def games_in_season(season: Season, *, with_cups: bool = False) -> list[PlayerGame]:
    """Every player's part in each of the season's games that count, in date order."""
    every = Match.objects.not_struck_out() if with_cups else _league_matches()
    return _read_games(every.filter(competition__season=season), season)


def disciplines_played(season: Season) -> dict[str, list[str]]:
    """Each discipline on the season's league cards, with the stored rules of its games."""
    lines = _counting(_league_matches().filter(competition__season=season)).order_by()
    found = defaultdict(list)
    for stored in lines.values_list(STORED_RULES, flat=True).distinct():
        found[_rules(stored).discipline.capitalize()].append(stored)
    return found


def games_of(discipline: str, stored_rules: Sequence[str], season: Season) -> list[PlayerGame]:
    """`games_in_season` for one of the `disciplines_played`, without reading the others."""
    matches = _league_matches().filter(competition__season=season)
    games = _read_games(matches, season, Q(In(STORED_RULES, stored_rules)))
    return [game for game in games if game.discipline == discipline]


def games_played_by(ids: Collection[int], latest: Season) -> list[PlayerGame]:
    """These players' league games.

    In every season. Partners of one name are told apart by their teams in the `latest`.
    """
    seats = Appearance.objects.filter(player__in=ids)
    own = Entrant.objects.filter(Q(player__in=ids) | Q(partner__in=ids))
    theirs = Q(pk__in=seats.values("card_game__card")) | Q(home__in=own) | Q(away__in=own)
    # Asked of each game in turn. Given two lists of ids, SQLite tries every pair of them.
    is_in = Q(Exists(seats.filter(card_game=OuterRef("pk"))))
    games = _read_games(_league_matches().filter(theirs), latest, is_in)
    return [game for game in games if game.player.id in ids]


def merged_players(league_id: int, *, renamed_too: bool = True) -> dict[int, Named]:
    """Who each merged or renamed entry is now. Closed seasons still name the old one."""
    former = Player.objects.filter(league=league_id, merged_into__isnull=False)
    rows = list(former.values_list("pk", "merged_into", "merged_into__name", "merge"))
    became = {old: Named(now, name) for old, now, name, _ in rows}
    for old in became:
        while later := became.get(became[old].id):
            became[old] = later
    return {old: became[old] for old, *_, merge in rows if merge or renamed_too}


def has_player_games(season: Season, size: int | None = None, *, as_pairs: bool = False) -> bool:
    """Whether the season's averages have anyone in them, without working them out."""
    matches = _league_matches().filter(competition__season=season)
    for score in _typed_scores(matches):
        seats_a_side = 1 + bool(score.card.match.home.partner_id)
        if _runs_of(score) and seats_a_side == (2 if as_pairs else size or seats_a_side):
            return True
    lines = _counting(matches)
    seats = Appearance.objects.filter(card_game=OuterRef("pk"))
    if as_pairs:
        partner = Appearance.objects.filter(card_game=OuterRef("card_game"), side=OuterRef("side"))
        size, seats = 2, seats.filter(Exists(partner.filter(seat__gt=OuterRef("seat"))))
    return (lines.filter(seats=size) if size else lines).filter(Exists(seats)).exists()


def matches_scored(season: Season) -> int:
    """How many league matches were played, whether or not their cards name anyone."""
    played = _league_matches().filter(competition__season=season, card__scores__absent="")
    return played.distinct().count()


def _league_matches() -> QuerySet[Match]:
    return Match.objects.not_struck_out().filter(competition__kind=Competition.Kind.DIVISION)


def _counting(matches: QuerySet[Match]) -> QuerySet[CardGame]:
    """These matches' games, but for walkovers, conceded or void games, and any not yet sent."""
    scored = Score.objects.filter(card=OuterRef("card"), section=OuterRef("section"), absent="")
    played = Q(game__finished=True, game__unplayed=False)
    return CardGame.objects.filter(played, Exists(scored), card__in=matches.values("pk"))


def _read_games(
    matches: QuerySet[Match], season: Season, only: Q | None = None
) -> list[PlayerGame]:
    lines = _counting(matches).filter(only or Q())
    seats = Appearance.objects.filter(card_game__in=lines)
    taken = list(seats.values_list("card_game", "side", "seat", "player"))
    typed = list(_typed_scores(matches))
    sides = [side for score in typed for side in score.card.match.sides]
    ids = {pk for side in sides for pk in (side.player_id, side.partner_id) if pk}
    players = Player.objects.filter(pk__in=ids | {player for *_, player in taken})
    everyone = {pk: Named(pk, name) for pk, name in distinct_names(players, season).items()}
    seated: dict[tuple[int, int], dict[int, Named]] = defaultdict(dict)
    for line, side, seat, player in taken:
        seated[line, side][seat] = everyone[player]
    games = [*_carded_games(lines, seated)]
    games += (game for score in typed for game in _typed_games(score, everyone))
    return sorted(games, key=lambda game: game.when)


def _carded_games(
    lines: QuerySet[CardGame], seated: Mapping[tuple[int, int], Mapping[int, Named]]
) -> Iterator[PlayerGame]:
    hands: dict[int, list[StoredHand]] = defaultdict(list)
    finished = Hand.objects.filter(leg__game__in=lines.values("game")).exclude(ending="unfinished")
    columns = ("leg__game", "ending", "winner", "chipped_out", "pegs")
    for hand in finished.order_by().values_list(*columns):
        hands[hand[0]].append(hand)

    rows = lines.order_by("card", "number").values_list(
        *("card__match__competition__season__starts_on", "card__match__date", "card"),
        *("pk", "seats", "card__match__home", "card__match__away"),
        *("game", STORED_RULES, "game__winner", "game__feats", "game__darts"),
        *("game__legs_won", "game__best_of", "game__start"),
    )
    for starts, night, match, line, size, home, away, *more in rows:
        game, stored, winner, feats, chalked, legs_won, best_of, start = more
        rules, when = _rules(stored), (starts, night or starts, match)
        discipline = rules.discipline.capitalize()
        given = Start.from_data(start).legs if start else ()
        big: dict[Thrower, list[tuple[str, int]]] = {}
        for feat in feats:
            big.setdefault(thrower(feat, size), []).append((feat["kind"], feat["score"]))
        thrown: dict[Thrower, tuple[int, int]] = {}
        for each in chalked:
            scored, darts = thrown.get(who := thrower(each, size), (0, 0))
            thrown[who] = scored + each["scored"], darts + each["darts"]
        for side, entrant in enumerate((home, away)):
            ours = seated.get((line, side), {})
            legs = legs_won[side] if legs_won else _fewest_legs(best_of) * (winner == side)
            legs = max(legs - (given[side] if given else 0), 0)
            outcome = "D" if winner is None else "W" if winner == side else "L"
            totals = _add_hands(hands[game], side, rules) if game in hands else None
            shared = (match, entrant, size, rules, discipline, when, outcome, legs)
            for seat, named in ours.items():
                partners = tuple([other for other in ours.values() if other != named])
                scored, darts = thrown.get((side, seat), (0, 0))
                own = big.get((side, seat), ())
                yield PlayerGame(named, partners, *shared, own, scored, darts, totals)


def _add_hands(hands: Sequence[StoredHand], side: int, rules: Rules) -> Hands:
    chip_outs = blocks_won = pegs = eights = 0
    for _, ending, winner, chipped_out, pegged in hands:
        chip_outs += chipped_out == side
        blocks_won += ending == "blocked" and winner == side
        if ours := [points for by, points in pegged if by == side]:
            pegs += sum(ours)
            if EIGHT in rules.peg_values:
                eights += ours.count(EIGHT)
                if chipped_out == side:  # a side's last tile is stored with its chip point
                    eights += ours[-1] == tile_worth(rules, EIGHT, out=True) != EIGHT
    return Hands(len(hands), chip_outs, blocks_won, pegs, eights)


@lru_cache(maxsize=64)
def _rules(stored: str) -> Rules:
    return Rules.of(**json.loads(stored))


def _fewest_legs(best_of: int) -> int:
    """What the winner of a game must have won, where its legs were not recorded."""
    return best_of // 2 + 1


# Between two players or two pairs, a typed match score is enough to say who won which games.


def _typed_scores(matches: QuerySet[Match]) -> QuerySet[Score]:
    """The scores of such matches' sections in which no game has a result of its own."""
    entered = CardGame.objects.filter(
        card=OuterRef("card"), section=OuterRef("section"), game__finished=True
    )
    of_players = matches.filter(home__team=None).values("pk")
    scores = Score.objects.filter(~Exists(entered), card__in=of_players, absent="")
    return scores.select_related(
        "card__match__competition__season", "card__match__home", "card__match__away"
    )


def _runs_of(score: Score) -> Sequence[Games]:
    """The section's runs of games, if each point of its score is one game of one discipline."""
    runs = [run for run in score.card.match.rulebook.format.games if run.section == score.section]
    alike = len({(run.rules.discipline, run.worth) for run in runs}) == 1
    return runs if alike else []


def _typed_games(score: Score, everyone: Mapping[int, Named]) -> Iterator[PlayerGame]:
    if not (runs := _runs_of(score)):
        return
    match, run = score.card.match, runs[0]
    won, starts = (score.home // run.worth, score.away // run.worth), match.season.starts_on
    for side, entrant in enumerate(match.sides):
        ours = [everyone[pk] for pk in (entrant.player_id, entrant.partner_id) if pk]
        legs = score.legs[side] if score.legs else won[side] * _fewest_legs(run.legs)
        for number, outcome in enumerate("L" * won[1 - side] + "W" * won[side]):
            for named in ours:
                yield PlayerGame(
                    player=named,
                    partners=tuple(other for other in ours if other != named),
                    match_id=match.pk,
                    entrant_id=entrant.pk,
                    size=len(ours),
                    rules=run.rules,
                    discipline=run.rules.discipline.capitalize(),
                    when=(starts, match.date or starts, match.pk),
                    outcome=outcome,
                    legs=0 if number else legs,  # they are known only as a total
                )


# A game's big visits and finishes, with who threw them.


def thrower(feat: Mapping[str, Any], players_a_side: int) -> Thrower:
    """A feat's side and seat. With no seat given it is the player's only in singles."""
    return feat["side"], 0 if players_a_side == 1 else feat["player"]


def feats_in(line: CardGame) -> list[tuple[str, list[str]]]:
    """A game's big scores by thrower, or by team where the card does not say who threw."""
    names: dict[Thrower, str]
    names = {(seat.side, seat.seat): seat.label for seat in line.seated}
    thrown: dict[Thrower, list[str]] = defaultdict(list)
    # Every chalked leg has a finish, but one that was typed in was thought worth noting.
    least = TON if line.game.darts else 0
    big = big_scores((Feat(**feat) for feat in line.game.feats), least, least)
    for feat in sorted(big, key=lambda feat: (feat.side, feat.kind == "finish")):
        thrown[thrower(vars(feat), line.seats)].append(feat_name(feat.kind, feat.score))
    return [
        (names.get((side, seat), line.game.sides[side]), feats)
        for (side, seat), feats in thrown.items()
    ]
