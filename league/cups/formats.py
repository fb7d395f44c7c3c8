"""What a cup's ties may be played over."""

from dataclasses import replace

from league.cups.models import Cup
from league.seasons.formats import Games, MatchFormat, Section
from league.seasons.models import Season
from league.seasons.presets import PRESETS, WHOLE_MATCH
from league.seasons.rulebook import Rulebook, Table
from scoring import Rules
from scoring.words import listed

USUAL_GAMES = (
    *(Rules.of("darts", {"start": start}) for start in ("301", "501", "701", "1001")),
    *(Rules.of("fives-and-threes", {"target": target}) for target in ("61", "121")),
    *(Rules.of(game) for game in ("block", "draw", "all-fives")),
    *(Rules.of("other", {"name": name}) for name in ("Crib", "Pool", "Skittles")),
)


def formats_for(season: Season, kind: str) -> list[tuple[str, MatchFormat]]:
    """The cards that a cup can choose, by name. It follows the season's own by choosing none."""
    league = season.rulebook.format
    if kind == Cup.Kind.TEAMS:
        parts = league.sections if len(league.sections) > 1 else ()
        own = season.divisions().filter(rulebook_data__isnull=False)
        ready_made = [each.rulebook.format for each in PRESETS.values() if each.played_by == kind]
        return [
            *((f"The league’s card, {part.name} only", _only(league, part)) for part in parts),
            *((f"{each}’s card", each.rulebook.format) for each in own if not each.of_players),
            *((_named(card), card) for card in ready_made),
        ]
    players = 2 if kind == Cup.Kind.PAIRS else 1
    rulebooks = season.rulebooks() if season.pk else []  # a pub's own night has no season yet
    runs = (run for rulebook in rulebooks for run in rulebook.format.games)
    ours = [run.rules for run in runs if run.players == players]
    usual = [rules for rules in USUAL_GAMES if players == 1 or rules.scorekeeping.pairs]
    return [
        (rules.summary + whose, _one_game(rules, players))
        for rules in ours + [each for each in usual if each not in ours]
        for whose in ["" if rules in usual else ", by the league’s rules"]
    ]


def _named(card: MatchFormat) -> str:
    return f"{listed(section.name for section in card.sections)}: {describe(card)}"


def _only(card: MatchFormat, section: Section) -> MatchFormat:
    return MatchFormat((section,), tuple(run for run in card.games if run.section == section.key))


def _one_game(rules: Rules, players: int) -> MatchFormat:
    section = Section(WHOLE_MATCH, rules.discipline.capitalize())
    return MatchFormat((section,), (Games(section.key, 1, rules, players),))


def rulebook_for(cup: Cup, *, final: bool, pairings: int = 0) -> Rulebook | None:
    """The rules of a round of so many pairings, or else of the first. None means the season's."""
    data, legs, pairings = cup.format_data, cup.legs, 1 if final else pairings
    if reached := [int(size) for size in cup.round_legs if 0 < pairings <= int(size)]:
        legs = cup.round_legs[str(min(reached))]
    if final:
        data, legs = cup.final_format_data or data, cup.final_legs or legs
    if data is None and legs is None:
        return None
    card = MatchFormat.from_data(data) if data else cup.season.rulebook.format
    if legs:
        runs = tuple(replace(run, legs=legs, all_legs=False) for run in card.games)
        card = replace(card, games=runs)
    return Rulebook(card, (Table("cup", "Cup", tuple(part.key for part in card.sections)),))


def group_rulebook(cup: Cup) -> Rulebook | None:
    """The same for a group match, whose card asks for legs if the league's main table uses them."""
    own = rulebook_for(cup, final=False)
    if own is None or cup.kind != Cup.Kind.TEAMS:
        return own
    league = cup.ranked_by
    scheme, tie_breaks = league.parts(league.main_table)[0].scheme, league.main_table.tie_breaks
    return replace(own, tables=(replace(own.tables[0], scheme=scheme, tie_breaks=tie_breaks),))


def describe(card: MatchFormat) -> str:
    if not card.games:
        return "A match score only"
    if len(card.card) == 1:
        return card.games[0].summary
    return listed(f"{run.count} {run.title.lower()} ({run.summary})" for run in card.games)
