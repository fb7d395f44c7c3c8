"""Lists a card's history, and clears the card, moves it, or puts it back as it once was."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from django.db.models import Q, QuerySet
from django.db.transaction import atomic
from django.urls import reverse
from django.utils import timezone

from league.access.actors import Actor, account_of
from league.access.models import Account
from league.cards import lineups, match_score, replacements, secrecy, signatures
from league.cards.handicaps import restart_card, set_start
from league.cards.lineups import Place
from league.cards.logs import Version, log_of, says, words_of
from league.cards.models import Card, CardGame, CardStatus, Fate, Rewrite, Side, Signature, line_ups
from league.cards.operations import lock_card, lock_match, open_card, record_rewrite, rewrite_log
from league.cards.permissions import require_card_signer
from league.cards.replacements import Party
from league.clubs.models import Player
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.play import log
from league.play.log import LogEntry, Payload
from league.play.models import Entry
from league.play.score_sheet import ScoreSheet
from scoring import Start, event_from_data, event_to_data
from scoring.tally.mirror import mirrored


@dataclass(frozen=True)
class Change:
    at: dt.datetime
    author: Account | None
    words: str
    mend_at: str | None = None  # the page on which it can be changed
    can_put_back: bool = True


def history_of(card: Card, viewer: Actor | None = None) -> list[Change]:
    """A card's history, newest first. A rewrite stands for all the entries that it made."""
    rewrites = list(card.rewrites.select_related("author", "other"))
    entered = [
        change
        for change in (*_typed_scores(card), *_game_entries(card), *_namings(card, viewer))
        if not any(each.began_at <= change.at <= each.created_at for each in rewrites)
    ]
    rewritten = [Change(each.began_at, each.author, str(each)) for each in rewrites]
    said = [
        Change(each.created_at, each.author, signature_words(card, each), can_put_back=False)
        for each in card.signatures.select_related("author")
    ]
    changes = [*entered, *rewritten, *_passed_over(card), *said]
    return sorted(changes, key=lambda change: change.at)[::-1]


def signature_words(card: Card, signature: Signature) -> str:
    who = "The secretary" if signature.side is None else card.match.sides[signature.side]
    words = f"{who} {signature.get_kind_display()}"
    if signature.signed_by:
        words += f", signed by {signature.signed_by} on the other side’s phone"
    if signature.claim and signature.claim["sections"]:
        sections = card.match.rulebook.format.sections
        words += f", and make it {match_score.words(signature.claim, sections)}"
    return f"{words}: “{signature.note}”" if signature.note else f"{words}."


def _typed_scores(card: Card) -> Iterator[Change]:
    sections = card.match.rulebook.format.sections
    entries = list(card.entries.select_related("author"))
    latest = list(log.current_payloads(entries))[-1:]
    for entry in entries:
        taken_back = entry.payload["type"] in ("undo", "correct")
        words = "undone" if taken_back else match_score.words(entry.payload, sections)
        page = reverse("card-score", args=[card.pk]) if entry.id in latest else None
        yield Change(entry.created_at, entry.author, f"Match score: {words}.", page)


def _game_entries(card: Card) -> Iterator[Change]:
    lines = card.games.select_related("game").prefetch_related(line_ups(), "game__entries")
    entries = Entry.objects.filter(game__in=card.games.values("game"))
    # Hundreds of entries have two or three authors, which a join would build again for each.
    authors = {each.pk: each for each in Account.objects.filter(pk__in=entries.values("author"))}
    for line in lines:
        sheet = ScoreSheet(line.game, line.names_by_seat(), list(line.game.entries.all()))
        address = line.get_absolute_url()
        for entry, words in sheet.history():
            page = f"{address}?fix={entry.id}" if entry.id in sheet.lines else None
            author = authors.get(entry.author_id or 0)
            yield Change(entry.created_at, author, f"{line}: {words}.", page)


def _namings(card: Card, viewer: Actor | None) -> Iterator[Change]:
    hidden = secrecy.hidden_games(card)
    kept_from = [side for side in Side if not secrecy.is_insider(viewer, card.match, side)]
    for naming in card.namings.exclude(fate=Fate.AGREED).select_related(
        "author", "player", "replaced"
    ):
        team, taken = card.match.sides[naming.side], naming.fate == Fate.TAKEN
        words = f"{naming} for {team}"
        if naming.game in hidden and naming.side in kept_from:
            words = f"Game {naming.game}: a choice for {team}, which is secret as yet"
        elif not taken:
            words += " (from a phone that disagreed)"
        elif naming.replaced:
            words += f", in place of {naming.replaced}"
        yield Change(naming.created_at, naming.author, f"{words}.", can_put_back=taken)


def _passed_over(card: Card) -> Iterator[Change]:
    asides = list(card.asides.select_related("line__game", "author"))
    for aside in asides:
        if aside.fate in (Fate.HELD, Fate.DROPPED):
            version = Version.up_to(aside.id, log_of(card, aside.line), asides)
            said = (
                "Undo"
                if aside.payload == log.UNDO
                else "".join(words_of(card, aside.line, version.entries)[-1:])
            )
            words = f"{aside.line or 'Match score'}: {said} (from a phone that disagreed)."
            yield Change(aside.created_at, aside.author, words, can_put_back=False)


# Clearing a card, moving it to another match, and putting it back as it was at any time.
#
# For `replacing`, see `replacements.require_second_tap`.


@dataclass(frozen=True)
class Contents:
    logs: dict[int | None, list[Payload]] = field(default_factory=dict)  # None: the card's own
    players: dict[int, dict[Place, Player | None]] = field(default_factory=dict)  # by side
    sources: dict[int | None, list[LogEntry]] = field(default_factory=dict)  # of the logs
    starts: dict[int, Start] = field(default_factory=dict)  # that moved games were played with


def is_blank(card: Card) -> bool:
    teams = [side for side in Side if card.match.sides[side].team]
    return not card.started and not any(lineups.seated(card, side) for side in teams)


def clear_card(match: Match, *, replacing: str | None = None, by: Actor) -> None:
    require_card_signer(by, match)
    with lock_card(match, by) as card:
        if not is_blank(card):  # after a repeat, Undo would bring back the blank card
            _put(card, Contents(), Rewrite.Kind.CLEARED, replacing, by)


def others_on(card: Card, by: Actor) -> set[Party]:
    """Who else has entered anything on the card."""
    return _overruled(card, Contents(), by)


def places_to_move_to(match: Match) -> QuerySet[Match]:
    """Either team's other matches that have nothing entered."""
    teams = Q(home__team__in=match.teams) | Q(away__team__in=match.teams)
    others = Match.objects.filter(teams, competition__season=match.season).exclude(pk=match.pk)
    return others.not_struck_out().exclude(card__started=True).with_league()


@atomic
def move_card(match: Match, to: Match, *, replacing: str | None = None, by: Actor) -> None:
    """Move a card to another match. Each team keeps its results and players, home or away."""
    lock_match(match)
    require_card_signer(by, match)
    require_card_signer(by, to)
    open_card(to, by=by)
    with lock_card(to, by) as target, lock_card(match, by) as card:
        if is_blank(card):  # a repeat
            return
        if not places_to_move_to(match).filter(pk=to.pk).exists():
            raise Refusal(f"The card cannot move to {to}, which has results of its own.")
        if to.rulebook.format != match.rulebook.format or _games(target) != _games(card):
            raise Refusal(f"The card cannot move to {to}, which has different games.")
        contents = _fitted(contents_at(card, before=timezone.now()), card, to)
        _put(card, Contents(), Rewrite.Kind.MOVED_OUT, replacing, by, other=to)
        _put(target, contents, Rewrite.Kind.MOVED_IN, replacing, by, other=match)
        card.photos.update(card=target)


def _games(card: Card) -> list[tuple[str, int]]:
    return [(line.fingerprint, line.worth) for line in card.games.select_related("game")]


@atomic
def put_back(match: Match, before: dt.datetime, *, replacing: str | None = None, by: Actor) -> None:
    """Make the card as it was just before this time. Undoing a move does so for both its cards."""
    lock_match(match)
    require_card_signer(by, match)
    move = Rewrite.objects.filter(card__match=match, began_at=before).exclude(other=None).first()
    _put_back(match, before, replacing, by)
    if move and move.other:
        require_card_signer(by, move.other)
        halves = Rewrite.objects.filter(card__match=move.other, other=match).exclude(kind=move.kind)
        if half := min(halves, key=lambda each: abs(each.began_at - before), default=None):
            _put_back(move.other, half.began_at, replacing, by)
            source, target = (move, half) if move.kind == Rewrite.Kind.MOVED_OUT else (half, move)
            target.card.photos.update(card=source.card)


def _put_back(match: Match, before: dt.datetime, replacing: str | None, by: Actor) -> None:
    if (card := lock_match(match)) is None:
        return
    card.match = match
    contents, signed = contents_at(card, before), _signed_at(card, before, by)
    if is_as(card, contents) and (card.sent_at or not signed):  # a repeat
        return
    with lock_card(match, by, restoring=signed) as card:
        card.replacements.filter(rewrite__began_at__gte=before).delete()
        _put(card, contents, Rewrite.Kind.PUT_BACK, replacing, by)
        secrecy.update(card)  # a section may not have begun after all
        if card.rewrites.filter(kind=Rewrite.Kind.MOVED_IN, began_at__gte=before).exists():
            restart_card(card)  # the games that were moved in brought their own starts


def _signed_at(card: Card, before: dt.datetime, by: Actor) -> dict[str, Any] | None:
    """How the card was signed before the step that began then, unless answered since."""
    step = card.rewrites.filter(began_at=before).first()
    if step is None or not step.signed:
        return None
    signed: dict[str, Any] = step.signed
    kinds = Signature.Kind
    answers = (kinds.CONFIRMED, kinds.DISPUTED, kinds.WITHDRAWN, kinds.SETTLED)
    if card.signatures.filter(created_at__gt=before, kind__in=answers).exists():
        return None
    if signed["sent_for"] is None and signatures.side_of(by, card.match) is not None:
        return None  # a captain cannot sign for the secretary
    # Silence confirms only a card that the other side could see.
    now = card.match.league.now()
    left_on = before.astimezone(now.tzinfo).date()
    if signed[signatures.STATUS_KEY] == CardStatus.PROVISIONAL and signed["answer_by"]:
        days_left = dt.date.fromisoformat(signed["answer_by"]) - left_on
        if days_left.days >= 0:
            return signed | {"answer_by": (now.date() + days_left).isoformat()}
    return signed


def _lines(card: Card) -> dict[int | None, CardGame | None]:
    return {**{line.number: line for line in card.games.select_related("game")}, None: None}


def contents_at(card: Card, before: dt.datetime) -> Contents:
    sources = {
        number: list(takewhile(lambda entry: entry.created_at < before, log_of(card, line)))
        for number, line in _lines(card).items()
    }
    players: dict[int, dict[Place, Player | None]] = {
        side: {**lineups.seated(card, side)} for side in Side
    }
    since = card.namings.filter(fate=Fate.TAKEN, created_at__gte=before)
    for naming in since.select_related("replaced").reverse():
        players[naming.side][Place(naming.game, naming.seat)] = naming.replaced
    return Contents({number: says(each) for number, each in sources.items()}, players, sources)


def _changed_places(card: Card, contents: Contents) -> dict[int, dict[Place, Player | None]]:
    """By side, who would be in each place that changes. A cup's own entrants stay in theirs."""
    changed = {}
    for side in (side for side in Side if card.match.sides[side].team):
        now = lineups.seated(card, side)
        wanted = dict.fromkeys(now) | contents.players.get(side, {})
        changed[side.value] = {place: new for place, new in wanted.items() if new != now.get(place)}
    return changed


def is_as(card: Card, contents: Contents) -> bool:
    return not any(_changed_places(card, contents).values()) and not any(
        log.edits(log.current_payloads(log_of(card, line)), contents.logs.get(number, []))
        for number, line in _lines(card).items()
    )


def _overruled(card: Card, contents: Contents, by: Actor) -> set[Party]:
    authors = replacements.overruled_in_logs(card, contents.logs)
    for side, places in _changed_places(card, contents).items():
        lost = {p: there.pk for p, there in lineups.seated(card, side).items() if p in places}
        authors |= replacements.named_by(card, side, lost)
    return replacements.others(card, authors, by)


def _put(
    card: Card,
    contents: Contents,
    kind: Rewrite.Kind,
    replacing: str | None,
    by: Actor,
    other: Match | None = None,
) -> None:
    signatures.require_unlocked(card, by)
    whose = _overruled(card, contents, by)
    replacements.require_second_tap(card, whose, replacing)
    with record_rewrite(card, kind, by, other=other) as step:
        # The players go in first, as a game takes their handicaps only while it is unplayed.
        for side, places in _changed_places(card, contents).items():
            lineups.seat(card, side, places, by)
        if step.empties:
            lineups.forget_skips(card)
        put_logs(card, contents, by)
    if step.empties and card.status in (CardStatus.CONFIRMED, CardStatus.DISPUTED):
        whose |= {Party(entrant.name, side) for side, entrant in enumerate(card.match.sides)}
    replacements.tell(card, whose, by, rewrite=step)


def put_logs(card: Card, contents: Contents, by: Actor) -> None:
    """Make every log of a locked card say what it does in `contents`."""
    for number, line in _lines(card).items():
        if line and contents.logs.get(number) and line.number in contents.starts:
            set_start(line.game, contents.starts[line.number])
        wanted, sources = contents.logs.get(number, []), contents.sources.get(number, [])
        rewrite_log(card, line, wanted, account_of(by), sources)


def _fitted(contents: Contents, card: Card, to: Match) -> Contents:
    old, new = ([entrant.team for entrant in match.sides] for match in (card.match, to))
    players = {
        new.index(team): contents.players[side] for side, team in enumerate(old) if team in new
    }
    lines = _lines(card)
    starts = {line.number: line.game.terms.start for line in lines.values() if line}
    if old[0] != new[1] and old[1] != new[0]:
        return Contents(contents.logs, players, starts=starts)
    logs = {
        number: [_mirrored(line, payload) for payload in contents.logs[number]]
        for number, line in lines.items()
    }
    return Contents(logs, players, starts={n: s.moved_round(1, 2) for n, s in starts.items()})


def _mirrored(line: CardGame | None, payload: Payload) -> Payload:
    if line is None:
        return match_score.mirrored(payload)
    return event_to_data(mirrored(line.game.terms, event_from_data(payload)))
