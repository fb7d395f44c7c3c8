"""The week in words: who leads, the scores, the feats, the tables and what comes next."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.formats import date_format

from league.cards.models import Appearance, CardGame
from league.cards.player_games import thrower
from league.clubs.models import Player
from league.play.score_sheet import big_scores, feat_name
from league.seasons.models import Season
from league.seasons.namesakes import distinct_names
from league.tables import fixture_lists
from league.tables.fixture_lists import Day, Diary
from league.tables.prospects import CHAMPIONS
from league.tables.results import Fixture, SeasonResults, tie_winners
from league.tables.standings import Standings, standings
from scoring import Feat
from scoring.words import counted, listed

# WhatsApp has no way to escape its marks, so those in a name become look-alikes.
NOT_MARKS = str.maketrans("*_~`", "∗＿∼ˋ")


@dataclass(frozen=True)
class Passage:
    heading: str
    lines: Sequence[str]


def dateline(results: SeasonResults) -> str:
    latest = max(fixture_lists.week_ends(results.played), default=None)
    when = "Results to" if latest else "As at"
    day = date_format(latest or results.season.league.today(), "D j M Y")
    return f"{results.season} · {when} {day}"


def round_up(results: SeasonResults, only: str = "") -> list[Passage]:
    """The week's results, tables and fixtures: of everything, or `only` one competition."""
    season = results.season
    latest = fixture_lists.latest_results(results.played)
    coming = [] if season.closed_on else _coming(results, latest)
    feats = feat_lines(latest, season)
    diary = Diary(results)
    passages = [Passage(season.league.name, [dateline(results)])]
    for competition in (each for each in results.competitions if only in ("", each.slug)):
        played = [fixture for fixture in latest if fixture.competition is competition]
        ahead = [fixture for fixture in coming if fixture.competition is competition]
        rulebook = competition.rulebook
        has_tables = competition.kind == competition.Kind.DIVISION
        tables = [standings(results, competition, t) for t in rulebook.tables if has_tables]
        story = [_leaders(table) for table in tables if table.table == rulebook.main_table]
        if not has_tables:
            story = [_winners(played)]
        own = [
            *map(_results, diary.days(played)),
            Passage("Best darts", feats.get(competition.pk, [])),
            *(_table(table) for table in tables if _begun(table)),
            *map(_fixtures, diary.days(ahead)),
        ]
        if own := [passage for passage in own if passage.lines]:
            passages += [Passage(competition.name.upper(), list(filter(None, story))), *own]
    return passages


def _coming(results: SeasonResults, latest: Sequence[Fixture]) -> list[Fixture]:
    """Once tonight has results, the cards still to come in do not stand for next week."""
    night = results.season.league.night()
    if not any(fixture.date == night and not fixture.moved for fixture in latest):
        return fixture_lists.next_fixtures(results.to_play, night)
    tonight = [fixture for fixture in results.to_play if fixture.date == night]
    return tonight + fixture_lists.next_fixtures(results.to_play, night + dt.timedelta(days=1))


def for_whatsapp(passages: Sequence[Passage]) -> str:
    return "\n\n".join(
        "\n".join(
            [
                f"*{passage.heading.translate(NOT_MARKS)}*",
                *(line.translate(NOT_MARKS) for line in passage.lines),
            ]
        )
        for passage in passages
    )


def for_print(passages: Sequence[Passage]) -> str:
    return "\n\n".join("\n".join([passage.heading, *passage.lines]) for passage in passages)


def _begun(table: Standings) -> bool:
    return any(row.record.played for row in table.rows)


def _leaders(table: Standings) -> str:
    if not _begun(table) or len(table.rows) < 2:
        return ""
    first, second = table.rows[:2]
    points = counted(first.record.points, "point")
    if first.shared:
        leaders = listed(row.entrant for row in table.rows if row.position == 1)
        return f"{leaders} share the lead with {points}."
    verb = "go top" if first.movement > 0 else "are top"
    verb = "are champions" if first.fate == CHAMPIONS else verb
    chasers = listed(row.entrant for row in table.rows if row.position == second.position)
    lead = first.record.points - second.record.points
    margin = f"{lead} ahead of {chasers}" if lead else f"ahead of {chasers} on the tie-break"
    return f"{first.entrant} {verb} with {points}, {margin}."


def _winners(played: Sequence[Fixture]) -> str:
    won = list(tie_winners(played).values())
    return f"{listed(won)} won." if won else ""


def _results(day: Day) -> Passage:
    first, *others = (section.name.lower() for section in day.fixtures[0].sections)
    key = f" ({first}, with {listed(others)} in brackets)" if others else ""
    when = f", {date_format(day.date)}" if day.date else ""
    return Passage(
        f"Results{_rounds(day)}{when}{key}", [*map(_scoreline, day.fixtures), *_not_playing(day)]
    )


def _rounds(day: Day) -> str:
    names = dict.fromkeys(fixture.round_name for fixture in day.fixtures if fixture.round_name)
    return f", {listed(names)}" if names else ""


def _not_playing(day: Day) -> Iterator[str]:
    competition = day.fixtures[0].competition
    for fixture in day.put_off:
        if fixture.competition == competition:
            yield f"{fixture.home} v {fixture.away} – {fixture.whereabouts}"
    if resting := [entrant for entrant in day.byes if entrant.competition == competition]:
        yield f"Bye: {listed(resting)}"


def _scoreline(fixture: Fixture) -> str:
    """As the papers print it: Masons 7(1), Stopes Tavern 0(4)."""
    if fixture.is_walkover and fixture.absent == "both":
        return f"{fixture.home} v {fixture.away}: neither side turned up"

    def side(name: str) -> str:
        first, *others = (getattr(score, name, "–") for _, score in fixture.score_columns)
        return f"{getattr(fixture, name)} {first}" + "".join(f"({games})" for games in others)

    remarks = [fixture.remark[:1].lower() + fixture.remark[1:], fixture.mark]
    return " – ".join(filter(None, [f"{side('home')}, {side('away')}", *remarks]))


def _table(table: Standings) -> Passage:
    lines = [
        f"{row.position}{'=' if row.shared else '.'} {row.entrant} – "
        f"{counted(row.record.points, 'pt')}, played {row.record.played}"
        + (f" – {row.fate.lower()}" if row.fate else "")
        for row in table.rows
    ]
    return Passage(f"{table.table.name} table", [*lines, *table.notes])


def _fixtures(day: Day) -> Passage:
    lines = [*map(_pairing, day.fixtures), *_not_playing(day)]
    return Passage(f"Next{_rounds(day)}{f', {date_format(day.date)}' if day.date else ''}", lines)


def _pairing(fixture: Fixture) -> str:
    where = "" if fixture.pub in (None, fixture.home.pub) else f", at {fixture.pub}"
    return f"{fixture.home} v {fixture.away}{where}"


# Who hit the big visits and finishes in some matches.


def feat_lines(played: Sequence[Fixture], season: Season) -> dict[int, list[str]]:
    """By competition, such as "180: Ann Ash (Red Lion A) ×2", the highest first."""
    matches = {fixture.id: fixture for fixture in played if not fixture.absent}
    games = CardGame.objects.filter(card__in=matches, game__unplayed=False)
    seats = Appearance.objects.filter(card_game__card__in=matches).select_related("player")
    players: dict[tuple[int, int, int | None], Player]
    players = {(seat.card_game_id, seat.side, seat.seat): seat.player for seat in seats}
    names = distinct_names(players.values(), season)
    books = {fixture.competition: fixture.competition.rulebook for fixture in matches.values()}
    schemes = {each: book.parts(book.main_table)[0].scheme for each, book in books.items()}

    hits: dict[tuple[int, str, int], Counter[str]] = {}
    for game, match, size, feats in games.values_list("pk", "card", "seats", "game__feats"):
        fixture = matches[match]
        marks = schemes[fixture.competition]
        for feat in big_scores((Feat(**f) for f in feats), marks.high_visit, marks.high_finish):
            team = (fixture.home, fixture.away)[feat.side]
            player = players.get((game, *thrower(vars(feat), size)))
            what = (fixture.competition.pk, feat.kind, feat.score)
            who = names[player.pk] if player else team.name
            if player and team.team and who == player.name:
                who += f" ({team})"
            hits.setdefault(what, Counter())[who] += 1

    lines: dict[int, list[str]] = {}
    for (competition, kind, score), throwers in sorted(hits.items(), reverse=True):
        who = listed(f"{name} ×{n}" if n > 1 else name for name, n in sorted(throwers.items()))
        lines.setdefault(competition, []).append(f"{feat_name(kind, score)}: {who}")
    return lines
