"""Adds a card up, section by section, and keeps its stored scores equal to that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from league.cards import eligibility, match_score, night_played, player_games, queries, secrecy
from league.cards.models import Absent, Card, CardEntry, CardGame, CardStatus, Score
from league.common.errors import Refusal
from league.common.tokens import new_token
from league.fixtures.models import Match
from league.seasons.formats import Section
from league.seasons.models import Competition
from league.seasons.rulebook import Rulebook
from scoring import EntryError
from scoring.match import (
    CardedGame,
    MatchScore,
    Pair,
    StatedScore,
    check_stated,
    score_match,
    score_walkover,
)
from scoring.words import listed


@dataclass(frozen=True)
class SectionTotal:
    section: Section
    games: list[CardGame]
    stated: StatedScore | None
    score: MatchScore
    needs_legs: bool
    absent: str
    shown: Pair  # the score as people say it: in legs, where the card is one game

    @property
    def has_detail(self) -> bool:
        return any(line.game.depth for line in self.games)

    @property
    def started(self) -> bool:
        return self.stated is not None or self.has_detail or bool(self.absent)

    @property
    def gap(self) -> str | None:
        """What must still be entered before this section can count."""
        name = self.section.name
        if not self.score.finished:
            waiting = [line for line in self.games if not line.game.finished]
            if len(waiting) == len(self.games):
                return f"{name}: no result yet."
            return f"{name}: no result yet for {_numbered(waiting)}."
        if self.needs_legs and self.score.legs is None and not self.absent:
            waiting = [line for line in self.games if line.game.legs_won is None]
            where = f" for {_numbered(waiting)}" if waiting and not self.stated else ""
            return f"{name}: legs earn points in this league, and are missing{where}."
        return None

    @property
    def contradictions(self) -> list[str]:
        found = [
            f"{line}: {contradiction}"
            for line in self.games
            for contradiction in line.game.contradictions
        ]
        if self.score.contradiction:
            found.append(f"{self.section.name}: {self.score.contradiction}")
        return found

    def stored_form(self) -> dict[str, Any]:
        return {
            "section": self.section.key,
            "home": self.score.games[0],
            "away": self.score.games[1],
            "legs": self.score.legs and list(self.score.legs),
            "feats": [feat for line in self.games for feat in line.game.feats if not self.absent],
            "absent": self.absent,
        }


def _numbered(games: Sequence[CardGame]) -> str:
    return f"game{'s' * (len(games) > 1)} {listed(line.number for line in games)}"


def carded_games(rulebook: Rulebook, games: Sequence[CardGame], section: str) -> list[CardedGame]:
    """A section's games as the referee sees them. A card never opened has the format's."""
    if not games:
        runs = rulebook.format.card
        return [
            CardedGame(run.worth, run.legs, all_legs=run.all_legs)
            for run in runs
            if run.section == section
        ]
    return [
        CardedGame(
            line.worth,
            line.game.best_of,
            line.game.finished,
            line.game.winner,
            line.game.legs_won and tuple(line.game.legs_won),
            line.game.all_legs,
        )
        for line in games
        if line.section == section
    ]


def check_result(
    rulebook: Rulebook,
    games: Sequence[CardGame],
    scores: Mapping[str, StatedScore],
    *,
    is_final: bool = False,
) -> None:
    """Refuse a match score that these games could not give, wherever it was typed.

    One that `is_final` must also have its legs, if they earn points. A captain's may get them
    later, from the games.
    """
    names = {section.key: section.name for section in rulebook.format.sections}
    for key, score in scores.items():
        if key not in names:
            raise Refusal(f"This card has no {key} score.")
        carded = carded_games(rulebook, games, key)
        try:
            check_stated(carded, score)
        except EntryError as error:
            raise Refusal(f"{names[key]}: {error}") from error
        if is_final and rulebook.needs_legs(key) and score_match(carded, score).legs is None:
            raise Refusal("Legs earn points in this league, so a result must give them.")


def add_up(
    rulebook: Rulebook, games: Sequence[CardGame], entries: Sequence[CardEntry]
) -> list[SectionTotal]:
    latest = match_score.latest(entries)
    said, absent = match_score.from_payload(latest), latest.get("absent", "")

    def score(section: Section) -> MatchScore:
        carded = carded_games(rulebook, games, section.key)
        if not absent:
            return score_match(carded, said.get(section.key))
        if section.key in said:
            return score_match([], said[section.key])
        winner = {Absent.HOME: 1, Absent.AWAY: 0}.get(absent)
        won, lost = rulebook.format.walkover(section)
        if carded and section.walkover_for is None:  # the card's own games, which may be old ones
            won = sum(game.worth for game in carded)
        return score_walkover(carded, winner, (won, lost))

    def shown(result: MatchScore) -> Pair:
        is_several = len(games) > 1  # begun under other rules
        return (
            result.games if is_several else rulebook.format.shown_score(result.games, result.legs)
        )

    return [
        SectionTotal(
            section,
            [line for line in games if line.section == section.key],
            said.get(section.key),
            result,
            rulebook.needs_legs(section.key),
            absent,
            shown(result),
        )
        for section in rulebook.format.sections
        for result in [score(section)]
    ]


def in_words(totals: Sequence[SectionTotal]) -> str:
    """Such as "Darts 3–2, Doms 1–3". A Send that waits on a phone carries it, so it is fixed."""
    return ", ".join(f"{t.section.name} {t.score.games[0]}–{t.score.games[1]}" for t in totals)


def totals_of(card: Card) -> list[SectionTotal]:
    return add_up(card.match.rulebook, queries.lines_of(card), queries.score_entries(card))


def counting(card: Card, totals: Sequence[SectionTotal]) -> list[dict[str, Any]]:
    """The scores that the tables should have from this card."""
    return [total.stored_form() for total in totals if card.sent_at and not total.gap]


def stored_scores(card: Card) -> list[dict[str, Any]]:
    rows = card.scores.order_by("pk").values("section", "home", "away", "legs", "feats", "absent")
    return list(map(dict, rows))


def is_flagged(card: Card, totals: Sequence[SectionTotal]) -> bool:
    """Whether a person should look at the card."""
    sent = card.sent_at is not None
    return (
        card.status == CardStatus.DISPUTED
        or any(total.contradictions or (sent and total.gap) for total in totals)
        or queries.awaits_a_choice(card)
        or (sent and card.status != CardStatus.SETTLED and bool(eligibility.warnings(card)))
    )


def rebuild(card: Card, was_sent: bool = False) -> None:
    """Bring the card's stored scores up to date, and the league's pages if they change."""
    totals = totals_of(card)
    started = any(total.started for total in totals)
    was_sent |= card.sent_at is not None
    if not started:
        # A card filled in by mistake and then emptied must not count by itself on its own night.
        card.unsend()
    stored = stored_scores(card) if was_sent else []
    is_walkover = bool(totals[0].absent)
    was_walkover = any(score["absent"] for score in stored)
    if was_walkover and not is_walkover and card.sent_for is not None and not card.played_on:
        night_played.set_night(card, night_played.likely_night(card.match))  # played after all
    # A forfeited match was played, and keeps its night.
    card.forfeited = is_walkover and "forfeit" in match_score.latest(queries.score_entries(card))
    night_played.update_match(card, is_walkover and not card.forfeited)
    if card.sent_at and not is_walkover:
        secrecy.reveal(card, [line for total in totals for line in total.games])
    card.flagged = is_flagged(card, totals)
    in_doubt = card.flagged or card.status == CardStatus.SETTLED  # or they have just been checked
    has_line_ups = bool(card.sent_at) and any(total.games for total in totals)
    card.line_ups_passed = has_line_ups and not (in_doubt and eligibility.warnings(card))
    public_change, new_result = started != card.started, False
    card.started = started
    night_played.update_pub(card)
    card.token = new_token()  # the tables read a card again only when this changes
    card.save()

    if was_sent and (scores := counting(card, totals)) != stored:
        card.scores.all().delete()
        Score.objects.bulk_create(Score(card=card, **score) for score in scores)
        Match.objects.filter(pk=card.pk).revise()  # calendars show a walkover
        new_result = True
    if was_sent:
        player_games.store([card.pk])
        if card.match.season.most_borrowed:
            _recheck_loans(card)
    if public_change or was_sent:  # the players' averages follow a sent card's detail
        card.match.league.renew_token()
    if new_result and card.match.competition.kind == Competition.Kind.CUP:
        # Cups are built on cards, so the settings name the function. It may refuse the change.
        import_string(settings.AFTER_CUP_RESULT)(card.match)


def _recheck_loans(card: Card) -> None:
    """A player on this card may be on loan to a side whose card for that night was sent first."""
    match = card.match
    that_night = Match.objects.filter(competition__season=match.season, date=match.date)
    sharing = that_night.filter(
        card__sent_at__isnull=False,
        card__games__appearances__player__appearances__card_game__card=card,
    )
    for other in Match.objects.with_league().filter(pk__in=sharing.exclude(pk=match.pk)):
        its = other.card
        flagged = is_flagged(its, totals_of(its))
        # A settled card is not flagged for a breach, but can be fined for one.
        if flagged != its.flagged or (its.line_ups_passed and its.status == CardStatus.SETTLED):
            its.flagged, its.line_ups_passed, its.token = flagged, False, new_token()
            its.save(update_fields=["flagged", "line_ups_passed", "token"])
