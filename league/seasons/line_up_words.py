"""Says a season's rules on signings and line-ups in plain sentences, for its rules page."""

from collections.abc import Iterator

from django.utils.formats import date_format

from league.seasons.models import Season
from scoring.words import counted


def line_up_rules(season: Season) -> list[str]:
    return [*_signing(season), *_across_games(season), *_order(season), *_knockouts(season)]


def _signing(season: Season) -> Iterator[str]:
    if season.signing_closes:
        yield f"The last day to sign a player is {date_format(season.signing_closes)}."
    if season.signing_days_ahead:
        yield f"A player signs on {counted(season.signing_days_ahead, 'day')} before playing."
    if season.squad_limit:
        yield f"A squad has {counted(season.squad_limit, 'player')} at most."
    if season.one_team_each:
        yield "A player is signed for one team at a time."
    if season.most_transfers is not None:
        most = counted(season.most_transfers, "transfer")
        yield f"A player may have {most} a season." if season.most_transfers else "No transfers."
    if season.most_borrowed:
        yield (
            f"A team may borrow {counted(season.most_borrowed, 'player')} a match from its pub’s "
            "other teams, but not one who is playing elsewhere that night."
        )


def _across_games(season: Season) -> Iterator[str]:
    if not (game := season.limited_game):
        return
    other = season.shared_with or "another game"
    if season.most_shared is not None:
        who = f"Only {season.most_shared} of those" if season.most_shared else "None of those"
        yield f"{who} who play {other} in a match may also play {game}."
    if season.fewest_own:
        who = counted(season.fewest_own, "player")
        yield f"A side has at least {who} who play{'s' * (season.fewest_own == 1)} only {game}."


def _order(season: Season) -> Iterator[str]:
    if season.pairs_in_order:
        yield "Pairs follow the order of the names: 1 and 2, 3 and 4, then 1 and 3, 2 and 4."
    if season.opponents_draw:
        yield "Each captain draws the other side’s pairs."
    elif season.random_order:
        yield "The order of play can be drawn by lot."
    if season.unseen_line_ups:
        yield "Line-ups are written down unseen, and then shown together."


def _knockouts(season: Season) -> Iterator[str]:
    rule, rules = season.knockouts_open_to, Season.KnockoutsOpenTo
    played, signed = "have played in the league", "signed before it began"
    ways: dict[str, str] = {
        rules.PLAYED: played,
        rules.SIGNED: signed,
        rules.EITHER: f"{played}, or {signed}",
    }
    if rule:
        yield f"A knockout is open only to those who {ways[rule]}."
