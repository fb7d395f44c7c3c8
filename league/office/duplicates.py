"""Finds players who were entered twice, merges them, and parts them again."""

from collections import defaultdict
from itertools import combinations
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from league.access.actors import Actor
from league.cards import player_games
from league.cards.handicaps import restart_cards
from league.cards.models import Appearance, CardGame, Naming
from league.cards.operations import recheck_cards, refresh_cards
from league.clubs.models import League, Player
from league.clubs.permissions import lock_as_secretary, require_own
from league.clubs.queries import current_self
from league.common.errors import Refusal
from league.common.names import alike, name_words
from league.cups.entries import cup_entries, keep_ties_pubs, rename_in_cups
from league.fixtures.queries import matches_of
from league.nights.models import Arrival
from league.office import records
from league.office.models import FormerRegistration, Merge, TwoPeople
from league.seasons.models import Competition, Entrant, Handicap, Registration, Season
from league.seasons.operations import begin_change

MOST_SUGGESTED = 20


def likely_duplicates(league: League, of: Player | None = None) -> list[tuple[Player, Player]]:
    """Pairs of entries that may be one player.

    Similar names that have been in one team, and the same name anywhere. The older is first.
    """
    players = league.players.filter(merged_into=None, erased=False).in_bulk()
    groups: dict[object, set[int]] = defaultdict(set)
    for pk, player in players.items():
        if len(name := name_words(player.name)) > 1:
            groups[name].add(pk)
    for team, pk in Registration.objects.filter(team__league=league).values_list("team", "player"):
        if pk in players:
            groups[team].add(pk)
    pairs = {pair for group in groups.values() for pair in combinations(sorted(group), 2)}
    pairs -= set(TwoPeople.objects.filter(older__league=league).values_list("older", "newer"))
    newest_first = sorted(pairs, key=lambda pair: (-pair[1], pair[0]))
    similar = [
        (one, other)
        for one, other in ((players[older], players[newer]) for older, newer in newest_first)
        if of in (None, one, other) and alike(one.name, other.name)
    ]
    seen_in = _games_and_cups({player for pair in similar for player in pair})
    found = [(one, other) for one, other in similar if not seen_in[one.pk] & seen_in[other.pk]]
    return found[:MOST_SUGGESTED]


def _games_and_cups(players: set[Player]) -> dict[int | None, set[object]]:
    """By player, all that `why_two_people` looks at, for many players in two queries."""
    found: dict[int | None, set[object]] = defaultdict(set)
    seats = Appearance.objects.filter(
        player__in=players, card_game__card__match__competition__season__closed_on=None
    )
    for player, line in seats.values_list("player", "card_game"):
        found[player].add(("game", line))
    for entry in cup_entries(*players).filter(competition__season__closed_on=None):
        for entered in (entry.player_id, entry.partner_id):
            found[entered].add(("cup", entry.competition_id))
    return found


@transaction.atomic
def tell_apart(one: Player, other: Player, *, by: Actor) -> None:
    """Stop suggesting these two."""
    lock_as_secretary(by, one.league)
    require_own(one.league, other)
    TwoPeople.objects.get_or_create(older_id=min(one.pk, other.pk), newer_id=max(one.pk, other.pk))


# Making one player of two entries, and parting them again. Closed seasons are left alone.


def open_games(player: Player) -> QuerySet[CardGame]:
    return CardGame.objects.filter(
        appearances__player=player, card__match__competition__season__closed_on=None
    )


def _open_entries(player: Player) -> QuerySet[Entrant]:
    return cup_entries(player).filter(competition__season__closed_on=None)


def _open_namings() -> QuerySet[Naming]:
    return Naming.objects.filter(card__match__competition__season__closed_on=None)


def _open_handicaps(player: Player) -> QuerySet[Handicap]:
    return Handicap.objects.filter(player=player, competition__season__closed_on=None)


def _open_arrivals(player: Player) -> QuerySet[Arrival]:
    return Arrival.objects.filter(player=player, night__cup__competition__season__closed_on=None)


def why_two_people(one: Player, other: Player) -> str | None:
    if one == other:
        return "Choose two different entries."
    if line := open_games(one).filter(pk__in=open_games(other)).first():
        return (
            f"Both are named in game {line.number} of {line.card.match}, so they look like two "
            "people. If that card is wrong, correct it first."
        )
    cups = _open_entries(other).values("competition")
    if entry := _open_entries(one).filter(competition__in=cups).first():
        return f"Both are entered in {entry.competition}. Take one of them out of it first."
    return None


@transaction.atomic
def merge_players(season: Season, kept: Player, duplicate: Player, *, by: Actor) -> Merge:
    begin_change(season, by)
    records.require_current(season, kept, duplicate)
    if reason := why_two_people(kept, duplicate):
        raise Refusal(reason)
    merge = Merge.objects.create(kept=kept, duplicate=duplicate)
    on_both = open_games(kept).filter(card__in=open_games(duplicate).values("card"))
    cards = set(on_both.values_list("card", flat=True))
    _carry_out(merge)
    recheck_cards(season, cards, by=by)  # as one person, they may have played too often
    return merge


def _carry_out(merge: Merge) -> None:
    """Note what the duplicate has in open seasons, so that it can go back, and hand it over."""
    kept, duplicate = merge.kept, merge.duplicate
    merge.games.add(*open_games(duplicate))
    merge.entrants.add(*_open_entries(duplicate))
    merge.handicaps.add(*_open_handicaps(duplicate))
    merge.arrivals.add(*_open_arrivals(duplicate))
    merge.named.add(*_open_namings().filter(player=duplicate))
    merge.replaced.add(*_open_namings().filter(replaced=duplicate))
    for theirs in duplicate.registrations.filter(season__closed_on=None):
        squad = {"season": theirs.season, "team": theirs.team}
        for each in Registration.objects.filter(player__in=[kept, duplicate], **squad):
            merge.registrations.create(of_duplicate=each == theirs, **squad, **_terms(each))
    hand_over(duplicate, kept)


def catch_up(season: Season) -> None:
    """Bring into a reopened season the merges and new names that came while it was closed.

    For the current season only, whose players must be ones that the office's pages can change.
    """
    entrants = Entrant.objects.filter(competition__season=season)
    took_part = (
        Q(pk__in=season.registrations.values("player"))
        | Q(pk__in=entrants.values("player"))
        | Q(pk__in=entrants.values("partner"))
    )
    for former in season.league.players.exclude(merged_into=None).filter(took_part).order_by("pk"):
        now = current_self(former)
        merge = Merge.objects.filter(duplicate=former).first()
        if why_two_people(now, former):
            former.merged_into = None
            former.save(update_fields=["merged_into"])
            Merge.objects.filter(duplicate=former).delete()
        elif merge and merge.kept == now:
            _carry_out(merge)
        else:
            hand_over(former, now)


def hand_over(giver: Player, taker: Player) -> None:
    """Move everything that `giver` has in open seasons. The caller checks permission."""
    keep_ties_pubs(giver)
    _move(giver, taker, open_games(giver), _open_entries(giver))
    _open_namings().filter(player=giver).update(player=taker)
    _open_namings().filter(replaced=giver).update(replaced=taker)
    # Where both have a start at one game, or are signed in to one night, the taker's stands.
    own = _open_handicaps(taker).filter(competition=OuterRef("competition"), game=OuterRef("game"))
    _open_handicaps(giver).exclude(Exists(own)).update(player=taker)
    _open_arrivals(giver).filter(night__in=_open_arrivals(taker).values("night")).delete()
    _open_arrivals(giver).update(player=taker)
    _follow_handicaps(taker)
    for theirs in giver.registrations.filter(season__closed_on=None):
        squads = taker.registrations.filter(season=theirs.season, left_on=None)
        if theirs.season.one_team_each and squads and not squads.filter(team=theirs.team):
            # One person has one team, which is that of the entry that is kept.
            theirs.left_on = theirs.left_on or theirs.season.league.today()
        if ours := taker.registrations.filter(season=theirs.season, team=theirs.team).first():
            # No date means from the start, or to the end, so it outlasts any date.
            if ours.signed_on:
                ours.signed_on = theirs.signed_on and min(ours.signed_on, theirs.signed_on)
            if ours.left_on:
                ours.left_on = theirs.left_on and max(ours.left_on, theirs.left_on)
            ours.approved |= theirs.approved
            ours.transfer = max(ours.transfer, theirs.transfer)
            ours.save()
            theirs.delete()
        else:
            theirs.player = taker
            theirs.save()
    giver.merged_into = taker
    giver.save(update_fields=["merged_into"])
    rename_in_cups(taker)


def why_merge_stands(merge: Merge) -> str | None:
    """The reason that a merge cannot be undone, or None if it can."""
    if merge.kept.erased:
        return "This player’s name has been erased."
    if merge.kept.merged_into:
        return f"{merge.kept} has since been merged into {merge.kept.merged_into}. Undo that first."
    if later := merge.kept.merges.filter(pk__gt=merge.pk).last():
        return f"Undo the later merge, of {later.duplicate}, first."
    touched = (
        Q(pk__in=merge.registrations.values("season"))
        | Q(pk__in=merge.games.values("card__match__competition__season"))
        | Q(pk__in=merge.entrants.values("competition__season"))
    )
    if closed := Season.objects.filter(touched).exclude(closed_on=None).first():
        return f"This cannot be undone while {closed} is closed."
    return None


@transaction.atomic
def undo_merge(season: Season, merge: Merge, *, by: Actor) -> None:
    """Give the duplicate back what it had. Games played since stay with the kept entry."""
    begin_change(season, by)
    if not Merge.objects.filter(pk=merge.pk).exists():
        raise Refusal("That merge has already been undone.")
    kept, duplicate = merge.kept, merge.duplicate
    records.require_current(season, kept)
    if reason := why_merge_stands(merge):
        raise Refusal(reason)
    # A cup place goes back with all that has come of it since: later ties, and the plate.
    cups = merge.entrants.values("competition")
    entries = _open_entries(kept).filter(
        Q(competition__in=cups) | Q(competition__plate_of__competition__in=cups)
    )
    games = Q(pk__in=merge.games.all()) | Q(card__match__in=matches_of(entries))
    _move(kept, duplicate, open_games(kept).filter(games), entries)
    merge.named.update(player=duplicate)
    merge.replaced.update(replaced=duplicate)
    merge.handicaps.update(player=duplicate)
    merge.arrivals.update(player=duplicate)
    _follow_handicaps(kept, duplicate)
    for theirs in merge.registrations.filter(of_duplicate=True):
        squad = {"season": theirs.season, "team": theirs.team}
        duplicate.registrations.create(**squad, **_terms(theirs))
        now = kept.registrations.filter(**squad)
        if ours := merge.registrations.filter(of_duplicate=False, **squad).first():
            now.update(signed_on=ours.signed_on, approved=ours.approved)
            now.filter(transfer=theirs.transfer).update(transfer=ours.transfer)
            if ours.left_on and not _played_since(kept, ours):
                now.update(left_on=ours.left_on)
        elif not records.games_for(kept, theirs.team, theirs.season).exists():
            now.delete()
    duplicate.merged_into = None
    duplicate.save(update_fields=["merged_into"])
    merge.delete()
    rename_in_cups(kept, duplicate)
    recheck_cards(season, by=by)


def _played_since(player: Player, left: FormerRegistration) -> bool:
    games = records.games_for(player, left.team, left.season)
    return games.filter(card_game__card__match__date__gt=left.left_on).exists()


def _terms(registration: Registration | FormerRegistration) -> dict[str, Any]:
    names = ("signed_on", "left_on", "approved", "transfer")
    return {name: getattr(registration, name) for name in names}


def _follow_handicaps(*players: Player) -> None:
    """Give the cards that have not begun the starts that these players now have."""
    competitions = Competition.objects.filter(handicaps__player__in=players, season__closed_on=None)
    for competition in competitions.distinct():
        restart_cards(competition)


def _move(
    giver: Player, taker: Player, games: QuerySet[CardGame], entrants: QuerySet[Entrant]
) -> None:
    cards = set(games.values_list("card", flat=True))
    Appearance.objects.filter(player=giver, card_game__in=games).update(player=taker)
    refresh_cards(cards)
    player_games.store(cards)
    entries = Entrant.objects.filter(pk__in=[entrant.pk for entrant in entrants])
    entries.filter(player=giver).update(player=taker)
    entries.filter(partner=giver).update(partner=taker)
