"""The one grammar for a score that someone has typed, at the desk or in a spreadsheet.

A score is `6-3`, home side first. A walkover is named after the side that is given it
(`home w/o`) or the side that gave it up (`away conceded`), and may have a score (`5-4 w/o`).
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from league.cards.models import Absent
from league.common.errors import Refusal
from scoring.match import HIGHEST_SCORE, Pair
from scoring.words import quoted

UNSAID = "unsaid"  # in place of the absent side, for a walkover that names neither
WRITTEN = {Absent.AWAY: "home w/o", Absent.HOME: "away w/o", Absent.BOTH: "neither"}

DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−－", "-"))
# A spreadsheet user types ' or =" " to stop a score turning into a date.
SCORE = re.compile(r"""(?:'|=")?(-?\d{1,20}) ?(?:[-:/.,+ ]|vs?\.?|to) ?(-?\d{1,20})["*]?""")
POSTPONED = re.compile(r"p ?[-:v/]? ?p?|ppd|post|(?:postponed|re-?arranged)(?:\W.*)?")
TO_COME = re.compile(r"[-?: ]*|vs?\.?|versus|tb[acd]|n/a|not played|to (?:be )?play(?:ed)?")

_SIDE = r"(h(?:ome)?|a(?:way)?)(?: team| side)?"
_GETS = r"(?:w[/.-]?o\.?|walk[ -]?over|awarded)"
_GIVES = (
    r"(?:conceded|forfeit(?:ed)?|scr(?:atched)?|defaulted|no[ -]?show"
    r"|(?:did not|didn't|failed to) (?:turn up|show(?: up)?))"
)
WALKOVER_WORD = re.compile(rf"\b[ha]?(?:{_GETS}|{_GIVES})(?!\w)")
GIVEN_TO = re.compile(rf"{_SIDE} ?(?:{_GETS}|w)|{_GETS}(?: to| for)? {_SIDE}|{_GIVES} to {_SIDE}")
GIVEN_BY = re.compile(rf"{_SIDE} ?{_GIVES}|{_GIVES}(?: by)? {_SIDE}")
LETTERS = {"w-l": Absent.AWAY, "l-w": Absent.HOME, "l-l": Absent.BOTH, "neither": Absent.BOTH}
SCORE_WITHIN = re.compile(r"\d+ ?[-:] ?\d+")


class TypedScore(NamedTuple):
    """What one box or cell says. With nothing set, the match is still to be played."""

    games: Pair | None = None
    absent: str = ""  # one of `Absent`, or UNSAID
    postponed: bool = False


def plain(typed: str) -> str:
    """In lower case, with single spaces and one kind of dash."""
    return " ".join(unicodedata.normalize("NFKC", typed).translate(DASHES).casefold().split())


@lru_cache(4096)  # a long sheet has the same few scores over and over
def read_score(typed: str, out_of: int | None = None) -> TypedScore:
    """Read one box or cell, or refuse it. `63` is 6-3 only where there are `out_of` 9 games."""
    text = plain(typed)
    if TO_COME.fullmatch(text):
        return TypedScore()
    if POSTPONED.fullmatch(text):
        return TypedScore(postponed=True)
    if score := SCORE.fullmatch(text):
        return TypedScore((checked_side(int(score[1])), checked_side(int(score[2]))))
    if re.fullmatch("[0-9]{2}", text) and int(text[0]) + int(text[1]) == out_of:
        return TypedScore((int(text[0]), int(text[1])))
    if walkover := read_walkover(typed):
        return walkover
    if WALKOVER_WORD.search(text):
        raise Refusal(f"{quoted(typed)} is not a score. Write a walkover like home w/o.")
    raise Refusal(f"{quoted(typed)} is not a score. Write it like 6-3, home side first.")


def read_walkover(typed: str) -> TypedScore | None:
    """The walkover that all of the text describes, or None."""
    text = plain(typed)
    score = SCORE_WITHIN.search(text)
    words = " ".join(re.sub(r"[(),:]| - ", " ", SCORE_WITHIN.sub("", text, count=1)).split())
    if given := GIVEN_TO.fullmatch(words) or GIVEN_BY.fullmatch(words):
        names_home = "".join(given.groups("")).startswith("h")
        absent: str = Absent.HOME if names_home == (given.re is GIVEN_BY) else Absent.AWAY
    elif words in LETTERS or WALKOVER_WORD.fullmatch(words):
        absent = LETTERS.get(words, UNSAID)
    else:
        return None
    games = read_score(score[0]).games if score else None
    return TypedScore(games, loser(games) if absent == UNSAID else str(absent))


def loser(games: Pair | None) -> str:
    """The side that a walkover with this score goes against."""
    if games is None or games[0] == games[1]:
        return UNSAID
    return (Absent.AWAY if games[0] > games[1] else Absent.HOME).value


def checked_side(number: int) -> int:
    if not 0 <= number <= HIGHEST_SCORE:
        cause = "negative" if number < 0 else "too high"
        raise Refusal(f'The score "{number}" is {cause}. Write one from 0 to {HIGHEST_SCORE}.')
    return number


def written(value: Pair | Absent | None) -> str:
    """A score or a walkover as text that `read_score` can read back."""
    if isinstance(value, Absent):
        return WRITTEN[value]
    return f"{value[0]}-{value[1]}" if value else ""
