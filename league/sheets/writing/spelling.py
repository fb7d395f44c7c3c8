"""Asks which team a doubtful name means, so that a slip never becomes a new team."""

from collections import Counter
from collections.abc import Callable, Sequence

from league.common.names import name_key
from league.fixtures.models import Match, no_result
from league.sheets.findings import Findings, Question
from league.sheets.matching.near_misses import Mention, near_misses
from league.sheets.matching.strangers import Guess, guesses
from league.sheets.writing.roster import Roster
from scoring.words import listed, quoted

NEW = "new"


def team_question(name: str) -> str:
    return f"team:{name_key(name)}"


def spelling(
    roster: Roster, mentions: Sequence[Mention], findings: Findings
) -> Callable[[str], str]:
    """The function gives the name meant, or none while its question is unanswered."""
    first_line = {name_key(name): one.line for one in reversed(mentions) for name in one.names}
    uses = Counter(name for one in mentions for name in one.names)
    meant = {name_key(name): name for name, _ in reversed(uses.most_common())}
    known = [team.name for team in roster.teams.values()]
    alike = dict(near_misses(mentions, known))
    guessed = _guesses(roster, mentions) if meant.keys() - roster.teams.keys() else {}
    for name in sorted(alike | guessed, key=lambda name: (first_line[name_key(name)], name)):
        question = _question(name, alike.get(name, []), guessed.get(name, Guess([], [])), known)
        answer = findings.ask(first_line[name_key(name)], question) or ""
        if answer != NEW:
            meant[name_key(name)] = answer.removeprefix("=")

    def spelt(name: str) -> str:
        # A slip for a name that is itself short for a team means that team.
        first = meant.get(name_key(name), name)
        return meant.get(name_key(first), first)

    return spelt


def _guesses(roster: Roster, mentions: Sequence[Mention]) -> dict[str, Guess]:
    """Only once pubs or fixtures have settled who is playing. Until then, new names are usual."""
    matches = Match.objects.filter(competition__in=roster.season.divisions())
    if not roster.pubs and not matches.filter(no_result()).exists():
        return {}
    names = {entrant.pk: entrant.name for entrant in roster.entrants.values()}
    opponent_due: dict[tuple[str, object], str] = {
        (name_key(names[side]), date): names[other]
        for home, away, date in matches.exclude(date=None).values_list("home", "away", "date")
        for side, other in ((home, away), (away, home))
    }
    found = guesses(mentions, names.values(), opponent_due)
    return {name: guess for name, guess in found if name_key(name) not in roster.teams}


def _question(name: str, alike: list[str], guess: Guess, known: Sequence[str]) -> Question:
    by_letters = list(dict.fromkeys([*alike, *guess.by_letters]))
    teams = list(dict.fromkeys([*by_letters, *guess.by_fixtures]))
    best = [team for team in by_letters if team in guess.by_fixtures] or by_letters
    return Question(
        team_question(name),
        f"{quoted(name)} is very like {listed(map(quoted, alike))}."
        if alike
        else f"{quoted(name)} could be {listed(teams, 'or')}.",
        {f"={team}": f"It is {team}" for team in teams} | {NEW: "It is a new team"},
        f'Correct the spelling or, if it really is another team, add --new-team "{name}".',
        likeliest=f"={best[0]}" if len(best) == 1 and best[0] in known else None,
    )
