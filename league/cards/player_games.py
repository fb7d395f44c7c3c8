"""Works out what each player did in each game that counts, and stores it for the averages.

The rows follow from a card's games, line-ups and scores. Call `store` after changing any of those
outside `lock_card`.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet

from league.cards.models import Appearance, CardGame, PlayerGame
from scoring import Rules, Start
from scoring.dartboard import MAXIMUM, TON
from scoring.pegboard import tile_worth

EIGHT = 8
TON_FORTY = 140
CARDS_AT_ONCE = 200
DOMINO_FIGURES = ("chip_outs", "blocks_won", "pegged_games", "pegged_hands", "pegs", "eights")

Thrower = tuple[int, int | None]  # side, and seat if known


class Hand(NamedTuple):
    ending: str
    winner: int | None
    chipped_out: int | None
    pegs: list[list[int]]  # the side and points of each tile that pegged


def store(cards: Iterable[int]) -> None:
    """Replace the rows of the cards with these ids."""
    ids = iter(set(cards))
    while batch := list(islice(ids, CARDS_AT_ONCE)):
        PlayerGame.objects.filter(card__in=batch).delete()
        rows = work_out(CardGame.objects.filter(card__in=batch))
        PlayerGame.objects.bulk_create(PlayerGame(**row) for row in rows)


@transaction.atomic
def fill_if_empty() -> None:
    """Store every card's rows, after an upgrade that has left none.

    A migration cannot, since it would need today's code. One that changes a figure deletes them.
    """
    if not PlayerGame.objects.exists():
        named = Appearance.objects.filter(card_game__card__sent_at__isnull=False)
        store(named.values_list("card_game__card", flat=True))


def work_out(lines: QuerySet[CardGame]) -> Iterator[dict[str, Any]]:
    """The columns of these games' rows.

    Walkovers, conceded or void games, and any not yet sent have no rows.
    """
    counting = lines.filter(
        game__finished=True,
        game__unplayed=False,
        card__scores__section=F("section"),
        card__scores__absent="",
    )
    seated: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for line, side, seat, player in lines.values_list(
        "pk", "appearances__side", "appearances__seat", "appearances__player"
    ):
        if player:
            seated[line, side][seat] = player
    if not seated:
        return
    hands = defaultdict(list)
    for line, *hand in lines.values_list("pk", *(f"game__legs__hands__{n}" for n in Hand._fields)):
        if hand[0] not in (None, "unfinished"):
            hands[line].append(Hand(*hand))

    rules_of = cache(lambda stored: Rules.of(**json.loads(stored)))
    columns = ("rules", "winner", "feats", "darts", "legs_won", "best_of", "start")
    for game in counting.order_by("card", "number").values(
        *("pk", "card", "seats", "card__match__home", "card__match__away"),
        **{name: F(f"game__{name}") for name in columns},
    ):
        rules, size = rules_of(json.dumps(game["rules"])), game["seats"]
        for side, entrant in enumerate((game["card__match__home"], game["card__match__away"])):
            ours = seated[game["pk"], side]
            shared = {
                "card_id": game["card"],
                "entrant_id": entrant,
                "discipline": rules.discipline,
                "size": size,
                **_result(game, side),
                **_dominoes(hands[game["pk"]], side, rules),
            }
            for seat, player in sorted(ours.items()):
                partner = ours.get(1 - seat) if size == 2 else None
                own = _darts(game, (side, seat))
                yield {"player_id": player, "partner_id": partner, **shared, **own}


def _result(game: Mapping[str, Any], side: int) -> dict[str, int]:
    won = game["winner"] == side
    legs = game["legs_won"][side] if game["legs_won"] else fewest_legs(game["best_of"]) * won
    given = Start.from_data(game["start"]).legs if game["start"] else ()
    earned = max(legs - (given[side] if given else 0), 0)
    return {"won": int(won), "drawn": int(game["winner"] is None), "legs": earned}


def fewest_legs(best_of: int) -> int:
    """What the winner of a game must have won, where its legs were not recorded."""
    return best_of // 2 + 1


def _darts(game: Mapping[str, Any], who: Thrower) -> dict[str, int]:
    feats, chalked = (
        [each for each in game[column] if thrower(each, game["seats"]) == who]
        for column in ("feats", "darts")
    )
    visits, finishes = (
        [feat["score"] for feat in feats if feat["kind"] == kind] for kind in ("visit", "finish")
    )
    darts = sum(each["darts"] for each in chalked)
    return {
        "maximums": visits.count(MAXIMUM),
        "ton_forties": sum(TON_FORTY <= score < MAXIMUM for score in visits),
        "tons": sum(TON <= score < TON_FORTY for score in visits),
        "high_finishes": sum(score >= TON for score in finishes),
        "best_finish": max(finishes, default=0),
        "chalked_games": int(darts > 0),
        "scored": sum(each["scored"] for each in chalked),
        "darts": darts,
    }


def thrower(feat: Mapping[str, Any], players_a_side: int) -> Thrower:
    """A feat's side and seat. With no seat given it is the player's only in singles."""
    return feat["side"], 0 if players_a_side == 1 else feat["player"]


def _dominoes(hands: Sequence[Hand], side: int, rules: Rules) -> Mapping[str, int]:
    found = dict.fromkeys(DOMINO_FIGURES, 0) | {"games_with_hands": int(bool(hands))}
    for hand in hands:
        found["chip_outs"] += hand.chipped_out == side
        found["blocks_won"] += hand.ending == "blocked" and hand.winner == side
        if not rules.pegs_in_play:
            continue
        ours = [points for by, points in hand.pegs if by == side]
        found["pegged_games"] = 1
        found["pegged_hands"] += 1
        found["pegs"] += sum(ours)
        if ours and EIGHT in rules.peg_values:
            found["eights"] += ours.count(EIGHT)
            if hand.chipped_out == side:  # a side's last tile is stored with its chip point
                found["eights"] += ours[-1] == tile_worth(rules, EIGHT, out=True) != EIGHT
    return found
