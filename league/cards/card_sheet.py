"""A card, read for showing to its captains and on the public match page."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

from django.db.models import prefetch_related_objects

from league.access.actors import Actor
from league.cards import eligibility, lineups, match_score, queries, secrecy, totals
from league.cards.held_entries import HeldEntry
from league.cards.models import Card, CardEntry, CardGame, Side
from league.cards.operations import blank_lines
from league.common.tokens import digest
from league.play import log
from league.play.models import Entry, Leg
from league.play.pads.base import Seating
from league.play.pads.results import ResultKey, result_keys
from league.play.score_sheet import feat_name
from scoring import Feat, Terms, event_from_data
from scoring.words import dashed


@dataclass(frozen=True)
class GameRow:
    line: CardGame
    legs: list[Leg]
    locked: bool  # for whoever is looking
    sent: bool
    held_entries: list[HeldEntry]

    @cached_property
    def terms(self) -> Terms:
        return self.line.game.terms

    @property
    def version(self) -> str:
        """Changes with anything that the row shows, so that a phone is sent only stale rows."""
        players = ".".join(str(seat.player_id) for seat in self.line.seated)
        players += "".join(f"_{side}{seat}" for side, seat in self.skipped)
        players += digest(self.line.game.start)[:4]
        held = "".join(f".{each.id[:8]}" for each in self.held_entries)
        state = f"{self.locked:d}{self.sent:d}{held}"
        return f"{self.line.number}-{str(self.line.game.head)[:8]}-{players}-{state}"

    @property
    def sides(self) -> list[tuple[str, list[str]]]:
        return list(zip(self.terms.sides, self.line.player_names(), strict=True))

    @property
    def skipped(self) -> list[tuple[int, int]]:
        """The sides and seats that the viewer knows to be staying empty."""
        line = self.line
        return [
            (side, seat) for side, seat in line.skipped if (side, seat) not in (line.unseen or ())
        ]

    @property
    def unopposed(self) -> int | None:
        """The side that could be given this game, as the other has nobody to play it."""
        empty = [sum(of == side for of, _ in self.skipped) == self.line.seats for side in Side]
        return empty.index(False) if sum(empty) == 1 and not self.line.game.finished else None

    @property
    def throwers(self) -> list[tuple[str, str]]:
        """The value and name of each player who could hit a 180, in a game that has them."""
        if not self.terms.rules.definition.feats or self.line.game.unplayed:
            return []
        seating = Seating(self.terms, self.line.names_by_seat())
        return [
            (f"{side}:{seat}", seating.name(side, seat))
            for side in Side
            for seat in range(self.terms.players_a_side)
            if (side, seat) not in self.skipped
        ]

    @property
    def feats(self) -> list[str]:
        """Those that were entered as such, like "Ann Ash: 180"."""
        seating = Seating(self.terms, self.line.names_by_seat())
        said = log.current_payloads(self.entries).values()
        feats = [event_from_data(each) for each in said if each["type"] == "feat"]
        return [
            f"{self.terms.sides[f.side] if f.player is None else seating.name(f.side, f.player)}: "
            f"{feat_name(f.kind, f.score)}"
            for f in feats
            if isinstance(f, Feat)
        ]

    @property
    def ends_on_a_feat(self) -> bool:
        return any(entry.payload["type"] == "feat" for entry in log.not_undone(self.entries)[-1:])

    @cached_property
    def entries(self) -> list[Entry]:
        return list(self.line.game.entries.all()) if self.line.game.head else []

    @property
    def figures(self) -> list[int] | None:
        """The score to print beside the names: legs, or the pegs of a game of one leg."""
        if self.line.game.unplayed:
            return None
        if self.terms.legs > 1:
            won = self.line.game.legs_won
            return won if self.line.game.depth else None
        return self.legs[0].scores if self.legs and self.terms.rules.tiles else None

    @property
    def decided_by_legs(self) -> bool:
        """Its winner then follows from its legs, and is changed there."""
        finished = [leg for leg in self.legs if leg.finished]
        won = [sum(leg.winner == side for leg in finished) for side in Side]
        return self.terms.series.is_decided(tuple(won), len(finished))

    @property
    def leg_keys(self) -> list[ResultKey]:
        """The scores in legs that agree with the stated winner."""
        game = self.line.game
        if not game.finished or game.unplayed or self.decided_by_legs:
            return []
        keys = result_keys(self.terms)
        return [key for key in keys if key.result.legs and key.result.winner == game.winner]


class CardSheet:
    """It has only those players that its `viewer` may see. With none, it is for the public."""

    def __init__(
        self,
        card: Card,
        locked: bool = False,
        even_unopened: bool = False,
        held_entries: Sequence[HeldEntry] = (),
        viewer: Actor | None = None,
    ) -> None:
        self.card = card
        self.match = card.match
        self.locked = locked
        self.read_at = time.time()
        self.squad_of = cache(partial(lineups.players_of, card.match))  # given a side
        opened = queries.lines_with_players(card)
        secrecy.mask(card, opened, viewer)
        queries.tell_apart(self.match, opened)
        self.games = opened or (blank_lines(card) if even_unopened else [])
        self.entries = queries.score_entries(card)
        self.head = log.head(self.entries)
        self.totals = totals.add_up(self.match.rulebook, self.games, self.entries)
        sent, legs = card.sent_at is not None, queries.legs_of(opened)
        self.rows = {
            line.number: GameRow(
                line,
                legs[line.game_id],
                locked,
                sent,
                [each for each in held_entries if each.game == line.number],
            )
            for line in self.games
        }

    def read_every_log(self) -> None:
        """In one query, for when every row's entries are wanted."""
        begun = [line.game for line in self.games if line.game.head]
        prefetch_related_objects(begun, "entries")

    @property
    def sections(self) -> list[tuple[totals.SectionTotal, list[GameRow]]]:
        return [(total, [self.rows[line.number] for line in total.games]) for total in self.totals]

    @property
    def scores_seen(self) -> str:
        return totals.in_words(self.totals)

    @property
    def scores_shown(self) -> str:
        return ", ".join(f"{total.section.name} {dashed(total.shown)}" for total in self.totals)

    @property
    def gaps(self) -> list[str]:
        return [total.gap for total in self.totals if total.gap]

    @property
    def contradictions(self) -> list[str]:
        return [found for total in self.totals for found in total.contradictions]

    @property
    def warnings(self) -> list[str]:
        return eligibility.warnings(self.card, self.games)

    @property
    def has_stated_score(self) -> bool:
        return any(total.stated for total in self.totals)

    @property
    def score_history(self) -> list[tuple[CardEntry, str]]:
        sections = self.match.rulebook.format.sections
        payloads = log.current_payloads(self.entries)
        return [
            (entry, match_score.words(entry.payload, sections))
            for entry in self.entries
            if entry.id in payloads
        ]

    @property
    def started(self) -> bool:
        return any(total.started for total in self.totals) or self.seats_filled > 0

    @property
    def absent(self) -> str:
        return self.totals[0].absent

    @property
    def forfeit(self) -> str:
        """Who forfeited the match, in words, if the secretary has awarded it."""
        latest = match_score.latest(self.entries)
        return match_score.words(latest, ()) if latest.get("forfeit") else ""

    @property
    def seats(self) -> int:
        return len(Side) * sum(line.seats for line in self.games)

    @property
    def has_secrets(self) -> bool:
        return not self.absent and any(line.unseen for line in self.games)

    @property
    def seats_filled(self) -> int:
        return sum(len(line.taken) for line in self.games)
