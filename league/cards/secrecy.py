"""Keeps a section's line-ups secret until both sides have named theirs, or its first game begins.

Until then its games are `hidden`. A side's places in them are seen by its own captains, by the
secretary, and by whoever named them. A hidden game gives no names until `mask` has been run on it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from league.access.actors import Actor, account_of
from league.cards import queries
from league.cards.handicaps import follow_line_ups
from league.cards.models import Appearance, Card, CardGame, Fate, Naming, Rewrite, Side
from league.clubs.permissions import may_act_for
from league.common.tokens import new_token
from league.fixtures.models import Match
from league.seasons.models import Season


def update(card: Card) -> None:
    """Hide or reveal each section of a locked card, after a change to its line-ups."""
    match, sections = card.match, defaultdict(list)
    for line in queries.lines_with_players(card):
        sections[line.section].append(line)
    applies = match.season.unseen_line_ups and all(side.team_id for side in match.sides)
    applies = applies and not (card.sent_at and card.scores.filter(absent="").exists())
    secret, public = [], []
    for lines in sections.values():
        all_named = all(len(line.taken) == len(Side) * line.seats for line in lines)
        has_begun = any(line.game.depth or line.game.feats for line in lines)
        if applies and not all_named and not has_begun:
            secret += [line.pk for line in lines if not line.hidden]
        else:
            public += lines
    CardGame.objects.filter(pk__in=secret).update(hidden=True)
    reveal(card, public)
    follow_line_ups(card)


def begin(card: Card, line: CardGame) -> None:
    """Reveal a game's section just before an entry, so that its players' handicaps count in it."""
    if line.hidden:
        reveal(card, card.games.filter(section=line.section))
        follow_line_ups(card)
        line.game.refresh_from_db()


def reveal(card: Card, lines: Iterable[CardGame]) -> None:
    """Make these games public. It makes no query if they are already."""
    if not (numbers := [line.number for line in lines if line.hidden]):
        return
    card.games.filter(number__in=numbers).update(hidden=False)
    # Choices that were held only because their makers could not be told that they were right.
    if held := list(card.namings.filter(fate=Fate.HELD, game__in=numbers)):
        seats = Appearance.objects.filter(card_game__card=card)
        rows = seats.values_list("side", "card_game__number", "seat", "player")
        there = {tuple(place): player for *place, player in rows}
        agreed = [n.pk for n in held if there.get((n.side, n.game, n.seat)) == n.player_id]
        card.namings.filter(pk__in=agreed).update(fate=Fate.AGREED)


def follow_rules(season: Season) -> None:
    """Hide or reveal the cards that are being filled in, once the league has changed this rule."""
    cards = Card.objects.filter(match__competition__season=season, sent_at=None)
    named = cards.filter(games__appearances__isnull=False).distinct()
    for card in named.select_related("match__competition__season", "match__home", "match__away"):
        update(card)
    cards.update(token=new_token())


def is_insider(viewer: Actor | None, match: Match, side: int) -> bool:
    """Whether they are this side's captain, or the secretary. None stands for the public."""
    return viewer is not None and may_act_for(viewer, match.league, match.sides[side].teams)


def mask(card: Card, lines: Iterable[CardGame], viewer: Actor | None) -> None:
    """Take out of these games' `seated` whoever the viewer may not see, and note it in `unseen`."""
    if not (hidden := [line for line in lines if line.hidden]):
        return
    sides = [side for side in Side if not is_insider(viewer, card.match, side)]
    own = _named_by(card, hidden, viewer) if sides and viewer else set()
    for line in hidden:
        line.unseen = frozenset(
            (side, seat)
            for side, seat in line.taken
            if side in sides and (side, line.number, seat) not in own
        )
        line.seated = [each for each in line.seated if (each.side, each.seat) not in line.unseen]


def _named_by(card: Card, lines: Sequence[CardGame], viewer: Actor) -> set[tuple[int, int, int]]:
    """The side, game and seat of each place that nobody but the viewer chose its player for.

    Clearing a card and putting it back seats everybody again, but chooses nobody.
    """
    if (account := account_of(viewer)) is None:
        return set()
    rewrites = list(card.rewrites.all())
    drawn = {each.side for each in rewrites if each.kind == Rewrite.Kind.DRAWN}

    def key(side: int, game: int, seat: int, player: int | None) -> tuple[int | None, ...]:
        return (side, player) if side in drawn else (side, game, seat, player)

    authors = defaultdict(set)
    for each in card.namings.filter(fate=Fate.TAKEN):
        if not any(step.began_at <= each.created_at <= step.created_at for step in rewrites):
            authors[key(each.side, each.game, each.seat, each.player_id)].add(each.author_id)
    found = set()
    for line in lines:
        players = {(each.side, each.seat): each.player_id for each in line.seated}
        for side, seat in line.taken:
            if authors[key(side, line.number, seat, players.get((side, seat)))] == {account.pk}:
                found.add((side, line.number, seat))
    return found


def unseen_places(card: Card, side: int, viewer: Actor) -> set[tuple[int, int]]:
    """The games and seats of one side that are filled or skipped, but not for the viewer to see."""
    lines = queries.lines_with_players(card)
    mask(card, lines, viewer)
    return {(line.number, seat) for line in lines for of, seat in line.unseen or () if of == side}


def hidden_games(card: Card) -> set[int]:
    return set(card.games.filter(hidden=True).values_list("number", flat=True))


def open_questions(card: Card, held: Iterable[Naming], viewer: Actor) -> list[Naming]:
    """Those of these held choices that the viewer may be shown, beside what is on the card."""
    if not (held := list(held)):
        return []
    lines = {line.number: line for line in queries.lines_with_players(card)}
    mask(card, lines.values(), viewer)
    insider = [is_insider(viewer, card.match, side) for side in Side]
    account = account_of(viewer)

    def is_shown(naming: Naming) -> bool:
        if (line := lines.get(naming.game)) is None or not line.hidden:
            return True
        there = {(each.side, each.seat): each.player_id for each in line.seated}
        if there.get((naming.side, naming.seat)) == naming.player_id:
            return False
        is_own = account is not None and naming.author_id == account.pk
        is_blind = any(side == naming.side for side, _ in line.unseen or ())
        return insider[naming.side] or (is_own and not is_blind)

    return list(filter(is_shown, held))
