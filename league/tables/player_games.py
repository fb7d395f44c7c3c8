"""Reads who played in each league game that counts, and what they did in it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from league.cards.models import Appearance, CardGame, Score
from league.clubs.models import Player
from league.fixtures.models import Match
from league.play.models import Hand
from league.play.score_sheet import big_scores, feat_name
from league.seasons.models import Competition, Season
from league.seasons.namesakes import distinct_names
from scoring import GAMES, Feat
from scoring.dartboard import TON

Thrower = tuple[int, int | None]  # side, and seat if known


class Named(NamedTuple):
    id: int
    name: str


class HandPlayed(NamedTuple):
    ending: str
    winner: int | None
    chipped_out: int | None
    pegs: list[list[int]]  # side and points, for each tile that pegged


@dataclass(frozen=True)
class PlayerGame:
    """One player's part in one game."""

    player: Named
    partners: tuple[Named, ...]
    match_id: int
    entrant_id: int
    side: int
    size: int  # players a side
    rules: dict[str, Any]
    outcome: str  # W, D or L
    feats: list[tuple[str, int]]  # kind and score
    scored: int  # by these darts, where the game was chalked
    darts: int
    hands: list[HandPlayed]

    @property
    def discipline(self) -> str:
        return GAMES[self.rules["game"]].discipline.capitalize()


def games_in_season(season: Season) -> list[PlayerGame]:
    return list(_read_games(Q(card__match__competition__season=season), season))


def games_played_by(ids: Collection[int], latest: Season) -> list[PlayerGame]:
    """In every season. Partners of one name are told apart by their teams in the `latest`."""
    theirs = Q(pk__in=Appearance.objects.filter(player__in=ids).values("card_game"))
    return [
        player_game for player_game in _read_games(theirs, latest) if player_game.player.id in ids
    ]


def has_player_games(season: Season, size: int | None = None, *, as_pairs: bool = False) -> bool:
    """Whether the season's averages have anyone in them, without working them out."""
    lines = _counting(Q(card__match__competition__season=season))
    seats = Appearance.objects.filter(card_game=OuterRef("pk"))
    if as_pairs:
        partner = Appearance.objects.filter(card_game=OuterRef("card_game"), side=OuterRef("side"))
        size, seats = 2, seats.filter(Exists(partner.filter(seat__gt=OuterRef("seat"))))
    return (lines.filter(seats=size) if size else lines).filter(Exists(seats)).exists()


def matches_scored(season: Season) -> int:
    """The league matches that were played, whether or not their cards name anyone."""
    played = _league_matches().filter(competition__season=season, card__scores__absent="")
    return played.distinct().count()


def _league_matches() -> QuerySet[Match]:
    return Match.objects.not_struck_out().filter(competition__kind=Competition.Kind.DIVISION)


def _counting(which: Q) -> QuerySet[CardGame]:
    """Not walkovers, conceded or void games, nor any that the tables leave out."""
    scored = Score.objects.filter(card=OuterRef("card"), section=OuterRef("section"), absent="")
    played = Q(game__finished=True, game__unplayed=False)
    # Asked of each game in turn. Given two lists of ids, SQLite tries every pair of them.
    in_league = _league_matches().filter(pk=OuterRef("card"))
    return CardGame.objects.filter(which, played, Exists(scored), Exists(in_league))


def _read_games(which: Q, season: Season) -> Iterator[PlayerGame]:
    """In date order."""
    lines = _counting(which)
    seated: dict[tuple[int, int], dict[int, Named]] = defaultdict(dict)
    seats = Appearance.objects.filter(card_game__in=lines)
    taken = list(seats.values_list("card_game", "side", "seat", "player"))
    players = Player.objects.filter(pk__in={player for *_, player in taken})
    everyone = {pk: Named(pk, name) for pk, name in distinct_names(players, season).items()}
    for line, side, seat, player in taken:
        seated[line, side][seat] = everyone[player]
    hands: dict[int, list[HandPlayed]] = defaultdict(list)
    finished = Hand.objects.filter(leg__game__in=lines.values("game")).exclude(ending="unfinished")
    for hand in finished.values_list("leg__game", "ending", "winner", "chipped_out", "pegs"):
        hands[hand[0]].append(HandPlayed(*hand[1:]))

    order = ("card__match__competition__season__starts_on", "card__match__date", "card", "number")
    rows = lines.order_by(*order).values_list(
        *("pk", "seats", "card", "card__match__home", "card__match__away"),
        *("game", "game__rules", "game__winner", "game__feats", "game__darts"),
    )
    for line, size, match, home, away, game, rules, winner, feats, chalked in rows:
        for side, entrant in enumerate((home, away)):
            ours = seated.get((line, side), {})
            for seat, named in ours.items():
                thrown = _theirs(chalked, side, seat, size)
                yield PlayerGame(
                    player=named,
                    partners=tuple(other for other in ours.values() if other != named),
                    match_id=match,
                    entrant_id=entrant,
                    side=side,
                    size=size,
                    rules=rules,
                    outcome="D" if winner is None else "W" if winner == side else "L",
                    feats=[(f["kind"], f["score"]) for f in _theirs(feats, side, seat, size)],
                    scored=sum(each["scored"] for each in thrown),
                    darts=sum(each["darts"] for each in thrown),
                    hands=hands.get(game, []),
                )


def _theirs(items: list[dict[str, Any]], side: int, seat: int, size: int) -> list[dict[str, Any]]:
    return [item for item in items if thrower(item, size) == (side, seat)]


# A game's big visits and finishes, with who threw them.


def thrower(feat: Mapping[str, Any], players_a_side: int) -> Thrower:
    """What names no thrower is the player's in singles, and nobody's in pairs."""
    return feat["side"], 0 if players_a_side == 1 else feat["player"]


def feats_in(line: CardGame) -> list[tuple[str, list[str]]]:
    """By thrower, who is the team where the card does not say which player."""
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
