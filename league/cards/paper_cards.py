"""Checks a whole paper card against what is stored, and saves it into the card's own logs."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

from django.utils import timezone

from league.access.actors import Actor, account_of
from league.cards import lineups, match_score, queries, replacements, secrecy, signatures, totals
from league.cards.forfeits import games_words
from league.cards.handicaps import Starts, set_start
from league.cards.logs import says
from league.cards.models import (
    Appearance,
    Card,
    CardEntry,
    CardGame,
    Naming,
    Side,
)
from league.cards.night_played import night_doubts, set_night
from league.cards.operations import (
    blank_lines,
    lay_out,
    lock_card,
    rewrite_log,
)
from league.cards.sync import end_agreed
from league.clubs.models import Player
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal, sentence
from league.common.names import alike, name_key
from league.common.tokens import digest
from league.fixtures.models import Match
from league.play import log
from league.play.models import Entry, Game
from league.play.totals import game_columns, tally
from league.seasons.operations import register_player
from scoring import EntryError, Feat, GameResult, Terms, event_from_data, event_to_data
from scoring.match import StatedScore
from scoring.tally.reconcile import result_words
from scoring.words import dashed, listed

TYPED_IN = "Typed in from the paper card."  # the reason on the secretary's signature

Seat: TypeAlias = tuple[int, int]  # a side, and a place in it
Named: TypeAlias = Player | str  # a name alone is a new player's


@dataclass(frozen=True)
class PaperGame:
    players: Mapping[Seat, Named]
    result: GameResult | None
    feats: Sequence[Feat] = ()


@dataclass(frozen=True)
class Paper:
    """All that a paper card says. Whatever it leaves out is taken off the card."""

    games: Mapping[int, PaperGame]  # by number
    totals: Mapping[str, StatedScore]  # by section, for those that have one written
    night: dt.date | None
    seen: str  # the `signatures.version` of the card that the page showed
    layout: str  # and its `layout_of`
    accepted: str = ""  # the `token` of the doubts that the secretary has read
    strangers: Collection[str] = ()  # new players who were not marked as new, so may be slips


class InDoubt(log.Conflict):
    """The secretary must read these first. Saving again with the `token` accepts them."""

    def __init__(self, doubts: Sequence[str], token: str) -> None:
        super().__init__(" ".join(doubts))
        self.doubts, self.token = doubts, token


# What a card says now, and what it would say.


def layout_of(match: Match, lines: Sequence[CardGame]) -> str:
    return digest([match.home_id, match.away_id, match.date, [each.fingerprint for each in lines]])


def result_of(game: Game) -> GameResult | None:
    if not game.finished:
        return None
    legs = game.legs_won if game.best_of > 1 or game.unplayed else None
    return GameResult(game.winner, tuple(legs) if legs else None, game.unplayed)


def players_in(line: CardGame) -> dict[Seat, Player]:
    return {(each.side, each.seat): each.player for each in line.seated}


def _feat_in(payload: log.Payload) -> Feat | None:
    event = event_from_data(payload)
    return event if isinstance(event, Feat) else None


def _credited(feat: Feat, players: Mapping[Seat, Named]) -> Feat:
    """A feat in a seat that nobody is named in is only its side's."""
    return feat if (feat.side, feat.player) in players else replace(feat, player=None)


def _unsaved_lines(card: Card) -> list[CardGame]:
    """The games that a card will be given, so that merely opening it writes nothing."""
    lines = blank_lines(card)
    for line in lines:
        line.seated = [
            Appearance(side=side, seat=seat, player=player)
            for side, entrant in enumerate(card.match.sides)
            for seat, player in enumerate([entrant.player, entrant.partner][: line.seats])
            if player
        ]
    return lines


class Stored:
    """A card's games, line-ups and logs, read once."""

    def __init__(self, card: Card) -> None:
        self.card, self.match = card, card.match
        self.lines = queries.lines_with_players(card) or _unsaved_lines(card)
        self.score_log = queries.score_entries(card)
        self.stated = match_score.in_force(self.score_log)
        self.logs: defaultdict[int, list[Entry]] = defaultdict(list)  # by the game's id
        for entry in Entry.objects.filter(game__in=[line.game_id for line in self.lines]):
            self.logs[entry.game_id].append(entry)

    def feats(self, line: CardGame) -> list[Feat]:
        """The feats typed for this game, without those worked out from chalked visits."""
        found = map(_feat_in, says(self.logs[line.game_id]))
        return [_credited(feat, players_in(line)) for feat in found if feat]

    def paper(self) -> Paper:
        """The card as it stands."""
        games = {
            line.number: PaperGame(players_in(line), result_of(line.game), self.feats(line))
            for line in self.lines
        }
        return Paper(games, self.stated, self.match.date, seen="", layout="")

    @property
    def obstacle(self) -> str:
        """Why this card cannot be typed in, if it cannot."""
        match = self.match
        if match.struck_out or match.home.expunged or match.away.expunged:
            return "A withdrawal has taken this match out of the season."
        if match_score.latest(self.score_log).get("absent"):
            return "This match was awarded, so its games do not count. Take that back on its card."
        return ""


class Draft:
    """The card as it would be with this paper saved on it. Making one writes nothing."""

    def __init__(self, stored: Stored, paper: Paper) -> None:
        self.stored, self.paper, self.rulebook = stored, paper, stored.match.rulebook
        self.game_faults: dict[int, str] = {}
        self.logs: dict[int, list[log.Payload]] = {}  # what each game's would say, by number
        self._starts = Starts(stored.match)
        self.lines = [self._scored(line) for line in stored.lines]
        self.games_alone = totals.add_up(self.rulebook, self.lines, [])
        written = CardEntry(payload=match_score.to_payload(paper.totals))
        self.totals = totals.add_up(self.rulebook, self.lines, [written])
        self.total_faults = {
            total.section.key: fault
            for total, alone in zip(self.totals, self.games_alone, strict=True)
            if (fault := self._total_fault(total, alone))
        }

    def game(self, line: CardGame) -> PaperGame:
        return self.paper.games.get(line.number, PaperGame({}, None))

    def _scored(self, line: CardGame) -> CardGame:
        typed, now = self.game(line), says(self.stored.logs[line.game_id])
        after = copy(line)
        after.game = copy(line.game)
        terms = self._terms(line, now)
        after.game.start = terms.start.to_data()
        try:
            wanted = now
            if typed.result != result_of(line.game):
                wanted = _with_result(terms, now, typed.result)
            wanted = self.logs[line.number] = _with_feats(wanted, typed)
            vars(after.game).update(game_columns(tally(terms, wanted).score))
        except EntryError as error:
            self.game_faults[line.number] = sentence(error)
        return after

    def _terms(self, line: CardGame, now: Sequence[log.Payload]) -> Terms:
        """A game takes the handicaps of the players typed, unless it was scored as it went."""
        terms, players = line.game.terms, self.game(line).players
        has_play = any("leg" in payload for payload in now)
        if has_play or (line.game.depth and players == players_in(line)):
            return terms
        named = [
            [getattr(who, "pk", 0) for (of, _), who in players.items() if of == side]
            for side in Side
        ]
        return replace(terms, start=self._starts.for_game(terms, named))

    def _total_fault(self, total: totals.SectionTotal, alone: totals.SectionTotal) -> str:
        if (written := total.stated) is None:
            return ""
        found = alone.score
        if total.score.contradiction:
            so_far = "" if found.finished else " so far"
            if found.games != written.games and not self.rulebook.format.scored_in_legs:
                return (
                    f"The games come to {dashed(found.games)}{so_far}, "
                    f"but the total says {dashed(written.games)}."
                )
            ours = dashed(found.legs or found.games)
            theirs = dashed(written.legs or written.games)
            return f"The legs come to {ours}{so_far}, but the total says {theirs}."
        try:
            totals.check_result(self.rulebook, self.lines, {total.section.key: written})
        except Refusal as refusal:
            return str(refusal)
        return ""

    @property
    def is_proved(self) -> bool:
        """Whether every game has its result, and they come to the totals that were written."""
        is_whole = all(total.score.finished for total in self.games_alone if total.games)
        checked = any(total.games and total.stated for total in self.totals)
        return is_whole and checked and not self.total_faults

    @property
    def score_log(self) -> list[log.Payload]:
        """What the card's own log would say. A total that only checked the games is not kept."""
        was = self.stored.stated
        kept = {
            total.section.key: total.stated
            for total, alone in zip(self.totals, self.games_alone, strict=True)
            if total.stated and (total.section.key in was or total.score != alone.score)
        }
        now = says(self.stored.score_log)
        if kept == was:
            return now
        return [*now, match_score.to_payload(kept)] if kept else []

    def places(self, side: int) -> dict[lineups.Place, Named | None]:
        """Those of one side's places that would change."""
        return {
            lineups.Place(line.number, seat): wanted
            for line in self.stored.lines
            for seat in range(line.seats)
            if (wanted := self.game(line).players.get((side, seat)))
            != players_in(line).get((side, seat))
        }


def _with_result(
    terms: Terms, now: Sequence[log.Payload], result: GameResult | None
) -> list[log.Payload]:
    """A game's log with this result. What was entered stays, if the result only adds to it."""
    feats = [payload for payload in now if _feat_in(payload)]
    if result is None:
        return feats
    added = [*now, event_to_data(result)]
    with suppress(EntryError):  # an earlier result may not fit a new handicap
        if not (log.lost(now, added) or tally(terms, added).score.contradictions):
            return added
    return [*feats, added[-1]]


def _with_feats(payloads: Sequence[log.Payload], typed: PaperGame) -> list[log.Payload]:
    """A game's log with just these feats. One that is there already stays its author's entry."""
    to_add, kept = list(typed.feats), []
    for payload in payloads:
        if feat := _feat_in(payload):
            if (credited := _credited(feat, typed.players)) not in to_add:
                continue
            to_add.remove(credited)
        kept.append(payload)
    return [*kept, *map(event_to_data, to_add)]


# Saving.


class Loss(NamedTuple):
    """Something on the card that the paper would replace."""

    words: str
    authors: replacements.Authors
    place: tuple[int, int, int] | None = None  # a player's side, game and seat
    line: CardGame | None = None  # or else a log: a game's, or with none the card's own
    entries_before: int = 0


def save_paper_card(match: Match, paper: Paper, *, by: Actor) -> None:
    """Make the card say what the paper does, and settle it. All of it is saved, or none.

    Raises `InDoubt` if it would replace a captain's entries, or any made since it was `seen`.
    """
    require_secretary(by, match.league)
    with lock_card(match, by) as card:
        lay_out(card)
        draft = Draft(Stored(card), paper)
        gaps = (total.gap for total in draft.totals)
        faults = [*draft.game_faults.values(), *draft.total_faults.values(), *gaps]
        if fault := draft.stored.obstacle or " ".join(filter(None, faults)):
            raise Refusal(fault)
        losses = list(_losses(draft))
        whose = _other_parties(match, losses)
        version = signatures.version(card)
        doubts = [
            loss.words + (f" That was entered by {replacements.named(them)}." if them else "")
            for loss, them in zip(losses, whose, strict=True)
            if them or version != paper.seen
        ]
        doubts += _doubts(draft)
        if doubts and paper.accepted != (token := digest([doubts, version])):
            raise InDoubt(doubts, token)

        namings = _write(draft, by)
        for loss, them in zip(losses, whose, strict=True):
            what: dict[str, Any] = {"line": loss.line, "entries_before": loss.entries_before}
            if loss.place:
                what = {"naming": namings[loss.place]}
            replacements.tell(card, them, by, **what)
        if paper.night:
            set_night(card, paper.night)
        if card.sent_at is None:
            card.sent_at, card.sent_by = timezone.now(), account_of(by)
        if not signatures.has_just_ruled(card, TYPED_IN, by):
            signatures.rule(card, TYPED_IN, by)


def _other_parties(match: Match, losses: Sequence[Loss]) -> list[set[replacements.Party]]:
    """For each loss, whose entries it was, apart from the secretary's."""
    known = replacements.parties(match, (author for loss in losses for author in loss.authors))
    return [{known[each] for each in loss.authors} - {replacements.SECRETARY} for loss in losses]


def _losses(draft: Draft) -> Iterator[Loss]:
    stored, card = draft.stored, draft.stored.card
    asides = list(card.asides.all())

    def overruled(
        line: CardGame | None, entries: Sequence[log.LogEntry], wanted: Sequence[log.Payload]
    ) -> replacements.Authors:
        own = [aside for aside in asides if aside.line_id == (line and line.pk)]
        return replacements.overruled_in_log(card, line, entries, own, wanted)

    for line in stored.lines:
        for (side, seat), player in players_in(line).items():
            if (wanted := draft.game(line).players.get((side, seat))) != player:
                authors = replacements.named_by(card, side, {(line.number, seat): player.pk})
                change = f"{wanted} replaces {player}" if wanted else f"this takes {player} off"
                yield Loss(f"{line}: {change}.", authors, place=(side, line.number, seat))
        entries, payloads = stored.logs[line.game_id], draft.logs[line.number]
        now = says(entries)
        if lost := [now[at] for at in log.lost(now, payloads)]:
            words = f"{line}: this replaces {_in_words(line, lost)}."
            yield Loss(words, overruled(line, entries, payloads), None, line, len(entries))
    entries_now, wanted_now = says(stored.score_log), draft.score_log
    if entries_now and match_score.lost(entries_now, wanted_now):
        was = match_score.words(entries_now[-1], draft.rulebook.format.sections)
        authors = overruled(None, stored.score_log, wanted_now)
        yield Loss(f"This replaces the score of {was}.", authors, None, None, len(stored.score_log))


def _in_words(line: CardGame, lost: Sequence[log.Payload]) -> str:
    feats = [feat for feat in map(_feat_in, lost) if feat]
    said = [f"a {feat.kind} of {feat.score}" for feat in feats]
    if len(feats) < len(lost) and (result := result_of(line.game)):
        said.append(f"“{result_words(line.game.terms, result)}”")
    if any("leg" in payload for payload in lost):
        said.append("the scoring of its legs")
    return listed(said)


def _doubts(draft: Draft) -> Iterator[str]:
    """What else the secretary should know before it is saved."""
    card, match, paper = draft.stored.card, draft.stored.match, draft.paper
    if paper.layout != layout_of(match, draft.stored.lines):
        yield "The match’s sides, date or games have changed since you opened it. Check each line."
    if open_games := [line.number for line in draft.lines if not line.game.finished]:
        yield f"There is no result for {games_words(open_games)}, so the total counts as written."
    for side, dispute in signatures.open_disputes(card).items():
        note = f" (“{dispute.note}”)" if dispute.note else ""
        yield f"{match.sides[side]} dispute this card{note}. Saving settles it."
    if paper.night:
        is_due = match.date is None or match.date <= match.league.today()
        yield from night_doubts(match, paper.night, is_given=is_due)
    for side in Side:
        if names := [name for name in _new_names(draft, side) if name in paper.strangers]:
            yield f"New to {match.sides[side]}: {listed(names)}. Saving signs them."
    new = [(side, name) for side in Side for name in _new_names(draft, side)]
    signings = match.season.registrations.filter(left_on=None).select_related("player", "team")
    for side, name in new:
        for each in signings:
            is_team_mate = each.team_id == match.sides[side].team_id
            if name_key(each.player.name) == name_key(name) or (
                is_team_mate and alike(each.player.name, name)
            ):
                yield f"{each.player} plays for {each.team}. Saving signs {name} as someone else."


def _new_names(draft: Draft, side: int) -> list[str]:
    return list(dict.fromkeys(who for who in draft.places(side).values() if isinstance(who, str)))


def _write(draft: Draft, by: Actor) -> dict[tuple[int, int, int], Naming]:
    """Save the draft's players and logs. Returns the line-up changes by side, game and seat."""
    card, author = draft.stored.card, account_of(by)
    places = [_signed_on(draft, side) for side in Side]
    # Someone who has played for both teams cannot be on both sides of a game, even for a moment.
    crossing: dict[lineups.Place, Player | None] = {
        place: None
        for place, player in lineups.seated(card, Side.AWAY).items()
        if any(to.game == place.game and who == player for to, who in places[Side.HOME].items())
    }
    namings: dict[tuple[int, int, int], Naming] = {}
    for side, players in [(Side.AWAY.value, crossing), *enumerate(places)]:
        for naming in lineups.seat(card, side, players, by) if players else ():
            namings.setdefault((side, naming.game, naming.seat), naming)
    lines = queries.lines_with_players(card)
    secrecy.reveal(card, lines)
    asides = list(card.asides.all())
    for line, after in zip(lines, draft.lines, strict=True):
        line.hidden = False
        if line.game.start != after.game.start:  # its old result may not fit its new handicap
            rewrite_log(card, line, list(filter(_feat_in, draft.logs[line.number])), author)
            set_start(line.game, after.game.terms.start)
        rewrite_log(card, line, draft.logs[line.number], author)
        end_agreed(card, line, [aside for aside in asides if aside.line_id == line.pk])
    rewrite_log(card, None, draft.score_log, author)
    end_agreed(card, None, [aside for aside in asides if aside.line_id is None])
    return namings


def _signed_on(draft: Draft, side: int) -> dict[lineups.Place, Player | None]:
    """One side's changed places, once its new players are signed and the rest found eligible."""
    match, places = draft.stored.match, draft.places(side)
    known = choices(draft.stored, side)
    for who in places.values():
        if isinstance(who, Player) and who not in known:
            raise Refusal(f"{who} is not in the squad of {match.sides[side]}.")
    signed, team = {}, match.sides[side].team
    for name in _new_names(draft, side):
        if team is None:
            raise Refusal("Only a team can sign on a player.")
        signed[name] = register_player(match.season, team, name, signed_on=draft.paper.night)
    return {place: signed[who] if isinstance(who, str) else who for place, who in places.items()}


def choices(stored: Stored, side: int) -> list[Player]:
    """Those who may be named for a side: its squad, and anyone who is on the card already."""
    seated = (each.player for line in stored.lines for each in line.seated if each.side == side)
    return list(dict.fromkeys([*lineups.players_of(stored.match, side), *seated]))
